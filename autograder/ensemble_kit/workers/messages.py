"""What the judge and a worker say to each other. Nothing from a worker is ever unpickled."""

from collections.abc import Sequence
from typing import NamedTuple

import msgspec

from ensemble_kit.assignment import Assignment

WHOLE_FILE = -1  # In place of a statement's position, while the file is being read.
# A spawned worker's frames follow this line. What comes before it was printed as Python started.
READY = b"ensemble-lab worker is ready\n"
MAX_COMPILED_BYTES = 2**19  # Within the smallest limit on a reply.
TIME_IS_UP = ".time-is-up"  # A folder of this name in a worker's own interrupts it, on Windows.


class Setup(NamedTuple):
    """The first request. The reply's value is the worker's process id."""

    folder: str
    assignment: Assignment
    stopped: dict[tuple[str, int], str]  # Statements that ended an earlier worker, and how.
    is_hurried: bool
    compiled: dict[int, bytes]  # As the `Compiled` messages of earlier workers had it.
    stand_ins: bytes  # Pickled, and empty except in a second try.


class Request(msgspec.Struct, array_like=True, tag=True):
    """Call a function, with a reply to each call. With no module, say if a library is patched."""

    module: str
    function: str
    # Each one's number and arguments. Equal calls have one number, and so can have equal replies.
    calls: list[tuple[int, memoryview]]
    hanging: Sequence[str]  # Questions whose functions are not waited for again.


class Rewritten(msgspec.Struct, array_like=True, tag=True):
    """The answer to `Unreadable`."""

    texts: dict[str, str]


class Begin(msgspec.Struct, array_like=True, tag=True):
    """The worker turns to a top-level statement or, with no file, back to the request."""

    file: str
    position: int


class Compiled(msgspec.Struct, array_like=True, tag=True):
    """A file's steps, which spare later workers the parsing. The judge never looks inside."""

    source_hash: int
    frozen_steps: bytes


class Skip(msgspec.Struct, array_like=True, tag=True):
    """A top-level statement that could not be run."""

    file: str
    line: int
    cause: str
    follows: "Skip | None" = None  # The earlier one that it failed for want of.

    def __str__(self) -> str:
        cause = self.cause.partition("\n")[0]
        return f"{self.file}, line {self.line} was skipped: {cause}"


class Unreadable(msgspec.Struct, array_like=True, tag=True):
    """Code that this Python cannot parse. The reply has some of it in older syntax."""

    texts: list[str]
