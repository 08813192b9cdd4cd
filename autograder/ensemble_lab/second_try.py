"""One bug costs points once: a failed question is tried again, alone, in a new hidden worker.

There the judge answers its calls to earlier functions that failed too. The new worker also frees
it from whatever other questions left behind, such as a patched NumPy or a full scratch folder.
"""

import contextlib
from collections.abc import Mapping
from typing import Any

import numpy as np

from ensemble_kit import calls, compare
from ensemble_kit.calls import Error, Outcome
from ensemble_kit.judge import Examination
from ensemble_kit.limits import MAX_BORROWED_CALLS, Budget
from ensemble_kit.messages import GENERATOR, Borrow
from ensemble_kit.session import Loan, Session, Workshop
from ensemble_kit.sitting import Attempt, Imports, Sitting


class _Lender:
    """Runs the reference in a worker of its own, since a student chooses the arguments."""

    def __init__(self, workshop: Workshop, solution: Mapping[str, str]) -> None:
        self._workshop, self._solution = workshop, solution
        self._session: Session | None = None
        self.begin([])

    def begin(self, lent: list[str]) -> None:
        """Turn to the next question. A worker that the last one broke is replaced."""
        self._lent, self._calls = lent, 0
        self.asked_for: set[str] = set()
        if self._session and not self._session.alive:
            self._session = None

    def answer(self, borrow: Borrow, budget: Budget) -> Outcome:
        self._calls += 1
        if borrow.function not in self._lent or self._calls > MAX_BORROWED_CALLS:
            return Outcome(error=Error(["RuntimeError"], "The grader answers no more calls."))
        self.asked_for.add(borrow.function)
        self._session = self._session or Session(self._workshop, self._solution, trusted=True)
        if self._session.alive:
            arguments = tuple(map(_as_argument, borrow.arguments))
            keywords = {name: _as_argument(value) for name, value in borrow.keywords.items()}
            module, _, function = borrow.function.partition(".")
            found = self._session.request(budget, module, function, calls.pack(arguments, keywords))
            if not found.error:
                value = tuple(found.value) if isinstance(found.value, list) else found.value
                return Outcome(value)
            if "ValueError" in found.error.types:
                return Outcome(error=Error(["ValueError"], f"{function} refused these arguments."))
        # The real error is withheld: its traceback would quote the reference.
        return Outcome(error=Error(["RuntimeError"], f"{borrow.function} failed on this call."))

    def close(self) -> None:
        if self._session:
            self._session.close()


def _as_argument(value: Any) -> Any:
    """A student's own functions may pass lists to each other, where the reference needs arrays."""
    if isinstance(value, dict) and type(seed := value.get(GENERATOR)) is int:
        return np.random.default_rng(abs(seed))
    array = compare.as_numbers(value) if isinstance(value, list) else None
    return value if array is None else array


def try_again(examination: Examination, solution: Mapping[str, str]) -> None:
    imports = Imports(examination.imports.allowance)
    failed: list[str] = []
    with contextlib.closing(_Lender(examination.workshop, solution)) as lender:
        for attempt in examination.attempts:
            name = attempt.question.name
            states = {case.state for case in examination.cases[name]}
            suspects = attempt.used.intersection(failed) if attempt.calls_are_known else failed
            could_differ = attempt.disturbed or suspects
            if states - {"passed", "not started"} and could_differ:
                _retry(examination, attempt, lender, failed, imports)
            if states != {"passed"}:
                failed.append(name)


def _retry(
    examination: Examination,
    first: Attempt,
    lender: _Lender,
    lent: list[str],
    imports: Imports,
) -> None:
    workshop, files, question = examination.workshop, examination.files, first.question
    absent = {
        module
        for module in {name.partition(".")[0] for name in lent} - {question.module}
        if module in imports.failures or f"{module}.py" not in files
    }
    attempt = Attempt(question, workshop.limits.time_factor)
    results = examination.cases[question.name]
    lender.begin(lent)
    loan = Loan(frozenset(lent), frozenset(absent), lender.answer)
    with Sitting(workshop, files, imports, loan) as sitting:
        for case, result in zip(question.cases, results, strict=True):
            if result.state != "passed":
                again = sitting.run(attempt, case)
                result.regained, result.remark = again.state == "passed", again.remark
                if result.hidden and again.state == "failed":
                    result.feedback = again.feedback  # This one shows the question's own fault.
    if points := sum(result.points for result in results if result.regained):
        faulty = sorted(lender.asked_for) or [f"{module}.py" for module in sorted(absent)]
        condition = f"given a correct {' and '.join(faulty)}" if faulty else "when run on its own"
        examination.why_regained[question.name] = (
            f"{points:g} {'point' if points == 1 else 'points'} regained: your {question.function} "
            f"passes more cases {condition}, and one bug costs points only once."
        )
