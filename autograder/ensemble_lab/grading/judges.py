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
from typing import Any, NamedTuple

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


class _Run(NamedTuple):
    """What its judges have in common."""

    sandbox: Sandbox
    store: Store
    grader: str  # Its fingerprint.
    trunk: Launcher | None = None
    # Locked until the reference has passed.
    saving: contextlib.AbstractContextManager[Any] = contextlib.nullcontext()


class _Grader:
    def __init__(self, run: _Run, number: int) -> None:
        self._run, self._number, self._trunk = run, number, run.trunk
        self._master, self._store = run.sandbox.master, run.store
        self._workers: Workers | None = None

    def open(self) -> Workers:
        self._workers = self._workers or self._run.sandbox.workers(self._number, self._trunk)
        return self._workers

    def close(self) -> None:
        if self._workers:
            self._workers.launcher.close()
        self._workers = self._trunk = None

    def grade(self, submission: Submission) -> Summary:
        try:
            work = submission.read(self._master)
            record = grade_work(self.open(), self._master, submission.name, work)
            record.fingerprint = fingerprint.of_work(work, self._run.grader)
            record.answer = self._store.save_answer(work.answer)
        except Exception as error:
            if full_disk(error):  # The next student would fare no better.
                raise
            self.close()  # The next student gets a new fork server.
            record = our_failure(self._master.name, submission.name, error)
        with self._run.saving:
            self._store.save(record)
        return Summary.of(record)


_grader: _Grader


def _start_grader(run: _Run, numbers: Any) -> None:
    global _grader
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=_end_with_parent, daemon=True).start()
    number, jobs = numbers.get()
    if sys.platform == "linux" and len(cores := sorted(os.sched_getaffinity(0))) <= jobs:
        # A judge and its worker take turns, which is quickest on one core.
        os.sched_setaffinity(0, {cores[number % len(cores)]})
        with contextlib.suppress(OSError):  # So that no reply interrupts the worker that sent it.
            os.sched_setscheduler(0, os.SCHED_BATCH, os.sched_param(0))
    _grader = _Grader(run, number + 1)  # The first number is the reference's.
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
    """Proves the confinement before any student's code runs, and the tests before any result."""
    master, run = sandbox.master, _Run(sandbox, store, grader)
    with contextlib.closing(_Grader(run, 0)) as judge:
        workers = judge.open()
        if jobs > 1 and can_fork():
            # Judges need them to name mistakes. Here they load once, while the fork server starts.
            for library in master.assignment.imported_first:
                with contextlib.suppress(Exception):  # The fork server will say what is wrong.
                    importlib.import_module(library)
        _ = master.mistakes, master.questions  # Forked judges inherit these too.
        sandbox.prove_confinement(workers)
        if jobs > 1:
            return _in_parallel(run, workers, submissions, min(jobs, len(submissions)))
        prove_reference(workers, master)
        return _with_progress(map(judge.grade, submissions), len(submissions))


def _with_progress(coming: Iterator[Summary], count: int) -> list[Summary]:
    return list(track(coming, "Grading", count, console=Console(stderr=True)))


def _in_parallel(
    run: _Run, workers: Workers, submissions: Sequence[Submission], jobs: int
) -> list[Summary]:
    gc.freeze()
    master = run.sandbox.master
    context = multiprocessing.get_context("fork" if can_fork() else "spawn")
    numbers, saving = context.SimpleQueue(), context.Lock()
    for number in range(jobs):
        numbers.put((number, jobs))
    run = run._replace(trunk=workers.launcher if can_fork() else None, saving=saving)

    def summaries() -> Iterator[Summary]:
        for future in as_completed(pending):
            try:
                yield future.result()
            except BrokenExecutor as error:
                yield Summary.of(our_failure(master.name, pending[future], error))

    with ProcessPoolExecutor(jobs, context, _start_grader, (run, numbers)) as pool:
        try:
            saving.acquire()
            pending = {pool.submit(_grade, each): each.name for each in submissions}
            prove_reference(workers, master)
            saving.release()
            return _with_progress(summaries(), len(submissions))
        except BaseException:
            for process in multiprocessing.active_children():
                process.kill()
            raise
