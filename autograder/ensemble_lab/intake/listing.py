"""Listing a submission's folders and zips, within limits. Nothing is extracted to its own path."""

import contextlib
import io
import lzma
import os
import posixpath
import re
import shutil
import stat
import tempfile
import zipfile
import zlib
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import IO, Any

from ensemble_kit.sources import ENVIRONMENT_MARKERS, SUBMISSION_SUFFIX, is_clutter

Members = list[tuple[str, zipfile.ZipInfo]]
MAX_FILES = 200_000
MAX_MEGABYTES = 1024
MAX_NESTED_ZIPS = 4
MAX_ZIPS = 50
MAX_FOLDER_DEPTH = 40
_MAX_INDEX_BYTES = 48 * 2**20
DAMAGE = (
    zipfile.BadZipFile,
    zlib.error,
    lzma.LZMAError,
    EOFError,
    OSError,
    ValueError,
    RuntimeError,  # A password, or an unsupported kind of compression.
)


class Refused(Exception):
    """The submission is past a limit, or reaches outside itself."""


@dataclass(frozen=True)
class Entry:
    path: str  # With forward slashes. A zip counts as a folder.
    size: int
    open: Callable[[], IO[bytes]]

    @property
    def name(self) -> str:
        return posixpath.basename(self.path)

    @property
    def folder(self) -> str:
        return posixpath.dirname(self.path)


class _CappedReads(io.BufferedReader):
    """ZipFile reads and parses its whole index at once, before any count can be checked."""

    def read(self, size: int | None = -1, /) -> bytes:
        if size and size > _MAX_INDEX_BYTES:
            raise Refused(f"It holds more than {MAX_FILES:,} files.")
        return super().read(size)


class Listing(contextlib.ExitStack):
    """The entries can be opened until this is closed."""

    def __init__(self) -> None:
        super().__init__()
        self.entries: list[Entry] = []
        self.unreadable: list[str] = []
        self._files = self._bytes = self._zips = 0

    def add(self, found: list[Entry], nesting: int = 0) -> None:
        self._bytes += sum(entry.size for entry in found)
        if self._bytes > MAX_MEGABYTES * 2**20:
            raise Refused(f"It unpacks to more than {MAX_MEGABYTES:,} MB.")
        kits = {entry.folder for entry in found if entry.name == "lab.py"}
        for entry in found:
            if not entry.name.lower().endswith(".zip"):
                self.entries.append(entry)
            elif entry.folder in kits and entry.name.endswith(SUBMISSION_SUFFIX):
                continue  # An earlier product of the files beside it.
            else:
                try:
                    self.add(self._open_zip(entry, nesting), nesting + 1)
                except DAMAGE as error:
                    self.unreadable.append(f"{entry.path} is damaged or locked ({error})")

    def add_members(self, archive: zipfile.ZipFile, members: Members) -> None:
        """A student's share of a zip that holds the whole class."""
        self._count(len(members))
        try:
            found = _zip_entries(archive, members, "")
        except DAMAGE as error:
            self.unreadable.append(f"The download is damaged here ({error})")
        else:
            self.add(found)

    def add_path(self, path: Path, shown_as: str) -> None:
        try:
            found = list(self._folder_entries(path)) if path.is_dir() else [_file(path, shown_as)]
        except OSError as error:
            self.unreadable.append(f"{path.name} cannot be read ({error.strerror})")
        else:
            self.add(found)

    def _count(self, files: int) -> None:
        self._files += files
        if self._files > MAX_FILES:
            raise Refused(f"It holds more than {MAX_FILES:,} files.")

    def _folder_entries(self, top: Path, inside: str = "") -> Iterator[Entry]:
        children = sorted(os.scandir(top / inside), key=lambda child: child.name)
        self._count(len(children))
        if inside and ENVIRONMENT_MARKERS.intersection(child.name for child in children):
            return
        _check_depth(inside)
        for child in children:
            path = posixpath.join(inside, child.name)
            if is_clutter(child.name):
                continue
            if child.is_symlink():
                if not Path(os.path.realpath(child)).is_relative_to(top.resolve()):
                    raise Refused(f"The link {path} points outside it.")
                if not os.path.isfile(child):
                    continue
            if child.is_dir():
                yield from self._folder_entries(top, path)
            elif child.is_file():
                yield _file(Path(child), path)

    def _open_zip(self, entry: Entry, nesting: int) -> list[Entry]:
        self._zips += 1
        if nesting >= MAX_NESTED_ZIPS or self._zips > MAX_ZIPS:
            raise Refused(f"It nests zips over {MAX_NESTED_ZIPS} deep, or has over {MAX_ZIPS}.")
        stream: Any = self.enter_context(entry.open())
        if isinstance(stream, zipfile.ZipExtFile):  # Seeking in it would unpack it many times.
            packed, stream = stream, self.enter_context(tempfile.TemporaryFile())  # noqa: SIM115
            shutil.copyfileobj(packed, stream)
        archive = self.enter_context(zipfile.ZipFile(self.enter_context(_CappedReads(stream))))
        self._count(len(archive.infolist()))
        return _zip_entries(archive, members_of(archive), entry.path)


def members_of(archive: zipfile.ZipFile) -> Members:
    """Some Windows tools write backslashes, and some others start each path with a dot."""
    return [
        (info.filename.replace("\\", "/").removeprefix("./"), info) for info in archive.infolist()
    ]


def _zip_entries(archive: zipfile.ZipFile, members: Members, prefix: str) -> list[Entry]:
    environments = tuple(
        {
            posixpath.normpath(name).rpartition(marker)[0]
            for name, _ in members
            for marker in ENVIRONMENT_MARKERS
            if f"/{marker}" in name
        }
        - {""}
    )
    found = []
    for name, info in members:
        if not name or name.endswith("/"):
            continue
        if _leaves(name):
            raise Refused(f"The path {name} leads outside it.")
        name = posixpath.normpath(name)
        if name.startswith(environments) or any(map(is_clutter, name.split("/"))):
            continue
        _check_depth(name)
        if stat.S_ISLNK(info.external_attr >> 16):
            with archive.open(info) as link:
                target = link.read(4096).decode(errors="replace")
            if _leaves(posixpath.join(posixpath.dirname(name), target)):
                raise Refused(f"The link {name} points outside it.")
        else:
            path = posixpath.join(prefix, name)
            found.append(Entry(path, info.file_size, partial(archive.open, info)))
    return sorted(found, key=lambda entry: entry.path)


def _leaves(path: str) -> bool:
    return bool(re.match(r"/|[A-Za-z]:/|\.\.(/|$)", posixpath.normpath(path)))


def _check_depth(path: str) -> None:
    if path.count("/") > MAX_FOLDER_DEPTH:
        raise Refused(f"It nests folders more than {MAX_FOLDER_DEPTH} deep.")


def _file(path: Path, shown_as: str) -> Entry:
    return Entry(shown_as, path.stat().st_size, lambda: path.open("rb"))
