"""Assignment 2's challenges: a training set that misleads a large C, and Pegasos."""

from functools import cache

import numpy as np
from matplotlib.axes import Axes

from svmlib import datasets, fit, plots
from svmlib.arrays import Vector
from svmlib.checks.challenges import ps2 as rules
from svmlib.checks.challenges.ps1 import data_set
from svmlib.checks.challenges.readers import array_of
from svmlib.explore import controls
from svmlib.explore.assignments.guard import Function, guarded
from svmlib.explore.lessons.lesson2_soft_margin import centred_students, draw_centred_students
from svmlib.explore.live import Explorer
from svmlib.explore.playback import playback
from svmlib.explore.readout import Readout, number, vector

STEPS = 120


def your_misleading_students(misleading_students: Function) -> Explorer:
    """The SVM for your students at a small and a large C, with its mistakes on validation data."""
    new_points, new_labels = datasets.new_students()

    def draw(left: Axes, right: Axes) -> Readout:
        panels = {rules.SMALL_C: left, rules.LARGE_C: right}
        for C, ax in panels.items():
            plots.study_frame(ax, f"C = {C}")
            plots.line(ax, *rules.PATTERN, color=plots.GREEN, ls=":", label="the pattern")
        points, labels = guarded(misleading_students, data_set)()
        figures = {}
        for C, ax in panels.items():
            model = fit(points, labels, C)
            plots.street(ax, model.w, model.b)
            missed = new_points[model.predict(new_points) != new_labels]
            plots.dots(ax, missed, marker="x", ms=4, color=plots.GREY, label="validation mistake")
            plots.points(ax, points, labels)
            figures[f"Validation, C = {C}"] = f"{model.accuracy(new_points, new_labels):.1%}"
        good, poor = rules.GOOD_ACCURACY, rules.POOR_ACCURACY
        aim = f"Aim for {good:.0%} or more on the left, and {poor:.0%} or less on the right."
        return Readout(figures, aim)

    return Explorer(
        draw,
        about="Your students, with the street of a small C on the left and of a large C on the "
        "right. Crosses mark the validation students that each street gets wrong.",
        panels=(1, 1),
        size=(720, 340),
    )


def your_pegasos(pegasos: Function, step: int = 24, C: float = 0.1) -> Explorer:
    """Your `pegasos` on the students, one at a time, with the objective beside it."""
    points, labels = centred_students()
    order = np.random.default_rng(0).integers(len(points), size=STEPS)
    player = controls.Player("Step", step, STEPS)

    def objective(w: Vector, C: float) -> float:
        return float(w @ w / 2 + C * np.maximum(0, 1 - labels * (points @ w)).sum())

    @cache
    def after(steps: int, C: float) -> Vector:
        w: Vector = guarded(pegasos, array_of(2))(points, labels, C, order[:steps])
        return w

    @cache
    def lowest(C: float) -> float:
        # Adding each point's mirror image, with the other label, makes b = 0 the best choice.
        mirrored = fit(np.vstack([points, -points]), np.hstack([labels, -labels]), C / 2)
        return objective(mirrored.w, C)

    def draw(left: Axes, right: Axes, step: int, C: float) -> Readout:
        draw_centred_students(left)
        top = 5 * lowest(C)
        plots.frame(right, (-3, STEPS + 3), (0, top), "step", "objective", equal=False)
        plots.line(right, (0, 1), -lowest(C), color=plots.GREEN, ls=":", label="lowest possible")
        w = after(step, C)
        so_far = [objective(after(earlier, C), C) for earlier in range(step + 1)]
        plots.street(left, w, 0)
        plots.rings(left, points[order[:step][-1:]], "this step's student")
        right.plot(so_far, color=plots.GREY, marker="o", markersize=6, markevery=[step])
        figures = {
            "Objective": number(so_far[-1]),
            "Lowest possible": number(lowest(C)),
            "w": vector(w),
        }
        work = f"So far, the work of {number(step / len(points), 1)} steps of full descent."
        return Readout(figures, work + (" The curve is above the graph." * (so_far[-1] > top)))

    return playback(
        draw,
        {"step": player, "C": controls.log_slider("C", C, 0.01, 10)},
        about="Left, the street that your pegasos function has reached, with the student that it "
        "has just looked at. Right, the objective at each step so far.",
    )
