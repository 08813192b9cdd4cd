"""One pass over a submission: public, hidden, or a second try. Each has workers of its own."""

import contextlib
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import partial

from ensemble_kit.checks import Example, Failure, Remote
from ensemble_kit.checks.diagnosis import diagnose
from ensemble_kit.checks.feedback import Feedback, Mistake, printable
from ensemble_kit.errors import LabError
from ensemble_kit.judge import versions
from ensemble_kit.judge.questions import Case, Question
from ensemble_kit.judge.results import CaseResult, State
from ensemble_kit.judge.top_level import TopLevel
from ensemble_kit.runner.calls import IMPORTING, Error, Form, Outcome
from ensemble_kit.workers.limits import Budget
from ensemble_kit.workers.worker import OUT_OF_TIME, STOPPED, THREADED, Worker, Workers

# Errors that other code can bring about: by filling the disk, changing a global setting, or
# leaving a thread running.
_CONTAGIOUS = {"OSError", "FloatingPointError", "Warning", "RecursionError", THREADED}
_UNREPORTED = {OUT_OF_TIME, STOPPED, "TooLarge"}  # After which a worker may not say what it called.


class Progress:
    """A question's running account, which its public and hidden cases share.

    Each function that its cases call has `seconds`. One that runs out after it has passed a case
    may only loop on an edge, so its later cases share `spare_seconds`. A second try has none of
    those, and its functions share their `seconds`.
    """

    def __init__(self, question: Question, seconds: float, spare_seconds: float = 0) -> None:
        self.question, self.seconds = question, seconds
        self.budgets: dict[str, Budget] = {}
        self.spare = Budget(spare_seconds)
        self.for_diagnosis = Budget(seconds / 2)  # Its own, so that no grade depends on it.
        self.outcomes: dict[Example, Outcome] = {}
        self.used: dict[str, Form] = {}
        self.public_examples: list[tuple[str, Example]] = []  # With the function that got each.
        self.has_passed = self.has_failed = False
        self.hangs = False  # Its function ran out of time, so later questions do not wait for it.
        self.hanging: Sequence[str] = ()  # The earlier questions of which that is true.
        self.has_paid_for_a_change = self.loads_slowly = False
        self.disturbed = False  # What other code left in the worker could explain a failure.
        self.calls_are_known = True  # A worker that was killed could not say what it had called.

    def budget_for_a_case(self, function: str) -> Budget:
        owner = function if self.spare.seconds else ""
        budget = self.budgets.setdefault(owner, Budget(self.seconds))
        if not budget.is_spent:
            return budget
        if not self.has_passed or self.spare.left <= 0:
            raise _NotRun(Feedback(f"Not run: {function} used up its time in an earlier case."))
        return Budget(round(self.spare.seconds / len(self.question.cases), 2), within=self.spare)


class _Calls:
    """What a case has asked of the worker. It is the first of `cases`, and the others come next."""

    def __init__(self, progress: Progress, cases: Sequence[Case], strict: bool) -> None:
        self.progress, self.case, self._cases, self.strict = progress, cases[0], cases, strict
        self.remarks: list[str] = []
        self.budgets: dict[str, Budget] = {}
        self.changed_input = self.out_of_time = False

    def following(self, example: Example) -> Iterator[bytes]:
        """The next examples, up to one that may take long."""
        is_reached = False
        for case in self._cases:
            for _, each in self.progress.question.trials(case):
                if is_reached:
                    if each.probe or each.is_slow:
                        return
                    yield each.packed
                is_reached |= each is example


class _Module:
    """What a case gets in place of the student's module."""

    def __init__(self, runner: "CaseRunner", name: str) -> None:
        self.__runner, self.__name = runner, name

    def __getattr__(self, function: str) -> Remote:
        calls = self.__runner.calls
        send = partial(self.__runner.call, calls, self.__name, function)
        return Remote(send, not calls.case.hidden, calls.strict, calls.remarks)


class CaseRunner:
    calls: _Calls  # Of the case that is running.

    def __init__(
        self,
        workers: Workers,
        files: Mapping[str, str],
        top_level: TopLevel,
        stand_ins: bytes = b"",
    ) -> None:
        self._files, self._top_level = files, top_level
        self._new_worker = partial(Worker, workers, files, top_level, stand_ins)
        self._modules = {name: _Module(self, name) for name in workers.assignment.modules}
        self._time_factor = max(1, workers.limits.time_factor)
        self._worker: Worker | None = None
        self._failed_in: Worker | None = None  # Which has yet to be asked if it was patched.
        self._hanging: list[str] = []

    def __enter__(self) -> "CaseRunner":
        return self

    def __exit__(self, *_: object) -> None:
        self._modules.clear()  # They refer to this, which would keep it until a collection.
        if self._worker:
            self._worker.close()

    def run(self, progress: Progress, cases: Sequence[Case]) -> list[CaseResult]:
        """Changing an argument is one slip, so it fails only the cheapest case that shows it."""
        progress.hanging = tuple(self._hanging)
        results = [self._run(progress, cases[place:], strict=False) for place in range(len(cases))]
        self._hanging += [progress.question.name] * progress.hangs
        shown = [
            (result.points, place)
            for place, result in enumerate(results)
            if result.changed_input and result.earned and result.points
        ]
        if shown and not progress.has_paid_for_a_change:
            _, place = min(shown)
            results[place] = self._run(progress, [cases[place]], strict=True)
            progress.has_paid_for_a_change = not results[place].earned
        if self._failed_in and not progress.disturbed:
            progress.disturbed = self._may_be_patched(self._failed_in)
        self._failed_in = None
        return results

    def mistakes(self, progress: Progress, with_hidden: bool) -> list[Mistake]:
        """Those that fit all of the question's public examples, or all of its examples."""
        if progress.hangs:
            return []
        question, budget = progress.question, progress.for_diagnosis
        cases = [case for case in question.cases if with_hidden or not case.hidden]
        trials = list(dict.fromkeys(trial for case in cases for trial in question.trials(case)))

        unasked = self._worker.unasked if self._worker else {}
        for _, example in trials:
            if outcome := unasked.get((question.module, question.function, example.packed)):
                progress.outcomes.setdefault(example, outcome)

        def attempt(example: Example) -> Outcome:
            if example not in progress.outcomes and not budget.is_spent:
                with contextlib.suppress(Failure):
                    call = question.module, question.function, example.packed
                    progress.outcomes[example] = self.request(budget, *call, (), progress.hanging)
            return progress.outcomes.get(example) or Outcome(error=Error([OUT_OF_TIME], ""))

        for trial in trials:
            seen = progress.outcomes.get(trial.example)
            if seen and trial.checker.complaint(trial.example, seen):
                return diagnose([trial, *(each for each in trials if each is not trial)], attempt)
        return []

    def _run(self, progress: Progress, cases: Sequence[Case], strict: bool) -> CaseResult:
        self.calls = calls = _Calls(progress, cases, strict)
        case = calls.case
        state, feedback = _verdict(case, case.run(self._modules))
        progress.has_passed |= state == "passed"
        if state == "failed":
            progress.has_failed = True
            if not calls.out_of_time:
                progress.disturbed |= bool(feedback and feedback.incident)
                if self._worker and self._worker.alive:
                    self._failed_in = self._failed_in or self._worker
        return CaseResult(
            *(case.name, case.points, case.hidden, state, feedback),
            remark=printable(" ".join(calls.remarks)) if state == "passed" else "",
            changed_input=calls.changed_input,
        )

    def _may_be_patched(self, worker: Worker) -> bool:
        worker.settle()
        budget = self._top_level.statement_budget()
        return not worker.alive or worker.request(budget).value is not False

    def call(self, calls: _Calls, module: str, function: str, example: Example) -> Outcome:
        progress = calls.progress
        if not calls.case.hidden:
            progress.public_examples.append((f"{module}.{function}", example))
        if f"{module}.py" not in self._files:
            raise Failure(Feedback(f"{module}.py is missing."))
        if calls.out_of_time:
            raise Failure(Feedback("The time limit for this question was used up."))
        if function not in calls.budgets:
            calls.budgets[function] = progress.budget_for_a_case(function)
        outcome = self._timed(calls, module, function, example)
        if function == progress.question.function:
            progress.outcomes[example] = outcome
        for name, form in outcome.used.items():
            if not progress.used.get(name):
                progress.used[name] = form
        calls.changed_input |= outcome.changed_argument is not None
        if error := outcome.error:
            progress.calls_are_known &= bool(outcome.used) or _UNREPORTED.isdisjoint(error.types)
            calls.out_of_time = OUT_OF_TIME in error.types
            progress.disturbed |= not _CONTAGIOUS.isdisjoint(error.types)
            # In a class it is a method that raises, unless another question was reached.
            in_class = function[:1].isupper() and outcome.used.keys() <= {f"{module}.{function}"}
            if "NotImplementedError" in error.types and (error.raised_in == function or in_class):
                raise _NotStarted(Feedback(f"{function} still raises NotImplementedError."))
        return outcome

    def _timed(self, calls: _Calls, module: str, function: str, example: Example) -> Outcome:
        """A loop nearly always shows on a tiny example, which need not wait out the whole limit."""
        progress, whole = calls.progress, calls.budgets[function]
        is_own = function == progress.question.function
        call = module, function, example.packed, calls.following(example) if is_own else ()
        seconds = example.seconds * self._time_factor
        is_brief = seconds < whole.left and not progress.loads_slowly
        budget = Budget(seconds, within=whole) if is_brief else whole
        outcome = self.request(budget, *call, progress.hanging)
        if outcome.error and OUT_OF_TIME in outcome.error.types:
            if is_brief and IMPORTING in outcome.error.types:  # A library is no loop.
                progress.loads_slowly = True
                whole.charge(-budget.computing, -budget.asleep)
                return self._timed(calls, module, function, example)
            if not progress.has_passed:
                whole.give_up()
            progress.hangs |= is_own
        return outcome

    def request(
        self,
        budget: Budget,
        module: str,
        function: str,
        packed: bytes,
        following: Iterable[bytes] = (),
        hanging: Sequence[str] = (),
    ) -> Outcome:
        """Where a top-level statement ends the worker, a new one does without it."""
        while True:
            if self._worker:
                self._worker.settle(until=(module, function, packed))
            if not (self._worker and self._worker.alive):
                self._worker = self._new_worker()
            outcome = self._worker.request(budget, module, function, packed, following, hanging)
            if not (outcome.error and (statement := self._worker.statement)):
                return outcome
            if not self._top_level.stop(statement, outcome.error.message):
                cause = "the code outside your functions used up the time for loading"
                raise Failure(Feedback.of(f"In {statement.file}, {cause}.", outcome))


class _NotStarted(Failure):
    pass


class _NotRun(Failure):
    pass


def _verdict(case: Case, error: Exception | None) -> tuple[State, Feedback | None]:
    if error is None:
        return "passed", None
    if isinstance(error, LabError | OSError | MemoryError):
        raise error
    if isinstance(error, _NotRun):
        return "not run", error.feedback
    if isinstance(error, Failure):
        if error.feedback.trace:
            error.feedback.needs_python = versions.needed_for(error.feedback.message)
        return "not started" if isinstance(error, _NotStarted) else "failed", error.feedback
    # The reference passes every case, so it was the student's answer that upset this one.
    detail = str(error) if isinstance(error, AssertionError) else f"{type(error).__name__}: {error}"
    message = " ".join(filter(None, (detail, case.failure_message)))
    return "failed", Feedback(printable(message or f"The case '{case.name}' failed."))
