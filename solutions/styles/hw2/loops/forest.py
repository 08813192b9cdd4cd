"""Plain loops and lists. The last of several equal splits wins, and the right side grows first."""

import math
from collections import Counter
from itertools import pairwise

import numpy as np

import bagging


def gini(y):
    return sum(count / len(y) * (1 - count / len(y)) for count in Counter(y).values())


def best_split(X, y, features):
    best, lowest = None, np.inf
    for j in features:
        for low, high in pairwise(sorted({row[j] for row in X})):
            left = [y[i] for i in range(len(y)) if X[i][j] <= low]
            right = [y[i] for i in range(len(y)) if X[i][j] > low]
            cost = len(left) / len(y) * gini(left) + len(right) / len(y) * gini(right)
            if cost <= lowest:
                best, lowest = [j, (low + high) / 2], cost
    return best


def candidate_features(n_features, rng):
    chosen = set()
    while len(chosen) < math.isqrt(n_features):
        chosen.add(int(rng.integers(n_features)))
    return sorted(chosen)


def grow_tree(X, y, max_depth, rng):
    features = candidate_features(len(X[0]), rng)
    split = best_split(X, y, features) if max_depth and len(set(y)) > 1 else None
    if not split:
        return {"label": bagging.commonest(y)}
    node = {"threshold": split[1], "feature": split[0]}
    for side in ("right", "left"):
        rows = [i for i in range(len(y)) if (X[i][split[0]] <= split[1]) == (side == "left")]
        node[side] = grow_tree(X[rows], y[rows], max_depth - 1, rng)
    return node


def predict_tree(tree, X):
    def follow(node, row):
        if "left" not in node:
            return node["label"]
        return follow(node["right" if row[node["feature"]] > node["threshold"] else "left"], row)

    return [follow(tree, row) for row in X]


def fit_forest(X, y, n_trees, max_depth, rng):
    trees = []
    for _ in range(n_trees):
        rows = bagging.bootstrap_rows(len(y), rng)
        trees.append(grow_tree(X[rows], y[rows], max_depth, rng))
    return trees


def predict_forest(trees, X):
    return [bagging.commonest(predict_tree(tree, [row])[0] for tree in trees) for row in X]
