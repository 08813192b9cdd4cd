import numpy as np
from otter.test_files import test_case

from ensemble_kit.checks import Example
from ensemble_lab.course import checker, load
from hw3_hidden import log_softmax, seeded
from hw3_public import floats, wrong_shape

OK_FORMAT = False
name = "committee.committee_probabilities"
cpu_seconds = 1
hints = [
    "There are two steps, a softmax and a mean, and their order changes the answer. What is it "
    "that the committee averages?",
    "Name the three axes. The softmax runs along one of them, and the mean along another.",
]
expect = checker("hw3", name, axes=["example", "class"])


def on_tensor(committee_probabilities, logits):
    """committee_probabilities(logits), with the logits as a tensor."""
    import torch

    return committee_probabilities(torch.from_numpy(logits))


def as_in_the_lecture(answer):
    if complaint := wrong_shape(answer, (1, 10)):
        return complaint
    got = " and ".join(f"{share:.1%}" for share in np.array(answer)[0, [1, 8]])
    wanted = "49.4% and 46.8%"
    return "" if got == wanted else f"automobile and ship should get {wanted}, not {got}"


BY_HAND = [
    Example(
        "two members whose logits are ln 1, ln 1, ln 2 and ln 8, ln 1, ln 1",
        floats(np.log([[[1, 1, 2]], [[8, 1, 1]]])),
        probe=on_tensor,
        returns=[[0.525, 0.175, 0.3]],
    ),
    Example(
        "three members, two examples and logits of 0 or 500",
        floats([[[500, 0], [0, 0]], [[0, 500], [500, 0]], [[0, 500], [500, 0]]]),
        probe=on_tensor,
        returns=[[1 / 3, 2 / 3], [5 / 6, 1 / 6]],
    ),
]
LECTURE = [
    Example(
        "the lecture's five heads and its ship, validation image 175",
        np.log(load("heads")["validation"][:, [175]]),
        probe=on_tensor,
        satisfies=as_in_the_lecture,
    )
]


def computed(description, logits):
    answer = np.exp(log_softmax(logits)).mean(axis=0)
    return Example(description, logits, probe=on_tensor, returns=answer)


SHAPED = [
    computed(f"random logits (M, N, C = {shape})", floats(seeded(name).normal(0, 3, shape)))
    for shape in [(1, 1, 2), (1, 6, 3), (5, 1, 4), (4, 4, 4), (2, 7, 12), (30, 3, 2)]
]
EXTREME = [
    computed("one very sure member", floats([[[2, 0]], [[2, 0]], [[-1000, 1000]]])),
    computed(
        "rows on very different levels",
        floats([[[-1000, -900], [900, 1000]], [[0, 1], [-700, -1000]]]),
    ),
]


@test_case(name="averages probabilities", points=2)
def by_hand(committee):
    expect(committee.committee_probabilities, BY_HAND)


@test_case(name="turns the lecture's ship into an automobile", points=1)
def lecture(committee):
    expect(committee.committee_probabilities, LECTURE)


@test_case(name="averages committees of every shape", points=1, hidden=True)
def shaped(committee):
    expect(committee.committee_probabilities, SHAPED)


@test_case(name="lets no extreme logit overflow or overrule", points=1, hidden=True)
def extreme(committee):
    expect(committee.committee_probabilities, EXTREME)
