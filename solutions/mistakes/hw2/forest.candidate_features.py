import numpy as np


def root_rounded_up(n_features, rng):
    """the square root is rounded up, or to the nearest number. Which way should it go?"""
    return rng.permutation(n_features)[: round(n_features**0.5)]


def candidates_with_replacement(n_features, rng):
    """features are drawn with replacement. How many candidates are left if one comes twice?"""
    return rng.integers(n_features, size=int(n_features**0.5))


def only_the_first_features(n_features, rng):
    """you draw from the first k features only. From how many should the k be drawn?"""
    return rng.permutation(int(n_features**0.5))


def global_generator(n_features, rng):
    """the draws come from NumPy's global generator. Whose seed should decide them?"""
    return np.random.choice(n_features, int(n_features**0.5), replace=False)
