"""What the kit and the autograder both draw on: folders, data and requirements."""

import json
from collections.abc import Iterable
from importlib import metadata
from pathlib import Path

from ensemble_kit.assignment import Assignment, package_name
from ensemble_kit.data import MANIFEST
from ensemble_lab import material, paths


def folder_contents(folder: Path, prefix: str) -> dict[str, bytes]:
    inside = (path.relative_to(folder) for path in sorted(folder.rglob("*")) if path.is_file())
    return {
        f"{prefix}{path.as_posix()}": (folder / path).read_bytes()
        for path in inside
        if not any(part.startswith(".") or part == "__pycache__" for part in path.parts)
    }


def data_contents(names: Iterable[str], prefix: str) -> dict[str, bytes]:
    """Some of the data files, with a manifest that lists just those."""
    data = material.lecture_data()
    files = {f"{name}.npz": data.read(f"{name}.npz") for name in names}
    manifest = data.manifest | {"files": {name: data.manifest["files"][name] for name in files}}
    files[MANIFEST] = json.dumps(manifest, indent=2).encode()
    files["CREDITS.md"] = (paths.DATA / "CREDITS.md").read_bytes()
    return {f"{prefix}{name}": content for name, content in files.items()}


def requirements(assignment: Assignment, packages: Iterable[str]) -> list[str]:
    """The assignment's own, and the named packages in the versions that this project asks for."""
    ours = {package_name(line): line for line in metadata.requires("ensemble-lab") or []}
    wanted = {name: ours.get(name, name) for name in packages}
    return sorted(
        (wanted | {package_name(line): line for line in assignment.requirements}).values()
    )
