from math import fsum, log
from statistics import fmean, multimode

import numpy as np

from tallies import top_class


def average_probabilities(probs):
    return [[fmean(opinions) for opinions in row] for row in np.moveaxis(probs, 0, 2).tolist()]


def soft_vote(probs):
    return tuple(top_class(list(row)) for row in average_probabilities(probs))


def hard_vote(probs):
    return tuple(min(multimode(map(top_class, rows))) for rows in probs.swapaxes(0, 1).tolist())


def vote_reversals(probs):
    verdicts = zip(soft_vote(probs), hard_vote(probs), strict=True)
    return tuple(i for i, (soft, hard) in enumerate(verdicts) if soft != hard)


def log_loss(p, y, eps=1e-15):
    return -fsum(log(max(row[c], eps)) for row, c in zip(p, y, strict=True)) / len(y)
