"""The judge of assignment 1's challenge: data whose maximum margin is a given one."""

import math
from collections.abc import Callable
from typing import Any

import numpy as np

from svmlib import DataError, fit, inputs
from svmlib.arrays import Labels, Points
from svmlib.checks.challenges.readers import judged
from svmlib.checks.results import Flaw
from svmlib.checks.values import show

LINES: list[tuple[list[float], float]] = [
    ([0.8, 0.6], -8),
    ([3, -4], 2),
    ([0, 0.5], -1),
    ([-2, 0], 0),
    ([-0.3, -0.1], 1.7),
]
MIN_POINTS, MAX_POINTS = 6, 20
ROUNDING = 1e-6
MIN_OFF_EDGE = 1.01  # No functional margin may lie between 1 and this: rounding could decide.


def data_set(value: Any) -> tuple[Points, Labels]:
    """A student's `(xs, ys)` as arrays. Raises DataError unless they are points of the plane."""
    if not isinstance(value, tuple | list) or len(value) != 2:
        raise DataError("The result is not a pair (xs, ys).")
    points = inputs.as_points(value[0])
    if points.shape[1] != 2:
        raise DataError(f"Each point needs 2 features, not {points.shape[1]}.")
    labels = inputs.as_vector(value[1], len(points), "labels")
    if set(labels) != {-1, 1}:
        raise DataError("The labels must be −1 and +1, with at least one of each.")
    return points, labels.astype(int)


def four_supports(function: Callable[..., Any]) -> None:
    """Raise a Flaw unless each line gets data with that margin and four points on its edges."""
    for w, b in LINES:
        try:
            check_four_supports(w, b, *judged(data_set, function(w, b)))
        except Flaw as flaw:
            raise Flaw(flaw.mistake, f"four_supports(w={w}, b={b}): {flaw.seen}") from None


def check_four_supports(w: list[float], b: float, points: Points, labels: Labels) -> None:
    """Raise a Flaw for the first requirement that the data set misses."""
    if not MIN_POINTS <= len(points) <= MAX_POINTS:
        raise Flaw("point-count", f"There are {len(points)} points.")
    for row, point in enumerate(points):
        if any(math.dist(point, earlier) < ROUNDING for earlier in points[:row]):
            raise Flaw("twins", f"The point {show(point.tolist())} occurs twice.")

    margins = labels * (points @ w + b)
    if (margins < 0).all():
        raise Flaw("sides-swapped", "Every point is on the wrong side.")
    on_edge = np.abs(margins - 1) <= ROUNDING
    for point, margin in zip(points[~on_edge], margins[~on_edge], strict=True):
        if margin < MIN_OFF_EDGE - ROUNDING:
            mistake = "nearly-on-edge" if margin > 2 - MIN_OFF_EDGE else "margin-violated"
            raise Flaw(mistake, f"The point {show(point.tolist())} has y·score = {margin:z.8g}.")
    if on_edge.sum() != 4:
        seen = f"Points on the edges: {on_edge.sum()}. The smallest y·score is {margins.min():g}."
        raise Flaw("not-four", seen)
    if len(set(labels[on_edge])) == 1:
        raise Flaw("one-edge", "All four points are on the same edge.")

    # Counting points on the edges needs no α, which is not unique with four of them in a plane.
    width, widest = 2 / math.hypot(*w), fit(points, labels, math.inf).margin_width
    if widest > width * (1 + 2 * ROUNDING):
        raise Flaw("street-turns", f"The street is {width:.7g} wide, but one of {widest:.7g} fits.")
