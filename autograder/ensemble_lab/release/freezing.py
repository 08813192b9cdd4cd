"""Freezing the public cases' answers, and what the known mistakes give on them."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

from ensemble_kit import wire
from ensemble_kit.checks import FROM_REFERENCE, Checker, Example
from ensemble_kit.errors import LabError
from ensemble_kit.frozen import FrozenKey, key_file
from ensemble_kit.questions import Question
from ensemble_lab import material


def _record(
    checker: Checker,
    tried: list[Example],
    function: Callable[..., Any],
    examples: Sequence[Example],
) -> list[Any]:
    tried += examples
    return checker(function, examples)


def frozen_keys(assignment: str, question: Question) -> dict[str, bytes]:
    """Runs the public cases on the reference, to learn which examples they try."""
    variables = question.variables
    checkers = {name: value for name, value in variables.items() if isinstance(value, Checker)}
    tried: dict[str, list[Example]] = {name: [] for name in checkers}
    modules = {
        name: material.reference(assignment)[name]
        for name in material.assignment(assignment).modules
    }
    variables.update({name: partial(_record, checkers[name], tried[name]) for name in checkers})
    try:
        for case in question.cases:
            if not case.hidden and (error := question.run(case, modules)):
                raise LabError(f"The reference fails {question.name} ({case.name}): {error}")
    finally:
        variables.update(checkers)
    return {
        key_file(checker.question): wire.encode(_freeze(checker, list(dict.fromkeys(tried[name]))))
        for name, checker in checkers.items()
    }


def _freeze(checker: Checker, examples: list[Example]) -> FrozenKey:
    if len({example.description for example in examples}) < len(examples):
        raise LabError(f"Two public examples of {checker.question} have the same description.")
    outcomes = {example: checker.key.mistakes(example) for example in examples}
    # Naming a mistake that only a hidden case catches would give that case away.
    known = list(
        dict.fromkeys(
            mistake
            for example in examples
            for mistake, outcome in outcomes[example].items()
            if checker.rejects(example, outcome)
        )
    )
    return FrozenKey(
        list(checker.key.parameters),
        known,
        {e.description: checker.key.answer(e) for e in examples if e.returns is FROM_REFERENCE},
        {e.description: [outcomes[e][mistake] for mistake in known] for e in examples},
    )
