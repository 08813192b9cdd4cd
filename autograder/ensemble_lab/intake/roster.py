"""Finding each student's submission in a class's folder."""

import os
from dataclasses import dataclass, field
from pathlib import Path

from ensemble_kit.errors import LabError
from ensemble_kit.sources import is_clutter
from ensemble_lab import material
from ensemble_lab.intake.choosing import OTHER_ARCHIVES, Work, choose
from ensemble_lab.intake.listing import Listing, Refused
from ensemble_lab.skeleton import skeleton_files


@dataclass
class Submission:
    name: str
    paths: list[Path] = field(default_factory=list)

    def read(self, assignment: str) -> Work:
        with Listing() as listing:
            try:
                for path in self.paths:
                    listing.add_path(path)
                return choose(listing, skeleton_files(assignment))
            except Refused as refusal:
                modules = material.assignment(assignment).modules
                return Work({}, [("refused", f"The submission is refused. {refusal}")], modules)


@dataclass
class Roster:
    submissions: list[Submission]
    strays: list[str]  # Files that belong to nobody.


def read_roster(folder: Path, assignment: str, out: Path) -> Roster:
    """A folder and a zip of the same name are one student's: it was unpacked in place."""
    if not folder.is_dir():
        raise LabError(f"{folder} should be a folder, with one folder or zip for each student.")
    found: dict[str, Submission] = {}
    strays = []
    for path in sorted(folder.iterdir()):
        name = os.fsencode(path.name).decode(errors="backslashreplace")
        if is_clutter(name) or out.resolve().is_relative_to(path.resolve()):
            continue
        if not path.is_dir():
            if not name.lower().endswith((".zip", *OTHER_ARCHIVES)):
                strays.append(name)
                continue
            name = name.rpartition(".")[0].removesuffix(".tar")
        found.setdefault(name, Submission(name)).paths.append(path)
    if not found:
        raise LabError(
            f"{folder} has no folder or zip for any student. "
            f"To try a single submission, run: ensemble-lab check {assignment} {folder}"
        )
    return Roster(list(found.values()), strays)
