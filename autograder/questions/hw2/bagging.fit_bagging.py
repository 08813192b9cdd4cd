import numpy as np
from otter.test_files import test_case

from ensemble_kit.checks import Example
from ensemble_lab.course import checker
from hw2_hidden import images, seed_for, seeded, table
from hw2_public import SEED, Recorder, fitted_on, records, same_rows, unless_malformed

OK_FORMAT = False
name = "bagging.fit_bagging"
cpu_seconds = 2
hints = [
    "Two things must happen once for each member: a new sample, and a new learner.",
    "The sample is a list of row numbers. Use the same list for the features and for the targets.",
    "fit changes a learner in place. If one learner is fitted three times, what do you have?",
]
expect = checker("hw2", name)


def bag_recorders(fit_bagging, X, y, samples, seed):
    """fit_bagging got learners that record what they are fitted on, and a draw_rows that hands out
    prepared samples and notes its arguments. It ran twice with one seed, and once with another."""

    def run(seed):
        sizes, tokens = [], []

        def draw_rows(n, rng):
            sizes.append(n)
            tokens.append(rng.random())
            return np.array(samples[(len(sizes) - 1) % len(samples)])

        members = fit_bagging(Recorder, X, y, len(samples), draw_rows, np.random.default_rng(seed))
        return records(members), sizes, tokens

    members, sizes, tokens = run(seed)
    uses_rng = tokens == run(seed)[2] and tokens != run(seed + 1)[2]
    found = {"members": members, "sizes": sizes, "tokens": tokens, "uses_rng": uses_rng}
    return members if type(members) is str else found


def member_fault(member, X, y, rows):
    if fitted_on(member, X[rows], y[rows]) and member["weights"] is None:
        return ""
    if same_rows(member["X"], X[rows]):
        return "a member got the rows of its sample, but not just their own targets"
    if same_rows(member["X"], X[sorted(set(rows))]):
        return "a row that is in a sample twice reached its member only once"
    if same_rows(member["X"], X):
        return "a member was fitted on all the rows, and not on its sample"
    return "a member was not fitted on just the rows of its own sample, with all their features"


def bagged(text, X, y, samples, seed):
    def complaint(seen):
        if len(seen["members"]) != len(samples):
            return f"there should be {len(samples)} members, not {len(seen['members'])}"
        if len(seen["sizes"]) != len(samples):
            return "draw_rows should be called once for each member"
        if any(size != len(X) for size in seen["sizes"]):
            return "draw_rows was not given the number of training rows"
        if len(set(seen["tokens"])) < len(samples):
            return "draw_rows got the same random numbers for different members"
        if not seen["uses_rng"]:
            return "the random numbers that draw_rows got did not come from rng"
        pairs = zip(seen["members"], samples, strict=True)
        return next(filter(None, (member_fault(m, X, y, rows) for m, rows in pairs)), "")

    satisfies = unless_malformed(complaint)
    return Example(text, X, y, samples, seed, probe=bag_recorders, satisfies=satisfies)


ROWS = np.array([[0.0, 5.0], [1.0, 6.0], [2.0, 7.0], [3.0, 8.0]])
PUBLIC = [
    bagged(
        "four rows and the samples [3, 0, 3, 1], [2, 2, 2, 0] and [1, 3, 0, 0]",
        ROWS,
        np.array([0, 1, 2, 1]),
        [[3, 0, 3, 1], [2, 2, 2, 0], [1, 3, 0, 0]],
        SEED,
    ),
    bagged(
        "four rows with real targets and the samples [2, 0] and [1, 2]",
        ROWS,
        np.array([0.5, -1.25, 3.0, 2.5]),
        [[2, 0], [1, 2]],
        SEED,
    ),
]


def at_random(text, X, y, n_members, size):
    samples = seeded(text).integers(len(X), size=(n_members, size)).tolist()
    return bagged(text, X, y, samples, seed_for(text))


RNG = seeded(name)
HIDDEN = [
    at_random("one row and one member", table(RNG, 1, 3), np.array([2]), 1, 1),
    at_random("more features than rows", table(RNG, 5, 9), np.arange(5), 7, 5),
    at_random("real targets and small samples", table(RNG, 9, 1), table(RNG, 9, 1)[:, 0], 3, 4),
    at_random("samples larger than the data", table(RNG, 4, 4), np.arange(4), 4, 9),
    bagged("samples of one class, and twice the same", ROWS, np.arange(4), [[1, 1]] * 2, SEED),
    at_random("60 images", *images(name, 60, 6), 3, 60),
]


@test_case(name="fits a new learner on each sample", points=2.5)
def own_samples(bagging):
    expect(bagging.fit_bagging, PUBLIC)


@test_case(name="does so for any samples, shapes and targets", points=2.5, hidden=True)
def any_samples(bagging):
    expect(bagging.fit_bagging, HIDDEN)
