"""Presses and drags by mouse, pen or finger, in the data's units, and what they can grab."""

from dataclasses import dataclass
from typing import Any, Literal

import numpy as np
from matplotlib.axes import Axes
from matplotlib.patches import Rectangle
from numpy.typing import ArrayLike

from svmlib import plots
from svmlib.arrays import Points, Vector
from svmlib.explore.canvas import PIXEL_RATIO, Canvas

REACH = 13  # How near, in pixels of the picture, a mouse must come to grab a point.

Action = Literal["press", "drag", "remove"]


@dataclass(frozen=True)
class PointerEvent:
    """What the pointer did, and where. A drag stays within the panel in which it began."""

    action: Action
    at: Vector
    ax: Axes
    panel: int = 0
    reach: float = REACH

    def nearest(self, points: Points) -> int | None:
        """The index of the point under the pointer, if there is one."""
        if len(points) == 0:
            return None
        to_pixels = self.ax.transData.transform
        gaps = np.hypot(*(to_pixels(points) - to_pixels(self.at)).T)
        return int(gaps.argmin()) if gaps.min() <= self.reach * PIXEL_RATIO else None


def mark_handles(ax: Axes, points: ArrayLike) -> None:
    """In `draw`: these points can be grabbed, so a finger on one does not scroll the page."""
    plots.dots(ax, points, gid="handles")


def mark_surface(ax: Axes, kind: Literal["grab", "ink"] = "grab") -> None:
    """In `draw`: all of this panel can be grabbed, or drawn on."""
    ax.add_artist(Rectangle((0, 0), 0, 0, linewidth=0, gid=kind))


def targets(canvas: Canvas) -> list[dict[str, Any]]:
    """Each panel's box, handles and surface, in fractions of the picture from its top left."""

    def fractions(pixels: ArrayLike) -> Points:
        return ((0, 1) + np.divide(pixels, canvas.figure.bbox.size) * (1, -1)).round(4)

    def panel(ax: Axes) -> dict[str, Any]:
        marked = [line.get_xydata() for line in ax.lines if line.get_gid() == "handles"]
        handles = fractions(ax.transData.transform(np.vstack([np.empty((0, 2)), *marked])))
        (left, bottom), (right, top) = fractions(ax.bbox.get_points()).tolist()
        kinds = (patch.get_gid() for patch in ax.patches)
        return {
            "box": [left, top, right, bottom],
            "handles": handles[np.isfinite(handles).all(axis=1)].tolist(),
            "surface": next((kind for kind in kinds if kind in ("grab", "ink")), None),
        }

    return [panel(ax) for ax in canvas.axes]


def locate(
    canvas: Canvas, action: Action, panel: int, place: ArrayLike, reach: float
) -> PointerEvent:
    """The event at a place given in fractions of the picture, from its top left."""
    ax = canvas.axes[panel]
    pixel = (np.asarray(place, float) - (0, 1)) * (1, -1) * canvas.figure.bbox.size
    inside = np.clip(pixel, ax.bbox.min, ax.bbox.max)
    return PointerEvent(action, ax.transData.inverted().transform(inside), ax, panel, reach)
