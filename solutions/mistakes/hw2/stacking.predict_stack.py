import numpy as np

from stacking import stack_features


def combiner_unused(members, combiner, X, n_classes):
    """the members' probabilities are simply averaged. What was the combiner fitted for?"""
    probs = [m.predict_proba(X) @ np.eye(n_classes)[m.classes_] for m in members]
    return np.mean(probs, axis=0).argmax(axis=1)


def votes_for_probabilities(members, combiner, X, n_classes):
    """the combiner gets each member's top class only. What was it fitted on?"""
    votes = [np.eye(n_classes)[member.predict(X)] for member in members]
    return combiner.predict(stack_features(np.array(votes)))


def columns_padded(members, combiner, X, n_classes):
    """a member's missing classes are added as its last columns. Which classes did it miss?"""
    probs = [m.predict_proba(X) @ np.eye(len(m.classes_), n_classes) for m in members]
    return combiner.predict(stack_features(np.array(probs)))


def column_for_class(members, combiner, X, n_classes):
    """you return the number of the combiner's best column. Which class does that column stand
    for?
    """
    probs = [m.predict_proba(X) @ np.eye(n_classes)[m.classes_] for m in members]
    return combiner.predict_proba(stack_features(np.array(probs))).argmax(axis=1)
