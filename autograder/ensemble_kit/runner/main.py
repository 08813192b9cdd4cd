"""The process that runs a student's code. It is told what to call, and never what to expect."""

import bdb
import builtins
import contextlib
import importlib
import os
import pickle
import random
import signal
import sys
import tempfile
from collections.abc import Callable, Sequence
from operator import is_
from types import ModuleType
from typing import IO, Any, NoReturn

import numpy as np

from ensemble_kit.runner.calls import Error, Interrupted, Outcome, describe, perform
from ensemble_kit.runner.functions import Functions, function_in
from ensemble_kit.runner.gate import Gate
from ensemble_kit.runner.loading import Loader, Supervisor
from ensemble_kit.runner.printing import Capture
from ensemble_kit.workers import wire
from ensemble_kit.workers.messages import (
    MAX_COMPILED_BYTES,
    Begin,
    Compiled,
    Request,
    Rewritten,
    Setup,
    Skip,
    Unreadable,
)

# Loaded before any student's folder is on the path, so that no stray file can stand in for them.
_EVERYDAY = "numpy.ma numpy.random numpy.typing ast dataclasses fractions tokenize unicodedata"
_FOR_LOADING = "cloudpickle encodings.utf_8_sig"
# These link to system libraries, which a confined worker cannot open.
_LINKED = "zlib _bz2 _lzma _hashlib _ssl _sqlite3 _uuid _ctypes _decimal pyexpat"
_MAX_UNREADABLE_PIECES, _MAX_UNREADABLE_CHARACTERS = 40, 20_000
_decode = wire.Decoder(Request | Rewritten)
_pristine: dict[str, dict[str, object]] = {}
# On Windows, only SIGINT ends a sleep.
INTERRUPTION = getattr(signal, "SIGUSR1", signal.SIGINT)


class AskedForInput(EOFError):
    pass


def preload(modules: Sequence[str]) -> None:
    for name in (*_EVERYDAY.split(), *_FOR_LOADING.split(), *modules):
        importlib.import_module(name)
    for name in _LINKED.split():
        with contextlib.suppress(ImportError):
            importlib.import_module(name)
    if torch := sys.modules.get("torch"):
        # It looks once, and where it is confined finds no vector instructions to use.
        torch.backends.cpu.get_cpu_capability()
    np.random.seed(0)
    builtins.input = _raiser(AskedForInput)
    # A breakpoint that was left in costs no point.
    sys.breakpointhook = bdb.Bdb.set_trace = lambda *_, **__: None  # type: ignore[method-assign]
    for name in ("builtins", "math", "random", "numpy.random", *modules):
        _pristine[name] = dict(vars(sys.modules[name]))


def _is_patched() -> bool:
    return not all(
        all(map(is_, map(vars(sys.modules[module]).get, contents), contents.values()))
        for module, contents in _pristine.items()
    )


def _raiser(error: type[BaseException]) -> Callable[..., NoReturn]:
    def raise_it(*_: object) -> NoReturn:
        raise error

    return raise_it


class _Runner(Supervisor):
    stopping = (Interrupted,)

    def __init__(self, requests: IO[bytes], replies: IO[bytes]) -> None:
        self._requests, self._replies = requests, replies
        self._process_id = os.getpid()
        setup: Setup = pickle.loads(wire.read_frame(requests))
        self._setup = setup
        self.is_hurried = setup.is_hurried
        stand_ins = pickle.loads(setup.stand_ins) if setup.stand_ins else {}
        self._functions = Functions(setup.assignment.questions, stand_ins)
        self._capture = Capture()
        os.chdir(setup.folder)
        if sys.platform != "win32":
            os.environ.clear()
        os.environ["TMPDIR"] = setup.folder
        tempfile.tempdir = None  # Importing torch has already fixed it on the server's folder.
        sys.argv[:] = ["worker"]
        random.seed(0)  # Unlike NumPy's, this generator is seeded afresh by a fork.
        signal.signal(INTERRUPTION, _raiser(Interrupted))
        self._gate = Gate(setup.folder, setup.assignment)
        self._loader = Loader(setup.folder, setup.assignment.modules, self)
        self._loader.install()
        # The folder is first on the path, as in Python. Modules already loaded still win over it.
        sys.path.insert(0, setup.folder)
        sys.meta_path.insert(0, self._gate)
        for name in setup.assignment.modules:
            if not os.path.exists(f"{name}.py"):
                sys.modules[name] = ModuleType(name)
                self._functions.complete(sys.modules[name], is_missing=True)

    def serve(self) -> NoReturn:
        self._send(wire.encode(Outcome(self._process_id)))
        max_bytes = self._setup.assignment.max_reply_mb * 2**20
        while True:
            request = self._receive()
            for call, packed in request.calls:
                outcome = self._answer(request, packed)
                if printed := self._capture.take():
                    outcome.printed = printed.replace(self._setup.folder + os.sep, "")
                outcome.used, outcome.call = self._functions.used, call
                reply = wire.encode(outcome)
                if len(reply) > max_bytes:
                    reply = wire.encode(Outcome(error=Error(["TooLarge"], ""), call=call))
                self._send(reply)

    def _receive(self) -> Any:
        return _decode(wire.read_frame(self._requests))

    def _send(self, message: bytes) -> None:
        if os.getpid() != self._process_id:  # The student forked, and this is the copy.
            os._exit(0)
        wire.write_frame(self._replies, message)

    def _answer(self, request: Request, packed: memoryview) -> Outcome:
        try:
            if not request.module:
                return Outcome(_is_patched())
            if not (module := sys.modules.get(request.module)):
                module = importlib.import_module(request.module)
                self._capture.take()  # What experiments print has nothing to do with this call.
            self._functions.used.clear()
            self._functions.hanging = request.hanging
            function = function_in(module, request.function)
            with self._gate.banning(request.module):
                return perform(function, packed, self._setup.folder, self._loader.real_cause)
        except BaseException as error:
            return Outcome(error=describe(error, self._setup.folder))

    def begin(self, file: str, position: int) -> str:
        self._send(wire.encode(Begin(file, position)))
        return self._setup.stopped.get((file, position), "")

    def skipped(self, skip: Skip) -> None:
        self._send(wire.encode(skip))

    def in_older_syntax(self, texts: list[str]) -> dict[str, str]:
        short = [text for text in texts if len(text) <= _MAX_UNREADABLE_CHARACTERS]
        self._send(wire.encode(Unreadable(short[:_MAX_UNREADABLE_PIECES])))
        return self._receive().texts

    def compiled_earlier(self, source: str) -> bytes:
        return b"" if self.is_hurried else self._setup.compiled.get(hash(source), b"")

    def compiled(self, source: str, frozen_steps: bytes) -> None:
        if len(frozen_steps) <= MAX_COMPILED_BYTES:
            self._send(wire.encode(Compiled(hash(source), frozen_steps)))

    def permit(self, importer: str, name: str) -> None:
        self._gate.permit(importer, name)

    def ran(self, module: ModuleType, defined: str) -> str:
        return self._functions.adopt(module, defined)

    def loaded(self, module: ModuleType) -> None:
        self._functions.complete(module)


def serve(request_fd: int, reply_fd: int) -> NoReturn:
    """Answer requests until the judge hangs up."""
    try:
        _Runner(os.fdopen(request_fd, "rb"), os.fdopen(reply_fd, "wb")).serve()
    finally:
        os._exit(1)


def silence_standard_streams() -> None:
    nowhere = os.open(os.devnull, os.O_RDWR)
    for descriptor in range(3):
        os.dup2(nowhere, descriptor)
    os.close(nowhere)
