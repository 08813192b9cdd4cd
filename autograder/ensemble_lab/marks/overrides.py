"""Scores that the instructor sets by hand, each with a reason."""

from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path

from ensemble_kit.errors import LabError
from ensemble_lab.intake.submission import Student
from ensemble_lab.lms.roster import Roster, folded
from ensemble_lab.lms.spreadsheet import parse_number, read_sheet

TOTAL = "total"
_COLUMNS = ("student", "question", "score", "reason")


@dataclass(frozen=True)
class Override:
    score: float
    reason: str


Overrides = dict[Student, dict[str, Override]]


def read_overrides(path: Path, roster: Roster, points: Mapping[str, float]) -> Overrides:
    wanted = f"a CSV file with the columns {', '.join(_COLUMNS)}"
    sheet = read_sheet(path, lambda titles, _: set(_COLUMNS) <= set(titles), wanted)
    if repeated := [title for title in _COLUMNS if sheet.titles.count(title) > 1]:
        raise LabError(f"{path} has two columns called {repeated[0]}.")
    columns = [sheet.titles.index(title) for title in _COLUMNS]
    ceilings = {**points, TOTAL: sum(points.values())}
    full_name = {name.rpartition(".")[2]: name for name in ceilings} | {n: n for n in ceilings}
    overrides: Overrides = {}
    for line, row in sheet.rows.items():
        where = sheet.where(line)
        who, what, score, reason = (row[column].strip() for column in columns)
        student = roster.find(who, where)
        if not (question := full_name.get(folded(what))):
            example = next(iter(points))
            raise LabError(f"{where}: {what!r} is not a question such as {example}, nor {TOTAL}.")
        override = Override(parse_number(score, where), " ".join(reason.split()))
        if override.score > ceilings[question]:
            raise LabError(f"{where}: {score} is above the {ceilings[question]:g} of {question}.")
        if not reason:
            raise LabError(f"{where} needs a reason. The student will read it.")
        if overrides.setdefault(student, {}).setdefault(question, override).score != override.score:
            raise LabError(f"{where}: {who} already has another score for {question}.")
    return overrides
