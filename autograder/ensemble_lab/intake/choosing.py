"""Choosing, among a submission's files, the one that is meant as each module."""

import re
from collections.abc import Collection, Iterable, Mapping
from dataclasses import dataclass, field

from ensemble_kit import sources
from ensemble_lab.intake.listing import DAMAGE, Entry, Listing, Refused
from ensemble_lab.records import Status

MAX_SOURCE_MEGABYTES = 8
MAX_SOURCE_FILES = 500
# What browsers, file managers, editors and learning systems do to a file's name.
_ALTERED_NAME = re.compile(
    r"(?:copy of )?(.+?)(?: ?\(\d+\)|[ _-]\d+|[ _-]{1,3}copy| \(copy\)){0,4}\.py(?:\.txt|\.py)?",
    re.IGNORECASE,
)
OTHER_ARCHIVES = (".rar", ".7z", ".tar", ".gz", ".tgz", ".bz2", ".xz")


@dataclass
class Work:
    files: dict[str, str] = field(default_factory=dict)
    problems: list[tuple[Status, str]] = field(default_factory=list)
    undecided: list[str] = field(default_factory=list)  # Modules that must not get a score yet.


class _Reader:
    def __init__(self) -> None:
        self._texts: dict[Entry, str] = {}
        self._bytes = 0

    def text(self, entry: Entry) -> str:
        if entry not in self._texts:
            self._bytes += entry.size
            if self._bytes > MAX_SOURCE_MEGABYTES * 2**20 or len(self._texts) >= MAX_SOURCE_FILES:
                raise Refused(
                    f"Its Python files are more than {MAX_SOURCE_FILES}, or larger than "
                    f"{MAX_SOURCE_MEGABYTES} MB in all (reached at {entry.path})."
                )
            try:
                with entry.open() as stream:
                    self._texts[entry] = sources.decode(stream.read(entry.size))
            except DAMAGE as error:
                raise _Damaged(f"{entry.path} is damaged or locked ({error}).") from error
        return self._texts[entry]


class _Damaged(Exception):
    pass


def _original_stem(name: str) -> str:
    match = _ALTERED_NAME.fullmatch(name) if len(name) < 256 else None
    return match[1] if match else ""


def _some(paths: Iterable[str]) -> str:
    listed = list(paths)
    return ", ".join(listed[:8]) + (f" and {len(listed) - 8} more" if len(listed) > 8 else "")


def choose(listing: Listing, skeletons: Mapping[str, str]) -> Work:
    work, reader = Work(), _Reader()
    python = [entry for entry in listing.entries if _original_stem(entry.name)]
    chosen: dict[str, Entry] = {}
    missing = []
    for file, skeleton in skeletons.items():
        module = file.removesuffix(".py")
        candidates = [entry for entry in python if _original_stem(entry.name).lower() == module]
        candidates.sort(key=lambda entry: (entry.name != file, entry.path.count("/")))
        try:
            versions = {reader.text(entry).strip(): entry for entry in reversed(candidates)}
        except _Damaged as error:
            work.problems.append(("damaged", str(error)))
            work.undecided.append(module)
            continue
        # A blank or untouched copy is never what was meant, if there is another.
        begun = [entry for text, entry in versions.items() if text not in ("", skeleton.strip())]
        if not candidates:
            missing.append(module)
            continue
        chosen[file] = min(begun or candidates, key=candidates.index)
        if len(begun) > 1:
            found = _some(sorted(entry.path for entry in begun))
            work.problems.append(("ambiguous", f"{file} could be any of: {found}."))
            work.undecided.append(module)
    _report_missing(work, listing, missing, chosen.values())
    modules = {file: reader.text(entry) for file, entry in chosen.items()}
    helpers = _helpers(python, chosen.values())

    def read_helper(path: str) -> str:
        try:
            if len({reader.text(entry) for entry in helpers[path]}) == 1:
                return reader.text(helpers[path][0])
            found = _some(entry.path for entry in helpers[path])
            work.problems.append(("ambiguous", f"{path} could be any of: {found}."))
        except _Damaged as error:
            work.problems.append(("damaged", str(error)))
        name = path.partition("/")[0].removesuffix(".py")
        work.undecided += [file.removesuffix(".py") for file in modules if name in modules[file]]
        return ""

    work.files = sources.with_helpers(modules, helpers, read_helper)
    return work


def _report_missing(
    work: Work, listing: Listing, missing: list[str], used: Collection[Entry]
) -> None:
    unopened = [e.path for e in listing.entries if e.name.lower().endswith(OTHER_ARCHIVES)]
    obstacles = listing.unreadable + [f"{path} is not a zip" for path in unopened if missing]
    if obstacles:
        work.problems.append(("damaged", f"{_some(obstacles)}."))
        work.undecided += missing
    if missing:
        others = set(listing.entries).difference(used)
        paths = sorted((entry.path for entry in others), key=lambda path: (path.count("/"), path))
        note = f"No {_some(f'{module}.py' for module in missing)}."
        status: Status = "missing" if used else "empty"
        work.problems.append((status, f"{note} Other files found: {_some(paths) or 'none'}."))


def _helpers(python: list[Entry], chosen: Iterable[Entry]) -> dict[str, list[Entry]]:
    """The files beside or below the modules, by the path under which they would be imported."""
    found: dict[str, list[Entry]] = {}
    for folder in sorted({f"{entry.folder}/".lstrip("/") for entry in chosen}):
        for entry in python:
            if entry.path.startswith(folder):
                path = entry.path.removeprefix(folder)
                original = f"{path.removesuffix(entry.name)}{_original_stem(entry.name)}.py"
                # helpers_2.py is a name that can be imported; helpers-2.py is a renamed copy.
                importable = entry.name.removesuffix(".py").isidentifier()
                found.setdefault(path if importable else original, []).append(entry)
    return found
