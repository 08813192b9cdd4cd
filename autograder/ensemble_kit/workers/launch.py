"""Starting and ending worker processes: by spawning anywhere, or by forking on Linux."""

import contextlib
import os
import pickle
import signal
import site
import socket
import subprocess
import sys
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import IO, Any, Protocol

from ensemble_kit.errors import LabError
from ensemble_kit.workers.limits import Limits
from ensemble_kit.workers.messages import READY

# Nothing of the user's environment passes, except what Python may need in order to start.
_INHERITED = ("LD_LIBRARY_PATH", "DYLD_LIBRARY_PATH", "PYTHONHOME", "SYSTEMROOT", "WINDIR")
_ENVIRONMENT = {
    "PYTHONHASHSEED": "0",
    "OMP_NUM_THREADS": "1",
    "OMP_WAIT_POLICY": "PASSIVE",  # Threads that a student asks for must not spin away the limit.
    "OPENBLAS_NUM_THREADS": "1",
    "MKL_NUM_THREADS": "1",
    "VECLIB_MAXIMUM_THREADS": "1",
    "MALLOC_ARENA_MAX": "1",
    # Freed arrays are reused, not handed back to the kernel and faulted in again.
    "MALLOC_MMAP_THRESHOLD_": str(32 * 2**20),
    "MALLOC_TRIM_THRESHOLD_": str(64 * 2**20),
    "GLIBC_TUNABLES": "glibc.malloc.hugetlb=1",  # A new worker's heap takes far fewer faults.
    "PATH": "/usr/bin:/bin:/usr/sbin:/sbin",
}
_PIPE_BYTES = 2**20
_FORK_SERVER = "ensemble_kit.workers.forkserver"
_BOOT = """
import importlib, sys
_, kit_parent, entry, *arguments = sys.argv
sys.path[:] = [kit_parent, *filter(None, sys.path)]
importlib.import_module("ensemble_kit")
sys.path.pop(0)
importlib.import_module(entry).main(*arguments)
"""


@dataclass
class Process:
    requests: IO[bytes]
    replies: IO[bytes]
    end: Callable[[], int]  # Kills and reaps it. Gives the exit code, or minus the signal.
    is_spawned: bool = False


class Launcher(Protocol):
    def launch(self, folder: Path) -> Process: ...

    def close(self) -> None: ...


def _start_python(entry: str, arguments: Sequence[str], **options: Any) -> subprocess.Popen[bytes]:
    kit_parent = Path(__file__).resolve().parents[2]
    environment = _ENVIRONMENT | {key: os.environ[key] for key in _INHERITED if key in os.environ}
    if sys.platform == "win32":  # Its libraries find each other through the environment.
        environment = os.environ | environment | {"PATH": os.environ.get("PATH", "")}
        options["creationflags"] = subprocess.CREATE_NEW_PROCESS_GROUP  # Its kind of session.
    environment["PYTHONUSERBASE"] = site.getuserbase()
    search_path = filter(None, os.environ.get("PYTHONPATH", "").split(os.pathsep))
    environment["PYTHONPATH"] = os.pathsep.join(map(os.path.abspath, search_path))
    return subprocess.Popen(
        [sys.executable, "-B", "-X", "utf8", "-c", _BOOT, str(kit_parent), entry, *arguments],
        env=environment,
        cwd=kit_parent.anchor,
        start_new_session=True,  # Ctrl-C is for the judge alone.
        **options,
    )


class Spawner:
    """Starts a new Python for each worker, one ahead of need."""

    def __init__(self, preload: Sequence[str]) -> None:
        self._preload = preload
        self._spare = self._spawn()

    def _spawn(self) -> Process:
        pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
        arguments = str(os.getpid()), *self._preload
        child = _start_python("ensemble_kit.runner.spawned", arguments, **pipes)

        def end() -> int:
            if sys.platform != "win32":
                with contextlib.suppress(ProcessLookupError, PermissionError):
                    os.killpg(child.pid, signal.SIGKILL)
            child.kill()
            return child.wait()

        assert child.stdin and child.stdout
        return Process(child.stdin, child.stdout, end, is_spawned=True)

    def launch(self, folder: Path) -> Process:
        while (line := self._spare.replies.readline()) and not line.endswith(READY):
            pass
        process, self._spare = self._spare, self._spawn()
        return process

    def close(self) -> None:
        self._spare.end()
        self._spare.requests.close()
        self._spare.replies.close()


class Forker:
    """Forks each worker from a server that was started afresh and holds only libraries.

    `confinement` is sent to the server, which calls its `prepare()` once, and its
    `apply(folder)` in each worker. With a `trunk`, the server is a fork of that one's, and shares
    the libraries that it has loaded.
    """

    def __init__(
        self,
        preload: Sequence[str],
        limits: Limits,
        confinement: object = None,
        trunk: Launcher | None = None,
    ) -> None:
        self._control, theirs = socket.socketpair(type=socket.SOCK_SEQPACKET)
        self._server = None
        with theirs:
            if isinstance(trunk, Forker):
                request = "branch", os.sched_getaffinity(0), os.sched_getscheduler(0)
                socket.send_fds(trunk._control, [pickle.dumps(request)], [theirs.fileno()])
            else:
                self._server = _start_python(_FORK_SERVER, preload, stdin=theirs)
        self._control.send(pickle.dumps((limits, confinement)))

    def _ask(self, request: tuple[Any, ...], descriptors: Sequence[int] = ()) -> int:
        try:
            socket.send_fds(self._control, [pickle.dumps(request)], descriptors)
            reply = pickle.loads(self._control.recv(2**16))
        except (OSError, EOFError) as error:
            raise LabError("The process that starts workers has stopped.") from error
        if isinstance(reply, str):
            raise LabError(f"A worker could not be started: {reply}")
        return int(reply)

    def launch(self, folder: Path) -> Process:
        (their_requests, requests), (replies, their_replies) = os.pipe(), os.pipe()
        streams = os.fdopen(requests, "wb"), os.fdopen(replies, "rb")
        try:
            pid = self._ask(("fork", str(folder)), (their_requests, their_replies))
        finally:
            os.close(their_requests)
            os.close(their_replies)
        _widen(requests)
        return Process(*streams, end=lambda: self._ask(("end", pid)))

    def close(self) -> None:
        self._control.close()  # Which is all that a branch needs in order to end.
        if self._server:
            self._server.kill()
            self._server.wait()


def _widen(pipe: int) -> None:
    """So that a large request takes fewer turns."""
    import fcntl

    with contextlib.suppress(OSError):  # A user's pipes have a quota.
        fcntl.fcntl(pipe, fcntl.F_SETPIPE_SZ, _PIPE_BYTES)


def can_fork() -> bool:
    """ENSEMBLE_LAB_SPAWN=1 takes the path of macOS and Windows on Linux too."""
    return sys.platform == "linux" and not os.environ.get("ENSEMBLE_LAB_SPAWN")


def unconfined_launcher(
    preload: Sequence[str], limits: Limits, trunk: Launcher | None = None
) -> Launcher:
    return Forker(preload, limits, trunk=trunk) if can_fork() else Spawner(preload)
