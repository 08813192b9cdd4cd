import math

import numpy as np

import voting


def top_class(row):
    best = 0
    for c in range(len(row)):
        if row[c] > row[best]:
            best = c
    return best


def average_probabilities(probs):
    members, examples, classes = probs.shape
    mean = np.zeros((examples, classes))
    for m in range(members):
        for i in range(examples):
            for c in range(classes):
                mean[i, c] += probs[m, i, c] / members
    return mean


def soft_vote(probs):
    return [top_class(row) for row in average_probabilities(probs)]


def hard_vote(probs):
    labels = [[top_class(row) for row in member] for member in probs]
    return voting.plurality_vote(labels, probs.shape[2])


def vote_reversals(probs):
    soft, hard = soft_vote(probs), hard_vote(probs)
    return [i for i in range(len(soft)) if soft[i] != hard[i]]


def log_loss(p, y, eps=1e-15):
    total = 0
    for i in range(len(y)):
        total -= math.log(max(p[i][y[i]], eps))
    return total / len(y)
