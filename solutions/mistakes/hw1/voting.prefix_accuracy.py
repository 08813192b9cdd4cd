import numpy as np

from voting import plurality_vote


def mean_of_members(labels, y, n_classes, sizes):
    """you average the members' own accuracies. Do the trees, at about 40% each, average to
    77.8%?
    """
    return [np.mean(labels[:k] == y) for k in sizes]


def one_member_too_many(labels, y, n_classes, sizes):
    """each committee has one member too many. How many members does size 1 mean?"""
    return [np.mean(plurality_vote(labels[: k + 1], n_classes) == y) for k in sizes]


def last_members(labels, y, n_classes, sizes):
    """you take the last k members. Which members stay as the forest grows?"""
    return [np.mean(plurality_vote(labels[-k:], n_classes) == y) for k in sizes]


def kth_member_alone(labels, y, n_classes, sizes):
    """member k votes alone. Who else sits on the committee of size k?"""
    return [np.mean(labels[k - 1] == y) for k in sizes]


def sorted_sizes(labels, y, n_classes, sizes):
    """the sizes are sorted first. How will the caller know which accuracy is which?"""
    return [np.mean(plurality_vote(labels[:k], n_classes) == y) for k in sorted(sizes)]


def repeats_dropped(labels, y, n_classes, sizes):
    """a repeated size is answered only once. How long should the result be?"""
    return list({k: np.mean(plurality_vote(labels[:k], n_classes) == y) for k in sizes}.values())


def percentages(labels, y, n_classes, sizes):
    """you return percentages. What range does the docstring give?"""
    return [100 * np.mean(plurality_vote(labels[:k], n_classes) == y) for k in sizes]


def ties_count_as_errors(labels, y, n_classes, sizes):
    """every tie counts as an error. Which class should a tied committee choose?"""
    return [np.mean(plurality_vote(labels[:k], n_classes, "abstain") == y) for k in sizes]


def ties_to_the_earliest(labels, y, n_classes, sizes):
    """ties go to the earliest vote. Which rule does the docstring name?"""
    return [np.mean(plurality_vote(labels[:k], n_classes, "earliest") == y) for k in sizes]


def rounded_accuracy(labels, y, n_classes, sizes):
    return [round(np.mean(plurality_vote(labels[:k], n_classes) == y), 4) for k in sizes]
