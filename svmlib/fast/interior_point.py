"""A guess by an interior-point method, when the kernel lifts to only a few dimensions.

It takes few steps however crowded the points are, and each solves for just w and b.
"""

import math

import numpy as np

from svmlib.arrays import Kernel, Matrix, Points, Vector, typical_size
from svmlib.kernels import Linear, Polynomial
from svmlib.solver import Dual

MAX_DIMENSIONS = 100  # for a lift that must be worked out; ten times as many for the linear kernel
MAX_STEPS = 40  # ten to twenty are usual
MAX_GAP = 1e-5  # the relative duality gap at which it is clear which points are free
MIN_CROWDING = 0.98  # below this, a lift of few dimensions is seldom found
INWARD = np.array([[1.0], [-1.0]])  # from the low bound, and from the high one


def lift(dual: Dual, kernel: Kernel, points: Points, crowding: float) -> Matrix | None:
    """A short column for each point, with nearly the kernel's dot products; or None."""
    n, features = points.shape
    if np.isinf(dual.high).any():  # a hard margin has no box to start inside
        return None
    # With too few points for each dimension, finding w is no quicker than finding the weights.
    if isinstance(kernel, Linear):
        return points.T if features <= min(n // 4, 10 * MAX_DIMENSIONS) else None
    few_terms = (
        isinstance(kernel, Polynomial)
        and math.comb(features + kernel.degree, features) <= MAX_DIMENSIONS
    )
    if not few_terms and crowding < MIN_CROWDING:
        return None
    # Pivoted Cholesky: give a new dimension to the point that is least well explained so far.
    lifted, unexplained = np.empty((min(n // 3, MAX_DIMENSIONS), n)), dual.squares.copy()
    error = min(1 / typical_size(dual.high), typical_size(dual.squares) / 1000)
    for rank in range(len(lifted)):
        i = unexplained.argmax()
        if unexplained[i] <= error:
            return lifted[:rank]
        lifted[rank] = (dual.dots[i] - lifted[:rank, i].dot(lifted[:rank])) / unexplained[i] ** 0.5
        unexplained -= lifted[rank] ** 2
    return None


def interior_point(dual: Dual, lifted: Matrix) -> Vector:
    """Weights near the optimum, by Mehrotra's predictor and corrector.

    Each bound has a `room`, the weight's distance from it, and a `price`, its Lagrange multiplier.
    At the optimum one of the two is 0. Here both stay positive, while their product shrinks.
    """
    guess, used = np.zeros_like(dual.y), (dual.low < dual.high).nonzero()[0]
    y, low, high = dual.y[used], dual.low[used], dual.high[used]
    lifted = np.vstack([lifted.take(used, axis=1), np.ones(len(y))])  # b weighs a constant feature
    penalty = np.diag(np.append(np.ones(len(lifted) - 1), 0.0))  # and ½‖w‖² leaves it out
    w, signed = np.zeros(len(lifted)), 0.3 * (low + high)
    room, price = np.array([signed - low, high - signed]), np.ones((2, len(y)))
    for _ in range(MAX_STEPS):
        gap, stiffness = np.vdot(room, price), price / room
        give = 1 / (stiffness[0] + stiffness[1])  # how far a weight moves for a unit of slope
        scaled = lifted * np.sqrt(give)
        curvature = scaled @ scaled.T + penalty
        slopes, mismatch = y - w.dot(lifted), lifted.dot(signed) - penalty.dot(w)
        for corrector in False, True:
            w_change = np.linalg.solve(curvature, mismatch + lifted.dot(give * slopes))
            change = give * (slopes - w_change.dot(lifted))
            room_growth = INWARD * change / room
            if not corrector:  # the further the predictor can go, the smaller the next product
                share = 1 / max(1, -room_growth.min(), 1 + room_growth.max())
                product = (1 - share) ** 2 * gap / room.size
                wanted = product / room + price * room_growth * (1 + room_growth)
                slopes += wanted[0] - wanted[1]
        price_growth = wanted / price - 1 - room_growth
        share = 0.99 / max(0.99, -room_growth.min(), -price_growth.min())
        w, signed = w + share * w_change, signed + share * change
        room *= 1 + share * room_growth
        price *= 1 + share * price_growth
        if not np.vdot(room, price) > MAX_GAP * abs(signed).sum():
            break
    at_low, at_high = room_growth < price_growth  # whichever shrinks faster is bound for 0
    guess[used] = np.where(at_low, low, np.where(at_high, high, signed))
    return guess
