"""The judge of assignment 4's search for points on which the tent is no valid kernel."""

from typing import Any

import numpy as np

from svmlib.arrays import Matrix, Points, Vector
from svmlib.checks.calling import Function
from svmlib.checks.challenges.readers import judged
from svmlib.checks.results import Flaw

MAX_POINTS = 200
TARGET = -0.001  # Far below any rounding error in a sum that is really 0.


def tent(points: Points, others: Points) -> Matrix:
    """max(0, 1 − ‖x − z‖), with a row for each point and a column for each other."""
    return np.maximum(0.0, 1.0 - np.linalg.norm(points[:, None] - others, axis=-1))


def weighted_points(value: Any) -> tuple[Points, Vector]:
    """An answer as points in the plane, each with a weight. Raises ValueError if it is not that."""
    points, weights = (np.array(part, float) for part in value)
    if weights.ndim != 1 or points.shape != (len(weights), 2):
        raise ValueError("Each point needs two features and one weight.")
    if len(points) > MAX_POINTS:
        raise ValueError(f"There are {len(points)} points, and the limit is {MAX_POINTS}.")
    if not (np.isfinite(points).all() and np.isfinite(weights).all() and weights.any()):
        raise ValueError("Every number must be finite, and some weight must not be 0.")
    return points, weights


def mercer_ratio(points: Points, weights: Vector) -> float:
    """Σ Σ cᵢ·cⱼ·K(xᵢ, xⱼ) / Σ cᵢ², for the tent K and the weights c."""
    weights = weights / np.abs(weights).max()
    return float(weights @ tent(points, points) @ weights / (weights @ weights))


def judge_counterexample(build: Function) -> None:
    points, weights = judged(weighted_points, build())
    if (ratio := mercer_ratio(points, weights)) < TARGET:
        return
    seen = f"The ratio is {ratio:z.4f}; it must be below {TARGET}."
    gram = tent(points, points)
    if np.linalg.matrix_rank(points - points[0], tol=1e-9) < 2:
        raise Flaw("on-a-line", seen)
    if weights.min() >= 0 or weights.max() <= 0:
        raise Flaw("one-sign", seen)
    if np.allclose(gram, np.eye(len(points))):
        raise Flaw("too-far-apart", seen)
    # The smallest eigenvalue is the lowest ratio that any weights can reach.
    raise Flaw("other-weights" if np.linalg.eigvalsh(gram)[0] < TARGET else "other-points", seen)
