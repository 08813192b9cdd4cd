"""Filling in the instructor's own Canvas or Moodle export. No other cell changes."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from ensemble_kit.errors import LabError
from ensemble_lab.intake.submission import Student
from ensemble_lab.lms.roster import FOLDERS, Roster, folded
from ensemble_lab.lms.spreadsheet import Sheet, parse_number, read_sheet
from ensemble_lab.marks.grades import Grade

# Moodle translates its headings, and the word in front of this number.
_PARTICIPANT = re.compile(r"\s*[^\W\d][^\d,;\t|]*?(\d+)\s*")
_CANVAS_ASSIGNMENT = re.compile(r"(.*?)\s*\((\d+)\)")
_NOT_TO_BE_GRADED = {"ex", "n/a"}


def _is_canvas(titles: list[str]) -> bool:
    return "id" in titles and bool({"student", "lastname"}.intersection(titles))


def _is_moodle(titles: list[str], below: list[str]) -> bool:
    by_content = len(below) == len(titles) > 4 and _PARTICIPANT.fullmatch(below[0])
    return {"identifier", "grade"} <= set(titles) or bool(by_content and all(titles[:5]))


@dataclass
class Gradebook:
    sheet: Sheet
    system: str
    column: int
    points: dict[int, str]  # The points possible, for each line that is a student's.
    ids: dict[str, dict[int, str]]  # The system's own id first, then the institution's.
    locked: set[int]

    def knows(self, text: str) -> bool:
        return any(folded(text) in column.values() for column in self.ids.values())

    def _describe(self, line: int) -> str:
        return " / ".join(cell.strip() for cell in self.sheet.rows[line][:2] if cell.strip())

    def match(self, roster: Roster) -> dict[Student, int]:
        """By one kind of id for the whole class, since a number can mean two people in two."""
        own, *institutional = self.ids.values()
        if roster.system in ("Canvas", "Moodle"):
            columns = [own] if roster.system == self.system else []
        else:
            columns = institutional + [own] * (roster.system == FOLDERS)
        by_id = [_unique_matches(c, {s: s.id for s in roster.students}) for c in columns]
        by_email = [_unique_matches(c, {s: s.email for s in roster.students}) for c in columns]
        best: dict[Student, int] = max(by_id, key=len, default={})
        if any(len(o) == len(best) and o != best for o in by_id):
            raise LabError(f"The students' ids fit two columns of {self.sheet.path} equally well.")
        emails: dict[Student, int] = max(by_email, key=len, default={})
        # Where an id and an address point to different people, neither is trusted.
        matches = {s: line for s, line in (emails | best).items() if emails.get(s, line) == line}
        claims = Counter(matches.values())
        if not matches:
            raise LabError(
                f"No id in the download ({roster.system}), such as {roster.students[0].id!r}, is "
                f"in {self.sheet.path}. Is it this course's {self.system} export?"
            )
        return {student: line for student, line in matches.items() if claims[line] == 1}

    def fill(
        self, roster: Roster, grades: Sequence[Grade], full_marks: float
    ) -> tuple[int, list[str]]:
        """How many grades were entered, and who was left out and why."""
        lines = self.match(roster)
        entered, left_out = 0, []
        for grade in grades:
            if (line := lines.get(grade.student)) is None:
                left_out.append(
                    f"{grade.label} submitted, but matches no one row of the gradebook."
                )
                continue
            row, possible = self.sheet.rows[line], self.points[line]
            if folded(row[self.column]) in _NOT_TO_BE_GRADED or line in self.locked:
                left_out.append(f"{grade.label} is excused or locked, and was left unchanged.")
            elif grade.total is None or grade.status == "empty":
                left_out.append(f"{grade.label} was left unchanged ({grade.status}).")
            else:
                scaled = grade.total / full_marks * parse_number(possible, self.sheet.where(line))
                mark = "," if re.search(r",\d{1,2}\s*$", possible) else "."
                row[self.column] = f"{scaled:.2f}".replace(".", mark)
                entered += 1
        unmatched = sorted(self.points.keys() - lines.values())
        left_out += [
            f"{self._describe(line)} is in the gradebook, with no submission." for line in unmatched
        ]
        return entered, left_out


def _unique_matches(column: dict[int, str], keys: dict[Student, str]) -> dict[Student, int]:
    times = Counter(column.values())
    line_of = {cell: line for line, cell in column.items() if cell and times[cell] == 1}
    return {
        student: line_of[folded(key)] for student, key in keys.items() if folded(key) in line_of
    }


def _choose_column(sheet: Sheet, candidates: Sequence[int], wanted: str | None) -> int:
    def answers_to(column: int) -> set[str]:
        parts = _CANVAS_ASSIGNMENT.fullmatch(sheet.titles[column])
        return {folded(name) for name in (sheet.titles[column], *(parts.groups() if parts else ()))}

    chosen = [c for c in candidates if wanted is None or folded(wanted) in answers_to(c)]
    if len(chosen) == 1:
        return chosen[0]
    if not candidates:
        raise LabError(f"{sheet.path} has no assignment column. Create it, then export again.")
    choices = "".join(f"\n  --column '{sheet.heading[c].strip()}'" for c in chosen or candidates)
    raise LabError(f"Which column of {sheet.path} takes the grades? Add one of:{choices}")


def _cells(sheet: Sheet, lines: Sequence[int], title: str) -> dict[int, str]:
    if title not in sheet.titles:
        return {}
    column = sheet.titles.index(title)
    return {line: folded(sheet.rows[line][column]) for line in lines}


def _canvas(sheet: Sheet, wanted: str | None) -> Gradebook:
    assignments = [c for c, title in enumerate(sheet.titles) if _CANVAS_ASSIGNMENT.fullmatch(title)]
    column = _choose_column(sheet, assignments, wanted)
    possible = [line for line, row in sheet.rows.items() if "points possible" in map(folded, row)]
    if not possible:
        raise LabError(f"{sheet.path} has no Points Possible row, so grades cannot be scaled.")
    points = sheet.rows[possible[0]][column]
    if not parse_number(points, sheet.where(possible[0])):
        raise LabError(f"{sheet.heading[column]} is worth 0 points in {sheet.path}.")
    lines = [line for line, cell in _cells(sheet, list(sheet.rows), "id").items() if cell]
    ids = {title: _cells(sheet, lines, title) for title in ("id", "sis user id", "sis login id")}
    return Gradebook(sheet, "Canvas", column, dict.fromkeys(lines, points), ids, set())


def _moodle(sheet: Sheet, wanted: str | None) -> Gradebook:
    titles = sheet.titles
    english = "grade" in titles and wanted is None
    column = (
        titles.index("grade")
        if english
        else _choose_column(sheet, range(1, len(titles) - 1), wanted)
    )
    maximum = titles.index("maximum grade") if "maximum grade" in titles else column + 1
    if maximum >= len(titles) or "scale" in titles:
        raise LabError(f"{sheet.path} has no Maximum Grade column, so grades cannot be scaled.")
    identifier = titles.index("identifier") if "identifier" in titles else 0
    found = {line: _PARTICIPANT.fullmatch(row[identifier]) for line, row in sheet.rows.items()}
    numbers = {line: match[1] for line, match in found.items() if match}
    lines = list(numbers)
    points = {line: sheet.rows[line][maximum] for line in lines}
    for line in lines:
        parse_number(points[line], sheet.where(line))
    emails = {
        line: next((folded(c) for c in sheet.rows[line][:column] if "@" in c), "") for line in lines
    }
    ids = {"identifier": numbers, "email": emails, "id number": _cells(sheet, lines, "id number")}
    locked = {
        line for line, cell in _cells(sheet, lines, "grade can be changed").items() if cell == "no"
    }
    return Gradebook(sheet, "Moodle", column, points, ids, locked)


def read_gradebook(path: Path, column: str | None) -> Gradebook:
    sheet = read_sheet(
        path,
        lambda titles, below: _is_canvas(titles) or _is_moodle(titles, below),
        "Canvas's gradebook export or Moodle's offline grading worksheet, as CSV",
    )
    return (_canvas if _is_canvas(sheet.titles) else _moodle)(sheet, column)
