"""The Linux process from which workers fork. No test, answer or submission ever enters it."""

import contextlib
import ctypes
import gc
import os
import pickle
import resource
import signal
import socket
from pathlib import Path
from typing import Any, NoReturn

from ensemble_kit.runner import main as runner
from ensemble_kit.runner.calls import Outcome, describe
from ensemble_kit.workers import wire
from ensemble_kit.workers.limits import Limits

_PR_SET_PDEATHSIG = 1
_MAX_OPEN_FILES = 64
_libc = ctypes.CDLL(None)


def die_with_parent() -> None:
    _libc.prctl(_PR_SET_PDEATHSIG, ctypes.c_ulong(signal.SIGKILL), 0, 0, 0)


def _resource_limits(limits: Limits) -> dict[int, int]:
    mapped = int(Path("/proc/self/statm").read_text().split()[0]) * resource.getpagesize()
    return {
        resource.RLIMIT_AS: mapped + limits.memory_mb * 2**20,
        resource.RLIMIT_FSIZE: limits.scratch_mb * 2**20,
        resource.RLIMIT_NOFILE: _MAX_OPEN_FILES,
        resource.RLIMIT_CORE: 0,
    }


def _become_worker(
    pipes: list[int], ceilings: dict[int, int], confinement: Any, folder: str
) -> NoReturn:
    try:
        os.setsid()
        runner.silence_standard_streams()
        for kind, ceiling in ceilings.items():
            present = resource.getrlimit(kind)[1]
            lowest = ceiling if present == resource.RLIM_INFINITY else min(ceiling, present)
            resource.setrlimit(kind, (lowest, lowest))
        die_with_parent()
        if confinement:
            confinement.apply(folder)
        runner.serve(*pipes)
    except BaseException as error:
        refusal = Outcome(error=describe(error, folder))
        wire.write_frame(os.fdopen(pipes[1], "wb"), wire.encode(refusal))
    finally:
        os._exit(1)


def _end(pid: int) -> int:
    os.kill(pid, signal.SIGKILL)
    with contextlib.suppress(ProcessLookupError):
        os.killpg(pid, signal.SIGKILL)
    return os.waitstatus_to_exitcode(os.waitpid(pid, 0)[1])


def _become_branch(control: int, cores: set[int], policy: int) -> None:
    """Serve another judge, and run where and how that judge does."""
    os.dup2(control, 0)
    os.close(control)
    with contextlib.suppress(OSError):
        os.sched_setaffinity(0, cores)
        os.sched_setscheduler(0, policy, os.sched_param(0))


def _serve(control: socket.socket, problem: str) -> bool:
    """Says whether this process is now a new branch, with another judge behind `control`."""
    try:
        limits, confinement = pickle.loads(control.recv(2**20))
        if confinement:
            confinement.prepare()
        ceilings = _resource_limits(limits)
    except Exception as error:
        problem = problem or str(error)
    gc.freeze()  # Collections in a worker would otherwise copy every page that they visit.
    while (received := socket.recv_fds(control, 2**16, 2))[0]:
        (verb, *arguments), pipes = pickle.loads(received[0]), received[1]
        reply: int | str = problem
        try:
            if verb == "branch":
                if os.fork() == 0:
                    _become_branch(pipes[0], *arguments)
                    return True
            elif verb == "end":
                reply = _end(*arguments)
            elif not problem and (reply := os.fork()) == 0:
                _become_worker(pipes, ceilings, confinement, *arguments)
        except OSError as error:
            reply = str(error)
        for descriptor in pipes:
            os.close(descriptor)
        if verb != "branch":  # Several judges may ask at once, so none listens here.
            control.send(pickle.dumps(reply))
    return False


def main(*modules: str) -> None:
    """Serve the socket on standard input until it closes. The workers die with this process."""
    control, problem = socket.socket(fileno=0), ""
    try:
        runner.preload(modules)
    except Exception as error:
        problem = str(error)
    with contextlib.suppress(ConnectionError):
        while _serve(control, problem):
            pass
    os._exit(0)  # Unloading the libraries would take long.
