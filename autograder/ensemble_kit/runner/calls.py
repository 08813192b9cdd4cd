"""Making one call to a student's function, and recording all that came of it.

A worker does this for the judge. Under stock Otter it happens in the test's own process.
"""

import os
import pickle
import traceback
from collections.abc import Callable
from functools import partial
from typing import Any

import cloudpickle
import msgspec
from numpy import ndarray

from ensemble_kit.workers import wire
from ensemble_kit.workers.messages import Skip

Probe = Callable[..., Any]
Form = list[Any]  # The containers that a value is made of.
_Layout = tuple[tuple[int, ...], str]  # The shape and the dtype of an array's bytes.
_Stored = tuple[Any, str | None, _Layout | None]  # An argument, with its dtype if it is an array.
IMPORTING = "Importing"  # Among an error's types, where it arose while a library was loading.
_SHOWN_FRAMES = 6
_SHOWN_CHARACTERS = 1000


class Interrupted(BaseException):
    """A limit was reached. Raised in the student's code to learn which line was running."""


class Unloaded(Exception):
    """The code needs a name that a skipped statement should have defined."""

    def __init__(self, name: str, skip: Skip, is_sure: bool) -> None:
        because = "because" if is_sure else "perhaps because"
        place = f"{skip.file}, line {skip.line}"
        super().__init__(f"`{name}` could not be loaded, {because} of {place}: {skip.cause}")
        self.skip = skip


class Error(msgspec.Struct, array_like=True):
    types: list[str]  # The exception's class, then its bases.
    message: str
    trace: str = ""
    raised_in: str = ""  # The innermost of the student's functions.


class Outcome(msgspec.Struct, array_like=True, tag=True):
    value: Any = None
    error: Error | None = None
    changed_argument: int | None = None
    printed: str = ""
    used: dict[str, Form] = {}  # The questions whose functions ran, and what they returned.
    call: int = 0  # The number of the request that it answers.
    digest: bytes = b""  # Of the whole reply. The judge fills it in, whatever a worker sent.


def pack(arguments: tuple[Any, ...], keywords: dict[str, Any], probe: Probe | None = None) -> bytes:
    """Done once for each example, however many students there are."""
    return cloudpickle.dumps((list(map(_stored, arguments)), keywords, probe))


def _stored(item: Any) -> _Stored:
    if not isinstance(item, ndarray):
        return item, None, None
    if type(item) is ndarray and item.dtype.kind in "biuf":  # Bytes unpickle many times faster.
        sent = wire.narrowed(item)
        return sent.tobytes(), item.dtype.str, (item.shape, sent.dtype.str)
    return item, item.dtype.str, None


def _restored(stored: list[_Stored]) -> list[Any]:
    return [
        (ndarray(*layout, item) if layout else item).astype(dtype, order="C") if dtype else item
        for item, dtype, layout in stored
    ]


def unpack(packed: bytes) -> tuple[list[Any], dict[str, Any], Probe | None]:
    stored, keywords, probe = pickle.loads(packed)
    return _restored(stored), keywords, probe


def perform(
    function: Callable[..., Any],
    packed: bytes | memoryview,
    folder: str,
    real_cause: Callable[[BaseException], BaseException] = lambda error: error,
) -> Outcome:
    """Call `function` on fresh copies of the arguments. `folder` holds the student's files."""
    stored, keywords, probe = pickle.loads(packed)
    if probe:
        function = partial(probe, function)
    arguments = _restored(stored)
    try:
        outcome = Outcome(wire.plain(function(*arguments, **keywords)))
    except BaseException as error:
        return Outcome(error=describe(real_cause(error), folder))
    for position, (original, used) in enumerate(zip(stored, arguments, strict=True)):
        if not _is_unchanged(used, *original):
            outcome.changed_argument = position
            break
    return outcome


def _is_unchanged(used: Any, item: Any, dtype: str | None, layout: _Layout | None) -> bool:
    if not dtype:
        return True
    if not layout:
        return bool(used.shape == item.shape and used.tobytes() == item.astype(dtype).tobytes())
    shape, sent = layout
    return used.shape == shape and bool(
        used.tobytes() == item if sent == dtype else (used == ndarray(*layout, item)).all()
    )


def describe(error: BaseException, folder: str) -> Error:
    """An exception, with a traceback of the student's own lines."""
    walked = traceback.walk_tb(error.__traceback__)
    every_frame = traceback.StackSummary.extract(walked, lookup_lines=False)
    frames = [frame for frame in every_frame if is_students(frame.filename, folder)]
    try:
        message = str(error)
    except Exception:
        message = ""
    if isinstance(error, SyntaxError) and is_students(error.filename or "", folder):
        message = error.msg
        frames.append(
            traceback.FrameSummary(str(error.filename), error.lineno, "<module>", line=error.text)
        )
    if isinstance(error, Unloaded):
        path = os.path.join(folder, error.skip.file)
        frames.insert(0, traceback.FrameSummary(path, error.skip.line, "<module>"))
    lines = []
    for frame in frames[-_SHOWN_FRAMES:]:
        place = "" if frame.name == "<module>" else f", in {frame.name}"
        lines.append(f"{os.path.relpath(frame.filename, folder)}, line {frame.lineno}{place}")
        lines.append(f"    {(frame.line or '')[:200]}")
    is_importing = any(frame.filename.startswith("<frozen importlib") for frame in every_frame)
    return Error(
        types=[kind.__name__ for kind in type(error).__mro__] + [IMPORTING] * is_importing,
        message=wire.plain(message.replace(folder + os.sep, "")[:_SHOWN_CHARACTERS]),
        trace=wire.plain("\n".join(lines)),
        raised_in=frames[-1].name if frames else "",
    )


def is_students(file_name: str, folder: str) -> bool:
    # In a notebook the folder is the kit, which also holds this package and perhaps a venv.
    inside = file_name.removeprefix(folder + os.sep)
    return inside != file_name and not ("site-packages" in inside or "ensemble_kit" in inside)
