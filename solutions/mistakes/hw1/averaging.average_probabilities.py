import numpy as np


def sum_for_mean(probs):
    """you add without dividing. What should each row of the result sum to?"""
    return probs.sum(axis=0)


def mean_over_examples(probs):
    """you average over the examples. Which axis lists the members?"""
    return probs.mean(axis=1)


def median_for_mean(probs):
    """you take the median. Do the medians of the classes still sum to 1?"""
    return np.median(probs, axis=0)


def divides_by_classes(probs):
    """you divide by the number of classes. How many numbers went into each sum?"""
    return probs.sum(axis=0) / probs.shape[2]


def weights_by_confidence(probs):
    """surer members get more weight. What weight does the docstring give each?"""
    weights = probs.max(axis=2, keepdims=True)
    return (probs * weights).sum(axis=0) / weights.sum(axis=0)


def adds_into_the_first_member(probs):
    """you add up in the first member's own array. Does a slice make a copy?"""
    total = probs[0]
    for member in probs[1:]:
        total += member
    return total / len(probs)
