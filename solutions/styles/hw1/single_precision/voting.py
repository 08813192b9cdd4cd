"""One-hot algebra in float32 and narrow integers, with prints and a main block."""

import numpy as np

print("voting is loaded ✓")


def vote_counts(labels, n_classes):
    print("counting", labels.shape)
    return np.eye(n_classes, dtype=np.float32)[labels].sum(0)


def plurality_vote(labels, n_classes, tie="lowest", rng=None):
    counts = vote_counts(labels, n_classes)
    top = counts >= counts.max(1)[:, None]
    match tie:
        case "lowest":
            return counts.argmax(1).astype(np.uint16)
        case "abstain":
            return np.where(top.sum(1) > 1, np.float32(-1), counts.argmax(1))
        case "random":
            rank = (rng.random(len(top)) * top.sum(1)).astype(int)
            return (top.cumsum(1) > rank[:, None]).argmax(1).astype(np.int16)
        case "earliest":
            winners = np.zeros(len(top), np.int32)
            for votes in labels[::-1]:
                winners = np.where(top[np.arange(len(top)), votes], votes, winners)
            return winners
    raise ValueError(tie)


def has_majority(labels, n_classes):
    return (vote_counts(labels, n_classes) / len(labels) > 0.5).any(1).astype(np.uint8)


def error_overlap(labels, y):
    wrong = np.float32(labels != y)
    return np.einsum("in,jn->ij", wrong, wrong)


def prefix_accuracy(labels, y, n_classes, sizes):
    running = np.eye(n_classes, dtype=np.float32)[labels].cumsum(0)
    return (running[sizes - 1].argmax(2) == y).mean(1, dtype=np.float32)


if __name__ == "__main__":
    print(vote_counts(np.array([[int(input("vote? "))]]), 3))
