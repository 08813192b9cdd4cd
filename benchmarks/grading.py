"""Bulk grading against stock Otter, and how it scales."""

import contextlib
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import click
import psutil

import own_code
import stock_otter
from classes import write_class
from ensemble_kit.judge.results import QuestionResult
from ensemble_lab.grading.records import Store


def _megabytes(process: psutil.Process) -> float:
    """Proportional set size, so that pages shared after a fork count once."""
    total = 0
    for member in (process, *process.children(recursive=True)):
        with contextlib.suppress(psutil.Error):
            total += member.memory_full_info().pss
    return total / 2**20


def time_ours(
    assignment: str, folder: Path, out: Path, jobs: int, weigh: bool = False
) -> tuple[float, float]:
    """Seconds for the whole command, and its peak megabytes if `weigh`, which costs some time."""
    command = [sys.executable, "-m", "ensemble_lab", "grade", assignment, str(folder)]
    start, peak = time.perf_counter(), 0.0
    grader = psutil.Popen(
        [*command, "--out", str(out), "--jobs", str(jobs)],
        stdout=subprocess.DEVNULL,
        stderr=subprocess.DEVNULL,
    )
    while grader.poll() is None:
        peak = max(peak, _megabytes(grader) if weigh else 0)
        with contextlib.suppress(psutil.TimeoutExpired):
            grader.wait(0.5)
    if grader.returncode:
        raise click.ClickException(f"{' '.join(command)} failed")
    return time.perf_counter() - start, peak


def _first_try(question: QuestionResult, otters: float) -> float:
    """Otter has no second try, and holds a changed argument against every case."""
    cases = question.cases
    score = sum(case.points for case in cases if case.state == "passed" and not case.changed_input)
    # A slow case that was earned without a first try may have gone either way under Otter.
    untried = sum(case.points for case in cases if case.regained and not case.feedback)
    return otters if otters == score + untried else score


def compare(assignment: str, size: int, mixed: bool, jobs: int, seed: int) -> None:
    with tempfile.TemporaryDirectory() as scratch:
        folder, out = Path(scratch, "class"), Path(scratch, "out")
        write_class(assignment, folder, size, seed, mixed)
        ours, _ = time_ours(assignment, folder, out, jobs)
        start = time.perf_counter()
        theirs = stock_otter.grade_class(assignment, folder, jobs)
        stock = time.perf_counter() - start
        own = own_code.seconds(assignment, folder, jobs)
        kinder = 0
        for student, scores in theirs.items():
            record = Store(out, assignment).load(student)
            assert record
            first_try = {q.name: _first_try(q, scores[q.name]) for q in record.questions}
            # Where a statement fails, Otter loses the whole module, and we may give more.
            is_kinder = record.skipped and all(first_try[name] >= scores[name] for name in scores)
            kinder += bool(is_kinder) and first_try != scores
            if first_try != scores and not is_kinder:
                raise click.ClickException(f"{student}: ours {first_try}, Otter's {scores}")
    click.echo(
        f"{assignment}, {size} {'mixed' if mixed else 'vectorised'}: ours {ours:.1f} s, "
        f"stock Otter {stock:.1f} s, {stock / ours:.1f}x; their own code {own:.1f} s. "
        f"All scores agree, but for {kinder} students whose module Otter could not import."
    )


def scale(size: int, jobs: int, seed: int) -> None:
    with tempfile.TemporaryDirectory() as scratch:
        write_class("hw1", folder := Path(scratch, "class"), size, seed)
        seconds, peak = time_ours("hw1", folder, Path(scratch, "out"), jobs, weigh=True)
        again, _ = time_ours("hw1", folder, Path(scratch, "out"), jobs)
    click.echo(
        f"hw1, {size} vectorised: {seconds:.1f} s, {1000 * seconds / size:.0f} ms each, "
        f"peak {peak:.0f} MB; {again:.1f} s when nothing changed."
    )
