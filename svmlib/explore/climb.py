"""SMO, slowed down to be watched: it climbs the dual by moving two weights at a time.

This loop is for small problems, since it weighs up every pair before each step.
"""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from svmlib.arrays import Labels, Matrix, Vector

ROUNDING = 1e-12  # A weight this near 0 or C is there.
TIE = 1e-6  # Gains that differ by less than this share are equal but for rounding.
NEGLIGIBLE = 1e-20  # When no pair can raise the dual by this much, the top is reached.

# Called as update(alphas, labels, dots, i, j, C), it returns all the new weights.
PairUpdate = Callable[..., ArrayLike]


@dataclass(frozen=True)
class SmoStep:
    """The weights after a step, and the rows of the two points that it moved."""

    alphas: Vector
    pair: tuple[int, ...] = ()


def best_move(dots: Matrix, labels: Labels, alphas: Vector, C: float) -> tuple[int, int, float]:
    """The rows i, j and the amount t for which αᵢ += yᵢ·t and αⱼ −= yⱼ·t raise the dual most."""
    errors = dots @ (alphas * labels) - labels
    slopes = errors - errors[:, None]
    bends = np.add.outer(dots.diagonal(), dots.diagonal()) - 2 * dots
    room_to_add = np.where(labels > 0, C - alphas, alphas)
    room_to_take = np.where(labels > 0, alphas, C - alphas)
    room = np.minimum.outer(room_to_add, room_to_take)
    amounts = np.clip(slopes / np.maximum(bends, ROUNDING), 0, room)
    gains = amounts * slopes - amounts**2 * bends / 2
    first_of_the_best = np.argmax(gains >= (1 - TIE) * gains.max())
    i, j = divmod(int(first_of_the_best), len(labels))
    return i, j, amounts[i, j] if gains[i, j] > NEGLIGIBLE else 0.0


def climb(
    dots: Matrix, labels: Labels, C: float, update: PairUpdate | None = None, max_steps: int = 200
) -> list[SmoStep]:
    """Every step from α = 0 toward the top. The loop picks each pair, and `update` moves it."""
    path = [SmoStep(np.zeros(len(labels)))]
    for _ in range(max_steps):
        alphas = path[-1].alphas.copy()
        i, j, amount = best_move(dots, labels, alphas, C)
        if not amount:
            break
        if update:
            moved = update(alphas.tolist(), labels.tolist(), dots.tolist(), i, j, C)
            alphas = np.array(moved, float)
        else:
            alphas[[i, j]] += labels[[i, j]] * (amount, -amount)
        for wall in (0, C):
            alphas[np.abs(alphas - wall) < ROUNDING] = wall
        path.append(SmoStep(alphas, (i, j)))
    return path
