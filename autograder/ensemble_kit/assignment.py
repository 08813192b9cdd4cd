"""An assignment's settings, as its assignment.json states them."""

from pathlib import Path

import msgspec

from ensemble_kit.errors import LabError

SETTINGS_FILE = "assignment.json"


class Assignment(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    name: str
    title: str
    libraries: tuple[str, ...]  # What students may import besides the standard library.
    questions: tuple[str, ...]  # As module.function, in the handout's order.

    @property
    def modules(self) -> list[str]:
        return list(dict.fromkeys(question.partition(".")[0] for question in self.questions))


def read_assignment(folder: Path) -> Assignment:
    path = folder / SETTINGS_FILE
    try:
        return msgspec.json.decode(path.read_text("utf-8-sig"), type=Assignment)
    except (OSError, ValueError) as error:
        raise LabError(f"{path} cannot be read: {error}") from error
