import numpy as np


def in_bag(counts):
    """you mark the rows that a member drew. Which rows can test it fairly?"""
    return counts > 0


def drawn_once_is_out(counts):
    """a row that was drawn once counts as out of bag. Has the member seen that row?"""
    return counts <= 1


def one_minus_counts(counts):
    """you subtract the counts from one. What does that make of a row that was drawn twice?"""
    return (1 - counts).astype(bool)


def bitwise_not(counts):
    """you flip the bits of the integers. Is that the same as asking whether they are zero?"""
    return (~counts).astype(bool)


def missed_by_everyone(counts):
    """a row must be missed by every member. Does one member's draw affect another's eligibility?"""
    return np.broadcast_to(counts.sum(axis=0) == 0, counts.shape)


def overwrites_the_counts(counts):
    """you write the mask into the counts. What will the caller find in its array afterwards?"""
    counts[:] = counts == 0
    return counts
