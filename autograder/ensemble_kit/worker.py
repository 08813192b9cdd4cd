"""The process that runs a student's code. It is told what to call, and never what to expect."""

import builtins
import contextlib
import functools
import importlib
import os
import pickle
import random
import signal
import sys
import tempfile
import threading
import time
from collections.abc import Callable, Sequence
from types import FunctionType, ModuleType
from typing import IO, Any, NoReturn

import numpy as np

from ensemble_kit import importing, wire
from ensemble_kit.calls import Error, Outcome, describe, perform
from ensemble_kit.messages import GENERATOR, Borrow, Request, Setup
from ensemble_kit.printing import Capture

# Loaded before any student's folder is on the path, so that no stray file can stand in for them.
_EVERYDAY = "numpy.ma numpy.random numpy.typing ast dataclasses fractions tokenize unicodedata"
_FOR_PROBES = "cloudpickle"
# These link to system libraries, which a confined worker cannot open.
_LINKED = "zlib _bz2 _lzma _hashlib _ssl _sqlite3 _uuid _ctypes _decimal pyexpat"
_pristine: dict[str, dict[str, object]] = {}


class Interrupted(BaseException):
    """A limit was reached. Raised in the student's code to learn which line was running."""


class AskedForInput(EOFError):
    pass


class NotDefined(NameError):
    pass


def preload(modules: Sequence[str]) -> None:
    for name in (*_EVERYDAY.split(), _FOR_PROBES, *modules):
        importlib.import_module(name)
    for name in _LINKED.split():
        with contextlib.suppress(ImportError):
            importlib.import_module(name)
    np.random.seed(0)
    builtins.input = _raiser(AskedForInput)
    for name in ("builtins", "math", "random", "numpy.random", *modules):
        _pristine[name] = dict(vars(sys.modules[name]))
    del _pristine["builtins"]["__import__"]


def _is_patched() -> bool:
    return any(
        vars(sys.modules[module]).get(name) is not original
        for module, contents in _pristine.items()
        for name, original in contents.items()
    )


def _raiser(error: type[BaseException]) -> Callable[..., NoReturn]:
    def raise_it(*_: object) -> NoReturn:
        raise error

    return raise_it


def _lendable(value: object) -> Any:
    if isinstance(value, np.random.Generator):
        return {GENERATOR: int(value.integers(2**62))}
    return wire.plain(value)


class _Worker:
    def __init__(self, requests: IO[bytes], replies: IO[bytes]) -> None:
        self._requests, self._replies = requests, replies
        self._setup: Setup = pickle.loads(wire.read_frame(requests))
        self._used: set[str] = set()
        self._capture = Capture()
        os.chdir(self._setup.folder)
        if sys.platform != "win32":
            os.environ.clear()
        os.environ["TMPDIR"] = self._setup.folder
        tempfile.tempdir = None  # Importing torch has already fixed it on the server's folder.
        sys.argv[:] = ["worker"]
        random.seed(0)  # Unlike NumPy's, this generator is seeded afresh by a fork.
        if sys.platform != "win32":
            signal.signal(signal.SIGUSR1, _raiser(Interrupted))
        importing.install(self._setup, self._adopt)
        for name in self._setup.absent:
            sys.modules[name] = ModuleType(name)
            self._adopt(sys.modules[name])

    def serve(self) -> NoReturn:
        process_id = os.getpid()
        wire.write_frame(self._replies, wire.encode(Outcome(process_id)))
        while True:
            request: Request = pickle.loads(wire.read_frame(self._requests))
            self._used.clear()
            outcome = self._answer(request)
            if os.getpid() != process_id:  # The student forked, and this is the copy.
                os._exit(0)
            outcome.printed = self._capture.take().replace(self._setup.folder + os.sep, "")
            outcome.used, outcome.serial = sorted(self._used), request.serial
            reply = wire.encode(outcome)
            if len(reply) > self._setup.assignment.max_reply_mb * 2**20:
                reply = wire.encode(Outcome(error=Error(["TooLarge"], ""), serial=request.serial))
            wire.write_frame(self._replies, reply)

    def _answer(self, request: Request) -> Outcome:
        try:
            if not request.module:
                return Outcome(_is_patched())
            module = sys.modules.get(request.module) or importlib.import_module(request.module)
            if not request.function:
                return Outcome()
            if not callable(function := getattr(module, request.function, None)):
                raise NotDefined(f"{request.module}.py has no function {request.function}.")
            return perform(function, request.packed, self._setup.folder)
        except BaseException as error:
            return Outcome(error=describe(error, self._setup.folder))

    def _adopt(self, module: ModuleType) -> None:
        """Runs as each import ends, so it also reaches `from voting import *` and inner calls."""
        for qualified in self._setup.assignment.questions:
            owner, _, name = qualified.partition(".")
            if owner != module.__name__.lower():
                continue
            if qualified in self._setup.borrowed:
                setattr(module, name, functools.partial(self._borrow, qualified))
            elif isinstance(function := getattr(module, name, None), FunctionType):
                setattr(module, name, self._noting_use(qualified, function))

    def _noting_use(self, qualified: str, function: FunctionType) -> Callable[..., Any]:
        @functools.wraps(function)
        def noted(*arguments: Any, **keywords: Any) -> Any:
            self._used.add(qualified)
            return function(*arguments, **keywords)

        return noted

    def _borrow(self, qualified: str, /, *arguments: Any, **keywords: Any) -> Any:
        self._used.add(qualified)
        named = {name: _lendable(value) for name, value in keywords.items()}
        question = Borrow(qualified, list(map(_lendable, arguments)), named)
        wire.write_frame(self._replies, wire.encode(question))
        outcome: Outcome = pickle.loads(wire.read_frame(self._requests))
        if outcome.error:
            known = next(name for name in outcome.error.types if hasattr(builtins, name))
            raise getattr(builtins, known)(outcome.error.message)
        # NumPy scalars have the methods that a caller may use on either kind of number.
        return np.float64(outcome.value) if isinstance(outcome.value, float) else outcome.value


def serve(request_fd: int, reply_fd: int) -> NoReturn:
    """Answer requests until the judge hangs up."""
    try:
        _Worker(os.fdopen(request_fd, "rb"), os.fdopen(reply_fd, "wb")).serve()
    finally:
        os._exit(1)


def silence_standard_streams() -> None:
    nowhere = os.open(os.devnull, os.O_RDWR)
    for descriptor in range(3):
        os.dup2(nowhere, descriptor)
    os.close(nowhere)


def _end_when_orphaned(parent: int) -> None:
    while os.getppid() == parent:
        time.sleep(1)
    os._exit(1)


def main(*modules: str) -> NoReturn:
    """A spawned worker, which talks over the standard streams that it was started with."""
    request_fd, reply_fd = os.dup(0), os.dup(1)
    threading.Thread(target=_end_when_orphaned, args=(os.getppid(),), daemon=True).start()
    preload(modules)
    silence_standard_streams()
    serve(request_fd, reply_fd)
