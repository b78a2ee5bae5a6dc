"""Predictions from scores, with a tolerance for rounding errors."""

import numpy as np

from svmlib.arrays import Labels, Mask, Vector

ROUNDING = 1e-6  # A point this near its edge is on it.
ON_BOUNDARY = 1e-9  # A score this near 0 is 0. With a small C, every true score can be small too.


def predicts_positive(scores: Vector | float) -> Mask:
    """Whether each score predicts +1, as a score of 0 does."""
    return np.asarray(scores) >= -ON_BOUNDARY


def count_mistakes(scores: Vector, labels: Labels) -> int:
    """How many of the scores predict the wrong label."""
    return int(np.sum(predicts_positive(scores) != (labels > 0)))
