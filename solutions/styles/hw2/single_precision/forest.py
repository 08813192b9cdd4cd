"""Single precision, and a child generator for each tree and each side of a split."""

import numpy as np

from bagging import bootstrap_rows


def gini(y):
    _, counts = np.unique(y, return_counts=True)
    return 1 - np.square(counts.astype(np.float32) / len(y)).sum() if len(y) else np.float32(0)


def best_split(X, y, features):
    gains = {}
    for j in sorted(features, reverse=True):
        column = X[:, j].astype(np.float32)
        values = np.unique(column)
        for threshold in values[:-1] + np.diff(values) / 2:
            sides = y[column <= threshold], y[column > threshold]
            gains[j, threshold] = gini(y) - sum(len(side) / len(y) * gini(side) for side in sides)
    return max(gains, key=gains.get, default=None)


def candidate_features(n_features, rng):
    return rng.choice(n_features, int(np.sqrt(np.float32(n_features))), False, shuffle=False)


def grow_tree(X, y, max_depth, rng):
    classes, counts = np.unique(y, return_counts=True)
    leaf = {"label": classes[counts.argmax()]}
    if max_depth == 0 or len(classes) == 1:
        return leaf
    own, *children = rng.spawn(3)
    if (split := best_split(X, y, candidate_features(X.shape[1], own))) is None:
        return leaf
    mask = X[:, split[0]] <= split[1]
    left, right = (
        grow_tree(X[rows], y[rows], max_depth - 1, child)
        for rows, child in zip((mask, ~mask), children, strict=True)
    )
    return {"left": left, "right": right, "feature": split[0], "threshold": split[1]}


def predict_tree(tree, X):
    labels = np.full(len(X), tree.get("label", -1), dtype=np.float32)
    if "label" not in tree:
        mask = X[:, tree["feature"]].astype(np.float32) <= tree["threshold"]
        labels[mask] = predict_tree(tree["left"], X[mask])
        labels[~mask] = predict_tree(tree["right"], X[~mask])
    return labels


def fit_forest(X, y, n_trees, max_depth, rng):
    trees = []
    for seed in rng.integers(2**63, size=n_trees):
        child = np.random.default_rng(seed)
        rows = bootstrap_rows(len(y), child)
        trees.insert(0, grow_tree(X[rows], y[rows], max_depth, child))
    return trees


def predict_forest(trees, X):
    votes = np.array([predict_tree(tree, X) for tree in trees]).astype(int)
    return np.array([np.bincount(column).argmax() for column in votes.T])
