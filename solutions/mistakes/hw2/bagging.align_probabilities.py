import numpy as np


def pads_on_the_right(probs, classes, n_classes):
    """zeros are added after the last column. Is it always the last classes that are missing?"""
    return np.pad(probs, [(0, 0), (0, n_classes - len(classes))])


def stops_at_the_last_seen_class(probs, classes, n_classes):
    """the width comes from the classes that the member saw. What if it missed the last class?"""
    aligned = np.zeros((len(probs), max(classes) + 1))
    aligned[:, classes] = probs
    return aligned


def integer_result(probs, classes, n_classes):
    """the result is an array of integers. What happens to 0.75 when it is stored there?"""
    aligned = np.full((len(probs), n_classes), 0)
    aligned[:, classes] = probs
    return aligned
