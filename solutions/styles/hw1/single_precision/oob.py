import numpy as np


def bootstrap_counts(draws, n):
    return (draws[:, :, None] == np.arange(n)).sum(1, dtype=np.uint16)


def omission_probability(n):
    return np.float32((n - 1) / n) ** np.float32(n)


def oob_mask(counts):
    return 1 - np.sign(counts).astype(np.float32)


def oob_predict(labels, counts, n_classes):
    votes = np.einsum("mnc,mn->nc", np.eye(n_classes, dtype=np.float32)[labels], oob_mask(counts))
    # An extra first column wins only where there is no vote.
    return np.c_[np.full(len(votes), 0.5), votes].argmax(1) - 1


def oob_score(labels, counts, y, n_classes):
    if not oob_mask(counts).sum(0).all():
        return None
    return np.mean(oob_predict(labels, counts, n_classes) == y, dtype=np.float32)
