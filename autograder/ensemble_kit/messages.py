"""What the judge and a worker say to each other. Requests are pickled; replies never are."""

from typing import Any, NamedTuple

import msgspec


class Setup(NamedTuple):
    """The first request. The reply's value is the worker's process id."""

    folder: str
    libraries: tuple[str, ...]
    functions: tuple[str, ...]  # The assignment's, as module.function.
    borrowed: frozenset[str]  # Those whose calls the judge answers.
    absent: frozenset[str]  # Modules that do not import, and consist of borrowed functions alone.


class Request(NamedTuple):
    """Import a module, or call one of its functions."""

    serial: int
    module: str
    function: str = ""
    packed: bytes = b""


class Borrow(msgspec.Struct, array_like=True, tag=True):
    """A worker asks what a borrowed function returns. The judge replies with an Outcome."""

    function: str
    arguments: list[Any]
    keywords: dict[str, Any]
