"""Part 2: bootstrap samples and out-of-bag (OOB) votes.

There are M members, n training rows and C classes, with M, n >= 1 and C >= 2. The member axis
comes first. Arrays arrive as NumPy arrays, integer ones as int64. Leave every input unchanged. You
may return lists or arrays, and you need not validate input.
"""

import numpy as np


def bootstrap_counts(draws: np.ndarray, n: int) -> np.ndarray:
    """Count how often each member drew each training row.

    Parameters
    ----------
    draws : (M, D) integers in 0..n-1
        The rows that each member drew. D >= 1 may be smaller or larger than n.
    n : int
        The number of training rows. A row that nobody drew still has its column.

    Returns
    -------
    (M, n) integers

    Examples
    --------
    >>> bootstrap_counts(np.array([[0, 0, 2], [1, 2, 1]]), 4)
    array([[2, 0, 1, 0],
           [0, 2, 1, 0]])
    """
    raise NotImplementedError


def omission_probability(n: int) -> float:
    """Give the exact chance that n draws with replacement from n rows all miss a given row.

    Parameters
    ----------
    n : int
        At least 1. The answer is for this n, not the limit for large n.

    Returns
    -------
    float in 0..1

    Examples
    --------
    >>> omission_probability(2)
    0.25
    """
    raise NotImplementedError


def oob_mask(counts: np.ndarray) -> np.ndarray:
    """Say which members may vote on which rows: those that never drew the row.

    Parameters
    ----------
    counts : (M, n) integers >= 0
        How often each member drew each row.

    Returns
    -------
    (M, n) booleans
        True where member m is eligible to vote on row i.

    Examples
    --------
    >>> oob_mask(np.array([[2, 0, 1]]))
    array([[False,  True, False]])
    """
    raise NotImplementedError


def oob_predict(labels: np.ndarray, counts: np.ndarray, n_classes: int) -> np.ndarray:
    """Predict each training row by a plurality vote of its own eligible members.

    Ties go to the lowest class. A row with no eligible member gets -1.

    Parameters
    ----------
    labels : (M, n) integers in 0..C-1
        What each member predicts for each training row, whether or not it drew that row.
    counts : (M, n) integers >= 0
    n_classes : int

    Returns
    -------
    (n,) integers

    Examples
    --------
    >>> oob_predict(np.array([[0, 1], [2, 1]]), np.array([[1, 1], [0, 2]]), 3)
    array([ 2, -1])
    """
    raise NotImplementedError


def oob_score(
    labels: np.ndarray, counts: np.ndarray, y: np.ndarray, n_classes: int
) -> float | None:
    """Give the accuracy of the OOB predictions, which follow the rules of `oob_predict`.

    Parameters
    ----------
    labels : (M, n) integers in 0..C-1
    counts : (M, n) integers >= 0
    y : (n,) integers
        The true classes of the training rows.
    n_classes : int

    Returns
    -------
    float in 0..1, or None
        None unless every row has at least one eligible member.

    Examples
    --------
    >>> labels, counts = np.array([[0, 1], [2, 1]]), np.array([[2, 0], [0, 2]])
    >>> oob_score(labels, counts, np.array([0, 1]), 3)
    0.5
    """
    raise NotImplementedError
