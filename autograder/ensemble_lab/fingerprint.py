"""What a stored result depends on. It is reused only while all of that stays the same."""

import hashlib
import os
import platform
from importlib.metadata import version
from pathlib import Path

import msgspec

import ensemble_kit
from ensemble_kit.assignment import package_name
from ensemble_kit.data import MANIFEST
from ensemble_kit.limits import Limits
from ensemble_lab import material, paths
from ensemble_lab.intake.choosing import Work


def _digest(value: object) -> str:
    return hashlib.sha256(repr(value).encode(errors="backslashreplace")).hexdigest()


def of_grader(assignment: str, limits: Limits, confined: bool) -> str:
    own_code = [
        *Path(ensemble_kit.__file__).parent.glob("*.py"),
        *paths.PACKAGE.glob("*.py"),
        *(paths.PACKAGE / "sandbox").glob("*.py"),
    ]
    course = [
        *(paths.QUESTIONS / assignment).rglob("*.py"),
        *(paths.QUESTIONS / assignment).glob("*.json"),
        *(paths.SOLUTIONS / assignment).glob("*.py"),
        *(paths.SOLUTIONS / "mistakes" / assignment).glob("*.py"),
        paths.DATA / MANIFEST,
    ]
    files = sorted((path.name, path.read_bytes()) for path in (*own_code, *course))
    libraries = map(package_name, material.assignment(assignment).requirements)
    versions = platform.python_version(), *map(version, libraries)
    seed = os.environ.get("ENSEMBLE_LAB_TEST_SEED")
    return _digest((files, msgspec.to_builtins(limits), confined, versions, seed))


def of_work(work: Work, grader: str) -> str:
    return _digest((work, grader))
