from collections import Counter
from fractions import Fraction

import numpy as np

from tallies import leaders


class UnknownRule(ValueError):
    pass


def vote_counts(labels, n_classes):
    tallies = map(Counter, np.transpose(labels).tolist())
    return tuple(tuple(tally[c] for c in range(n_classes)) for tally in tallies)


def plurality_vote(labels, n_classes, tie="lowest", rng=None):
    rules = {
        "lowest": min,
        "earliest": lambda tied: tied[0],
        "abstain": lambda tied: -1 if tied[1:] else tied[0],
        "random": lambda tied: rng.permutation(tied)[0],
    }
    if tie not in rules:
        raise UnknownRule(tie)
    return tuple(rules[tie](leaders(votes)) for votes in labels.T.tolist())


def has_majority(labels, n_classes):
    return tuple(max(Counter(votes).values()) > len(votes) // 2 for votes in labels.T.tolist())


def error_overlap(labels, y):
    errors = [{i for i, truth in enumerate(y) if member[i] != truth} for member in labels]
    return tuple(tuple(len(a & b) for b in errors) for a in errors)


def prefix_accuracy(labels, y, n_classes, sizes):
    right = {k: int(sum(plurality_vote(labels[:k], n_classes) == y)) for k in set(sizes)}
    return tuple(Fraction(right[k], len(y)) for k in sizes)
