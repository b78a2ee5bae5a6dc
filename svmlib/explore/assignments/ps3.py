"""Assignment 3: the student's own SMO solver, step by step."""

from functools import cache

import numpy as np
from matplotlib.axes import Axes

from svmlib import RBF, DataError, datasets
from svmlib.checks.challenges.readers import array_of
from svmlib.explore import controls
from svmlib.explore.assignments.guard import RUN_AGAIN, Function, guarded
from svmlib.explore.climb import climb
from svmlib.explore.climb_view import SmoProgress, Task, draw_climb, draw_task, six_points
from svmlib.explore.live import Explorer
from svmlib.explore.playback import playback
from svmlib.explore.readout import Readout, number
from svmlib.explore.scores import count_mistakes

STEPS = 30
ROUNDING = 1e-9


def moons_task(count: int) -> Task:
    return Task(*datasets.moons(count, 0.15), 1.0, ((-2.1, 2.1), (-1.7, 1.7)), RBF(2.0))


def solve_six_points(pair_update: Function, dual_w: Function, dual_bias: Function) -> None:
    """Run `climb` on the six points with your pair update, and print where it ends."""
    points, labels = datasets.six_points()
    dots, C = points @ points.T, 1
    try:
        path = climb(dots, labels, C, guarded(pair_update, array_of(6), "solver"))
        alphas = path[-1].alphas
        w = guarded(dual_w, array_of(2), "solver")(alphas, labels, points)
        b = guarded(dual_bias, needed_by="solver")(alphas, labels, dots, C)
    except DataError as problem:
        print(problem)
        return
    print("steps:       ", len(path) - 1)
    print("α, in ninths:", np.round(9 * alphas, 6))
    print("w:           ", np.round(w, 6))
    print("b:           ", round(b, 6))


def your_solver(
    pair_update: Function,
    dual_bias: Function,
    dual_value: Function,
    step: int = 0,
    curved: bool = True,
) -> Explorer:
    """Your pair update inside the SMO loop: on two moons, or on the six points."""
    player = controls.Player("Step", step, STEPS, interval_ms=350)
    tasks = {True: moons_task(60), False: six_points()}

    @cache
    def history(task: Task) -> list[SmoProgress]:
        dots, labels, C = task.dots, task.labels, task.C
        update = guarded(pair_update, array_of(len(labels)))
        progress = []
        for each in climb(dots, labels, C, update, STEPS):
            if each.alphas.min() < 0 or each.alphas.max() > C:
                raise DataError(f"Your pair_update left the box from 0 to C. Mend it, {RUN_AGAIN}")
            if abs(each.alphas @ labels) > ROUNDING:
                raise DataError(
                    f"Your pair_update upset the balance Σ α·y = 0. Mend it, {RUN_AGAIN}"
                )
            b = guarded(dual_bias)(each.alphas, labels, dots, C)
            dual = guarded(dual_value)(each.alphas, labels, dots)
            progress.append(SmoProgress(each, b, task.objective(each.alphas, b), dual))
        return progress

    def draw(left: Axes, right: Axes, step: int, curved: bool) -> Readout:
        task = tasks[curved]
        draw_task(left, right, task, STEPS)
        so_far = history(task)[: step + 1]
        draw_climb(left, right, task, so_far)
        now = so_far[-1]
        scores = task.dots @ (now.step.alphas * task.labels) + now.b
        figures = now.figures() | {
            "Your b": number(now.b),
            "Training mistakes": count_mistakes(scores, task.labels),
        }
        if step == 0:
            return Readout(figures, "Every α is 0, so there is no boundary yet.")
        if abs(now.primal - now.dual) < 0.01 * now.primal:
            return Readout(figures, "The gap is under 1%: proof that your solver is near the top.")
        return Readout(figures, "The squares mark the pair that your code has just moved.")

    data = {"moons": True, "six points": False}
    return playback(
        draw,
        {"step": player, "curved": controls.switch("Data", curved, data)},
        about="Left, the boundary that your solver has reached. Right, your dual value rises "
        "and the primal objective comes down to meet it.",
        left_width=1.3,
        height=370,
    )
