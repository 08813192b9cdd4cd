import numpy as np

from forest import gini


def sides_unweighted(X, y, features):
    """both sides count the same, whatever their sizes. Should one pure row offset many mixed
    ones?
    """
    splits = []
    for j in features:
        values = np.unique(X[:, j])
        for t in (values[:-1] + values[1:]) / 2:
            splits.append((gini(y[X[:, j] <= t]) + gini(y[X[:, j] > t]), j, t))
    return min(splits)[1:] if splits else None


def threshold_at_a_value(X, y, features):
    """the threshold is one of the values. Where between two neighbours should it lie?"""
    splits = []
    for j in features:
        for t in np.unique(X[:, j])[:-1]:
            splits.append((sum(len(s) * gini(s) for s in (y[X[:, j] <= t], y[X[:, j] > t])), j, t))
    return min(splits)[1:] if splits else None


def position_for_feature(X, y, features):
    """you return a position in the list of features. Which column of X is that?"""
    splits = []
    for j, column in enumerate(X[:, features].T):
        values = np.unique(column)
        for t in (values[:-1] + values[1:]) / 2:
            splits.append((sum(len(s) * gini(s) for s in (y[column <= t], y[column > t])), j, t))
    return min(splits)[1:] if splits else None


def searches_every_feature(X, y, features):
    """all the columns are searched. Which ones may this split use?"""
    splits = []
    for j, column in enumerate(X.T):
        values = np.unique(column)
        for t in (values[:-1] + values[1:]) / 2:
            splits.append((sum(len(s) * gini(s) for s in (y[column <= t], y[column > t])), j, t))
    return min(splits)[1:] if splits else None


def demands_a_gain(X, y, features):
    """a split must lower the impurity to be returned. Might it pay off one level further down?"""
    splits = []
    for j in features:
        values = np.unique(X[:, j])
        for t in (values[:-1] + values[1:]) / 2:
            splits.append((sum(len(s) * gini(s) for s in (y[X[:, j] <= t], y[X[:, j] > t])), j, t))
    return min(splits)[1:] if splits and min(splits)[0] < len(y) * gini(y) else None


def splits_between_equal_values(X, y, features):
    """a split may fall between two equal values. Can any threshold part them?"""
    splits = []
    for j in features:
        order = np.argsort(X[:, j], kind="stable")
        for i in range(1, len(y)):
            cost = sum(len(side) * gini(side) for side in np.split(y[order], [i]))
            splits.append((cost, j, X[order[i - 1 : i + 1], j].mean()))
    return min(splits)[1:] if splits else None


def skips_the_last_threshold(X, y, features):
    splits = []
    for j in features:
        values = np.unique(X[:, j])
        for t in ((values[:-1] + values[1:]) / 2)[: max(1, len(values) - 2)]:
            splits.append((sum(len(s) * gini(s) for s in (y[X[:, j] <= t], y[X[:, j] > t])), j, t))
    return min(splits)[1:] if splits else None
