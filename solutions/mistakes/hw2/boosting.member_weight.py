import numpy as np


def two_class_formula(error, n_classes):
    """the term for the number of classes is missing. Is an error of 70% bad among ten classes?"""
    return np.log((1 - error) / error)


def halved(error, n_classes):
    """alpha is halved, as in some books' two-class AdaBoost. Does SAMME's formula have that
    factor?
    """
    return 0.5 * np.log((1 - error) / error * (n_classes - 1))


def counts_every_class(error, n_classes):
    """the second term counts all C classes. How many wrong classes are there?"""
    return np.log((1 - error) / error * n_classes)


def base_two(error, n_classes):
    """the logarithms are to base 2. Which base does ln have?"""
    return np.log2((1 - error) / error * (n_classes - 1))
