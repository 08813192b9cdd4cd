"""The judge's end of a worker. Whatever the worker does, a request ends in an Outcome."""

import contextlib
import pickle
import signal
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from pathlib import Path

from ensemble_kit import scratch, wire
from ensemble_kit.assignment import Assignment
from ensemble_kit.calls import Error, Outcome
from ensemble_kit.errors import LabError
from ensemble_kit.launch import Launcher
from ensemble_kit.limits import Budget, Limits
from ensemble_kit.messages import Borrow, Request, Setup
from ensemble_kit.watchdog import Watchdog

# The kinds of Error that the judge makes when a worker had to go.
OUT_OF_TIME, STOPPED, THREADED = "OutOfTime", "Stopped", "Threaded"
_decode_reply = wire.Decoder(Outcome | Borrow)


@dataclass(frozen=True)
class Workshop:
    """What every worker of a run has in common."""

    launcher: Launcher
    limits: Limits
    scratch_parent: Path
    assignment: Assignment


@dataclass(frozen=True)
class Loan:
    """Functions whose calls the judge answers in the student's place."""

    functions: frozenset[str]
    absent_modules: frozenset[str]
    answer: Callable[[Borrow, Budget], Outcome]


class Session:
    """One worker, with its own scratch folder. It is `alive` until a request has to stop it."""

    def __init__(
        self,
        workshop: Workshop,
        files: Mapping[str, str],
        loan: Loan | None = None,
        trusted: bool = False,
    ) -> None:
        self._loan = loan
        self._max_reply_bytes = workshop.assignment.max_reply_mb * 2**20
        self._serial = 0
        self._exit_code: int | None = None
        with contextlib.ExitStack() as cleanup:
            folder = scratch.create(workshop.scratch_parent, files)
            cleanup.callback(scratch.remove, folder)
            self._process = workshop.launcher.launch(folder, trusted)
            cleanup.callback(self._end)
            lent = (loan.functions, loan.absent_modules) if loan else (frozenset(), frozenset())
            pid = self._greet(Setup(str(folder), workshop.assignment, *lent))
            self._watchdog = Watchdog(pid, folder, workshop.limits)
            cleanup.callback(self._watchdog.close)
            self.close = cleanup.pop_all().close

    @property
    def alive(self) -> bool:
        return self._exit_code is None

    def _greet(self, setup: Setup) -> int:
        with contextlib.suppress(OSError):  # A worker that gave up has still said why.
            wire.write_frame(self._process.requests, pickle.dumps(setup))
        try:
            greeting: Outcome = _decode_reply(wire.read_frame(self._process.replies))
        except (EOFError, wire.Garbled) as error:
            raise LabError("A worker stopped before it ran any student code.") from error
        if greeting.error:
            raise LabError(f"A worker could not be started: {greeting.error.message}")
        return int(greeting.value)

    def _end(self) -> None:
        self._exit_code = self._process.end()
        with contextlib.suppress(OSError):
            self._process.requests.close()
        self._process.replies.close()

    def request(
        self, budget: Budget, module: str = "", function: str = "", packed: bytes = b""
    ) -> Outcome:
        self._serial += 1
        outcome, cause = Outcome(), ""
        try:
            reply = self._exchange(Request(self._serial, module, function, packed), budget)
            while isinstance(reply, Borrow) and self._loan:
                reply = self._exchange(self._loan.answer(reply, budget), budget)
            if not isinstance(reply, Outcome) or reply.serial != self._serial:
                raise wire.Garbled
            if not self._watchdog.verdict:
                return reply
            outcome = reply
        except wire.Garbled:
            cause = "sent the grader a garbled or oversized reply"
        except EOFError:
            pass
        self.close()
        outcome.error = Error(
            [OUT_OF_TIME if budget.is_spent else STOPPED, *[THREADED] * self._watchdog.saw_threads],
            self._watchdog.verdict or cause or _cause_of_death(self._exit_code or 0),
            outcome.error.trace if outcome.error else "",
        )
        return outcome

    def _exchange(self, message: object, budget: Budget) -> Outcome | Borrow:
        self._watchdog.budget = budget
        try:
            wire.write_frame(self._process.requests, pickle.dumps(message))
            frame = wire.read_frame(self._process.replies, self._max_reply_bytes)
        except OSError as error:
            raise EOFError from error
        finally:
            self._watchdog.budget = None
        reply: Outcome | Borrow = _decode_reply(frame)
        return reply


def _cause_of_death(exit_code: int) -> str:
    if exit_code < 0:
        return f"crashed the Python interpreter ({signal.strsignal(-exit_code)})"
    return f"ended the Python process, as os._exit does (exit code {exit_code})"
