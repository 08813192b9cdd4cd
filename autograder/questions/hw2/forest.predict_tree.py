import numpy as np
from otter.test_files import test_case

from ensemble_kit.checks import Example
from ensemble_lab.course import checker
from hw2_hidden import random_tree, seeded

OK_FORMAT = False
name = "forest.predict_tree"
cpu_seconds = 1
hints = [
    "Follow one row from the root until the node that you are at has a label.",
    "Every row starts again at the root, and the answers stay in the order of the rows.",
]
expect = checker("hw2", name, axes=["row"])

TREE = {
    "feature": 1,
    "threshold": 2.0,
    "left": {"label": 4},
    "right": {"feature": 0, "threshold": -1.0, "left": {"label": 0}, "right": {"label": 7}},
}
ROWS = np.array([[0.0, 3.0], [5.0, 1.0], [-4.0, 2.5], [0.0, 2.0], [-1.0, 9.0]])
PUBLIC = [
    Example("a tree with two splits", TREE, ROWS, returns=[7, 4, 0, 4, 0]),
    Example("a single leaf", {"label": 3}, ROWS[:2], returns=[3, 3]),
]
RNG = seeded(name)
HIDDEN = [
    *(
        Example(
            f"a tree of depth {depth} and {n} rows",
            random_tree(RNG, depth, d, 300),
            RNG.integers(-5, 6, size=(n, d)) / 4,
        )
        for depth, n, d in [(0, 3, 2), (1, 1, 1), (2, 4, 4), (3, 40, 2), (5, 60, 4), (9, 60, 12)]
    ),
    Example("a leaf of class 0", {"label": 0}, ROWS),
    Example("rows on the thresholds", TREE, np.array([[-1, 2], [-1, 2.0005], [-0.9995, 3]])),
]


@test_case(name="follows each row to its leaf", points=1)
def by_hand(forest):
    expect(forest.predict_tree, PUBLIC)


@test_case(name="does so in deeper trees", points=1, hidden=True)
def deeper(forest):
    expect(forest.predict_tree, HIDDEN)
