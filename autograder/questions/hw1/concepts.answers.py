from otter.test_files import test_case

from ensemble_kit.choices import expect_choice, expect_letters
from ensemble_lab.course import reference

OK_FORMAT = False
name = "concepts.answers"
cpu_seconds = 1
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
KEY = reference("hw1")["concepts"]


@test_case(name="gives a letter for every question", points=0)
def answered(concepts):
    expect_letters(concepts, ASKED)


@test_case(name="36.8% is an expected share", points=1, hidden=True)
def omitted_share(concepts):
    why = "It is an expectation for one tree, and neither an error rate nor a quota."
    expect_choice(concepts, KEY.omitted_share, why)


@test_case(name="OOB does not undo leaks or tuning", points=1, hidden=True)
def oob_protection(concepts):
    why = (
        "Being out of bag keeps a row from a tree's fit, but not from choices that you make "
        "around it."
    )
    expect_choice(concepts, KEY.oob_protection, why)


@test_case(name="a plurality is not a majority", points=1, hidden=True)
def frog_verdict(concepts):
    why = "Each class is counted by itself, and the largest count wins even when it is below half."
    expect_choice(concepts, KEY.frog_verdict, why)


@test_case(name="accuracy and log loss differ", points=1, hidden=True)
def accuracy_and_loss(concepts):
    why = "A change in probability moves the log loss even where it does not change the winner."
    expect_choice(concepts, KEY.accuracy_and_loss, why)


@test_case(name="a shared top class is not zero disagreement", points=1, hidden=True)
def same_top_class(concepts):
    why = (
        "Only identical distributions make the entropy of the mean equal the mean of the entropies."
    )
    expect_choice(concepts, KEY.same_top_class, why)


@test_case(name="agreement is no guarantee", points=1, hidden=True)
def confident_agreement(concepts):
    why = (
        "The heads share their features and their training images, so their errors are far from "
        "independent."
    )
    expect_choice(concepts, KEY.confident_agreement, why)


@test_case(name="copies add nothing", points=1, hidden=True)
def identical_copies(concepts):
    why = "Every copy errs on the same examples, so every vote is unanimous."
    expect_choice(concepts, KEY.identical_copies, why)


@test_case(name="the two terms are signals, not proof", points=1, hidden=True)
def kinds_of_uncertainty(concepts):
    why = "Both terms describe these members. A different model might be sure of the image."
    expect_choice(concepts, KEY.kinds_of_uncertainty, why)


@test_case(name="where errors fall matters more than their number", points=1, hidden=True)
def useful_member(concepts):
    why = "The majority fails only where two doctors err on the same case."
    expect_choice(concepts, KEY.useful_member, why)


@test_case(name="more trees means more votes", points=1, hidden=True)
def more_trees(concepts):
    why = "Each tree is fitted in the same way and independently of the rest."
    expect_choice(concepts, KEY.more_trees, why)
