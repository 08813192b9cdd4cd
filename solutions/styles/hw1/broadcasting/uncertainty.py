import numpy as np


def entropy(p):
    return -np.einsum("...c,...c", p, np.log(p + 1e-12))


def decompose(probs):
    mean = probs.mean(0)
    divergence = (probs * np.log((probs + 1e-300) / (mean + 1e-300))).sum(-1).mean(0)
    return entropy(mean), np.mean(entropy(probs), 0), divergence.clip(0)


def confident_mistakes(probs, y, threshold):
    classes = np.arange(probs.shape[-1])
    shared = (probs.argmax(-1)[..., None] == classes).all(0)
    return np.nonzero(shared & (classes != y[:, None]) & (probs.mean(0) >= threshold))[0]


def selective_accuracy(uncertainty, correct, keep):
    rank = uncertainty.argsort(kind="mergesort").argsort()
    return np.sum(correct & (rank < keep)) / keep
