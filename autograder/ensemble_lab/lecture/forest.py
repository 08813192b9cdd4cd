"""The lecture's random forest, reduced to what each tree drew and what it predicts."""

import numpy as np
from sklearn.ensemble import RandomForestClassifier

from ensemble_lab.lecture.settings import FOREST


def fit_forest(features: np.ndarray, labels: np.ndarray) -> RandomForestClassifier:
    forest = RandomForestClassifier(
        FOREST.trees, max_features=FOREST.max_features, random_state=FOREST.seed, n_jobs=-1
    )
    return forest.fit(features, labels)


def tree_labels(forest: RandomForestClassifier, features: np.ndarray) -> np.ndarray:
    return np.array([tree.predict(features) for tree in forest.estimators_], dtype=np.uint8)


def draw_counts(forest: RandomForestClassifier) -> np.ndarray:
    counts = [np.bincount(rows, minlength=len(rows)) for rows in forest.estimators_samples_]
    return np.array(counts, dtype=np.uint8)
