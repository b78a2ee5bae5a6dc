"""One answer for problems in which many sets of coefficients give the same best model."""

from dataclasses import replace
from typing import TypeVar

import numpy as np

from svmlib import Model, Regression
from svmlib.explore.scores import ROUNDING
from svmlib.problems import box

Fitted = TypeVar("Fitted", Model, Regression)

RANK_TOLERANCE = 1e-13  # A singular value under this share of the largest is a rounding error.
PENALTY = 1e7  # How much more a change in the scores counts than the size of the coefficients.
SNAP_TOLERANCE = 1e-8  # A coefficient this near a bound, as a share of the largest, is at it.


def with_least_norm(model: Fitted) -> Fitted:
    """The model, with the least-norm coefficients of all those that give it the same scores.

    When the edges hold more points than they need, rounding decides which of them the solver makes
    support vectors. The least-norm choice is unique.
    """
    if isinstance(model, Model):
        targets, epsilon = model.labels, 0.0
        low, high = box(model.labels, np.full(len(targets), model.C))
    else:
        targets, epsilon = model.targets, model.epsilon
        high = np.full(len(targets), model.C)
        low = -high
    errors = targets - model.score(model.points)
    edge = np.abs(np.abs(errors) - epsilon) < ROUNDING
    low = np.where(errors < ROUNDING - epsilon, low, 0)[edge]
    high = np.where(errors > epsilon - ROUNDING, high, 0)[edge]
    points, old = model.points[edge], model.coefficients[edge]
    if not old.any():
        return model

    # The scores and the sum of the coefficients stay the same while `kept @ coefficients` does.
    _, sizes, directions = np.linalg.svd(model.kernel(points, points) + 1)
    kept = PENALTY * directions[sizes > RANK_TOLERANCE * sizes[0]]
    if len(kept) == len(old):
        return model

    from scipy.optimize import lsq_linear  # Slow to import, and seldom needed.

    unit = np.abs(old).max()
    matrix, wanted = np.vstack([kept, np.eye(len(old))]), np.append(kept @ old / unit, 0 * old)
    new = unit * lsq_linear(matrix, wanted, (low / unit, high / unit), method="bvls", tol=1e-14).x
    for bound in (low, 0, high):
        new = np.where(np.abs(new - bound) < SNAP_TOLERANCE * unit, bound, new)
    coefficients = model.coefficients.copy()
    coefficients[edge] = new
    return replace(model, coefficients=coefficients)
