"""One bug costs points once: a failed question is tried again, alone, in a new worker.

That worker has the reference's code for the earlier functions that failed, which student code can
read. So all that is kept from it is which cases passed, and the names of known mistakes. It also
frees the question from what others left behind, such as a patched NumPy or a full scratch folder.
"""

import contextlib
import io
import pickle
from collections.abc import Collection, Mapping
from functools import lru_cache, partial
from types import FunctionType
from typing import Any

import cloudpickle

from ensemble_kit.assignment import function_of, module_of
from ensemble_kit.checks.feedback import Feedback
from ensemble_kit.judge.cases import CaseRunner, Progress
from ensemble_kit.judge.questions import Case, Question
from ensemble_kit.judge.results import CaseResult
from ensemble_kit.judge.submission import Judge
from ensemble_kit.runner.calls import Form
from ensemble_lab.course.master import Master
from ensemble_lab.grading import stand_ins

cloudpickle.register_pickle_by_value(stand_ins)


class _Withheld(Exception):
    """The code to send would hold the answer to this question, or to a later one."""


class _Pickler(cloudpickle.Pickler):  # type: ignore[misc]
    """Pickles functions with all that they call, and sees each one on the way."""

    def __init__(self, stream: io.BytesIO, withheld: Collection[str]) -> None:
        super().__init__(stream)
        self._withheld = withheld

    def reducer_override(self, item: Any) -> Any:
        if (
            isinstance(item, FunctionType | type)
            and f"{item.__module__}.{item.__name__}" in self._withheld
        ):
            raise _Withheld
        return super().reducer_override(item)


def pickled_stand_ins(master: Master, question: str, forms: Mapping[str, Form | None]) -> bytes:
    """For the questions in `forms`, less any whose reference needs `question` or a later one."""
    return _pickled_stand_ins(master, question, pickle.dumps(forms))


@lru_cache(maxsize=128)  # Many students need the same, and cloudpickle is slow.
def _pickled_stand_ins(master: Master, question: str, pickled_forms: bytes) -> bytes:
    order = master.assignment.questions
    withheld = order[order.index(question) :]

    def pickled(value: object) -> bytes:
        _Pickler(stream := io.BytesIO(), withheld).dump(value)
        return stream.getvalue()

    lent = {}
    for name, form in pickle.loads(pickled_forms).items():
        if right := getattr(master.reference[module_of(name)], function_of(name), None):
            with contextlib.suppress(_Withheld):
                pickled(right)
                lent[name] = partial(stand_ins.stand_in, right, form)
    return pickled(lent) if lent else b""


def run_hidden_and_try_again(judge: Judge, master: Master) -> None:
    """A pass in either try earns a case, so a slow one gets the likelier try first."""
    put_off = [(each, case) for each in judge.progress for case in _put_off(judge, each.question)]
    judge.run_hidden(but=[case for _, case in put_off])
    _try_again(judge, master)
    for progress, case in put_off:
        results, place = judge.cases[progress.question.name], progress.question.cases.index(case)
        if not (second := results[place]).regained:
            with CaseRunner(judge.workers, judge.files, judge.top_level) as runner:
                [results[place]] = runner.run(progress, [case])
            results[place].retried = None if results[place].earned else second.retried


def _put_off(judge: Judge, question: Question) -> list[Case]:
    """Its slow hidden cases, if it fails in public on top of an earlier function that fails."""
    has_failed = any(result.state == "failed" for result in judge.cases[question.name])
    if not (has_failed and judge.relies_on.get(question.name)):
        return []
    hidden = (case for case in question.cases if case.hidden)
    return [case for case in hidden if any(t.example.is_slow for t in question.trials(case))]


def _try_again(judge: Judge, master: Master) -> None:
    failed: dict[str, Form] = {}
    for progress in judge.progress:
        name = progress.question.name
        states = {case.state for case in judge.cases[name]}
        suspects = [
            each for each in failed if each in progress.used or not progress.calls_are_known
        ]
        if states - {"passed", "not started"} and (progress.disturbed or suspects):
            _retry(judge, master, progress, failed, _condition(judge, progress, suspects))
        if states != {"passed"}:
            failed[name] = progress.used.get(name, [])


def _faulty(judge: Judge, questions: Collection[str]) -> list[str]:
    return [name for name in questions if not all(case.earned for case in judge.cases[name])]


def _condition(judge: Judge, first: Progress, suspects: list[str]) -> str:
    """From the first try alone. It names the functions that are themselves at fault."""
    faulty = _faulty(judge, suspects)
    if suspects and not (first.calls_are_known and faulty):
        return "given correct earlier functions"
    return f"given a correct {' and '.join(faulty)}" if faulty else ""


def _retry(
    judge: Judge, master: Master, first: Progress, failed: Mapping[str, Form], condition: str
) -> None:
    question, workers = first.question, judge.workers
    pairs = list(zip(question.cases, judge.cases[question.name], strict=True))
    # Both tries together stay within twice the question's limit.
    progress = Progress(question, first.seconds - (first.spare.seconds - first.spare.left))

    def run(forms: Mapping[str, Form | None]) -> None:
        lost = [(case, result) for case, result in pairs if not result.earned]
        lent = pickled_stand_ins(master, question.name, forms)
        progress.has_paid_for_a_change = False
        progress.outcomes.clear()
        with CaseRunner(workers, judge.files, judge.top_level, lent) as runner:
            again = runner.run(progress, [case for case, _ in lost])
            named = runner.mistakes(progress, with_hidden=True) if condition else []
        for (_, result), second in zip(lost, again, strict=True):
            result.regained = second.earned
            if second.earned:
                result.retried = None
            elif condition and second.state == "failed":
                message = f"Tried again {condition}, {question.function} still fails this case."
                known = result.retried.mistakes if result.retried else []
                result.retried, named = Feedback(message, mistakes=known or named), []

    run(dict.fromkeys(failed))
    # The student's functions may hand each other lists where ours give arrays, or the reverse.
    differs = any(progress.used[name] != failed[name] for name in failed.keys() & progress.used)
    if differs and not all(result.earned for _, result in pairs):
        run(failed)
    how = condition or "when run on its own"
    if first.used.keys() & first.hanging and not all(result.earned for _, result in pairs):
        # Functions that failed only for want of waiting may suit this one better than ours do.
        run(dict.fromkeys(_faulty(judge, failed)))
        if _regains_by_waiting(judge, first, pairs):
            how = "when tried again"
    if points := sum(result.points for _, result in pairs if result.regained):
        judge.why_regained[question.name] = (
            f"{points:g} {'point' if points == 1 else 'points'} regained: your {question.function} "
            f"passes more cases {how}, and one bug costs points only once."
        )


def _regains_by_waiting(
    judge: Judge, first: Progress, pairs: list[tuple[Case, CaseResult]]
) -> bool:
    """A function that loops on some inputs was not waited for, but may suit its caller on these."""
    lost = [(case, result) for case, result in pairs if result.feedback and not result.earned]
    first.has_passed |= any(result.earned for _, result in pairs)
    first.has_paid_for_a_change = False
    with CaseRunner(judge.workers, judge.files, judge.top_level) as runner:
        again = runner.run(first, [case for case, _ in lost])
    for (_, result), third in zip(lost, again, strict=True):
        if third.earned:
            result.regained, result.retried = True, None
    return any(third.earned for third in again)
