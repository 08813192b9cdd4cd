import numpy as np


def bootstrap_counts(draws, n):
    counts = np.zeros((len(draws), n))
    for m in range(len(draws)):
        for row in draws[m]:
            counts[m][row] += 1
    return counts


def omission_probability(n):
    chance = 1
    for _ in range(n):
        chance *= (n - 1) / n
    return chance


def oob_mask(counts):
    return [[count == 0 for count in member] for member in counts]


def oob_predict(labels, counts, n_classes):
    predictions = []
    for i in range(labels.shape[1]):
        best, most = -1, 0
        for c in range(n_classes):
            votes = 0
            for m in range(labels.shape[0]):
                if counts[m][i] == 0 and labels[m][i] == c:
                    votes += 1
            if votes > most:
                best, most = c, votes
        predictions.append(best)
    return predictions


def oob_score(labels, counts, y, n_classes):
    right = 0
    for i, prediction in enumerate(oob_predict(labels, counts, n_classes)):
        if prediction == -1:
            return None
        if prediction == y[i]:
            right += 1
    return right / len(y)
