"""Nothing is lost, and nothing stale is kept."""

import json
import os
import signal
import subprocess
import time

import psutil
import pytest

from ensemble_kit.errors import LabError
from ensemble_kit.workers.limits import Limits
from ensemble_lab.course.folder import Course
from ensemble_lab.grading import fingerprint
from ensemble_lab.intake.download import read_download
from ensemble_lab.reports.destination import check_class, check_place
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


def stored(out):
    return {path: path.is_file() and path.read_bytes() for path in out.rglob("*")}


def slow_class(tmp_path):
    pause = "import time; time.sleep(0.4 * (n == 12))"
    students = {
        f"s{n}": with_body("oob.omission_probability", pause, scoring(100 - n)) for n in range(8)
    }
    return write_class(tmp_path / "class", students), {f"s{n}": str(100 - n) for n in range(8)}


def start(folder, out, *flags, saved="results/*.json"):
    command = [*LAB, "grade", "hw1", folder, "--out", out, "--jobs", "2", *flags]
    (temporary := out.parent / "tmp").mkdir()
    env = os.environ | {"TMPDIR": str(temporary)}
    # A shell's background job ignores Ctrl-C, and so would its children.
    before = signal.signal(signal.SIGINT, signal.default_int_handler)
    grader = psutil.Popen(command, env=env, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
    signal.signal(signal.SIGINT, before)
    wait_for(lambda: len(list(out.glob(saved))) >= 2)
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
    trunk, judge, _ = sorted(grader.children(), key=lambda child: "grade" in child.cmdline())
    (judge if victim == "judge" else trunk.children()[0]).kill()
    assert grader.wait(60) == 1
    rows = read_csv(out / "grades.csv")
    assert any(row["status"] == "error" for row in rows)
    for row in rows:
        assert row["total"] == ("" if row["status"] == "error" else totals[row["student"]])
    assert Graded(folder, out, env=env).totals == totals


@pytest.mark.slow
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
    edit(project / "assignments/hw1/README.md", "## Part 1", "## First")  # Feedback quotes it.
    assert graded_now() == 3
    (project / "autograder/questions/hw1/support/table.csv").write_text("1,2\n")
    assert graded_now() == 3
    edit(project / "data/manifest.json", '"platform": "', '"platform": "rebuilt on ')
    assert graded_now() == 3
    assert graded_now("--time-factor", 2) == 3
    assert graded_now("--time-factor", 2) == 0


def test_a_page_is_written_again_only_if_it_or_its_grade_changed(tmp_path):
    out = grade_class(tmp_path, dict.fromkeys(("ada", "bob", "cy"), scoring(95)), TRUST).out
    ada, bob, cy = sorted(out.glob("feedback/*.html"))
    whole, written = bob.read_bytes(), cy.stat().st_mtime_ns
    edit(bob, "95 / 100", "99 / 100")
    (overrides := tmp_path / "overrides.csv").write_text(
        "student,question,score,reason\nada,total,42,x\n"
    )
    grade_class(tmp_path, {}, TRUST, "--overrides", overrides)
    assert b"42 / 100" in ada.read_bytes()
    assert bob.read_bytes() == whole and cy.stat().st_mtime_ns == written


@pytest.mark.parametrize(
    ("file", "counts"),
    [
        ("questions/hw1/support/deep/labels.npy", True),
        ("questions/shared.txt", True),
        ("solutions/hw1/table.json", True),
        ("solutions/mistakes/hw1/notes", True),
        ("solutions/hw3/heads.py", True),
        ("data/reserved/labels.npz", True),
        ("package/intake/new.py", True),
        ("libraries/libcst-9.0.dist-info/METADATA", True),
        ("questions/hw2/support/labels.npy", False),
        ("solutions/styles/hw1/loops/oob.py", False),
        ("package/__pycache__/cli.pyc", False),
    ],
)
def test_the_fingerprint_covers_whole_folders(tmp_path, monkeypatch, file, counts):
    course = Course(tmp_path)
    write_class(tmp_path, {"autograder/questions/hw1/support": {"a.py": "reference('hw3')"}})
    monkeypatch.setattr(fingerprint, "PACKAGE", tmp_path / "package")
    monkeypatch.syspath_prepend(tmp_path / "libraries")
    marks = [fingerprint.of_grader(course.master("hw1"), Limits(), True)]
    write_class(tmp_path, {".": {file.replace("questions", "autograder/questions"): "changed"}})
    marks.append(fingerprint.of_grader(course.master("hw1"), Limits(), True))
    assert (marks[0] != marks[1]) == counts


def test_no_run_takes_away_grades_unasked(tmp_path):
    def moodle(folder, **people):
        students = {f"{name}_{n}_assignsubmission_file": {"a": ""} for name, n in people.items()}
        return write_class(tmp_path / folder, students)

    out = tmp_path / "out"
    Graded(moodle("class", Ada=1, Bo=2), out, TRUST)
    before = stored(out)
    for other in (moodle("straggler", Cy=3), moodle("another class", Di=1, Eve=2)):
        said = lab("grade", "hw1", other, "--out", out, TRUST, code=1)
        assert "2 in all, such as Ada (1)" in said and "--replace" in said
    assert stored(out) == before
    assert list(Graded(tmp_path / "straggler", out, TRUST, "--replace").rows) == ["3"]
    assert len(list(out.glob("feedback/*"))) == 1


def test_students_with_one_name_are_not_taken_for_each_other(tmp_path):
    (tmp_path / "grades.csv").write_text("student,name\n1,Participant\n2,Participant\n")
    folder = write_class(tmp_path / "late", {"Participant_2_assignsubmission_file": {"a": ""}})
    with pytest.raises(LabError, match=r"such as Participant \(1\)"):
        check_class(tmp_path, folder, read_download(folder, "hw1", tmp_path))


def test_results_are_never_read_as_students_nor_written_over_other_files(tmp_path):
    folder = write_class(tmp_path / "class", {"ada": {"a": ""}, "bo": {"grades.csv": ""}})
    for out in (folder, folder / "ada", folder / "ada/out", folder / "new/out"):
        with pytest.raises(LabError, match="would be read as students"):
            check_place(out, folder, [])
    with pytest.raises(LabError, match="from no earlier run"):
        check_place(folder / "bo", folder / "ada", [])
    assert list(Graded(folder, folder / "results", TRUST).rows) == ["ada", "bo"]
    check_place(folder / "results", folder, [])
    for out in (folder / "results", tmp_path / "elsewhere"):
        assert [student.id for student in read_download(folder, "hw1", out).students] == [
            "ada",
            "bo",
        ]


@linux_only
def test_a_full_disk_names_the_path(tmp_path):
    (out := tmp_path / "out").mkdir()
    (out / ".inputs.json.partial").symlink_to("/dev/full")
    folder = write_class(tmp_path / "class", {"ada": {"a": ""}})
    said = lab("grade", "hw1", folder, "--out", out, TRUST, code=1)
    assert f"no room left on the disk for {out / 'inputs.json'}" in said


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


def changes_in(out):
    return [list(row.values()) for row in read_csv(out / "changes.csv")]


def test_a_dry_run_shows_a_regrade_and_the_real_one_keeps_what_it_replaces(tmp_path):
    (tmp_path / "course.yaml").write_text("")
    folder = write_class(tmp_path / "class", {"ada": scoring(95), "bo": scoring(95)})
    out = tmp_path / "results/hw1"

    def graded(*flags):
        return Graded(folder, out, TRUST, "--jobs", 1, *flags, cwd=tmp_path)

    graded()
    before = stored(out)
    write_class(folder, {"bo": scoring(90) | {"investigation.md": "The heads are too sure."}})
    (tmp_path / "course.yaml").write_text("assignments: {hw1: {points: {oob.oob_mask: 3}}}")
    said = graded("--dry-run").said
    assert "1 rose, 1 fell" in said and "bo: concepts.answers 5 -> 0 (work)" in said
    assert stored(out) == before

    assert graded("--keep-higher").totals == {"ada": "96", "bo": "96"}
    assert changes_in(out)[:2] == [
        ["ada", "oob.oob_mask", "2", "3", "tests"],
        ["ada", "total", "95", "96", "tests"],
    ]
    assert "An earlier grading gave 96" in next(out.glob("feedback/bo-*")).read_text("utf-8")
    assert "2 students, 2 with a weighted sum" in lab("term", cwd=tmp_path)
    assert [row["weighted"] for row in read_csv(out.parent / "term.csv")] == ["96", "96"]
    [kept] = out.glob("history/*")
    for path in (out / "grades.csv", *out.glob("results/*.json")):
        assert (kept / path.relative_to(out)).read_bytes() == before[path]


@linux_only
@pytest.mark.slow
def test_an_interrupted_regrade_of_the_first_releases_folder_loses_nothing(tmp_path):
    folder, totals = slow_class(tmp_path)
    (own := tmp_path / "o.csv").write_text("student,question,score,reason\ns1,oob_mask,1,Copied")
    Graded(folder, out := tmp_path / "out", "--overrides", own)
    (out / "grades.json").unlink()
    for path in out.glob("results/*.json"):
        record = json.loads(path.read_bytes()) | {"format": 1, "fingerprint": "", "files": {}}
        path.write_text(json.dumps(record))
    before = stored(out)
    write_class(folder, {"s0": scoring(90)})
    own.write_text("student,question,score,reason\n")

    grader, env = start(folder, out, saved=".regrade/results/*.json")
    grader.kill()
    grader.wait(20)
    assert before.items() <= stored(out).items()
    graded = Graded(folder, out, env=env)
    assert graded.totals == totals | {"s0": "90"} and "1 rose, 1 fell" in graded.said
    assert [row for row in changes_in(out) if row[1] == "total"] == [
        ["s0", "total", "100", "90", "work or tests"],
        ["s1", "total", "98", "99", "override"],
    ]
    [kept] = out.glob("history/*")
    for path in (out / "grades.csv", *out.glob("results/*.json")):
        assert (kept / path.relative_to(out)).read_bytes() == before[path]


@pytest.mark.slow
def test_a_regrade_that_stops_while_writing_is_finished_by_the_next(tmp_path):
    graded = grade_class(tmp_path, {"ada": scoring(95)}, TRUST)
    folder, out = write_class(tmp_path / "class", {"ada": scoring(96)}), graded.out
    (out / "report.html").unlink()
    (out / "report.html").mkdir()
    lab("grade", "hw1", folder, "--out", out, TRUST, code=1)
    assert "stopped half way" in lab("handback", out, code=1)
    (out / "report.html").rmdir()
    assert "1 rose" in Graded(folder, out, TRUST).said
    assert changes_in(out)[-1] == ["ada", "total", "95", "96", "work"]
    assert [read_csv(path)[0]["total"] for path in out.glob("history/*/grades.csv")] == ["95"]
    lab("handback", out)
