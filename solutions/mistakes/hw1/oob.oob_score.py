import numpy as np

from oob import oob_predict


def scores_covered_rows_only(labels, counts, y, n_classes):
    """rows without a voter are left out. Would two forests then be scored on the same rows?"""
    predictions = np.asarray(oob_predict(labels, counts, n_classes))
    return np.mean((predictions == y)[predictions >= 0]) if predictions.max() >= 0 else None


def bare_rows_count_as_errors(labels, counts, y, n_classes):
    """rows without a voter count as errors. Has the forest got them wrong, or said nothing?"""
    return np.mean(oob_predict(labels, counts, n_classes) == y)


def nan_for_none(labels, counts, y, n_classes):
    """you return nan where there is no score. What does the docstring ask for?"""
    predictions = oob_predict(labels, counts, n_classes)
    return np.nan if -1 in predictions else np.mean(predictions == y)


def zero_becomes_none(labels, counts, y, n_classes):
    """a score of zero turns into None. Is zero false in Python?"""
    predictions = oob_predict(labels, counts, n_classes)
    return (-1 not in predictions and float(np.mean(predictions == y))) or None


def error_rate(labels, counts, y, n_classes):
    """you return the share of errors. Which share is the accuracy?"""
    predictions = oob_predict(labels, counts, n_classes)
    return None if -1 in predictions else np.mean(predictions != y)


def single_votes_scored(labels, counts, y, n_classes):
    """each eligible vote is scored by itself. Should the members vote before or after the
    comparison with the truth?
    """
    return None if counts.all(axis=0).any() else np.mean((labels == y)[counts == 0])


def training_accuracy(labels, counts, y, n_classes):
    """every member votes on every row. Why would that flatter the forest?"""
    predictions = oob_predict(labels, np.zeros_like(counts), n_classes)
    return None if counts.all(axis=0).any() else np.mean(predictions == y)


def idle_member_voids_the_score(labels, counts, y, n_classes):
    predictions = oob_predict(labels, counts, n_classes)
    return None if -1 in predictions or counts.all(axis=1).any() else np.mean(predictions == y)


def first_row_unchecked(labels, counts, y, n_classes):
    predictions = np.asarray(oob_predict(labels, counts, n_classes))
    return None if np.flatnonzero(predictions < 0).any() else np.mean(predictions == y)
