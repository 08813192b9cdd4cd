"""Part 3: a committee that averages its probabilities.

There are M members, N examples and C classes, with M, N >= 1 and C >= 2. `probs[m, i]` holds member
m's probabilities for example i, which sum to 1 within 1e-6. A member's top class is the one with
its largest probability, and a tie goes to the lowest index.

Arrays arrive as NumPy arrays, integer ones as int64. Leave every input unchanged. You may return
lists or arrays, and you need not validate input. Real numbers must be right within 1e-5.
"""

import numpy as np


def average_probabilities(probs: np.ndarray) -> np.ndarray:
    """Average the members' probabilities, giving each member the same weight.

    Parameters
    ----------
    probs : (M, N, C) floats

    Returns
    -------
    (N, C) floats

    Examples
    --------
    >>> average_probabilities(np.array([[[1.0, 0.0]], [[0.5, 0.5]]]))
    array([[0.75, 0.25]])
    """
    raise NotImplementedError


def soft_vote(probs: np.ndarray) -> np.ndarray:
    """Choose the class with the largest mean probability. Ties go to the lowest class.

    Parameters
    ----------
    probs : (M, N, C) floats

    Returns
    -------
    (N,) integers

    Examples
    --------
    >>> soft_vote(np.array([[[0.6, 0.4]], [[0.6, 0.4]], [[0.1, 0.9]]]))
    array([1])
    """
    raise NotImplementedError


def hard_vote(probs: np.ndarray) -> np.ndarray:
    """Let each member vote for its top class, and choose the class with the most votes.

    Ties go to the lowest class at both steps: within a member, and between the votes.

    Parameters
    ----------
    probs : (M, N, C) floats

    Returns
    -------
    (N,) integers

    Examples
    --------
    >>> hard_vote(np.array([[[0.6, 0.4]], [[0.6, 0.4]], [[0.1, 0.9]]]))
    array([0])
    """
    raise NotImplementedError


def vote_reversals(probs: np.ndarray) -> np.ndarray:
    """List the examples on which `soft_vote` and `hard_vote` choose different classes.

    Parameters
    ----------
    probs : (M, N, C) floats

    Returns
    -------
    1-D integers
        Example indices in ascending order. There may be one, or none.

    Examples
    --------
    >>> hesitant, sure = [[0.8, 0.2], [0.6, 0.4]], [[0.8, 0.2], [0.1, 0.9]]
    >>> vote_reversals(np.array([hesitant, hesitant, sure]))
    array([1])
    """
    raise NotImplementedError


def log_loss(p: np.ndarray, y: np.ndarray, eps: float = 1e-15) -> float:
    """Give the mean over examples of -ln max(probability of the true class, eps).

    Parameters
    ----------
    p : (N, C) floats
        The probabilities of one member, or of the average.
    y : (N,) integers in 0..C-1
        The true classes.
    eps : float > 0
        A floor, which keeps the loss finite. Probabilities above it are used as they are.

    Returns
    -------
    float

    Examples
    --------
    >>> round(log_loss(np.array([[0.5, 0.5], [0.0, 1.0]]), np.array([0, 1])), 4)
    0.3466
    """
    raise NotImplementedError
