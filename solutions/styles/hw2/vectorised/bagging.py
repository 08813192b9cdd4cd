"""Whole-array operations. All the random numbers are drawn at once, as keys to sort by."""

import numpy as np


def bootstrap_rows(n, rng):
    return np.floor(rng.random(n) * n).astype(np.int32)


def subsample_rows(n, rng, fraction=0.5):
    return np.argsort(rng.random(n))[-max(1, int(np.floor(n * fraction))) :]


def fit_bagging(make_learner, X, y, n_members, draw_rows, rng):
    members = tuple(make_learner() for _ in range(n_members))
    samples = np.sort([draw_rows(y.size, rng) for _ in members])
    for member, features, targets in zip(members, X[samples], y[samples], strict=True):
        member.fit(features, targets)
    return members


def fit_subspaces(make_learner, X, y, n_members, n_features, rng):
    sets = np.sort(np.argsort(rng.random((n_members, X.shape[1])))[:, :n_features])
    return [make_learner().fit(part.T, y) for part in X.T[sets]], sets


def member_predictions(members, X, feature_sets=None):
    views = [X] * len(members) if feature_sets is None else X[:, feature_sets].swapaxes(0, 1)
    return np.stack([member.predict(view) for member, view in zip(members, views, strict=True)])


def aggregate(predictions, task):
    if task != "classification":
        return np.einsum("mn->n", predictions) / len(predictions)
    classes = np.unique(predictions)
    return classes[(predictions[..., None] == classes).sum(axis=0).argmax(axis=1)]


def align_probabilities(probs, classes, n_classes):
    return probs @ np.eye(n_classes)[classes]


def stability_report(predictions, y):
    m = len(predictions)
    differ = np.mean(predictions[:, None] != predictions) * m / (m - 1)
    vote = aggregate(predictions, "classification")
    return np.array([np.mean(predictions == y), np.mean(vote == y), differ])
