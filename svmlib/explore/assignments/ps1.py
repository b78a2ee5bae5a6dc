"""Assignment 1: the student's measuring tools, on a line that the student places."""

import numpy as np
from matplotlib.axes import Axes

from svmlib import datasets, fit, plots
from svmlib.arrays import Vector
from svmlib.explore import controls
from svmlib.explore.assignments.guard import W_AND_B, Function, guarded
from svmlib.explore.live import Explorer
from svmlib.explore.readout import Readout, number, vector

PIVOT = np.array([5, 6.5])  # The line turns about the middle of the picture.


def normal(degrees: float) -> Vector:
    return np.array([np.cos(np.radians(degrees)), np.sin(np.radians(degrees))])


def your_street(
    predict: Function,
    distance: Function,
    margin_width: Function,
    rescale: Function,
    support_vectors: Function,
    turn: float = 10,
    slide: float = -1,
) -> Explorer:
    """Turn and slide a line, while your functions build and measure its margin."""
    points, labels = datasets.students()
    widest = fit(points, labels, np.inf).margin_width
    turner = controls.slider("Turn (°)", turn, -20, 90)
    slider = controls.slider("Slide", slide, -3, 3, 0.05)

    def draw(ax: Axes, turn: float, slide: float) -> Readout:
        w = normal(turn)
        b = -w @ PIVOT - slide
        plots.study_frame(ax)
        plots.points(ax, points, labels)
        plots.line(ax, w, b)
        wrong = np.array([guarded(predict)(w, b, x) for x in points]) != labels
        if wrong.any():
            plots.rings(ax, points[wrong], "wrong side", colour=plots.PINK)
            advice = "There is no street until every student is on their own side."
            return Readout({"Mistakes": wrong.sum()}, advice)
        nearest = min(guarded(distance)(w, b, x) for x in points)
        if nearest < 1e-9:
            return Readout({"Mistakes": 0}, "A student is on the line, so there is no street.")
        w, b = guarded(rescale, W_AND_B)(w, b, points, labels)
        touching = guarded(support_vectors, lambda rows: points[list(rows)])(w, b, points, labels)
        width = guarded(margin_width)(w)
        plots.street(ax, w, b)
        plots.rings(ax, touching, "touches the street")
        figures = {
            "Mistakes": 0,
            "Margin width": number(width),
            "Nearest student": number(nearest),
            "w": vector(w),
            "b": number(b),
        }
        if abs(width - widest) < 0.025 * widest:
            return Readout(figures, f"You found it: the widest possible is {number(widest)}.")
        return Readout(figures, "There is a wider one. Slide or turn away from the ring.")

    return Explorer(
        draw,
        {"turn": turner, "slide": slider},
        on_mouse=lambda event: controls.slide_to(slider, normal(turner.value) @ (event.at - PIVOT)),
        about="24 students, a line that you place, and the widest street around that line.",
        tip="Drag in the picture to slide the line.",
    )
