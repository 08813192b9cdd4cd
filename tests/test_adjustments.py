"""Late policies and overrides."""

from datetime import datetime, timedelta, timezone

import pytest
from hypothesis import given
from hypothesis import strategies as st

import downloads
from ensemble_kit.errors import LabError
from ensemble_lab.lms.roster import read_roster
from ensemble_lab.lms.spreadsheet import parse_number
from ensemble_lab.marks.overrides import read_overrides
from ensemble_lab.marks.policy import read_policy
from support import TRUST, Graded, lab, write_class, write_zip

POLICY = """\
deadline: 2026-03-01 23:59
time_zone: America/New_York
grace_minutes: 15
points_per_day: 10
max_points: 25
"""
HEADING = "student,question,score,reason\n"


@pytest.fixture(scope="module")
def export(tmp_path_factory):
    return write_zip(tmp_path_factory.mktemp("export") / "export.zip", downloads.gradescope(None))


@pytest.fixture(scope="module")
def roster(export):
    return read_roster(export, "hw1", export.parent / "out")


def saved(path, text):
    path.write_text(text, "utf-8")
    return path


def standing(graded, student):
    return [graded.rows[student][column] for column in ("raw", "penalty", "total", "status")]


def test_adjustments_apply_without_grading_again_and_survive_a_regrade(export, tmp_path):
    out, policy = tmp_path / "out", saved(tmp_path / "policy.yaml", POLICY)
    graded = Graded(export, out, TRUST, "--policy", policy)
    assert standing(graded, "00123") == ["100", "0", "100", "ok"]  # Five minutes into the grace.
    assert standing(graded, "4821") == ["95", "25", "70", "ok"]  # Three days, and capped.

    saved(policy, POLICY + "extensions:\n  4821: 2026-03-03 12:00\n")
    rows = "4821,oob_score,1.5,Copied\nzn@example.edu,total,60,Did no part of it\n"
    overrides = saved(tmp_path / "overrides.csv", HEADING + rows)
    graded = Graded(export, out, TRUST, "--overrides", overrides)
    assert "0 graded now" in graded.said
    assert standing(graded, "4821") == ["90.5", "10", "80.5", "ok"]
    assert standing(graded, "zn@example.edu") == ["100", "0", "60", "overridden"]
    assert graded.totals["00123"] == "100" and "Copied" in graded.rows["4821"]["notes"]

    regraded = Graded(export, out, TRUST, "--time-factor", 2)
    assert "0 unchanged" in regraded.said and regraded.rows == graded.rows
    overrides.unlink()
    assert "which is gone" in lab("grade", "hw1", export, "--out", out, TRUST, code=1)
    assert Graded(export, out, TRUST, "--forget").totals["4821"] == "95"


def test_a_total_can_be_set_for_a_submission_in_any_state(tmp_path):
    folder = write_class(tmp_path / "class", {"empty": {"a.txt": ""}})
    (folder / "damaged.zip").write_bytes(b"PK")
    overrides = saved(
        tmp_path / "o.csv", HEADING + "damaged,total,80,By mail\nempty,total,7,Oral\n"
    )
    graded = Graded(folder, tmp_path / "out", TRUST, "--overrides", overrides)
    assert graded.totals == {"damaged": "80", "empty": "7"} and "attention: nobody" in graded.said


def test_a_download_without_times_cannot_be_late(tmp_path):
    canvas = write_zip(tmp_path / "canvas.zip", downloads.canvas(tmp_path))
    flags = ("--out", tmp_path / "out", "--policy", saved(tmp_path / "p.yaml", POLICY), TRUST)
    assert "does not say when work was handed in" in lab("grade", "hw1", canvas, *flags, code=1)


def test_days_are_counted_from_the_end_of_the_deadlines_minute(roster, tmp_path):
    text = POLICY.replace("03-01", "03-07").replace("grace_minutes: 15\n", "")
    policy = read_policy(saved(tmp_path / "p.yaml", text), roster, bool)
    midnight = datetime(2026, 3, 8, 5, tzinfo=timezone.utc)

    def days(time):
        return policy.days_late(roster.students[0], time)

    assert [days(midnight + timedelta(seconds=s)) for s in (-1, 0, 86_399, 86_400)] == [0, 1, 1, 2]
    assert [days(datetime(2026, 3, 7, 23, 59, 30)), days(datetime(2026, 3, 8, 0, 0, 1))] == [0, 1]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (POLICY + "grace: 5", "'grace' is unknown"),
        (POLICY + "max_points: 5", "'max_points' is given twice"),
        (POLICY + "extensions:\n  123: 2026-03-03 12:00", "no submission is from '123'"),
        (POLICY + "extensions:\n  Ada Quill: 2026-03-03 12:00", "could be 00123 or 4821"),
        (POLICY.replace("2026-03-01", "01/03/2026"), "should be a date and a time"),
        (POLICY.replace(" 23:59", ""), "should be a date and a time"),
        (POLICY.replace("America/New_York", "Eastern"), "'Eastern' is not a time zone"),
        (POLICY.replace("day: 10", "day: 10%"), "'10%' should be a plain number"),
        ("", "needs deadline and time_zone"),
    ],
)
def test_a_faulty_policy_names_its_fault(roster, tmp_path, text, message):
    with pytest.raises(LabError, match=message):
        read_policy(saved(tmp_path / "p.yaml", text), roster, lambda _: False)


@pytest.mark.parametrize(
    ("rows", "message"),
    [
        ("123,total,1,x", "line 2: no submission is from '123'"),
        ("4821,oob.score,1,x", "'oob.score' is not a question"),
        ("4821,oob_mask,3,x", "above the 2 of oob.oob_mask"),
        ("4821,total,1,", "needs a reason"),
        ("4821,total,-1,x", "not below 0"),
        ("4821,total,1,5,Half marks", "more cells than the heading"),
        ("4821,total,1,x\naq2@example.edu,Total,2,y", "already has another score"),
    ],
)
def test_a_faulty_override_names_its_fault(roster, tmp_path, rows, message):
    with pytest.raises(LabError, match=message):
        read_overrides(saved(tmp_path / "o.csv", HEADING + rows), roster, {"oob.oob_mask": 2})


def test_overrides_as_a_spreadsheet_saves_them(roster, tmp_path):
    text = "Appeals;;;\r\n\r\nReason;Score ;Student;Question\r\n"
    text += "Très bien;1,5;Zoë Núñez;OOB_MASK\r\n;;;\r\n"
    for encoding in ("utf-8-sig", "cp1252", "utf-16"):
        (tmp_path / "o.csv").write_bytes(text.encode(encoding))
        [(student, scores)] = read_overrides(
            tmp_path / "o.csv", roster, {"oob.oob_mask": 2}
        ).items()
        override = scores["oob.oob_mask"]
        assert (student.id, override.score, override.reason) == ("zn@example.edu", 1.5, "Très bien")


@given(st.integers(0, 500_000))
def test_a_number_reads_the_same_with_either_decimal_mark(cents):
    english = f"{cents / 100:,.2f}"
    for text in (english, english.translate(str.maketrans(",.", ".,")), english.replace(",", "")):
        assert parse_number(text, "here") == cents / 100
