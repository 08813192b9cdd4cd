"""Running a submission through the questions. The judge never imports a student's code."""

import hashlib
from collections.abc import Callable, Collection, Mapping, Sequence

from ensemble_kit.judge.cases import CaseRunner, Progress
from ensemble_kit.judge.questions import Case, Question, score
from ensemble_kit.judge.results import CaseResult, Checked, QuestionResult
from ensemble_kit.judge.top_level import TopLevel
from ensemble_kit.workers.worker import Workers


class Judge:
    """One submission's way through the questions: public cases first, then hidden ones."""

    def __init__(
        self, workers: Workers, questions: Sequence[Question], files: Mapping[str, str]
    ) -> None:
        self.workers, self.files = workers, files
        factor = workers.limits.time_factor
        self.top_level = TopLevel(factor)
        self.skipped: list[str] = []
        self.progress = [
            Progress(question, seconds := question.cpu_seconds * factor, seconds / 2)
            for question in questions
        ]
        self.cases: dict[str, list[CaseResult]] = {
            question.name: [
                CaseResult(case.name, case.points, case.hidden, "not run")
                for case in question.cases
            ]
            for question in questions
        }
        self.why_regained: dict[str, str] = {}
        self.relies_on: dict[str, list[str]] = {}

    def run_public(self) -> None:
        self._run(hidden=False)
        self.skipped = self.top_level.notes(self.files)  # Later workers see what is hidden.
        self.top_level.is_public = False
        failing: list[str] = []
        for progress in self.progress:
            name = progress.question.name
            if any(case.state != "passed" and not case.hidden for case in self.cases[name]):
                self.relies_on[name] = [earlier for earlier in failing if earlier in progress.used]
                failing.append(name)

    def run_hidden(self, but: Collection[Case] = ()) -> None:
        self._run(hidden=True, but=but)

    def _run(self, hidden: bool, but: Collection[Case] = ()) -> None:
        with CaseRunner(self.workers, self.files, self.top_level) as runner:
            for progress in self.progress:
                cases = progress.question.cases
                places = [n for n, c in enumerate(cases) if c.hidden == hidden and c not in but]
                found = runner.run(progress, [cases[place] for place in places])
                for place, result in zip(places, found, strict=True):
                    self.cases[progress.question.name][place] = result
            for progress in self.progress:
                if progress.has_failed:
                    self._diagnose(runner, progress, hidden)

    def _diagnose(self, runner: CaseRunner, progress: Progress, hidden: bool) -> None:
        """The first failure carries it. A public one keeps what the student has already seen."""
        failed = [case for case in self.cases[progress.question.name] if case.state == "failed"]
        first = min(failed, key=lambda case: case.hidden)
        assert first.feedback
        mistakes = runner.mistakes(progress, hidden)
        if first.hidden == hidden:
            first.feedback.mistakes = mistakes
        elif mistakes != first.feedback.mistakes:
            first.confirmed = mistakes
        in_this_pass = [(c.name, c.feedback) for c in failed if c.feedback and c.hidden == hidden]
        for _, feedback in in_this_pass[:1]:
            said = repr([(name, each.message) for name, each in in_this_pass])
            feedback.behaviour = (
                feedback.behaviour or hashlib.sha256(said.encode()).hexdigest()[:12]
            )

    def results(self) -> list[QuestionResult]:
        return [
            QuestionResult(
                question.name,
                score(question.name, self.cases[question.name]),
                question.points,
                self.cases[question.name],
                self.relies_on.get(question.name, []),
                self.why_regained.get(question.name, ""),
            )
            for question in (progress.question for progress in self.progress)
        ]


def check_public(
    workers: Workers,
    question: Callable[[str], Question],
    files: Mapping[str, str],
    names: Collection[str],
) -> Checked:
    """The public cases of some questions. `question` gives each by its name."""

    def run(wanted: Collection[str]) -> Judge:
        order = workers.assignment.questions
        judge = Judge(workers, [question(name) for name in order if name in wanted], files)
        judge.run_public()
        return judge

    judge = run(names)
    # To say what to fix first, the functions that a failing one called have to be checked too.
    called = {name for each in judge.progress if each.has_failed for name in each.used}
    if called.difference(names):
        judge = run(called.union(names))
    return Checked([result for result in judge.results() if result.name in names], judge.skipped)
