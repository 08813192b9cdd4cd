"""The `ensemble-lab` command. Each subcommand imports only what it needs."""

import contextlib
import os
from collections.abc import Callable
from pathlib import Path
from typing import Any

import click

from ensemble_kit.commands import Commands
from ensemble_kit.errors import LabError
from ensemble_kit.limits import Limits
from ensemble_lab import paths

_EXISTING = click.Path(exists=True, path_type=Path)
_FOLDER = click.Path(file_okay=False, path_type=Path)


def _runs_student_code(command: Callable[..., None]) -> Callable[..., None]:
    options = [
        ("--time-factor", click.FloatRange(0.01, 1000), "Multiplies every time limit."),
        ("--memory-mb", click.IntRange(1, 2**20), "Memory for a student's own code."),
        ("--scratch-mb", click.IntRange(1, 2**20), "Disk for the files that it writes."),
    ]
    for flag, kind, text in reversed(options):
        default = getattr(Limits, flag[2:].replace("-", "_"))
        command = click.option(flag, type=kind, default=default, show_default=True, help=text)(
            command
        )
    text = "Run student code unconfined, with all your own rights."
    return click.option("--trust-submissions", "trust", is_flag=True, help=text)(command)


def _usable_cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


@click.group(cls=Commands)
@click.version_option(package_name="ensemble-lab")
def main() -> None:
    """Release and grade the assignments on ensemble methods. For instructors."""


@main.command()
@click.argument("assignment")
@click.argument("submissions", type=_EXISTING)
@click.option("--out", type=_FOLDER, required=True, help="Where grades.csv and the results go.")
@click.option("--jobs", type=click.IntRange(1, 256), default=_usable_cores, help="[default: cores]")
@_runs_student_code
def grade(
    assignment: str, submissions: Path, out: Path, jobs: int, trust: bool, **limits: Any
) -> None:
    """Grade a folder that has one folder or zip for each student.

    Run it again to carry on after an interruption, or to regrade what has changed.
    """
    from rich.console import Console
    from rich.progress import track

    from ensemble_lab import bulk, material, table
    from ensemble_lab.intake.roster import read_roster
    from ensemble_lab.premises import open_premises
    from ensemble_lab.records import Store

    settings = material.assignment(assignment)
    roster = read_roster(submissions, assignment, out)
    with (
        open_premises(settings, Limits(**limits), trust) as premises,
        bulk.grading(premises, Store(out, assignment), roster.submissions, jobs) as summaries,
    ):
        tracked = track(summaries, "Grading", len(roster.submissions), console=Console(stderr=True))
        rows = sorted(tracked, key=lambda row: row.submission)
    table.write_grades(out / "grades.csv", settings, rows)
    table.show_grades(settings, rows, roster.strays)
    click.echo(f"\nGrades: {out / 'grades.csv'}")
    if any(row.status == "error" for row in rows):
        raise LabError("The grader failed on some submissions. Run the command again.")


@main.command()
@click.argument("assignment")
@click.argument("folder", type=_EXISTING)
@_runs_student_code
def check(assignment: str, folder: Path, trust: bool, **limits: Any) -> None:
    """Show what a student would see for one folder or zip: the public cases alone."""
    from ensemble_kit.results import printable
    from ensemble_kit.terminal import show_check
    from ensemble_lab import material
    from ensemble_lab.intake.roster import Submission
    from ensemble_lab.premises import open_premises

    settings = material.assignment(assignment)
    work = Submission(folder.name, [folder]).read(assignment)
    notes = printable("\n".join(note for _, note in work.problems))
    if work.undecided:
        raise LabError(notes)
    with open_premises(settings, Limits(**limits), trust) as premises:
        workshop = premises.workshop()
        with contextlib.closing(workshop.launcher):
            from ensemble_kit.judge import check_public

            premises.prove_confinement(workshop)
            results = check_public(workshop, material.questions(assignment), work.files)
    if notes:
        click.echo(f"{notes}\n")
    raise SystemExit(0 if show_check(results) else 1)


@main.command()
@click.option("--data", type=_EXISTING, default=paths.DATA, help="[default: the project's own]")
def verify(data: Path) -> None:
    """Recompute the lecture's figures, beside the published ones."""
    from ensemble_kit.data import LectureData
    from ensemble_lab.lecture.verify import verify

    raise SystemExit(0 if verify(LectureData(data)) else 1)


@main.command("build-data")
@click.option("--cifar", type=_EXISTING, help="CIFAR-10's binary version. [default: download it]")
@click.option("--weights", type=_EXISTING, help="ResNet-18's safetensors. [default: download it]")
@click.option("--out", type=_FOLDER, default=paths.DATA, help="[default: the project's data]")
def build_data(cifar: Path | None, weights: Path | None, out: Path) -> None:
    """Rebuild the lecture's arrays from the images and the weights."""
    try:
        from ensemble_lab.lecture.build import build_data
    except ModuleNotFoundError as error:
        raise LabError(
            f"build-data needs {error.name}. In the project's folder, run: pip install '.[lecture]'"
        ) from error
    build_data(out, cifar, weights)
    click.echo(f"Wrote {out}. Check it with: ensemble-lab verify --data {out}")


@main.command()
@click.option("--check", is_flag=True, help="Write nothing, and fail if any is out of date.")
def skeletons(check: bool) -> None:
    """Generate the skeletons in assignments/ from the solutions."""
    from ensemble_kit.files import replace_file
    from ensemble_lab import material
    from ensemble_lab.skeleton import stale_skeletons

    for name in material.assignment_names():
        for path, text in stale_skeletons(name).items():
            if check:
                raise LabError(f"{path} is out of date. Run: ensemble-lab skeletons")
            replace_file(path, text.encode())
            click.echo(f"Wrote {path}")
    click.echo("The skeletons are current.")


@main.command("example-class")
@click.argument("assignment")
@click.option("--out", type=_FOLDER, required=True)
@click.option("--size", type=click.IntRange(1, 100_000), default=24, show_default=True)
@click.option("--seed", default=0, show_default=True)
def example_class(assignment: str, out: Path, size: int, seed: int) -> None:
    """Write a class of synthetic students, to try grading on."""
    from ensemble_lab import material
    from ensemble_lab.example_class import write_example_class

    write_example_class(material.assignment(assignment).name, out, size, seed)
    click.echo(f"Wrote {size} synthetic students, made from our solutions and mistakes, to {out}")
