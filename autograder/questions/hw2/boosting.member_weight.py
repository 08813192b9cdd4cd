from otter.test_files import test_case

from ensemble_kit.checks import Example
from ensemble_lab.course import checker

OK_FORMAT = False
name = "boosting.member_weight"
cpu_seconds = 1
hints = [
    "Both logarithms are natural ones, and there is no factor of a half.",
    "A member that guesses has an error of 1 - 1/C. Check that you give it an alpha of zero.",
]
expect = checker("hw2", name)

PUBLIC = [
    Example("an error of 25% on two classes", 0.25, 2, returns=1.0986123),
    Example("an error of 70% on ten classes", 0.7, 10, returns=1.3499267),
    Example("guessing among four classes", 0.75, 4, returns=0.0),
    Example("a member that is worse than chance", 0.75, 2, returns=-1.0986123),
]
HIDDEN = [
    Example(f"an error of {error} on {c} classes", error, c)
    for error in (2**-16, 0.1, 0.5, 0.9, 1 - 2**-10)
    for c in (2, 3, 100)
]


@test_case(name="weighs a member by its error and the number of classes", points=1)
def by_hand(boosting):
    expect(boosting.member_weight, PUBLIC)


@test_case(name="does so from tiny errors to huge ones", points=1, hidden=True)
def any_error(boosting):
    expect(boosting.member_weight, HIDDEN)
