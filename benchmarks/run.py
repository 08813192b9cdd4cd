"""`make bench`. Name some parts to run only those."""

import os
from collections.abc import Callable

import click

import checking
import commands
import grading
import reading
from copying import measuring

JOBS = os.cpu_count() or 1


def _scale(seed: int) -> None:
    for size in (200, 1000, 2000):
        grading.scale(size, JOBS, seed)


def _class(seed: int) -> None:
    for size in (20, 300, 2000):
        commands.on_a_class(size, seed)


def _commands(_: int) -> None:
    commands.on_a_new_course()
    for assignment in ("hw1", "hw2", "hw3"):
        commands.on_the_reference(assignment)
    for condition in ("True", "labels.size > 500"):
        commands.on_an_endless_loop(condition)


def _check(_: int) -> None:
    for assignment in ("hw1", "hw2", "hw3"):
        checking.compare(assignment)


PARTS: dict[str, Callable[[int], None]] = {
    "vectorised": lambda seed: grading.compare("hw1", 200, False, JOBS, seed),
    "mixed": lambda seed: grading.compare("hw1", 50, True, JOBS, seed),
    "hw2": lambda seed: grading.compare("hw2", 40, True, JOBS, seed),
    "hw3": lambda seed: grading.compare("hw3", 20, True, JOBS, seed),
    "scale": _scale,
    "class": _class,
    "commands": _commands,
    "pages": reading.measure,
    "copies": measuring.accuracy,
    "copies-graded": measuring.graded,
    "copies-scale": measuring.scale,
    "check": _check,
    "watch": lambda _: checking.watch(),
}


@click.command()
@click.argument("parts", nargs=-1, type=click.Choice(list(PARTS)))
@click.option("--seed", default=2027, help="Chooses the synthetic students' mistakes.")
def main(parts: tuple[str, ...], seed: int) -> None:
    # Our workers get one BLAS thread each. So do Otter's kernels, which is faster for them too.
    os.environ["OPENBLAS_NUM_THREADS"] = os.environ["OMP_NUM_THREADS"] = "1"
    for part in parts or PARTS:
        PARTS[part](seed)


if __name__ == "__main__":
    main()
