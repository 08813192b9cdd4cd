"""Part 1: members that differ because they saw different rows or different features.

There are n training rows, N rows to predict, D features, M members and C classes, with
n, N, D, M >= 1 and C >= 2. Arrays arrive as NumPy arrays, integer ones as int64. Leave every input
unchanged. You may return lists or arrays, and you need not validate input.

`make_learner()` gives a new, unfitted learner. Rely only on its `fit(X, y)`, which returns the
learner, and its `predict(X)`: the checks use stand-ins as well as scikit-learn's own.

Take all randomness from the Generator `rng`, so that equal seeds give equal results and the next
call draws afresh. No particular sequence of random calls is required.
"""

from collections.abc import Callable
from typing import Any

import numpy as np


def bootstrap_rows(n: int, rng: np.random.Generator) -> np.ndarray:
    """Draw a bootstrap sample: n independent draws, each uniform over all n rows.

    Returns
    -------
    (n,) integers in 0..n-1
        In any order. A row that was drawn twice appears twice.

    Examples
    --------
    >>> rows = bootstrap_rows(100_000, np.random.default_rng(0))
    >>> len(rows), round(len(set(rows)) / len(rows), 1)
    (100000, 0.6)
    """
    return rng.integers(n, size=n)


def subsample_rows(n: int, rng: np.random.Generator, fraction: float = 0.5) -> np.ndarray:
    """Draw k of the n rows without replacement. Every set of k rows is equally likely.

    Parameters
    ----------
    n : int
    rng : Generator
    fraction : float, above 0 and at most 1
        k is fraction * n rounded down, but at least 1.

    Returns
    -------
    (k,) distinct integers in 0..n-1, in any order

    Examples
    --------
    >>> len(set(subsample_rows(7, np.random.default_rng(0))))
    3
    """
    return rng.choice(n, size=max(1, int(fraction * n)), replace=False)


def fit_bagging(
    make_learner: Callable[[], Any],
    X: np.ndarray,
    y: np.ndarray,
    n_members: int,
    draw_rows: Callable[[int, np.random.Generator], np.ndarray],
    rng: np.random.Generator,
) -> list[Any]:
    """Fit each of M new learners on a sample of its own.

    Call `draw_rows(n, rng)` once for each member. Member m is fitted on just the rows of the m-th
    sample, repeats included, with all D features.

    Parameters
    ----------
    make_learner : function
    X : (n, D) numbers
    y : (n,) classes, or real numbers to predict
    n_members : int
    draw_rows : function
        Gives an array of row indices, as `bootstrap_rows` and `subsample_rows` do.
    rng : Generator

    Returns
    -------
    list of M fitted learners

    Examples
    --------
    >>> from sklearn.tree import DecisionTreeClassifier
    >>> X, y, rng = np.eye(6), np.arange(6), np.random.default_rng(0)
    >>> members = fit_bagging(DecisionTreeClassifier, X, y, 2, subsample_rows, rng)
    >>> [len(member.classes_) for member in members]
    [3, 3]
    """
    samples = [draw_rows(len(X), rng) for _ in range(n_members)]
    return [make_learner().fit(X[rows], y[rows]) for rows in samples]


def fit_subspaces(
    make_learner: Callable[[], Any],
    X: np.ndarray,
    y: np.ndarray,
    n_members: int,
    n_features: int,
    rng: np.random.Generator,
) -> tuple[list[Any], np.ndarray]:
    """Fit each of M new learners on all n rows, but on only k of the D features.

    Each member gets k distinct features. Every set of k is equally likely, whatever the other
    members got.

    Parameters
    ----------
    make_learner : function
    X : (n, D) numbers
    y : (n,) classes, or real numbers to predict
    n_members : int
    n_features : int
        k, with 1 <= k <= D.
    rng : Generator

    Returns
    -------
    members : list of M fitted learners
    feature_sets : (M, k) integers in 0..D-1
        Row m lists the columns of X that member m was fitted on, in the order it saw them.

    Examples
    --------
    >>> from sklearn.tree import DecisionTreeClassifier
    >>> X, y, rng = np.eye(6), np.arange(6), np.random.default_rng(0)
    >>> members, feature_sets = fit_subspaces(DecisionTreeClassifier, X, y, 3, 2, rng)
    >>> np.shape(feature_sets), members[0].n_features_in_
    ((3, 2), 2)
    """
    feature_sets = [rng.choice(X.shape[1], n_features, replace=False) for _ in range(n_members)]
    members = [make_learner().fit(X[:, columns], y) for columns in feature_sets]
    return members, np.array(feature_sets)


def member_predictions(
    members: list[Any], X: np.ndarray, feature_sets: np.ndarray | None = None
) -> np.ndarray:
    """Ask every member about every row of X.

    Parameters
    ----------
    members : list of M fitted learners
        They may predict classes or real numbers.
    X : (N, D) numbers
    feature_sets : (M, k) integers in 0..D-1, or None
        Member m is shown the columns that row m lists, in that order. With None, all of them.

    Returns
    -------
    (M, N) predictions

    Examples
    --------
    >>> from sklearn.tree import DecisionTreeClassifier
    >>> member = DecisionTreeClassifier().fit([[0.0], [1.0]], [4, 7])
    >>> member_predictions([member, member], np.array([[0.0, 1.0]]), np.array([[1], [0]]))
    array([[7],
           [4]])
    """
    if feature_sets is None:
        return np.array([member.predict(X) for member in members])
    pairs = zip(members, feature_sets, strict=True)
    return np.array([member.predict(X[:, columns]) for member, columns in pairs])


def aggregate(predictions: np.ndarray, task: str) -> np.ndarray:
    """Combine the members' predictions: a vote for classes, an average for numbers.

    Parameters
    ----------
    predictions : (M, N) numbers
    task : "classification" or "regression"
        In classification the predictions are integers >= 0. The class with the most votes wins,
        and a tie goes to the lowest of the tied classes. In regression the answer is the mean,
        even where the predictions happen to be integers.

    Returns
    -------
    (N,) classes or real numbers

    Examples
    --------
    >>> predictions = np.array([[0, 3], [0, 2], [9, 1]])
    >>> aggregate(predictions, "classification"), aggregate(predictions, "regression")
    (array([0, 1]), array([3., 2.]))
    """
    if task == "regression":
        return predictions.mean(axis=0)
    return np.array([np.bincount(votes).argmax() for votes in predictions.T])


def align_probabilities(probs: np.ndarray, classes: np.ndarray, n_classes: int) -> np.ndarray:
    """Give a member's probabilities a column for every class, even those that it never saw.

    A sample can miss a rare class. A learner's `predict_proba` then has only K columns, and its
    `classes_` says which class each stands for. A class that it never saw has probability 0.

    Parameters
    ----------
    probs : (N, K) probabilities, with 1 <= K <= C
    classes : (K,) ascending integers in 0..C-1
    n_classes : int

    Returns
    -------
    (N, C) probabilities
        Column c belongs to class c.

    Examples
    --------
    >>> align_probabilities(np.array([[0.25, 0.75]]), np.array([0, 2]), 4)
    array([[0.25, 0.  , 0.75, 0.  ]])
    """
    aligned = np.zeros((len(probs), n_classes))
    aligned[:, classes] = probs
    return aligned


def stability_report(predictions: np.ndarray, y: np.ndarray) -> tuple[float, float, float]:
    """Measure how much the members differ, and what their vote gains by it.

    Parameters
    ----------
    predictions : (M, N) integers >= 0, with M >= 2
    y : (N,) integers
        The true classes.

    Returns
    -------
    member_accuracy : float in 0..1
        The mean of the members' own accuracies.
    vote_accuracy : float in 0..1
        The accuracy of their vote, with ties to the lowest class.
    disagreement : float in 0..1
        The share of rows on which two members name different classes, averaged over all pairs of
        members. No member is paired with itself.

    Examples
    --------
    >>> stability_report(np.array([[0, 1], [0, 2]]), np.array([0, 1]))
    (0.75, 1.0, 0.5)
    """
    member_accuracy = np.mean(predictions == y)
    vote_accuracy = np.mean(aggregate(predictions, "classification") == y)
    differ = (predictions[:, None] != predictions[None, :]).mean(axis=2)
    disagreement = differ[np.triu_indices(len(predictions), k=1)].mean()
    return float(member_accuracy), float(vote_accuracy), float(disagreement)
