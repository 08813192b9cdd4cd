"""How a worker imports: the student's files, the standard library and the allowed libraries."""

import os
import sys
from collections.abc import Callable, Sequence
from importlib.machinery import FileFinder, ModuleSpec, SourceFileLoader
from types import CodeType, ModuleType
from typing import Any


class NotAllowed(ModuleNotFoundError):
    pass


class _Gate:
    def __init__(self, folder: str, libraries: Sequence[str]) -> None:
        self._folder = folder
        self._libraries = libraries

    def find_spec(self, name: str, path: Any = None, target: Any = None) -> ModuleSpec | None:
        own = os.path.join(self._folder, name)
        if (
            path is not None
            or name in sys.stdlib_module_names
            or name in self._libraries
            or name.startswith("_sysconfigdata")
            or os.path.exists(own + ".py")
            or os.path.isdir(own)
        ):
            return None
        raise NotAllowed(
            f"'{name}' cannot be imported. This assignment allows {', '.join(self._libraries)}, "
            f"the standard library and your own files, and there is no {name}.py among yours.",
            name=name,
        )


def install(folder: str, libraries: Sequence[str], on_import: Callable[[ModuleType], None]) -> None:
    """Put `folder` first on the path, as Python does. Modules already loaded still win over it."""

    class Loader(SourceFileLoader):
        def get_code(self, fullname: str) -> CodeType:
            # The judge wrote UTF-8, whatever encoding a comment in the file declares.
            return compile(self.get_data(self.path).decode(), self.path, "exec", dont_inherit=True)

        def exec_module(self, module: ModuleType) -> None:
            super().exec_module(module)
            on_import(module)

    sys.path.insert(0, folder)
    sys.path_importer_cache[folder] = FileFinder(folder, (Loader, [".py"]))
    sys.meta_path.insert(0, _Gate(folder, libraries))
