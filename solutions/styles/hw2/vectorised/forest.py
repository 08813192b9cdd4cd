"""Running counts find each split, and a tree grows level by level from a queue."""

from collections import deque

import numpy as np

from bagging import aggregate


def gini(y):
    return np.mean(y[:, None] != y) if y.size else 0


def best_split(X, y, features):
    features = np.asarray(features)[np.ptp(X[:, features], axis=0) > 0]
    if not features.size:
        return None
    order = np.argsort(X[:, features], axis=0)
    values = X[order, features]
    counts = np.eye(y.max() + 1)[y[order]].cumsum(axis=0)
    sizes = np.arange(1, len(y))[:, None]
    left, right = counts[:-1], counts[-1] - counts[:-1]
    score = (left**2).sum(axis=2) / sizes + (right**2).sum(axis=2) / sizes[::-1]
    i, j = np.unravel_index(np.where(np.diff(values, axis=0), score, -1).argmax(), score.shape)
    return features[j], values[i : i + 2, j].mean()


def candidate_features(n_features, rng):
    return np.flatnonzero(rng.permutation(n_features) < int(n_features**0.5))


def grow_tree(X, y, max_depth, rng):
    root = {}
    queue = deque([(root, np.arange(len(y)), 0)])
    while queue:
        node, rows, depth = queue.popleft()
        split = None
        if depth < max_depth and np.ptp(y[rows]):
            split = best_split(X[rows], y[rows], candidate_features(X.shape[1], rng))
        if split is None:
            node["label"] = np.bincount(y[rows]).argmax()
            continue
        node.update(feature=split[0], threshold=split[1], left={}, right={})
        right = X[rows, split[0]] > split[1]
        queue += [(node["left"], rows[~right], depth + 1), (node["right"], rows[right], depth + 1)]
    return root


def predict_tree(tree, X):
    if "label" in tree:
        return np.full(len(X), tree["label"])
    left = X[:, tree["feature"]] <= tree["threshold"]
    return np.where(left, predict_tree(tree["left"], X), predict_tree(tree["right"], X))


def fit_forest(X, y, n_trees, max_depth, rng):
    samples = rng.integers(len(y), size=(len(y), n_trees)).T
    return tuple(grow_tree(X[rows], y[rows], max_depth, rng) for rows in samples)


def predict_forest(trees, X):
    return aggregate(np.stack([predict_tree(tree, X) for tree in trees]), "classification")
