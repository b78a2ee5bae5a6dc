"""Assignment 1's challenge: the student's data for a given margin, and the margin it really has."""

import numpy as np
from matplotlib.axes import Axes

from svmlib import fit, plots
from svmlib.checks.challenges.ps1 import ROUNDING, data_set
from svmlib.explore import controls
from svmlib.explore.assignments.guard import Function, guarded
from svmlib.explore.assignments.ps1 import normal
from svmlib.explore.live import Explorer
from svmlib.explore.readout import Readout, number, vector


def your_four_supports(
    four_supports: Function, turn: float = 35, width: float = 2, b: float = -1
) -> Explorer:
    """Choose a margin, and compare it with the maximum margin of the points that you build."""

    def draw(left: Axes, right: Axes, turn: float, width: float, b: float) -> Readout:
        w = normal(turn) * 2 / width

        def frame(reach: float) -> None:
            for ax, title in ((left, "the street you were given"), (right, "the widest street")):
                plots.frame(ax, (-reach, reach), (-reach, reach), "x₁", "x₂", title=title)

        frame(6)
        points, labels = guarded(four_supports, data_set)(w, b)
        frame(max(6, 2 * np.ceil(0.55 * np.abs(points).max())))
        plots.street(left, w, b)
        for ax in (left, right):
            plots.points(ax, points, labels, plots.SIGNS)
        best = fit(points, labels, np.inf)
        plots.street(right, best.w, best.b)
        on_edge = labels * best.score(points) <= 1 + ROUNDING
        plots.rings(right, points[on_edge])
        figures = {
            "Given w": vector(w),
            "Given width": number(width),
            "Widest street": number(best.margin_width),
            "Support vectors": on_edge.sum(),
        }
        if np.allclose([*best.w, best.b], [*w, b], atol=ROUNDING):
            return Readout(figures, "The street that you were given is the widest for your points.")
        return Readout(figures, "Your points have another widest street. Compare the two.")

    return Explorer(
        draw,
        {
            "turn": controls.slider("Turn (°)", turn, 0, 360, 5),
            "width": controls.slider("Width", width, 0.5, 4, 0.25),
            "b": controls.slider("b", b, -2, 2, 0.25),
        },
        about="Left, your points around the street that your function was given. Right, the "
        "widest street for those points, with its support vectors ringed.",
        panels=(1, 1),
        size=(720, 380),
    )
