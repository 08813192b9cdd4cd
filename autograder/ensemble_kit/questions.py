"""Questions, which are Otter test files. Every use of Otter's internals is in this module."""

import copy
import dataclasses
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path
from typing import Any, TypeAlias

from otter.test_files import ExceptionTestFile, GradingResults, TestCase, TestCaseResult

from ensemble_kit.errors import LabError

DEFAULT_CPU_SECONDS = 2
Case: TypeAlias = TestCase


class _Recorder:
    """Keeps a case's exception, which Otter turns into text that quotes the test's source."""

    def __init__(self, body: Any) -> None:
        self._body = body
        self.error: Exception | None = None

    def call_func(self, namespace: Mapping[str, object]) -> None:
        try:
            self._body.call_func(namespace)
        except Exception as error:
            self.error = error
            raise


class Question:
    def __init__(self, path: Path) -> None:
        try:
            # Otter's from_file would read in the locale's encoding.
            self._file = ExceptionTestFile.from_string(path.read_text("utf-8"), str(path))
        except LabError:
            raise
        except Exception as error:
            raise LabError(f"{path} cannot be loaded: {type(error).__name__}: {error}") from error
        self.name: str = self._file.name
        self.cases: list[Case] = self._file.test_cases
        if self.name != path.stem or not self.cases or self._file.all_or_nothing:
            raise LabError(f"{path} needs name = {path.stem!r}, a case, and no all_or_nothing.")
        self.module, _, self.function = self.name.partition(".")
        self.variables: dict[str, Any] = self.cases[0].body.test_func.__globals__
        self.hints: list[str] = self.variables.get("hints", [])
        self.cpu_seconds: float = self.variables.get("cpu_seconds", DEFAULT_CPU_SECONDS)

    def run(self, case: Case, namespace: Mapping[str, object]) -> Exception | None:
        """Have Otter run one case. Gives the exception that failed it, if any."""
        recorder = _Recorder(case.body)
        trial = copy.copy(self._file)
        trial.test_cases = [dataclasses.replace(case, body=recorder)]
        trial.run(namespace)
        return recorder.error

    def _marked(self, passed: Iterable[bool]) -> ExceptionTestFile:
        marked = copy.copy(self._file)
        marked.test_case_results = [
            TestCaseResult(case, None, verdict)
            for case, verdict in zip(self.cases, passed, strict=True)
        ]
        return marked

    def score(self, passed: Iterable[bool]) -> float:
        return round(float(self._marked(passed).score), 6)


def grading_results(marks: Mapping[Question, Sequence[bool]]) -> GradingResults:
    return GradingResults([question._marked(passed) for question, passed in marks.items()])
