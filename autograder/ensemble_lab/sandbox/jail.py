"""For root: a small root folder that holds only what a worker may read.

It protects without Landlock, and lets an unprivileged user import from a Python in root's home.
"""

import os
import re
import shutil
from collections.abc import Iterable
from pathlib import Path

# Shared libraries, which can be gigabytes, are all loaded before a worker enters.
_UNNEEDED = re.compile(r"tests|include|.*\.opt-.*|.*\.(pyi|h)|lib[^.]*\.so.*")


def can_enter() -> bool:
    try:
        os.chroot("/")
    except OSError:
        return False
    return True


def build(jail: Path, readable: Iterable[Path]) -> Path:
    """Mirror each path at its usual place. Gives the folder for the workers' scratch folders."""
    mask = os.umask(0o022)
    try:
        for path in readable:
            target = jail / path.relative_to("/")
            target.parent.mkdir(parents=True, exist_ok=True)
            _mirror(str(path), str(target))
        scratch_parent = jail / "scratch"
        scratch_parent.mkdir(mode=0o711)
        # With this link, a scratch folder has the same path inside as outside.
        own_path = jail / jail.relative_to("/")
        own_path.parent.mkdir(parents=True, exist_ok=True)
        own_path.symlink_to("/")
    finally:
        os.umask(mask)
    return scratch_parent


def _mirror(source: str, target: str) -> None:
    if os.path.isdir(source):
        os.makedirs(target, exist_ok=True)
        for name in os.listdir(source):
            if not _UNNEEDED.fullmatch(name):
                _mirror(f"{source}/{name}", f"{target}/{name}")
    elif os.path.exists(source) and not _link(source, target):
        shutil.copy2(source, target)  # With its time, or its bytecode would count as stale.
        os.chmod(target, 0o555)


def _link(source: str, target: str) -> bool:
    """A link shares its file's mode, which must let others read it and not write it."""
    if os.stat(source).st_mode & 0o006 != 0o004 or os.path.islink(source):
        return False
    try:
        os.link(source, target)
    except OSError:
        return False
    return True
