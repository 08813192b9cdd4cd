"""A submission is parsed in its first worker, which passes the result on to the later ones."""

import pytest

from ensemble_kit.workers.limits import Limits
from ensemble_lab.grading.submission import judged
from ensemble_lab.sandbox.opening import proven_workers
from support import COURSE, REFERENCE, with_body, with_top_level

MASTER = COURSE.master("hw1")
IS_HIDDEN = "labels.shape == (65, 7)"  # Of an example of vote_counts.


@pytest.fixture(scope="module")
def workers():
    with proven_workers(MASTER, Limits(), trust=True) as opened:
        yield opened


def test_a_later_worker_parses_nothing_and_still_quotes_the_students_lines(workers):
    watch = "import ast; parsed = []; ast.parse = lambda *a, f=ast.parse: parsed.append(a) or f(*a)"
    fail = f"if {IS_HIDDEN}:\n    import oob; [1 / len(parsed) for _ in 'a']"
    files = with_top_level("voting", watch, with_body("voting.vote_counts", fail))
    cases = judged(workers, MASTER, files).cases["voting.vote_counts"]
    [feedback] = (case.feedback for case in cases if case.feedback)
    assert "ZeroDivisionError" in feedback.message
    assert feedback.trace.count("voting.py, line") == feedback.trace.count("1 / len(parsed)") >= 1


def test_nothing_is_passed_on_from_a_worker_that_has_seen_a_hidden_input(workers):
    files = with_body("voting.vote_counts", f"if {IS_HIDDEN}:\n    import late; return 0")
    judge = judged(workers, MASTER, files | {"late.py": "secret_of_hidden_pass = 1"})
    assert any(case.state == "failed" for case in judge.cases["voting.vote_counts"])
    passed_on = list(judge.top_level.compiled.values())
    assert len(passed_on) == len(REFERENCE)
    assert not any(b"secret_of_hidden_pass" in each for each in passed_on)


def test_a_file_that_one_worker_could_not_parse_is_parsed_again(workers):
    spoil = "import ast; ast.parse = lambda *_: bytes(2**62)"
    files = with_body("voting.prefix_accuracy", f"if labels.shape == (200, 1000):\n    {spoil}")
    assert all(each.score == each.points for each in judged(workers, MASTER, files).results())
