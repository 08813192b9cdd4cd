import numpy as np
from otter.test_files import test_case

from ensemble_kit.checks import Example
from ensemble_lab.course import checker
from hw2_hidden import random_tree, seeded

OK_FORMAT = False
name = "forest.predict_forest"
cpu_seconds = 2
hints = [
    "First collect what every tree says about every row.",
    "You wrote the vote in bagging.py, and you may import it.",
]
expect = checker("hw2", name, axes=["row"])

STUMPS = [
    {"feature": 0, "threshold": 0.5, "left": {"label": 4}, "right": {"label": 1}},
    {"feature": 1, "threshold": 0.5, "left": {"label": 4}, "right": {"label": 0}},
    {"label": 1},
]
CORNERS = np.array([[0.0, 0.0], [0.0, 1.0], [1.0, 0.0], [1.0, 1.0]])
PUBLIC = [
    Example("three trees", STUMPS, CORNERS, returns=[4, 0, 1, 1]),
    Example("one tree", STUMPS[:1], CORNERS, returns=[4, 4, 1, 1]),
]
RNG = seeded(name)
HIDDEN = [
    *(
        Example(
            f"{m} trees, {n} rows and {c} classes",
            [random_tree(RNG, 3, 3, c) for _ in range(m)],
            RNG.integers(-5, 6, size=(n, 3)) / 4,
        )
        for m, n, c in [(1, 5, 3), (5, 1, 3), (6, 6, 4), (2, 20, 30), (4, 30, 3), (9, 30, 5)]
    ),
    Example("a tie between leaves", [{"label": c} for c in (12, 7, 3, 7, 12, 3)], CORNERS),
    Example("300 leaves", [{"label": 0}] * 40 + [{"label": 2}] * 260, CORNERS[:1]),
]


@test_case(name="lets the trees vote", points=1)
def by_hand(forest):
    expect(forest.predict_forest, PUBLIC)


@test_case(name="does so for other forests, ties included", points=1, hidden=True)
def other_forests(forest):
    expect(forest.predict_forest, HIDDEN)
