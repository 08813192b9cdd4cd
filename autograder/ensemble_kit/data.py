"""Loading the frozen lecture arrays. This needs only NumPy."""

import hashlib
import io
import json
from pathlib import Path
from typing import Any

import numpy as np

from ensemble_kit.errors import LabError

MANIFEST = "manifest.json"
FORMAT = 1
CLASSES = ("airplane", "automobile", "bird", "cat", "deer", "dog", "frog", "horse", "ship", "truck")
_REMEDY = "Restore it from a fresh copy."


class LectureData:
    """A folder of .npz files, each checked against the manifest before it is opened."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self._loaded: dict[str, dict[str, np.ndarray]] = {}
        path = folder / MANIFEST
        try:
            self.manifest: dict[str, Any] = json.loads(path.read_bytes())
            version = self.manifest["format"]
            self._hashes = {name: file["sha256"] for name, file in self.manifest["files"].items()}
        except (OSError, ValueError, LookupError, TypeError, AttributeError) as error:
            raise LabError(f"{path} is missing or damaged ({error}). {_REMEDY}") from error
        if version != FORMAT:
            raise LabError(f"{path} has format {version}, but this version reads {FORMAT}.")

    def read(self, file_name: str) -> bytes:
        path = self.folder / file_name
        try:
            content = path.read_bytes()
        except OSError as error:
            raise LabError(f"{path} cannot be read ({error.strerror}). {_REMEDY}") from error
        if hashlib.sha256(content).hexdigest() != self._hashes.get(file_name):
            raise LabError(f"{path} is damaged: its SHA-256 is not the manifest's. {_REMEDY}")
        return content

    def load(self, name: str) -> dict[str, np.ndarray]:
        """The read-only arrays of one file, such as "forest". Labels and counts are int64."""
        if name not in self._loaded:
            with np.load(io.BytesIO(self.read(f"{name}.npz")), allow_pickle=False) as stored:
                arrays = dict(stored)
            for key, array in arrays.items():
                # In uint8, natural code turns -1 into 255. Only pixels stay narrow.
                if array.dtype.kind in "iu" and not key.endswith("pixels"):
                    arrays[key] = array.astype(np.int64)
                arrays[key].flags.writeable = False
            self._loaded[name] = arrays
        return self._loaded[name]
