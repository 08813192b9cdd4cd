"""A student's final grade, which every table and page shows."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass

from ensemble_lab.bulk import Summary
from ensemble_lab.intake.submission import Student, Submission
from ensemble_lab.marks.overrides import TOTAL, Override, Overrides
from ensemble_lab.marks.policy import Policy


@dataclass(frozen=True)
class Grade:
    student: Student
    submission: Submission
    summary: Summary
    overrides: Mapping[str, Override]
    scores: dict[str, float]  # After overrides. A question that could not be graded is absent.
    raw: float | None
    days_late: int
    penalty: float
    total: float | None

    @property
    def label(self) -> str:
        return f"{self.student.name} ({self.student.id})" if self.student.name else self.student.id

    @property
    def status(self) -> str:
        settled_by_hand = self.summary.total is None and self.total is not None
        by_hand = TOTAL in self.overrides or (self.overrides and self.summary.status == "empty")
        return "overridden" if by_hand or settled_by_hand else self.summary.status

    @property
    def needs_attention(self) -> bool:
        return bool(self.summary.notes) and self.status != "overridden"

    @property
    def submitted(self) -> str:
        time = self.submission.time
        return time.isoformat(" ", "seconds") if time else "late" * self.submission.marked_late

    @property
    def adjustments(self) -> list[str]:
        return [f"{name} set to {o.score:g}: {o.reason}" for name, o in self.overrides.items()]

    def subtotal(self, questions: Iterable[str]) -> float | None:
        scores = [self.scores[name] for name in questions if name in self.scores]
        return sum(scores) if scores else None


def final_grade(
    student: Student,
    submission: Submission,
    summary: Summary,
    questions: Sequence[str],
    policy: Policy | None,
    overrides: Overrides,
) -> Grade:
    """An override of the total is final. One of a question comes before the late penalty."""
    own = overrides.get(student, {})
    scores = summary.scores | {name: own[name].score for name in questions if name in own}
    gaps = set(questions).difference(summary.scores)
    is_settled = summary.total is not None or (gaps and gaps <= own.keys())
    raw = round(sum(scores.values()), 6) if is_settled else None
    days, penalty = 0, 0.0
    if policy and submission.time:
        # The group handed in together, so one member's extension is an extension for all.
        days = min(policy.days_late(member, submission.time) for member in submission.students)
        penalty = min(policy.penalty(days), raw or 0)
    total = None if raw is None else round(raw - penalty, 6)
    if TOTAL in own:
        penalty, total = 0, own[TOTAL].score
    return Grade(student, submission, summary, own, scores, raw, days, penalty, total)
