"""Plain loops and lists, which ask a learner about one row at a time."""

import numpy as np

from bagging import align_probabilities, pick


def assign_folds(n, n_folds, rng):
    folds = [0] * n
    for turn, row in enumerate(pick(n, n, rng)):
        folds[row] = n_folds - 1 - turn % n_folds
    return folds


def out_of_fold(make_learner, X, y, folds, n_classes):
    learners, outputs = {}, []
    for row, fold in zip(X, folds, strict=True):
        if fold not in learners:
            others = [i for i in range(len(y)) if folds[i] != fold]
            learners[fold] = make_learner().fit(X[others], y[others])
        probs = learners[fold].predict_proba([row])
        outputs.append(align_probabilities(probs, learners[fold].classes_, n_classes)[0])
    return outputs


def stack_features(probs):
    return [[p for member in probs for p in member[i]] for i in range(len(probs[0]))]


def fit_stack(make_learners, make_combiner, X, y, held_out):
    combiner = make_combiner()
    combiner.fit(stack_features(held_out), y)
    members = [make() for make in make_learners]
    for member in members:
        member.fit(X, y)
    return [members, combiner]


def predict_stack(members, combiner, X, n_classes):
    probs = [align_probabilities(m.predict_proba(X), m.classes_, n_classes) for m in members]
    return [combiner.predict(np.array([row]))[0] for row in stack_features(probs)]
