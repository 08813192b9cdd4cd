"""Whole-array operations. Rows are resampled by inverting the cumulative weights."""

import numpy as np


def member_weight(error, n_classes):
    return np.log((n_classes - 1) * (1 / error - 1))


def reweight(weights, wrong, alpha):
    lowered = weights * np.exp(-alpha * np.logical_not(wrong))
    return lowered / lowered.sum()


def fit_adaboost(make_learner, X, y, n_classes, n_rounds, rng=None):
    weights = np.ones(len(y)) / len(y)
    keys = None if rng is None else rng.random((n_rounds, len(y)))
    members, alphas = [make_learner() for _ in range(n_rounds)], np.zeros(n_rounds)
    for turn, member in enumerate(members):
        if keys is None:
            member.fit(X, y, weights)
        else:
            rows = np.searchsorted(np.cumsum(weights)[:-1], keys[turn])
            member.fit(X[rows], y[rows], sample_weight=None)
        wrong = member.predict(X) != y
        if not np.count_nonzero(wrong):
            return [member], np.ones(1)
        error = np.average(wrong, weights=weights)
        if n_classes * (1 - error) <= 1:
            return members[:turn], alphas[:turn]
        alphas[turn] = member_weight(error, n_classes)
        weights = reweight(weights, wrong, alphas[turn])
    return members, alphas


def weighted_vote(predictions, alphas, n_classes):
    return np.einsum("m,mnc->nc", alphas, np.eye(n_classes)[predictions]).argmax(axis=1)
