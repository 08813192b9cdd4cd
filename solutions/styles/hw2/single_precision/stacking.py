"""Single precision. Outputs are gathered fold by fold, and then put back in order."""

import numpy as np
from sklearn.base import clone

from bagging import align_probabilities


def assign_folds(n, n_folds, rng):
    folds = np.empty(n, dtype=np.int16)
    for fold, rows in enumerate(np.array_split(rng.permutation(n), n_folds)):
        folds[rows] = fold
    return folds


def out_of_fold(make_learner, X, y, folds, n_classes):
    parts, order = [], []
    for fold in sorted(set(folds), reverse=True):
        rows = np.flatnonzero(folds == fold)
        learner = clone(make_learner()).fit(np.delete(X, rows, axis=0), np.delete(y, rows))
        probs = learner.predict_proba(X[rows])
        parts.append(align_probabilities(probs, learner.classes_, n_classes))
        order.extend(rows)
    return np.vstack(parts)[np.argsort(order)]


def stack_features(probs):
    return np.hstack(list(probs), dtype=np.float32)


def fit_stack(make_learners, make_combiner, X, y, held_out):
    members = [clone(make()).fit(X.astype(np.float32), y) for make in make_learners]
    return members, make_combiner().fit(stack_features(held_out), y)


def predict_stack(members, combiner, X, n_classes):
    probs = [align_probabilities(m.predict_proba(X), m.classes_, n_classes) for m in members]
    return combiner.predict(stack_features(np.array(probs)))
