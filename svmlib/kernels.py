"""Kernels: the dot product of two points after a lift, worked out without lifting them.

`kernel(points, others)` is the matrix with a row for each point and a column for each other.
Given two single points, it is one number.
"""

from dataclasses import dataclass
from numbers import Integral, Real

import numpy as np
from numpy.typing import ArrayLike

from svmlib.arrays import KernelOfTables, Matrix, Vector, middle_point
from svmlib.errors import DataError
from svmlib.inputs import as_points, check_positive


@dataclass(frozen=True)
class Linear(KernelOfTables):
    """x·z: the plain dot product, which lifts nothing."""

    def __call__(self, points: ArrayLike, others: ArrayLike) -> Matrix:
        return dots(points, others)


@dataclass(frozen=True)
class Polynomial(KernelOfTables):
    """(γ x·z + r) to the power `degree`."""

    degree: int = 3
    gamma: float = 1.0
    r: float = 1.0

    def __post_init__(self) -> None:
        if not isinstance(self.degree, Integral) or self.degree < 0:
            raise DataError(f"degree must be a whole number such as 2, but it is {self.degree!r}.")
        check_positive(self.gamma, "gamma")
        if not (isinstance(self.r, Real) and np.isfinite(self.r)):
            raise DataError(f"r (coef0 in scikit-learn) must be a finite number, not {self.r!r}.")

    def __call__(self, points: ArrayLike, others: ArrayLike) -> Matrix:
        return (self.gamma * dots(points, others) + self.r) ** self.degree


@dataclass(frozen=True)
class RBF(KernelOfTables):
    """exp(−γ‖x − z‖²): 1 where two points coincide, falling toward 0 as they part."""

    gamma: float

    def __post_init__(self) -> None:
        check_positive(self.gamma, "gamma")

    def __call__(self, points: ArrayLike, others: ArrayLike) -> Matrix:
        return np.exp(-self.gamma * squared_distances(points, others))


def dots(points: ArrayLike, others: ArrayLike) -> Matrix:
    """x·z for each point x and each other z."""
    return np.asarray(points, float) @ np.asarray(others, float).T


def squared_distances(points: ArrayLike, others: ArrayLike) -> Matrix:
    """‖x − z‖² = x·x − 2 x·z + z·z for each point x and each other z."""
    xs, zs = np.atleast_2d(np.asarray(points, float), np.asarray(others, float))
    origin = middle_point(zs)  # any origin gives the same distances, and this loses fewest digits
    x, z = xs - origin, zs - origin
    xx = np.vecdot(x, x)[:, None]
    distances = xx - 2 * dots(x, z) + np.vecdot(z, z)
    unsure = ~(distances > 1e-4 * xx)  # here the three terms nearly cancel, so subtract instead
    for i in unsure.any(axis=1).nonzero()[0]:
        distances[i, unsure[i]] = ((xs[i] - zs[unsure[i]]) ** 2).sum(axis=1)
    return distances.reshape(np.shape(points)[:-1] + np.shape(others)[:-1])


def scale_gamma(points: ArrayLike, weights: Vector | None = None) -> float:
    """The γ that scikit-learn calls "scale": 1 / (features × variance of all the values).

    With `weights`, each point counts that many times.
    """
    table = as_points(points)
    if weights is None:
        variance = table.var()
    else:
        mean = np.average(table, axis=0, weights=weights).mean()
        variance = np.average((table - mean) ** 2, axis=0, weights=weights).mean()
    return float(1 / (table.shape[1] * variance)) if variance > 0 else 1.0
