import numpy as np


def not_rescaled(weights, wrong, alpha):
    """the weights are not scaled afterwards. What should they sum to?"""
    return weights * np.exp(alpha * wrong)


def raises_the_right_rows(weights, wrong, alpha):
    """the rows that were right gain weight. Which rows should the next member attend to?"""
    raised = weights * np.exp(-alpha * wrong)
    return raised / raised.sum()


def moves_both_ways(weights, wrong, alpha):
    """the right rows are also divided by exp(alpha). How far apart does that move the two
    groups?
    """
    raised = weights * np.exp(np.where(wrong, alpha, -alpha))
    return raised / raised.sum()


def changes_the_weights_in_place(weights, wrong, alpha):
    """you multiply the caller's weights in place. Who else may still be using that array?"""
    weights[wrong] *= np.exp(alpha)
    return weights / weights.sum()
