"""Nothing is lost, and nothing stale is kept."""

import json
import os
import signal
import subprocess
import time

import msgspec
import psutil
import pytest

from ensemble_lab import paths
from ensemble_lab.records import Record
from support import (
    LAB,
    REFERENCE,
    TRUST,
    Graded,
    copy_project,
    edit,
    grade_class,
    lab,
    linux_only,
    read_csv,
    scoring,
    with_body,
    with_mistake,
    write_class,
)


def wait_for(condition):
    end = time.monotonic() + 60
    while not condition():
        assert time.monotonic() < end
        time.sleep(0.02)


def slow_class(tmp_path):
    pause = "import time; time.sleep(0.4 * (n == 12))"
    students = {
        f"s{n}": with_body("oob.omission_probability", pause, scoring(100 - n)) for n in range(8)
    }
    return write_class(tmp_path / "class", students), {f"s{n}": str(100 - n) for n in range(8)}


def start(folder, out):
    command = [*LAB, "grade", "hw1", folder, "--out", out, "--jobs", "2"]
    (temporary := out.parent / "tmp").mkdir()
    env = os.environ | {"TMPDIR": str(temporary)}
    grader = psutil.Popen(command, env=env, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
    wait_for(lambda: len(list(out.glob("results/*.json"))) >= 2)
    return grader, {"TMPDIR": str(temporary)}


def has_ended(process):
    try:
        return process.status() == psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return True


@linux_only
@pytest.mark.parametrize("how", ["SIGINT", "SIGKILL"])
def test_the_same_command_carries_on(tmp_path, how):
    folder, totals = slow_class(tmp_path)
    grader, env = start(folder, out := tmp_path / "out")
    children = grader.children(recursive=True)
    grader.send_signal(getattr(signal, how))
    assert grader.wait(20) != 0
    wait_for(lambda: all(map(has_ended, children)))
    saved = len(list(out.glob("results/*.json")))
    graded = Graded(folder, out, env=env)
    assert 2 <= saved < 8 and f"{8 - saved} graded now, {saved} unchanged" in graded.said
    assert graded.totals == totals
    assert not list((tmp_path / "tmp").iterdir())


@linux_only
@pytest.mark.parametrize("victim", ["judge", "fork server"])
def test_our_own_failure_is_no_zero_and_is_mended_by_the_next_run(tmp_path, victim):
    folder, totals = slow_class(tmp_path)
    grader, env = start(folder, out := tmp_path / "out")
    judge = grader.children()[0]
    (judge if victim == "judge" else judge.children()[0]).kill()
    assert grader.wait(60) == 1
    rows = read_csv(out / "grades.csv")
    assert any(row["status"] == "error" for row in rows)
    for row in rows:
        assert row["total"] == ("" if row["status"] == "error" else totals[row["student"]])
    assert Graded(folder, out, env=env).totals == totals


def test_only_what_changed_is_graded_again(tmp_path):
    env = copy_project(project := tmp_path / "project")
    folder = write_class(
        tmp_path / "class", {"ada": REFERENCE, "bob": scoring(95), "cy": scoring(90)}
    )

    def graded_now(*flags):
        said = Graded(folder, tmp_path / "out", TRUST, "--jobs", 1, *flags, env=env).said
        return int(said.partition(" graded now")[0].split()[-1])

    assert graded_now() == 3
    (folder / "ada" / "notes.txt").write_text("not code")
    edit(project / "assignments/hw1/README.md", "Committees", "Councils")
    write_class(folder, {"bob": scoring(96)})
    next((tmp_path / "out/results").glob("cy-*")).write_text('{"format": 1, "assign')
    assert graded_now() == 2
    edit(
        project / "autograder/questions/hw1/support/hw1_hidden.py",
        "MIN_GAP = 1e-4",
        "MIN_GAP = 2e-4",
    )
    assert graded_now() == 3
    edit(project / "data/manifest.json", '"platform": "', '"platform": "rebuilt on ')
    assert graded_now() == 3
    assert graded_now("--time-factor", 2) == 3
    assert graded_now("--time-factor", 2) == 0


def test_results_are_the_same_for_any_jobs_and_order(tmp_path):
    kinds = [
        "global_generator",
        "nan_at_zero",
        "highest_class_wins",
        "unstable_sort",
        "shared_rows",
    ]
    works = [with_mistake(kind) for kind in kinds]
    forward = grade_class(
        tmp_path / "a", {f"s{i}": w for i, w in enumerate(works)}, TRUST, "--jobs", 1
    )
    backward = grade_class(
        tmp_path / "b", {f"s{4 - i}": w for i, w in enumerate(works)}, TRUST, "--jobs", 4
    )
    for i in range(5):
        assert forward.questions(f"s{i}") == backward.questions(f"s{4 - i}")


def test_results_of_another_assignment_or_a_newer_format_are_not_overwritten(tmp_path):
    graded = grade_class(tmp_path, {"ada": REFERENCE}, TRUST)
    assert "grades for hw1" in lab("grade", "hw2", tmp_path / "class", "--out", graded.out, code=1)
    [path] = graded.out.glob("results/*.json")
    stored = json.loads(path.read_bytes())
    for change, message in (
        ({"format": 99}, "newer ensemble-lab"),
        ({"assignment": "hw9"}, "for hw9"),
    ):
        path.write_text(content := json.dumps(stored | change))
        assert message in lab(
            "grade", "hw1", tmp_path / "class", "--out", graded.out, TRUST, code=1
        )
        assert path.read_text() == content


def test_a_result_in_format_1_opens_whole():
    content = (paths.ROOT / "tests/stored/format-1.json").read_bytes()
    assert json.loads(msgspec.json.encode(msgspec.json.decode(content, type=Record))) == json.loads(
        content
    )
