"""Classification and regression, each posed as the dual problem that solver.py solves."""

from itertools import combinations

import numpy as np

from svmlib import fast
from svmlib.arrays import (
    Indices,
    Kernel,
    Labels,
    Matrix,
    Points,
    Vector,
    middle_point,
    typical_size,
)
from svmlib.errors import DataError
from svmlib.fast.batch import solve_side_by_side, suits_a_batch
from svmlib.fast.gram import diagonal, table
from svmlib.inputs import check_size
from svmlib.kernels import Linear
from svmlib.solver import TOLERANCE, Dual, solve


def box(labels: Labels, limits: Vector) -> tuple[Vector, Vector]:
    """The least and the most that each α·y may be, given 0 ≤ α ≤ limit."""
    return np.minimum(labels * limits, 0), np.maximum(labels * limits, 0)


def solve_classification(
    kernel: Kernel,
    points: Points,
    labels: Labels,
    limits: Vector,
    guess: Vector | None = None,
    tolerance: float = TOLERANCE,
) -> tuple[Vector, float]:
    """α·y for each point, and b."""
    low, high = box(labels, limits)
    if not (low.any() and high.any()):
        ignored = "" if limits.all() else " Points with a weight of 0 do not count."
        raise DataError(f"An SVM needs points of both classes, but these are all of one.{ignored}")
    return _solve(kernel, points, None, labels.astype(float), low, high, guess, tolerance)


def solve_pairs(
    kernel: Kernel, points: Points, index: Indices, limits: Vector, tolerance: float
) -> tuple[Matrix, Vector]:
    """One-vs-one: each point's α·y against each class, and the b of each pair of classes.

    `index` is each point's class. The first class of a pair is +1.
    """
    check_size(len(points))
    classes = [np.flatnonzero(index == k) for k in range(index.max() + 1)]
    pairs = list(combinations(range(len(classes)), 2))
    signed, bs = np.zeros((len(classes), len(points))), np.full(len(pairs), np.nan)
    if suits_a_batch(np.bincount(index)) and limits.all():
        origin = centre(kernel, points)
        shared = scaled_tolerance(tolerance, limits, diagonal(kernel, points - origin))
        signed, bs = solve_side_by_side(kernel, points - origin, index, limits, shared)
        shifts = np.array([signed[:, own] @ ((points[own] - origin) @ origin) for own in classes])
        bs -= (shifts + shifts.T)[np.triu_indices(len(classes), 1)]
    for unsolved in np.flatnonzero(np.isnan(bs)):
        first, second = pairs[unsolved]
        members = np.concatenate([classes[first], classes[second]])
        labels = np.where(index[members] == first, 1, -1)
        own = np.where(labels > 0, second, first), members
        signed[own], bs[unsolved] = solve_classification(
            kernel, points[members], labels, limits[members], signed[own], tolerance
        )
    return signed, bs


def solve_regression(
    kernel: Kernel,
    points: Points,
    targets: Vector,
    epsilon: float,
    limits: Vector,
    guess: Vector | None = None,
    tolerance: float = TOLERANCE,
) -> tuple[Vector, float]:
    """The coefficient of each point, and b.

    Each point enters the dual twice. One copy pulls the tube up, with target − ε in place of its
    label, and the other pulls it down, with target + ε.
    """
    # Make a typical target the size of a label. Dividing by a power of 2 loses no digits.
    middle = float(middle_point(targets[limits > 0, None])[0])
    unit = 2.0 ** np.floor(np.log2(typical_size((targets - middle)[limits > 0])))
    y, epsilon, limits = (targets - middle) / unit, epsilon / unit, limits / unit
    rows, sides = np.tile(np.arange(len(y)), 2), np.repeat([1.0, -1.0], len(y))
    y, (low, high) = y[rows] - sides * epsilon, box(sides, limits[rows])
    guess = None if guess is None else guess[rows] / unit
    signed, b = _solve(kernel, points, rows, y, low, high, guess, tolerance)
    return unit * np.bincount(rows, signed), float(middle + unit * b)


def centre(kernel: Kernel, points: Points) -> Vector:
    """Where to put the origin. With the linear kernel that changes only b, and can save digits."""
    return middle_point(points) if isinstance(kernel, Linear) else np.zeros(points.shape[1])


def scaled_tolerance(tolerance: float, limits: Vector, squares: Vector) -> float:
    """The tolerance, shrunk in proportion if a typical point can move its score by less than 1."""
    return tolerance * min(1.0, typical_size(limits) * typical_size(squares))


@np.errstate(all="ignore")
def _solve(
    kernel: Kernel,
    points: Points,
    rows: Indices | None,
    y: Vector,
    low: Vector,
    high: Vector,
    guess: Vector | None,
    tolerance: float,
) -> tuple[Vector, float]:
    """The signed weights and b for `points[rows]`, or for all the points if `rows` is None."""
    check_size(len(points))
    origin = centre(kernel, points)
    points = points - origin
    dots = table(kernel, points, rows)
    squares = dots.diagonal()
    if not np.isfinite(squares).all():
        raise DataError("The kernel's values are not all finite numbers. Scale the features down.")
    dual = Dual(dots, y, low, high, scaled_tolerance(tolerance, high - low, squares))
    points = points if rows is None else points[rows]
    signed, b = solve(dual, fast.guess(dual, kernel, points, guess))
    return signed, b - float(signed @ points @ origin)
