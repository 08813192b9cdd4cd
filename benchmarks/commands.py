"""Each command's wall time, through the command line: on a class, and on one solution."""

import random
import shlex
import shutil
import subprocess
import sys
import tempfile
import time
import zipfile
from collections.abc import Iterable
from pathlib import Path

import click

from classes import write_class
from ensemble_lab.course.definitions import replace_definition
from ensemble_lab.course.folder import Course
from ensemble_lab.course.master import Master
from ensemble_lab.course.synthetic import write_submission

_LAB = "-m ensemble_lab"
_COURSE = """\
late: {time_zone: America/New_York, percent_per_day: 10, slip_days: 1}
assignments:
  hw1: {due: 2027-03-01 23:59, investigation: 15}
"""


def _time(folder: Path, label: str, arguments: str, exit_code: int = 0) -> None:
    start = time.perf_counter()
    done = subprocess.run(
        [sys.executable, *shlex.split(arguments)], cwd=folder, capture_output=True, check=False
    )
    if done.returncode != exit_code:
        raise click.ClickException(f"{arguments} ended with {done.returncode}: {done.stderr!r}")
    click.echo(f"  {label}: {time.perf_counter() - start:.1f} s")


def kit_with(work: dict[str, str], assignment: str, folder: Path) -> Path:
    _time(folder, "release", f"{_LAB} release {assignment} --out .")
    shutil.unpack_archive(folder / f"{assignment}-student.zip", folder)
    write_submission(folder / assignment, work)
    return folder / assignment


def _write_table(path: Path, heading: str, rows: Iterable[str]) -> None:
    path.write_text("\n".join([heading, *rows]))


def _answer(master: Master, rng: random.Random) -> dict[str, bytes]:
    """The model answer and its pictures, with no file the same for two students."""
    pictures = {n: p.read_bytes() for n, p in master.marking_files.items() if n.endswith(".png")}
    model = master.marking_files["investigation.md"].read_text("utf-8")
    text = f"{master.prompt}\n\n{model}\n\nMy seed was {rng.getrandbits(40)}.\n"
    return {"investigation.md": text.encode()} | {
        n: p + rng.randbytes(8) for n, p in pictures.items()
    }


def _write_export(master: Master, folder: Path, export: Path, rng: random.Random) -> None:
    """Gradescope's is the heaviest download: its metadata repeats every student's results."""
    test = "    - name: a question\n      score: 2.0\n      output: what the student was told\n"
    metadata = []
    with zipfile.ZipFile(export, "w", zipfile.ZIP_DEFLATED) as archive:
        for number, path in enumerate(sorted(folder.glob("*.zip"))):
            with zipfile.ZipFile(path) as work:
                files = {name: work.read(name) for name in work.namelist()} | _answer(master, rng)
            for name, content in files.items():
                archive.writestr(f"export/submission_{number}/{name}", content)
            metadata.append(
                f"submission_{number}:\n  :submitters:\n  - :name: {path.stem}\n"
                f"    :sid: '{number:05}'\n"
                f"  :created_at: 2027-03-0{rng.choice('1111234')} 15:04:05.000000000 Z\n"
                f"  :results:\n    tests:\n{test * 40}"
            )
        archive.writestr("export/submission_metadata.yml", "".join(metadata))


def on_a_class(size: int, seed: int) -> None:
    """From the download to the term's table. Everyone has a written answer, and some are late."""
    with tempfile.TemporaryDirectory() as scratch:
        folder, ids = Path(scratch), [f"{number:05}" for number in range(size)]
        (folder / "course.yaml").write_text(_COURSE)
        master = Course.find(folder).master("hw1")
        write_class("hw1", folder / "class", size, seed)
        _write_export(master, folder / "class", folder / "export.zip", random.Random(seed))
        book = "Student,ID,SIS User ID,Ensembles (1)\nPoints Possible,,,115"
        enrolled = (f"synthetic-{number:04},{number + 1},{id}," for number, id in enumerate(ids))
        _write_table(folder / "book.csv", book, enrolled)
        scores = "student,question,score,reason"
        marks = (f"{id},{c},{points},Clear" for id in ids for c, points in master.criteria.items())
        _write_table(folder / "marks.csv", scores, marks)
        _write_table(folder / "appeal.csv", scores, [f"{ids[0]},total,+1,An appeal"])
        click.echo(f"hw1, a Gradescope export of {size}:")
        grade = "grade hw1 export.zip"
        for arguments in (
            f"{grade} --gradebook book.csv",
            grade,
            "mark results/hw1 --markers ann,bo,cy",
            f"{grade} --marks marks.csv --dry-run",
            f"{grade} --marks marks.csv",
            f"{grade} --overrides appeal.csv",
            "handback results/hw1",
            "similar results/hw1",
            "term",
        ):
            _time(folder, arguments, f"{_LAB} {arguments}")


def on_the_reference(assignment: str) -> None:
    with tempfile.TemporaryDirectory() as scratch:
        folder, solution = Path(scratch), Course().master(assignment).solution
        click.echo(f"{assignment}, the reference:")
        kit = kit_with(solution, assignment, folder)
        for arguments in ("lab.py figures", "lab.py submit", "-m pytest"):
            _time(kit, arguments, arguments)
        write_submission(folder / "one" / "synthetic.zip", solution)
        for arguments in (
            f"rehearse {assignment}-autograder.zip one/synthetic.zip",
            f"check {assignment} one/synthetic.zip --hidden",
            f"grade {assignment} one --out out",
        ):
            _time(folder, arguments, f"{_LAB} {arguments}")


def on_a_new_course() -> None:
    with tempfile.TemporaryDirectory() as scratch:
        click.echo("A new course:")
        for arguments in ("init .", "new hw4", "prove hw4", "release hw4 --out dist"):
            _time(Path(scratch), arguments, f"{_LAB} {arguments}")


def on_an_endless_loop(condition: str) -> None:
    solution = Course().master("hw1").solution
    loop = (
        f"def vote_counts(labels, n_classes):\n    while {condition}:\n        pass\n"
        "    return (labels[..., None] == np.arange(n_classes)).sum(axis=0)"
    )
    looping = solution | {
        "voting.py": replace_definition(solution["voting.py"], "vote_counts", loop)
    }
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch)
        click.echo(f"hw1, with `while {condition}` in vote_counts:")
        _time(kit_with(looping, "hw1", folder), "lab.py check", "lab.py check", exit_code=1)
        for size in (1, 40):
            for number in range(size):
                work = solution if number % 4 else looping
                write_submission(folder / f"{size}" / f"synthetic-{number}", work)
            _time(folder, f"grade, one in four of {size}", f"{_LAB} grade hw1 {size} --out o{size}")
