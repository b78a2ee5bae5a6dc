"""Regression on one feature: the prediction, and the tube of half-height ε around it."""

from collections.abc import Callable

import numpy as np
from matplotlib.axes import Axes
from matplotlib.lines import Line2D
from matplotlib.patches import Polygon
from numpy.typing import ArrayLike

from svmlib.arrays import Points, Vector
from svmlib.plots.linear import EDGE
from svmlib.plots.marks import dots, links
from svmlib.plots.style import BLUE, GREEN, INK, PINK, tint

STEPS = 150
ROUNDING = 1e-6  # A point this near an edge is on it.

Predict = Callable[[Points], Vector]


def draw_tube(ax: Axes, predict: Predict, epsilon: float) -> None:
    """The tube across the whole window. `predict` takes a column of x values."""
    xs = np.linspace(*ax.get_xlim(), STEPS)
    middle = predict(xs[:, None])
    top, bottom = np.column_stack([xs, middle + epsilon]), np.column_stack([xs, middle - epsilon])
    outline = np.vstack([top, bottom[::-1]])
    ax.add_artist(Polygon(outline, color=tint(GREEN, 0.16), lw=0, zorder=0.1, label="tube"))
    for edge in (top, bottom):
        ax.add_artist(Line2D(*edge.T, color=GREEN, zorder=2, **EDGE))
    ax.add_artist(Line2D(xs, middle, color=INK, linewidth=1.8, zorder=2, label="prediction"))


def draw_targets(ax: Axes, xs: ArrayLike, ys: ArrayLike, size: float = 7) -> None:
    """Points whose height is their target."""
    style = {"color": BLUE, "markeredgecolor": "white", "markeredgewidth": 0.7}
    dots(ax, np.column_stack([np.ravel(xs), np.ravel(ys)]), marker="o", markersize=size, **style)


def draw_tube_slack(
    ax: Axes, xs: ArrayLike, ys: ArrayLike, predict: Predict, epsilon: float
) -> Vector:
    """Draw a line from each point outside the tube to its nearer edge. Returns their lengths."""
    x, y = np.ravel(xs), np.ravel(ys)
    middle = predict(x[:, None])
    nearest = np.clip(y, middle - epsilon, middle + epsilon)
    outside = np.abs(y - nearest) > ROUNDING
    starts, ends = (np.column_stack([x, height])[outside] for height in (y, nearest))
    links(ax, starts, ends, color=PINK, linewidth=2, label="slack")
    return np.abs(y - nearest)[outside]
