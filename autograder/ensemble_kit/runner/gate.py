"""What a worker may use: the student's files, the standard library and the allowed libraries."""

import contextlib
import os
import sys
from collections.abc import Iterator, Sequence
from functools import cache
from pkgutil import resolve_name
from typing import Any, NoReturn

from ensemble_kit.assignment import Assignment, Ban

_owner = cache(resolve_name)


class NotAllowed(ModuleNotFoundError):
    pass


class Gate:
    def __init__(self, folder: str, assignment: Assignment) -> None:
        self._folder, self._assignment = folder, assignment

    def _refuse_unless_among(self, name: str, libraries: Sequence[str]) -> None:
        own = os.path.join(self._folder, name)
        known = name in sys.stdlib_module_names or name in (*libraries, *self._assignment.modules)
        if not (known or os.path.exists(f"{own}.py") or os.path.isdir(own)):
            raise NotAllowed(
                f"'{name}' cannot be imported. This assignment allows "
                f"{self._assignment.allowed} and your own files, "
                f"and there is no {name}.py among yours.",
                name=name,
            )

    def find_spec(self, name: str, path: Any = None, target: Any = None) -> None:
        """Sees what is not loaded yet, whoever asks for it."""
        assignment = self._assignment
        if name in assignment.refused:
            raise NotAllowed(f"'{name}' cannot be imported. {assignment.refused[name]}")
        if path is None and not name.startswith("_sysconfigdata"):
            self._refuse_unless_among(name, assignment.needed)

    def permit(self, importer: str, name: str) -> None:
        """Sees the student's own imports, also of what a library has loaded for itself."""
        library = name.partition(".")[0]
        if (ban := self._assignment.banned.get(importer)) and library == ban.library:
            raise NotAllowed(f"'{library}' cannot be imported in {importer}.py. {ban.why}")
        self._refuse_unless_among(library, self._assignment.libraries)
        self.find_spec(name, path=())

    def banning(self, module: str) -> contextlib.AbstractContextManager[None]:
        """While one of the module's questions runs, its banned calls fail, however reached."""
        ban = self._assignment.banned.get(module)
        return _banning(module, ban) if ban else contextlib.nullcontext()


@contextlib.contextmanager
def _banning(module: str, ban: Ban) -> Iterator[None]:
    def refuse(*_: object, **__: object) -> NoReturn:
        raise NotAllowed(f"{module}.py cannot use '{ban.library}'. {ban.why}")

    with contextlib.ExitStack() as undo:
        for call in ban.calls:
            path, _, name = call.rpartition(".")
            owner = _owner(path)
            undo.callback(setattr, owner, name, getattr(owner, name))
            setattr(owner, name, refuse)
        yield
