import numpy as np
from otter.test_files import test_case

from ensemble_kit.checks import Example
from ensemble_lab.course import checker
from hw2_hidden import as_often_as, seed_for
from hw2_public import SEED, call_repeatedly, draws_of, varied

OK_FORMAT = False
name = "stacking.assign_folds"
cpu_seconds = 2
hints = [
    "Drawing a fold for each row on its own will not keep the sizes even.",
    "Write down a list of fold numbers that has the right sizes. What is left to do?",
]
expect = checker("hw2", name)


def dealt(n, k, times, seed, *rules):
    def even(draws):
        sizes = (draws[:, :, None] == np.arange(k)).sum(axis=1)
        return (
            "the sizes of the folds differ by more than 1"
            if np.ptp(sizes, axis=1).max() > 1
            else ""
        )

    text, satisfies = f"n={n} and n_folds={k}, called {times} times", draws_of(n, k, even, *rules)
    return Example(text, [n, k], times, seed, probe=call_repeatedly, satisfies=satisfies)


def mixed(draws):
    together = (draws[:, :, None] == draws[:, None, :]).sum(axis=0)
    apart = len(draws) - together + np.eye(draws.shape[1])
    return "" if together.all() and apart.all() else "some rows are always together, or never"


def every_grouping(count):
    def rule(draws):
        # Each row is named after the first row of its fold, since fold numbers are arbitrary.
        groupings = [tuple(map(folds.index, folds)) for folds in draws.tolist()]
        if len(set(groupings)) != count:
            return f"there are {count} ways to group the rows, but {len(set(groupings))} came up"
        return as_often_as(groupings, dict.fromkeys(groupings, 1 / count), "the grouping")

    return rule


PUBLIC = [dealt(6, 2, 60, SEED, varied, mixed), dealt(11, 4, 12, SEED, varied)]
HIDDEN = [
    dealt(5, 2, 260, seed_for(name), every_grouping(10)),
    dealt(4, 3, 150, seed_for(name), every_grouping(6)),
    *(dealt(n, k, 3, seed_for(name)) for n, k in [(2, 2), (7, 7), (9, 5), (14, 5), (303, 10)]),
]


@test_case(name="deals the rows evenly and at random", points=1.5)
def even_and_random(stacking):
    expect(stacking.assign_folds, PUBLIC)


@test_case(name="gives every grouping the same chance, at any size", points=1.5, hidden=True)
def proper_chances(stacking):
    expect(stacking.assign_folds, HIDDEN)
