import itertools

import numpy as np
from otter.test_files import test_case

from ensemble_kit.checks import Example
from ensemble_lab.course import checker
from hw2_hidden import in_sixteenths, seeded

OK_FORMAT = False
name = "bagging.align_probabilities"
cpu_seconds = 1
hints = [
    "Start from a result in which every class has probability zero.",
    "Column k of probs belongs in the column whose number is the k-th entry of classes.",
]
expect = checker("hw2", name, axes=["row", "class"])

PROBS = np.array([[0.25, 0.75], [0.5, 0.5], [1.0, 0.0]])
PUBLIC = [
    Example(
        "a member that never saw class 1",
        PROBS,
        np.array([0, 2]),
        3,
        returns=[[0.25, 0, 0.75], [0.5, 0, 0.5], [1, 0, 0]],
    ),
    Example(
        "a member that saw only class 1",
        np.array([[1.0], [1.0]]),
        np.array([1]),
        4,
        returns=[[0.0, 1, 0, 0], [0, 1, 0, 0]],
    ),
    Example("a member that saw both classes", PROBS, np.array([0, 1]), 2, returns=PROBS),
]
RNG = seeded(name)
HIDDEN = [
    *(
        Example(f"the classes {seen} of 4", in_sixteenths(RNG, 5 - k, k), np.array(seen), 4)
        for k in range(1, 5)
        for seen in itertools.combinations(range(4), k)
    ),
    Example("3 classes of 12", RNG.dirichlet(np.ones(3), size=12), np.array([2, 9, 11]), 12),
]


@test_case(name="puts each probability in its class's column", points=1.5)
def by_hand(bagging):
    expect(bagging.align_probabilities, PUBLIC)


@test_case(name="does so whichever classes are missing", points=1.5, hidden=True)
def any_classes(bagging):
    expect(bagging.align_probabilities, HIDDEN)
