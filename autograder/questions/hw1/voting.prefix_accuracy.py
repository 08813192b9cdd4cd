import numpy as np
from otter.test_files import test_case

from ensemble_kit.checks import Example
from ensemble_kit.whiteboard import DIAGNOSES, DOCTORS
from ensemble_lab.course import checker
from hw1_hidden import ballots, mostly, odd_committees, reserved_forest, seeded, solved
from hw1_public import COMMITTEE, TRAINING_TRUTH, TRAINING_VOTES, TREES, TRUTH

OK_FORMAT = False
name = "voting.prefix_accuracy"
cpu_seconds = 12
hints = [
    "The committee of size k is a slice of labels. You have already written its vote.",
    "Go through sizes as they come. Sorting them, or dropping repeats, changes the result.",
]
expect = checker("hw1", name, axes=["entry"])

BY_HAND = [
    Example(
        "five members and four examples",
        COMMITTEE,
        np.array([1, 0, 1, 2]),
        4,
        np.array([1, 2, 3, 5]),
        returns=[0.25, 0.75, 0.5, 1.0],
    ),
    Example("the lecture's doctors", DOCTORS, DIAGNOSES, 2, np.array([1, 3]), returns=[0.9, 1.0]),
]
ORDER = [
    Example(
        "sizes that are unsorted and repeat",
        COMMITTEE,
        np.array([1, 0, 1, 2]),
        4,
        np.array([5, 1, 2, 1]),
        returns=[1.0, 0.25, 0.75, 0.25],
    ),
    Example("a single size", DOCTORS, DIAGNOSES, 2, np.array([1]), returns=[0.9]),
]
LECTURE = [
    Example(
        "the lecture's forest",
        TREES,
        TRUTH,
        10,
        np.array([1, 5, 10, 200]),
        returns=[0.421, 0.562, 0.637, 0.778],
    ),
    Example(
        "the lecture's forest on its training images",
        TRAINING_VOTES[:5],
        TRAINING_TRUTH,
        10,
        np.array([1, 5]),
        returns=[0.7835, 0.96625],
    ),
]


def growing(text, labels, n_classes, sizes):
    y = mostly(
        solved("voting.plurality_vote", labels[: max(sizes) // 2 * 2 or 1], n_classes),
        n_classes,
        seeded(text),
    )
    return Example(f"{text}, with sizes {sizes}", labels, y, n_classes, np.array(sizes))


TIES = [growing(text, labels, c, list(range(1, len(labels) + 1))) for text, labels, c in ballots()]
ODD = [
    growing(text, labels, c, [len(labels), 1, len(labels)]) for text, labels, c in odd_committees()
]
RESERVED = [
    Example(
        f"reserved images, with sizes {sizes}", *reserved_forest(name, 30, 70), 10, np.array(sizes)
    )
    for sizes in ([8, 2, 30, 2, 4], [6], [3, 3, 1])
]


@test_case(name="scores growing committees", points=1)
def by_hand(voting):
    expect(voting.prefix_accuracy, BY_HAND)


@test_case(name="keeps the order of sizes", points=1)
def order(voting):
    expect(voting.prefix_accuracy, ORDER)


@test_case(name="climbs from 42.1% to 77.8%", points=1)
def lecture(voting):
    expect(voting.prefix_accuracy, LECTURE)


@test_case(name="gives ties to the lowest class at every size", points=1, hidden=True)
def ties(voting):
    expect(voting.prefix_accuracy, TIES)


@test_case(name="copes with committees of any size", points=1, hidden=True)
def any_size(voting):
    expect(voting.prefix_accuracy, ODD)


@test_case(name="takes sizes in any order on unseen images", points=1, hidden=True)
def reserved(voting):
    expect(voting.prefix_accuracy, RESERVED)
