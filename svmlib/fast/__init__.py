"""Speed. Everything here either supplies kernel values or guesses the weights.

A guess goes to `solver.solve`, which accepts it, finishes it or throws it away. So nothing here
can change an answer, and you can skip this folder. Its constants were chosen by timing.

SciPy is imported only for large problems, since loading it takes longer than a lesson's fits.
"""

from contextlib import suppress
from copy import copy

import numpy as np

from svmlib.arrays import Kernel, Points, Vector
from svmlib.fast.active_set import active_set_steps
from svmlib.fast.cholesky import Cholesky
from svmlib.fast.gradient import MAX_ACTIVE_SET, gradient_ascent
from svmlib.fast.interior_point import interior_point, lift
from svmlib.fast.weights import balanced, newton_step_along, violations
from svmlib.kernels import Linear
from svmlib.solver import MAX_NEWTON_POINTS, MAX_ROUNDING_ERROR, Dual, smo_step

MIN_POINTS = 30  # with fewer, the solver is quickest alone
FIRST_STEPS = 8  # of SMO, which show what kind of problem this is
FEW_WRONG, MANY_WRONG = 20, 50  # points that still break their condition after those
MAX_CROWDING = 0.85  # above this, the active-set method seldom settles


def guess(problem: Dual, kernel: Kernel, points: Points, start: Vector | None) -> Vector | None:
    """Signed weights at or near the optimum. `start` is the caller's own guess, if any."""
    if len(points) < MIN_POINTS:
        return start
    dual, cholesky = copy(problem), Cholesky(problem.dots, kernel, points)
    dual.start_from(start)
    if cold := not dual.signed.any():
        for _ in range(FIRST_STEPS):
            smo_step(dual)
    free = dual.is_free()
    b = dual.proposals[free].mean() if free.any() else 0.0
    wrong = np.count_nonzero(violations(dual, b)[~free] > 0)

    with suppress(np.linalg.LinAlgError):  # not a valid kernel
        if wrong + free.sum() > FEW_WRONG and not cholesky.banded:
            crowding = 0.0 if isinstance(kernel, Linear) else _crowding(dual)
            lifted = lift(dual, kernel, points, crowding) if cold and wrong > FEW_WRONG else None
            if lifted is not None:
                dual.start_from(balanced(interior_point(dual, lifted), dual.low, dual.high))
            elif crowding <= MAX_CROWDING:
                damping = 0.02 * cholesky.scale
                if wrong > max(MANY_WRONG, 5 * int(free.sum())):
                    b, damping = gradient_ascent(dual, b)
                too_large = np.count_nonzero(dual.is_free()) > MAX_ACTIVE_SET
                if too_large or active_set_steps(dual, cholesky, b, damping):
                    return dual.signed
                dual.start_from(balanced(dual.signed, dual.low, dual.high))
        _take_turns(dual, cholesky)
    return dual.signed


def _take_turns(dual: Dual, cholesky: Cholesky) -> None:
    """Share the time about equally between SMO and Newton steps, until the conditions hold."""
    n, capacity = len(dual.y), MAX_NEWTON_POINTS * (4 if cholesky.banded else 1)
    for turn in range(100 + n // 4):
        free = cholesky.ordered(dual.is_free().nonzero()[0])
        if len(free) > capacity:  # take a different part each time
            free = cholesky.ordered(np.roll(free, turn * capacity // 2)[:capacity])
        if len(free) >= 2:
            newton_step_along(dual, cholesky.newton_directions(dual, free))
        if np.isfinite(dual.b()) or not dual.rounding_errors().min() <= MAX_ROUNDING_ERROR:
            return
        steps = 8 + min(n // 100, 6 * turn) + len(free) // 6
        for _ in range(steps + int(len(free) * cholesky.band_share / 30) ** 2):
            smo_step(dual)


def _crowding(dual: Dual) -> float:
    """How like its nearest neighbour a point tends to be once lifted: a cosine, up to 1."""
    n = len(dual.y)
    sample = np.arange(0, n, n // 12 + 1)
    cosines = dual.dots[sample[:, None], np.arange(n)]
    cosines = cosines / np.sqrt(dual.squares * dual.squares[sample, None])
    return float(cosines.max(axis=1, where=cosines < 1 - 1e-9, initial=0).mean())
