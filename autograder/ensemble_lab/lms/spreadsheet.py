"""CSV files as spreadsheets save them, and cells that a spreadsheet will not run."""

import codecs
import csv
import io
import re
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path

from ensemble_kit.errors import LabError
from ensemble_kit.sources import to_text

MAX_MEGABYTES = 64
_NUMBER = r"(\d{1,9}([.,]\d*)?|[.,]\d+)([eE][+-]?\d\d?)?"


def read_text(path: Path) -> str:
    if path.stat().st_size > MAX_MEGABYTES * 2**20:
        raise LabError(f"{path} is larger than {MAX_MEGABYTES} MB.")
    content = path.read_bytes()
    if content.startswith((b"PK\3\4", b"\xd0\xcf\x11\xe0")):
        raise LabError(f"{path} is a workbook. Save it as CSV.")
    return to_text(content)


@dataclass
class Sheet:
    """The heading and the rows below it, without blank ones."""

    path: Path
    heading: list[str]
    rows: dict[int, list[str]]  # By line number, and at least as long as the heading.
    delimiter: str
    has_bom: bool

    @property
    def titles(self) -> list[str]:
        return titles_of(self.heading)

    def where(self, line: int) -> str:
        return f"{self.path}, line {line}"

    def to_bytes(self) -> bytes:
        content = csv_bytes([self.heading, *self.rows.values()], self.delimiter)
        return codecs.BOM_UTF8 * self.has_bom + content


def titles_of(heading: Sequence[str]) -> list[str]:
    return [" ".join(cell.split()).casefold() for cell in heading]


def read_sheet(
    path: Path, starts_table: Callable[[list[str], list[str]], bool], wanted: str
) -> Sheet:
    """`starts_table` gets a row's titles and the row below it, and knows the heading."""
    text = read_text(path)
    fault = ""
    for delimiter in ",;\t|":
        reader = csv.reader(io.StringIO(text, newline=""), delimiter=delimiter)
        try:
            rows = [(reader.line_num, row) for row in reader if any(map(str.strip, row))]
        except csv.Error as error:
            fault = f" Line {reader.line_num}: {error}."
            continue
        for position, (_, heading) in enumerate(rows[:20]):
            below = rows[position + 1 :]
            if starts_table(titles_of(heading), below[0][1] if below else []):
                for line, row in below:
                    if any(map(str.strip, row[len(heading) :])):
                        raise LabError(
                            f"{path}, line {line} has more cells than the heading. "
                            f"Put quotes around any cell that holds {delimiter!r}."
                        )
                    row += [""] * (len(heading) - len(row))
                with path.open("rb") as file:
                    has_bom = file.read(3) == codecs.BOM_UTF8
                return Sheet(path, heading, dict(below), delimiter, has_bom)
    raise LabError(f"{path} should be {wanted}.{fault}")


def parse_number(text: str, where: str) -> float:
    """With a decimal point or a decimal comma. 1,000 could be either, so it is refused."""
    cell = text.strip().removeprefix("+")
    if re.fullmatch(r"[1-9]\d{0,2}(,\d{3})+\.\d+", cell):
        cell = cell.replace(",", "")
    elif re.fullmatch(r"[1-9]\d{0,2}(\.\d{3})+,\d+", cell):
        cell = cell.replace(".", "")
    if re.fullmatch(r"[1-9]\d{0,2},\d{3}", cell) or not re.fullmatch(_NUMBER, cell):
        raise LabError(f"{where}: {text!r} should be a plain number such as 87.5, and not below 0.")
    return float(cell.replace(",", "."))


def as_text(cell: str) -> str:
    """A spreadsheet would run a cell that starts like a formula."""
    return f"'{cell}" if cell.lstrip().startswith(("=", "+", "-", "@")) else cell


def csv_bytes(rows: Iterable[Sequence[str]], delimiter: str = ",") -> bytes:
    text = io.StringIO()
    csv.writer(text, delimiter=delimiter).writerows(rows)
    return text.getvalue().encode(errors="replace")
