"""What the guesses do alike to a dual problem's weights."""

from collections.abc import Iterator

import numpy as np

from svmlib.arrays import Indices, Vector
from svmlib.solver import Dual, newton_step


def newton_step_along(dual: Dual, directions: Iterator[Vector]) -> None:
    """The solver's Newton step, with these directions. It ends early if they run out."""
    newton_step(dual, lambda _: next(directions, 0 * dual.y))


def move(dual: Dual, chosen: Indices, values: Vector) -> None:
    """Give the chosen points these weights, and bring the proposals up to date."""
    dual.proposals -= dual.dots @ np.bincount(chosen, values - dual.signed[chosen], len(dual.y))
    dual.signed[chosen] = values


def violations(dual: Dual, b: float) -> Vector:
    """How far b is below each point's floor or above its ceiling."""
    floors, ceilings = dual.floors_and_ceilings()
    return np.maximum(floors - b, b - ceilings)


def balanced(signed: Vector, low: Vector, high: Vector, total: float = 0.0) -> Vector:
    """The weights, with some moved toward 0 so that they sum to `total`. Free ones move first."""
    excess = signed.sum() - total
    room = signed - low if excess > 0 else high - signed
    order = np.argsort((signed == low) | (signed == high), kind="stable")
    taken = np.diff(np.minimum(room[order].cumsum(), abs(excess)), prepend=0.0)
    return signed - np.sign(excess) * np.bincount(order, taken)
