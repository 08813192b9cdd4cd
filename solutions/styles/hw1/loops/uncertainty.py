import numpy as np

from averaging import average_probabilities, top_class


def entropy(p):
    if p.ndim > 1:
        return [entropy(part) for part in p]
    total = 0
    for value in p:
        if value > 0:
            total -= value * np.log(value)
    return total


def decompose(probs):
    mean = average_probabilities(probs)
    total, within, disagreement = [], [], []
    for i in range(probs.shape[1]):
        total.append(entropy(mean[i]))
        within.append(sum(entropy(member[i]) for member in probs) / len(probs))
        disagreement.append(max(0, total[i] - within[i]))
    return [total, within, disagreement]


def confident_mistakes(probs, y, threshold):
    mean = average_probabilities(probs)
    found = []
    for i in range(len(y)):
        tops = [top_class(member[i]) for member in probs]
        if len(set(tops)) == 1 and tops[0] != y[i] and mean[i][tops[0]] >= threshold:
            found.append(i)
    return found


def selective_accuracy(uncertainty, correct, keep):
    left = list(range(len(correct)))
    right = 0
    for _ in range(keep):
        surest = min(left, key=lambda i: uncertainty[i])
        left.remove(surest)
        right += int(correct[surest])
    return right / keep
