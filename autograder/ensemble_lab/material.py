"""An assignment's master copy: its settings, solution and questions."""

import sys
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING

import cloudpickle

from ensemble_kit.assignment import SETTINGS_FILE, Assignment, read_assignment
from ensemble_kit.data import LectureData
from ensemble_kit.errors import LabError
from ensemble_lab import paths
from ensemble_lab.modules import ModuleSet

if TYPE_CHECKING:
    from ensemble_kit.questions import Question


def assignment_names() -> list[str]:
    return sorted(path.parent.name for path in paths.QUESTIONS.glob(f"*/{SETTINGS_FILE}"))


@cache
def assignment(name: str) -> Assignment:
    if name not in assignment_names():
        raise LabError(f"There is no assignment {name!r}. Choose {', '.join(assignment_names())}.")
    return read_assignment(paths.QUESTIONS / name)


def read_sources(folder: Path) -> dict[str, str]:
    return {path.name: path.read_text("utf-8-sig") for path in sorted(folder.glob("*.py"))}


@cache
def solution(name: str) -> dict[str, str]:
    return read_sources(paths.SOLUTIONS / name)


@cache
def reference(name: str) -> ModuleSet:
    return ModuleSet(solution(name))


@cache
def lecture_data() -> LectureData:
    return LectureData(paths.DATA)


def support_folder(name: str) -> Path:
    return paths.QUESTIONS / name / "support"


@cache
def questions(name: str) -> list["Question"]:
    from ensemble_kit.questions import Question  # Not every command needs Otter.

    folder, listed = paths.QUESTIONS / name, assignment(name).questions
    if odd := sorted({path.stem for path in folder.glob("*.py")} ^ set(listed)):
        raise LabError(f"{odd[0]} needs both a test file and an entry in {folder / SETTINGS_FILE}.")
    sys.path.append(str(support_folder(name)))
    assignment(name).require_libraries()
    loaded = [Question(folder / f"{question}.py") for question in listed]
    for path in support_folder(name).glob("*.py"):
        if module := sys.modules.get(path.stem):
            cloudpickle.register_pickle_by_value(module)  # A worker cannot import it.
    return loaded
