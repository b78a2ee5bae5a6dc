"""Kernel values in bulk: in blocks that fit the processor's cache, and within a memory limit."""

from collections.abc import Iterator
from typing import Any

import numpy as np

from svmlib.arrays import DotTable, Indices, Kernel, Matrix, Points, Vector, middle_point
from svmlib.kernels import RBF, Linear, Polynomial

BLOCK_VALUES = 2**16  # half a megabyte
MAX_CACHED_VALUES = 5000**2  # 200 megabytes
BLOCK_ROWS = 64  # how many rows of a table to copy at a time
MAX_WHOLE_TABLE = 400  # up to this many points, computing every row beats keeping track of them
SMALL_BLOCK = 256  # up to this many points, NumPy alone is about as quick as with SciPy
MAX_EXPONENT = 1e5  # beyond this γ·x·x, RBF's exponent loses too many digits as one product


class KernelAgainst:
    """A kernel whose second argument is fixed, so that the work on `others` is done once."""

    def __init__(self, kernel: Kernel, others: Points) -> None:
        self.kernel, self.others = kernel, others
        self.columns: Matrix | None = None
        if isinstance(kernel, RBF):
            # −γ‖x − z‖² is the dot product of (x, x·x, 1) with −γ(−2z, 1, z·z).
            self.origin = middle_point(others[:: len(others) // 16 + 1])
            self.extended = self._extended(others)
            z = self.extended.T
            if kernel.gamma * z[-2].max(initial=0) <= MAX_EXPONENT:
                self.columns = -kernel.gamma * np.concatenate([-2 * z[:-2], z[:-3:-1]]).copy()

    def __call__(self, points: Points, out: Matrix | None = None) -> Matrix:
        kernel = self.kernel
        if self.columns is not None:
            return _exp(np.matmul(self._extended(points), self.columns, out=out))
        if isinstance(kernel, Polynomial) and kernel.degree > 2:
            base = (kernel.gamma * points) @ self.others.T
            base += kernel.r
            power = np.multiply(base, base, out=out)
            for _ in range(kernel.degree - 2):  # many times faster than base ** degree
                power *= base
            return power
        return np.positive(kernel(points, self.others), out=out, dtype=float)

    def row(self, i: int) -> Vector:
        """The kernel's values for others[i] itself."""
        if self.columns is not None:
            return _exp(self.extended[i].dot(self.columns))
        return self(self.others[i : i + 1])[0]

    def blocks(self, count: int) -> Iterator[slice]:
        """Slices that cut `count` points into blocks of an efficient height."""
        width, features = self.others.shape
        height = max(BLOCK_VALUES // max(width, 1), min(2 * features, 256), 16)
        return (slice(top, top + height) for top in range(0, count, height))

    def sums(self, points: Points, coefficients: Vector) -> Vector:
        """kernel(points, others) @ coefficients, without ever holding the whole matrix."""
        if isinstance(self.kernel, Linear):
            return points @ (self.others.T @ coefficients)
        sums = np.zeros((len(points), *coefficients.shape[1:]))
        if len(self.others):
            for block in self.blocks(len(points)):
                sums[block] = self(points[block]) @ coefficients
        return sums

    def _extended(self, points: Points) -> Matrix:
        extended = np.ones((len(points), points.shape[1] + 2))
        x = np.subtract(points, self.origin, out=extended[:, :-2])
        np.einsum("ij,ij->i", x, x, out=extended[:, -2])
        return extended


class RowCache:
    """The table K[i, j] = kernel(points[i], points[j]). A row is computed when first needed."""

    def __init__(self, kernel: Kernel, points: Points) -> None:
        n = len(points)
        self.kernel, self.points, self.against = kernel, points, KernelAgainst(kernel, points)
        # Row i, once cached, is rows[slots[i]].
        self.rows = np.empty((min(n, MAX_CACHED_VALUES // n), n))
        self.slots, self.cached = np.full(n, -1), 0
        self.squares = diagonal(kernel, points)

    def diagonal(self) -> Vector:
        return self.squares

    def __getitem__(self, index: Any) -> Matrix:
        """K[i], or K[rows[:, None], columns]."""
        if not isinstance(index, tuple):
            if (slot := self.slots.item(index)) >= 0:
                return self.rows[slot]
            row = self.against.row(index)
            if self.cached < len(self.rows):
                self.rows[self.cached], self.slots[index] = row, self.cached
                self.cached += 1
            return row
        rows, columns = index
        if not isinstance(self.kernel, Linear) and self.fill(rows.ravel()):
            return self.rows.take(self.slots[rows] * len(self.points) + columns)
        return KernelAgainst(self.kernel, self.points[columns])(self.points[rows.ravel()])

    def __matmul__(self, vector: Vector) -> Vector:
        """K @ vector, from the rows where the vector is not 0."""
        if isinstance(self.kernel, Linear):
            return self.points @ (vector @ self.points)
        needed = vector.nonzero()[0]
        product = np.zeros(len(vector))
        if not self.fill(needed):
            needed, others = needed[self.slots[needed] >= 0], needed[self.slots[needed] < 0]
            for block in self.against.blocks(len(others)):
                product += vector[others[block]] @ self.against(self.points[others[block]])
        slots, values = self.slots[needed], vector[needed]
        if len(needed) > self.cached // 3:  # copying would cost more than multiplying the rest by 0
            return product + np.bincount(slots, values, self.cached) @ self.rows[: self.cached]
        for block in self.against.blocks(len(needed)):
            product += values[block] @ self.rows[slots[block]]
        return product

    def fill(self, wanted: Indices) -> bool:
        """Cache the wanted rows. Returns whether there was room for them all."""
        missing = wanted[self.slots[wanted] < 0]
        if len(missing) == 0:
            return True
        missing = np.unique(missing)
        new = missing[: len(self.rows) - self.cached]
        space = self.rows[self.cached : self.cached + len(new)]
        for block in self.against.blocks(len(new)):
            self.against(self.points[new[block]], out=space[block])
        self.slots[new] = np.arange(self.cached, self.cached + len(new))
        self.cached += len(new)
        return len(new) == len(missing)


class Selection:
    """The table of some of a larger table's points, which may be repeated."""

    def __init__(self, dots: DotTable, chosen: Indices) -> None:
        self.dots, self.chosen = dots, chosen

    def diagonal(self) -> Vector:
        return self.dots.diagonal()[self.chosen]

    def __getitem__(self, index: Any) -> Matrix:
        if isinstance(index, tuple):
            return self.dots[self.chosen[index[0]], self.chosen[index[1]]]
        return self.dots[self.chosen[index]][self.chosen]

    def __matmul__(self, vector: Vector) -> Vector:
        spread = np.bincount(self.chosen, vector, len(self.dots.diagonal()))
        return (self.dots @ spread)[self.chosen]


def table(kernel: Kernel, points: Points, rows: Indices | None = None) -> DotTable:
    """The kernel's values for all pairs of `points[rows]`, or of all the points."""
    dots: DotTable
    if len(points) > MAX_WHOLE_TABLE:
        dots = RowCache(kernel, points)
    else:
        dots = KernelAgainst(kernel, points)(points)
    if rows is not None and len(points) <= 100:
        return dots[rows[:, None], rows]
    return dots if rows is None else Selection(dots, rows)


def diagonal(kernel: Kernel, points: Points) -> Vector:
    """kernel(x, x) for each point."""
    if isinstance(kernel, RBF):
        return np.ones(len(points))
    if isinstance(kernel, Linear | Polynomial):  # these depend on the dot product alone
        return kernel(np.vecdot(points, points)[:, None], [1.0])
    pieces = np.array_split(points, len(points) // 32 + 1)
    return np.concatenate([np.diagonal(kernel(piece, piece)) for piece in pieces])


def lower_triangle(dots: DotTable, chosen: Indices, dtype: Any, offset: float = 0.0) -> Matrix:
    """The table of the chosen points, plus `offset`. A large one has only its lower half set."""
    if isinstance(dots, np.ndarray):
        return np.add(dots.take(chosen, 0).take(chosen, 1), offset, dtype=dtype)
    matrix = np.empty((len(chosen), len(chosen)), dtype)
    height = max(BLOCK_ROWS, len(chosen) // 32) if len(chosen) > SMALL_BLOCK else SMALL_BLOCK
    for end in range(height, len(chosen) + height, height):
        rows = slice(end - height, end)
        np.add(dots[chosen[rows, None], chosen[:end]], offset, out=matrix[rows, :end])
    return matrix


def _exp(exponents: Matrix) -> Matrix:
    # Values under exp(−80) change no sum, and processors are slow on the tiniest.
    return np.exp(exponents.clip(-80.0, 0.0, out=exponents), out=exponents)
