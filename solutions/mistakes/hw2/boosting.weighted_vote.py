import numpy as np


def alphas_ignored(predictions, alphas, n_classes):
    """every member has the same say. What are the alphas for?"""
    return np.array([np.bincount(votes).argmax() for votes in predictions.T])


def integer_totals(predictions, alphas, n_classes):
    """the totals are kept as integers. What does an alpha of 0.75 then add?"""
    return np.array([np.bincount(votes, alphas.astype(int)).argmax() for votes in predictions.T])


def strongest_member_decides(predictions, alphas, n_classes):
    """the member with the largest alpha decides alone. Can two weaker ones outvote it?"""
    return predictions[alphas.argmax()]


def weighted_mean_of_classes(predictions, alphas, n_classes):
    """class numbers are averaged. Are they amounts, or names?"""
    return np.round(alphas @ predictions / alphas.sum()).astype(int)
