"""The dual problem of lesson 3, solved exactly. Every model in svmlib comes from `solve`.

The unknowns are the signed weights, signedᵢ = αᵢyᵢ. Written with those, the problem is

    maximise    D = Σᵢ yᵢ signedᵢ − ½ Σᵢ Σⱼ signedᵢ signedⱼ (xᵢ·xⱼ)
    subject to  lowᵢ ≤ signedᵢ ≤ highᵢ    the box: 0 to C if yᵢ is +1, and −C to 0 if it is −1
                Σᵢ signedᵢ = 0            the balance

SMO finds out which points are free, a Newton step puts their weights exactly right, and the KKT
conditions say when to stop. All that is needed of the points is their table of dot products.
Later lessons bring other tables, and targets for y in regression, but no other solver.
"""

from collections.abc import Callable
from typing import Any

import numpy as np

from svmlib.arrays import DotTable, Mask, Matrix, Vector, typical_size
from svmlib.errors import NotConverged, NotSeparable

TOLERANCE = 1e-9  # how far apart two proposals for b may be, and still agree
PRECISION = 2.0**-52  # the relative rounding error of a float
MAX_ROUNDING_ERROR = 0.01  # a score that is less certain than this is of no use
RIDGE = 1e-12  # keeps η above 0 even for twin points. It shapes steps, never the final test
MAX_NEWTON_POINTS = 3000  # more would take too much memory


class Dual:
    """A dual problem, and the signed weights found so far. They start at 0.

    fast/batch.py sets many problems side by side, one in each column. It is only for this that
    the file has axis=0, .T and `highest`, and calls some single numbers a Vector or a Mask.
    """

    def __init__(
        self, dots: DotTable, y: Vector, low: Vector, high: Vector, tolerance: float = TOLERANCE
    ) -> None:
        self.dots, self.y, self.low, self.high, self.tolerance = dots, y, low, high, tolerance
        # xᵢ·xᵢ. Only a faulty table, one that no points could give, makes it negative.
        self.squares = np.abs(dots.diagonal())
        # ‖xᵢ‖, padded with the median square so that it is never 0.
        self.lengths = np.sqrt(self.squares + typical_size(self.squares))
        self.ridge = RIDGE * self.lengths**2
        self.signed = np.zeros_like(y)
        # Point i proposes the b that would put it on its edge: yᵢ − w·xᵢ, which is −Eᵢ.
        self.proposals = np.copy(y)

    def set_weights(self, signed: Vector) -> None:
        """Take these weights, with each α exactly 0 or C if it nearly is, and propose afresh."""
        nearest = np.where(signed - self.low < self.high - signed, self.low, self.high)
        # An α of 1e-17 must not count as free. A gap of `near` matters to no weight and no score.
        near = np.minimum(1e-9 * abs(signed).max(axis=0), self.tolerance / self.squares.max()) / 100
        self.signed = np.where(abs(signed - nearest) <= near, nearest, signed)
        self.proposals = self.y - self.dots @ self.signed

    def start_from(self, guess: Vector | None) -> None:
        """Take these signed weights, clipped to the box, if they balance and beat all zeros."""
        if guess is not None and guess.any():
            self.set_weights(guess.clip(self.low, self.high))
            dual_value = self.signed @ (self.y + self.proposals) / 2  # D, as w·xᵢ = yᵢ − proposalᵢ
            if self.is_balanced() and dual_value > 0:
                return
        self.signed, self.proposals = np.zeros_like(self.y), self.y.copy()

    def is_free(self) -> Mask:
        """Whether each point has 0 < α < C."""
        return (self.low < self.signed) & (self.signed < self.high)

    def is_balanced(self) -> Mask:
        """Whether the two classes carry the same total weight, but for rounding."""
        return abs(self.signed.sum(axis=0)) <= 1e-10 * np.abs(self.signed).sum(axis=0)

    def rounding_errors(self) -> Vector:
        """How far off each w·xᵢ may be. It adds up terms of at most |signedⱼ|·‖xⱼ‖·‖xᵢ‖."""
        return PRECISION * (np.abs(self.signed) * self.lengths).sum(axis=0) * self.lengths

    def floors_and_ceilings(self) -> tuple[Vector, Vector]:
        """The KKT conditions, as the least and the greatest b that each point allows.

        A proposal is a floor if the signed weight has room to rise, and a ceiling if it has room
        to fall. A free point's is both, so that point must lie exactly on its edge.
        """
        floors = np.where(self.signed < self.high, self.proposals, -np.inf)
        ceilings = np.where(self.signed > self.low, self.proposals, np.inf)
        return floors, ceilings

    def b(self) -> Vector:
        """The midpoint of the highest floor and the lowest ceiling, or NaN if no b fits between."""
        floors, ceilings = self.floors_and_ceilings()
        allowance = self.tolerance / 2 + self.rounding_errors() + PRECISION * np.abs(self.y)
        floor, ceiling = (floors - allowance).max(axis=0), (ceilings + allowance).min(axis=0)
        return np.where(floor <= ceiling, (floor + ceiling) / 2, np.nan)

    def highest(self, values: Vector) -> Any:
        """The index of the point with the highest value."""
        return values.argmax()


def smo_step(dual: Dual) -> None:
    """Add t to signedᵢ and take t from signedⱼ, which keeps the balance and raises D."""
    floors, ceilings = dual.floors_and_ceilings()
    i = dual.highest(floors)
    dots_i = dual.dots[i]
    # With a partner j, D gains slope·t − ½ηt², or slope²/(2η) at the top. Take the best partner.
    slopes = np.maximum(floors[i] - ceilings, 0.0)  # Eⱼ − Eᵢ, where j's ceiling is below i's floor
    etas = np.maximum(dual.squares[i] - 2 * dots_i + dual.squares, dual.ridge)  # ‖xᵢ − xⱼ‖²
    j = dual.highest(slopes * slopes / etas)

    room = np.minimum(dual.high[i] - dual.signed[i], dual.signed[j] - dual.low[j])
    t = np.minimum(slopes[j] / etas[j], room)  # the top, clipped to the box
    dual.signed[i] += t
    dual.signed[j] -= t
    dual.proposals -= t * (dots_i - dual.dots[j])


def newton_change(dots: Matrix, proposals: Vector) -> Vector:
    """The change to these points' weights that keeps the balance and makes them propose one b.

    Each point k gains tₖ, and the first, x₀, loses it. That adds tₖ(xₖ − x₀) to w, which closes the
    gap between j's proposal and the first by tₖ(xⱼ − x₀)·(xₖ − x₀). So SMO's ηt = slope becomes one
    equation for each j, with a table of these products in place of the single number η.
    """
    etas = dots[1:, 1:] - dots[1:, :1] - dots[:1, 1:] + dots[0, 0]
    slopes = proposals[1:] - proposals[0]
    t = np.linalg.solve(etas.T, slopes[None].T).T[0]  # for one problem, solve(etas, slopes)
    t *= np.sign((t * slopes).sum(axis=0))  # times 1, unless a faulty table would lead downhill
    return np.concatenate([-t.sum(axis=0, keepdims=True), t])


def newton_direction(dual: Dual) -> Vector:
    """The Newton change for the free points, and 0 for all the others."""
    free, change = dual.is_free().nonzero()[0], np.zeros_like(dual.y)
    if 0 < len(free) <= MAX_NEWTON_POINTS:
        free = free[dual.squares[free].argsort()]  # x₀ is nearest the origin, so rounding is least
        # If no w suits all the free points, the ridge gives a huge change, which the box stops.
        dots = dual.dots[free[:, None], free] + np.diag(dual.ridge[free])
        change[free] = newton_change(dots, dual.proposals[free])
        change[free[0]] -= dual.signed.sum()  # this sum is 0, unless rounding has upset the balance
    return change


@np.errstate(all="ignore")  # turns off NumPy's warnings about dividing by a change of 0
def newton_step(dual: Dual, direction: Callable[[Dual], Vector] = newton_direction) -> None:
    """Move the free weights to their best values. One that meets the box stops, and the rest go on.

    SMO alone only creeps there, since making one pair agree disturbs the other proposals.
    fast/ may pass a quicker way to work out the same direction.
    """
    # Going a share of the way closes that share of every gap between free proposals. So the loop
    # need not update them: it keeps the old gaps, and scales the change by what remains of them.
    remaining: float | Vector = 1.0
    while np.any(remaining > 0):
        change = remaining * direction(dual)
        bounds = np.where(change > 0, dual.high, dual.low)
        shares = np.where(change == 0, np.inf, (bounds - dual.signed) / change)
        share = shares.min(axis=0, initial=1.0)  # as much as fits in the box, and at most 1
        dual.signed = np.where(shares == share, bounds, dual.signed + share * change)
        remaining = remaining * (1 - share)
    dual.set_weights(dual.signed)


@np.errstate(all="ignore")  # turns off NumPy's warnings about an infinite C
def solve(dual: Dual, guess: Vector | None = None) -> tuple[Vector, float]:
    """The best signed weights, and b. A guess can save time, but must pass the same test.

    If the weights grow until rounding swamps the scores, a hard margin raises NotSeparable: its
    width is 0, or too small to measure. Any other failure raises NotConverged.
    """
    dual.start_from(guess)
    for _ in range(1000 + 2 * len(dual.y)):  # far more rounds than a solvable problem takes
        if not np.all(dual.rounding_errors()[dual.signed != 0] <= MAX_ROUNDING_ERROR):
            raise NotSeparable if np.isinf(dual.high).any() else NotConverged
        b = float(dual.b())
        if np.isfinite(b) and dual.is_balanced():
            return dual.signed, b  # the KKT conditions hold, so these weights are best

        for _ in range(6 + np.count_nonzero(dual.is_free()) // 2):  # chosen by timing
            smo_step(dual)
        newton_step(dual)
    raise NotConverged
