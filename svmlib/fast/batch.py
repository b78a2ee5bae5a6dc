"""Many small machines at once: each pair of classes is one column of every array.

On a few dozen points, calling NumPy costs more than the arithmetic does. So the solver's own steps
and its own test are run here on many columns in the same calls.
"""

from collections.abc import Iterator
from contextlib import suppress
from copy import copy
from typing import Any

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from svmlib.arrays import Indices, Kernel, Mask, Matrix, Points, Vector
from svmlib.fast.gram import MAX_CACHED_VALUES, RowCache
from svmlib.fast.weights import newton_step_along
from svmlib.solver import Dual, newton_change, smo_step

MIN_CLASSES = 5  # with fewer, it is quicker to take the pairs one by one
MAX_CLASS_SIZE = 250  # above this, the arithmetic outweighs the calls
BATCH_VALUES = 32_000  # in each array, so that they all stay in the processor's cache
MAX_FREE = 100  # a pair with more free weights is quicker alone
MAX_NEWTON_SOLVES = 2  # in each round
SMO_STEPS = (18, 12, *[24] * 16)  # in each round: easy pairs leave early


class Tables:
    """One table for each pair of classes, cut from the table of all the points.

    A pair's members are two runs of `width` points, which begin at its two `starts`.
    """

    def __init__(self, whole: Matrix, starts: Indices, width: int) -> None:
        self.whole, self.starts, self.width = whole, starts, width
        self.members = (starts[..., None] + np.arange(width)).reshape(len(starts), -1).T
        self.runs = sliding_window_view(whole, width, axis=1)

    def diagonal(self) -> Matrix:
        return self.whole.diagonal()[self.members.T].T

    def __getitem__(self, index: tuple[Indices, Indices]) -> Matrix:
        points = self.members[index]
        return self.runs[points[..., None], self.starts].reshape(*points.shape, 2 * self.width).T

    def __matmul__(self, vectors: Matrix) -> Matrix:
        index = _wanted_first(vectors != 0)
        return (vectors[index].T[:, None] @ self[index].transpose(1, 2, 0))[:, 0].T


class Batch(Dual):
    """Dual problems side by side. An index is a row for each column, and the columns."""

    dots: Tables

    def highest(self, values: Matrix) -> tuple[Indices, Indices]:
        return values.argmax(axis=0), np.arange(values.shape[1])

    def only(self, columns: Indices) -> "Batch":
        """A copy with just these problems."""
        batch = copy(self)
        for name, value in vars(self).items():
            if isinstance(value, np.ndarray):
                setattr(batch, name, value.T[columns].T)
        batch.dots = Tables(self.dots.whole, self.dots.starts[columns], self.dots.width)
        return batch


def suits_a_batch(sizes: Indices) -> bool:
    """Whether the classes are many and small, and the table of all their points fits in memory."""
    fits = (sizes.sum() + sizes.max()) ** 2 <= MAX_CACHED_VALUES
    return bool(len(sizes) >= MIN_CLASSES and sizes.max() <= MAX_CLASS_SIZE and fits)


@np.errstate(all="ignore")
def solve_side_by_side(
    kernel: Kernel, points: Points, index: Indices, limits: Vector, tolerance: float
) -> tuple[Matrix, Vector]:
    """Each point's α·y against each class, and each pair's b, or NaN if it is not yet solved."""
    sizes = np.bincount(index)
    order = np.pad(index.argsort(kind="stable"), (0, int(sizes.max())), "edge")
    cache, starts = RowCache(kernel, points[order]), sizes.cumsum() - sizes
    cache.fill(np.arange(len(order)))
    pairs = np.transpose(np.triu_indices(len(sizes), 1))
    widths = sizes[pairs].max(axis=1)
    signed, bs = np.zeros((len(sizes), len(points))), np.full(len(pairs), np.nan)
    for chosen in np.array_split(widths.argsort(), 2 * widths.sum() // BATCH_VALUES + 1):
        # A run that is longer than its class ends in spare points, whose α is limited to 0.
        width = int(widths[chosen].max())
        tables = Tables(cache.rows, starts[pairs[chosen]], width)
        members = order[tables.members.T].T
        real = (np.arange(width) < sizes[pairs[chosen], None]).reshape(len(chosen), -1).T
        y = np.tile(np.repeat([1.0, -1.0], width), (len(chosen), 1)).T
        bounds = y * np.where(real, limits[members.T].T, 0)
        batch = Batch(tables, y, bounds.clip(max=0), bounds.clip(min=0), tolerance)
        with suppress(np.linalg.LinAlgError):  # not a valid kernel
            bs[chosen] = _solve(batch)
        rivals = pairs[chosen, ::-1].repeat(width, axis=1).T
        signed[rivals[real], members[real]] = batch.signed[real]
    return signed, bs


def _solve(whole: Batch) -> Vector:
    """Each problem's b, or NaN. Takes the solver's steps in fewer and fewer, as they are solved."""
    batch, columns, bs = whole, np.arange(whole.y.shape[1]), np.full(whole.y.shape[1], np.nan)
    for turn, steps in enumerate(SMO_STEPS):
        for _ in range(steps):
            smo_step(batch)
        # A Newton step is wasted until SMO has nearly found the free points, or has stalled.
        floors, ceilings = batch.floors_and_ceilings()
        if np.median(floors.max(axis=0) - ceilings.min(axis=0)) > 0.03 * 1.6**turn:
            continue
        small = batch.is_free().sum(axis=0) <= MAX_FREE
        newton_step_along(batch, _newton_directions(batch, small))
        whole.signed[:, columns], b = batch.signed, batch.b()
        # A pair far from the shared origin loses digits that it would keep alone.
        precise = batch.rounding_errors().max(axis=0) <= batch.tolerance
        bs[columns] = np.where(precise & batch.is_balanced(), b, np.nan)
        unsolved = (small & precise & np.isnan(b)).nonzero()[0]
        if len(unsolved) <= 2:
            break
        batch, columns = batch.only(unsolved), columns[unsolved]
    return bs


def _newton_directions(batch: Batch, chosen: Mask) -> Iterator[Matrix]:
    """What `solver.newton_direction` gives in the chosen problems, each time the box stops one."""
    counts = np.full(len(chosen), np.inf)
    for _ in range(MAX_NEWTON_SOLVES):
        free = batch.is_free() & chosen
        before, counts = counts, free.sum(axis=0)
        columns = ((counts >= 2) & (counts < before)).nonzero()[0]
        if len(columns) == 0:
            break
        index = _wanted_first(free[:, columns])[0], columns
        points, change = batch.dots.members[index].T, np.zeros_like(batch.y)
        dots = batch.dots.whole.take(points[:, :, None] * len(batch.dots.whole) + points[:, None]).T
        # The padding gets a curvature so great that it cannot move.
        np.einsum("iij->ij", dots)[:] += np.where(free[index], batch.ridge[index], 1e100)
        change[index] = newton_change(dots, batch.proposals[index]) * free[index]
        yield change


def _wanted_first(wanted: Mask) -> Any:
    """An index of the True entries of each column, followed by others to make up one length."""
    rows = np.argsort(~wanted.T, axis=1, kind="stable")[:, : wanted.sum(axis=0).max()]
    return rows.T, np.arange(wanted.shape[1])
