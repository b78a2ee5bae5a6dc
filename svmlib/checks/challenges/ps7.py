"""Judges for assignment 7's challenges: data that fools least squares, and a quantile line."""

from collections.abc import Callable
from typing import Any

import numpy as np

from svmlib import fit_regression
from svmlib.arrays import Points, Vector
from svmlib.checks.challenges.readers import judged_pair
from svmlib.checks.results import Flaw
from svmlib.models import Regression

ROUNDING = 1e-6  # Every limit gives way by this much, in the student's favour.

COUNT, MAX_OUTLIERS, MAX_VALUE, EPSILON = 12, 2, 10, 0.1
TRUE_SLOPE, TRUE_BIAS = 0.5, 2.5
SHARE_TOLERANCE = 0.06


def outliers(xs: Points, ys: Vector) -> Any:
    """Whether each point is further than ε from the true line."""
    return np.abs(ys - TRUE_SLOPE * xs[:, 0] - TRUE_BIAS) > EPSILON + ROUNDING


def both_fits(xs: Points, ys: Vector) -> tuple[Vector, Regression]:
    """Least squares as (slope, bias), and the regressor with C = 1."""
    centre = xs.mean()
    (slope, level), *_ = np.linalg.lstsq(np.column_stack([xs - centre, np.ones(len(xs))]), ys)
    return np.array([slope, level - slope * centre]), fit_regression(xs, ys, 1, EPSILON)


def judge_fooling(build: Callable[[], Any]) -> None:
    xs, ys = judged_pair(build(), (COUNT, 1), (COUNT,))
    for x, y in zip(xs[:, 0], ys, strict=True):
        if min(x, y) < -ROUNDING or max(x, y) > MAX_VALUE + ROUNDING:
            raise Flaw("outside-box", f"One point is ({x:g}, {y:g}).")
    if (count := outliers(xs, ys).sum()) > MAX_OUTLIERS:
        raise Flaw("too-many-outliers", f"{count} points are further than {EPSILON} from the line.")
    (squares_slope, _), tube = both_fits(xs, ys)
    seen = f"The slope of least squares is {squares_slope:.4g}, and the tube's is {tube.w[0]:.4g}."
    if abs(squares_slope - TRUE_SLOPE) < 1 - ROUNDING:
        raise Flaw("not-fooled", seen)
    if abs(tube.w[0] - TRUE_SLOPE) > 0.1 + ROUNDING:
        raise Flaw("tube-fooled", seen)


def journeys() -> tuple[Points, Vector]:
    """200 made-up journeys in order of traffic. Their delays spread out as the traffic grows."""
    rng, traffic = np.random.default_rng(0), np.linspace(-2, 2, 200)
    # Each run of ten covers the whole spread, so that no stretch is lucky or unlucky.
    ranks = np.concatenate([(rng.permutation(10) + rng.random(10)) / 10 for _ in range(20)])
    return traffic[:, None], 3 + traffic / 2 + (traffic + 2.3) * (ranks + ranks**3 - 0.625)


def shares_below(xs: Points, ys: Vector, w: Vector, b: Any) -> tuple[float, float]:
    """The share of the points on or below a line, in the left half and in the right half."""
    below, left = ys <= xs @ w + b + ROUNDING, xs[:, 0] < 0
    return float(below[left].mean()), float(below[~left].mean())


def judge_quantile(quantile_line: Callable[..., Any]) -> None:
    xs, ys = journeys()
    wanted = np.array([0.9, 0.25])
    lines = [
        judged_pair(quantile_line(xs.tolist(), ys.tolist(), share), (1,), ())
        for share in wanted.tolist()
    ]
    found = np.array([shares_below(xs, ys, *line) for line in lines])

    def near(shares: Any, target: Any) -> Any:
        return np.abs(shares - target) <= SHARE_TOLERANCE + ROUNDING

    passed = near(found, wanted[:, None]).all(axis=1)
    if passed.all():
        return
    overall, first = found.mean(axis=1), int(np.argmin(passed))
    if near(overall, 1 - wanted).all():
        mistake = "share-above"
    elif near(overall, 0.5).all():
        mistake = "share-ignored"
    else:
        mistake = "wrong-slope" if near(overall, wanted).all() else "wrong-height"
    left, right = found[first]
    raise Flaw(
        mistake,
        f"With share={wanted[first]}, the line has {left:.0%} of the left half below it, "
        f"and {right:.0%} of the right half.",
    )
