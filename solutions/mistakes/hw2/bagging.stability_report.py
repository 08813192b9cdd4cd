import numpy as np

from bagging import aggregate


def pairs_a_member_with_itself(predictions, y):
    """members are also paired with themselves. How many pairs do three members make?"""
    vote = aggregate(predictions, "classification")
    return (
        np.mean(predictions == y),
        np.mean(vote == y),
        np.mean(predictions[:, None] != predictions),
    )


def compares_with_the_vote(predictions, y):
    """members are compared with the vote. With whom should each be compared?"""
    vote = aggregate(predictions, "classification")
    return np.mean(predictions == y), np.mean(vote == y), np.mean(predictions != vote)


def neighbours_only(predictions, y):
    """each member is compared only with the next. Which pairs does that leave out?"""
    vote = aggregate(predictions, "classification")
    return (
        np.mean(predictions == y),
        np.mean(vote == y),
        np.mean(predictions[1:] != predictions[:-1]),
    )


def any_dissent(predictions, y):
    """you count the rows that are not unanimous. Should one dissenter count as much as many?"""
    vote = aggregate(predictions, "classification")
    return np.mean(predictions == y), np.mean(vote == y), np.mean(np.ptp(predictions, axis=0) > 0)
