"""The judge's end of a worker. Whatever the worker does, a request ends in an Outcome."""

import contextlib
import hashlib
import pickle
import signal
from collections import deque
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

from ensemble_kit.assignment import Assignment
from ensemble_kit.errors import LabError
from ensemble_kit.judge.top_level import TopLevel
from ensemble_kit.runner.calls import IMPORTING, Error, Outcome
from ensemble_kit.workers import scratch, wire
from ensemble_kit.workers.launch import Launcher
from ensemble_kit.workers.limits import Budget, Limits
from ensemble_kit.workers.messages import (
    Begin,
    Compiled,
    Request,
    Rewritten,
    Setup,
    Skip,
    Unreadable,
)
from ensemble_kit.workers.watchdog import Watchdog

# The kinds of Error that the judge makes when a worker had to go.
OUT_OF_TIME, STOPPED, THREADED = "OutOfTime", "Stopped", "Threaded"
_decode_reply = wire.Decoder(Outcome | Begin | Compiled | Skip | Unreadable)
_SECONDS_TO_SETTLE = 0.2
_MAX_BYTES_AHEAD, _MAX_KEPT_BYTES = 2**20, 2**16
Call = tuple[str, str, bytes]  # The module, the function and its packed arguments.


@dataclass(frozen=True)
class Workers:
    """What every worker of a run has in common."""

    launcher: Launcher
    limits: Limits
    scratch_parent: Path
    assignment: Assignment


class Worker:
    """One worker, with its own scratch folder. It is `alive` until a request has to stop it."""

    def __init__(
        self,
        workers: Workers,
        files: Mapping[str, str],
        top_level: TopLevel | None = None,
        stand_ins: bytes = b"",
    ) -> None:
        self._top_level = top_level = top_level or TopLevel(workers.limits.time_factor)
        self.statement: Begin | None = None  # The top-level one that it is in, or was ended in.
        self._max_reply_bytes = workers.assignment.max_reply_mb * 2**20
        self._ahead: deque[Call] = deque()  # Sent, and not yet answered.
        self.unasked: dict[Call, Outcome] = {}  # Answered on the way to a later call.
        self._reply_bytes = 0
        self._exit_code: int | None = None
        with contextlib.ExitStack() as cleanup:
            folder = scratch.create(workers.scratch_parent, files)
            cleanup.callback(scratch.remove, folder)
            self._process = workers.launcher.launch(folder)
            cleanup.callback(self._end)
            loading = top_level.stopped, top_level.is_hurried, top_level.compiled
            pid = self._greet(Setup(str(folder), workers.assignment, *loading, stand_ins))
            self._watchdog = Watchdog(pid, folder, workers.limits, self._process.is_spawned)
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

    def settle(self, until: Call | None = None) -> None:
        """Let it finish the calls that were sent ahead in vain. If that takes long, it is ended."""
        budget = Budget(_SECONDS_TO_SETTLE)
        while self._ahead and (call := self._ahead[0]) != until and self.alive:
            outcome = self.request(budget, *call)
            if self.alive and self._reply_bytes <= _MAX_KEPT_BYTES:
                self.unasked[call] = outcome

    def request(
        self,
        budget: Budget,
        module: str = "",
        function: str = "",
        packed: bytes = b"",
        following: Iterable[bytes] = (),
        hanging: Sequence[str] = (),
    ) -> Outcome:
        """`following` are the calls that should come next. They are sent now, to save turns.

        It has to be settled first, up to this call.
        """
        reply, cause = None, ""
        self._watchdog.budget = budget
        try:
            if not self._ahead:
                self._send_calls(module, function, packed, following, hanging)
            self._ahead.popleft()
            if (reply := self._reply(budget)).call != hash(packed):
                reply = None
                raise wire.Garbled
            if not self._watchdog.verdict:
                self.statement = None
                return reply
        except wire.Garbled:
            cause = "sent the grader a garbled or oversized reply"
        except EOFError:
            pass
        finally:
            self._watchdog.budget = None
        self.close()
        outcome = reply or Outcome()
        outcome.digest = b""
        kinds = [OUT_OF_TIME if budget.is_spent else STOPPED]
        kinds += [THREADED] * self._watchdog.saw_threads
        kinds += [IMPORTING] * bool(outcome.error and IMPORTING in outcome.error.types)
        outcome.error = Error(
            kinds,
            self._watchdog.verdict or cause or _cause_of_death(self._exit_code or 0),
            outcome.error.trace if outcome.error else "",
        )
        return outcome

    def _send_calls(
        self,
        module: str,
        function: str,
        first: bytes,
        following: Iterable[bytes],
        hanging: Sequence[str],
    ) -> None:
        room, batch = _MAX_BYTES_AHEAD, [first]
        for packed in following:
            if (room := room - len(packed)) < 0:
                break
            batch.append(packed)
        self._ahead.extend((module, function, packed) for packed in batch)
        self._send(Request(module, function, [(hash(p), memoryview(p)) for p in batch], hanging))

    def _send(self, message: object) -> None:
        try:
            wire.write_frame(self._process.requests, wire.encode(message))
        except OSError as error:
            raise EOFError from error

    def _reply(self, budget: Budget) -> Outcome:
        """Time that goes on loading a module is not the request's."""
        while True:
            frame = wire.read_frame(self._process.replies, self._max_reply_bytes)
            match _decode_reply(frame):
                case Outcome() as outcome:
                    outcome.digest, self._reply_bytes = hashlib.sha256(frame).digest(), len(frame)
                    return outcome
                case Begin() as begun if not self._watchdog.verdict:
                    self.statement = begun if begun.file else None
                    own = self._top_level.statement_budget() if begun.file else budget
                    self._watchdog.budget = own
                case Compiled() as compiled:
                    self._top_level.keep(compiled)
                case Skip() as skip:
                    self._top_level.note(skip)
                case Unreadable(texts):
                    paused, self._watchdog.budget = self._watchdog.budget, None
                    older = self._top_level.in_older_syntax(texts)
                    self._watchdog.budget = paused
                    self._send(Rewritten(older))


def _cause_of_death(exit_code: int) -> str:
    if exit_code < 0:
        return f"crashed the Python interpreter ({signal.strsignal(-exit_code)})"
    return f"ended the Python process, as os._exit does (exit code {exit_code})"
