"""Plain nested loops that index arrays one element at a time, and return lists."""

import numpy as np


def vote_counts(labels, n_classes):
    members, examples = labels.shape
    table = []
    for i in range(examples):
        row = []
        for c in range(n_classes):
            votes = 0
            for m in range(members):
                if labels[m, i] == c:
                    votes += 1
            row.append(votes)
        table.append(row)
    return table


def plurality_vote(labels, n_classes, tie="lowest", rng=None):
    if tie not in ["lowest", "earliest", "abstain", "random"]:
        raise ValueError("bad tie rule")
    winners = []
    for i, row in enumerate(vote_counts(np.array(labels), n_classes)):
        most = max(row)
        best = [c for c in range(n_classes) if row[c] == most]
        if len(best) == 1 or tie == "lowest":
            winners.append(best[0])
        elif tie == "abstain":
            winners.append(-1)
        elif tie == "random":
            winners.append(best[rng.integers(len(best))])
        else:
            for member in labels:
                if member[i] in best:
                    winners.append(member[i])
                    break
    return winners


def has_majority(labels, n_classes):
    return [1 if 2 * max(row) > len(labels) else 0 for row in vote_counts(labels, n_classes)]


def error_overlap(labels, y):
    table = [[0] * len(labels) for _ in labels]
    for a in range(len(labels)):
        for b in range(len(labels)):
            for i in range(len(y)):
                if labels[a][i] != y[i] and labels[b][i] != y[i]:
                    table[a][b] += 1
    return table


def prefix_accuracy(labels, y, n_classes, sizes):
    scores = []
    for k in sizes:
        winners = plurality_vote(labels[:k], n_classes)
        scores.append(sum(1 for i in range(len(y)) if winners[i] == y[i]) / len(y))
    return scores
