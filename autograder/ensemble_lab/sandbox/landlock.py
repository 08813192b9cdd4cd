"""The Landlock layer: which files a worker may open. It needs no privilege."""

import os
from collections.abc import Iterable
from pathlib import Path

from py_landlock import AccessFs, LandlockError, abi
from py_landlock import landlock_sys as kernel

_READ = AccessFs.READ_FILE | AccessFs.READ_DIR
_DISCARD = AccessFs.READ_FILE | AccessFs.WRITE_FILE
_OWN = (
    _READ
    | AccessFs.WRITE_FILE
    | AccessFs.TRUNCATE
    | AccessFs.MAKE_REG
    | AccessFs.MAKE_DIR
    | AccessFs.REMOVE_FILE
    | AccessFs.REMOVE_DIR
    | AccessFs.REFER
)


def is_available() -> bool:
    try:
        kernel.get_abi_version()
    except LandlockError:
        return False
    return True


class Rules:
    """Worked out once, since the library's own builder takes milliseconds in every worker."""

    def __init__(self, readable: Iterable[Path], listable: Path) -> None:
        version = kernel.get_abi_version()
        handled = abi.get_supported_fs(version)
        self._ruleset = kernel.RulesetAttr(
            handled, abi.get_supported_net(version), abi.get_supported_scope(version)
        )
        self._own = handled & _OWN
        self._rules = [(str(p), _READ if p.is_dir() else AccessFs.READ_FILE) for p in readable]
        self._rules.append((str(listable), AccessFs.READ_DIR))

    def apply(self, folder: str) -> None:
        ruleset = kernel.create_ruleset(self._ruleset)
        for path, access in (*self._rules, (folder, self._own), (os.devnull, _DISCARD)):
            descriptor = os.open(path, os.O_PATH)
            kernel.add_rule(ruleset, kernel.PathBeneathAttr(access, descriptor))
            os.close(descriptor)
        kernel.restrict_self(ruleset, None)
        os.close(ruleset)
