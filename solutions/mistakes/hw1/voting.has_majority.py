import numpy as np

from voting import plurality_vote, vote_counts


def half_is_enough(labels, n_classes):
    """exactly half of the votes counts as a majority. Could two classes then have one at once?"""
    return np.max(vote_counts(labels, n_classes), axis=1) >= len(labels) / 2


def half_rounded_down(labels, n_classes):
    """reaching half, rounded down, is enough. Are two votes out of five a majority?"""
    return np.max(vote_counts(labels, n_classes), axis=1) >= len(labels) // 2


def half_rounded_up(labels, n_classes):
    """a class must exceed half, rounded up. Are three votes out of five not enough?"""
    return np.max(vote_counts(labels, n_classes), axis=1) > np.ceil(len(labels) / 2)


def half_of_the_classes(labels, n_classes):
    """you compare with half of the number of classes. Half of what makes a majority?"""
    return np.max(vote_counts(labels, n_classes), axis=1) > n_classes / 2


def half_of_the_examples(labels, n_classes):
    """you compare with half of the number of examples. Which axis counts the voters?"""
    return np.max(vote_counts(labels, n_classes), axis=1) > labels.shape[1] / 2


def untied_is_majority(labels, n_classes):
    """any outright winner counts as a majority. Did the frog, with 59 of 200 votes, have one?"""
    return np.not_equal(plurality_vote(labels, n_classes, "abstain"), -1)


def fifty_one_percent(labels, n_classes):
    return np.max(vote_counts(labels, n_classes), axis=1) / len(labels) >= 0.51
