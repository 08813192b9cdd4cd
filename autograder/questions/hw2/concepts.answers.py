from otter.test_files import test_case

from ensemble_kit.checks.choices import expect_letters
from ensemble_lab.course import choice_cases

OK_FORMAT = False
name = "concepts.answers"
cpu_seconds = 0.5
hints = [
    "Draw the figures first. Several of these questions describe what one of them shows.",
    "For each option that you reject, try to build a small example that speaks against it.",
]

ASKED = [
    "rows_seen",
    "stable_learner",
    "missing_class",
    "fewer_candidates",
    "fresh_subsets",
    "better_than_chance",
    "wrong_labels",
    "in_parallel",
    "leaky_stack",
    "stack_or_vote",
]
# For each, the name of its hidden case, and why the right answer is right.
EXPLAINED = {
    "rows_seen": (
        "a bootstrap sample repeats rows",
        "A bootstrap sample has n rows, about 63% of them different. A subsample repeats none.",
    ),
    "stable_learner": (
        "a stable learner gains little",
        "A vote corrects only those mistakes that most members do not share.",
    ),
    "missing_class": (
        "columns follow classes_",
        "The two columns stand for the classes that the member saw, which are 0 and 2.",
    ),
    "fewer_candidates": (
        "fewer candidates make trees differ",
        "Each split is no better for it, but the trees become less alike.",
    ),
    "fresh_subsets": (
        "fresh subsets reach every feature",
        "Both compare 22 features at a split, but only P can turn to others at the next.",
    ),
    "better_than_chance": (
        "chance depends on the number of classes",
        "The term ln(C - 1) keeps alpha positive for any error below 1 - 1/C.",
    ),
    "wrong_labels": (
        "boosting chases wrong labels",
        "Boosting cannot tell a wrong label from a hard image, and raises the weight of both.",
    ),
    "in_parallel": (
        "boosting is sequential",
        "A boosted member needs the weights that the one before it left, even to draw its sample.",
    ),
    "leaky_stack": (
        "in-sample outputs mislead the combiner",
        "On its own training rows the tree looks perfect, so the combiner trusts the wrong member.",
    ),
    "stack_or_vote": (
        "a stack need not beat a vote",
        "The combiner fits its own training data best, which is no promise about new rows.",
    ),
}


@test_case(
    name="gives a letter for every question",
    points=0,
    success_message="Every question has a letter. Whether it is the right one is hidden.",
)
def answered(concepts):
    expect_letters(concepts, ASKED)


globals().update(choice_cases("hw2", "concepts", EXPLAINED))
