"""The files that a run was given are used by later runs too, so a regrade cannot drop them."""

from pathlib import Path

import msgspec

from ensemble_kit.errors import LabError
from ensemble_kit.files import replace_file

_FILE = "inputs.json"


class Inputs(msgspec.Struct):
    assignment: str
    policy: str | None = None
    overrides: str | None = None
    gradebook: str | None = None
    column: str | None = None
    format: int = 1

    def with_earlier(self, out: Path, forget: bool) -> "Inputs":
        """Fill in what was not given this time."""
        try:
            earlier = msgspec.json.decode((out / _FILE).read_bytes(), type=Inputs)
        except FileNotFoundError:
            return self
        except ValueError as error:
            if forget:
                return self
            raise LabError(
                f"{out / _FILE} is damaged. Give its files again, with --forget."
            ) from error
        if earlier.assignment != self.assignment:
            raise LabError(f"{out} holds the grades for {earlier.assignment}. Change --out.")
        if forget:
            return self
        given = {key: value for key, value in msgspec.structs.asdict(self).items() if value}
        merged = msgspec.structs.replace(earlier, **given)
        for kind, path in merged.files.items():
            if not path.exists():
                raise LabError(
                    f"The last run used --{kind} {path}, which is gone. Give its new place, or "
                    "pass --forget to use only the files that you name now."
                )
        return merged

    @property
    def files(self) -> dict[str, Path]:
        named = {"policy": self.policy, "overrides": self.overrides, "gradebook": self.gradebook}
        return {kind: Path(path) for kind, path in named.items() if path}

    def save(self, out: Path) -> None:
        replace_file(out / _FILE, msgspec.json.encode(self))
