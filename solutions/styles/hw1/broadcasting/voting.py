"""Index arithmetic: every table is one call of bincount."""

import numpy as np


def vote_counts(labels, n_classes):
    n = labels.shape[1]
    cells = labels + n_classes * np.arange(n)
    return np.bincount(cells.ravel(), minlength=n * n_classes).reshape(n, n_classes)


def plurality_vote(labels, n_classes, tie="lowest", rng=None):
    if tie not in {"lowest", "earliest", "abstain", "random"}:
        raise ValueError(f"tie cannot be {tie}")
    counts = np.asarray(vote_counts(labels, n_classes))
    if tie == "random":
        return (counts + rng.uniform(0, 0.5, counts.shape)).argmax(1)
    if tie == "earliest":
        support = np.take_along_axis(counts.T, labels, 0)
        return np.take_along_axis(labels, support.argmax(0)[None], 0)[0]
    winners = counts.argmax(1)
    if tie == "abstain":
        winners[winners != n_classes - 1 - counts[:, ::-1].argmax(1)] = -1
    return winners


def has_majority(labels, n_classes):
    # A class with a majority must hold the middle place of the sorted votes.
    middle = np.sort(labels, axis=0)[len(labels) // 2]
    return 2 * np.count_nonzero(labels == middle, axis=0) > len(labels)


def error_overlap(labels, y):
    wrong = labels != y
    return np.count_nonzero(wrong[:, None] & wrong, axis=2)


def prefix_accuracy(labels, y, n_classes, sizes):
    distinct, back = np.unique(sizes, return_inverse=True)
    right = [np.count_nonzero(plurality_vote(labels[:k], n_classes) == y) for k in distinct]
    return np.divide(right, y.size)[back]
