"""The judge of assignment 2's first challenge: true labels on which a larger C loses."""

from collections.abc import Callable
from typing import Any

import numpy as np

from svmlib import datasets, fit
from svmlib.checks.challenges.ps1 import data_set
from svmlib.checks.challenges.readers import judged
from svmlib.checks.results import Flaw
from svmlib.checks.values import show

PATTERN = PATTERN_W, PATTERN_B = np.array([0.8, 0.6]), -8
MIN_HOURS, MAX_HOURS = (0, 3), (10, 10)
MAX_POINTS = 12
SMALL_C, LARGE_C = 0.1, 100
GOOD_ACCURACY, POOR_ACCURACY = 0.85, 0.70  # On the validation data.
ROUNDING = 1e-9


def misleading_students(function: Callable[..., Any]) -> None:
    """Raise a Flaw unless the small C does well on validation data and the large C does poorly."""
    points, labels = judged(data_set, function())
    if len(points) > MAX_POINTS:
        raise Flaw("too-many", f"There are {len(points)} students.")
    for point, label in zip(points, labels, strict=True):
        student = f"The student at {show(point.tolist())}"
        if (point < MIN_HOURS).any() or (point > MAX_HOURS).any():
            raise Flaw("out-of-range", f"{student} is out of range.")
        if (point @ PATTERN_W + PATTERN_B >= -ROUNDING) != (label > 0):
            raise Flaw("false-label", f"{student} has the label {label:+}.")

    small, large = (
        fit(points, labels, C).accuracy(*datasets.new_students()) for C in (SMALL_C, LARGE_C)
    )
    seen = f"Validation accuracy: {small:.1%} at C = {SMALL_C}, and {large:.1%} at C = {LARGE_C}."
    if large > POOR_ACCURACY:
        raise Flaw("large-c-does-well", seen)
    if small < GOOD_ACCURACY:
        raise Flaw("small-c-does-poorly", seen)
