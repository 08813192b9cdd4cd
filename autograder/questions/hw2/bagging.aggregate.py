import numpy as np
from otter.test_files import test_case

from ensemble_kit.checks import Example
from ensemble_lab.course import checker
from hw2_hidden import every_ballot, reserved_forest, seeded, table
from hw2_public import TREES, TRUTH

OK_FORMAT = False
name = "bagging.aggregate"
cpu_seconds = 3
hints = [
    "Each column is one election, or one average. Class numbers are names, and have no mean.",
    "Let the task decide which rule applies, and not the type of the array.",
]
expect = checker("hw2", name, axes=["row"])

PREDICTIONS = np.array([[0, 3, 2], [5, 1, 2], [5, 3, 7], [1, 1, 0]])
PUBLIC = [
    Example("four members who vote", PREDICTIONS, "classification", returns=[5, 1, 2]),
    Example("four members who predict counts", PREDICTIONS, "regression", returns=[2.75, 2, 2.75]),
    Example(
        "three members who predict real numbers",
        np.array([[1.0, -0.5], [2.0, 0.5], [9.0, -1.5]]),
        "regression",
        returns=[4.0, -0.5],
    ),
]
LECTURE = [
    Example("the lecture's 200 trees", TREES, "classification"),
    Example("the mean of their first 5 answers for 8 images", TREES[:5, :8], "regression"),
]
RNG = seeded(name)
SHAPES = [(1, 1), (1, 5), (6, 1), (4, 4)]
VOTES = [
    *(
        (f"all ballots of {m} on {c} classes", every_ballot(m, c))
        for m, c in [(2, 4), (4, 3), (5, 3)]
    ),
    *((f"integers of shape {shape}", RNG.integers(30, size=shape)) for shape in SHAPES),
    ("distant classes", np.array([[299, 0, 256], [299, 299, 256], [0, 299, 1]])),
    ("a committee of 300", np.repeat([[0, 2], [1, 2], [1, 0]], [40, 100, 160], axis=0)),
    ("12 trees on 60 reserved images", reserved_forest(name, 12, 60)),
]
HIDDEN = [
    *(
        Example(f"{text}, for {task}", votes, task)
        for text, votes in VOTES
        for task in ("classification", "regression")
    ),
    *(Example(f"real numbers of shape {s}", table(RNG, *s) / 7, "regression") for s in SHAPES),
]


@test_case(name="votes on classes and averages numbers", points=1)
def by_hand(bagging):
    expect(bagging.aggregate, PUBLIC)


@test_case(name="reaches the lecture's 77.8%", points=0.5)
def lecture(bagging):
    winners, _ = expect(bagging.aggregate, LECTURE)
    assert np.sum(winners == TRUTH) == 778


@test_case(name="does so for every ballot and any shape", points=1.5, hidden=True)
def every_pattern(bagging):
    expect(bagging.aggregate, HIDDEN)
