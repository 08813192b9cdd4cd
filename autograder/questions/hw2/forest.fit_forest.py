import numpy as np
from otter.test_files import test_case

from ensemble_kit.checks import Example
from ensemble_lab.course import checker
from hw2_hidden import as_often_as, chances_of_rank, graded_features, seed_for
from hw2_public import SEED, fresh_at_every_split, outlines

OK_FORMAT = False
name = "forest.fit_forest"
cpu_seconds = 15
hints = [
    "A forest is bagging with your own tree as the learner: one new sample, then one tree.",
    "The features are the tree's business. Give it every column, and the rng.",
]
expect = checker("hw2", name)


def plant(fit_forest, X, y, n_trees, max_depth, seed):
    """fit_forest was called with a seeded Generator. Then it made three forests of 8 trees: two
    from one seed, and one more from the Generator that the second had used."""
    trees = outlines(fit_forest(X, y, n_trees, max_depth, np.random.default_rng(seed)))
    rng = np.random.default_rng(seed)
    generators = (np.random.default_rng(seed), rng, rng)
    small = [outlines(fit_forest(X, y, 8, max_depth, each)) for each in generators]
    return [trees, small[0] == small[1], small[1] != small[2]]


def planted(text, X, y, n_trees, max_depth, seed, *rules, varies=False):
    def complaint(seen):
        trees, repeats, moves_on = seen
        if type(trees) is str:
            return trees or "the result is empty"
        if len(trees) != n_trees:
            return f"there should be {n_trees} trees, not {len(trees)}"
        if any(len(path) > max_depth for tree in trees for path in tree):
            return "a tree is deeper than max_depth"
        if not repeats:
            return "two Generators with the same seed gave different forests"
        if problem := next(filter(None, (rule(trees) for rule in rules)), ""):
            return problem
        stuck = varies and not moves_on
        return "a second call with the same Generator gave the same forest again" if stuck else ""

    X, y = np.array(X, dtype=float), np.array(y)
    return Example(text, X, y, n_trees, max_depth, seed, probe=plant, satisfies=complaint)


def leaves(tree):
    """Each row is a class of its own, so a full tree's labels tell which rows it was grown on."""
    return [tree[path][0] for path in sorted(tree) if len(tree[path]) == 1]


def own_samples(trees):
    samples = [leaves(tree) for tree in trees]
    if any(sample != sorted(set(sample)) for sample in samples):
        return "a tree was grown on rows that did not keep their own classes"
    if all(len(sample) == 5 for sample in samples):
        return "every tree was grown on all the rows"
    if all(sample == samples[0] for sample in samples):
        return "every tree was grown on the same rows"
    if not {3, 4} <= set(map(len, samples)):
        return "some samples of five draws should hold three different rows, and some four"
    return ""


def repeats_count(trees):
    # One of these wins about one sample in seven, but only through its repeats.
    wins = any(tree[""] in ([6], [7]) for tree in trees)
    return "" if wins else "classes 6 and 7 never won, as they can where their rows are repeated"


FIVE, EIGHT = np.arange(5), np.arange(8)
TRIPLETS = np.column_stack([FIVE, FIVE, FIVE])
PUBLIC = [
    planted(
        "50 deep trees on five rows of five classes, with three identical features",
        TRIPLETS,
        FIVE,
        50,
        4,
        SEED,
        own_samples,
        fresh_at_every_split,
        varies=True,
    ),
    planted(
        "160 leaves on eight rows of eight classes",
        EIGHT[:, None],
        EIGHT,
        160,
        0,
        SEED,
        repeats_count,
    ),
]


def like_bootstraps(trees):
    chances = {(0,): 1, (1,): 1, (2,): 1, (0, 1): 6, (0, 2): 6, (1, 2): 6, (0, 1, 2): 6}
    samples = [tuple(map(int, leaves(tree))) for tree in trees]
    return as_often_as(samples, {rows: n / 27 for rows, n in chances.items()}, "the set of rows")


def like_triples(trees):
    labels = [int(tree[""][0]) for tree in trees]
    return as_often_as(labels, {0: 13 / 27, 1: 7 / 27, 2: 7 / 27}, "a leaf with label")


def by_rank(trees):
    # A sample ties two features only if it misses all 40 rows on which they differ.
    roots = [int(tree[""][0]) if len(tree) == 3 else -1 for tree in trees]
    return as_often_as(roots, chances_of_rank(4), "at the root, feature")


def right_depth(trees):
    return "" if {len(tree) for tree in trees} == {7} else "every tree should have three splits"


START = seed_for(name)
STEPS = np.repeat([0, 1, 2, 3], [60, 400, 400, 60])
SAMPLES = [
    planted(
        "130 full trees on three rows", [[0], [1], [2]], [0, 1, 2], 130, 2, START, like_bootstraps
    ),
    planted("300 leaves on three rows", [[0], [1], [2]], [2, 0, 1], 300, 0, START, like_triples),
    planted("one tree on one row", [[1, 2]], [3], 1, 2, START),
]
FEATURES = [
    planted(
        "14 trees of depth 2 on three identical features",
        np.column_stack([STEPS] * 3),
        STEPS,
        14,
        2,
        START,
        right_depth,
        fresh_at_every_split,
        varies=True,
    ),
    planted(
        "50 stumps on four features, from best to worst",
        *graded_features(4, 40),
        50,
        1,
        START,
        by_rank,
    ),
]


@test_case(name="grows each tree on a bootstrap sample of its own", points=2)
def own_bootstrap(forest):
    expect(forest.fit_forest, PUBLIC)


@test_case(name="gives every sample its proper chance", points=1, hidden=True)
def proper_samples(forest):
    expect(forest.fit_forest, SAMPLES)


@test_case(name="leaves the choice of features to each split", points=1, hidden=True)
def proper_features(forest):
    expect(forest.fit_forest, FEATURES)
