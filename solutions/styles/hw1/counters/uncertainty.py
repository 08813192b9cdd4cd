import heapq
from collections import namedtuple
from statistics import fmean

import numpy as np

from tallies import top_class

Parts = namedtuple("Parts", "total within disagreement")


def entropy(p):
    return -(p * np.ma.log(p).filled(0)).sum(-1) if p.ndim == 1 else _masked_entropy(p)


def _masked_entropy(p):
    return -(p * np.ma.log(p)).sum(-1)


def decompose(probs):
    total = entropy(probs.mean(0))
    within = np.mean(entropy(probs), 0)
    return Parts(total, within, [max(gap, 0.0) for gap in total - within])


def confident_mistakes(probs, y, threshold):
    def is_one(rows, truth):
        first, *others = set(map(top_class, rows))
        return not others and first != truth and fmean(row[first] for row in rows) >= threshold

    return tuple(i for i, rows in enumerate(probs.swapaxes(0, 1).tolist()) if is_one(rows, y[i]))


def selective_accuracy(uncertainty, correct, keep):
    kept = heapq.nsmallest(keep, range(len(correct)), key=uncertainty.__getitem__)
    return fmean(correct[kept])
