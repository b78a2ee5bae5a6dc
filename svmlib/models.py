"""Fitted machines, and the two functions that fit them by posing a problem to the solver."""

import math
from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from svmlib import inputs
from svmlib.arrays import Indices, Kernel, Labels, Points, Vector
from svmlib.fast.gram import KernelAgainst
from svmlib.kernels import Linear
from svmlib.problems import solve_classification, solve_regression

LINEAR = Linear()


@dataclass(frozen=True, eq=False, repr=False)
class Machine:
    """The score f(x) = Σ coefficientᵢ · kernel(pointᵢ, x) + b, summed over the training points."""

    points: Points
    coefficients: Vector
    b: float
    kernel: Kernel
    C: float

    @cached_property
    def support(self) -> Indices:
        """The indices of the training points that count in the sum."""
        return np.flatnonzero(self.coefficients)

    @property
    def support_vectors(self) -> Points:
        """The training points that count in the sum."""
        return self.points[self.support]

    @property
    def w(self) -> Vector:
        """The weights in f(x) = w·x + b. Only the linear kernel has them."""
        if not isinstance(self.kernel, Linear):
            raise AttributeError("Only a model with the linear kernel has a w. Use score(points).")
        return self.coefficients @ self.points

    def score(self, points: ArrayLike) -> Vector:
        """f(x) for each point; one number for a single point."""
        new = inputs.as_new_points(points, self.points.shape[1])
        sums = self._kernel_against_support.sums(
            np.atleast_2d(new), self.coefficients[self.support]
        )
        return (sums if new.ndim == 2 else sums[0]) + self.b

    @cached_property
    def _kernel_against_support(self) -> KernelAgainst:
        return KernelAgainst(self.kernel, self.support_vectors)

    def __repr__(self) -> str:
        w = f"w={np.round(self.w, 4).tolist()}, " if isinstance(self.kernel, Linear) else ""
        return (
            f"{type(self).__name__}({self.kernel}, C={self.C:g}, {w}b={self.b:.4g}, "
            f"{len(self.support)} support vectors of {len(self.points)} points)"
        )


@dataclass(frozen=True, eq=False, repr=False)
class Model(Machine):
    """A classifier: the sign of the score is the label. Each coefficient is α·y."""

    labels: Labels

    @property
    def alphas(self) -> Vector:
        """α for each training point: from exactly 0 to exactly C."""
        return np.abs(self.coefficients)

    @property
    def margin_width(self) -> float:
        """The width of the whole margin, 2/‖w‖, in the space that the kernel lifts to."""
        norm_squared = self.coefficients[self.support] @ (self.score(self.support_vectors) - self.b)
        return 2 / math.sqrt(norm_squared) if norm_squared > 0 else math.inf

    def predict(self, points: ArrayLike) -> Labels:
        """−1 or +1 for each point. A score of exactly 0 predicts +1."""
        return 2 * (self.score(points) >= 0) - 1

    def accuracy(self, points: ArrayLike, labels: ArrayLike) -> float:
        """The share of the points whose label is predicted rightly."""
        predicted = np.atleast_1d(self.predict(points))
        return float(np.mean(predicted == inputs.as_signs(labels, len(predicted))))


@dataclass(frozen=True, eq=False, repr=False)
class Regression(Machine):
    """A regressor: the score is the prediction, and errors up to `epsilon` cost nothing."""

    targets: Vector
    epsilon: float

    def predict(self, points: ArrayLike) -> Vector:
        """The middle of the tube at each point."""
        return self.score(points)


def fit(
    points: ArrayLike,
    labels: ArrayLike,
    C: float = 1.0,
    kernel: Callable[..., Any] = LINEAR,
    *,
    weights: ArrayLike | None = None,
    start: Machine | None = None,
) -> Model:
    """The classifier that minimises ½‖w‖² + C·Σ hinge. `C=math.inf` is the hard margin.

    `weights` multiply C, point by point. `start` is any earlier model; a similar one saves time.
    """
    points = inputs.as_points(points)
    labels = inputs.as_signs(labels, len(points))
    inputs.check_positive(C, "C", infinite=True)
    kernel = inputs.as_kernel(kernel, points)
    limits = inputs.as_limits(C, weights, len(points))
    coefficients, b = solve_classification(kernel, points, labels, limits, _guess(start, points, C))
    return Model(points, coefficients, b, kernel, C, labels)


def fit_regression(
    points: ArrayLike,
    targets: ArrayLike,
    C: float = 1.0,
    epsilon: float = 0.1,
    kernel: Callable[..., Any] = LINEAR,
    *,
    weights: ArrayLike | None = None,
    start: Machine | None = None,
) -> Regression:
    """The regressor that minimises ½‖w‖² + C·Σ max(0, |target − f(x)| − ε).

    `weights` and `start` are as in `fit`.
    """
    points = inputs.as_points(points)
    targets = inputs.as_vector(targets, len(points), "targets")
    inputs.check_positive(C, "C")
    inputs.check_positive(epsilon, "epsilon", zero=True)
    kernel = inputs.as_kernel(kernel, points)
    limits = inputs.as_limits(C, weights, len(points))
    coefficients, b = solve_regression(
        kernel, points, targets, epsilon, limits, _guess(start, points, C)
    )
    return Regression(points, coefficients, b, kernel, C, targets, epsilon)


def slack(model: Model, points: ArrayLike, labels: ArrayLike) -> Vector:
    """The hinge loss of each point: max(0, 1 − y·f)."""
    scores = np.atleast_1d(model.score(points))
    return np.maximum(0.0, 1.0 - inputs.as_signs(labels, len(scores)) * scores)


def _guess(start: Machine | None, points: Points, C: float) -> Vector | None:
    """An earlier model's coefficients, rescaled so that those at its C are at the new one."""
    if start is None or len(start.points) != len(points):
        return None
    largest = np.abs(start.coefficients).max()
    if math.isfinite(C) and largest >= min(C, start.C):
        return start.coefficients / min(largest, start.C) * C
    return start.coefficients
