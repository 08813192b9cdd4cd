"""The autograder zip, through its own scripts and through stock Otter."""

import json
import pickle
import sys
import zipfile
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

from support import (
    REFERENCE,
    Graded,
    lab,
    linux_only,
    root_only,
    run,
    unzip,
    with_body,
    with_mistake,
    write_class,
    write_zip,
)

pytestmark = linux_only
OTTER = Path(sys.executable).with_name("otter")
# Only hidden cases have 300 members. What the code then says must stay out of sight.
TELLTALE = """
if len(labels) == 300:
    print("SMUG" + "GLED", labels[0])
    open("note.txt", "w").write("SMUG" + "GLED")
    raise SystemExit("SMUG" + "GLED")
"""


def rehearsed(folder, submission, **options):
    return json.loads(
        lab("rehearse", folder / "hw1-autograder.zip", submission, "--json", **options)
    )


def in_sight(results):
    visible = [test for test in results["tests"] if test["visibility"] == "visible"]
    return json.dumps([visible, results["output"], results["extra_data"]])


def test_the_zip_has_gradescopes_layout(released):
    with zipfile.ZipFile(released / "hw1-autograder.zip") as archive:
        for script in ("setup.sh", "run_autograder"):
            assert archive.read(script).startswith(b"#!") and b"\r" not in archive.read(script)
            assert archive.getinfo(script).external_attr >> 16 & 0o111
        needs = archive.read("requirements.txt").decode()
        assert not any(heavy in needs for heavy in ("torch", "scikit", "matplotlib", "ensemble"))
        assert not any("hw2" in name or "styles" in name for name in archive.namelist())


@pytest.mark.slow
def test_scores_agree_with_bulk_grading_for_the_whole_example_class(released, tmp_path):
    lab("example-class", "hw1", "--out", folder := tmp_path / "class")
    graded = Graded(folder, tmp_path / "out")
    uploads = sorted(folder.glob("synthetic-*"))
    with ThreadPoolExecutor(2) as pool:
        for upload, results in zip(
            uploads, pool.map(lambda u: rehearsed(released, u), uploads), strict=True
        ):
            assert results["score"] == float(graded.totals[upload.stem])
            scores = {test["name"]: test["score"] for test in results["tests"]}
            for name, question in graded.questions(upload.stem).items():
                assert scores[f"{name} (public)"] == question.public_score
                assert scores[f"{name} (public)"] + scores[f"{name} (hidden)"] == question.score


def test_nothing_hidden_is_in_sight_and_nothing_is_markup(released, tmp_path):
    files = with_body("voting.has_majority", TELLTALE, with_mistake("highest_class_wins"))
    results = rehearsed(released, write_zip(tmp_path / "upload.zip", files))
    assert "SMUGGLED" in json.dumps(results) and "regained" in json.dumps(results)
    assert not any(word in in_sight(results) for word in ("SMUGGLED", "regained", "300", "expect("))
    assert "Which end of the tied classes" in in_sight(results)
    assert "55 more are hidden until grades are published" in results["output"]
    assert {test["visibility"] for test in results["tests"]} == {"visible", "after_published"}
    assert [results[f"{part}_format"] for part in ("output", "test_output", "test_name")] == [
        "text"
    ] * 3
    assert results["stdout_visibility"] == "hidden" and "execution_time" not in results


def test_an_empty_or_ambiguous_upload_gets_a_result_that_says_so(released, tmp_path):
    (tmp_path / "nothing").mkdir()
    results = rehearsed(released, tmp_path / "nothing")
    assert results["score"] == 0 and "No voting.py" in results["output"]
    write_class(tmp_path, {"two": REFERENCE | {"oob (1).py": "x = 1"}})
    said = lab("rehearse", released / "hw1-autograder.zip", tmp_path / "two")
    assert "could not be graded: oob" in said.partition("What the staff see")[0]
    assert "Score: 78" in said


def test_our_own_failure_says_that_it_is_ours(released, tmp_path):
    with zipfile.ZipFile(released / "hw1-autograder.zip") as archive:
        files = {name: archive.read(name) for name in archive.namelist()}
    write_zip(tmp_path / "hw1-autograder.zip", files | {"ensemble_lab/content/data/heads.npz": ""})
    results = rehearsed(tmp_path, write_zip(tmp_path / "upload.zip", REFERENCE), code=1)
    assert "no fault of yours" in results["output"] and results["extra_data"]["status"] == "error"


@root_only
@pytest.mark.slow
def test_uploads_share_the_jail_of_the_build_unless_it_is_damaged(released, tmp_path):
    source = unzip(released / "hw1-autograder.zip", tmp_path / "source")
    command = sys.executable, "-m", "ensemble_lab.release.gradescope"
    run(*command, "prove", tmp_path, cwd=source)
    built = set((jail := tmp_path / "jail").rglob("*"))
    assert not any((jail / "scratch").iterdir())
    # It loses two points unless it runs in that jail, and cannot see out of it.
    curious = f"""
import os
assert os.environ["TMPDIR"].startswith({str(jail)!r})
assert not os.path.exists({str(source / "release.json")!r})
open("left-behind.txt", "w").close()
"""
    write_class(tmp_path, {"upload": with_body("oob.omission_probability", curious)})

    def score():
        run(*command, "grade", tmp_path, tmp_path / "upload", "--disposable", "yes", cwd=source)
        return json.loads((tmp_path / "results/results.json").read_bytes())["score"]

    assert score() == 100 and set(jail.rglob("*")) == built
    next(jail.rglob("colorsys.py")).unlink()
    assert score() == 98


def test_the_instructor_chooses_the_visibility(tmp_path):
    lab("release", "hw1", "--out", tmp_path, "--hidden-visibility", "after_due_date")
    results = rehearsed(tmp_path, write_zip(tmp_path / "upload.zip", REFERENCE))
    assert {test["visibility"] for test in results["tests"]} == {"visible", "after_due_date"}


class Trap:
    def __init__(self, path):
        self.path = path

    def __reduce__(self):
        return open, (str(self.path), "w")


@pytest.mark.slow
def test_stock_otter_gives_the_same_scores_with_the_same_protection(released, tmp_path):
    sprung = tmp_path / "sprung"
    springs = f"open({str(sprung)!r}, 'w')"
    files = with_body("oob.oob_mask", springs, with_mistake("highest_class_wins"))
    traps = {
        f"{name}.py": springs for name in ("ensemble_lab", "otter", "msgspec", "ipykernel_launcher")
    }
    upload = write_zip(
        tmp_path / "class/ada.zip", files | traps | {".OTTER_LOG": pickle.dumps(Trap(sprung))}
    )
    ours = {
        name: q.score
        for name, q in Graded(upload.parent, tmp_path / "out").questions("ada").items()
    }
    assert 80 < sum(ours.values()) < 98

    run(OTTER, "run", "-a", released / "hw1-autograder.zip", upload, cwd=tmp_path)
    tests = json.loads((tmp_path / "results.json").read_bytes())["tests"]
    assert {test["name"]: test["score"] for test in tests if "score" in test} == ours
    script = (
        "import sys, otter.api; results = otter.api.grade_submission(*sys.argv[1:], quiet=True); "
        "print('total', float(results.total), 'of', float(results.possible))"
    )
    said = run(sys.executable, "-c", script, upload, released / "hw1-autograder.zip", cwd=tmp_path)
    assert f"total {sum(ours.values())} of 100.0" in said
    assert not sprung.exists()
