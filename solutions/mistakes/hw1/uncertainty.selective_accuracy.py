import numpy as np


def keeps_the_most_uncertain(uncertainty, correct, keep):
    """you keep the most uncertain examples. Which ones would you trust the committee with?"""
    return correct[np.argsort(-uncertainty, kind="stable")[:keep]].mean()


def first_examples_kept(uncertainty, correct, keep):
    """you keep the first examples, whatever their uncertainty. Does correct follow the sorted
    order?
    """
    return correct[:keep].mean()


def divides_by_all(uncertainty, correct, keep):
    """you divide by the number of all examples. How many were answered?"""
    return correct[np.argsort(uncertainty, kind="stable")[:keep]].sum() / len(correct)


def keeps_all_at_the_cut(uncertainty, correct, keep):
    """every example that ties at the cut is kept. How many are then kept?"""
    return correct[uncertainty <= np.sort(uncertainty)[keep - 1]].mean()


def sorts_pairs(uncertainty, correct, keep):
    """equal values are ordered by whether they are correct. What does Python compare when two pairs
    start alike?
    """
    return np.mean([right for _, right in sorted(zip(uncertainty, correct, strict=True))[:keep]])


def later_index_first(uncertainty, correct, keep):
    """equal values are taken from the end. What does reversing a sorted order do to its ties?"""
    return correct[np.argsort(-uncertainty, kind="stable")[::-1][:keep]].mean()


def unstable_sort(uncertainty, correct, keep):
    return correct[np.argsort(uncertainty)[:keep]].mean()


def one_too_many(uncertainty, correct, keep):
    """one example too many is kept. Where does a slice of length keep end?"""
    return correct[np.argsort(uncertainty, kind="stable")[: keep + 1]].mean()
