"""What loading a file comes to, as plain data that a submission's later workers can be given."""

import ast
import marshal
from collections.abc import Sequence
from types import CodeType
from typing import NamedTuple

from ensemble_kit.checks import explain
from ensemble_kit.runner.calls import describe
from ensemble_kit.runner.statements import DEFINITIONS, IMPORTS, Piece, Statement

_TOO_LATE = "it was not run, as code outside your functions had taken too long."


class Step(NamedTuple):
    """A top-level statement."""

    line: int
    binds: set[str]
    code: CodeType | str  # Or the reason why it is skipped.
    takes_time: bool = False
    defines: str = ""  # The name of a function or a class.
    origin: str = ""  # The module, in `from module import`.
    is_try: bool = False


def plan(pieces: Sequence[Piece], is_hurried: bool) -> list[Step]:
    needed = _names_in_functions(pieces) if is_hurried else None
    steps = []
    for piece in pieces:
        if piece.error:
            steps.append(Step(piece.line, piece.binds, cause_of(piece.error, "")))
        steps += [_step(statement, needed) for statement in piece.statements]
    return steps


def cause_of(error: BaseException, folder: str) -> str:
    if isinstance(error, SyntaxError):
        return f"{type(error).__name__}: {error.msg}"
    return explain.error_sentence(describe(error, folder))


def frozen(steps: Sequence[Step]) -> bytes:
    return marshal.dumps(list(map(tuple, steps)))


def thawed(content: bytes, path: str) -> list[Step]:
    """For the same file, which is now at `path`."""
    steps = map(Step._make, marshal.loads(content))
    return [step._replace(code=_moved(step.code, path)) for step in steps]


def _moved(item: CodeType | str, path: str) -> CodeType | str:
    if not isinstance(item, CodeType):
        return item
    constants = tuple(_moved(each, path) for each in item.co_consts)
    return item.replace(co_filename=path, co_consts=constants)


def _step(statement: Statement, needed: set[str] | None) -> Step:
    node = statement.node
    if needed is not None and _is_experiment(statement, needed):
        return Step(node.lineno, statement.binds, _TOO_LATE)
    return Step(
        *(node.lineno, statement.binds, statement.code, _takes_time(node)),
        defines=node.name if isinstance(node, ast.FunctionDef | ast.ClassDef) else "",
        origin=(node.module or "").rpartition(".")[2] if isinstance(node, ast.ImportFrom) else "",
        is_try=isinstance(node, ast.Try),
    )


def _takes_time(node: ast.stmt) -> bool:
    if isinstance(node, ast.FunctionDef):
        defaults = (*node.args.defaults, *filter(None, node.args.kw_defaults))
        return not all(isinstance(part, ast.Constant) for part in (*defaults, *node.decorator_list))
    return not (isinstance(node, ast.Expr) and isinstance(node.value, ast.Constant))


def _names_in_functions(pieces: Sequence[Piece]) -> set[str]:
    nodes = (statement.node for piece in pieces for statement in piece.statements)
    inside = (each for node in nodes if isinstance(node, DEFINITIONS) for each in ast.walk(node))
    return {node.id for node in inside if isinstance(node, ast.Name)}


def _is_experiment(statement: Statement, needed: set[str]) -> bool:
    if isinstance(statement.node, (*DEFINITIONS, *IMPORTS)):
        return False
    if isinstance(statement.node, ast.For | ast.While | ast.Expr):
        return _takes_time(statement.node)
    has_call = any(isinstance(part, ast.Call) for part in ast.walk(statement.node))
    return has_call and needed.isdisjoint(statement.binds)
