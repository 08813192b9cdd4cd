import numpy as np


def classes_first(labels, n_classes):
    """the classes are the rows. Which axis of the result should list the examples?"""
    return np.array([(labels == c).sum(axis=0) for c in range(n_classes)])


def counts_for_each_member(labels, n_classes):
    """you count each member's votes over all examples. Is one example a row of labels, or a
    column?
    """
    return np.array([np.bincount(row, minlength=n_classes) for row in labels])


def width_from_the_votes(labels, n_classes):
    """the table ends at the highest class that got a vote. Where should its width come from?"""
    return np.stack([(labels == c).sum(axis=0) for c in range(labels.max() + 1)], axis=1)


def only_classes_that_occur(labels, n_classes):
    """classes without a vote lose their column. Would column c then still mean class c?"""
    return np.stack([(labels == c).sum(axis=0) for c in np.unique(labels)], axis=1)


def shares_for_counts(labels, n_classes):
    """you divide by the number of members. Are shares wanted, or votes?"""
    return np.eye(n_classes)[labels].mean(axis=0)


def repeats_count_once(labels, n_classes):
    """a class gets at most one vote. What happens when one NumPy step adds to the same cell
    twice?
    """
    counts = np.zeros((labels.shape[1], n_classes), dtype=int)
    counts[np.arange(labels.shape[1]), labels] += 1
    return counts


def shared_rows(labels, n_classes):
    """all examples share one row of counts. Does multiplying a list of lists make new inner
    lists?
    """
    counts = [[0] * n_classes] * labels.shape[1]
    for member in labels:
        for i, vote in enumerate(member):
            counts[i][vote] += 1
    return counts


def counts_in_a_byte(labels, n_classes):
    return np.eye(n_classes, dtype=np.uint8)[labels].sum(axis=0, dtype=np.uint8)


def squeezed(labels, n_classes):
    return np.stack([(labels == c).sum(axis=0) for c in range(n_classes)], axis=1).squeeze()


def sorts_the_input(labels, n_classes):
    """you sort the labels where they lie. What will the caller find in its array afterwards?"""
    labels.sort(axis=0)
    return np.stack([(labels == c).sum(axis=0) for c in range(n_classes)], axis=1)
