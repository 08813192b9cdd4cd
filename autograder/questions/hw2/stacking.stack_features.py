import numpy as np
from otter.test_files import test_case

from ensemble_kit.checks import Example
from ensemble_lab.course import checker
from hw2_hidden import seeded

OK_FORMAT = False
name = "stacking.stack_features"
cpu_seconds = 1
hints = [
    "Everything in row i of the result must be about row i of the data.",
    "reshape keeps the numbers in the order in which they lie. Which axis comes first in probs?",
]
expect = checker("hw2", name, axes=["row", "column"])

PROBS = np.array([[[0.1, 0.9], [0.2, 0.8], [0.3, 0.7]], [[0.6, 0.4], [1.0, 0.0], [0.5, 0.5]]])
PUBLIC = [
    Example(
        "two members and three rows",
        PROBS,
        returns=[[0.1, 0.9, 0.6, 0.4], [0.2, 0.8, 1.0, 0.0], [0.3, 0.7, 0.5, 0.5]],
    ),
    Example("one member", PROBS[:1], returns=PROBS[0]),
]
HIDDEN = [
    Example(f"M, N, C = {m}, {n}, {c}", seeded(name).dirichlet(np.ones(c), size=(m, n)))
    for m, n, c in [(1, 1, 2), (4, 1, 3), (1, 5, 3), (3, 3, 3), (5, 7, 10)]
]


@test_case(name="lays the members side by side", points=1)
def by_hand(stacking):
    expect(stacking.stack_features, PUBLIC)


@test_case(name="does so for any shape", points=1, hidden=True)
def any_shape(stacking):
    expect(stacking.stack_features, HIDDEN)
