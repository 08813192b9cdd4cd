import numpy as np
from otter.test_files import test_case

from ensemble_kit.checks import Example
from ensemble_kit.compare import as_numbers, show
from ensemble_lab.course import checker
from hw2_hidden import COST_SLACK, cost_of, images, seeded, split_costs
from hw2_public import CLASSES, FEATURES

OK_FORMAT = False
name = "forest.best_split"
cpu_seconds = 5
hints = [
    "List a feature's distinct values in order. With v of them there are v - 1 thresholds.",
    "A side with one row is always pure. What keeps such a split from always winning?",
    "Keep the best split so far, across all features. Start from a cost that any split beats.",
]
expect = checker("hw2", name, axes=["feature threshold"])

ROWS = np.array(
    [[1.0, 4.0, 7.0], [2.0, 0.0, 7.0], [4.0, 6.0, 7.0], [8.0, 1.0, 7.0], [9.0, 2.0, 7.0]]
)
LABELS = np.array([1, 0, 1, 0, 0])
BY_HAND = [
    Example(
        "five rows and all three features", ROWS, LABELS, np.array([0, 1, 2]), returns=(1, 3.0)
    ),
    Example("five rows and features 2 and 0", ROWS, LABELS, np.array([2, 0]), returns=(0, 6.0)),
    Example(
        "eight rows, where the sizes of the sides matter",
        np.array([[0.0], [1.0], [2.0], [3.0], [4.0], [5.0], [6.0], [7.0]]),
        np.array([0, 1, 0, 0, 1, 1, 0, 1]),
        np.array([0]),
        returns=(0, 3.5),
    ),
    Example(
        "repeated values",
        np.array([[1.0], [1.0], [1.0], [1.0], [3.0], [3.0]]),
        np.array([0, 0, 0, 1, 1, 1]),
        np.array([0]),
        returns=(0, 2.0),
    ),
    Example("a feature with a single value", ROWS, LABELS, np.array([2]), returns=None),
    Example(
        "a split that gains nothing",
        np.array([[0.0, 0.0], [0.0, 1.0], [1.0, 0.0], [1.0, 1.0]]),
        np.array([0, 1, 1, 0]),
        np.array([1]),
        returns=(1, 0.5),
    ),
]
REAL = [
    Example(
        f"{n} images and features {features}",
        FEATURES[:n].astype(float),
        CLASSES[:n],
        np.array(features),
    )
    for n, features in [(40, [300, 7, 41]), (25, [11, 500])]
]


def any_cheapest(text, X, y, features):
    X, y, features = np.array(X, dtype=float), np.array(y), np.array(features)
    if not np.ptp(X[:, features], axis=0).any():
        return Example(text, X, y, features, returns=None)
    thresholds, costs = split_costs(X, y)
    lowest = costs[:, features].min()

    def complaint(split):
        numbers = as_numbers(split)
        if numbers is None or numbers.shape != (2,):
            return f"the result should be a feature and a threshold, not {show(split)}"
        if numbers[0] not in features:
            return f"feature {show(numbers[0])} is not among the given ones"
        cost = cost_of(int(numbers[0]), numbers[1], thresholds, costs)
        if cost == np.inf:
            return f"{show(numbers[1])} is not halfway between two neighbouring values"
        if cost > lowest + COST_SLACK:
            return f"your split costs {cost:.6f}, but there is one that costs {lowest:.6f}"
        return ""

    return Example(text, X, y, features, satisfies=complaint)


def made_up(position, n, levels, n_classes, k):
    rng = seeded(f"{name} {position}")
    X, y = rng.integers(-2, levels - 2, size=(n, 5)) ** 3 / 4, rng.integers(n_classes, size=n)
    return any_cheapest(f"random input {position + 1}", X, y, rng.permutation(5)[:k])


SIZES = [(12, 3, 2, 5), (20, 8, 3, 2), (14, 12, 4, 3), (30, 4, 12, 4), (5, 9, 3, 1)] * 3
MADE_UP = [made_up(position, *size) for position, size in enumerate(SIZES)]
EDGES = [
    any_cheapest("one row", [[1, 2]], [0], [0, 1]),
    any_cheapest("constant candidates", [[1, 0, 5], [1, 1, 5]], [0, 1], [2, 0]),
    any_cheapest("a constant feature first", [[1, 0, 5], [1, 1, 5]], [0, 1], [0, 1, 2]),
    any_cheapest("a threshold of zero on feature 0", [[-1, 2], [1, 2]], [1, 0], [0, 1]),
    any_cheapest("rows of one class", [[0], [4], [2]], [3, 3, 3], [0]),
    any_cheapest("no gain anywhere", [[0, 0], [0, 2], [1, 0], [1, 2]], [2, 5, 5, 2], [0, 1]),
    any_cheapest("the first threshold", [[3], [0], [2], [1]], [0, 1, 0, 0], [0]),
    any_cheapest("the last threshold", [[3], [0], [2], [1]], [1, 0, 0, 0], [0]),
    any_cheapest("close values", [[0], [2**-11], [2**-10], [900]], [0, 0, 1, 1], [0]),
    any_cheapest("30 classes", np.arange(30)[:, None] // 10, np.arange(30), [0]),
]
IMAGES = [
    any_cheapest(f"{n} other images", *images(f"{name} {n}", n, 6), [4, 1, 5]) for n in (24, 36, 70)
]


@test_case(name="finds the cheapest split, or None", points=2)
def by_hand(forest):
    expect(forest.best_split, BY_HAND)


@test_case(name="splits real images", points=1)
def real(forest):
    expect(forest.best_split, REAL)


@test_case(name="finds a cheapest split on other data", points=2, hidden=True)
def other_data(forest):
    expect(forest.best_split, [*MADE_UP, *IMAGES])


@test_case(name="handles constant features, no gain and the ends", points=1, hidden=True)
def edges(forest):
    expect(forest.best_split, EDGES)
