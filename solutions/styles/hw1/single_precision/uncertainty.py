import numpy as np


def entropy(p):
    p = np.float32(p)
    return np.asarray(-np.nansum(p * np.log(p), axis=-1))


def decompose(probs):
    probs = probs.astype(np.float32)
    total, within = entropy(probs.mean(0)), entropy(probs).mean(0)
    return np.stack([total, within, abs(total - within)])


def confident_mistakes(probs, y, threshold):
    probs = probs.astype(np.float32)
    top = probs.argmax(-1)
    shared = top.min(0) == top.max(0)
    return np.nonzero(shared & (top[0] != y) & (probs.mean(0).max(1) >= threshold))[0]


def selective_accuracy(uncertainty, correct, keep):
    order = np.lexsort((np.arange(len(correct)), np.float32(uncertainty)))
    return np.float32(correct[order]).cumsum()[keep - 1] / keep
