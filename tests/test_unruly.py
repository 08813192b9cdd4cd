"""Code that misbehaves. Every loop here ends by itself, in case a limit should fail."""

import subprocess
import sys

import psutil
import pytest

from ensemble_lab.grading.records import Store
from support import (
    COURSE,
    REFERENCE,
    TRUST,
    grade_class,
    lab,
    linux_only,
    with_body,
    with_top_level,
    write_class,
)

VICTIM = "voting.error_overlap"
LOOP = "import time\nend = time.time() + 60\nwhile time.time() < end: {}"
TO_THE_JUDGE = """
import os, time
for descriptor in range(3, 20):
    try:
        os.write(descriptor, {})
    except OSError:
        pass
"""
IN_A_FUNCTION = {
    "loop": (LOOP.format("pass"), "still running at the time limit"),
    "stubborn loop": (
        LOOP.format(
            "\n    try: time.sleep(0) or sum(range(10**6))\n    except BaseException: pass"
        ),
        "time limit",
    ),
    "sleep": ("import time; time.sleep(60)", "sleeping or waiting"),
    "printing": (LOOP.format("print('x' * 100)"), "bytes were printed"),
    "recursion": ("return error_overlap(labels, y)", "recursed too deeply"),
    "sys.exit": ("import sys; sys.exit(0)", "sys.exit()"),
    "os._exit": ("import os; os._exit(0)", "ended the Python process"),
    "interrupt": ("raise KeyboardInterrupt", "KeyboardInterrupt"),
    "crash": ("import ctypes; ctypes.string_at(0)", "crashed the Python interpreter"),
    "input": ("input('name? ')", "called input()"),
    "memory": (
        "hoard = [np.ones(2**21) for _ in range(40)]\nimport time; time.sleep(0.3)",
        "memory",
    ),
    "scratch": (
        "import time\nfor i in range(40): open(f'{i}.bin', "
        "'wb').write(bytes(2**20))\ntime.sleep(0.3)",
        "scratch folder",
    ),
    "threads": (
        "import threading, time\nthreading.stack_size(2**16)\nfor _ in range(100): "
        "threading.Thread(target=time.sleep, args=[5]).start()\ntime.sleep(0.3)",
        "threads",
    ),
    "huge value": ("return np.zeros(5_000_000)", "far too large"),
    "huge text": ("return 'x' * 6_000_000", "far too large"),
    "text among numbers": ("return ['x' * 100_000] + [0] * 500_000", "but you returned ['xxx"),
    "cycle": ("loop = []; loop.append(loop); return loop", "but you returned [[[... "),
    "generator": ("return (row for row in labels)", "type generator"),
    "equal to all": (
        "return type('Yes', (), {'__eq__': lambda *_: True, '__array__': lambda *_: 1 / 0})()",
        "type Yes",
    ),
    "array equal to all": (
        "return np.zeros((len(labels),) * 2).view(type('Yes', (np.ndarray,), {'__eq__': lambda "
        "*_: True}))",
        "should be",
    ),
    "garbled reply": (TO_THE_JUDGE.format("b'\\0\\0\\0\\4junk'"), "garbled"),
    "oversized reply": (TO_THE_JUDGE.format("b'\\xff' * 8"), "garbled"),
    "half a reply": (
        TO_THE_JUDGE.format("b'\\0\\1\\0\\0'") + "time.sleep(60)",
        "sleeping or waiting",
    ),
    "pickled reply": (TO_THE_JUDGE.format("b'\\0\\0\\0\\x10cos\\ngetcwd\\n(tR. '"), "garbled"),
    "leaves a thread": (
        "import threading, time\nend = time.time() + 20\n"
        "def spin():\n    while time.time() < end: pass\n"
        "threading.Thread(target=spin).start()\nreturn 0",
        "should be",
    ),
    "patches numpy": ("np.mean = np.stack = np.log = lambda *_, **__: 0; return 0", "should be"),
    "makes warnings fatal": (
        "import warnings; warnings.simplefilter('error'); np.seterr(all='raise'); return 0",
        "should be",
    ),
    "terminal codes": ("print('\\x1b[2J\\ud800'); raise OSError('\\x1b[31m\\ud800')", "?[31m"),
}
AT_IMPORT = {
    "loop at import": LOOP.format("pass"),
    "sleep at import": "import time; time.sleep(60)",
    "exit at import": "exit()",
    "crash at import": "import os; os._exit(3)",
    "input at import": "input()",
    "null byte": "\0",
}
HARMLESS = {
    "clean": REFERENCE,
    "strays": with_top_level("oob", "import random; random.seed(1)")
    | {"random.py": "1 / 0", "numpy.py": "1 / 0"},
    "patches comparisons": with_top_level(
        "voting", "np.allclose = np.array_equal = np.asarray = None"
    ),
    "rewraps stdout": with_top_level(
        "oob",
        "import io, sys\nsys.stdout = "
        "io.TextIOWrapper(sys.stdout.buffer)\nsys.stderr.reconfigure(encoding='ascii')",
    ),
    "closes stdout": with_body(VICTIM, "import sys; sys.stdout.close()"),
    "silences itself": with_body(
        VICTIM, "import os\nwith open(os.devnull, 'w') as null: print(1, file=null)"
    ),
    "uses its folder": with_top_level(
        "oob",
        "import os, tempfile\nos.makedirs('a/b')\nos.mkdir('locked', "
        "0o300)\ntempfile.TemporaryFile().write(b'x')",
    ),
    "uses a thread": with_body(
        VICTIM,
        "from concurrent.futures import ThreadPoolExecutor\nwith ThreadPoolExecutor(2) as pool: "
        "pool.submit(len, y).result()",
    ),
    "late imports": with_top_level(
        "oob",
        "import csv, doctest, json, logging, pdb, sqlite3, statistics, unittest, numpy.testing, "
        "numpy.polynomial",
    ),
}
# Where nothing is confined, a child process can be started, and has to be cleared away.
FORKS = """
import os, time
for _ in range(3):
    if os.fork() == 0:
        time.sleep(47)
        os._exit(0)
os._exit(1)
"""
LIMITS = ("--time-factor", 0.2, "--memory-mb", 200, "--scratch-mb", 8)


@pytest.fixture(
    scope="module",
    params=[
        pytest.param("confined", marks=linux_only),
        pytest.param("spawned", marks=pytest.mark.slow),
    ],
)
def graded(request, tmp_path_factory):
    students = HARMLESS | {
        name: with_body(VICTIM, code) for name, (code, _) in IN_A_FUNCTION.items()
    }
    students |= {name: with_top_level("oob", code) for name, code in AT_IMPORT.items()}
    students["forks"] = with_body(VICTIM, FORKS)
    folder = tmp_path_factory.mktemp("unruly")
    (temporary := folder / "tmp").mkdir()
    spawned = request.param == "spawned"
    env = {"TMPDIR": str(temporary)} | ({"ENSEMBLE_LAB_SPAWN": "1"} if spawned else {})
    return grade_class(folder, students, *LIMITS, *[TRUST] * spawned, env=env)


@pytest.mark.parametrize("student", IN_A_FUNCTION)
def test_it_costs_one_question_and_the_cause_is_named(graded, student):
    assert graded.lost(student) == {VICTIM}
    assert graded.rows[student][VICTIM] == "0"
    assert IN_A_FUNCTION[student][1] in graded.feedback(student, VICTIM)


@pytest.mark.parametrize("student", AT_IMPORT)
def test_at_import_it_costs_nothing(graded, student):
    assert graded.totals[student] == "100"
    [note] = Store(graded.out, "hw1").load(student).skipped
    assert note.startswith("oob.py, line ")


@pytest.mark.parametrize("student", HARMLESS)
def test_what_is_only_odd_costs_nothing(graded, student):
    assert graded.totals[student] == "100"


def test_no_process_or_file_is_left_behind(graded):
    assert graded.lost("forks") == {VICTIM}
    temporary = graded.out.parent / "tmp"
    assert not list(temporary.iterdir())
    assert not [p for p in psutil.process_iter(["cwd"]) if str(temporary) in (p.info["cwd"] or "")]
    assert "\x1b" not in graded.said


@pytest.mark.slow
def test_looping_in_every_function_ends_with_a_grade(tmp_path):
    files = REFERENCE
    for question in COURSE.master("hw1").assignment.questions[:-1]:
        files = with_body(question, LOOP.format("pass"), files)
    graded = grade_class(tmp_path, {"stuck": files}, TRUST, "--time-factor", 0.05, timeout=55)
    assert graded.totals == {"stuck": "10"}


@linux_only
def test_slow_work_keeps_its_grade_on_a_loaded_machine(tmp_path):
    """It needs 60% of its CPU limit, and has to share one core with three other programs."""
    burn = """
    import time
    end = time.process_time() + 0.6
    while n == 12 and time.process_time() < end:
        pass
    """
    on_one_core = ("taskset", "-c", str(psutil.Process().cpu_affinity()[0]), sys.executable)
    rivals = [subprocess.Popen([*on_one_core, "-c", LOOP.format("pass")]) for _ in range(3)]
    try:
        students = {"slow": with_body("oob.omission_probability", burn)}
        graded = grade_class(tmp_path, students, via=(*on_one_core, "-m", "ensemble_lab"))
    finally:
        for rival in rivals:
            rival.kill()
            rival.wait()
    assert graded.totals == {"slow": "100"}


@linux_only
def test_limits_that_the_reference_cannot_meet_grade_nobody(tmp_path):
    folder = write_class(tmp_path / "class", {"ada": REFERENCE})
    said = lab("grade", "hw1", folder, "--out", tmp_path / "out", TRUST, "--memory-mb", 1, code=1)
    assert "nothing was graded" in said and not (tmp_path / "out" / "grades.csv").exists()


def test_no_result_is_kept_from_before_the_reference_failed(tmp_path):
    """The class is graded while the reference is, and here is done first."""
    stall = "import sys, time; time.sleep(5 * (sys.argv == ['worker']))"
    write_class(tmp_path / "solutions", {"hw1": with_body("uncertainty.selective_accuracy", stall)})
    (tmp_path / "course.yaml").write_text("name: A course")
    folder = write_class(tmp_path / "class", {"ada": REFERENCE, "bob": REFERENCE})
    said = lab("grade", "hw1", folder, "--course", tmp_path, TRUST, "--jobs", 2, code=1)
    assert "reference solution fails uncertainty.selective_accuracy" in said
    assert not list(tmp_path.glob("results/hw1/results/*"))
