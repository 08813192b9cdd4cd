import numpy as np
from otter.test_files import test_case

from ensemble_kit.checks import Example
from ensemble_lab.course import checker
from hw2_hidden import images, seeded, table
from hw2_public import Column

OK_FORMAT = False
name = "bagging.member_predictions"
cpu_seconds = 2
hints = [
    "One call of predict gives one row of the result.",
    "A member that was fitted on columns 2 and 0 expects to see column 2 first.",
    "An array is neither true nor false. How do you ask whether a value is None?",
]
expect = checker("hw2", name, axes=["member", "row"])

ROWS = np.array([[1.0, 2.0, 3.5], [4.0, 5.0, 6.5], [7.0, 8.0, 9.5]])
PUBLIC = [
    Example(
        "two members that see every column",
        [Column(2), Column(0)],
        ROWS,
        returns=[[3.5, 6.5, 9.5], [1.0, 4.0, 7.0]],
    ),
    Example(
        "three members with two columns each",
        [Column(0), Column(0), Column(1)],
        ROWS[:2],
        np.array([[1, 2], [2, 0], [1, 0]]),
        returns=[[2.0, 5.0], [3.5, 6.5], [1.0, 4.0]],
    ),
]


def ask_real_trees(member_predictions, X, y, feature_sets):
    """scikit-learn's trees were fitted on the first 40 images, each on its own feature set. Then
    member_predictions asked them about the other images."""
    from sklearn.tree import DecisionTreeClassifier

    trees = [DecisionTreeClassifier(random_state=0).fit(X[:40, s], y[:40]) for s in feature_sets]
    return member_predictions(trees, X[40:], feature_sets)


def shaped(m, n, d, k):
    rng = seeded(f"{name} {m} {n}")
    members = [Column(int(index)) for index in rng.integers(k or d, size=m)]
    sets = np.array([rng.permutation(d)[:k] for _ in range(m)]) if k else None
    return Example(f"M, N, D, k = {m}, {n}, {d}, {k}", members, table(rng, n, d), sets)


HIDDEN = [
    *(shaped(m, n, 5, k) for m, n in [(1, 1), (1, 4), (6, 1), (5, 5)] for k in (None, 1, 3, 5)),
    Example("only column 0", [Column(0)], ROWS, np.array([[0]])),
    Example(
        "real trees on 20 images",
        *images(name, 60, 8),
        np.array([[6, 1, 3], [2, 7, 0]]),
        probe=ask_real_trees,
    ),
]


@test_case(name="asks each member, on its own columns", points=1.5)
def by_hand(bagging):
    expect(bagging.member_predictions, PUBLIC)


@test_case(name="does so for any shapes, and for real trees", points=1.5, hidden=True)
def any_shapes(bagging):
    expect(bagging.member_predictions, HIDDEN)
