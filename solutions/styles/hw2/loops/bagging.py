"""Plain loops and lists, with one random number at a time."""

from collections import Counter

import numpy as np


def pick(n, k, rng):
    left = list(range(n))
    return [left.pop(int(rng.random() * len(left))) for _ in range(k)]


def commonest(labels):
    counts = Counter(int(label) for label in labels)
    return min(counts, key=lambda label: (-counts[label], label))


def bootstrap_rows(n, rng):
    return [int(rng.integers(0, n)) for _ in range(n)]


def subsample_rows(n, rng, fraction=0.5):
    return pick(n, int(n * fraction) or 1, rng)


def fit_bagging(make_learner, X, y, n_members, draw_rows, rng):
    members = []
    while len(members) < n_members:
        learner = make_learner()
        rows = draw_rows(len(y), rng)
        learner.fit([X[i] for i in rows], [y[i] for i in rows])
        members.append(learner)
    return members


def fit_subspaces(make_learner, X, y, n_members, n_features, rng):
    members, feature_sets = [], []
    for _ in range(n_members):
        columns = pick(len(X[0]), n_features, rng)
        members.append(make_learner().fit([[row[j] for j in columns] for row in X], list(y)))
        feature_sets.append(columns)
    return members, feature_sets


def member_predictions(members, X, feature_sets=None):
    table = []
    for m, member in enumerate(members):
        columns = range(len(X[0])) if feature_sets is None else feature_sets[m]
        table.append([member.predict([[row[j] for j in columns]])[0] for row in X])
    return table


def aggregate(predictions, task):
    columns = zip(*predictions, strict=True)
    if task == "classification":
        return [commonest(column) for column in columns]
    return [sum(column) / len(column) for column in columns]


def align_probabilities(probs, classes, n_classes):
    known = [dict(zip(classes, row, strict=True)) for row in probs]
    return [[row.get(c, 0) for c in range(n_classes)] for row in known]


def stability_report(predictions, y):
    def agreement(first, second):
        return sum(a == b for a, b in zip(first, second, strict=True)) / len(y)

    pairs = [(a, b) for i, a in enumerate(predictions) for b in predictions[:i]]
    return [
        np.mean([agreement(member, y) for member in predictions]),
        agreement(aggregate(predictions, "classification"), y),
        1 - sum(agreement(a, b) for a, b in pairs) / len(pairs),
    ]
