"""Where student code runs: confined and probed, unless the instructor chooses to trust it."""

import contextlib
import sys
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING

from ensemble_kit.errors import LabError
from ensemble_kit.workers.launch import Forker, Launcher, unconfined_launcher
from ensemble_kit.workers.limits import Limits
from ensemble_kit.workers.worker import Workers
from ensemble_kit.workers.workfolder import work_folder
from ensemble_lab.course.master import Master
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
class Sandbox:
    """All that a judge's process needs in order to start workers of its own."""

    master: Master
    limits: Limits
    folder: Path
    is_confined: bool
    kept_jail: Path | None

    @cached_property
    def confinement(self) -> "Confinement | None":
        """Set up when first needed, which a run that grades nobody never comes to."""
        if not self.is_confined:
            return None
        from ensemble_lab.sandbox.confinement import Confinement

        return Confinement.strongest(self.master.assignment.needed, self.folder, self.kept_jail)

    def workers(self, judge_number: int = 0, trunk: Launcher | None = None) -> Workers:
        """The caller closes its launcher."""
        assignment, limits = self.master.assignment, self.limits
        preload = assignment.imported_first
        if self.confinement is None:
            launcher = unconfined_launcher(preload, limits, trunk)
            return Workers(launcher, limits, self.folder, assignment)
        forker = Forker(preload, limits, self.confinement.for_judge(judge_number), trunk)
        return Workers(forker, limits, self.confinement.scratch_parent, assignment)

    def prove_confinement(self, workers: Workers, container_secrets: Sequence[Path] = ()) -> None:
        """In a disposable container, `container_secrets` is all that there is to protect."""
        if self.confinement is None:
            return
        master, course = self.master, self.master.course
        solution = course.files(f"solutions/{master.name}")[f"{master.assignment.modules[0]}.py"]
        secrets = {"the solutions": solution, "the tests": master.questions[0].path}
        for name in sorted(master.toolbox.data_used.difference(master.assignment.data)):
            secrets[f"the data {name}"] = course.data.folder_of(f"{name}.npz") / f"{name}.npz"
        secrets |= {path.name: path for path in container_secrets}
        # That a worker cannot read a file which is not there would prove nothing.
        for path in (path for path in secrets.values() if not path.is_file()):
            raise LabError(f"Confinement cannot be proved, since {path} does not exist.")
        try:
            holes = find_holes(workers, secrets, disposable=bool(container_secrets))
        except LabError as error:
            raise Unconfined(str(error).removesuffix(".")) from error
        if holes:
            causes = "; ".join(self.confinement.missing_layers()) or "the probe found a way out"
            raise Unconfined(f"{causes}. It could {', '.join(holes)}")


@contextlib.contextmanager
def open_sandbox(
    master: Master, limits: Limits, trust: bool, kept_jail: Path | None = None
) -> Iterator[Sandbox]:
    master.assignment.require_libraries()
    if not trust and sys.platform != "linux":
        raise Unconfined(f"confinement needs Linux, and this is {sys.platform}")
    with work_folder() as folder:
        yield Sandbox(master, limits, folder, not trust, kept_jail)


@contextlib.contextmanager
def proven_workers(
    master: Master,
    limits: Limits,
    trust: bool,
    container_secrets: Sequence[Path] = (),
    kept_jail: Path | None = None,
) -> Iterator[Workers]:
    """For a command that runs a single submission."""
    with open_sandbox(master, limits, trust, kept_jail) as sandbox:
        workers = sandbox.workers()
        with contextlib.closing(workers.launcher):
            sandbox.prove_confinement(workers, container_secrets)
            yield workers
