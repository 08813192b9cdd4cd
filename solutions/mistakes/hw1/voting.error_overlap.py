import numpy as np


def same_wrong_class(labels, y):
    """an error is shared only if both name the same class. If one says cat and one says dog for a
    frog, who is wrong?
    """
    return ((labels[:, None] == labels) & (labels != y)).sum(axis=2)


def boolean_product(labels, y):
    """you multiply matrices of booleans. Can their product ever be more than true?"""
    return (labels != y) @ (labels != y).T


def both_right(labels, y):
    """you count the examples that both get right. Which comparison marks an error?"""
    return ((labels[:, None] == y) & (labels == y)).sum(axis=2)


def either_wrong(labels, y):
    """you count the examples that either gets wrong. When can neither correct the other?"""
    return ((labels[:, None] != y) | (labels != y)).sum(axis=2)


def empty_diagonal(labels, y):
    """the diagonal stays zero. On how many examples are member i and member i both wrong?"""
    wrong = (labels != y).astype(int)
    return wrong @ wrong.T * (1 - np.eye(len(labels), dtype=int))


def upper_half_only(labels, y):
    """only one half of the table is filled in. Does the order of i and j matter?"""
    wrong = (labels != y).astype(int)
    return np.triu(wrong @ wrong.T)


def rates_for_counts(labels, y):
    """you divide by the number of examples. Is a rate wanted, or a count?"""
    return ((labels[:, None] != y) & (labels != y)).mean(axis=2)


def product_in_bytes(labels, y):
    """the counts are kept in single bytes. How far can a byte count?"""
    wrong = (labels != y).astype(np.uint8)
    return wrong @ wrong.T
