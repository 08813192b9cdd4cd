"""Where student code runs: confined and probed, unless the instructor chooses to trust it."""

import contextlib
import sys
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING

from ensemble_kit.assignment import Assignment
from ensemble_kit.errors import LabError
from ensemble_kit.launch import Forker, unconfined_launcher
from ensemble_kit.limits import Limits
from ensemble_kit.session import Workshop
from ensemble_kit.workfolder import work_folder
from ensemble_lab import paths
from ensemble_lab.sandbox.probe import find_holes

if TYPE_CHECKING:
    from ensemble_lab.sandbox.confinement import Confinement


class Unconfined(LabError):
    def __init__(self, cause: str) -> None:
        super().__init__(
            f"Student code cannot be confined here: {cause}.\n"
            "Grade on Linux, in WSL 2, or in a container built from the project's Containerfile "
            "(see docs/confinement.md).\n"
            "If you trust every submission with your files, pass --trust-submissions."
        )


@dataclass(frozen=True)
class Premises:
    """All that a judge's process needs in order to open a workshop of its own."""

    assignment: Assignment
    limits: Limits
    folder: Path
    confinement: "Confinement | None"

    def workshop(self, judge_number: int = 0) -> Workshop:
        """The caller closes its launcher."""
        preload, limits = self.assignment.imported_first, self.limits
        if self.confinement is None:
            return Workshop(
                unconfined_launcher(preload, limits), limits, self.folder, self.assignment
            )
        forker = Forker(preload, limits, self.confinement.for_judge(judge_number))
        return Workshop(forker, limits, self.confinement.scratch_parent, self.assignment)

    def prove_confinement(self, workshop: Workshop, container_secrets: Sequence[Path] = ()) -> None:
        """In a disposable container, `container_secrets` is all that there is to protect."""
        if self.confinement is None:
            return
        name, first = self.assignment.name, self.assignment.questions[0]
        secrets = {
            "the solutions": paths.SOLUTIONS / name / f"{self.assignment.modules[0]}.py",
            "the tests": paths.QUESTIONS / name / f"{first}.py",
            "the reserved data": paths.DATA / "reserved" / "labels.npz",
        } | {path.name: path for path in container_secrets}
        try:
            holes = find_holes(workshop, secrets, disposable=bool(container_secrets))
        except LabError as error:
            raise Unconfined(str(error).removesuffix(".")) from error
        if holes:
            causes = "; ".join(self.confinement.missing_layers()) or "the probe found a way out"
            raise Unconfined(f"{causes}. It could {', '.join(holes)}")


@contextlib.contextmanager
def open_premises(assignment: Assignment, limits: Limits, trust: bool) -> Iterator[Premises]:
    assignment.require_libraries()
    if not trust and sys.platform != "linux":
        raise Unconfined(f"confinement needs Linux, and this is {sys.platform}")
    with work_folder() as folder:
        confinement = None
        if not trust:
            from ensemble_lab.sandbox.confinement import Confinement

            confinement = Confinement.strongest(
                (*assignment.libraries, *assignment.dependencies), folder
            )
        yield Premises(assignment, limits, folder, confinement)


@contextlib.contextmanager
def proven_workshop(
    assignment: Assignment, limits: Limits, trust: bool, container_secrets: Sequence[Path] = ()
) -> Iterator[Workshop]:
    """For a command that runs a single submission."""
    with open_premises(assignment, limits, trust) as premises:
        workshop = premises.workshop()
        with contextlib.closing(workshop.launcher):
            premises.prove_confinement(workshop, container_secrets)
            yield workshop
