"""The picture of a climb: the margin that the weights make, and the duality gap closing."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.collections import CircleCollection

from svmlib import Linear, Model, datasets, fit, plots
from svmlib.arrays import Kernel, Labels, Matrix, Points, Vector
from svmlib.explore.climb import SmoStep
from svmlib.explore.readout import number
from svmlib.plots.style import AMBER, GREEN, GREY, PINK, Limits, tint

MAX_DISC_AREA = 520  # In square typographic points.
ROOMY = 30  # Among more points than this, discs are drawn smaller.


@dataclass(frozen=True, eq=False)
class Task:
    """What there is to learn, and the window in which to draw it."""

    points: Points
    labels: Labels
    C: float
    window: tuple[Limits, Limits]
    kernel: Kernel = Linear()
    axis_names: tuple[str, str] = ("x₁", "x₂")

    @cached_property
    def dots(self) -> Matrix:
        return self.kernel(self.points, self.points)

    @cached_property
    def solved(self) -> Model:
        return fit(self.points, self.labels, self.C, self.kernel)

    def objective(self, alphas: Vector, b: float) -> float:
        """The primal objective of the classifier that these weights and this b make."""
        sums = self.dots @ (alphas * self.labels)
        hinges = np.maximum(0, 1 - self.labels * (sums + b))
        return float(alphas * self.labels @ sums / 2 + self.C * hinges.sum())


@dataclass(frozen=True)
class SmoProgress:
    """Where a climb stands after one step."""

    step: SmoStep
    b: float
    primal: float
    dual: float

    def figures(self) -> dict[str, object]:
        return {
            "Primal objective": number(self.primal, 4),
            "Dual value": number(self.dual, 4),
            "Gap": number(self.primal - self.dual, 4),
        }


def six_points() -> Task:
    return Task(*datasets.six_points(), C=1.0, window=((0, 5.3), (0, 5)))


def discs(ax: Axes, points: Points, alphas: Vector, largest: float) -> None:
    """A disc behind each point, whose area is in proportion to its α."""
    face = tint(AMBER, 0.55)
    plots.dots(ax, [], marker="o", markersize=12, color=face, mec=GREY, label="α, as area")
    crowding = max(1, len(points) / ROOMY)
    areas = MAX_DISC_AREA / crowding * alphas[alphas > 0] / largest
    ax.add_artist(
        CircleCollection(
            areas,
            offsets=points[alphas > 0],
            offset_transform=ax.transData,
            facecolor=face,
            edgecolor=GREY,
            linewidth=0.7,
            zorder=1.5,
        )
    )


def draw_task(left: Axes, right: Axes, task: Task, last_step: int) -> None:
    """The points, and the empty graph."""
    plots.frame(left, *task.window, *task.axis_names)
    plots.points(left, task.points, task.labels, plots.SIGNS, size=7)
    top = 2.5 * task.objective(task.solved.alphas, task.solved.b)
    plots.frame(right, (-1, last_step + 1), (-0.03 * top, top), "step", "value", equal=False)
    right.set_xticks(range(0, last_step + 1, 5))


def draw_climb(left: Axes, right: Axes, task: Task, so_far: Sequence[SmoProgress]) -> None:
    """The margin of the latest step, and both values at every step so far."""
    now = so_far[-1]
    alphas = now.step.alphas
    if alphas.any():
        model = Model(task.points, alphas * task.labels, now.b, task.kernel, task.C, task.labels)
        plots.field(left, model)
    else:
        plots.line(left, (0, 0), 0, label="boundary")  # Keeps its place in the legend.
    discs(left, task.points, alphas, task.solved.alphas.max())
    plots.dots(
        left,
        task.points[list(now.step.pair)],
        marker="s",
        markersize=22,
        fillstyle="none",
        markeredgewidth=1.5,
        color=plots.INK,
    )
    latest: dict[str, Any] = {"marker": "o", "markersize": 6, "markevery": [len(so_far) - 1]}
    if now.primal > (top := right.get_ylim()[1]):
        above = (len(so_far) - 1, top)
        plots.dots(right, above, marker="^", color=PINK, markersize=8, clip_on=False)
    right.plot([each.primal for each in so_far], "--", color=PINK, label="primal", **latest)
    right.plot([each.dual for each in so_far], color=GREEN, label="dual", **latest)
