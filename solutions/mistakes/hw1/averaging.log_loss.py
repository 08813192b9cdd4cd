import numpy as np


def loss_in_bits(p, y, eps=1e-15):
    """you use logarithms to base 2. Which base does ln have?"""
    return -np.log2(np.maximum(p[np.arange(len(y)), y], eps)).mean()


def total_loss(p, y, eps=1e-15):
    """the losses are added up. Should the loss grow with the number of examples?"""
    return -np.log(np.maximum(p[np.arange(len(y)), y], eps)).sum()


def sign_lost(p, y, eps=1e-15):
    """the minus sign is missing. Is the logarithm of a probability above or below zero?"""
    return np.log(np.maximum(p[np.arange(len(y)), y], eps)).mean()


def top_class_scored(p, y, eps=1e-15):
    """you score the probability of the predicted class. Whose probability says how wrong a
    prediction was?
    """
    return -np.log(np.maximum(p.max(axis=1), eps)).mean()


def whole_columns(p, y, eps=1e-15):
    """you take whole columns of p. How many probabilities should each example contribute?"""
    return -np.log(np.maximum(p[:, y], eps)).mean()


def no_floor(p, y, eps=1e-15):
    """there is no floor. What is the logarithm of zero?"""
    return -np.log(p[np.arange(len(y)), y]).mean()


def eps_added(p, y, eps=1e-15):
    """eps is added to every probability. Should one that is above the floor change?"""
    return -np.log(p[np.arange(len(y)), y] + eps).mean()


def eps_ignored(p, y, eps=1e-15):
    """the floor is always the default. What does the caller's eps do?"""
    return -np.log(np.maximum(p[np.arange(len(y)), y], 1e-15)).mean()


def ceiling_too(p, y, eps=1e-15):
    """probabilities are also cut off from above. What should a certain, right answer cost?"""
    return -np.log(np.clip(p[np.arange(len(y)), y], eps, 1 - eps)).mean()


def log_of_the_mean(p, y, eps=1e-15):
    """you average before taking the logarithm. Would one confident error then stand out?"""
    return -np.log(np.maximum(p[np.arange(len(y)), y], eps).mean())
