from fractions import Fraction
from itertools import compress
from statistics import fmean

import numpy as np

from tallies import leaders
from voting import vote_counts


def bootstrap_counts(draws, n):
    return vote_counts(draws.T, n)


def omission_probability(n):
    return Fraction(n - 1, n) ** n


def oob_mask(counts):
    return tuple(tuple(not count for count in member) for member in counts.tolist())


def oob_predict(labels, counts, n_classes):
    columns = zip(np.transpose(labels).tolist(), oob_mask(counts.T), strict=True)
    ballots = (list(compress(votes, eligible)) for votes, eligible in columns)
    return tuple(min(leaders(votes)) if votes else -1 for votes in ballots)


def oob_score(labels, counts, y, n_classes):
    predictions = oob_predict(labels, counts, n_classes)
    if min(predictions) >= 0:
        return fmean(map(int.__eq__, y.tolist(), map(int, predictions)))
