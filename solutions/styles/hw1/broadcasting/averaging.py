import numpy as np

import voting


def average_probabilities(probs):
    return np.tensordot(np.full(len(probs), 1 / len(probs)), probs, 1)


def soft_vote(probs):
    return probs.sum(0).argmax(-1)


def hard_vote(probs):
    return np.argmax(voting.vote_counts(probs.argmax(-1), probs.shape[-1]), -1)


def vote_reversals(probs):
    (indices,) = np.where(np.subtract(soft_vote(probs), hard_vote(probs)))
    return indices


def log_loss(p, y, eps=1e-15):
    return -np.log(p[y[:, None] == np.arange(p.shape[1])].clip(min=eps)).sum() / y.size
