"""What a worker may read: Python, the allowed libraries and `ensemble_kit`."""

import importlib.util
import sys
import sysconfig
from collections.abc import Iterable
from pathlib import Path

# A wheel install puts the answers in site-packages, which often lies inside the standard library.
_LEFT_OUT = {"site-packages", "dist-packages", "test", "idlelib", "ensurepip", "lib2to3"}


def standard_library() -> Path:
    return Path(sysconfig.get_path("stdlib"))


def readable_paths(libraries: Iterable[str]) -> list[Path]:
    found = [
        path
        for path in standard_library().iterdir()
        if path.name not in _LEFT_OUT and not path.name.startswith("config-") and path.exists()
    ]
    found += [Path(entry) for entry in sys.path if entry.endswith("lib-dynload")]
    for name in (*libraries, "ensemble_kit"):
        if (spec := importlib.util.find_spec(name)) and spec.origin:
            found += map(Path, spec.submodule_search_locations or [spec.origin])
    return [path for path in dict.fromkeys(found) if path.exists()]
