"""Cutting a file into its top-level statements, also where some of them do not parse."""

import __future__

import ast
import copy
import re
import textwrap
import warnings
from collections.abc import Iterator
from dataclasses import dataclass, field
from types import CodeType

# As from Python 3.14 on, an annotation is not evaluated, so a slip in one costs nothing.
_FLAGS = __future__.annotations.compiler_flag
_UNREADABLE = (SyntaxError, ValueError, RecursionError, MemoryError)
_OPENS_STATEMENT = re.compile(r"(?!(else|elif|except|finally)\b)[^\s#]")
_OPENS_DEFINITION = re.compile(r"\s*(@|(async\s+)?def\s|class\s)")
_OPENS_AT_MARGIN = re.compile(r"@|def\s|class\s")
_DEFINED_NAME = re.compile(r"(?:def|class)\s+(\w+)")
_RETURNS = re.compile(r"^[ \t]*return\b", re.MULTILINE)
_IMPORTS_INSIDE = re.compile(r"\n[ \t]+(from \S+ )?import ")
_GOES_ON = re.compile("never closed|unterminated triple|unexpected EOF")
DEFINITIONS = (ast.FunctionDef, ast.AsyncFunctionDef, ast.ClassDef)
IMPORTS = (ast.Import, ast.ImportFrom)


@dataclass
class Statement:
    node: ast.stmt
    code: CodeType

    @property
    def binds(self) -> set[str]:
        if isinstance(self.node, DEFINITIONS):
            return {self.node.name}
        names = set()
        for part in ast.walk(self.node):
            if isinstance(part, ast.alias):
                names.add(_bound_by(part))
            elif isinstance(part, DEFINITIONS):
                names.add(part.name)
            elif isinstance(part, ast.Name) and isinstance(part.ctx, ast.Store):
                names.add(part.id)
        return names


@dataclass
class Piece:
    """Some lines of a file, as statements or with the reason why Python cannot read them."""

    start: int  # The number of lines above it.
    text: str
    statements: list[Statement] = field(default_factory=list)
    error: Exception | None = None

    @property
    def line(self) -> int:
        return getattr(self.error, "lineno", None) or self.start + 1

    @property
    def end(self) -> int:
        return self.start + self.text.count("\n") + 1

    @property
    def binds(self) -> set[str]:
        """What a piece that cannot be read was meant to define."""
        if _OPENS_DEFINITION.match(self.text):
            return set(_DEFINED_NAME.findall(self.text)[:1])
        words = re.findall(r"\w+", self.text.partition("\n")[0])
        return set(words if "import" in words else words[:2])


def read(text: str, path: str, start: int = 0) -> Piece:
    try:
        with warnings.catch_warnings():
            warnings.simplefilter("ignore")
            tree = _parse(text, start)
            body = (
                _with_unused_imports_outside(tree.body)
                if _IMPORTS_INSIDE.search(text)
                else tree.body
            )
            nodes = (single for node in body for single in _one_name_each(node))
            statements = [
                Statement(node, compile(ast.Module([node], []), path, "exec", _FLAGS, True))
                for node in nodes
            ]
    except _UNREADABLE as error:
        return Piece(start, text, error=error)
    return Piece(start, text, statements)


def _parse(text: str, start: int) -> ast.Module:
    try:
        tree = ast.parse(text + "\n")
    except SyntaxError as error:
        error.lineno = (error.lineno or 1) + start
        error.msg = re.sub(r"(?<=line )\d+", lambda line: str(int(line[0]) + start), error.msg)
        raise
    return ast.increment_lineno(tree, start) if start else tree


def _one_name_each(node: ast.stmt) -> Iterator[ast.stmt]:
    """So that `import numpy, scipy` still gives NumPy."""
    if not isinstance(node, IMPORTS):
        yield node
        return
    for alias in node.names:
        single = copy.copy(node)
        single.names = [alias]
        yield single


def _with_unused_imports_outside(body: list[ast.stmt]) -> Iterator[ast.stmt]:
    """What a function imports and never uses is loaded above it, where failing costs nothing."""
    for node in body:
        if isinstance(node, ast.FunctionDef):
            parts = list(ast.walk(node))
            used = {"*", *(part.id for part in parts if isinstance(part, ast.Name))}
            used.update(*(part.names for part in parts if isinstance(part, ast.Global)))
            inside = [single for each in node.body for single in _one_name_each(each)]
            for place, each in enumerate(inside):
                if isinstance(each, IMPORTS) and _bound_by(each.names[0]) not in used:
                    each.names[0].asname = "_unused_"
                    inside[place] = ast.copy_location(ast.Pass(), each)
                    yield each
            node.body = inside
        yield node


def _bound_by(alias: ast.alias) -> str:
    return alias.asname or alias.name.partition(".")[0]


def split(source: str, path: str) -> list[Piece]:
    """A file that parses is one piece.

    Any other is cut by its layout, which survives an open bracket or quote where tokens do not.
    """
    source = textwrap.dedent(source) if source[:1].isspace() else source  # All of it, by one Tab.
    if not (whole := read(source, path)).error:
        return [whole]
    lines = source.split("\n")
    pieces: list[Piece] = []
    start = 0
    while start < len(lines):
        pieces.append(piece := _next_piece(lines, start, path))
        if piece.error and (owner := _owner(pieces)) is not None:
            first = pieces[owner].start
            pieces[owner:] = [read("\n".join(lines[first : piece.end]), path, first)]
        start = piece.end
    return pieces


def _ends(lines: list[str], start: int) -> Iterator[int]:
    """Each place where the statement that begins at `start` could be over."""
    is_decorated = lines[start].startswith("@")
    for number in range(start + 1, len(lines)):
        if _OPENS_STATEMENT.match(line := lines[number]):
            if not (is_decorated and _OPENS_DEFINITION.match(line)):
                yield number
            is_decorated = line.startswith("@") or (is_decorated and line.startswith(")"))
    yield len(lines)


def _next_piece(lines: list[str], start: int, path: str) -> Piece:
    def up_to(end: int) -> Piece:
        return read("\n".join(lines[start:end]), path, start)

    ends = _ends(lines, start)
    broken = longer = up_to(next(ends))
    is_in_one_statement = True
    while _GOES_ON.search(str(longer.error)) and (end := next(ends, 0)):
        if lines[end - 1].endswith(",") and end < len(lines):  # A table of any length is one try.
            continue
        is_in_one_statement &= not any(map(_OPENS_AT_MARGIN.match, lines[longer.end : end]))
        longer = up_to(end)
        if is_in_one_statement and longer.line > broken.end:  # What was open has been closed.
            broken = longer
    if not longer.error:
        return longer
    other = broken
    if re.match(r"\s+(import|from)\s", lines[start]):
        # Every function may need what an import with a space before it gives.
        other = read(lines[start].lstrip(), path, start)
    elif type(broken.error) is IndentationError and start + 1 < broken.line <= broken.end:
        # The stray line may have nothing to do with the statement above it.
        other = up_to(broken.line - 1)
        if other.error and (above := broken.line - 2) > start and "def " in lines[above]:
            other = up_to(above)  # The next function's first line, indented by accident.
    return broken if other.error else other


def _owner(pieces: list[Piece]) -> int | None:
    """The place of the function that the last piece fell out of, by wrong indentation."""
    text = pieces[-1].text
    returns = _RETURNS.search(text)
    if _OPENS_DEFINITION.match(text) or not (text[:1].isspace() or returns):
        return None
    is_apart = False  # By a blank line.
    for place in reversed(range(len(pieces) - 1)):
        piece = pieces[place]
        is_apart |= not piece.text.rpartition("\n")[2].strip()
        nodes = [statement.node for statement in piece.statements]
        if nodes and isinstance(nodes[-1], ast.FunctionDef):
            return None if _always_ends(nodes[-1].body) and (is_apart or not returns) else place
        if _OPENS_DEFINITION.match(piece.text):
            return place if piece.error else None
        if any(isinstance(node, IMPORTS) for node in nodes) or (piece.error and is_apart):
            break
    return None


def _always_ends(body: list[ast.stmt]) -> bool:
    last = body[-1] if body else None
    if isinstance(last, ast.If):
        return _always_ends(last.body) and _always_ends(last.orelse)
    if isinstance(last, ast.With):
        return _always_ends(last.body)
    return isinstance(last, ast.Return | ast.Raise)
