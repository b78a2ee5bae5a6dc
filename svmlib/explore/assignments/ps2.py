"""Assignment 2: the student's own subgradient descent, step by step."""

from functools import cache

import numpy as np
from matplotlib.axes import Axes

from svmlib import plots
from svmlib.arrays import Vector
from svmlib.explore import controls
from svmlib.explore.assignments.guard import W_AND_B, Function, guarded
from svmlib.explore.lessons.lesson2_soft_margin import centred_students, draw_centred_students
from svmlib.explore.live import Explorer
from svmlib.explore.playback import playback
from svmlib.explore.readout import Readout, number

STEPS = 25


def your_training(
    train: Function,
    objective: Function,
    point_kinds: Function,
    steps: int = 1,
    C: float = 1.0,
    rate: float = 0.002,
) -> Explorer:
    """Your `train` on the students, with your `objective` falling beside it."""
    points, labels = centred_students()
    player = controls.Player("Steps", steps, STEPS, interval_ms=250)
    kinds_of = guarded(point_kinds, lambda kinds: np.array(kinds, str).reshape(len(points)))

    @cache
    def after(steps: int, C: float, rate: float) -> tuple[Vector, float, float]:
        w, b = guarded(train, W_AND_B)(points, labels, C, steps, rate)
        return w, b, guarded(objective)(w, b, C, points, labels)

    def draw(left: Axes, right: Axes, steps: int, C: float, rate: float) -> Readout:
        draw_centred_students(left)
        top = 1.5 * C * len(points)
        plots.frame(right, (-1, STEPS + 1), (0, top), "step", "your objective", equal=False)
        w, b, value = after(steps, C, rate)
        so_far = [after(step, C, rate)[2] for step in range(steps + 1)]
        kinds = kinds_of(w, b, points, labels)
        plots.street(left, w, b)
        plots.rings(left, points[kinds == "inside"], "inside")
        plots.rings(left, points[kinds == "wrong"], "wrong", size=17, colour=plots.PINK)
        right.plot(so_far, color=plots.GREY, marker="o", markersize=6, markevery=[steps])
        figures = {
            "Objective": number(value),
            "Margin width": number(2 / np.hypot(*w)) if w.any() else "none yet",
            "Inside": np.sum(kinds == "inside"),
            "Wrong": np.sum(kinds == "wrong"),
        }
        rises = np.sum(np.diff(so_far) > 0)
        chart = " It has left the top of the graph." if value > top else ""
        return Readout(figures, f"Steps that raised the objective: {rises} of {steps}.{chart}")

    return playback(
        draw,
        {
            "steps": player,
            "C": controls.log_slider("C", C, 0.01, 100),
            "rate": controls.log_slider("Learning rate", rate, 0.0001, 0.1),
        },
        about="Left, the street that your train function has reached among 24 students. Right, "
        "your objective at each step so far.",
    )
