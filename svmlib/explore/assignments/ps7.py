"""Assignment 7: the student's own descent fits a tube, to raw or to standardised marks."""

import numpy as np
from matplotlib.axes import Axes

from svmlib import DataError, plots
from svmlib.checks.challenges.readers import array_of, pair_of
from svmlib.explore import controls
from svmlib.explore.assignments.guard import Function, guarded
from svmlib.explore.editor import PointEditor
from svmlib.explore.lessons.lesson7_regression import GRADES
from svmlib.explore.live import Explorer
from svmlib.explore.readout import Readout, number
from svmlib.plots.tube import draw_targets, draw_tube, draw_tube_slack

STEPS, C, RATE = 40, 1.0, 0.003


def your_tube(
    tube_train: Function,
    scaled_train: Function,
    tube_sides: Function,
    tube_objective: Function,
    steps: int = 1,
    epsilon: float = 6,
    scaled: bool = False,
) -> Explorer:
    """Your descent on twelve students' marks, step by step."""
    start = (GRADES - (5, 0)) * (1, 10)
    editor = PointEditor(start.round(2), adds={}, axis_names=("studied", "mark"))

    def backdrop(ax: Axes) -> None:
        plots.frame(ax, (-5.3, 5.3), (-15, 103), "hours studied − 5", "mark", equal=False)

    def draw(ax: Axes, steps: int, epsilon: float, scaled: bool) -> Readout:
        xs, ys = editor.points[:, :1], editor.points[:, 1]
        draw_targets(ax, xs, ys)
        if scaled and not np.ptp(ys):
            raise DataError("Every mark is the same, so there is no spread to divide by.")
        train, zero, unit = (scaled_train, ys.mean(), ys.std()) if scaled else (tube_train, 0, 1)
        w, b = guarded(train, pair_of((1,), ()))(xs, ys, C, epsilon / unit, steps, RATE)
        sides = guarded(tube_sides, array_of(len(ys)))(w, b, xs, ys, epsilon)
        draw_tube(ax, lambda x: x @ w + b, epsilon)
        draw_tube_slack(ax, xs, ys, lambda x: x @ w + b, epsilon)
        plots.rings(ax, editor.points[sides != 0], "pulls", size=13)
        as_trained = w / unit, (b - zero) / unit, C, xs, (ys - zero) / unit, epsilon / unit
        objective = guarded(tube_objective)(*as_trained)
        figures = {"w": number(w[0]), "b": number(b), "Objective": number(objective)}
        up, down = np.sum(sides > 0), np.sum(sides < 0)
        return Readout(figures, f"Pulling up: {up}. Pulling down: {down}.")

    return Explorer(
        draw,
        {
            "steps": controls.Player("Steps", steps, STEPS),
            "epsilon": controls.slider("ε", epsilon, 0, 30),
            "scaled": controls.switch("Target", scaled, {"raw": False, "standardised": True}),
        },
        backdrop=backdrop,
        editor=editor,
        about="The marks of twelve students against their hours of study, and the tube that your "
        "descent has reached. The students outside it are ringed.",
        tip="Press ▶ to play. Drag a student to move them.",
        size=(520, 380),
    )
