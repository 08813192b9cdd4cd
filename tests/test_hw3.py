"""What is particular to hw3: its bands, its final evaluation, and torch under confinement."""

import contextlib
import os
import pickle
import re
import subprocess
import sys

import numpy as np
import pytest

from ensemble_kit.judge.submission import Judge
from ensemble_kit.runner import calls
from ensemble_kit.workers import wire
from ensemble_kit.workers.limits import Budget, Limits
from ensemble_kit.workers.worker import Worker
from ensemble_lab.course import load
from ensemble_lab.course.folder import SHIPPED
from ensemble_lab.course.synthetic import write_submission
from ensemble_lab.grading.records import Store
from ensemble_lab.grading.submission import judged
from ensemble_lab.sandbox.opening import open_sandbox
from support import COURSE, LAB, lab

pytest.importorskip("torchvision")
torch = pytest.importorskip("torch")
pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="Confinement needs Linux.")

EXPERIMENT = "committee.run_experiment"
TRIALS = """
import sys, tempfile
LOADED = "torch" in sys.modules and "torchvision" in sys.modules
import torch

def was_loaded():
    return LOADED

def instructions():
    return torch.backends.cpu.get_cpu_capability()

def read_natively(path):
    return torch.from_file(path, size=16, dtype=torch.uint8)

def checkpoint():
    with tempfile.TemporaryDirectory() as folder:
        torch.save(torch.arange(3), f"{folder}/best.pt")
        return torch.load(f"{folder}/best.pt")
"""


@pytest.fixture(scope="module")
def sandbox():
    with open_sandbox(COURSE.master("hw3"), Limits(), trust=False) as opened:
        yield opened


@pytest.fixture(scope="module")
def workers(sandbox):
    opened = sandbox.workers()
    with contextlib.closing(opened.launcher):
        yield opened


@pytest.fixture(scope="module")
def experiment():
    return next(each for each in COURSE.master("hw3").questions if each.name == EXPERIMENT)


@pytest.fixture(scope="module")
def graded_reference(workers):
    """Its results, and all that was sent to a worker."""
    sent, write_frame = [], wire.write_frame

    def noting(stream, *contents):
        sent.extend(contents)
        write_frame(stream, *contents)

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(wire, "write_frame", noting)
        judge = Judge(workers, COURSE.master("hw3").questions, COURSE.master("hw3").solution)
        judge.run_public()
        judge.run_hidden()
    return judge.results(), sent


def remarks(results):
    return [case for result in results for case in result.cases if case.remark]


def outside_bands(variables, part, probabilities):
    truth = load("reserved/labels" if part == "reserved" else "labels")[part]
    found = variables["scores"](probabilities, truth)
    bands = variables["BANDS"][part]
    return [measure for measure, (low, high) in bands.items() if not low <= found[measure] <= high]


@pytest.mark.parametrize(
    ("part", "file"), [("validation", "heads"), ("reserved", "reserved/heads")]
)
def test_bands_hold_the_lecture_but_not_a_miscalibrated_copy(experiment, part, file):
    heads = load(file)[part]
    assert not outside_bands(experiment.variables, part, heads.mean(axis=0))
    too_sure = (heads**2 / (heads**2).sum(axis=2, keepdims=True)).mean(axis=0)
    assert outside_bands(experiment.variables, part, too_sure) == ["log loss"]


def test_handout_states_the_band(experiment):
    handout = (SHIPPED / "assignments/hw3" / "README.md").read_text("utf-8")
    accuracy, loss = experiment.variables["BANDS"]["validation"].values()
    assert f"| {100 * accuracy[0]:g}% to {100 * accuracy[1]:g}% |" in handout
    assert f"| {loss[0]} to {loss[1]} |" in handout


def test_final_evaluation_is_reported_by_a_hidden_case(graded_reference):
    [case] = remarks(graded_reference[0])
    assert case.hidden and case.state == "passed"
    yours = re.search(r"committee of five scores ([\d.]+)% with log loss ([\d.]+)", case.remark)
    assert 82 < float(yours[1]) < 85 and 0.465 < float(yours[2]) < 0.495
    assert "The lecture's heads score 83.4% with log loss 0.479" in case.remark


def test_reserved_labels_are_in_no_request(graded_reference, experiment):
    reserved, order = load("reserved/labels")["reserved"], experiment.variables["ORDER"]
    as_sent = np.concatenate([load("labels")["validation"], reserved])[order]

    def is_sent(values, dtypes=("i1", "i4", "i8", "f4", "f8")):
        forms = [values[:40].astype(dtype).tobytes() for dtype in dtypes]
        forms.append(pickle.dumps(values[:40].tolist())[15:-3])
        return any(form in packed for form in forms for packed in graded_reference[1])

    # The search does find what is sent.
    assert is_sent(load("labels")["train"]) and is_sent(load("reserved/features")["reserved"][0])
    assert not any(map(is_sent, (reserved, as_sent, reserved[order[order >= 1000] - 1000])))


def test_confinement_holds_with_torch_loaded(sandbox, workers):
    sandbox.prove_confinement(workers)
    secret = str(SHIPPED / "data/reserved" / "labels.npz")
    with contextlib.closing(Worker(workers, {"trials.py": TRIALS})) as worker:

        def outcome(trial, *arguments):
            return worker.request(Budget(10), "trials", trial, calls.pack(arguments, {}))

        assert outcome("was_loaded").value is True
        assert outcome("instructions").value == torch.backends.cpu.get_cpu_capability()
        assert outcome("checkpoint").value.tolist() == [0, 1, 2]
        refusal = outcome("read_natively", secret).error
        assert re.search("No such file|Permission denied", refusal.message)


@pytest.mark.slow
def test_another_seed_through_the_command(tmp_path):
    write_submission(tmp_path / "class" / "synthetic", COURSE.master("hw3").styles["data_loader"])
    command = ["grade", "hw3", tmp_path / "class", "--out", tmp_path / "out"]
    subprocess.run(
        [sys.executable, "-m", "ensemble_lab", *command],
        env=os.environ | {"ENSEMBLE_LAB_TEST_SEED": "31"},
        check=True,
    )
    record = Store(tmp_path / "out", "hw3").load("synthetic")
    assert record.total == 100
    [case] = remarks(record.questions)
    [page] = (tmp_path / "out" / "feedback").rglob("*.html")
    assert case.remark.partition(" (")[0] in page.read_text("utf-8")
    page.unlink()
    via, env = (sys.executable, "-X", "importtime", *LAB[1:]), {"ENSEMBLE_LAB_TEST_SEED": "31"}
    imported = lab(*command, via=via, env=env).split()
    assert page.exists() and "numpy" in imported and not {"torch", "otter.utils"} & {*imported}


@pytest.mark.slow
def test_a_committee_that_never_stops_early_is_not_trained_to_the_end(workers):
    master = COURSE.master("hw3")
    [wrong] = (each for each in master.mistakes if each.name == "watches_the_training_loss")
    cases = judged(workers, master, wrong.apply(master.solution)).cases[EXPERIMENT]
    assert all(case.earned for case in cases)
    assert [case.points for case in cases if case.state == "not run"] == [4]


@pytest.mark.slow
def test_naming_a_mistake_trains_on_no_real_features(workers, monkeypatch):
    master, perform, sizes = COURSE.master("hw3"), calls.perform, []

    def noting(function, packed, *rest):
        sizes.append(len(packed))
        return perform(function, packed, *rest)

    monkeypatch.setattr(calls, "perform", noting)
    [wrong] = (each for each in master.mistakes if each.name == "adamw_for_adam")
    cases = judged(workers, master, wrong.apply(master.solution)).cases[EXPERIMENT]
    assert wrong.mistake in [mistake for case in cases for mistake in case.mistakes]
    assert 0 < max(sizes) < load("features")["train"].nbytes / 4
