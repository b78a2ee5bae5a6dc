"""Curved boundaries: a model's score over the whole window."""

from typing import Any

import numpy as np
from contourpy import FillType, LineType, contour_generator
from matplotlib.axes import Axes
from matplotlib.lines import Line2D
from matplotlib.patches import PathPatch
from matplotlib.path import Path

from svmlib import RBF, Model
from svmlib.arrays import Matrix, Points, Vector
from svmlib.plots.linear import DEEP_TINT, EDGE, PALE_TINT
from svmlib.plots.style import INK, NEGATIVE, POSITIVE, tint

STEPS = 100


def ticks(ax: Axes, steps: int) -> tuple[Vector, Vector]:
    return np.linspace(*ax.get_xlim(), steps), np.linspace(*ax.get_ylim(), steps)


def grid(ax: Axes, steps: int = STEPS) -> Points:
    """steps × steps points that cover the window, row by row from the bottom."""
    return np.stack(np.meshgrid(*ticks(ax, steps)), axis=-1).reshape(-1, 2)


def grid_scores(ax: Axes, model: Model) -> Matrix:
    """The model's score at each point of the grid."""
    if not isinstance(model.kernel, RBF):
        return np.reshape(model.score(grid(ax)), (STEPS, STEPS))
    # The RBF kernel is a product over the features: 2 × STEPS exponentials in place of STEPS².
    # The cap keeps clear of denormal numbers, which are slow.
    across, upward = (
        np.exp(-np.minimum(model.kernel.gamma * (along[:, None] - centres) ** 2, 300))
        for along, centres in zip(ticks(ax, STEPS), model.support_vectors.T, strict=True)
    )
    return (upward * model.coefficients[model.support]) @ across.T + model.b


class Contours:
    """Level lines and filled bands of values that were computed on `grid(ax)`."""

    def __init__(self, ax: Axes, values: Vector | Matrix) -> None:
        steps = round(np.size(values) ** 0.5)
        self.ax = ax
        self.tracer = contour_generator(
            *ticks(ax, steps),
            np.reshape(values, (steps, steps)),
            line_type=LineType.ChunkCombinedNan,
            fill_type=FillType.ChunkCombinedCode,
        )

    def fill(self, low: float, high: float, colour: Any) -> None:
        """Colour the region where low < value ≤ high."""
        filled: Any = self.tracer.filled(low, high)
        (corners,), (codes,) = filled
        if corners is not None:
            self.ax.add_artist(PathPatch(Path(corners, codes), color=colour, lw=0, zorder=0.1))

    def stroke(self, level: float, **style: Any) -> None:
        """Draw the curve where value = level."""
        traced: Any = self.tracer.lines(level)
        ((corners,),) = traced
        xs, ys = ([], []) if corners is None else corners.T
        self.ax.add_artist(Line2D(xs, ys, **{"color": INK, "zorder": 2, **style}))


def shade(ax: Axes, scores: Vector | Matrix, edges: bool = True) -> None:
    """Draw scores computed on `grid(ax)` as a boundary and its margin."""
    contours = Contours(ax, scores)
    contours.fill(-1, 0, tint(NEGATIVE, PALE_TINT))
    contours.fill(0, 1, tint(POSITIVE, PALE_TINT))
    contours.fill(-np.inf, -1, tint(NEGATIVE, DEEP_TINT))
    contours.fill(1, np.inf, tint(POSITIVE, DEEP_TINT))
    if edges:
        contours.stroke(-1, color=NEGATIVE, **EDGE)
        contours.stroke(1, color=POSITIVE, **EDGE)
    contours.stroke(0, linewidth=1.8, label="boundary")


def field(ax: Axes, model: Model, edges: bool = True) -> None:
    """The boundary and margin of a two-feature model with any kernel."""
    shade(ax, grid_scores(ax, model), edges)
