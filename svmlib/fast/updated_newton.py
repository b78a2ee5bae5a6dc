"""A guess for crowded points, where Newton steps are often cut short by the box.

The solver starts afresh after each such step. Here one factorisation serves for them all.
"""

import numpy as np

from svmlib.arrays import Indices
from svmlib.fast.cholesky import Cholesky
from svmlib.solver import MAX_NEWTON_POINTS, MAX_ROUNDING_ERROR, Dual, move_in_box, smo_step


def smo_with_updated_newton(dual: Dual, cholesky: Cholesky) -> None:
    """Share the time about equally between SMO and Newton steps, until the conditions hold."""
    n, capacity = len(dual.y), MAX_NEWTON_POINTS * (4 if cholesky.banded else 1)
    for turn in range(100 + n // 4):
        free = cholesky.ordered(dual.is_free().nonzero()[0])
        if len(free) > capacity:  # take a different part each time
            free = cholesky.ordered(np.roll(free, turn * capacity // 2)[:capacity])
        if len(free) >= 2:
            _newton_steps(dual, free, cholesky)
        if np.isfinite(dual.b()) or not dual.rounding_errors().min() <= MAX_ROUNDING_ERROR:
            return
        steps = 8 + min(n // 100, 6 * turn) + len(free) // 6
        for _ in range(steps + int(len(free) * cholesky.band_share / 30) ** 2):
            smo_step(dual)


def _newton_steps(dual: Dual, free: Indices, cholesky: Cholesky) -> None:
    """Head for the best values of the free weights. Hold each that reaches a bound, and go on.

    If the free points' table is L·Lᵀ, Newton's change is L⁻ᵀ·pull, where pull = L⁻¹·proposals.
    Keeping the balance, or holding one weight, forbids one direction of pull.
    """
    m, signed, low, high = len(free), dual.signed[free], dual.low[free], dual.high[free]
    forward, backward = cholesky.factorise(free, dual.ridge[free])
    moving, forbidden = np.ones(m), np.empty((min(m - 1, 1000), m))
    pull, direction = forward(dual.proposals[free] - dual.proposals[free[0]]), forward(moving)
    for held in range(len(forbidden)):
        earlier = forbidden[:held]
        for _ in range(2 if held else 0):  # Gram–Schmidt; the second pass mends rounding
            direction = direction - earlier.dot(direction).dot(earlier)
        forbidden[held] = direction = direction / np.sqrt(direction.dot(direction))
        pull -= pull.dot(direction) * direction
        change = backward(pull)
        change = (change - change.dot(moving) / (m - held)) * moving
        signed, share = move_in_box(signed, change, low, high)
        if not share < 1:
            break
        stopped = moving * ((signed == low) | (signed == high))
        first = 1.0 * (np.arange(m) == stopped.argmax())
        moving, direction, pull = moving - first, forward(first), (1 - share) * pull
    dual.move(free, signed.clip(low, high))
