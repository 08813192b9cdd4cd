"""`ensemble-lab build-data`: from images and weights to the frozen arrays and their manifest."""

import hashlib
import io
import json
import platform
from dataclasses import asdict
from importlib.metadata import version
from pathlib import Path
from typing import Any

import numpy as np
from rich.progress import Progress

from ensemble_kit.data import FORMAT, MANIFEST
from ensemble_kit.files import replace_file
from ensemble_lab.lecture import cifar, encoder, forest, heads
from ensemble_lab.lecture.downloads import download
from ensemble_lab.lecture.settings import ENCODER, FOREST, HEADS, SPLIT

Arrays = dict[str, np.ndarray]


def build_data(out: Path, cifar_source: Path | None, weights: Path | None) -> None:
    cifar_source = cifar_source or download(
        cifar.URL, cifar.ARCHIVE, "If you have a copy, pass --cifar DIR."
    )
    parts = cifar.split(cifar.read_records(cifar_source))
    model = encoder.load_encoder(
        weights
        or download(encoder.URL, "resnet18.safetensors", "If you have a copy, pass --weights FILE.")
    )
    labels = {part: images.labels for part, images in parts.items()}
    with Progress() as progress:
        features = {}
        for part, images in parts.items():
            batches = progress.track(
                encoder.encode_batches(model, images.pixels),
                total=-(-len(images.pixels) // ENCODER.batch),
                description=f"Encoding the {part} images",
            )
            features[part] = np.concatenate(list(batches))
        fitting = progress.add_task(f"Fitting {FOREST.trees} trees", total=None)
        trees = forest.fit_forest(features["train"], labels["train"])
        progress.update(fitting, total=1, completed=1)
        seeds = progress.track(HEADS.seeds, description="Training the heads")
        committee = [heads.train_head(seed, features, labels) for seed in seeds]

    files: dict[str, Arrays] = {"images": {"validation_pixels": parts["validation"].pixels}}
    for part, images in parts.items():
        contents = {
            "features": {part: features[part]},
            "labels": {part: images.labels, f"{part}_source_ids": images.source_ids},
            "forest": {part: forest.tree_labels(trees, features[part])},
        }
        if part != "train":
            contents["heads"] = {part: np.stack([head.probabilities[part] for head in committee])}
        for name, arrays in contents.items():
            files.setdefault(f"reserved/{name}" if part == "reserved" else name, {}).update(arrays)
    files["forest"]["draw_counts"] = forest.draw_counts(trees)
    _write(out, files, [head.best_epoch for head in committee])


def _write(out: Path, files: dict[str, Arrays], best_epochs: list[int]) -> None:
    libraries = ("numpy", "scikit-learn", "torch", "torchvision")
    manifest: dict[str, Any] = {
        "format": FORMAT,
        "platform": f"{platform.system()} {platform.machine()}",
        "versions": {"python": platform.python_version()} | {n: version(n) for n in libraries},
        "cifar_sha1": cifar.SHA1,
        "settings": {type(s).__name__.lower(): asdict(s) for s in (SPLIT, ENCODER, FOREST, HEADS)},
        "best_epochs": best_epochs,
        "files": {},
    }
    for name, arrays in sorted(files.items()):
        archive = io.BytesIO()
        np.savez_compressed(archive, **arrays)  # type: ignore[arg-type]
        replace_file(out / f"{name}.npz", archive.getvalue())
        manifest["files"][f"{name}.npz"] = {
            "sha256": hashlib.sha256(archive.getvalue()).hexdigest(),
            "arrays": {key: f"{array.dtype} {array.shape}" for key, array in arrays.items()},
        }
    replace_file(out / MANIFEST, (json.dumps(manifest, indent=2) + "\n").encode())
