"""The judge's account of a submission's top-level code, which each of its workers runs again."""

from collections.abc import Mapping

from ensemble_kit.checks.feedback import printable
from ensemble_kit.judge import versions
from ensemble_kit.workers.limits import ALL_IMPORTS_SECONDS, STATEMENT_SECONDS, Budget
from ensemble_kit.workers.messages import Begin, Compiled, Skip

_RESTART_SECONDS = 0.5
_MAX_NOTES = 40
_MAX_REWRITES = _MAX_COMPILED = 20


class TopLevel:
    def __init__(self, time_factor: float) -> None:
        self._time_factor = time_factor
        self._allowance = Budget(ALL_IMPORTS_SECONDS * time_factor)
        self._skips: dict[tuple[str, int], Skip] = {}
        self._rewrites: dict[tuple[str, ...], dict[str, str]] = {}
        self.stopped: dict[tuple[str, int], str] = {}
        self.compiled: dict[int, bytes] = {}
        self.is_public = True  # No worker so far has seen a hidden input or the reference's code.

    @property
    def is_hurried(self) -> bool:
        """The second half of the allowance is kept for what the functions need."""
        return self._allowance.left < self._allowance.seconds / 2

    def statement_budget(self) -> Budget:
        return Budget(STATEMENT_SECONDS * self._time_factor, within=self._allowance)

    def stop(self, statement: Begin, how: str) -> bool:
        """Have later workers skip a statement. Says whether there is time for another."""
        self.stopped[statement.file, statement.position] = f"your code {how}."
        self._allowance.charge(computing=_RESTART_SECONDS * self._time_factor)
        return not self._allowance.is_spent

    def note(self, skip: Skip) -> None:
        if len(self._skips) <= _MAX_NOTES:
            self._skips.setdefault((skip.file, skip.line), skip)

    def keep(self, compiled: Compiled) -> None:
        """A worker could put anything in it, so none that knows a secret passes one on."""
        if self.is_public and len(self.compiled) < _MAX_COMPILED:
            self.compiled.setdefault(compiled.source_hash, compiled.frozen_steps)

    def in_older_syntax(self, texts: list[str]) -> dict[str, str]:
        key = tuple(texts)
        if key not in self._rewrites and len(self._rewrites) < _MAX_REWRITES:
            self._rewrites[key] = versions.in_older_syntax(texts)
        return self._rewrites.get(key, {})

    def notes(self, files: Mapping[str, str]) -> list[str]:
        """Each names a line, gives the cause, and then quotes the line."""
        lines = {file: files.get(file, "").split("\n") for file, _ in self._skips}
        found = [
            f"{skip}\n    {lines[file][line - 1].strip()[:200]}"
            for (file, line), skip in sorted(self._skips.items())
            if 0 < line <= len(lines[file])
        ]
        found[_MAX_NOTES:] = ["More lines were skipped."] * (len(found) > _MAX_NOTES)
        return list(map(printable, found))
