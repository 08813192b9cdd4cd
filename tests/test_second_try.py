"""One bug costs points once."""

import pytest

from ensemble_lab.example_class import styles
from support import (
    REFERENCE,
    TRUST,
    grade_class,
    questions_of,
    with_body,
    with_mistake,
    with_top_level,
)

PLURALITY = "voting.plurality_vote"
WRONG_TIES = with_mistake("highest_class_wins")
IMPORTS = {
    "from-import": ("from voting import plurality_vote", "plurality_vote("),
    "star": ("from voting import *", "plurality_vote("),
    "module": ("import voting", "voting.plurality_vote("),
    "alias": ("from voting import plurality_vote as vote", "vote("),
}
# Fails if any function in the worker has a variable that only the reference's plurality_vote has.
NOSY = """
import gc, types
hard_vote(probs)
functions = [item for item in gc.get_objects() if isinstance(item, types.FunctionType)]
assert not any("first_to_back_a_leader" in f.__code__.co_varnames for f in functions)
"""


def importing(statement, call):
    source = WRONG_TIES["averaging.py"].replace("from voting import plurality_vote", statement)
    return WRONG_TIES | {"averaging.py": source.replace("return plurality_vote(", f"return {call}")}


@pytest.fixture(scope="module")
def graded(tmp_path_factory):
    students = {name: importing(*form) for name, form in IMPORTS.items()} | {
        "syntax": with_top_level("voting", "def broken(:", styles("hw1")["loops"]),
        "absent": {name: text for name, text in REFERENCE.items() if name != "voting.py"},
        "unwritten": with_body("uncertainty.entropy", "raise NotImplementedError"),
        "two bugs": with_mistake("percentages", WRONG_TIES),
        "calls itself": with_body(
            PLURALITY, "import voting; return voting.plurality_vote(labels, n_classes)"
        ),
        "greedy": with_body(
            "voting.has_majority", "vote_counts(labels, 10**9)", with_mistake("classes_first")
        ),
        "nosy": with_body("averaging.vote_reversals", NOSY, WRONG_TIES),
        "nosy, with that variable": with_body("averaging.vote_reversals", NOSY),
    }
    return grade_class(tmp_path_factory.mktemp("second"), students, TRUST, "--time-factor", 0.5)


@pytest.mark.parametrize("student", IMPORTS)
def test_callers_regain_their_points_however_they_import(graded, student):
    assert graded.lost(student) == {PLURALITY}
    for caller in ("voting.prefix_accuracy", "averaging.hard_vote"):
        result = graded.questions(student)[caller]
        assert result.public_score < result.public_points
        assert result.relies_on == [PLURALITY]
        assert f"given a correct {PLURALITY}" in result.why_regained


@pytest.mark.parametrize("student", ["syntax", "absent"])
def test_a_broken_module_costs_only_its_own_questions(graded, student):
    assert graded.lost(student) == questions_of("voting")


def test_an_unwritten_function_costs_only_itself(graded):
    assert graded.lost("unwritten") == {"uncertainty.entropy"}


def test_a_questions_own_function_is_never_replaced(graded):
    assert graded.lost("two bugs") == {PLURALITY, "voting.prefix_accuracy"}
    assert graded.questions("calls itself")[PLURALITY].score == 0


def test_an_absurd_borrowed_call_harms_only_the_caller(graded):
    assert graded.lost("greedy") == {"voting.vote_counts", "voting.has_majority"}
    assert graded.rows["greedy"]["status"] == "ok"


def test_the_reference_is_not_in_the_worker_that_borrows_from_it(graded):
    assert graded.lost("nosy") == {PLURALITY}
    assert graded.lost("nosy, with that variable") == {"averaging.vote_reversals"}
