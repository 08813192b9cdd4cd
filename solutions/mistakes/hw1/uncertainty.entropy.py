import numpy as np


def entropy_in_bits(p):
    """you measure in bits. Which logarithm gives nats?"""
    return -(p * np.log2(np.where(p > 0, p, 1))).sum(axis=-1)


def negative_entropy(p):
    """the minus sign is missing. Can uncertainty be below zero?"""
    return (p * np.log(np.where(p > 0, p, 1))).sum(axis=-1)


def nan_at_zero(p):
    """a zero reaches the logarithm. What is zero times minus infinity in floating point?"""
    return -(p * np.log(p)).sum(axis=-1)


def second_axis(p):
    """you always sum along axis 1. Where are the classes when p has one axis, or three?"""
    return -(p * np.log(np.where(p > 0, p, 1))).sum(axis=1)


def one_number_for_all(p):
    """everything is summed into one number. How many distributions does p hold?"""
    return -(p[p > 0] * np.log(p[p > 0])).sum()


def mean_over_classes(p):
    """you average over the classes. Does the definition divide by their number?"""
    return -(p * np.log(np.where(p > 0, p, 1))).mean(axis=-1)


def overwrites_zeros(p):
    """you replace the zeros in p itself. What will the caller find in its array afterwards?"""
    p[p == 0] = 1
    return -(p * np.log(p)).sum(axis=-1)


def coarse_floor(p):
    floored = np.clip(p, 1e-6, 1)
    return -(floored * np.log(floored)).sum(axis=-1)


def squeezed_entropy(p):
    return -(p * np.log(np.where(p > 0, p, 1))).sum(axis=-1).squeeze()
