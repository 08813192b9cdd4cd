import numpy as np
from otter.test_files import test_case

from ensemble_kit.checks import Example
from ensemble_lab.course import checker
from hw2_hidden import every_ballot, reserved_forest, seeded
from hw2_public import TREES, TRUTH

OK_FORMAT = False
name = "bagging.stability_report"
cpu_seconds = 2
hints = [
    "Three members make three pairs. Work the docstring's example by hand, then add a member.",
    "Disagreement does not look at y: two members who are both wrong may still differ.",
]
expect = checker("hw2", name, axes=["member_accuracy vote_accuracy disagreement"])

PUBLIC = [
    Example(
        "three members and four rows",
        np.array([[0, 1, 2, 2], [0, 2, 2, 0], [1, 1, 2, 1]]),
        np.array([0, 1, 2, 0]),
        returns=(2 / 3, 1.0, 7 / 12),
    ),
    Example(
        "two identical members",
        np.array([[1, 0, 1, 1], [1, 0, 1, 1]]),
        np.array([1, 1, 1, 1]),
        returns=(0.75, 0.75, 0.0),
    ),
    Example("10 of the lecture's trees on 200 images", TREES[:10, :200], TRUTH[:200]),
]


def with_truth(text, predictions):
    rng = seeded(text)
    some_member = rng.integers(len(predictions), size=predictions.shape[1])
    y = np.where(some_member % 2, predictions.min(axis=0), predictions[0])
    return Example(text, predictions, y)


HIDDEN = [
    *(with_truth(f"all ballots of {m} on 3 classes", every_ballot(m, 3)) for m in (2, 3, 4)),
    with_truth("a single row", np.array([[4], [1], [4], [0], [1]])),
    with_truth("as many members as rows", seeded(name).integers(3, size=(6, 6))),
    with_truth("12 trees on 60 reserved images", reserved_forest(name, 12, 60)),
    Example("a class that nobody names", np.array([[0, 1, 1], [2, 1, 0]]), np.array([13, 1, 0])),
]


@test_case(name="measures the members, their vote and their disagreement", points=1.5)
def by_hand(bagging):
    expect(bagging.stability_report, PUBLIC)


@test_case(name="does so for other committees, ties included", points=1.5, hidden=True)
def other_committees(bagging):
    expect(bagging.stability_report, HIDDEN)
