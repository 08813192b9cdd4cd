"""Part 1: putting features on one scale, without looking at held-out data.

A row is an example and a column is a feature. There are n training rows, N other rows and D
features, each at least 1. Inputs are NumPy arrays of floats. Leave every input unchanged. You may
compute in float32 or float64, and you need not validate input.
"""

import numpy as np


def fit_scaler(train: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Measure the centre and the spread of each feature.

    Parameters
    ----------
    train : (n, D) floats

    Returns
    -------
    mean : (D,) floats
    scale : (D,) floats
        Each column's standard deviation, with n as the divisor and nothing added to it. Where that
        is zero, the scale is 1. A spread that is merely small, such as 0.00001, is kept as it is.

    Examples
    --------
    >>> fit_scaler(np.array([[1.0, 5.0], [7.0, 5.0]]))
    (array([4., 5.]), array([3., 1.]))
    """
    spread = train.std(axis=0)
    return train.mean(axis=0), np.where(spread == 0, 1, spread)


def standardise(train: np.ndarray, x: np.ndarray) -> np.ndarray:
    """Express `x` in the units of `train`: how many scales each value lies above the mean.

    The mean and the scale follow the rules of `fit_scaler`, and come from `train` alone. So the
    answer for one row of `x` never depends on its other rows. Nothing is clipped.

    Parameters
    ----------
    train : (n, D) floats
    x : (N, D) floats
        Any rows: validation data, new data, or `train` itself.

    Returns
    -------
    (N, D) floats

    Examples
    --------
    >>> standardise(np.array([[1.0, 5.0], [7.0, 5.0]]), np.array([[10.0, 4.0]]))
    array([[ 2., -1.]])
    """
    mean, scale = fit_scaler(train)
    return (x - mean) / scale
