import numpy as np
from otter.test_files import test_case

from ensemble_kit.checks import Example
from ensemble_kit.whiteboard import DOCTORS
from ensemble_lab.course import checker
from hw1_hidden import ballots, odd_committees, reserved_forest
from hw1_public import COMMITTEE, TREES

OK_FORMAT = False
name = "voting.has_majority"
cpu_seconds = 5
hints = [
    "Only the largest count of each example matters. What must it be compared with?",
    "Try four members who split two against two, and five who split two, one, one and one.",
]
expect = checker("hw1", name, axes=["example"])

BY_HAND = [
    Example("five members and four examples", COMMITTEE, 4, returns=[True, False, False, False]),
    Example(
        "four members and four examples", COMMITTEE[:4], 4, returns=[True, False, False, False]
    ),
    Example("the doctors' first three cases", DOCTORS[:, :3], 2, returns=[True, True, True]),
    Example(
        "three members and nine classes",
        np.array([[8, 0], [8, 1], [1, 2]]),
        9,
        returns=[True, False],
    ),
]
LECTURE = [
    Example("the lecture's 200 trees", TREES, 10),
    Example("the lecture's first 10 trees and 50 images", TREES[:10, :50], 10),
]
BALLOTS = [Example(*committee) for committee in ballots()]
ODD = [
    *(Example(*committee) for committee in odd_committees()),
    Example("14 trees on 80 reserved images", reserved_forest(name, 14, 80)[0], 10),
]


@test_case(name="tells a majority from a plurality", points=1)
def by_hand(voting):
    expect(voting.has_majority, BY_HAND)


@test_case(name="finds that the frog wins without a majority, and the truck loses to one", points=1)
def lecture(voting):
    majority, _ = expect(voting.has_majority, LECTURE)
    assert majority[382] and not majority[1]


@test_case(name="needs strictly more than half on every ballot", points=1, hidden=True)
def strictly_more(voting):
    expect(voting.has_majority, BALLOTS)


@test_case(name="copes with committees of any size", points=1, hidden=True)
def any_size(voting):
    expect(voting.has_majority, ODD)
