import numpy as np

import voting


def bootstrap_counts(draws, n):
    counts = np.zeros((len(draws), n), np.int32)
    np.add.at(counts, (np.arange(len(draws))[:, None], draws), 1)
    return counts


def omission_probability(n):
    return np.power(1 - 1 / n, n)


def oob_mask(counts):
    return ~counts.astype(bool)


def oob_predict(labels, counts, n_classes):
    silenced = np.where(oob_mask(counts), labels, n_classes)
    votes = np.asarray(voting.vote_counts(silenced, n_classes + 1))[:, :n_classes]
    return np.where(votes.max(1) > 0, votes.argmax(1), -1)


def oob_score(labels, counts, y, n_classes):
    if counts.min(0).max() == 0:
        return np.equal(oob_predict(labels, counts, n_classes), y).mean()
    return None
