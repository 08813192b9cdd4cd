"""Reading the official CIFAR-10 binary release, and splitting it as the lecture does."""

import hashlib
import tarfile
import zlib
from dataclasses import dataclass
from pathlib import Path, PurePosixPath

import numpy as np
from sklearn.model_selection import train_test_split

from ensemble_kit.errors import LabError
from ensemble_lab.lecture.settings import SPLIT

ARCHIVE = "cifar-10-binary.tar.gz"
URL = f"https://www.cs.toronto.edu/~kriz/{ARCHIVE}"
SHA1 = {
    "data_batch_1.bin": "aadd24acce27caa71bf4b10992e9e7b2d74c2540",
    "data_batch_2.bin": "c0ba65cce70568cd57b4e03e9ac8d2a5367c1795",
    "data_batch_3.bin": "1dd00a74ab1d17a6e7d73e185b69dbf31242f295",
    "data_batch_4.bin": "aab85764eb3584312d3c7f65fd2fd016e36a258e",
    "data_batch_5.bin": "26e2849e66a845b7f1e4614ae70f4889ae604628",
    "test_batch.bin": "67eb016db431130d61cd03c7ad570b013799c88c",
}
_TRAINING_IMAGES = 50_000
_RECORD_BYTES = 1 + 3 * 32 * 32


@dataclass(frozen=True)
class Images:
    pixels: np.ndarray  # (N, height, width, channel)
    labels: np.ndarray
    source_ids: np.ndarray


def read_records(source: Path) -> np.ndarray:
    """All 60,000 records, from the archive, its unpacked folder, or a folder that holds either."""
    unpacked = [folder for folder in (source, source / "cifar-10-batches-bin") if folder.is_dir()]
    files = {path.name: path.read_bytes() for f in unpacked for n in SHA1 for path in f.glob(n)}
    archive = source / ARCHIVE if source.is_dir() else source
    if not files and archive.exists():
        files = _read_archive(archive)
    for name, sha1 in SHA1.items():
        if name not in files:
            raise LabError(f"{source} has no {name}. It should hold CIFAR-10's binary version.")
        if hashlib.sha1(files[name]).hexdigest() != sha1:
            raise LabError(f"{name} in {source} is damaged: its SHA-1 is not the official one.")
    return np.frombuffer(b"".join(files[n] for n in SHA1), np.uint8).reshape(-1, _RECORD_BYTES)


def _read_archive(path: Path) -> dict[str, bytes]:
    files = {}
    try:
        with tarfile.open(path) as archive:
            for member in archive:
                name = PurePosixPath(member.name).name
                if name in SHA1 and (stream := archive.extractfile(member)):
                    files[name] = stream.read()
    except (tarfile.TarError, EOFError, OSError, zlib.error) as error:
        raise LabError(f"{path} is damaged. Delete it and download it again.") from error
    return files


def split(records: np.ndarray) -> dict[str, Images]:
    """The training, validation and reserved images, in the order that the lecture has them."""
    training, test = records[:_TRAINING_IMAGES], records[_TRAINING_IMAGES:]

    def stratified(source: np.ndarray, ids: np.ndarray, **size: int) -> list[np.ndarray]:
        return list(train_test_split(ids, stratify=source[ids, 0], random_state=SPLIT.seed, **size))

    def images(source: np.ndarray, ids: np.ndarray) -> Images:
        pixels = source[ids, 1:].reshape(-1, 3, 32, 32).transpose(0, 2, 3, 1)
        return Images(np.ascontiguousarray(pixels), source[ids, 0], ids)

    pool_size = SPLIT.train + SPLIT.validation
    pool, _ = stratified(training, np.arange(len(training)), train_size=pool_size)
    train, validation = stratified(training, pool, test_size=SPLIT.validation)
    reserved, _ = stratified(test, np.arange(len(test)), train_size=SPLIT.reserved)
    return {
        "train": images(training, train),
        "validation": images(training, validation),
        "reserved": images(test, reserved),
    }
