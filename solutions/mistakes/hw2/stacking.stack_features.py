import numpy as np


def reshaped_as_it_lies(probs):
    """the array is reshaped with the member axis still first. Whose numbers end up in row 0?"""
    return probs.reshape(probs.shape[1], -1)


def grouped_by_class(probs):
    """the columns are grouped by class. In which order does the docstring list them?"""
    return probs.transpose(1, 2, 0).reshape(probs.shape[1], -1)


def members_below_each_other(probs):
    """the members are stacked below each other. How many rows should the combiner see?"""
    return np.vstack(probs)
