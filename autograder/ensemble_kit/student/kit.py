"""The unzipped kit: its assignment, its public questions, and the student's files."""

import contextlib
import difflib
import os
from collections.abc import Iterator
from functools import cache
from pathlib import Path

from ensemble_kit import sources
from ensemble_kit.assignment import Assignment, read_assignment
from ensemble_kit.errors import LabError
from ensemble_kit.frozen import KIT
from ensemble_kit.launch import unconfined_launcher
from ensemble_kit.limits import Limits
from ensemble_kit.session import Workshop
from ensemble_kit.workfolder import work_folder


@cache
def assignment() -> Assignment:
    return read_assignment(KIT / "tests")


def select(name: str | None) -> list[str]:
    """The questions that a function's, a module's or a question's name stands for."""
    known: dict[str, list[str]] = {}
    for question in assignment().questions:
        for alias in (question, *question.split(".")):
            known.setdefault(alias, []).append(question)
    if name is None:
        return list(assignment().questions)
    if found := known.get(wanted := Path(name).name.lower().removesuffix(".py").removesuffix("()")):
        return found
    close = difflib.get_close_matches(wanted, [alias for alias in known if "." not in alias])
    advice = f"Did you mean {' or '.join(close)}?" if close else f"Try {assignment().modules[0]}."
    raise LabError(f"No function or module is called {name!r}. {advice}")


def python_files() -> list[str]:
    found = []
    for parent, folders, files in os.walk(KIT):
        folder = Path(parent).relative_to(KIT)
        if folder.parts and sources.ENVIRONMENT_MARKERS.intersection((*folders, *files)):
            folders.clear()
            continue
        folders[:] = [name for name in folders if not sources.is_clutter(name)]
        found += [(folder / name).as_posix() for name in files if name.endswith(".py")]
    return found


def read_work() -> dict[str, str]:
    """Just the files that `submit` packs, so that a check here says what grading will say."""

    def read(path: str) -> str:
        return sources.decode((KIT / path).read_bytes())

    present = {path.lower(): path for path in sorted(python_files())}
    wanted = (f"{module}.py" for module in assignment().modules)
    modules = {file: read(present[file]) for file in wanted if file in present}
    return sources.with_helpers(modules, present.values(), read)


@contextlib.contextmanager
def open_workshop(limits: Limits) -> Iterator[Workshop]:
    """Open this before importing Otter, so that the libraries load in the meantime."""
    settings = assignment()
    settings.require_libraries()
    with (
        work_folder() as folder,
        contextlib.closing(unconfined_launcher(settings.imported_first, limits)) as launcher,
    ):
        yield Workshop(launcher, limits, folder, settings)
