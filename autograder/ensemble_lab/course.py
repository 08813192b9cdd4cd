"""What master test files import. In a student's kit, `ensemble_kit.frozen` takes its place."""

import inspect
import warnings
from collections.abc import Callable, Sequence
from functools import cached_property
from typing import Any

import numpy as np

from ensemble_kit import calls
from ensemble_kit.calls import Error, Outcome
from ensemble_kit.checks import Checker, Example
from ensemble_kit.results import Mistake
from ensemble_lab import material
from ensemble_lab.material import reference
from ensemble_lab.mistakes import wrong_answers

__all__ = ["checker", "load", "reference"]


class ReferenceKey:
    """Computes each answer when it is first needed, and keeps it for the whole run."""

    def __init__(self, assignment: str, question: str) -> None:
        self._assignment, self._question = assignment, question
        self._module, _, self._function = question.partition(".")
        self._answers: dict[Example, Any] = {}
        self._outcomes: dict[Example, dict[Mistake, Outcome]] = {}

    @property
    def _right_function(self) -> Callable[..., Any]:
        return getattr(reference(self._assignment)[self._module], self._function)

    @cached_property
    def parameters(self) -> Sequence[str]:
        return list(inspect.signature(self._right_function).parameters)

    def answer(self, example: Example) -> Any:
        if example not in self._answers:
            right = calls.perform(self._right_function, example.packed, "")
            if right.error:
                raise RuntimeError(f"the reference raised {right.error.types[0]}")
            self._answers[example] = right.value
        return self._answers[example]

    @cached_property
    def _wrong_functions(self) -> dict[Mistake, Callable[..., Any]]:
        functions = {}
        for wrong in wrong_answers(self._assignment, self._question):
            if wrong.mistake.advice:
                namespace = dict(vars(reference(self._assignment)[self._module]))
                exec(wrong.source, namespace)
                functions[wrong.mistake] = namespace[self._function]
        return functions

    def mistakes(self, example: Example) -> dict[Mistake, Outcome]:
        if example not in self._outcomes:
            with warnings.catch_warnings():
                warnings.simplefilter("ignore")
                self._outcomes[example] = {
                    mistake: _outcome_of_mistake(function, example)
                    for mistake, function in self._wrong_functions.items()
                }
        return self._outcomes[example]


def _outcome_of_mistake(function: Callable[..., Any], example: Example) -> Outcome:
    outcome = calls.perform(function, example.packed, "")
    if outcome.error:  # Its message could quote the mistake's code.
        return Outcome(error=Error(outcome.error.types, ""))
    if example.is_open_ended:
        outcome.value = example.objection(outcome.value)
    return outcome


def checker(assignment: str, question: str, axes: Sequence[str] = ()) -> Checker:
    return Checker(question, ReferenceKey(assignment, question), axes)


def load(name: str) -> dict[str, np.ndarray]:
    return material.lecture_data().load(name)
