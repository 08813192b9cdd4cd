"""Recognising a download, and sorting its files into submissions."""

import difflib
import unicodedata
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

from ensemble_kit.errors import LabError
from ensemble_kit.sources import is_clutter
from ensemble_lab.intake.items import Item
from ensemble_lab.intake.submission import Student, Submission
from ensemble_lab.lms import gradescope_export, naming

MAX_STUDENTS = 50_000
FOLDERS = "folders and zips"


def folded(text: str) -> str:
    return unicodedata.normalize("NFC", text).strip().casefold()


@dataclass
class Roster:
    system: str
    submissions: list[Submission]
    strays: list[str]  # Files that belong to nobody.

    @property
    def students(self) -> list[Student]:
        return [student for submission in self.submissions for student in submission.students]

    @cached_property
    def _known_as(self) -> dict[str, list[Student]]:
        by_id: dict[str, list[Student]] = {}
        otherwise: dict[str, list[Student]] = {}
        for student in self.students:
            by_id.setdefault(folded(student.id), []).append(student)
            for alias in {student.name, student.email} - {""}:
                otherwise.setdefault(folded(alias), []).append(student)
        return otherwise | by_id

    def knows(self, text: str) -> bool:
        return folded(text) in self._known_as

    def find(self, text: str, where: str) -> Student:
        """The one student with this id, email address or name."""
        found = self._known_as.get(folded(text), [])
        found = [student for student in found if student.id == text] or found
        if len(found) == 1:
            return found[0]
        if found:
            ids = " or ".join(student.id for student in found)
            raise LabError(f"{where}: {text!r} could be {ids}. Write the id.")
        close = difflib.get_close_matches(folded(text), self._known_as, n=1)
        advice = f" Did you mean {close[0]!r}?" if close else ""
        raise LabError(f"{where}: no submission is from {text!r}.{advice}")


def _contents(folder: Item, out: Path) -> list[Item]:
    return [
        item
        for item in folder.children()
        if (item.name == ".." or not is_clutter(item.name))
        and (item.member is not None or not out.is_relative_to(item.path.resolve()))
    ]


def _from_claims(system: str, items: Sequence[Item], claims: naming.Claims) -> Roster:
    """Where names carry times, each time is an attempt, and the last one counts."""
    found: dict[str, Submission] = {}
    for item, claim in claims.items():
        earlier = found.get(key := claim.student.id)
        if not earlier or (earlier.time and claim.time and earlier.time < claim.time):
            found[key] = Submission(key, [claim.student], time=claim.time)
        if found[key].time == claim.time:
            found[key].parts.append((item, claim.file))
            found[key].marked_late |= claim.late
    own_index = "index.html" if system == "Brightspace" else None
    strays = [item.name for item in items if item not in claims and item.name != own_index]
    return Roster(system, list(found.values()), strays)


def _recognise(items: Sequence[Item], out: Path) -> Roster | None:
    if any(item.name == gradescope_export.METADATA for item in items):
        submissions, unclaimed = gradescope_export.read_export(items)
        return Roster("Gradescope", submissions, [item.name for item in unclaimed])
    by_folder = naming.folders(items)
    for system, read_names in naming.SYSTEMS.items():
        claims = read_names(items)
        if claims and len(claims) >= len(by_folder.keys() - claims.keys()):
            return _from_claims(system, items, claims)
    if len(by_folder) == 1 and (wrapper := next(iter(by_folder))).is_folder:
        if roster := _recognise(_contents(wrapper, out), out):
            roster.strays += [item.name for item in items if item != wrapper]
        return roster
    return None


def read_roster(download: Path, assignment: str, out: Path) -> Roster:
    out = out.resolve()
    items = _contents(Item.download(download), out)
    roster = _recognise(items, out)
    if not roster:
        if download.is_file() and len(items) == 1 and items[0].is_folder:
            items = _contents(items[0], out)  # The class's folder was zipped as a whole.
        claims = naming.folders([item for item in items if item.name not in ("", "..")])
        roster = _from_claims(FOLDERS, items, claims)
    if not roster.submissions:
        raise LabError(
            f"{download} is no download that ensemble-lab knows, and has no folder or zip for any "
            f"student. To try a single submission, run: ensemble-lab check {assignment} {download}"
        )
    if len(roster.students) > MAX_STUDENTS:
        raise LabError(f"{download} holds more than {MAX_STUDENTS:,} students. Split it.")
    [(commonest, times)] = Counter(student.id for student in roster.students).most_common(1)
    if times > 1:
        raise LabError(
            f"{commonest} is in {times} submissions. Remove all but the one that counts."
        )
    return roster
