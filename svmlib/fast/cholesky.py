"""Linear equations in the table of some of the points, solved by whichever routine suits them."""

from collections.abc import Callable, Iterator
from functools import partial
from typing import Any

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from svmlib.arrays import DotTable, Indices, Kernel, Matrix, Points, Vector, typical_size
from svmlib.fast.gram import BLOCK_ROWS, SMALL_BLOCK, lower_triangle
from svmlib.kernels import RBF
from svmlib.solver import Dual

Solver = Callable[[Vector], Vector]
SINGLE_PRECISION_RIDGE = 1e-5  # a ridge of this relative size hides a float32's rounding errors
MIN_ITERATIVE = 700  # points; from here on, conjugate gradients may beat factorising
MAX_FACTOR = 4000  # points; beyond this, even an unfinished run of conjugate gradients does
RBF_REACH = 5.8  # points further apart than this / √γ have a kernel value under 3e-15


class Cholesky:
    """Factorises parts of one table.

    It may add a constant to every entry, which cures a singular table and changes only b.
    """

    def __init__(self, dots: DotTable, kernel: Kernel, points: Points) -> None:
        self.dots, self.scale = dots, typical_size(dots.diagonal())
        self.last: tuple[object, tuple[Solver, Solver]] | None = None  # kept for reuse
        self.iterative = True  # until conjugate gradients prove slow on this table
        # Sorted along one feature, a narrow RBF's table is 0 except in a band round its diagonal.
        self.positions = np.zeros(len(points))
        if isinstance(kernel, RBF) and len(points) > 2 * SMALL_BLOCK:
            self.positions = points[:, points.var(axis=0).argmax()] * kernel.gamma**0.5 / RBF_REACH
        spread = self.positions.std() if self.positions.any() else 0.0
        self.banded = spread > 0.7
        self.band_share = 0.45 / spread if self.banded else 1.0  # of the table's width, roughly

    def ordered(self, chosen: Indices) -> Indices:
        """The chosen points, in the order that `factorise` needs."""
        return chosen[self.positions[chosen].argsort()] if self.banded else chosen

    def solve(self, chosen: Indices, ridge: float, sides: Matrix) -> Matrix:
        """For each row of `sides`, the x with (table + ridge)·x = that row, or nearly."""
        ridges = np.full(len(chosen), ridge)
        if len(chosen) <= SMALL_BLOCK // (1 if isinstance(self.dots, np.ndarray) else 2):
            return np.linalg.solve(self._table(chosen, ridges), sides.T).T.astype(float)
        if len(chosen) > (MIN_ITERATIVE if self.iterative else MAX_FACTOR):
            from scipy.linalg.blas import ssymv
            from scipy.sparse.linalg import LinearOperator, cg

            matrix, steps = self._table(chosen, ridges, np.float32), len(chosen) // 20
            times = LinearOperator(matrix.shape, partial(ssymv, 1.0, matrix.T), dtype="f")
            runs = [cg(times, side, rtol=1e-3, maxiter=steps) for side in sides.astype("f")]
            self.iterative = not any(unfinished for _, unfinished in runs)
            if self.iterative or len(chosen) > MAX_FACTOR:
                return np.array([x for x, _ in runs], float)
        if self.last is None or self.last[0] != (chosen.tobytes(), ridge):
            self.last = (chosen.tobytes(), ridge), self.factorise(chosen, ridges)
        forward, backward = self.last[1]
        return np.array([backward(forward(side)) for side in sides], float)

    def newton_directions(self, dual: Dual, free: Indices) -> Iterator[Vector]:
        """What `solver.newton_direction` gives as the box stops these points, from one factor.

        The direction is L⁻ᵀ·pull, where pull = L⁻¹·proposals. Keeping the balance, or holding one
        weight still, takes one component out of pull.
        """
        m, low, high = len(free), dual.low[free], dual.high[free]
        forward, backward = self.factorise(free, dual.ridge[free])
        direction, moving = np.zeros(len(dual.y)), np.ones(m)
        removed = np.empty((min(m - 1, 1000), m))
        pull, axis = forward(dual.proposals[free] - dual.proposals[free[0]]), forward(moving)
        for held in range(len(removed)):
            earlier = removed[:held]
            for _ in range(2 if held else 0):  # Gram–Schmidt; the second pass mends rounding
                axis = axis - earlier.dot(axis).dot(earlier)
            removed[held] = axis = axis / axis.dot(axis) ** 0.5
            pull -= pull.dot(axis) * axis
            change = backward(pull)
            direction[free] = (change - change.dot(moving) / (m - held)) * moving
            yield direction
            signed, unit = dual.signed[free], np.zeros(m)
            stopped = (moving * ((signed <= low) | (signed >= high))).argmax()
            moving[stopped], unit[stopped] = 0, 1
            axis = forward(unit)

    def _table(self, chosen: Indices, ridge: Vector, dtype: Any = float) -> Matrix:
        matrix = lower_triangle(self.dots, chosen, dtype, self.scale)
        matrix.flat[:: len(chosen) + 1] += ridge
        return matrix

    def factorise(self, chosen: Indices, ridge: Vector) -> tuple[Solver, Solver]:
        """Functions that multiply by L⁻¹ and by L⁻ᵀ, with `ridge` added to the table's diagonal."""
        if len(chosen) <= (SMALL_BLOCK if isinstance(self.dots, np.ndarray) else 32):
            inverse = np.linalg.inv(np.linalg.cholesky(self._table(chosen, ridge)))
            return inverse.dot, inverse.T.dot

        from scipy.linalg import blas, cho_factor, cholesky_banded

        if self.banded:
            positions = self.positions[chosen]
            ends = positions.searchsorted(positions + 1, side="right")
            width = int((ends - np.arange(len(chosen))).max())
            padded, band = np.pad(chosen, (0, width), "edge"), np.empty((len(chosen), width))
            for top in range(0, len(chosen), BLOCK_ROWS):
                rows = chosen[top : top + BLOCK_ROWS]
                block = self.dots[rows[:, None], padded[top : top + len(rows) + width]]
                windows = sliding_window_view(block.ravel(), width)
                band[top : top + BLOCK_ROWS] = windows[:: block.shape[1] + 1]
            band[:, 0] += ridge
            factor = cholesky_banded(band.T, overwrite_ab=True, lower=True, check_finite=False)
            solve = partial(blas.dtbsv, width - 1, factor, lower=1)
            return solve, partial(solve, trans=1)

        dtype = np.float32 if ridge.min() >= SINGLE_PRECISION_RIDGE * self.scale else np.float64
        matrix = self._table(chosen, ridge, dtype)
        factor, _ = cho_factor(matrix.T, overwrite_a=True, check_finite=False)
        solve = partial(blas.get_blas_funcs("trsv", [factor]), factor)
        return partial(solve, trans=1), solve
