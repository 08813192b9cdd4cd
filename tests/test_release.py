import shutil
import zipfile

import pytest

from ensemble_kit.errors import LabError
from ensemble_lab.course.folder import SHIPPED
from ensemble_lab.release.audit import audit
from support import (
    COURSE,
    REFERENCE,
    TRUST,
    copy_project,
    edit,
    grade_class,
    lab,
    unzip,
    with_top_level,
)

LEAKS = {
    "a line of the solution": ("notes.md", b"Try  log_p=np.log(np.where(p > 0, p, 1))"),
    "a hidden case's name": ("notes.md", b"One test follows the earliest rule on every ballot."),
    "concept question": ("notes.md", b"frog_verdict: D"),
    "the answer to a concept": ("key.py", REFERENCE["concepts.py"].encode()),
    "a known mistake's code": ("wrong.py", COURSE.master("hw1").mistakes[0].source.encode()),
    "bytecode": ("voting.pyc", b""),
    "reserved data": ("extra.npz", (SHIPPED / "data/reserved/labels.npz").read_bytes()),
}


def test_a_release_is_the_same_byte_for_byte_from_anywhere(released, tmp_path):
    env = copy_project(tmp_path / "elsewhere") | {"TZ": "Asia/Tokyo", "PYTHONHASHSEED": "7"}
    shutil.copy(SHIPPED / "solutions/hw1/oob.py", tmp_path / "elsewhere/assignments/hw1")
    lab("release", "hw1", "--out", tmp_path, env=env)
    for name in ("hw1-student.zip", "hw1-autograder.zip"):
        assert (tmp_path / name).read_bytes() == (released / name).read_bytes()


def test_the_kit_has_no_part_of_the_instructors_side(released):
    with zipfile.ZipFile(released / "hw1-student.zip") as archive:
        code = b"".join(archive.read(name) for name in archive.namelist() if name.endswith(".py"))
        assert b"torch" not in archive.read("hw1/requirements.txt")
    assert not any(
        word in code
        for word in (
            b"hidden=True)\ndef",
            b"import ensemble_lab",
            b"from ensemble_lab",
            b"hw1_hidden",
        )
    )


@pytest.mark.parametrize("what", LEAKS)
def test_each_kind_of_leak_is_refused(what):
    with pytest.raises(LabError, match=what):
        audit(COURSE.master("hw1"), dict([LEAKS[what]]))


def test_a_leak_stops_the_real_command(tmp_path):
    env = copy_project(tmp_path)
    question = tmp_path / "autograder/questions/hw1/oob.oob_mask.py"
    edit(question, "A member may judge", "Write return counts == 0. A member may judge")
    assert "a line of the solution" in lab(
        "release", "hw1", "--out", tmp_path / "o", env=env, code=1
    )
    edit(question, "Write return counts == 0. ", "")
    edit(
        question,
        "_, mask = expect(oob.oob_mask, BY_HAND)",
        "_, mask, *_ = expect(oob.oob_mask, BY_HAND + ODD)",
    )
    assert "must not get" in lab("release", "hw1", "--out", tmp_path / "o", env=env, code=1)
    assert not (tmp_path / "o").exists()


@pytest.mark.slow
def test_an_instructor_changes_points_drops_a_question_and_adds_one(tmp_path):
    """With the very code that docs/customising.md shows."""
    env = copy_project(tmp_path)
    questions = tmp_path / "autograder/questions/hw1"
    guide = (SHIPPED / "docs/customising.md").read_text("utf-8")
    function, test = (block.partition("```")[0] for block in guide.split("```python\n")[1:3])
    edit(questions / "oob.oob_mask.py", "points=1, hidden=True", "points=4, hidden=True")
    (questions / "voting.error_overlap.py").unlink()
    assert "voting.error_overlap needs both" in lab(
        "release", "hw1", "--out", tmp_path, env=env, code=1
    )
    edit(questions / "assignment.json", '"voting.error_overlap"', '"voting.unanimous"')
    solution = with_top_level("voting", function)
    (tmp_path / "solutions/hw1/voting.py").write_text(solution["voting.py"], "utf-8")
    (questions / "voting.unanimous.py").write_text(test, "utf-8")

    lab("skeletons", env=env)
    lab("release", "hw1", "--out", tmp_path, env=env)
    skeleton = (unzip(tmp_path / "hw1-student.zip", tmp_path) / "hw1/voting.py").read_text("utf-8")
    assert "def unanimous" in skeleton
    graded = grade_class(tmp_path, {"new": solution, "old": REFERENCE}, TRUST, env=env)
    assert graded.totals == {"new": "101", "old": "99"}
    assert "voting.error_overlap" not in graded.rows["new"]
