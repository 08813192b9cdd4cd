import numpy as np
from otter.test_files import test_case

from ensemble_kit.checks import Example
from ensemble_lab.course import checker
from hw3_hidden import log_softmax, seeded
from hw3_public import floats

OK_FORMAT = False
name = "heads.validation_loss"
cpu_seconds = 1
hints = [
    "torch calls this loss cross-entropy. Read what its version expects: logits or probabilities?",
    "In float32 the softmax of a hopeless class is exactly 0. Can the softmax and the logarithm be "
    "taken in one step?",
]
expect = checker("hw3", name)


def on_tensors(validation_loss, logits, y):
    """validation_loss(logits, y), with both as tensors."""
    import torch

    return validation_loss(torch.from_numpy(logits), torch.from_numpy(y))


def written_out(logits, y, loss):
    description = f"the logits {logits} with the classes {y}"
    return Example(description, floats(logits), np.array(y), probe=on_tensors, returns=loss)


BY_HAND = [
    written_out([[2, 0, 0], [1, 3, -1]], [0, 2], 2.1912382),
    written_out([[0, 0, 0, 0]], [3], 1.3862944),
    written_out([[500, -500], [0, 0]], [1, 0], 500.3465736),
]


def computed(description, logits, y):
    loss = float(-log_softmax(logits)[np.arange(len(y)), y].mean())
    return Example(description, logits, y, probe=on_tensors, returns=loss)


def random_logits(n, c):
    rng = seeded(f"loss {n} {c}")
    logits = floats(rng.normal(0, 3, (n, c)))
    return computed(f"random logits (N, C = {n}, {c})", logits, rng.integers(c, size=n))


SHAPED = [random_logits(n, c) for n, c in [(1, 2), (4, 4), (3, 30), (257, 10), (6, 2)]]
EXTREME = [
    computed("a sure mistake", floats([[1000, -1000, 0], [0, 1, 2]]), np.array([1, 2])),
    computed("very low logits", floats([[-1000, -700], [-800, -900]]), np.array([0, 0])),
    computed("sure right answers", floats([[1000, 0], [-1000, 1000]]), np.array([0, 1])),
    computed("a probability of e^-40", floats([[20, -20]]), np.array([1])),
]


@test_case(name="gives the mean loss of the true classes", points=1)
def by_hand(heads):
    expect(heads.validation_loss, BY_HAND)


@test_case(name="scores logits of every shape", points=1, hidden=True)
def shaped(heads):
    expect(heads.validation_loss, SHAPED)


@test_case(name="stays finite and uncapped on extreme logits", points=1, hidden=True)
def extreme(heads):
    expect(heads.validation_loss, EXTREME)
