"""Plain loops and lists. Rows are resampled by the standard library, seeded from rng."""

import math
import random

import numpy as np


def member_weight(error, n_classes):
    return math.log(1 - error) - math.log(error) + math.log(n_classes - 1)


def reweight(weights, wrong, alpha):
    raised = [w * math.exp(alpha) if bad else w for w, bad in zip(weights, wrong, strict=True)]
    total = sum(raised)
    return [w / total for w in raised]


def fit_adaboost(make_learner, X, y, n_classes, n_rounds, rng=None):
    weights = [1 / len(y)] * len(y)
    members, alphas = [], []
    while len(members) < n_rounds:
        learner = make_learner()
        if rng is None:
            learner.fit(X, y, sample_weight=weights)
        else:
            chooser = random.Random(int(rng.integers(2**62)))
            rows = chooser.choices(range(len(y)), weights, k=len(y))
            learner.fit(X[rows], y[rows])
        wrong = [guess != truth for guess, truth in zip(learner.predict(X), y, strict=True)]
        error = sum(w for w, bad in zip(weights, wrong, strict=True) if bad)
        if error == 0:
            return [learner], [1]
        if error >= (n_classes - 1) / n_classes:
            break
        members.append(learner)
        alphas.append(member_weight(error, n_classes))
        weights = reweight(weights, wrong, alphas[-1])
    return members, alphas


def weighted_vote(predictions, alphas, n_classes):
    winners = []
    for votes in np.transpose(predictions):
        totals = [0] * n_classes
        for vote, alpha in zip(votes, alphas, strict=True):
            totals[vote] += alpha
        winners.append(totals.index(max(totals)))
    return winners
