"""What several public cases share. Students see whatever a public case uses."""

import os

import numpy as np

from ensemble_kit.compare import as_numbers, show
from ensemble_lab.course import load

# Seeds the cases that are judged by properties. No expected value depends on it.
TEST_SEED = int(os.environ.get("ENSEMBLE_LAB_TEST_SEED", "0"))

FEATURES, CLASS_OF = load("features"), load("labels")
# A corner of the real features, small enough for plain loops.
SOME_TRAINING = FEATURES["train"][:60, :30].astype(float)
SOME_VALIDATION = FEATURES["validation"][:20, :30].astype(float)

# Four training rows. The last feature is constant.
FOUR_ROWS = np.array([[1.0, 10.0, 5.0], [1.0, 10.0, 5.0], [5.0, 10.0, 5.0], [5.0, 30.0, 5.0]])


def floats(values):
    return np.array(values, dtype=np.float32)


def wrong_shape(value, shape, subject="the result"):
    array = as_numbers(value)
    if array is not None and array.shape == shape:
        return ""
    return f"{subject} should be of shape {shape}, but it is {show(value)}"


def close(got, wanted, tolerance=1e-4):
    array = as_numbers(got)
    same_shape = array is not None and array.shape == np.shape(wanted)
    return same_shape and np.allclose(array, wanted, rtol=tolerance, atol=tolerance)
