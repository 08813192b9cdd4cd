from otter.test_files import test_case

from ensemble_kit.checks.choices import expect_letters
from ensemble_lab.course import choice_cases

OK_FORMAT = False
name = "concepts.answers"
cpu_seconds = 0.5
hints = [
    "Most of these can be tried out. Build the situation from small arrays and call your own "
    "functions.",
    "For each option that you reject, find the example in the handout that speaks against it.",
]

ASKED = [
    "omitted_share",
    "oob_protection",
    "frog_verdict",
    "accuracy_and_loss",
    "same_top_class",
    "confident_agreement",
    "identical_copies",
    "kinds_of_uncertainty",
    "useful_member",
    "more_trees",
]
# For each, the name of its hidden case, and why the right answer is right.
EXPLAINED = {
    "omitted_share": (
        "36.8% is an expected share",
        "It is an expectation for one tree, and neither an error rate nor a quota.",
    ),
    "oob_protection": (
        "OOB does not undo leaks or tuning",
        "Being out of bag keeps a row from a tree's fit, but not from choices that you make "
        "around it.",
    ),
    "frog_verdict": (
        "a plurality is not a majority",
        "Each class is counted by itself, and the largest count wins even when it is below half.",
    ),
    "accuracy_and_loss": (
        "accuracy and log loss differ",
        "A change in probability moves the log loss even where it does not change the winner.",
    ),
    "same_top_class": (
        "a shared top class is not zero disagreement",
        "Only identical distributions make the entropy of the mean equal the mean of the "
        "entropies.",
    ),
    "confident_agreement": (
        "agreement is no guarantee",
        "The heads share their features and their training images, so their errors are far from "
        "independent.",
    ),
    "identical_copies": (
        "copies add nothing",
        "Every copy errs on the same examples, so every vote is unanimous.",
    ),
    "kinds_of_uncertainty": (
        "the two terms are signals, not proof",
        "Both terms describe these members. A different model might be sure of the image.",
    ),
    "useful_member": (
        "where errors fall matters more than their number",
        "The majority fails only where two doctors err on the same case.",
    ),
    "more_trees": (
        "more trees means more votes",
        "Each tree is fitted in the same way and independently of the rest.",
    ),
}


@test_case(
    name="gives a letter for every question",
    points=0,
    success_message="Every question has a letter. Whether it is the right one is hidden.",
)
def answered(concepts):
    expect_letters(concepts, ASKED)


globals().update(choice_cases("hw1", "concepts", EXPLAINED))
