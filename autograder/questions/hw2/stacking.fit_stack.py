from functools import partial

import numpy as np
from otter.test_files import test_case

from ensemble_kit.checks import Example
from ensemble_lab.course import checker
from hw2_hidden import images, in_sixteenths, seeded, table
from hw2_public import Recorder, fitted_on, is_pair, records, unless_malformed

OK_FORMAT = False
name = "stacking.fit_stack"
cpu_seconds = 1
hints = [
    "There are two separate jobs here, and neither needs the result of the other.",
    "The combiner must learn how the members do on new rows. Which argument shows that?",
]
expect = checker("hw2", name)


def stack_recorders(fit_stack, X, y, held_out):
    """fit_stack got members and a combiner that record what they are fitted on. A fitted member is
    sure of the class of each of its own training rows."""
    makers = [partial(Recorder, kind) for kind in range(len(held_out))]
    result = fit_stack(makers, partial(Recorder, -1), X, y, held_out)
    if not is_pair(result):
        return "the result should be a pair: the members, and the combiner"
    members, combiner = records(result[0]), records([result[1]])
    if type(members) is str:
        return members
    return (
        "the combiner should be a fitted learner" if type(combiner) is str else members + combiner
    )


def stacked(text, X, y, held_out, features):
    def complaint(seen):
        *members, combiner = seen
        if [member["kind"] for member in members] != list(range(len(held_out))):
            return "there should be one member from each of make_learners, in that order"
        if not all(fitted_on(member, X, y) for member in members):
            return "each member should be fitted on all of X and y"
        if combiner["kind"] != -1:
            return "the combiner should come from make_combiner"
        if combiner["X"].shape != features.shape:
            shape = combiner["X"].shape
            return f"the combiner's features should have shape {features.shape}, not {shape}"
        if fitted_on(combiner, features, y):
            return ""
        if not np.array_equal(np.sort(combiner["X"], axis=None), np.sort(features, axis=None)):
            return "the combiner was fitted on other numbers than those of held_out"
        return (
            "the combiner got the numbers of held_out, but out of place or with the wrong classes"
        )

    return Example(
        text, X, y, held_out, probe=stack_recorders, satisfies=unless_malformed(complaint)
    )


ROWS, LABELS = np.array([[0.0], [1.0], [2.0]]), np.array([1, 0, 1])
HELD_OUT = np.array([[[0.25, 0.75], [0.5, 0.5], [1, 0]], [[0, 1], [0.875, 0.125], [0.75, 0.25]]])
SIDE_BY_SIDE = np.array([[0.25, 0.75, 0, 1], [0.5, 0.5, 0.875, 0.125], [1, 0, 0.75, 0.25]])
PUBLIC = [
    stacked("two members, three rows and two classes", ROWS, LABELS, HELD_OUT, SIDE_BY_SIDE),
    stacked("one member, three rows and two classes", ROWS, LABELS, HELD_OUT[:1], HELD_OUT[0]),
]


def made_up(text, X, y, m, c):
    held_out = in_sixteenths(seeded(text), m, len(y), c)
    return stacked(text, X, y, held_out, np.hstack(list(held_out)))


RNG = seeded(name)
HIDDEN = [
    made_up("one member and two rows", table(RNG, 2, 3), np.array([1, 0]), 1, 2),
    made_up("equal axes", table(RNG, 4, 4), np.array([2, 0, 3, 1]), 4, 4),
    made_up("classes that occur nowhere", table(RNG, 6, 1), np.array([4, 1, 1, 4, 2, 1]), 3, 6),
    made_up("40 images", *images(name, 40, 5), 5, 10),
]


@test_case(name="fits the combiner on held-out outputs, and the members on everything", points=1.5)
def by_hand(stacking):
    expect(stacking.fit_stack, PUBLIC)


@test_case(name="does so for any shapes and classes", points=1.5, hidden=True)
def any_shapes(stacking):
    expect(stacking.fit_stack, HIDDEN)
