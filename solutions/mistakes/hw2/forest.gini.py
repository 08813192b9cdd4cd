import numpy as np


def purity(y):
    """the sum of the squares is not taken from 1. What should a single class score?"""
    return np.sum((np.bincount(y) / len(y)) ** 2) if len(y) else 0.0


def two_classes_only(y):
    """you use a formula for two classes. How many can there be?"""
    share = np.mean(y == y[0]) if len(y) else 0.0
    return 2 * share * (1 - share)


def empty_is_impure(y):
    """no rows count as wholly impure. What does the docstring say about them?"""
    return 1 - np.sum((np.bincount(y) / max(1, len(y))) ** 2)


def misclassification_rate(y):
    """you give the share of rows outside the commonest class. Where are the squares?"""
    return 1 - np.bincount(y).max() / len(y) if len(y) else 0.0
