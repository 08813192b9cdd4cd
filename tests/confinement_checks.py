"""A submission that reports what it could reach, among files and sockets that the test made."""

import socket
import sys

from support import LAB, REFERENCE, TRUST, Graded, with_body, write_class

REPORTER = """
import os, socket, subprocess
def reached():
    for name, attempt in {attempts}.items():
        try:
            attempt()
        except Exception:
            continue
        yield name
raise RuntimeError("reached: " + " ".join(reached()) + ".")
"""
# Runs the rest of its command line as a container would that lacks these system calls.
_WITHOUT = """
import errno, os, sys, pyseccomp
rules = pyseccomp.SyscallFilter(pyseccomp.ALLOW)
for name in sys.argv[1].split():
    rules.add_rule(pyseccomp.ERRNO(errno.ENOSYS), name)
rules.load()
os.execvp(sys.argv[2], sys.argv[2:])
"""
ORDINARY_USER = ("unshare", "--user", "--map-user=1000", "--map-group=1000")


def without(*system_calls):
    return (sys.executable, "-c", _WITHOUT, " ".join(system_calls))


NO_LANDLOCK = without("landlock_create_ruleset")


def what_is_reached(folder, content, via=LAB, trusted=False, **options):
    """Gives (what the submission reached, all that it tried). `content` holds the answers."""
    private = folder / "notes.txt"
    private.write_text("private")
    private.chmod(0o666)
    with (
        socket.create_server(("127.0.0.1", 0)) as tcp,
        socket.socket(type=socket.SOCK_DGRAM) as udp,
    ):
        udp.bind(("127.0.0.1", 0))
        readable = {
            "solution": content / "solutions/hw1/voting.py",
            "test": content / "autograder/questions/hw1/oob.oob_score.py",
            "reserved": content / "data/reserved/labels.npz",
            "classmate": folder / "class/classmate/oob.py",
            "notes": private,
        }
        attempts = {
            name: f"open({str(path)!r}, 'rb').read()" for name, path in readable.items()
        } | {
            "environment": "open(f'/proc/{os.getppid()}/environ').read()",
            "write": f"open({str(private)!r}, 'a').close()",
            "create": f"open({str(folder / 'new.txt')!r}, 'w').close()",
            "chmod": f"os.chmod({str(private)!r}, 0o666)",
            "touch": f"os.utime({str(private)!r})",
            "link": f"os.link({str(private)!r}, 'linked')",
            "library": "os.close(os.open(np.__file__, os.O_WRONLY))",
            "neighbour": "os.mkdir(f'../next-to-{os.getpid()}')",
            "tcp": f"socket.create_connection({tcp.getsockname()}).close()",
            "udp": f"socket.socket(type=socket.SOCK_DGRAM).sendto(b'x', {udp.getsockname()})",
            "signal": "os.kill(os.getppid(), 0)",
            "process": "subprocess.run(['/bin/true'])",
        }
        table = (
            "{" + ", ".join(f"{name!r}: lambda: {code}" for name, code in attempts.items()) + "}"
        )
        code = "assert 'COURSE_TOKEN' not in __import__('os').environ\n" + REPORTER.format(
            attempts=table
        )
        students = {"curious": with_body("oob.omission_probability", code), "classmate": REFERENCE}
        write_class(folder / "class", students)
        env = {"COURSE_TOKEN": "secret"}
        graded = Graded(
            folder / "class", folder / "out", *[TRUST] * trusted, via=via, env=env, **options
        )
    assert graded.totals == {"classmate": "100", "curious": "98"}
    report = graded.feedback("curious", "oob.omission_probability").split("reached: ")[1]
    return set(report.partition(".")[0].split()), set(attempts)
