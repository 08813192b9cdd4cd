"""The seccomp layer: the system calls that computing needs, and no others.

So there are no sockets, signals, new processes, links, or changes to a file's owner, mode or time.
"""

import contextlib
import ctypes
import errno
import fcntl
import os
import tempfile

_ALLOWED = """
    read write readv writev pread64 pwrite64 lseek close dup dup2 dup3 pipe pipe2 ftruncate fsync
    stat lstat fstat newfstatat statx access faccessat faccessat2 readlink readlinkat getdents64
    getcwd chdir mkdir mkdirat rmdir unlink unlinkat rename renameat renameat2
    mmap munmap mremap mprotect madvise brk mbind futex set_robust_list rseq membarrier
    rt_sigaction rt_sigprocmask rt_sigreturn rt_sigsuspend sigaltstack pause alarm setitimer
    nanosleep clock_nanosleep clock_gettime clock_getres gettimeofday time times restart_syscall
    poll ppoll select pselect6 sched_yield sched_getaffinity getcpu getrandom getrusage sysinfo
    uname getpid getppid gettid getuid geteuid getgid getegid getrlimit exit exit_group
"""
_HARMLESS_FCNTL = ("F_GETFD", "F_SETFD", "F_GETFL", "F_SETFL", "F_DUPFD", "F_DUPFD_CLOEXEC")
_CLONE_THREAD = 0x10000
_PR_SET_SECCOMP, _PR_SET_NO_NEW_PRIVS, _MODE_FILTER = 22, 38, 2
_INSTRUCTION_BYTES, _AS_A_TREE = 8, 2
_libc = ctypes.CDLL(None, use_errno=True)


class _Program(ctypes.Structure):
    _fields_ = (("length", ctypes.c_ushort), ("instructions", ctypes.c_char_p))


def compile_filter() -> bytes | None:
    """None where libseccomp is not installed, or the kernel has no seccomp."""
    try:
        import pyseccomp as seccomp
    except (RuntimeError, OSError):
        return None
    if _libc.prctl(_PR_SET_SECCOMP, _MODE_FILTER, 0, 0, 0) and ctypes.get_errno() != errno.EFAULT:
        return None

    def masked(argument: int, mask: int, value: int) -> object:
        return seccomp.Arg(argument, seccomp.MASKED_EQ, mask, value)

    rules = seccomp.SyscallFilter(seccomp.ERRNO(errno.EACCES))
    with contextlib.suppress(OSError):  # From libseccomp 2.5 on. A tree loads faster than a list.
        rules.set_attr(seccomp.Attr.CTL_OPTIMIZE, _AS_A_TREE)
    for name in _ALLOWED.split():
        rules.add_rule(seccomp.ALLOW, name)
    for name, flags in (("open", 1), ("openat", 2)):
        # Landlock before Linux 6.2 lets a file that is opened for reading be truncated.
        rules.add_rule(seccomp.ALLOW, name, masked(flags, os.O_ACCMODE | os.O_TRUNC, os.O_RDONLY))
        rules.add_rule(seccomp.ALLOW, name, masked(flags, os.O_ACCMODE, os.O_WRONLY))
        rules.add_rule(seccomp.ALLOW, name, masked(flags, os.O_ACCMODE, os.O_RDWR))
    for command in _HARMLESS_FCNTL:
        rules.add_rule(seccomp.ALLOW, "fcntl", seccomp.Arg(1, seccomp.EQ, getattr(fcntl, command)))
    rules.add_rule(seccomp.ALLOW, "prlimit64", seccomp.Arg(0, seccomp.EQ, 0))
    rules.add_rule(seccomp.ALLOW, "clone", masked(0, _CLONE_THREAD, _CLONE_THREAD))
    # Its flags cannot be inspected. On this error the C library makes threads with clone.
    rules.add_rule(seccomp.ERRNO(errno.ENOSYS), "clone3")
    with tempfile.TemporaryFile() as program:
        rules.export_bpf(program)
        program.seek(0)
        return program.read()


def _prctl(option: int, *arguments: object) -> None:
    if _libc.prctl(option, *arguments, *[ctypes.c_ulong(0)] * (4 - len(arguments))):
        raise OSError(ctypes.get_errno(), f"prctl({option}) failed")


def forbid_new_privileges() -> None:
    _prctl(_PR_SET_NO_NEW_PRIVS, ctypes.c_ulong(1))


def apply(instructions: bytes) -> None:
    program = _Program(len(instructions) // _INSTRUCTION_BYTES, instructions)
    _prctl(_PR_SET_SECCOMP, ctypes.c_ulong(_MODE_FILTER), ctypes.byref(program))
