"""What the judge and a worker say to each other. Requests are pickled; replies never are."""

from typing import Any, NamedTuple

import msgspec

from ensemble_kit.assignment import Assignment

# A borrowed call carries a random generator as {GENERATOR: a seed drawn from it}.
GENERATOR = "numpy.random.Generator"


class Setup(NamedTuple):
    """The first request. The reply's value is the worker's process id."""

    folder: str
    assignment: Assignment
    borrowed: frozenset[str]  # The functions whose calls the judge answers.
    absent: frozenset[str]  # Modules that do not import, and consist of borrowed functions alone.


class Request(NamedTuple):
    """Call a function. With none, import the module. With neither, say if a library is patched."""

    serial: int
    module: str = ""
    function: str = ""
    packed: bytes = b""


class Borrow(msgspec.Struct, array_like=True, tag=True):
    """A worker asks what a borrowed function returns. The judge replies with an Outcome."""

    function: str
    arguments: list[Any]
    keywords: dict[str, Any]
