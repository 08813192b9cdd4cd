"""Reading who handed in what, and when, from the names in a download."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from datetime import datetime
from itertools import takewhile

from dateutil import parser

from ensemble_kit.errors import LabError
from ensemble_kit.sources import to_text
from ensemble_lab.intake.choosing import OTHER_ARCHIVES
from ensemble_lab.intake.items import Item
from ensemble_lab.intake.submission import Student

_CANVAS = re.compile(
    r"(?:(?P<anonymous_late>LATE_)?anon_(?P<anonymous>[A-Za-z0-9]+)"
    r"|(?P<name>.*?)_(?P<late>LATE_|late_)?(?P<id>\d+))"
    r"_(?:\d+_(?P<file>.+)|(?:text|link)\.html)",
    re.DOTALL,
)
_MOODLE = re.compile(r"(?P<name>.*?)_(?P<id>\d+)_assignsubmission_[a-z]+_?(?P<file>.*)", re.DOTALL)
_BLACKBOARD = re.compile(
    r"(?P<owner>.+?)_attempt_(?P<time>\d{4}(?:-\d\d){5})(?:_(?P<file>.+)|\.txt)", re.DOTALL
)
_RECEIPT = re.compile(r"[^:\n]+: (?P<name>.*) \((?P<id>[^()]+)\)\s")
_BRIGHTSPACE = re.compile(
    r"(?P<id>\d+)-\d+ - (?P<name>.+?) - (?P<day>[^-]*\d{4}) (?P<hour>\d\d?)(?P<minute>\d\d)"
    r"\s?(?P<half>[AP]M)?(?: - (?P<file>.+))?",
    re.DOTALL,
)


@dataclass(frozen=True)
class Claim:
    """What an item's name says about it."""

    student: Student
    file: str
    time: datetime | None = None
    late: bool = False


Claims = dict[Item, Claim]


def _matching(pattern: re.Pattern[str], items: Sequence[Item]) -> dict[Item, re.Match[str]]:
    return {item: match for item in items if (match := pattern.fullmatch(item.name))}


def canvas(items: Sequence[Item]) -> Claims:
    return {
        item: Claim(
            Student(match["id"] or f"anon_{match['anonymous']}", match["name"] or ""),
            match["file"] or "text entry.html",
            late=bool(match["late"] or match["anonymous_late"]),
        )
        for item, match in _matching(_CANVAS, items).items()
        if not item.is_folder
    }


def moodle(items: Sequence[Item]) -> Claims:
    return {
        item: Claim(Student(match["id"], match["name"]), match["file"])
        for item, match in _matching(_MOODLE, items).items()
    }


def blackboard(items: Sequence[Item]) -> Claims:
    """The title and the user name may both hold underscores. A receipt says where they meet."""
    matches = _matching(_BLACKBOARD, items)
    words = zip(*(match["owner"].split("_")[:-1] for match in matches.values()), strict=False)
    title = "_".join(same[0] for same in takewhile(lambda column: len(set(column)) == 1, words))
    names = {}
    for item, match in matches.items():
        receipt = None if match["file"] else _RECEIPT.match(to_text(item.read()[:2000]))
        if receipt and match["owner"].endswith(f"_{receipt['id']}"):
            names[match["owner"]] = receipt["name"]
            title = min(title, match["owner"].removesuffix(f"_{receipt['id']}"), key=len)
    return {
        item: Claim(
            Student(match["owner"].removeprefix(f"{title}_"), names.get(match["owner"], "")),
            match["file"] or "receipt.txt",
            _time(item, "{}-{}-{} {}:{}:{}".format(*match["time"].split("-"))),
        )
        for item, match in matches.items()
    }


def brightspace(items: Sequence[Item]) -> Claims:
    return {
        item: Claim(
            Student(match["id"], match["name"]),
            match["file"] or "",
            _time(item, f"{match['day']} {match['hour']}:{match['minute']} {match['half'] or ''}"),
        )
        for item, match in _matching(_BRIGHTSPACE, items).items()
    }


def folders(items: Sequence[Item]) -> Claims:
    """A folder and a zip of the same name are one student's: it was unpacked in place."""
    claims = {}
    for item in items:
        if item.is_folder:
            claims[item] = Claim(Student(item.name), "")
        elif item.name.lower().endswith((".zip", *OTHER_ARCHIVES)):
            stem = item.name.rpartition(".")[0].removesuffix(".tar")
            claims[item] = Claim(Student(stem), item.name)
    return claims


def _time(item: Item, text: str) -> datetime:
    try:
        return parser.parse(text)
    except (ValueError, OverflowError) as error:
        raise LabError(
            f"The date in {item.name!r} cannot be read. Download it in English."
        ) from error


# The most distinctive first: a Moodle name can also fit Canvas's pattern.
SYSTEMS: dict[str, Callable[[Sequence[Item]], Claims]] = {
    "Moodle": moodle,
    "Blackboard": blackboard,
    "Brightspace": brightspace,
    "Canvas": canvas,
}
