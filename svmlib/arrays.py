"""The subject's own words for the arrays that svmlib passes around."""

from abc import ABC, abstractmethod
from collections.abc import Callable
from typing import Any, Protocol, TypeAlias

import numpy as np
from numpy.typing import NDArray

Vector: TypeAlias = NDArray[np.float64]
Matrix: TypeAlias = NDArray[np.float64]
Points: TypeAlias = NDArray[np.float64]  # one row per point, one column per feature
Labels: TypeAlias = NDArray[Any]  # one per point: −1 or +1, or anything at all in multiclass
Indices: TypeAlias = NDArray[np.intp]
Mask: TypeAlias = NDArray[np.bool_]
Kernel: TypeAlias = Callable[[Points, Points], Matrix]


class KernelOfTables(ABC):
    """A kernel that is known to take two tables of points, so needs no trial call."""

    @abstractmethod
    def __call__(self, points: Any, others: Any) -> Matrix: ...


class DotTable(Protocol):
    """A square table of dot products: a Matrix, or a stand-in that computes rows when asked."""

    def __getitem__(self, index: Any, /) -> Any: ...
    def __matmul__(self, vector: Any, /) -> Any: ...
    def diagonal(self) -> Any: ...


def typical_size(values: Vector) -> float:
    """The median size of the values that are not 0, or else 1. A few wild ones do not move it."""
    sizes = np.sort(np.abs(values[values != 0]))
    return float(sizes[(len(sizes) - 1) // 2]) if len(sizes) else 1.0


def middle_point(points: Points) -> Vector:
    """The median of each feature. A few wild points do not move it."""
    return np.sort(points, axis=0)[len(points) // 2] if len(points) else np.zeros(points.shape[1])
