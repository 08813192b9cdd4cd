"""`ensemble-lab grade`, from the download to the last page."""

from pathlib import Path

import click
from rich.console import Console
from rich.progress import track

from ensemble_kit.errors import LabError
from ensemble_kit.files import replace_file
from ensemble_kit.limits import Limits
from ensemble_lab import bulk, material
from ensemble_lab.lms.gradebook import read_gradebook
from ensemble_lab.lms.roster import read_roster
from ensemble_lab.marks.grades import final_grade
from ensemble_lab.marks.overrides import read_overrides
from ensemble_lab.marks.policy import read_policy
from ensemble_lab.marks.remembered import Inputs
from ensemble_lab.premises import open_premises
from ensemble_lab.records import Store
from ensemble_lab.reports import table
from ensemble_lab.reports.pages import write_pages

GRADES, FILLED_GRADEBOOK = "grades.csv", "gradebook-import.csv"


def grade_class(
    download: Path, out: Path, inputs: Inputs, jobs: int, limits: Limits, trust: bool
) -> None:
    name = inputs.assignment
    # Everything that the instructor typed is checked before any time goes on grading.
    assignment, files = material.assignment(name), inputs.files
    for path in files.values():
        if path.resolve() in ((out / GRADES).resolve(), (out / FILLED_GRADEBOOK).resolve()):
            raise LabError(f"{path} would be overwritten. Give it another name.")
    roster = read_roster(download, name, out)
    points = {question.name: question.points for question in material.questions(name)}
    book = read_gradebook(files["gradebook"], inputs.column) if "gradebook" in files else None
    if book:
        book.match(roster)
    is_enrolled = book.knows if book else lambda _: False
    policy = read_policy(files["policy"], roster, is_enrolled) if "policy" in files else None
    overrides = read_overrides(files["overrides"], roster, points) if "overrides" in files else {}
    click.echo(f"Read {len(roster.submissions)} submissions ({roster.system}).")
    for kind, path in files.items():
        click.echo(f"Using the {kind} in {path}")

    with open_premises(assignment, limits, trust) as premises:
        inputs.save(out)
        with bulk.grading(premises, Store(out, name), roster.submissions, jobs) as coming:
            tracked = track(
                coming, "Grading", len(roster.submissions), console=Console(stderr=True)
            )
            summaries = {summary.submission: summary for summary in tracked}

    grades = [
        final_grade(student, each, summaries[each.name], assignment.questions, policy, overrides)
        for each in roster.submissions
        for student in each.students
    ]
    grades.sort(key=lambda grade: (grade.student.name.casefold(), grade.student.id))
    table.write_grades(out / GRADES, assignment, grades)
    others = [f"{stray} belongs to no student." for stray in roster.strays]
    written = [f"Grades:    {out / GRADES}", f"Feedback:  {out / 'feedback'}"]
    if book:
        entered, left_out = book.fill(roster, grades, sum(points.values()))
        replace_file(out / FILLED_GRADEBOOK, book.sheet.to_bytes())
        others += left_out
        written.append(f"Gradebook: {out / FILLED_GRADEBOOK} ({entered} grades for {book.system})")
    write_pages(out, assignment, points, grades, others)
    table.show_grades(assignment, grades, others)
    click.echo("\n".join(["", *written, f"Report:    {out / 'report.html'}"]))
    if any(grade.status == "error" for grade in grades):
        raise LabError("The grader failed on some submissions. Run the command again.")
