"""Single precision. Rows are resampled by drawing how often each occurs."""

import numpy as np


def member_weight(error, n_classes):
    error = np.float32(error)
    return np.log1p(-error) - np.log(error) + np.log(np.float32(n_classes - 1))


def reweight(weights, wrong, alpha):
    weights = weights.astype(np.float32)
    weights[wrong] *= np.exp(np.float32(alpha))
    return weights / weights.sum()


def fit_adaboost(make_learner, X, y, n_classes, n_rounds, rng=None):
    weights = np.full(len(y), 1 / len(y), dtype=np.float32)
    members, alphas = [], []
    for _ in range(n_rounds):
        if rng:
            chances = weights.astype(float)
            counts = rng.multinomial(len(y), chances / chances.sum())
            member = make_learner().fit(X.repeat(counts, axis=0), y.repeat(counts))
        else:
            member = make_learner().fit(X, y, sample_weight=weights)
        wrong = member.predict(X) != y
        error = weights[wrong].sum() / weights.sum()
        if error <= 0:
            return (member,), (1.0,)
        if error >= 1 - 1 / n_classes:
            break
        members.append(member)
        alphas.append(member_weight(error, n_classes))
        weights = reweight(weights, wrong, alphas[-1])
    return tuple(members), tuple(alphas)


def weighted_vote(predictions, alphas, n_classes):
    totals = np.zeros((predictions.shape[1], n_classes), dtype=np.float32)
    for votes, alpha in zip(predictions, alphas, strict=True):
        totals[np.arange(len(votes)), votes] += alpha
    return totals.argmax(axis=1)
