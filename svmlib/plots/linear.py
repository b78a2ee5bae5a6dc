"""Straight boundaries: a line w·x + b = level, and the margin between levels −1 and +1."""

from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.lines import Line2D
from matplotlib.patches import Polygon
from numpy.typing import ArrayLike, NDArray

from svmlib.plots.style import INK, NEGATIVE, POSITIVE, tint

PALE_TINT, DEEP_TINT = 0.08, 0.19
EDGE: dict[str, Any] = {"linewidth": 1.1, "linestyle": (0, (5, 3))}


def window_where(ax: Axes, w: ArrayLike, b: float) -> NDArray[np.float64]:
    """The corners of the part of the window in which w·x + b ≥ 0."""
    (left, right), (bottom, top) = ax.get_xlim(), ax.get_ylim()
    corners = np.array([(left, bottom), (right, bottom), (right, top), (left, top)])
    scores = corners @ np.asarray(w, float) + b
    kept = []
    for this in range(4):
        last = this - 1
        if (scores[last] >= 0) != (scores[this] >= 0):
            share = scores[last] / (scores[last] - scores[this])
            kept.append(corners[last] + share * (corners[this] - corners[last]))
        if scores[this] >= 0:
            kept.append(corners[this])
    return np.reshape(kept, (-1, 2))


def line(ax: Axes, w: ArrayLike, b: float, level: float = 0.0, **style: Any) -> None:
    """The line w·x + b = level, across the window. With w = 0 there is no such line."""
    w = np.asarray(w, float)
    ends = np.empty((0, 2))
    if length := np.hypot(*w):
        window = np.array([ax.get_xlim(), ax.get_ylim()])
        centre, reach = window.mean(axis=1), np.hypot(*np.ptp(window, axis=1))
        foot = centre - (w @ centre + b - level) / length * (w / length)
        ends = foot + np.outer([-reach, reach], [-w[1], w[0]]) / length
    ax.add_artist(Line2D(*ends.T, **{"color": INK, "linewidth": 1.8, "zorder": 2, **style}))


def street(ax: Axes, w: ArrayLike, b: float) -> None:
    """The boundary and its two edges. Each side is tinted: pale in the margin, deeper beyond."""
    w = np.asarray(w, float)
    for side, colour in ((-1, NEGATIVE), (1, POSITIVE)):
        for level, strength in ((0, PALE_TINT), (1, DEEP_TINT)):
            corners = window_where(ax, side * w, side * b - level)
            if len(corners):
                ax.add_artist(Polygon(corners, color=tint(colour, strength), lw=0, zorder=0.1))
        line(ax, w, b, side, color=colour, **EDGE)
    line(ax, w, b, label="boundary")
