"""Grading with several judges at once. A result is saved the moment it exists."""

import contextlib
import gc
import importlib
import multiprocessing
import os
import signal
import sys
import threading
from collections.abc import Iterator, Sequence
from concurrent.futures import BrokenExecutor, ProcessPoolExecutor, as_completed
from multiprocessing.util import Finalize
from typing import Any

from rich.console import Console
from rich.progress import track

from ensemble_kit.files import full_disk
from ensemble_kit.workers.launch import Launcher, can_fork
from ensemble_kit.workers.worker import Workers
from ensemble_lab.grading import fingerprint
from ensemble_lab.grading.records import Store
from ensemble_lab.grading.submission import grade_work, our_failure, prove_reference
from ensemble_lab.grading.summary import Summary
from ensemble_lab.intake.submission import Submission
from ensemble_lab.sandbox.opening import Sandbox


class _Grader:
    def __init__(
        self, sandbox: Sandbox, store: Store, grader: str, number: int, trunk: Launcher | None
    ) -> None:
        self._sandbox, self._store, self._mark, self._number = sandbox, store, grader, number
        self._master, self._trunk = sandbox.master, trunk
        self._workers: Workers | None = None

    def open(self) -> Workers:
        self._workers = self._workers or self._sandbox.workers(self._number, self._trunk)
        return self._workers

    def close(self) -> None:
        if self._workers:
            self._workers.launcher.close()
        self._workers = self._trunk = None

    def grade(self, submission: Submission) -> Summary:
        try:
            work = submission.read(self._master)
            record = grade_work(self.open(), self._master, submission.name, work)
            record.fingerprint = fingerprint.of_work(work, self._mark)
            record.answer = self._store.save_answer(work.answer)
        except Exception as error:
            if full_disk(error):  # The next student would fare no better.
                raise
            self.close()  # The next student gets a new fork server.
            record = our_failure(self._master.name, submission.name, error)
        self._store.save(record)
        return Summary.of(record)


_grader: _Grader


def _start_grader(
    sandbox: Sandbox, store: Store, grader: str, numbers: Any, trunk: Launcher | None
) -> None:
    global _grader
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=_end_with_parent, daemon=True).start()
    number, jobs = numbers.get()
    if sys.platform == "linux" and len(cores := sorted(os.sched_getaffinity(0))) <= jobs:
        # A judge and its worker take turns, which is quickest on one core.
        os.sched_setaffinity(0, {cores[number % len(cores)]})
        with contextlib.suppress(OSError):  # So that no reply interrupts the worker that sent it.
            os.sched_setscheduler(0, os.SCHED_BATCH, os.sched_param(0))
    _grader = _Grader(sandbox, store, grader, number, trunk)
    Finalize(None, _grader.close, exitpriority=0)


def _end_with_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
    os._exit(1)


def _grade(submission: Submission) -> Summary:
    return _grader.grade(submission)


def grade_now(
    sandbox: Sandbox, store: Store, grader: str, submissions: Sequence[Submission], jobs: int
) -> list[Summary]:
    with _grading(sandbox, store, grader, submissions, jobs) as coming:
        return list(track(coming, "Grading", len(submissions), console=Console(stderr=True)))


@contextlib.contextmanager
def _grading(
    sandbox: Sandbox, store: Store, grader: str, submissions: Sequence[Submission], jobs: int
) -> Iterator[Iterator[Summary]]:
    """Proves the confinement and the tests, then gives the summaries as they come."""
    master, jobs = sandbox.master, min(jobs, len(submissions))
    with contextlib.closing(_Grader(sandbox, store, grader, 0, None)) as judge:
        workers = judge.open()
        if jobs > 1 and can_fork():
            # Judges need them to name mistakes. Here they load once, while the fork server starts.
            for library in master.assignment.imported_first:
                with contextlib.suppress(Exception):  # The fork server will say what is wrong.
                    importlib.import_module(library)
        _ = master.mistakes
        sandbox.prove_confinement(workers)
        prove_reference(workers, master)
        if jobs == 1:
            yield map(judge.grade, submissions)
        else:
            trunk = workers.launcher if can_fork() else None
            with _in_parallel(sandbox, store, grader, submissions, jobs, trunk) as summaries:
                yield summaries


@contextlib.contextmanager
def _in_parallel(
    sandbox: Sandbox,
    store: Store,
    grader: str,
    submissions: Sequence[Submission],
    jobs: int,
    trunk: Launcher | None,
) -> Iterator[Iterator[Summary]]:
    # Forked judges inherit the questions and the answers that were just computed.
    gc.freeze()
    context = multiprocessing.get_context("fork" if can_fork() else "spawn")
    numbers = context.SimpleQueue()
    for number in range(jobs):
        numbers.put((number, jobs))
    with ProcessPoolExecutor(
        jobs, context, _start_grader, (sandbox, store, grader, numbers, trunk)
    ) as pool:

        def summaries() -> Iterator[Summary]:
            for future in as_completed(pending):
                try:
                    yield future.result()
                except BrokenExecutor as error:
                    yield Summary.of(our_failure(sandbox.master.name, pending[future], error))

        try:
            pending = {pool.submit(_grade, each): each.name for each in submissions}
            yield summaries()
        except BaseException:
            for process in multiprocessing.active_children():
                process.kill()
            raise
