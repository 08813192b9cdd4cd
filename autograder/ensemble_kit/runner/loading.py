"""Importing a student's files one top-level statement at a time, so that a slip stays local."""

import builtins
import importlib
import inspect
import os
import sys
from collections.abc import Callable, Collection, Iterator, Sequence
from importlib.machinery import FileFinder, SourceFileLoader
from traceback import walk_tb
from types import ModuleType, SimpleNamespace
from typing import Any

from ensemble_kit.runner import statements, steps
from ensemble_kit.runner.calls import Interrupted, Unloaded
from ensemble_kit.runner.statements import Piece
from ensemble_kit.runner.steps import Step
from ensemble_kit.workers.messages import WHOLE_FILE, Skip

_STAR = "*"


class Supervisor:
    """What a worker adds to loading. Figures and the notebook load without any of it."""

    stopping: tuple[type[BaseException], ...] = (Interrupted, KeyboardInterrupt)
    is_hurried = False  # Only what the functions need is still run.

    def begin(self, file: str, position: int) -> str:
        """A statement is about to run. Gives the reason why it must not, if there is one."""
        return ""

    def skipped(self, skip: Skip) -> None:
        print(skip, file=sys.stderr)

    def in_older_syntax(self, texts: list[str]) -> dict[str, str]:
        return {}

    def compiled_earlier(self, source: str) -> bytes:
        return b""

    def compiled(self, source: str, frozen_steps: bytes) -> None: ...

    def permit(self, importer: str, name: str) -> None:
        """Raise if the module `importer` may not import `name`."""

    def ran(self, module: ModuleType, defined: str) -> str:
        """Gives a complaint, if what a statement did had to be undone."""
        return ""

    def loaded(self, module: ModuleType) -> None: ...


class Loader:
    def __init__(self, folder: str, modules: Collection[str], supervisor: Supervisor) -> None:
        self._folder, self._modules, self._supervisor = folder, modules, supervisor
        self._unloaded: dict[str, dict[str, Skip]] = {}  # By module, why each name is missing.
        self._running: dict[str, tuple[str, int]] = {}  # The modules that are loading, in order.
        self._circular: list[tuple[ModuleType, str, Step]] = []
        self._refusal: ImportError | None = None

    def install(self) -> None:
        load = self._load

        class ByStatement(SourceFileLoader):
            def exec_module(self, module: ModuleType) -> None:
                load(module, self.path)

        sys.path_importer_cache[self._folder] = FileFinder(self._folder, (ByStatement, [".py"]))

    def real_cause(self, error: BaseException) -> BaseException:
        """A NameError gives way to the skipped statement that should have defined the name."""
        if type(error) is not NameError or not error.name or not error.__traceback__:
            return error
        *_, (frame, _) = walk_tb(error.__traceback__)
        unloaded = self._unloaded.get(frame.f_globals.get("__name__", ""), {})
        if not (skip := unloaded.get(error.name) or unloaded.get(_STAR)):
            return error
        cause = Unloaded(error.name, skip, is_sure=error.name in unloaded)
        return cause.with_traceback(error.__traceback__)

    def _load(self, module: ModuleType, path: str) -> None:
        file = os.path.relpath(path, self._folder).replace(os.sep, "/")
        vars(module)["__builtins__"] = vars(builtins) | {"__import__": self._import}
        self._unloaded[module.__name__] = {}
        try:
            if reason := self._begin(module, file, WHOLE_FILE):
                self._skip(module, [_STAR], Skip(file, 1, reason))
            else:
                self._run_all(module, file, path)
            self._supervisor.loaded(module)
        finally:
            del self._running[module.__name__]
        if not self._running:
            self._finish_circular_imports()
        self._supervisor.begin(*next(reversed(self._running.values()), ("", WHOLE_FILE)))

    def _begin(self, module: ModuleType, file: str, position: int) -> str:
        self._running[module.__name__] = file, position
        return self._supervisor.begin(file, position)

    def _steps(self, path: str) -> list[Step]:
        # The judge wrote UTF-8, whatever encoding a comment in the file declares.
        with open(path, encoding="utf-8-sig", errors="replace") as stream:
            source = stream.read()
        if compiled := self._supervisor.compiled_earlier(source):
            return steps.thawed(compiled, path)
        found = steps.plan(list(self._pieces(source, path)), self._supervisor.is_hurried)
        if not any(isinstance(step.code, str) for step in found):  # The cause may be this worker's.
            self._supervisor.compiled(source, steps.frozen(found))
        return found

    def _pieces(self, source: str, path: str) -> Iterator[Piece]:
        pieces = statements.split(source, path)
        unreadable = [piece.text for piece in pieces if piece.error]
        older = self._supervisor.in_older_syntax(unreadable) if unreadable else {}
        for piece in pieces:
            if piece.error and piece.text in older:
                # Where that fails too, its error is the one that a newer Python would give.
                piece = statements.read(older[piece.text], path, piece.start)
            yield piece

    def _run_all(self, module: ModuleType, file: str, path: str) -> None:
        for position, step in enumerate(self._steps(path)):
            if isinstance(step.code, str):
                self._skip(module, step.binds, Skip(file, step.line, step.code))
            elif step.takes_time and (reason := self._begin(module, file, position)):
                self._skip(module, step.binds, Skip(file, step.line, reason))
            else:
                self._run(module, file, step)

    def _run(self, module: ModuleType, file: str, step: Step) -> None:
        self._refusal = None
        if step.origin in self._running:
            self._circular.append((module, file, step))
        try:
            exec(step.code, vars(module))
        except self._supervisor.stopping:
            raise
        except BaseException as error:
            if step.origin not in self._running:
                self._skip(module, step.binds, self._as_skip(file, step.line, error))
            return
        if complaint := self._supervisor.ran(module, step.defines):
            self._supervisor.skipped(Skip(file, step.line, complaint))
        if self._refusal and step.is_try:  # It caught the error, and went on.
            self._leave_out(module, step.binds, self._as_skip(file, step.line, self._refusal))
        if step.origin in self._unloaded and _STAR in step.binds:
            self._unloaded[module.__name__] |= self._unloaded[step.origin]

    def _finish_circular_imports(self) -> None:
        """Each asked a module for a name before that module had got to it."""
        while self._circular:
            module, file, step = self._circular.pop()
            found = {key: vars(module)[key] for key in ("__builtins__", "__name__", "__package__")}
            try:
                exec(step.code, found)
            except Exception as error:
                self._skip(module, step.binds, self._as_skip(file, step.line, error))
            vars(module).update(found | vars(module))

    def _as_skip(self, file: str, line: int, error: BaseException) -> Skip:
        if isinstance(error := self.real_cause(error), Unloaded):
            cause = f"it needs line {error.skip.line} of {error.skip.file}, which was skipped too."
            return Skip(file, line, cause, error.skip)
        return Skip(file, line, steps.cause_of(error, self._folder))

    def _skip(self, module: ModuleType, names: Collection[str], skip: Skip) -> None:
        self._supervisor.skipped(skip)
        self._leave_out(module, names, skip.follows or skip)

    def _leave_out(self, module: ModuleType, names: Collection[str], skip: Skip) -> None:
        unloaded = self._unloaded[module.__name__]
        for name in names:
            if _is_unwritten(vars(module).get(name)) and "Error: " in skip.cause:
                del vars(module)[name]  # The skeleton's, above the student's own attempt.
            unloaded[name] = skip

        def missing(name: str) -> Any:
            if name in unloaded or (_STAR in unloaded and not name.startswith("_")):
                raise Unloaded(name, unloaded.get(name) or unloaded[_STAR], name in unloaded)
            raise AttributeError(f"module {module.__name__!r} has no attribute {name!r}")

        vars(module).setdefault("__getattr__", missing)

    def _import(
        self, name: str, globals: Any = None, locals: Any = None, fromlist: Any = (), level: int = 0
    ) -> Any:
        importer = globals or {}
        # Compiled libraries import in their caller's name, and are known by their empty list.
        if not isinstance(fromlist, list) and not (level and importer.get("__package__")):
            if own := self._own_module(name, fromlist or (), level):
                return own
            try:
                self._supervisor.permit(importer.get("__name__", ""), name)
            except ImportError as refusal:
                self._refusal = refusal
                raise
            level = 0 if name else level
        return builtins.__import__(name, globals, locals, fromlist, level)

    def _own_module(self, name: str, fromlist: Sequence[str], level: int) -> Any:
        """For `from . import voting`, and what an editor makes of it: `from hw1.voting import`."""
        top, last = name.partition(".")[0], name.rpartition(".")[2].lower()
        if not level and (top in sys.modules or top in sys.stdlib_module_names):
            return None
        if last in self._modules and (fromlist or top == name):
            return importlib.import_module(last)
        if fromlist and (not name or set(fromlist) <= set(self._modules)):
            return SimpleNamespace(**{each: importlib.import_module(each) for each in fromlist})
        return None


def _is_unwritten(function: Callable[..., Any] | None) -> bool:
    if not inspect.isfunction(function):
        return False
    code = getattr(inspect.unwrap(function), "__code__", function.__code__)
    return code.co_names == ("NotImplementedError",)
