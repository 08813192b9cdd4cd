from otter.test_files import test_case

from ensemble_kit.checks import Example
from ensemble_lab.course import checker
from hw2_hidden import every_subset, seed_for
from hw2_public import SEED, call_repeatedly, distinct, draws_of, evenly, varied

OK_FORMAT = False
name = "forest.candidate_features"
cpu_seconds = 2
hints = [
    "With 8 features there are 2 candidates, and with 9 there are 3.",
    "A feature that came twice would waste a place. Draw without replacement, from all of them.",
]
expect = checker("hw2", name)


def drawn(d, k, times, seed, *rules):
    satisfies = draws_of(k, d, distinct, *rules)
    text = f"n_features={d}, called {times} times"
    return Example(text, [d], times, seed, probe=call_repeatedly, satisfies=satisfies)


PUBLIC = [
    drawn(9, 3, 90, SEED, varied, evenly(9)),
    drawn(512, 22, 4, SEED, varied),
    drawn(3, 1, 30, SEED, varied),
]
HIDDEN = [
    drawn(5, 2, 320, seed_for(name), every_subset(5, 2)),
    *(
        drawn(d, k, 3, seed_for(name))
        for d, k in [(1, 1), (2, 1), (4, 2), (8, 2), (15, 3), (16, 4), (99, 9), (1000, 31)]
    ),
]


@test_case(name="draws a square root's worth of different features", points=1)
def square_root(forest):
    expect(forest.candidate_features, PUBLIC)


@test_case(name="gives every set the same chance, at any size", points=1, hidden=True)
def proper_chances(forest):
    expect(forest.candidate_features, HIDDEN)
