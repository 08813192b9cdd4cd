"""Part 4: what the members' probabilities say about uncertainty.

There are M members, N examples and C classes, with M, N >= 1 and C >= 2. `probs[m, i]` holds member
m's probabilities for example i, which sum to 1 within 1e-6. A member's top class is the one with
its largest probability, and a tie goes to the lowest index.

Arrays arrive as NumPy arrays, integer ones as int64. Leave every input unchanged. You may return
lists or arrays, and you need not validate input. Real numbers must be right within 1e-5.
"""

import numpy as np


def entropy(p: np.ndarray) -> np.ndarray:
    """Give the entropy, in nats, of each distribution along the last axis.

    The entropy of a distribution is the sum of -p ln p over its classes. A class with probability
    zero adds zero.

    Parameters
    ----------
    p : (..., C) floats
        Any number of leading axes, or none.

    Returns
    -------
    (...) floats
        The shape of `p` without its last axis. For a 1-D `p`, that is a single number.

    Examples
    --------
    >>> entropy(np.array([[0.5, 0.5, 0.0], [0.5, 0.25, 0.25]])).round(4)
    array([0.6931, 1.0397])
    """
    raise NotImplementedError


def decompose(probs: np.ndarray) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """Split each example's uncertainty into what members feel and how they differ.

    Parameters
    ----------
    probs : (M, N, C) floats

    Returns
    -------
    total : (N,) floats
        The entropy of the members' mean distribution, in nats.
    within : (N,) floats
        The mean of the members' entropies.
    disagreement : (N,) floats
        Total minus within. It must never be negative, not even by a rounding error.

    Examples
    --------
    >>> total, within, disagreement = decompose(np.array([[[0.9, 0.1]], [[0.1, 0.9]]]))
    >>> total.round(4), within.round(4), disagreement.round(4)
    (array([0.6931]), array([0.3251]), array([0.3681]))
    """
    raise NotImplementedError


def confident_mistakes(probs: np.ndarray, y: np.ndarray, threshold: float) -> np.ndarray:
    """List the examples on which the whole committee is sure, and wrong.

    An example counts when all members have the same top class, that class is not the true one,
    and its mean probability is at least `threshold`.

    Parameters
    ----------
    probs : (M, N, C) floats
    y : (N,) integers
        The true classes.
    threshold : float in 0..1

    Returns
    -------
    1-D integers
        Example indices in ascending order. There may be one, or none.

    Examples
    --------
    >>> probs = np.array([[[0.9, 0.1], [0.9, 0.1]], [[0.8, 0.2], [0.8, 0.2]]])
    >>> confident_mistakes(probs, np.array([0, 1]), 0.75)
    array([1])
    """
    raise NotImplementedError


def selective_accuracy(uncertainty: np.ndarray, correct: np.ndarray, keep: int) -> float:
    """Give the accuracy on the `keep` examples with the lowest uncertainty.

    Among examples of equal uncertainty, those with lower indices are kept first. Beware that
    NumPy's default sort is not stable: it may reorder equal values.

    Parameters
    ----------
    uncertainty : (N,) floats
    correct : (N,) booleans
        Whether the committee got each example right.
    keep : int in 1..N

    Returns
    -------
    float in 0..1

    Examples
    --------
    >>> selective_accuracy(np.array([0.9, 0.1, 0.4]), np.array([False, True, False]), 2)
    0.5
    """
    raise NotImplementedError
