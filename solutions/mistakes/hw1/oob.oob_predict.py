import numpy as np


def everyone_votes(labels, counts, n_classes):
    """every tree votes. Which trees never saw that row?"""
    return np.eye(n_classes)[labels].sum(axis=0).argmax(axis=1)


def in_bag_members_vote(labels, counts, n_classes):
    """the trees that drew the row vote on it. Which trees have not already learnt its answer?"""
    votes = (np.eye(n_classes)[labels] * (counts > 0)[..., None]).sum(axis=0)
    return np.where(votes.any(axis=1), votes.argmax(axis=1), -1)


def masked_votes_become_class_zero(labels, counts, n_classes):
    """the labels are multiplied by the mask. Which class does a silenced member then vote for?"""
    votes = np.eye(n_classes)[labels * (counts == 0)].sum(axis=0)
    return np.where((counts == 0).any(axis=0), votes.argmax(axis=1), -1)


def no_voter_gives_class_zero(labels, counts, n_classes):
    """a row with no voter gets class 0. Where is the largest value in a row of zeros?"""
    return (np.eye(n_classes)[labels] * (counts == 0)[..., None]).sum(axis=0).argmax(axis=1)


def no_voter_asks_everyone(labels, counts, n_classes):
    """a row with no voter falls back on all members. Would that prediction be out of bag?"""
    voters = (counts == 0) | counts.all(axis=0)
    return (np.eye(n_classes)[labels] * voters[..., None]).sum(axis=0).argmax(axis=1)


def oob_ties_to_highest(labels, counts, n_classes):
    """a tie among the voters goes to the highest class. Which rule does the docstring name?"""
    votes = (np.eye(n_classes)[labels] * (counts == 0)[..., None]).sum(axis=0)
    return np.where(votes.any(axis=1), n_classes - 1 - votes[:, ::-1].argmax(axis=1), -1)


def first_voter_decides(labels, counts, n_classes):
    """the first eligible member decides alone. What about the other eligible members?"""
    first = (counts == 0).argmax(axis=0)
    return np.where(counts.all(axis=0), -1, labels[first, np.arange(labels.shape[1])])


def class_zero_looks_empty(labels, counts, n_classes):
    """votes for class 0 are taken for no votes. Are you testing whether there are voters, or what
    they said?
    """
    ballots = [labels[counts[:, i] == 0, i] for i in range(labels.shape[1])]
    return [np.bincount(votes).argmax() if votes.any() else -1 for votes in ballots]


def blanks_the_labels(labels, counts, n_classes):
    """you blank out votes in the labels themselves. What will the caller find in its array
    afterwards?
    """
    labels[counts > 0] = -1
    votes = np.stack([(labels == c).sum(axis=0) for c in range(n_classes)])
    return np.where(votes.any(axis=0), votes.argmax(axis=0), -1)
