"""How long an endless loop is waited for, counted in limits reached rather than by a clock."""

import pytest

from ensemble_kit.assignment import module_of
from ensemble_kit.workers.limits import Limits
from ensemble_lab.grading.submission import judged
from ensemble_lab.sandbox.opening import proven_workers
from support import COURSE, with_body, with_edit, with_function, with_top_level

MASTER = COURSE.master("hw1")
LOOP = "for _ in range(10**10): pass"
ON_AN_EDGE = f"if labels.shape == (1, 6):\n    {LOOP}"
SPEND = """
import time
def spend(seconds=1.2):
    end = time.process_time() + seconds
    while time.process_time() < end: pass
"""


@pytest.fixture(scope="module")
def workers():
    with proven_workers(MASTER, Limits(), trust=True) as opened:
        yield opened


def lost(judge):
    return {
        each.name: each.points - each.score for each in judge.results() if each.score < each.points
    }


def said(judge, question):
    return [case.feedback.message for case in judge.cases[question] if case.feedback]


def test_a_loop_is_waited_for_once_and_costs_its_own_question(workers):
    judge = judged(workers, MASTER, with_body("voting.vote_counts", LOOP))
    assert lost(judge) == {"voting.vote_counts": 4}
    waits = [text for name in judge.cases for text in said(judge, name) if "time limit" in text]
    assert len(waits) == 1 and "time limit of 1 s" in waits[0]
    assert "called vote_counts, which ran out of time" in said(judge, "voting.has_majority")[0]


def test_a_loop_on_an_edge_is_not_waited_for_in_later_questions(workers):
    judge = judged(workers, MASTER, with_body("voting.vote_counts", ON_AN_EDGE))
    assert lost(judge) == {"voting.vote_counts": 1}
    waited = {name for name in judge.cases if "time limit" in " ".join(said(judge, name))}
    assert waited == {"voting.vote_counts"}


def test_a_caller_that_needs_the_students_own_looping_function_keeps_its_points(workers):
    counts = f"""
def vote_counts(labels, n_classes, top=False):
    if labels.shape == (65, 7):
        {LOOP}
    counts = (labels[..., None] == np.arange(n_classes)).sum(axis=0)
    return counts.max(axis=1) if top else counts
"""
    majority = "return vote_counts(labels, n_classes, top=True) > len(labels) / 2"
    files = with_body("voting.has_majority", majority, with_function("voting.vote_counts", counts))
    judge = judged(workers, MASTER, files)
    assert list(lost(judge)) == ["voting.vote_counts"]
    assert "when tried again" in judge.why_regained["voting.has_majority"]


def test_a_function_that_only_met_a_loop_is_not_taken_from_its_caller(workers):
    files = with_body("voting.vote_counts", f"if labels.shape in [(65, 7), (1, 15)]:\n    {LOOP}")
    files = with_edit("voting", "def plurality_vote(", "def vote(", files)
    files["voting.py"] += "def plurality_vote(*a, quiet=False, **k): return vote(*a, **k)"
    files = with_edit("averaging", "probs.shape[2])", "probs.shape[2], quiet=True)", files)
    assert list(lost(judged(workers, MASTER, files))) == ["voting.vote_counts"]


@pytest.mark.slow
def test_a_large_example_has_the_whole_limit(workers):
    once = "if labels.size >= 200_000 and not hasattr(spend, 'done'):\n    spend.done = spend()"
    files = with_top_level("oob", SPEND, with_body("oob.oob_score", once))
    assert lost(judged(workers, MASTER, files)) == {}


@pytest.mark.slow
def test_a_library_that_loads_slowly_inside_a_function_is_no_loop(workers):
    slow_disk = """
import sys
class Slow:
    def find_spec(self, name, *_):
        if name == "colorsys": spend()
sys.meta_path.insert(0, Slow())
"""
    files = with_body("voting.error_overlap", "import colorsys; colorsys.ONE_THIRD")
    assert lost(judged(workers, MASTER, with_top_level("voting", SPEND + slow_disk, files))) == {}


def test_a_loop_past_a_wrong_answer_is_not_held_against_the_function(workers):
    """Examples are sent ahead, so the worker reaches one that the case never asks about."""
    [question] = (each for each in MASTER.questions if each.function == "omission_probability")
    first, second, *_ = (
        trial.example.arguments[0] for trial in question.trials(question.cases[-1])
    )
    wrong = with_body(question.name, f"if n == {first}: return 7")
    both = with_body(question.name, f"if n == {second}:\n    {LOOP}", wrong)
    judges = [judged(workers, MASTER, files) for files in (wrong, both)]
    assert lost(judges[0]) == lost(judges[1]) != {}
    assert said(judges[0], question.name) == said(judges[1], question.name)


def test_the_next_case_is_judged_afresh_after_a_crash_that_no_case_asked_for(workers):
    [question] = (each for each in MASTER.questions if each.function == "oob_mask")
    first, second = (trial.example.arguments[0] for trial in question.trials(question.cases[0])[:2])
    wrong = with_body(question.name, f"if counts.tolist() == {first.tolist()}: return 7")
    crash = f"import os\nif counts.tolist() == {second.tolist()}: os._exit(3)"
    judges = [judged(workers, MASTER, f) for f in (wrong, with_body(question.name, crash, wrong))]
    states = [[case.state for case in judge.cases[question.name]] for judge in judges]
    assert states[0] == states[1] == ["failed"] + ["passed"] * (len(question.cases) - 1)


@pytest.mark.slow
def test_a_slow_but_right_function_keeps_its_points_however_many_others_loop(workers):
    *looping, slow = MASTER.assignment.questions[:12]
    once = "if not hasattr(spend, 'done'):\n    spend.done = spend(0.7)"
    files = with_top_level(module_of(slow), SPEND, with_body(slow, once))
    for question in looping:
        files = with_body(question, LOOP, files)
    assert list(lost(judged(workers, MASTER, files))) == looping
