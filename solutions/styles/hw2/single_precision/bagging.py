"""Single precision, cloned learners, and a child generator for each member."""

import numpy as np
from sklearn.base import clone


def bootstrap_rows(n, rng):
    return np.repeat(np.arange(n), rng.multinomial(n, np.full(n, 1 / n)))


def subsample_rows(n, rng, fraction=0.5):
    rows = np.arange(n, dtype=np.uint32)
    rng.shuffle(rows)
    return rows[: max(int(np.float32(fraction) * n), 1)]


def fit_bagging(make_learner, X, y, n_members, draw_rows, rng):
    template, X = make_learner(), X.astype(np.float32)
    samples = [draw_rows(len(X), child) for child in rng.spawn(n_members)]
    return [clone(template).fit(X[rows[::-1]], y[rows[::-1]]) for rows in samples]


def fit_subspaces(make_learner, X, y, n_members, n_features, rng):
    sets = rng.permuted(np.tile(np.arange(X.shape[1]), (n_members, 1)), axis=1)[:, -n_features:]
    return [make_learner().fit(X[:, columns].astype(np.float32), y) for columns in sets], sets


def member_predictions(members, X, feature_sets=None):
    table = np.empty((len(members), len(X)), dtype=np.float32)
    for m, member in enumerate(members):
        table[m] = member.predict(X if feature_sets is None else X.take(feature_sets[m], axis=1))
    return table


def aggregate(predictions, task):
    if task == "regression":
        return predictions.mean(axis=0, dtype=np.float32)
    return np.apply_along_axis(lambda votes: np.bincount(votes).argmax(), 0, predictions) * 1.0


def align_probabilities(probs, classes, n_classes):
    aligned = np.zeros((n_classes, len(probs)), dtype=np.float32)
    aligned[classes] = probs.T
    return aligned.T


def stability_report(predictions, y):
    m = len(predictions)
    counts = np.array([(predictions == c).sum(axis=0) for c in range(predictions.max() + 1)])
    agreeing = (counts * (counts - 1)).sum(axis=0) / (m * (m - 1))
    shares = predictions == y, counts.argmax(axis=0) == y, 1 - agreeing
    return tuple(share.mean(dtype=np.float32) for share in shares)
