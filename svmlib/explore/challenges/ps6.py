"""Assignment 6's challenge: both strategies on the student's own data set."""

import numpy as np
from matplotlib.axes import Axes

from svmlib import one_vs_one, one_vs_rest, plots
from svmlib.checks.challenges import ps6 as rules
from svmlib.explore import controls
from svmlib.explore.assignments.guard import Function, guarded
from svmlib.explore.live import Explorer
from svmlib.explore.readout import Readout
from svmlib.plots.contours import Contours
from svmlib.plots.style import CLASS_COLOURS, tint

WINDOW = (-rules.MAX_FEATURE - 0.5, rules.MAX_FEATURE + 0.5)
GRID_STEPS = 180


def your_classes(defeat_ovr: Function, lines: bool = False) -> Explorer:
    """Your three classes, and the regions that each strategy gives them."""

    def draw(left: Axes, right: Axes, lines: bool) -> Readout:
        plots.frame(left, WINDOW, WINDOW, "x₁", "x₂", title="One-vs-one")
        plots.frame(right, WINDOW, WINDOW, "x₁", title="One-vs-rest")
        points, labels = guarded(defeat_ovr, rules.labelled_points)()
        pairs, rest = one_vs_one(points, labels, rules.C), one_vs_rest(points, labels, rules.C)
        lost = rules.loses_a_duel(pairs, points, labels)
        outscored = rules.is_outscored(rest, points, labels)
        for ax, model, wrong in ((left, pairs, lost), (right, rest, outscored)):
            grid = plots.grid(ax, GRID_STEPS)
            winners = model.predict(grid)
            for label in rules.CLASSES:
                Contours(ax, 1.0 * (winners == label)).fill(
                    0.5, 2, tint(CLASS_COLOURS[label], 0.24)
                )
            for machine in model.machines if lines else ():
                Contours(ax, machine.score(grid)).stroke(0, linewidth=1)
            plots.classes(ax, points, labels, [f"class {label}" for label in rules.CLASSES], size=7)
            plots.rings(ax, points[wrong], "mistake")
        figures = {
            "Points that lose a duel": np.sum(lost),
            "One-vs-rest mistakes": f"{np.sum(outscored)} of {len(labels)}",
            "Target": rules.mistakes_needed(len(labels)),
        }
        return Readout(figures)

    return Explorer(
        draw,
        {"lines": controls.switch("Each machine's boundary", lines, {"hide": False, "show": True})},
        about="Your three classes twice, on the regions of one-vs-one and on those of one-vs-rest.",
        panels=(1, 1),
        size=(680, 390),
    )
