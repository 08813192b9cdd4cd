"""One pass over a submission: public, hidden, or a second try. Each has workers of its own."""

from collections.abc import Mapping
from functools import partial

from ensemble_kit import explain
from ensemble_kit.calls import Outcome
from ensemble_kit.checks import Failure, Remote
from ensemble_kit.errors import LabError
from ensemble_kit.limits import IMPORT_SECONDS, Budget
from ensemble_kit.questions import Case, Question
from ensemble_kit.remarks import take_remark
from ensemble_kit.results import CaseResult, Feedback, State, printable
from ensemble_kit.session import OUT_OF_TIME, THREADED, Loan, Session, Workshop

# Errors that other code can bring about: by filling the disk, changing a global setting, or
# leaving a thread running.
_CONTAGIOUS = {"OSError", "FloatingPointError", "Warning", "RecursionError", THREADED}


class Attempt:
    """A question's running account, which its public and hidden cases share."""

    def __init__(self, question: Question, time_factor: float) -> None:
        self.question = question
        self.budget = Budget(question.cpu_seconds * time_factor)
        self.out_of_time = False
        self.used: set[str] = set()
        self.has_failed = False
        self.disturbed = False  # What other code left in the worker could explain a failure.
        self.calls_are_known = True  # A worker that was killed could not say what it had called.


class Imports:
    """A submission's allowance of time for importing, and the modules that would not import."""

    def __init__(self, allowance: Budget) -> None:
        self.allowance = allowance
        self.failures: dict[str, Feedback] = {}


class _Module:
    """What a case gets in place of the student's module."""

    def __init__(self, sitting: "Sitting", attempt: Attempt, name: str) -> None:
        self.__send = partial(sitting.call, attempt, name)
        self.__diagnose = not attempt.has_failed

    def __getattr__(self, function: str) -> Remote:
        return Remote(partial(self.__send, function), self.__diagnose)


class Sitting:
    def __init__(
        self,
        workshop: Workshop,
        files: Mapping[str, str],
        imports: Imports,
        loan: Loan | None = None,
    ) -> None:
        self._workshop, self._files, self._imports, self._loan = workshop, files, imports, loan
        self._modules = workshop.assignment.modules
        self._session: Session | None = None
        self._imported: set[str] = set()

    def __enter__(self) -> "Sitting":
        return self

    def __exit__(self, *_: object) -> None:
        if self._session:
            self._session.close()

    def run(self, attempt: Attempt, case: Case) -> CaseResult:
        state: State = "not run"
        feedback: Feedback | None = Feedback("Not run: an earlier case used up the time limit.")
        if not attempt.out_of_time:
            modules = {name: _Module(self, attempt, name) for name in self._modules}
            state, feedback = _verdict(case, attempt.question.run(case, modules))
        if state == "failed":
            attempt.has_failed = True
            if not (attempt.disturbed or attempt.out_of_time):
                incident = bool(feedback and feedback.incident)
                attempt.disturbed = incident or self._is_patched(attempt.budget)
        said = take_remark()
        remark = printable(said) if state == "passed" else ""
        return CaseResult(case.name, case.points, case.hidden, state, feedback, remark=remark)

    def _is_patched(self, budget: Budget) -> bool:
        if not (self._session and self._session.alive):
            return False
        return self._session.request(budget).value is not False

    def call(self, attempt: Attempt, module: str, function: str, packed: bytes) -> Outcome:
        if attempt.out_of_time:
            raise Failure(Feedback("The time limit for this question was used up."))
        outcome = self._with_module(module).request(attempt.budget, module, function, packed)
        attempt.used.update(outcome.used)
        attempt.calls_are_known &= bool(outcome.used)
        if error := outcome.error:
            attempt.out_of_time = OUT_OF_TIME in error.types
            attempt.disturbed |= not _CONTAGIOUS.isdisjoint(error.types)
            if "NotImplementedError" in error.types and error.raised_in == function:
                raise _NotStarted(Feedback(f"{function} still raises NotImplementedError."))
        return outcome

    def _with_module(self, module: str) -> Session:
        if f"{module}.py" not in self._files:
            raise Failure(Feedback(f"{module}.py is missing."))
        if module in self._imports.failures:
            raise Failure(self._imports.failures[module])
        if not (self._session and self._session.alive):
            self._session = Session(self._workshop, self._files, self._loan)
            self._imported.clear()
        if module not in self._imported:
            allowance = self._imports.allowance
            seconds = IMPORT_SECONDS * self._workshop.limits.time_factor
            budget = Budget(max(0, min(seconds, round(allowance.left, 1))))
            outcome = self._session.request(budget, module)
            allowance.computing += budget.seconds - budget.left
            if outcome.error:
                cause = explain.error_sentence(outcome.error)
                feedback = Feedback.of(f"While {module}.py was imported, {cause}", outcome)
                feedback.incident = True
                self._imports.failures[module] = feedback
                raise Failure(feedback)
            self._imported.add(module)
        return self._session


class _NotStarted(Failure):
    pass


def _verdict(case: Case, error: Exception | None) -> tuple[State, Feedback | None]:
    if error is None:
        return "passed", None
    if isinstance(error, LabError | OSError | MemoryError):
        raise error
    if isinstance(error, Failure):
        return "not started" if isinstance(error, _NotStarted) else "failed", error.feedback
    # The reference passes every case, so it was the student's answer that upset this one.
    detail = str(error) if isinstance(error, AssertionError) else f"{type(error).__name__}: {error}"
    message = " ".join(filter(None, (detail, case.failure_message)))
    return "failed", Feedback(printable(message or f"The case '{case.name}' failed."))
