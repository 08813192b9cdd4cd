from otter.test_files import test_case

from ensemble_kit.choices import expect_choice, expect_letters
from ensemble_lab.course import reference

OK_FORMAT = False
name = "concepts.answers"
cpu_seconds = 1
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
KEY = reference("hw2")["concepts"]


@test_case(name="gives a letter for every question", points=0)
def answered(concepts):
    expect_letters(concepts, ASKED)


@test_case(name="a bootstrap sample repeats rows", points=1, hidden=True)
def rows_seen(concepts):
    why = "A bootstrap sample has n rows, about 63% of them different. A subsample repeats none."
    expect_choice(concepts, KEY.rows_seen, why)


@test_case(name="a stable learner gains little", points=1, hidden=True)
def stable_learner(concepts):
    why = "A vote corrects only those mistakes that most members do not share."
    expect_choice(concepts, KEY.stable_learner, why)


@test_case(name="columns follow classes_", points=1, hidden=True)
def missing_class(concepts):
    why = "The two columns stand for the classes that the member saw, which are 0 and 2."
    expect_choice(concepts, KEY.missing_class, why)


@test_case(name="fewer candidates make trees differ", points=1, hidden=True)
def fewer_candidates(concepts):
    why = "Each split is no better for it, but the trees become less alike."
    expect_choice(concepts, KEY.fewer_candidates, why)


@test_case(name="fresh subsets reach every feature", points=1, hidden=True)
def fresh_subsets(concepts):
    why = "Both compare 22 features at a split, but only P can turn to others at the next."
    expect_choice(concepts, KEY.fresh_subsets, why)


@test_case(name="chance depends on the number of classes", points=1, hidden=True)
def better_than_chance(concepts):
    why = "The term ln(C - 1) keeps alpha positive for any error below 1 - 1/C."
    expect_choice(concepts, KEY.better_than_chance, why)


@test_case(name="boosting chases wrong labels", points=1, hidden=True)
def wrong_labels(concepts):
    why = "Boosting cannot tell a wrong label from a hard image, and raises the weight of both."
    expect_choice(concepts, KEY.wrong_labels, why)


@test_case(name="boosting is sequential", points=1, hidden=True)
def in_parallel(concepts):
    why = "A boosted member needs the weights that the one before it left, even to draw its sample."
    expect_choice(concepts, KEY.in_parallel, why)


@test_case(name="in-sample outputs mislead the combiner", points=1, hidden=True)
def leaky_stack(concepts):
    why = (
        "On its own training rows the tree looks perfect, so the combiner trusts the wrong member."
    )
    expect_choice(concepts, KEY.leaky_stack, why)


@test_case(name="a stack need not beat a vote", points=1, hidden=True)
def stack_or_vote(concepts):
    why = "The combiner fits its own training data best, which is no promise about new rows."
    expect_choice(concepts, KEY.stack_or_vote, why)
