import numpy as np
from otter.test_files import test_case

from ensemble_kit.checks import Example
from ensemble_kit.whiteboard import BOOTSTRAP
from ensemble_lab.course import checker
from hw1_hidden import odd_committees, seeded

OK_FORMAT = False
name = "oob.bootstrap_counts"
hints = [
    "Each row of the result belongs to one member, and adds up to that member's number of draws.",
    "Adding one at a list of positions in a single NumPy step counts a repeated position only "
    "once.",
]
expect = checker("hw1", name, axes=["member", "row"])


def draws_behind(counts):
    return np.array(
        [[row for row, times in enumerate(member) for _ in range(times)][::-1] for member in counts]
    )


BY_HAND = [
    Example(
        "two members with three draws each",
        np.array([[1, 1, 0], [2, 1, 2]]),
        3,
        returns=[[1, 2, 0], [0, 1, 2]],
    ),
    Example(
        "fewer draws than rows",
        np.array([[0, 2], [1, 1]]),
        5,
        returns=[[1, 0, 1, 0, 0], [0, 2, 0, 0, 0]],
    ),
    Example("more draws than rows", np.array([[1, 0, 1, 1]]), 2, returns=[[1, 3]]),
]
LECTURE = [
    Example(
        "the draws behind the lecture's 6 x 12 bootstrap",
        draws_behind(BOOTSTRAP),
        12,
        returns=BOOTSTRAP,
    ),
    Example(
        "the draws of two trees", draws_behind(BOOTSTRAP[3:5]), 12, returns=BOOTSTRAP[3:5]
    ),
]
# A table of votes serves as a table of draws, with the classes as the rows.
ODD = [Example(f"draws shaped as {text}", draws, n) for text, draws, n in odd_committees()[:-1]] + [
    Example("a single row", np.zeros((2, 3), dtype=np.int64), 1)
]
MANY = [
    Example(f"{d} draws from {n} rows", seeded(name).integers(n, size=(3, d)), n)
    for d, n in [(600, 2), (60, 60), (20, 90)]
]


@test_case(name="counts draws that you can check by hand", points=1)
def by_hand(oob):
    expect(oob.bootstrap_counts, BY_HAND)


@test_case(name="rebuilds the lecture's bootstrap table", points=1)
def lecture(oob):
    expect(oob.bootstrap_counts, LECTURE)


@test_case(name="keeps a column for every row", points=1, hidden=True)
def any_size(oob):
    expect(oob.bootstrap_counts, ODD)


@test_case(name="counts any number of draws", points=1, hidden=True)
def many_draws(oob):
    expect(oob.bootstrap_counts, MANY)
