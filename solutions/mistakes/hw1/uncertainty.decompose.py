import numpy as np

from uncertainty import entropy


def total_and_within_swapped(probs):
    """total and within have changed places. Which of them averages the distributions first?"""
    total, within = np.mean(entropy(probs), axis=0), np.asarray(entropy(probs.mean(axis=0)))
    return total, within, abs(total - within)


def within_summed(probs):
    """the members' entropies are added up. Should more members mean more hesitation?"""
    total, within = entropy(probs.mean(axis=0)), np.sum(entropy(probs), axis=0)
    return total, within, np.maximum(total - within, 0)


def difference_reversed(probs):
    """you subtract total from within. Which of the two is never the smaller?"""
    total, within = entropy(probs.mean(axis=0)), np.mean(entropy(probs), axis=0)
    return total, within, np.maximum(within - total, 0)


def rounding_below_zero(probs):
    """the difference is returned as it comes. What can rounding do to two numbers that should be
    equal?
    """
    total, within = entropy(probs.mean(axis=0)), np.mean(entropy(probs), axis=0)
    return total, within, total - within


def zero_when_top_class_is_shared(probs):
    """members with the same top class count as not disagreeing. Are 90% and 55% the same
    opinion?
    """
    total, within = entropy(probs.mean(axis=0)), np.mean(entropy(probs), axis=0)
    split = np.ptp(probs.argmax(axis=2), axis=0) > 0
    return total, within, np.maximum(total - within, 0) * split


def spread_for_disagreement(probs):
    """you measure disagreement by the variance. How does the docstring define it?"""
    total, within = entropy(probs.mean(axis=0)), np.mean(entropy(probs), axis=0)
    return total, within, probs.var(axis=0).sum(axis=1)


def averaged_over_examples(probs):
    """each part is averaged over the examples. How many values should each part have?"""
    total, within = np.mean(entropy(probs.mean(axis=0))), np.mean(entropy(probs))
    return total, within, max(total - within, 0)


def small_values_zeroed(probs):
    total, within = entropy(probs.mean(axis=0)), np.mean(entropy(probs), axis=0)
    return total, within, np.where(total - within < 1e-4, 0, total - within)
