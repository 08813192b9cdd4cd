"""Part 4: stacking, in which a linear classifier learns how far to trust each member.

There are n training rows, N rows to predict, D features, M members, K folds and C classes, with
N, D, M >= 1, C >= 2 and 2 <= K <= n. Arrays arrive as NumPy arrays, integer ones as int64. Leave
every input unchanged. You may return lists or arrays, and you need not validate input.

`make_learner()` gives a new, unfitted learner. Rely only on its `fit(X, y)`, which returns the
learner, its `predict(X)`, and its `predict_proba(X)`, whose columns stand for the classes in its
`classes_`. The checks use stand-ins as well as scikit-learn's own, and helpers such as
`cross_val_predict` do not accept those.
"""

from collections.abc import Callable
from typing import Any

import numpy as np


def assign_folds(n: int, n_folds: int, rng: np.random.Generator) -> np.ndarray:
    """Deal n rows into K folds whose sizes differ by at most 1.

    Every such way to group the rows is equally likely. It is up to you which folds are the larger.

    Parameters
    ----------
    n : int
    n_folds : int
    rng : Generator
        The only source of randomness: equal seeds give equal folds, and the next call deals
        afresh. No particular sequence of random calls is required.

    Returns
    -------
    (n,) integers in 0..K-1
        The fold of each row.

    Examples
    --------
    >>> np.sort(np.bincount(assign_folds(7, 3, np.random.default_rng(0))))
    array([2, 2, 3])
    """
    raise NotImplementedError


def out_of_fold(
    make_learner: Callable[[], Any], X: np.ndarray, y: np.ndarray, folds: np.ndarray, n_classes: int
) -> np.ndarray:
    """Give each training row's probabilities from a learner that never saw that row.

    For each fold, fit a new learner on all the rows of the other folds, and ask it about this fold.

    Parameters
    ----------
    make_learner : function
    X : (n, D) numbers
    y : (n,) integers in 0..C-1
    folds : (n,) integers in 0..K-1
        The fold of each row. No fold is empty, but their sizes may differ by any amount.
    n_classes : int

    Returns
    -------
    (n, C) probabilities
        Row i belongs to row i of X, and column c to class c. A class that a fold's learner never
        saw has probability 0.

    Examples
    --------
    >>> from sklearn.dummy import DummyClassifier  # It predicts the shares of its training classes.
    >>> out_of_fold(DummyClassifier, np.eye(3), np.array([0, 1, 2]), np.array([1, 0, 1]), 3)
    array([[0. , 1. , 0. ],
           [0.5, 0. , 0.5],
           [0. , 1. , 0. ]])
    """
    raise NotImplementedError


def stack_features(probs: np.ndarray) -> np.ndarray:
    """Lay the members' probabilities side by side, as the features of the combiner.

    Parameters
    ----------
    probs : (M, N, C) probabilities

    Returns
    -------
    (N, M * C) numbers
        Row i holds member 0's C probabilities for row i, then member 1's, and so on.

    Examples
    --------
    >>> stack_features(np.array([[[0.1, 0.9], [0.2, 0.8]], [[0.3, 0.7], [0.4, 0.6]]]))
    array([[0.1, 0.9, 0.3, 0.7],
           [0.2, 0.8, 0.4, 0.6]])
    """
    raise NotImplementedError


def fit_stack(
    make_learners: list[Callable[[], Any]],
    make_combiner: Callable[[], Any],
    X: np.ndarray,
    y: np.ndarray,
    held_out: np.ndarray,
) -> tuple[list[Any], Any]:
    """Fit the combiner on the out-of-fold outputs, and the final members on all n rows.

    Parameters
    ----------
    make_learners : list of M functions
        Each makes one kind of member, which is fitted on X and y.
    make_combiner : function
        Makes the linear classifier. It is fitted on `held_out`, laid out as by `stack_features`,
        and y.
    X : (n, D) numbers
    y : (n,) integers in 0..C-1
    held_out : (M, n, C) probabilities
        What `out_of_fold` gave for each kind of member.

    Returns
    -------
    members : list of M fitted learners, in the order of `make_learners`
    combiner : a fitted learner

    Examples
    --------
    >>> from sklearn.dummy import DummyClassifier
    >>> from sklearn.linear_model import LogisticRegression
    >>> X, y, held_out = np.eye(4), np.array([0, 1, 0, 1]), np.full((3, 4, 2), 0.5)
    >>> members, combiner = fit_stack([DummyClassifier] * 3, LogisticRegression, X, y, held_out)
    >>> len(members), combiner.n_features_in_
    (3, 6)
    """
    raise NotImplementedError


def predict_stack(members: list[Any], combiner: Any, X: np.ndarray, n_classes: int) -> np.ndarray:
    """Give the classes that the combiner predicts from the members' probabilities for X.

    Parameters
    ----------
    members : list of M fitted learners
        Each may have seen only some of the classes, and gives the others probability 0.
    combiner : a fitted learner
        It expects M * C features, laid out as by `stack_features`. It too may lack some classes.
    X : (N, D) numbers
    n_classes : int

    Returns
    -------
    (N,) integers in 0..C-1

    Examples
    --------
    >>> from sklearn.linear_model import LogisticRegression
    >>> from sklearn.tree import DecisionTreeClassifier
    >>> member = DecisionTreeClassifier().fit([[0.0], [1.0]], [0, 2])
    >>> contrarian = LogisticRegression().fit([[1, 0, 0], [0, 0, 1]], [2, 0])
    >>> predict_stack([member], contrarian, np.array([[0.0], [1.0]]), 3)
    array([2, 0])
    """
    raise NotImplementedError
