"""How a worker imports: the student's files, the standard library and the allowed libraries."""

import builtins
import os
import sys
from collections.abc import Callable, Sequence
from importlib.machinery import FileFinder, SourceFileLoader
from types import CodeType, ModuleType
from typing import Any

from ensemble_kit.messages import Setup


class NotAllowed(ModuleNotFoundError):
    pass


class _Gate:
    def __init__(self, setup: Setup) -> None:
        self._folder, self._assignment, self._absent = setup.folder, setup.assignment, setup.absent
        self._import = builtins.__import__

    def _refuse_unless_among(self, name: str, libraries: Sequence[str]) -> None:
        own = os.path.join(self._folder, name)
        known = name in sys.stdlib_module_names or name in libraries or name in self._absent
        if not (known or os.path.exists(f"{own}.py") or os.path.isdir(own)):
            raise NotAllowed(
                f"'{name}' cannot be imported. This assignment allows "
                f"{', '.join(self._assignment.libraries)}, the standard library and your own "
                f"files, and there is no {name}.py among yours.",
                name=name,
            )

    def find_spec(self, name: str, path: Any = None, target: Any = None) -> None:
        """Sees what is not loaded yet, whoever asks for it."""
        assignment = self._assignment
        if name in assignment.refused:
            raise NotAllowed(f"'{name}' cannot be imported. {assignment.refused[name]}")
        if path is None and not name.startswith("_sysconfigdata"):
            self._refuse_unless_among(name, (*assignment.libraries, *assignment.dependencies))

    def import_statement(
        self, name: str, globals: Any = None, locals: Any = None, fromlist: Any = (), level: int = 0
    ) -> ModuleType:
        """Sees the student's own imports, also of what a library has loaded for itself."""
        # Compiled libraries import in their caller's name, and are known by their empty list.
        is_statement = not (level or isinstance(fromlist, list))
        if is_statement and globals and str(globals.get("__file__")).startswith(self._folder):
            self._refuse_unless_among(name.partition(".")[0], self._assignment.libraries)
        return self._import(name, globals, locals, fromlist, level)


def install(setup: Setup, on_import: Callable[[ModuleType], None]) -> None:
    """Put the folder first on the path, as Python does. Modules already loaded still win over
    it.
    """

    class Loader(SourceFileLoader):
        def get_code(self, fullname: str) -> CodeType:
            # The judge wrote UTF-8, whatever encoding a comment in the file declares.
            return compile(self.get_data(self.path).decode(), self.path, "exec", dont_inherit=True)

        def exec_module(self, module: ModuleType) -> None:
            super().exec_module(module)
            on_import(module)

    sys.path.insert(0, setup.folder)
    sys.path_importer_cache[setup.folder] = FileFinder(setup.folder, (Loader, [".py"]))
    gate = _Gate(setup)
    sys.meta_path.insert(0, gate)
    builtins.__import__ = gate.import_statement
