import numpy as np

from voting import *  # noqa: F403


def average_probabilities(probs):
    return probs.astype(np.float32).sum(0) / np.float32(len(probs))


def soft_vote(probs):
    return np.argsort(-average_probabilities(probs), axis=1, kind="stable")[:, 0]


def hard_vote(probs):
    return plurality_vote(np.float32(probs).argmax(-1), n_classes=probs.shape[-1])  # noqa: F405


def vote_reversals(probs):
    return np.arange(probs.shape[1], dtype=np.float32)[soft_vote(probs) != hard_vote(probs)]


def log_loss(p, y, eps=1e-15):
    losses = -np.log(np.float32(p).clip(np.float32(eps), None))
    return np.take_along_axis(losses, y[:, None], 1).mean()
