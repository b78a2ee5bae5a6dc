"""An exact guess from a rough one, by a primal-dual active-set method."""

import numpy as np

from svmlib.fast.cholesky import SINGLE_PRECISION_RIDGE, Cholesky
from svmlib.fast.gram import SMALL_BLOCK
from svmlib.fast.weights import move, violations
from svmlib.solver import RIDGE, Dual

MAX_STEPS = 25  # about five are usual
MAX_SETBACKS = 2  # steps that leave no fewer points in the wrong set


def active_set_steps(dual: Dual, cholesky: Cholesky, b: float, damping: float) -> bool:
    """Improve the weights. Returns whether the steps settled; if not, the weights may not balance.

    Each step solves for the weights of an active set, as if they had no bounds. Then all that
    overshoot leave the set, and all points that contradict b join it. `damping` is an extra
    curvature that keeps the early steps modest.
    """
    least_damping = RIDGE * cholesky.scale
    active = (dual.is_free() | (violations(dual, b) > 0)).nonzero()[0]
    if len(active) < 8:  # these few are quickly left to the solver
        return True
    setbacks, settled, last_wrong = 0, 0, np.inf
    for _ in range(MAX_STEPS):
        if len(active) < 2 or setbacks > MAX_SETBACKS:
            break
        sides = np.array([dual.proposals[active] - b, np.ones(len(active))])
        try:
            change, per_b = cholesky.solve(active, damping, sides)
        except np.linalg.LinAlgError:  # the table is singular, to this precision
            break
        change -= per_b * (change.sum() + dual.signed.sum()) / per_b.sum()  # restore the balance
        wanted = dual.signed[active] + change
        allowed = wanted.clip(dual.low[active], dual.high[active])
        staying = active[allowed == wanted]
        if len(staying) < 0.4 * len(active):  # a wild step, so try a more modest one
            damping, setbacks = 10 * damping, setbacks + 1
            continue

        move(dual, active, wanted)
        b = (dual.proposals[active] - damping * change).mean()
        wrong_by = violations(dual, b)
        solved = wrong_by.max() <= dual.tolerance / 2 or damping <= least_damping
        wrong_by[active] = 0
        joining = (wrong_by > dual.tolerance / 2).nonzero()[0]
        wrong = len(joining) + len(active) - len(staying)
        if solved and not wrong:
            return True
        move(dual, active, allowed)
        share = wrong / len(active)
        setbacks, last_wrong = setbacks + (wrong >= last_wrong), wrong or np.inf
        damping /= 2 if share > 0.3 else 5 if share > 0.02 else 300
        damping *= wrong > 2  # with so few left to change sets, take the exact step
        # Repeating a large step in single precision reuses its factor, so try that first.
        settled += not wrong
        single = len(active) > SMALL_BLOCK and settled < 5 and not setbacks
        damping = max(damping, SINGLE_PRECISION_RIDGE * cholesky.scale if single else least_damping)
        worst = joining[np.argsort(-wrong_by[joining])[: len(staying)]]
        active = np.sort(np.concatenate([staying, worst]))
    return False
