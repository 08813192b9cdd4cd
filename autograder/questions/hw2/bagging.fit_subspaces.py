import numpy as np
from otter.test_files import test_case

from ensemble_kit.checks import Example
from ensemble_kit.compare import as_numbers
from ensemble_lab.course import checker
from hw2_hidden import every_subset, images, seed_for, seeded, table
from hw2_public import (
    SEED,
    Recorder,
    distinct,
    evenly,
    fitted_on,
    form_of_draws,
    is_pair,
    records,
    same_rows,
    unless_malformed,
)

OK_FORMAT = False
name = "bagging.fit_subspaces"
cpu_seconds = 2
hints = [
    "This time the draw picks columns, and every member keeps all the rows.",
    "A learner knows its features only by position. Report the columns in just the order in which "
    "the member saw them.",
]
expect = checker("hw2", name)


def subspace_recorders(fit_subspaces, X, y, n_members, n_features, seed):
    """fit_subspaces got learners that record what they are fitted on. It ran twice with one
    Generator, and once more with a second Generator that had the same seed."""
    rng = np.random.default_rng(seed)
    results = [
        fit_subspaces(Recorder, X, y, n_members, n_features, generator)
        for generator in (rng, rng, np.random.default_rng(seed))
    ]
    if not all(map(is_pair, results)):
        return "the result should be a pair: the members, and their feature sets"
    members = records(results[0][0])
    return members if type(members) is str else [members, *(sets for _, sets in results)]


def member_fault(member, X, y, columns):
    if fitted_on(member, X[:, columns], y):
        return ""
    if len(member["X"]) != len(X) or set(member["y"].tolist()) != set(y.tolist()):
        return "a member was not fitted on all the rows"
    if member["X"].shape[1] != len(columns):
        return "a member was not fitted on exactly n_features columns"
    if same_rows(np.sort(member["X"]), np.sort(X[:, columns])):
        return "a member saw its columns in another order than feature_sets lists them"
    return "a member was not fitted on the columns that feature_sets lists for it, and on y"


def split_up(text, X, y, n_members, k, seed, *rules):
    def complaint(seen):
        members, (sets, later, replay) = seen[0], map(as_numbers, seen[1:])
        if len(members) != n_members:
            return f"there should be {n_members} members, not {len(members)}"
        if sets is None or sets.shape != (n_members, k):
            return f"feature_sets should have the shape {(n_members, k)}"
        if problem := form_of_draws(sets, k, X.shape[1]):
            return f"in feature_sets, {problem}"
        if not np.array_equal(sets, replay):
            return "two Generators with the same seed gave different feature sets"
        sets = sets.astype(int)
        if problem := next(filter(None, (rule(sets) for rule in (distinct, *rules))), ""):
            return f"in feature_sets, {problem}"
        if rules and np.array_equal(sets, later):
            return "a second call with the same Generator gave the same feature sets again"
        pairs = zip(members[:20], sets, strict=False)
        return next(filter(None, (member_fault(m, X, y, columns) for m, columns in pairs)), "")

    satisfies = unless_malformed(complaint)
    return Example(text, X, y, n_members, k, seed, probe=subspace_recorders, satisfies=satisfies)


def different(sets):
    same = len({frozenset(columns) for columns in sets.tolist()}) == 1
    return "every member has the same features" if same else ""


ROWS = np.array(
    [
        [0.0, 1.0, 2.0, 3.0, 4.0, 5.0],
        [10.0, 11.0, 12.0, 13.0, 14.0, 15.0],
        [20.0, 21.0, 22.0, 23.0, 24.0, 25.0],
        [30.0, 31.0, 32.0, 33.0, 34.0, 35.0],
    ]
)
LABELS = np.array([0, 2, 1, 3])
PUBLIC = [
    split_up("50 members with 3 of 6 features", ROWS, LABELS, 50, 3, SEED, different, evenly(6)),
    split_up("2 members with all 6 features", ROWS, LABELS, 2, 6, SEED),
]
RNG, START = seeded(name), seed_for(name)
HIDDEN = [
    split_up("one feature in all", table(RNG, 3, 1), np.array([0.5, 1.5, -2]), 1, 1, START),
    split_up("one feature each", table(RNG, 7, 3), np.arange(7), 25, 1, START, different),
    split_up("all the features", table(RNG, 4, 4), np.arange(4), 4, 4, START),
    split_up("30 images", *images(name, 30, 40), 4, 13, START, different),
    split_up("180 members", table(RNG, 2, 4), np.arange(2), 180, 2, START, every_subset(4, 2)),
]


@test_case(name="fits each member on the features that it reports", points=2.5)
def own_features(bagging):
    expect(bagging.fit_subspaces, PUBLIC)


@test_case(name="gives every set of features the same chance", points=2.5, hidden=True)
def proper_chances(bagging):
    expect(bagging.fit_subspaces, HIDDEN)
