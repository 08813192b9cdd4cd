"""Which files belong to a student's work, and what their text is."""

import re
from collections.abc import Callable, Iterable, Mapping

from bs4.dammit import UnicodeDammit

_KIT_NAMES = {"lab", "lab_figures", "all_modules", "tests", "ensemble_kit"}
_TOOL_FOLDERS = {"__MACOSX", "__pycache__", "site-packages", "node_modules", "ensemble_kit"}
SUBMISSION_SUFFIX = "-submission.zip"
ENVIRONMENT_MARKERS = {"pyvenv.cfg", "conda-meta"}


def is_clutter(name: str) -> bool:
    """A file or folder that a tool made, and that never holds the work."""
    return name.startswith(".") or name in _TOOL_FOLDERS


def to_text(content: bytes) -> str:
    return UnicodeDammit(content, user_encodings=["utf-8", "windows-1252"]).unicode_markup or ""


def decode(source: bytes) -> str:
    return re.sub("\r\n?", "\n", to_text(source))


def with_helpers(
    modules: Mapping[str, str], others: Iterable[str], read: Callable[[str], str]
) -> dict[str, str]:
    """The modules, and those of the other .py files (by relative path) that they could import."""
    waiting: dict[str, list[str]] = {}
    for path in others:
        top_name = path.partition("/")[0].removesuffix(".py")
        if path not in modules and top_name not in _KIT_NAMES:
            waiting.setdefault(top_name, []).append(path)
    files = dict(modules)
    unread = list(files.values())
    while unread and waiting:
        # Any mention counts: that is sure to cover every way of importing.
        for name in waiting.keys() & re.findall(r"\w+", unread.pop()):
            for path in waiting.pop(name):
                files[path] = read(path)
                unread.append(files[path])
    return dict(sorted(files.items()))
