import numpy as np
from otter.test_files import test_case

from ensemble_kit.checks import Example
from ensemble_kit.compare import difference
from ensemble_lab.course import checker
from hw3_hidden import seeded
from hw3_public import TEST_SEED, floats

OK_FORMAT = False
name = "heads.predict_logits"
cpu_seconds = 1
hints = [
    "There are two separate switches. One changes what dropout and batch norm do, and the other "
    "whether gradients are recorded.",
    "The mode must reach every layer inside the model. Gradients must be back on once you return.",
]
expect = checker("hw3", name)


def on_small_network(predict_logits, x, mode, start):
    """Your function gets a network of batch norm and dropout, which in eval mode gives 2x - 1."""
    import torch

    passes = []

    class Network(torch.nn.Module):
        def __init__(self):
            super().__init__()
            self.norm = torch.nn.BatchNorm1d(x.shape[1], eps=1e-12)
            self.body = torch.nn.Sequential(self.norm, torch.nn.Dropout(0.5))

        def forward(self, rows):
            output = self.body(rows)
            passes.append([output.requires_grad, *(layer.training for layer in self.body)])
            return output

    torch.manual_seed(start)
    network = Network().train(mode == "training")
    network.body.train(mode != "eval")
    network.norm.running_mean.fill_(0.5)
    network.norm.running_var.fill_(0.25)
    before = [tensor.clone() for tensor in network.state_dict().values()]
    with torch.enable_grad():
        answer = predict_logits(network, torch.from_numpy(x))
        still_on = torch.is_grad_enabled()
    recorded, norm_on, dropout_on = np.any([[False] * 3, *passes], axis=0)
    return {
        "logits": answer,
        "ran": bool(passes),
        "recorded": recorded,
        "norm on": norm_on,
        "dropout on": dropout_on,
        "moved": not all(map(torch.equal, before, network.state_dict().values())),
        "still on": still_on,
        "trainable": all(part.requires_grad for part in network.parameters()),
    }


def evaluates(seen, x):
    if seen["dropout on"] and seen["norm on"]:
        return "the layers ran in training mode: dropout was on and batch-norm statistics moved"
    if seen["dropout on"]:
        return "dropout was still on"
    if seen["norm on"] or seen["moved"]:
        return "the model's weights and batch-norm statistics should stay as they are, but moved"
    return difference(seen["logits"], 2 * x - 1, ["row", "class"])


def spares_gradients(seen, x):
    if not seen["still on"]:
        return "gradients were still switched off after your function had returned"
    if not seen["trainable"]:
        return "the model's parameters no longer require gradients, so it cannot be trained on"
    if seen["recorded"]:
        return "gradients were being recorded while the model ran"
    return "" if np.shape(seen["logits"]) == x.shape else evaluates(seen, x)


def predicting(x, mode, rule):
    arrival = "eval mode, but with its layers in training" if mode == "mixed" else mode
    return Example(
        f"{len(x)} x {x.shape[1]} features and a network that arrives in {arrival} mode",
        x,
        mode,
        TEST_SEED,
        probe=on_small_network,
        satisfies=lambda seen: rule(seen, x) if seen["ran"] else "the model was never run",
    )


ROWS = floats([[1, 2, 0], [3, -1, 0.5], [0, 4, 2], [2, 2, -3]])
MODES = [predicting(ROWS, "training", evaluates), predicting(ROWS[:1], "eval", evaluates)]
GRADIENTS = [
    predicting(ROWS[:3], "training", spares_gradients),
    predicting(ROWS[:2], "eval", spares_gradients),
]


def random_rows(n, d):
    return floats(seeded(f"rows {n} {d}").normal(0, 3, (n, d)))


EVERY_MODE = [
    predicting(random_rows(5, 4), mode, evaluates) for mode in ("training", "mixed", "eval")
]
EVERY_SIZE = [
    predicting(random_rows(n, d), "training", evaluates) for n, d in [(2, 2), (1, 5), (1031, 3)]
]
OTHER_GRADIENTS = [
    predicting(random_rows(n, 2), mode, spares_gradients)
    for n, mode in [(3, "mixed"), (6, "eval"), (300, "training")]
]


@test_case(name="predicts in eval mode", points=2)
def modes(heads):
    expect(heads.predict_logits, MODES)


@test_case(name="switches gradients off, for this call only", points=1)
def gradients(heads):
    expect(heads.predict_logits, GRADIENTS)


@test_case(name="reaches every layer, in whichever mode it arrives", points=2, hidden=True)
def every_mode(heads):
    expect(heads.predict_logits, EVERY_MODE)


@test_case(name="predicts one row or a thousand", points=1, hidden=True)
def every_size(heads):
    expect(heads.predict_logits, EVERY_SIZE)


@test_case(name="records nothing and leaves the model trainable", points=1, hidden=True)
def other_gradients(heads):
    expect(heads.predict_logits, OTHER_GRADIENTS)
