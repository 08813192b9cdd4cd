"""The class's grades, as grades.csv and in the terminal."""

import csv
import io
import statistics
from collections.abc import Sequence
from pathlib import Path

from rich.console import Console
from rich.table import Table
from rich.text import Text

from ensemble_kit.assignment import Assignment
from ensemble_kit.files import replace_file
from ensemble_kit.results import printable
from ensemble_lab.bulk import Summary

_MAX_TABLE_ROWS = 60


def number(value: float | None) -> str:
    return "" if value is None else f"{value:g}"


def as_text(cell: str) -> str:
    """A spreadsheet would run a cell that starts like a formula."""
    return f"'{cell}" if cell.lstrip().startswith(("=", "+", "-", "@")) else cell


def write_grades(path: Path, assignment: Assignment, rows: Sequence[Summary]) -> None:
    text = io.StringIO()
    writer = csv.writer(text)
    writer.writerow(["student", "total", "status", *assignment.questions, "notes"])
    for row in rows:
        scores = [number(row.scores.get(question)) for question in assignment.questions]
        notes = as_text(" ".join(row.notes))
        writer.writerow([as_text(row.submission), number(row.total), row.status, *scores, notes])
    replace_file(path, text.getvalue().encode())


def show_grades(assignment: Assignment, rows: Sequence[Summary], strays: Sequence[str]) -> None:
    console = Console(highlight=False, markup=False, emoji=False)
    if len(rows) <= _MAX_TABLE_ROWS:
        console.print(_table(assignment, rows))
    summary = f"{len(rows)} submissions, {sum(row.reused for row in rows)} of them unchanged."
    if totals := [row.total for row in rows if row.total is not None]:
        summary += f" Mean {statistics.mean(totals):.1f}, median {statistics.median(totals):g}."
    console.print(summary)
    flagged = [row for row in rows if row.notes]
    console.print(f"\nNeeds attention: {len(flagged) + len(strays) or 'nobody'}", style="bold")
    for row in flagged:
        total = "no total yet" if row.total is None else f"total {number(row.total)}"
        console.print(printable(f"  {row.submission} ({row.status}, {total})"), soft_wrap=True)
        for note in row.notes[:3]:
            console.print(f"    {note}", soft_wrap=True)
    for stray in strays:
        console.print(printable(f"  {stray} belongs to no student."), soft_wrap=True)


def _table(assignment: Assignment, rows: Sequence[Summary]) -> Table:
    table = Table("student", box=None, header_style="bold underline", collapse_padding=True)
    for heading in (*assignment.modules, "total"):
        table.add_column(heading, justify="right", no_wrap=True, min_width=len(heading))
    table.add_column("status", no_wrap=True)
    for row in rows:
        by_module = [
            [score for name, score in row.scores.items() if name.startswith(f"{module}.")]
            for module in assignment.modules
        ]
        subtotals = [number(sum(scores) if scores else None) for scores in by_module]
        table.add_row(Text(printable(row.submission)), *subtotals, number(row.total), row.status)
    return table
