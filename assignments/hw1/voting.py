"""Part 1: a committee that votes.

There are M members, N examples and C classes, with M, N >= 1 and C >= 2. The member axis comes
first. Arrays arrive as NumPy arrays, integer ones as int64. Leave every input unchanged. You may
return lists or arrays, and you need not validate input unless a docstring asks for it.
"""

import numpy as np


def vote_counts(labels: np.ndarray, n_classes: int) -> np.ndarray:
    """Count the votes that each class gets on each example.

    Parameters
    ----------
    labels : (M, N) integers in 0..C-1
        `labels[m, i]` is the class that member m names for example i.
    n_classes : int
        C. A class that gets no vote still has its column.

    Returns
    -------
    (N, C) integers

    Examples
    --------
    >>> vote_counts(np.array([[0, 2], [0, 1], [2, 1]]), 4)
    array([[2, 0, 1, 0],
           [0, 2, 1, 0]])
    """
    raise NotImplementedError


def plurality_vote(
    labels: np.ndarray,
    n_classes: int,
    tie: str = "lowest",
    rng: np.random.Generator | None = None,
) -> np.ndarray:
    """Choose the class with the most votes for each example.

    Parameters
    ----------
    labels : (M, N) integers in 0..C-1
    n_classes : int
    tie : str
        What to do when several classes share the most votes. Only those classes can win.

        - "lowest": take the one with the lowest index. The lecture uses this rule.
        - "earliest": go through the members in order, and take the first vote for any of them.
        - "abstain": give -1.
        - "random": draw one of them, each equally likely, independently for each example.
    rng : numpy.random.Generator
        Always given with "random", and the only source of randomness that you may use, so that
        equal seeds give equal results. No particular sequence of draws is required.

    Returns
    -------
    (N,) integers

    Raises
    ------
    ValueError
        If `tie` is anything else, even when no example is tied.

    Examples
    --------
    >>> plurality_vote(np.array([[2, 1], [0, 1]]), 3, tie="abstain")
    array([-1,  1])
    """
    raise NotImplementedError


def has_majority(labels: np.ndarray, n_classes: int) -> np.ndarray:
    """Say for each example whether some class holds strictly more than half of the votes.

    Parameters
    ----------
    labels : (M, N) integers in 0..C-1
    n_classes : int

    Returns
    -------
    (N,) booleans

    Examples
    --------
    >>> has_majority(np.array([[0, 0], [0, 1], [1, 2]]), 3)
    array([ True, False])
    """
    raise NotImplementedError


def error_overlap(labels: np.ndarray, y: np.ndarray) -> np.ndarray:
    """Count, for each pair of members, the examples that both get wrong.

    The two need not name the same wrong class. Entry (i, i) is the number of member i's errors.

    Parameters
    ----------
    labels : (M, N) integers
    y : (N,) integers
        The true classes.

    Returns
    -------
    (M, M) integers

    Examples
    --------
    >>> error_overlap(np.array([[1, 1, 0], [2, 0, 0]]), np.array([0, 0, 0]))
    array([[2, 1],
           [1, 1]])
    """
    raise NotImplementedError


def prefix_accuracy(
    labels: np.ndarray, y: np.ndarray, n_classes: int, sizes: np.ndarray
) -> np.ndarray:
    """Score the committee of the first k members, for each k in `sizes`.

    Each of these committees votes by plurality, and its ties go to the lowest class.

    Parameters
    ----------
    labels : (M, N) integers in 0..C-1
    y : (N,) integers
    n_classes : int
    sizes : (K,) integers in 1..M
        They may be unsorted, and may repeat.

    Returns
    -------
    (K,) floats in 0..1
        One accuracy for each entry of `sizes`, in the order given.

    Examples
    --------
    >>> labels = np.array([[1, 1], [0, 1], [0, 1]])
    >>> prefix_accuracy(labels, np.array([0, 1]), 2, np.array([3, 1]))
    array([1. , 0.5])
    """
    raise NotImplementedError
