"""A guess at the weights from the primal problem, when the kernel lifts to only a few dimensions.

Then it is quicker to look for w and b than for thousands of weights. With the corner of the hinge
rounded off, Newton's method can do that. The slope of each point's loss is its signed weight, and
the guess improves as the corner is made sharper.
"""

import math

import numpy as np

from svmlib.arrays import Kernel, Matrix, Points, Vector, typical_size
from svmlib.kernels import Linear, Polynomial
from svmlib.solver import Dual

MAX_DIMENSIONS = 100  # for a lift that must be worked out; ten times as many for the linear kernel
SHARPEN = 5  # how many times sharper to make the corner, once half its points stay as expected
MAX_SHARPNESS = 1e5  # the corner is then a hundred-thousandth of a score wide
MAX_STEPS = 80  # about twenty are usual


def lift(dual: Dual, kernel: Kernel, points: Points, crowding: float) -> Matrix | None:
    """A short column for each point, with nearly the kernel's dot products; or None."""
    n, features = points.shape
    if np.isinf(dual.high).any():  # a hard margin has no hinge
        return None
    # With too few points for each dimension, finding w is no quicker than finding the weights.
    if isinstance(kernel, Linear):
        return points.T if features <= min(n // 4, 10 * MAX_DIMENSIONS) else None
    few_terms = (
        isinstance(kernel, Polynomial)
        and math.comb(features + kernel.degree, features) <= MAX_DIMENSIONS
    )
    if not few_terms and 1 - crowding > min(n / 60_000, 0.03):
        return None
    # Pivoted Cholesky: give a new dimension to the point that is least well explained so far.
    lifted, unexplained = np.empty((min(n // 12, MAX_DIMENSIONS), n)), dual.squares.copy()
    error = min(0.1 / typical_size(dual.high), typical_size(dual.squares) / 1000)
    for rank in range(len(lifted)):
        i = unexplained.argmax()
        if unexplained[i] <= error:
            return lifted[:rank]
        lifted[rank] = (dual.dots[i] - lifted[:rank, i] @ lifted[:rank]) / np.sqrt(unexplained[i])
        unexplained -= lifted[rank] ** 2
    return None


def primal_warm_start(dual: Dual, lifted: Matrix) -> Vector | None:
    """Weights near the optimum, or None if Newton's method does not settle."""
    low, high = dual.low, dual.high
    C = typical_size(high)
    lifted = np.vstack([lifted, np.ones(len(low))])  # b is the weight of a constant feature
    penalty = np.append(np.ones(len(lifted) - 1), 0.0)  # and ½‖w‖² leaves it out
    w, residuals, sharpness = np.zeros(len(lifted)), dual.y.copy(), C / 2

    signed = (sharpness * residuals).clip(low, high)
    corner, last_count, sharpened = ((low < signed) & (signed < high)).nonzero()[0], math.inf, False
    for _ in range(MAX_STEPS):
        # Only the points on the rounded corner give the objective any curvature beyond ½‖w‖².
        part = lifted.take(corner, axis=1)
        curvature = sharpness * (part @ part.T)
        curvature.flat[:: len(w) + 1] += penalty + (0 if len(corner) else sharpness)
        downhill = lifted @ signed - penalty * w
        step = np.linalg.solve(curvature, downhill)
        change, promised = step @ lifted, step @ downhill
        expected, share = signed, 1.0
        expected[corner] -= sharpness * change[corner]
        for _ in range(30):  # shorten the step until it does not end steeply uphill
            signed = np.minimum(np.maximum(sharpness * (residuals - share * change), low), high)
            remaining = signed @ change - (w + share * step) @ (penalty * step)
            if sharpened or remaining >= -0.3 * abs(promised):
                break
            share *= max(0.1, promised / (promised - remaining))  # to where the slope is 0
        w += share * step
        residuals -= share * change

        # The step is exact, rounding aside, unless it took points on or off the corner.
        surprises = np.count_nonzero(abs(signed - expected) > 1e-6 * C) if share == 1 else math.inf
        corner = ((low < signed) & (signed < high)).nonzero()[0]
        # Sharp enough: the corner holds about one point for each unknown, or has stopped halving.
        few = len(corner) <= max(4, 1.5 * len(w))
        sharp = few or len(corner) > last_count / 2 or sharpness > MAX_SHARPNESS * C
        if sharp and not surprises and (len(corner) or abs(signed.sum()) < C / 2):
            return signed
        sharpened = bool(not sharp and surprises <= len(corner) / 2)
        if sharpened:  # for one step, assume that the same points stay on the corner
            last_count = len(corner) if len(corner) < 2 * len(w) else math.inf
            sharpness *= SHARPEN
            signed[corner] *= SHARPEN
    return None
