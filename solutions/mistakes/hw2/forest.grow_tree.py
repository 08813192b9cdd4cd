import numpy as np

from forest import best_split, candidate_features, grow_tree


def one_subset_for_the_tree(X, y, max_depth, rng, features=None):
    """the candidates are drawn once for the whole tree. How often does a random forest draw
    them?
    """
    features = candidate_features(X.shape[1], rng) if features is None else features
    split = best_split(X, y, features) if max_depth and len(set(y)) > 1 else None
    if split is None:
        return {"label": np.bincount(y).argmax()}
    left = X[:, split[0]] <= split[1]
    sides = [grow_tree(X[s], y[s], max_depth - 1, rng, features) for s in (left, ~left)]
    return {"feature": split[0], "threshold": split[1], "left": sides[0], "right": sides[1]}


def every_feature_a_candidate(X, y, max_depth, rng):
    """every node has the same candidates, such as all the features. What would make two trees
    differ?
    """
    split = best_split(X, y, np.arange(X.shape[1])) if max_depth and len(set(y)) > 1 else None
    if split is None:
        return {"label": np.bincount(y).argmax()}
    left = X[:, split[0]] <= split[1]
    sides = [grow_tree(X[s], y[s], max_depth - 1, rng) for s in (left, ~left)]
    return {"feature": split[0], "threshold": split[1], "left": sides[0], "right": sides[1]}


def one_subset_for_each_level(X, y, max_depth, rng):
    """both sides of a split share one draw. Is each node independent of the others?"""
    draws = [candidate_features(X.shape[1], rng) for _ in range(max_depth)]

    def grow(X, y, depth):
        split = best_split(X, y, draws[depth]) if depth < max_depth and len(set(y)) > 1 else None
        if split is None:
            return {"label": np.bincount(y).argmax()}
        left = X[:, split[0]] <= split[1]
        sides = [grow(X[s], y[s], depth + 1) for s in (left, ~left)]
        return {"feature": split[0], "threshold": split[1], "left": sides[0], "right": sides[1]}

    return grow(X, y, 0)


def one_level_too_deep(X, y, max_depth, rng):
    """the tree grows one level too deep. How many splits does a depth of zero allow?"""
    open_node = max_depth >= 0 and len(set(y)) > 1
    split = best_split(X, y, candidate_features(X.shape[1], rng)) if open_node else None
    if split is None:
        return {"label": np.bincount(y).argmax()}
    left = X[:, split[0]] <= split[1]
    sides = [grow_tree(X[s], y[s], max_depth - 1, rng) for s in (left, ~left)]
    return {"feature": split[0], "threshold": split[1], "left": sides[0], "right": sides[1]}


def splits_pure_nodes(X, y, max_depth, rng):
    """rows of a single class are split further. What is there left to gain?"""
    split = best_split(X, y, candidate_features(X.shape[1], rng)) if max_depth else None
    if split is None:
        return {"label": np.bincount(y).argmax()}
    left = X[:, split[0]] <= split[1]
    sides = [grow_tree(X[s], y[s], max_depth - 1, rng) for s in (left, ~left)]
    return {"feature": split[0], "threshold": split[1], "left": sides[0], "right": sides[1]}


def first_row_labels_the_leaf(X, y, max_depth, rng):
    """a leaf takes the class of its first row. Is every leaf pure?"""
    open_node = max_depth and len(set(y)) > 1
    split = best_split(X, y, candidate_features(X.shape[1], rng)) if open_node else None
    if split is None:
        return {"label": y[0]}
    left = X[:, split[0]] <= split[1]
    sides = [grow_tree(X[s], y[s], max_depth - 1, rng) for s in (left, ~left)]
    return {"feature": split[0], "threshold": split[1], "left": sides[0], "right": sides[1]}


def one_candidate(X, y, max_depth, rng):
    """a split has too few different candidates. How many should it compare?"""
    split = (
        best_split(X, y, rng.integers(X.shape[1], size=1))
        if max_depth and len(set(y)) > 1
        else None
    )
    if split is None:
        return {"label": np.bincount(y).argmax()}
    left = X[:, split[0]] <= split[1]
    sides = [grow_tree(X[s], y[s], max_depth - 1, rng) for s in (left, ~left)]
    return {"feature": split[0], "threshold": split[1], "left": sides[0], "right": sides[1]}


def parents_feature_excluded(X, y, max_depth, rng, used=-1):
    """a feature that was just used is left out below. May a path ask about one feature twice?"""
    pool = [j for j in range(X.shape[1]) if j != used] or [used]
    features = rng.permutation(pool)[: int(X.shape[1] ** 0.5)]
    split = best_split(X, y, features) if max_depth and len(set(y)) > 1 else None
    if split is None:
        return {"label": np.bincount(y).argmax()}
    left = X[:, split[0]] <= split[1]
    sides = [grow_tree(X[s], y[s], max_depth - 1, rng, split[0]) for s in (left, ~left)]
    return {"feature": split[0], "threshold": split[1], "left": sides[0], "right": sides[1]}


def falls_back_on_all_features(X, y, max_depth, rng):
    split = None
    if max_depth and len(set(y)) > 1:
        split = best_split(X, y, candidate_features(X.shape[1], rng))
        split = split or best_split(X, y, np.arange(X.shape[1]))
    if split is None:
        return {"label": np.bincount(y).argmax()}
    left = X[:, split[0]] <= split[1]
    sides = [grow_tree(X[s], y[s], max_depth - 1, rng) for s in (left, ~left)]
    return {"feature": split[0], "threshold": split[1], "left": sides[0], "right": sides[1]}
