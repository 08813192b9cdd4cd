"""The catalogue of known wrong answers, which both tests the grader and names a student's error.

solutions/mistakes/hwN/module.function.py holds wrong versions of that function. Each is named
after its error, and its docstring is the advice that a student gets.
"""

import ast
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from functools import cache

from ensemble_kit.results import Mistake
from ensemble_lab import material, paths


@dataclass(frozen=True)
class WrongAnswer:
    question: str
    mistake: Mistake
    source: str  # A definition of the question's function.

    def apply(self, files: Mapping[str, str]) -> dict[str, str]:
        module, _, function = self.question.partition(".")
        changed = replace_function(files[f"{module}.py"], function, self.source)
        return {**files, f"{module}.py": changed}


def functions_in(source: str) -> Iterable[ast.FunctionDef]:
    return (node for node in ast.parse(source).body if isinstance(node, ast.FunctionDef))


def replace_function(source: str, function: str, definition: str) -> str:
    [node] = (node for node in functions_in(source) if node.name == function)
    lines = source.splitlines()
    lines[node.lineno - 1 : node.end_lineno] = [definition]
    return "\n".join(lines) + "\n"


@cache
def wrong_answers(name: str, question: str) -> list[WrongAnswer]:
    path = paths.SOLUTIONS / "mistakes" / name / f"{question}.py"
    found = []
    for node in functions_in(path.read_text("utf-8-sig") if path.exists() else ""):
        mistake = Mistake(node.name, " ".join((ast.get_docstring(node) or "").split()))
        node.name = question.partition(".")[2]
        node.body = node.body[1:] if mistake.advice else node.body
        found.append(WrongAnswer(question, mistake, ast.unparse(node)))
    return found


def catalogue(name: str) -> list[WrongAnswer]:
    questions = material.assignment(name).questions
    return [wrong for question in questions for wrong in wrong_answers(name, question)]
