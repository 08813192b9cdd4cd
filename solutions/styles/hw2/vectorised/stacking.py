"""Whole-array operations. Each fold's learner is asked about every row, and the rest is dropped."""

import numpy as np

from bagging import align_probabilities


def outputs_of(learners, X, n_classes):
    return np.stack(
        [align_probabilities(m.predict_proba(X), m.classes_, n_classes) for m in learners]
    )


def assign_folds(n, n_folds, rng):
    return np.argsort(rng.random(n)) * n_folds // n


def out_of_fold(make_learner, X, y, folds, n_classes):
    learners = [make_learner().fit(X[folds != k], y[folds != k]) for k in range(folds.max() + 1)]
    return outputs_of(learners, X, n_classes)[folds, np.arange(len(y))]


def stack_features(probs):
    return probs.swapaxes(0, 1).reshape(probs.shape[1], -1)


def fit_stack(make_learners, make_combiner, X, y, held_out):
    combiner = make_combiner().fit(stack_features(held_out), y)
    return tuple(make().fit(X, y) for make in make_learners), combiner


def predict_stack(members, combiner, X, n_classes):
    probs = combiner.predict_proba(stack_features(outputs_of(members, X, n_classes)))
    return combiner.classes_[probs.argmax(axis=1)]
