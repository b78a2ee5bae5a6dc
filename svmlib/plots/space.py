"""Three dimensions on ordinary axes, which redraw several times faster than mplot3d's."""

from collections.abc import Iterator, Sequence
from itertools import combinations, product
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.patches import Polygon
from numpy.typing import ArrayLike, NDArray

from svmlib.arrays import Points
from svmlib.plots import marks
from svmlib.plots.style import INK, PALE, Limits, drawn_on, frame

CORNERS = np.array(list(product((-1.0, 1.0), repeat=3)))
EDGES = np.array([ends for ends in combinations(CORNERS, 2) if np.sum(ends[0] != ends[1]) == 1])
WINDOW = 1.85
PLANE_LAYER = 4.5  # Above every mark, until those on the camera's side are lifted past it.


class Space:
    """A box drawn as a cube, seen from far away. Angles are true if its three ranges are equal.

    `turn` spins the box about its upright axis and `tilt` raises the camera, both in degrees.
    Draw the plane first: whatever is then drawn behind it shows through it, dimmed.
    """

    def __init__(
        self,
        ax: Axes,
        limits: Sequence[Limits],
        names: Sequence[str],
        turn: float = 30,
        tilt: float = 20,
    ) -> None:
        self.ax = ax
        self.centre, self.half = np.mean(limits, axis=1), np.ptp(limits, axis=1) / 2
        spin, rise = np.radians([turn, tilt])
        right = np.array([np.cos(spin), -np.sin(spin), 0])
        self.to_camera = np.array([right[1] * np.cos(rise), -right[0] * np.cos(rise), np.sin(rise)])
        self.screen = np.column_stack([right, np.cross(self.to_camera, right)])
        self.divider = np.zeros(3), 0.0
        frame(ax, (-WINDOW, WINDOW), (-WINDOW, WINDOW))
        ax.set_axis_off()
        self._panes()
        self._name_axes(limits, names)

    def project(self, points: ArrayLike) -> Points:
        """Where the points fall on the axes, for drawing with any flat mark."""
        return (np.reshape(points, (-1, 3)) - self.centre) / self.half @ self.screen

    def cut(self, w: ArrayLike, b: float) -> Points:
        """The corners, in order, of the part of the plane w·x + b = 0 that is inside the box."""
        edges = self.centre + self.half * EDGES
        scores = edges @ np.asarray(w, float) + b
        crossed = (scores[:, 0] >= 0) != (scores[:, 1] >= 0)
        (starts, ends), (first, last) = edges[crossed].swapaxes(0, 1), scores[crossed].T
        corners: Points = starts + (first / (first - last))[:, None] * (ends - starts)
        if len(corners) == 0:
            return corners
        spokes = corners - corners.mean(axis=0)
        within_plane = np.linalg.svd(np.reshape(w, (1, 3)))[2][1:]
        return corners[np.argsort(np.arctan2(*within_plane @ spokes.T))]

    def plane(self, w: ArrayLike, b: float, label: str = "boundary") -> None:
        """The plane w·x + b = 0, as a sheet of tinted glass."""
        w = np.asarray(w, float)
        facing = np.sign((w * self.half) @ self.to_camera)
        self.divider = facing * w, facing * b
        corners = self.project(self.cut(w, b))
        glass: dict[str, Any] = {"facecolor": (0.72, 0.76, 0.83, 0.6), "edgecolor": INK, "lw": 1.3}
        self.ax.add_artist(Polygon(corners, label=label, zorder=PLANE_LAYER, **glass))

    def outline(self, w: ArrayLike, b: float, **style: Any) -> None:
        """Only the rim of a plane, as for an edge of the margin."""
        corners = self.cut(w, b)
        self.links(corners, np.roll(corners, 1, axis=0), **style)

    def points(self, points: ArrayLike, labels: ArrayLike, **style: Any) -> None:
        """As `plots.points`, each on its own side of the plane."""
        flat, labels = self.project(points), np.asarray(labels)
        for rows in self._far_then_near(points):
            marks.points(self.ax, flat[rows], labels[rows], **style)

    def links(self, starts: ArrayLike, ends: ArrayLike, **style: Any) -> None:
        """Straight strokes, each on the side of the plane where its middle is."""
        for rows in self._far_then_near(np.add(starts, ends) / 2):
            marks.links(self.ax, self.project(starts)[rows], self.project(ends)[rows], **style)

    def _far_then_near(self, points: ArrayLike) -> Iterator[NDArray[np.bool_]]:
        """Give the rows behind the plane, then the rest, whose marks are lifted in front of it."""
        w, b = self.divider
        behind = np.reshape(points, (-1, 3)) @ w + b < 0
        yield behind
        earlier = set(drawn_on([self.ax]))
        yield ~behind
        for artist in set(drawn_on([self.ax])) - earlier:
            artist.set_zorder(artist.get_zorder() + PLANE_LAYER)

    def _panes(self) -> None:
        """The three far faces of the box, ruled in quarters."""
        square = np.array([(-1.0, -1), (1, -1), (1, 1), (-1, 1)])
        rules = np.array([[(at, -1), (at, 1)] for at in (-0.5, 0, 0.5)])
        rules = np.concatenate([rules, rules[..., ::-1]])
        for axis, side in enumerate(np.where(self.to_camera >= 0, -1, 1)):
            pane = np.insert(square, axis, side, axis=-1) @ self.screen
            self.ax.add_artist(Polygon(pane, facecolor="#f7f8fa", edgecolor="#c4c9d2", zorder=0))
            strokes = np.insert(rules, axis, side, axis=-1) @ self.screen
            marks.links(self.ax, *strokes.swapaxes(0, 1), color=PALE, linewidth=0.8, zorder=0.1)

    def _name_axes(self, limits: Sequence[Limits], names: Sequence[str]) -> None:
        """Write each name and its range along an outer edge: two at the bottom, one on the left."""
        for axis, ((low, high), name) in enumerate(zip(limits, names, strict=True)):
            parallel = EDGES[EDGES[:, 0, axis] != EDGES[:, 1, axis]] @ self.screen
            start, end = parallel[parallel.mean(axis=1)[:, 0 if axis == 2 else 1].argmin()]
            along, middle = end - start, (start + end) / 2
            if (length := np.hypot(*along)) < 0.7:  # Seen end on, an edge has no room for words.
                continue
            outward = np.array([along[1], -along[0]]) / length
            outward *= -1 if outward @ middle < 0 else 1
            backwards = axis != 2 and along[0] < 0
            words = f"{high:g} ← {name} ← {low:g}" if backwards else f"{low:g} → {name} → {high:g}"
            across, upward = -along if backwards else along
            x, y = middle + 0.13 * outward
            self.ax.text(
                x,
                y,
                words.replace("-", "−"),
                rotation=np.degrees(np.arctan2(upward, across)),
                ha="center",
                va="center",
                fontsize=9,
                color=INK,
            )
