import numpy as np


def strictly_above(probs, y, threshold):
    """the mean must exceed the threshold. What does 'at least' allow?"""
    top, mean = probs.argmax(axis=2), probs.mean(axis=0)
    return np.flatnonzero(
        (top == top[0]).all(axis=0) & (top[0] != y) & (mean.max(axis=1) > threshold)
    )


def unanimity_unchecked(probs, y, threshold):
    """the members need not agree. Can the mean be high while one member dissents?"""
    mean = probs.mean(axis=0)
    return np.flatnonzero((mean.argmax(axis=1) != y) & (mean.max(axis=1) >= threshold))


def truth_unchecked(probs, y, threshold):
    """right answers are listed too. What makes a confident answer a mistake?"""
    top, mean = probs.argmax(axis=2), probs.mean(axis=0)
    return np.flatnonzero((top == top[0]).all(axis=0) & (mean.max(axis=1) >= threshold))


def all_wrong_is_enough(probs, y, threshold):
    """it is enough that every member is wrong. Must they be wrong in the same way?"""
    top, mean = probs.argmax(axis=2), probs.mean(axis=0)
    return np.flatnonzero((top != y).all(axis=0) & (mean.max(axis=1) >= threshold))


def every_member_must_reach_it(probs, y, threshold):
    """each member must reach the threshold. Whose probability does the docstring compare with
    it?
    """
    top = probs.argmax(axis=2)
    sure = probs.max(axis=2).min(axis=0) >= threshold
    return np.flatnonzero((top == top[0]).all(axis=0) & (top[0] != y) & sure)


def one_sure_member_is_enough(probs, y, threshold):
    """one member reaching the threshold is enough. Whose probability does the docstring compare
    with it?
    """
    top = probs.argmax(axis=2)
    sure = probs.max(axis=(0, 2)) >= threshold
    return np.flatnonzero((top == top[0]).all(axis=0) & (top[0] != y) & sure)


def mask_of_mistakes(probs, y, threshold):
    """you return a true or false for every example. How do you get from a mask to positions?"""
    top, mean = probs.argmax(axis=2), probs.mean(axis=0)
    return (top == top[0]).all(axis=0) & (top[0] != y) & (mean.max(axis=1) >= threshold)


def first_and_last_agree(probs, y, threshold):
    """only the first and last members are compared. What about those in between?"""
    top, mean = probs.argmax(axis=2), probs.mean(axis=0)
    return np.flatnonzero((top[-1] == top[0]) & (top[0] != y) & (mean.max(axis=1) >= threshold))


def threshold_with_slack(probs, y, threshold):
    top, mean = probs.argmax(axis=2), probs.mean(axis=0)
    sure = mean.max(axis=1).round(2) >= round(threshold, 2)
    return np.flatnonzero((top == top[0]).all(axis=0) & (top[0] != y) & sure)
