"""Explorers for the maximum margin: finding it, measuring it, and what moves it."""

import math

import numpy as np
from matplotlib.axes import Axes

from svmlib import datasets, fit, plots
from svmlib.explore import controls
from svmlib.explore.editor import SIGNED, PointEditor
from svmlib.explore.lessons.lesson1_geometry import AXES, draw_graph_paper, draw_handles, snapping
from svmlib.explore.live import Explorer
from svmlib.explore.pointer import mark_handles
from svmlib.explore.readout import Readout, number, vector
from svmlib.explore.scores import ROUNDING, predicts_positive
from svmlib.plots.style import GREEN, GREY, PINK


def your_line(best: bool = False) -> Explorer:
    """Place a line by its two handles, and compare its margin with the maximum."""
    points, labels = datasets.students()
    widest = fit(points, labels, math.inf)
    editor = PointEditor([(5, 10.2), (3.5, 2.8)], adds={})

    def draw(ax: Axes, best: bool) -> Readout:
        plots.study_frame(ax)
        plots.points(ax, points, labels)
        draw_handles(ax, editor.points)
        if best:
            plots.line(ax, widest.w, widest.b, color=GREEN, linewidth=3, label="best line")
        (across, upward), start = editor.points[1] - editor.points[0], editor.points[0]
        if across == upward == 0:
            return Readout(sentence="A line needs two different points. Pull the handles apart.")
        w = np.array([-upward, across]) / np.hypot(across, upward)
        w *= 1 if np.median(labels * ((points - start) @ w)) >= 0 else -1
        distances = labels * ((points - start) @ w)
        nearest, wrong = distances.min(), distances < ROUNDING
        figures = {"Mistakes": wrong.sum(), "Your street's width": "none"}
        if best:
            figures["Widest possible"] = number(widest.margin_width)
        if wrong.any():
            plots.line(ax, w, -w @ start, label="boundary")
            plots.rings(ax, points[wrong], "in the way", colour=PINK)
            return Readout(figures, "First put every ringed student on their own side.")
        plots.street(ax, w / nearest, -w @ start / nearest)
        plots.rings(ax, points[distances < nearest + 0.02], "in the way", colour=PINK)
        figures["Your street's width"] = number(2 * nearest)
        if 2 * nearest > 0.9 * widest.margin_width:
            return Readout(figures, "Well done: that is within 10% of the widest street.")
        return Readout(figures, "No mistakes. To widen the street, move away from the ring.")

    return Explorer(
        draw,
        {"best": controls.switch("Best line", best, {"hide": False, "show": True})},
        editor=editor,
        about="24 students, a line with two handles, and the empty street around that line.",
        tip="Drag the two square handles.",
    )


def rescaling(divisor: float = 1.0) -> Explorer:
    """Divide w and b by one number: the boundary stays, and the edges move."""
    points, labels = datasets.students()
    first_w, first_b = np.array([4.0, 3.0]), -40.0
    slider = controls.slider("Divide w and b by", divisor, 1, 10, 0.25)

    def draw(ax: Axes, divisor: float) -> Readout:
        w, b = first_w / divisor, first_b / divisor
        margins = labels * (points @ w + b)
        plots.study_frame(ax)
        plots.points(ax, points, labels)
        plots.street(ax, w, b)
        plots.rings(ax, points[margins < 1 + ROUNDING], "y·f ≤ 1", colour=PINK)
        figures = {
            "w": vector(w),
            "b": number(b),
            "‖w‖": number(np.hypot(*w)),
            "Margin width": number(2 / np.hypot(*w)),
            "Smallest y·f": number(margins.min()),
        }
        if margins.min() > 1 + ROUNDING:
            return Readout(figures, "There is room to spare on both sides.")
        if margins.min() < 1 - ROUNDING:
            return Readout(figures, "Too far: students are standing in the street.")
        return Readout(figures, "The edges just touch the nearest students.")

    return Explorer(
        draw,
        {"divisor": slider},
        on_mouse=lambda event: controls.slide_to(slider, abs(first_w @ event.at + first_b)),
        about="24 students and a fixed boundary, whose street widens as w and b shrink.",
        tip="Drag an edge of the street.",
    )


def widest_street() -> Explorer:
    """The hard margin of points that you add, drag and delete."""
    editor = PointEditor(*datasets.six_points(), SIGNED, AXES)
    first = fit(editor.points, editor.labels, math.inf)

    def draw(ax: Axes) -> Readout:
        draw_graph_paper(ax, (-0.4, 6.4), (-0.2, 5.6))
        plots.points(ax, editor.points, editor.labels, plots.SIGNS)
        plots.line(ax, first.w, first.b, color=GREY, linestyle=":", label="at the start")
        model = fit(editor.points, editor.labels, math.inf)
        plots.street(ax, model.w, model.b)
        # Not model.support: it may leave out any point on an edge that the margin does not need.
        plots.rings(ax, editor.points[editor.labels * model.score(editor.points) < 1 + ROUNDING])
        figures = {
            "Margin width": number(model.margin_width),
            "w": vector(model.w),
            "b": number(model.b),
        }
        same = np.allclose([*model.w, model.b], [*first.w, first.b], atol=ROUNDING)
        return Readout(figures, f"The street {'is where it started' if same else 'has moved'}.")

    return Explorer(
        draw,
        editor=editor,
        on_mouse=snapping(editor),
        about="Six points on graph paper and their widest street. Three ringed points hold it.",
    )


def stretch(factor: float = 1.0) -> Explorer:
    """Multiply one feature by a number, as a change of units does, and train again."""
    points, labels = datasets.six_points()
    newcomer = np.array([1, 4.5])
    first = fit(points, labels, math.inf)
    slider = controls.slider("Multiply x₁ by", factor, 0.2, 3, 0.1)

    def draw(left: Axes, right: Axes, factor: float) -> Readout:
        units = np.array([factor, 1])
        model = fit(points * units, labels, math.inf)
        plots.frame(left, (-0.5, 12.7), (-2, 7), "x₁, stretched", "x₂", title="What the SVM sees")
        plots.frame(right, (0, 5), (0, 5), *AXES, title="Back in the old units")
        for ax, shown in ((left, units), (right, np.ones(2))):
            plots.points(ax, points * shown, labels, plots.SIGNS)
            plots.street(ax, model.w * units / shown, model.b)
            plots.dots(ax, newcomer * shown, marker="*", ms=13, color=GREEN, label="new point")
        mark_handles(left, points[points[:, 0].argmax()] * units)
        plots.line(right, first.w, first.b, color=GREY, linestyle=":", label="unstretched")
        score = float(model.score(newcomer * units))
        positive = bool(predicts_positive(score))
        figures = {
            "w, in the old units": vector(model.w * units),
            "New point's score": number(score),
            "Its prediction": plots.SIGNS[not positive],
        }
        flipped = positive != predicts_positive(first.score(newcomer))
        return Readout(figures, "A change of units has changed the prediction." if flipped else "")

    return Explorer(
        draw,
        {"factor": slider},
        on_mouse=lambda event: controls.slide_to(slider, event.at[0] / points[:, 0].max()),
        pointer_panels=[0],
        about="Left, six points with one feature stretched, and their widest street. Right, the "
        "same street in the old units, where it has turned.",
        tip="In the left picture, drag the rightmost point sideways to stretch them all.",
        panels=(1.47, 1),
        size=(720, 318),
    )
