"""Turn what people type into clean arrays, or say what is wrong with it."""

import math
from collections.abc import Callable
from dataclasses import dataclass
from numbers import Real
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from svmlib.arrays import Indices, Kernel, KernelOfTables, Labels, Matrix, Points, Vector
from svmlib.errors import DataError

MAX_POINTS = 50_000
MAX_CLASSES = 200


def as_numbers(values: ArrayLike, name: str) -> Vector:
    """A copy of `values` as finite floats, in whatever shape they have."""
    try:
        array = np.asarray(values)
    except ValueError:
        raise DataError(f"The rows of the {name} must all have the same length.") from None
    try:
        numbers = array.astype(
            float, order="C", casting="unsafe" if array.dtype == "O" else "same_kind"
        )
    except (TypeError, ValueError):
        raise DataError(f"The {name} must be a list or an array of ordinary numbers.") from None
    if not np.isfinite(numbers).all():
        row = np.argwhere(~np.isfinite(np.atleast_1d(numbers)))[0, 0]
        raise DataError(
            f"The {name} have a missing (NaN) or infinite value at index {row}. "
            "Fill it in, or leave that point out."
        )
    return numbers


def as_points(points: ArrayLike) -> Points:
    """Training points: a table with one row per point."""
    table = as_numbers(points, "points")
    if table.size == 0:
        raise DataError("There are no points to learn from. Add some first.")
    if table.ndim != 2:
        raise DataError(
            "The points must be a table with one row per point, such as [[1, 2], [3, 4]]. "
            "With a single feature, write [[1], [3]]."
        )
    return table


def as_new_points(points: ArrayLike, features: int) -> Points:
    """One point, or a table of them, with as many features as the training points had."""
    table = as_numbers(points, "points")
    if table.ndim not in (1, 2) or table.shape[-1] != features:
        raise DataError(
            f"This model needs one point, or one row per point, of length {features}. "
            f"It was given an array of shape {table.shape}."
        )
    return table


def one_each(values: Labels, count: int, name: str) -> Labels:
    """`values`, provided that they are a flat list with one entry for each of `count` points."""
    if values.ndim != 1:
        raise DataError(f"The {name} must be a flat list, not an array of shape {values.shape}.")
    if len(values) != count:
        raise DataError(f"There are {count} points but {len(values)} {name}. Each point needs one.")
    return values


def as_vector(values: ArrayLike, count: int, name: str) -> Vector:
    """One number for each of `count` points."""
    return one_each(as_numbers(values, name), count, name)


def as_signs(labels: ArrayLike, count: int) -> Labels:
    """One label, −1 or +1, for each of `count` points."""
    signs = as_vector(labels, count, "labels")
    others = signs[np.abs(signs) != 1]
    if len(others):
        raise DataError(
            f"Each label must be −1 or +1, but one is {others[0]:g}. "
            "Convert them, or use one_vs_one, which takes any labels."
        )
    return signs.astype(int)


def as_classes(labels: ArrayLike, count: int) -> tuple[Labels, Indices]:
    """The distinct labels in sorted order, and the place of each point's label among them."""
    try:
        array = np.asarray(labels)
        classes, places = np.unique(array, return_inverse=True)
    except (TypeError, ValueError):
        raise DataError("The labels must be all numbers or all text, with none missing.") from None
    one_each(array, count, "labels")
    if (classes != classes).any():
        raise DataError("A label is missing (NaN). Fill it in, or leave that point out.")
    if len(classes) < 2:
        raise DataError(
            f"An SVM needs points of two or more classes, but all are of one class: {classes[0]}."
        )
    if len(classes) > MAX_CLASSES:
        raise DataError(
            f"There are {len(classes):,} classes, and svmlib takes at most {MAX_CLASSES}. "
            "Use regression to predict a quantity, or scikit-learn's LinearSVC for so many classes."
        )
    return classes, places


def as_weights(weights: ArrayLike | None, count: int) -> Vector:
    """How many times each point counts: once, unless `weights` says otherwise."""
    if weights is None:
        return np.ones(count)
    vector = as_vector(weights, count, "weights")
    if vector.min() < 0 or vector.max() == 0:
        raise DataError("The weights must not be negative, and must not all be zero.")
    return vector


def as_limits(C: float, weights: ArrayLike | None, count: int) -> Vector:
    """The most that each point's α may be: C times its weight, where ∞ times 0 is 0."""
    if weights is None:
        return np.full(count, float(C))
    vector = as_weights(weights, count)
    return vector * np.where(vector > 0, C, 0.0)


def check_size(count: int) -> None:
    """Refuse a training set that would keep an exact kernel solver busy for too long."""
    if count > MAX_POINTS:
        raise DataError(
            f"There are {count:,} points, and svmlib fits at most {MAX_POINTS:,}. "
            "Use scikit-learn's LinearSVC or LinearSVR, whose time grows far more slowly."
        )


def check_positive(value: float, name: str, *, zero: bool = False, infinite: bool = False) -> None:
    """Refuse a setting unless it is a number above 0; `zero` and `infinite` allow those ends."""
    if not isinstance(value, Real) or not (value >= 0 if zero else value > 0):
        wanted = "that is 0 or more" if zero else "greater than 0"
        shown = value if isinstance(value, Real) else repr(value)
        raise DataError(f"{name} must be a number {wanted}, but it is {shown}.")
    if value == math.inf and not infinite:
        raise DataError(f"{name} must be finite.")


@dataclass(frozen=True)
class Pointwise(KernelOfTables):
    """A function of two single points, made into a kernel by calling it on every pair."""

    function: Callable[[Vector, Vector], float]

    def __call__(self, points: Points, others: Points) -> Matrix:
        values = [[self.function(x, z) for z in others] for x in points]
        return np.array(values, float).reshape(len(points), len(others))


def as_kernel(function: Callable[..., Any], points: Points) -> Kernel:
    """`function` as a kernel, whether it was written for two tables or for two single points."""
    if isinstance(function, KernelOfTables):
        return function
    if isinstance(function, type) or not callable(function):
        raise DataError(
            "The kernel must be Linear(), Polynomial(degree=3), RBF(gamma=1.0) or a function "
            f"of two points, but it is {function!r}."
        )
    kernel = function if _takes_tables(function, points) else Pointwise(function)
    sample = points[:: len(points) // 3 + 1]
    try:
        values = kernel(sample, sample)
    except Exception as error:
        raise DataError(
            "A kernel must take two points and return a number, or take two tables of points and "
            f"return a matrix. This one did neither ({type(error).__name__}: {error})."
        ) from error
    if not np.allclose(values, np.transpose(values), equal_nan=True):
        raise DataError("A kernel must give the same value for two points in either order.")
    return kernel


def _takes_tables(function: Callable[..., Any], points: Points) -> bool:
    # Three different sizes, so that only a function of tables can return the right shape.
    features = points.shape[1]
    rows, columns = [size for size in (2, 3, 5) if size != features][:2]
    tables = np.resize(points, (rows, features)), np.resize(points, (columns, features))
    try:
        return np.shape(function(*tables)) == (rows, columns)
    except Exception:
        return False
