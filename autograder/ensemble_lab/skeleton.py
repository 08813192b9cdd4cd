"""Deriving what students start from: the solution's signatures and docstrings, and no more."""

import ast
from functools import cache
from pathlib import Path

from ensemble_lab import material, paths
from ensemble_lab.release.walkthrough import walkthrough


@cache
def skeleton_files(name: str) -> dict[str, str]:
    solution = material.solution(name)
    own_modules = {file.removesuffix(".py") for file in solution}
    wanted = (f"{module}.py" for module in material.assignment(name).modules)
    return {file: _skeleton(solution[file], own_modules) for file in wanted}


def generated_files(name: str) -> dict[str, str]:
    return skeleton_files(name) | {"walkthrough.ipynb": walkthrough(material.assignment(name))}


def stale_skeletons(name: str) -> dict[Path, str]:
    wanted = {paths.ASSIGNMENTS / name / file: text for file, text in generated_files(name).items()}
    return {
        path: text
        for path, text in wanted.items()
        if not path.exists() or path.read_text("utf-8") != text
    }


def _skeleton(source: str, own_modules: set[str]) -> str:
    """Private helpers, constants and imports between the modules would give answers away."""
    lines = source.splitlines()
    tree = ast.parse(source)
    imports: list[str] = []
    functions = []
    for node in tree.body:
        if isinstance(node, ast.Import | ast.ImportFrom):
            origin = node.module if isinstance(node, ast.ImportFrom) else node.names[0].name
            if origin not in own_modules:
                starts_group = imports and not lines[node.lineno - 2]
                imports += lines[node.lineno - (2 if starts_group else 1) : node.end_lineno]
        elif isinstance(node, ast.FunctionDef) and not node.name.startswith("_"):
            end = node.body[0].end_lineno if ast.get_docstring(node) else node.body[0].lineno - 1
            head = lines[node.lineno - 1 : end]
            functions.append("\n".join([*head, "    raise NotImplementedError"]))
    docstring = lines[: tree.body[0].end_lineno] if ast.get_docstring(tree) else []
    opening = "\n\n".join("\n".join(part) for part in (docstring, imports) if part)
    return "\n\n\n".join([opening, *functions]) + "\n"
