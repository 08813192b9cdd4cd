"""A student's check against `otter check`, and the time from a save to its result."""

import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import click

from commands import kit_with
from ensemble_kit.assignment import module_of
from ensemble_lab.course.folder import Course

_REPEATS = 5


def _median_seconds(command: list[str], kit: Path, proof: bytes) -> float:
    times = []
    for _ in range(_REPEATS):
        start = time.perf_counter()
        said = subprocess.run(command, cwd=kit, check=True, capture_output=True).stdout
        times.append(time.perf_counter() - start)
        if proof not in said:
            raise click.ClickException(f"{' '.join(command)} did not pass the solution")
    return statistics.median(times)


def compare(assignment: str) -> None:
    otter = [str(Path(sys.executable).with_name("otter")), "check", "all_modules.py"]
    first = Course().master(assignment).assignment.questions[0]
    with tempfile.TemporaryDirectory() as scratch:
        kit = kit_with(Course().master(assignment).solution, assignment, Path(scratch))
        for scope, names in (("all questions", []), ("one question", [first])):
            ours = _median_seconds(
                [sys.executable, "lab.py", "check", *names], kit, b"Every public"
            )
            stock = _median_seconds(otter + ["-q"] * len(names) + names, kit, b"All tests passed")
            click.echo(
                f"{assignment} check, {scope}: ours {ours:.2f} s, otter check {stock:.2f} s, "
                f"{stock / ours:.1f}x."
            )


def watch() -> None:
    with tempfile.TemporaryDirectory() as scratch:
        kit = kit_with(Course().master("hw1").solution, "hw1", Path(scratch))
        medians = {}
        for question in Course().master("hw1").assignment.questions:
            command = [sys.executable, "lab.py", "check", question, "--watch"]
            module, times = kit / f"{module_of(question)}.py", []
            with subprocess.Popen(command, cwd=kit, stdout=subprocess.PIPE) as watcher:
                assert watcher.stdout
                results = (line for line in watcher.stdout if line.startswith(b"Watching"))
                next(results)
                for _ in range(_REPEATS):
                    time.sleep(0.3)
                    start = time.perf_counter()
                    module.write_bytes(module.read_bytes() + b"# edited\n")
                    next(results)
                    times.append(time.perf_counter() - start)
                watcher.kill()
            medians[question] = statistics.median(times)
    slowest = max(medians, key=medians.__getitem__)
    click.echo(
        f"hw1 watch, from save to result: {statistics.median(medians.values()):.2f} s for the "
        f"median question, {medians[slowest]:.2f} s for the slowest ({slowest})."
    )
