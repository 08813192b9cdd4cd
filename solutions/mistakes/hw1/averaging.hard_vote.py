import numpy as np


def averages_instead(probs):
    """the probabilities are averaged. How much should a member's confidence count in a hard
    vote?
    """
    return probs.mean(axis=0).argmax(axis=1)


def torn_member_votes_twice(probs):
    """a member with tied top classes votes for all of them. How many votes does a member have?"""
    return (probs == probs.max(axis=2, keepdims=True)).sum(axis=0).argmax(axis=1)


def needs_over_half(probs):
    """a member votes only with a probability above one half. Must its top class reach that?"""
    return (probs > 0.5).sum(axis=0).argmax(axis=1)


def member_ties_to_highest(probs):
    """a torn member votes for its highest class. Where does a sort leave the first of two equal
    values?
    """
    top = probs.argsort(axis=2, kind="stable")[..., -1]
    return np.eye(probs.shape[2])[top].sum(axis=0).argmax(axis=1)


def mean_settles_vote_ties(probs):
    """a tied vote is settled by the mean probability. Which rule does the docstring name?"""
    votes = np.eye(probs.shape[2])[probs.argmax(axis=2)].sum(axis=0)
    return (votes + probs.mean(axis=0) / 2).argmax(axis=1)


def vote_ties_to_earliest(probs):
    """a tied vote goes to the class that was named first. Should the members' order matter?"""
    return [max(votes, key=votes.count) for votes in probs.argmax(axis=2).T.tolist()]


def always_ten_classes(probs):
    top = probs.argmax(axis=2)
    return np.stack([(top == c).sum(axis=0) for c in range(10)]).argmax(axis=0)
