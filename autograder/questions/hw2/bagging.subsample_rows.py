from otter.test_files import test_case

from ensemble_kit.checks import Example
from ensemble_lab.course import checker
from hw2_hidden import every_subset, seed_for
from hw2_public import SEED, call_repeatedly, distinct, draws_of, evenly, varied

OK_FORMAT = False
name = "bagging.subsample_rows"
cpu_seconds = 2
hints = [
    "Work out k first. What is half of 7, rounded down? And a tenth of 3?",
    "Think of shuffling all the rows and keeping some. Does your way of drawing put rows back?",
]
expect = checker("hw2", name)


def sampled(n, k, times, seed, *rules, **fraction):
    given = f"fraction={fraction['fraction']}" if fraction else "the default fraction"
    return Example(
        f"n={n} and {given}, called {times} times",
        [n],
        times,
        seed,
        probe=call_repeatedly,
        satisfies=draws_of(k, n, distinct, *rules),
        **fraction,
    )


PUBLIC = [
    sampled(8, 4, 80, SEED, varied, evenly(8)),
    sampled(7, 3, 20, SEED, varied),
    sampled(12, 9, 20, SEED, varied, fraction=0.75),
    sampled(3, 1, 30, SEED, varied, fraction=0.125),
]
HIDDEN = [
    sampled(5, 2, 320, seed_for(name), every_subset(5, 2)),
    sampled(1, 1, 3, seed_for(name)),
    sampled(11, 5, 10, seed_for(name), varied),
    sampled(6, 6, 4, seed_for(name), fraction=1.0),
    sampled(5, 1, 140, seed_for(name), evenly(5), fraction=0.0625),
    sampled(15, 3, 10, seed_for(name), varied, fraction=0.25),
    sampled(600, 525, 3, seed_for(name), varied, fraction=0.875),
]


@test_case(name="draws the right number of different rows", points=1.5)
def without_replacement(bagging):
    expect(bagging.subsample_rows, PUBLIC)


@test_case(name="gives every set of rows the same chance, at any size", points=1.5, hidden=True)
def proper_chances(bagging):
    expect(bagging.subsample_rows, HIDDEN)
