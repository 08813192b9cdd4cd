import numpy as np


def counts_votes_instead(probs):
    """each member is reduced to one vote. How could one sure member then outweigh two hesitant
    ones?
    """
    return np.eye(probs.shape[2])[probs.argmax(axis=2)].sum(axis=0).argmax(axis=1)


def surest_member_decides(probs):
    """the single largest probability decides. What part do the other members play?"""
    return probs.max(axis=0).argmax(axis=1)


def product_for_mean(probs):
    """the probabilities are multiplied. What does one member's zero then do to a class?"""
    return probs.prod(axis=0).argmax(axis=1)


def soft_ties_to_highest(probs):
    """a tie goes to the highest class. Where does a sort leave the first of two equal values?"""
    return probs.mean(axis=0).argsort(axis=1, kind="stable")[:, -1]


def probability_for_class(probs):
    """you return the winning probability. Is it the value that is wanted, or its position?"""
    return probs.mean(axis=0).max(axis=1)


def rounds_the_mean(probs):
    return probs.mean(axis=0).round(3).argmax(axis=1)
