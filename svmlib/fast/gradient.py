"""A rough guess by accelerated projected gradient ascent (FISTA), in single precision."""

from functools import partial

import numpy as np

from svmlib.arrays import DotTable, Indices, Vector
from svmlib.fast.gram import SMALL_BLOCK, lower_triangle
from svmlib.fast.weights import balanced, move, violations
from svmlib.solver import Dual

MAX_WORKING_SET = 8000  # points; their table takes 256 megabytes
MAX_ACTIVE_SET = 7000  # with more free points, the climb goes on to the very top
MARGIN = 0.05  # a point this near to breaking its condition joins the working set too


def gradient_ascent(dual: Dual, b: float) -> tuple[float, float]:
    """Climb on growing working sets, until it is fairly clear which points are free.

    Returns b, and the curvature below which the climb has not yet had much effect.
    """
    n, resolution = len(dual.y), 1.0
    free, wrong_by = dual.is_free(), violations(dual, b)
    for stage in range(10 + n // 100):
        joining = ((wrong_by > -MARGIN * bool(stage)) & ~free).nonzero()[0]
        room = max(SMALL_BLOCK // 2, 2 * int(np.count_nonzero(dual.signed)))
        if len(joining) > max(room, SMALL_BLOCK):
            joining = joining[np.arange(room) * len(joining) // room]
        working = np.concatenate([free.nonzero()[0], joining])
        working = np.sort(working[np.argsort(-wrong_by[working])[:MAX_WORKING_SET]])
        if len(working) < 2:
            break

        old, low, high = dual.signed[working], dual.low[working], dual.high[working]
        slopes, down, up = np.array([dual.proposals[working] - b, low - old, high - old], "f")
        steps = min(15 + len(working) // 30, 80)
        change, shift, rate = _climb(dual.dots, working, slopes, down, up, steps)
        if not np.isfinite(change).all():
            break
        new = np.where(change == down, low, np.where(change == up, high, old + change))
        move(dual, working, balanced(new, low, high, old.sum()))
        b, resolution = b + shift / rate, 1 / (rate * steps**2)

        was_free, free, wrong_by = free, dual.is_free(), violations(dual, b)
        unsettled = np.count_nonzero(wrong_by[~free] > 0) + np.count_nonzero(free != was_free) / 2
        if free.sum() > MAX_ACTIVE_SET:
            if wrong_by.max() < dual.tolerance / 2:
                break
        elif unsettled < 0.6 * free.sum() + 40:
            break
    return b, resolution


def _climb(
    table: DotTable, chosen: Indices, slopes: Vector, low: Vector, high: Vector, steps: int
) -> tuple[Vector, float, float]:
    """A balanced change within the box; the shift that kept it balanced; and the step size."""
    dots = lower_triangle(table, chosen, np.float32)
    m, times = len(dots), dots.dot
    if m > SMALL_BLOCK:
        from scipy.linalg.blas import ssymv

        times = partial(ssymv, 1.0, dots.T)
    # Power iteration finds the sharpest curvature, which limits the step size. It needs
    # longer among many points, and if it stops short the climb diverges.
    direction = np.sin(np.arange(m, dtype="f") ** 2)
    for _ in range(5 + m // 300):
        direction = times(direction / np.sqrt(direction @ direction))
        direction -= direction.sum() / m
    rate = float(0.75 / np.sqrt(direction @ direction))

    change = ahead = np.zeros_like(slopes)
    shift = 0.0
    for step in range(steps):
        wanted = ahead + rate * (slopes - times(ahead))
        new = np.minimum(np.maximum(shifted := wanted - shift, low), high)
        for _ in range(1 if step else 5):  # Newton's method, for the shift that restores balance
            shift += float(new.sum()) / max(int(np.count_nonzero(new == shifted)), m / 10)
            new = np.minimum(np.maximum(shifted := wanted - shift, low), high)
        change, ahead = new, new + step / (step + 3) * (new - change)
    return change, shift, rate
