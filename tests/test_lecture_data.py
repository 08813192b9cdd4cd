import hashlib
import io
import json
import platform
import shutil
import sys
import tarfile

import numpy as np
import pytest

from ensemble_lab.course.folder import SHIPPED
from support import COURSE, lab, run

DATA = COURSE.data
AS_BUILT = (sys.platform, platform.machine()) == ("linux", "x86_64")


@pytest.fixture
def data(tmp_path):
    return shutil.copytree((SHIPPED / "data"), tmp_path / "data")


def test_verify_shows_the_three_explained_differences_and_no_other():
    said = lab("verify")
    assert "32 are the same, 3 differ as expected, and 0 are wrong" in said
    assert "69.5 74.3 76.4" in said and "69.3 74.9 76.5" in said


def test_verify_fails_on_other_results_even_with_a_matching_manifest(data):
    arrays = dict(np.load(data / "forest.npz"))
    arrays["validation"][:25] = arrays["validation"][25:50]
    np.savez(data / "forest.npz", **arrays)
    manifest = json.loads((data / "manifest.json").read_text())
    digest = hashlib.sha256((data / "forest.npz").read_bytes()).hexdigest()
    manifest["files"]["forest.npz"]["sha256"] = digest
    (data / "manifest.json").write_text(json.dumps(manifest))
    lines = lab("verify", "--data", data, code=1).splitlines()
    assert any("Validation with 25" in line and "WRONG" in line for line in lines)


@pytest.mark.parametrize("file", ["heads.npz", "reserved/features.npz", "manifest.json"])
def test_a_damaged_or_missing_file_is_named(data, file):
    (data / file).write_bytes((data / file).read_bytes()[:-40])
    assert f"{data / file} is" in lab("verify", "--data", data, code=1)
    (data / file).unlink()
    assert str(data / file) in lab("verify", "--data", data, code=1)


def test_the_data_is_small_and_keeps_the_reserved_images_apart():
    assert sum(path.stat().st_size for path in (SHIPPED / "data").rglob("*")) < 25e6
    for file in DATA.manifest["files"]:
        for array in DATA.load(file.removesuffix(".npz")):
            assert array.startswith("reserved") == file.startswith("reserved/")
    labels = DATA.load("labels")
    assert not set(labels["train_source_ids"]) & set(labels["validation_source_ids"])
    assert np.bincount(labels["validation"]).tolist() == [100] * 10


def test_loading_needs_only_numpy():
    script = f"""
import sys, pathlib
before = set(sys.modules)
from ensemble_kit.data import Data
Data(pathlib.Path({str(SHIPPED / "data")!r})).load("heads")
loaded = {{name.split(".")[0] for name in set(sys.modules) - before}}
print(sorted(loaded - sys.stdlib_module_names))
"""
    assert run(sys.executable, "-c", script).strip() == "['ensemble_kit', 'numpy']"


@pytest.mark.slow
def test_refitting_gives_the_frozen_forest():
    from ensemble_lab.lecture import forest

    features, y, frozen = DATA.load("features"), DATA.load("labels"), DATA.load("forest")
    fitted = forest.fit_forest(features["train"], y["train"])
    votes = forest.tree_labels(fitted, features["validation"])
    hw1 = COURSE.master("hw1").reference
    [accuracy] = hw1["voting"].prefix_accuracy(votes, y["validation"], 10, [200])
    assert accuracy == pytest.approx(0.778, abs=0.015)
    assert np.array_equal(forest.draw_counts(fitted), frozen["draw_counts"])
    if AS_BUILT:
        assert np.array_equal(votes, frozen["validation"])
        reserved = forest.tree_labels(fitted, DATA.load("reserved/features")["reserved"])
        assert np.array_equal(reserved, DATA.load("reserved/forest")["reserved"])


def test_retraining_gives_the_frozen_heads():
    import torch

    from ensemble_lab.lecture import heads, settings

    torch.set_num_threads(1)
    y = DATA.load("labels")
    trained = [heads.train_head(seed, DATA.load("features"), y) for seed in settings.HEADS.seeds]
    probs = np.array([head.probabilities["validation"] for head in trained])
    averaging = COURSE.master("hw1").reference["averaging"]
    assert np.mean(averaging.soft_vote(probs) == y["validation"]) == pytest.approx(0.831, abs=0.016)
    assert averaging.log_loss(probs.mean(0), y["validation"]) == pytest.approx(0.492, abs=0.01)
    if AS_BUILT:
        assert [head.best_epoch for head in trained] == DATA.manifest["best_epochs"]
        assert abs(probs - DATA.load("heads")["validation"]).max() < 1e-3


def test_only_the_official_images_and_weights_are_accepted(tmp_path):
    from ensemble_kit.errors import LabError
    from ensemble_lab.lecture import cifar, encoder

    with pytest.raises(LabError, match=r"has no data_batch_1\.bin"):
        cifar.read_records(tmp_path)
    with tarfile.open(tmp_path / cifar.ARCHIVE, "w:gz") as archive:
        archive.addfile(tarfile.TarInfo("cifar-10-batches-bin/data_batch_1.bin"), io.BytesIO())
    with pytest.raises(LabError, match="SHA-1 is not the official one"):
        cifar.read_records(tmp_path)
    (tmp_path / cifar.ARCHIVE).write_bytes(b"cut short")
    with pytest.raises(LabError, match="is damaged"):
        cifar.read_records(tmp_path)
    with pytest.raises(LabError, match="not the lecture's ResNet-18"):
        encoder.load_encoder(tmp_path / cifar.ARCHIVE)
