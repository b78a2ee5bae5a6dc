"""Assignment 3's challenges: the student's choice of pairs, and the student's duality gap."""

from collections.abc import Callable
from functools import cache
from typing import Any

import numpy as np
from matplotlib.axes import Axes

from svmlib import plots
from svmlib.arrays import Vector
from svmlib.checks.challenges.readers import array_of
from svmlib.explore import controls
from svmlib.explore.assignments.guard import Function, guarded
from svmlib.explore.assignments.ps3 import moons_task
from svmlib.explore.climb import ROUNDING, SmoStep, climb
from svmlib.explore.lessons.lesson3_dual import dual_of
from svmlib.explore.live import Explorer
from svmlib.explore.playback import playback
from svmlib.explore.readout import Readout, number

STEPS, POINTS = 60, 30
TOLERANCE = 1e-3  # The violation at which LIBSVM stops by default.
MIN_SHOWN = 1e-3


def read_choice(value: Any) -> tuple[int, int, float]:
    """The rows i and j, and the violation, from what `violating_pair` returned."""
    i, j, violation = value
    rows = range(POINTS)
    return rows.index(i), rows.index(j), array_of()(violation)


def your_pairs(violating_pair: Function, pair_update: Function, step: int = 10) -> Explorer:
    """SMO on two moons, with your `violating_pair` choosing and your `pair_update` moving."""
    task = moons_task(POINTS)
    dots, labels, C, top = task.dots, task.labels, task.C, dual_of(task, task.solved.alphas)
    choose = guarded(violating_pair, read_choice)
    update = guarded(pair_update, array_of(POINTS))
    player = controls.Player("Step", step, STEPS, interval_ms=250)

    def your_pair(alphas: Vector) -> tuple[int, ...]:
        i, j, violation = choose(alphas, labels, dots, C)
        return (i, j) if violation > TOLERANCE and i != j else ()

    rng = np.random.default_rng(0)

    def random_pair(_: Vector) -> tuple[int, ...]:
        return tuple(rng.choice(POINTS, 2, replace=False))

    @cache
    def path(pick: Callable[[Vector], tuple[int, ...]]) -> list[SmoStep]:
        steps = [SmoStep(np.zeros(POINTS))]
        while len(steps) <= STEPS and (pair := pick(steps[-1].alphas)):
            alphas = update(steps[-1].alphas, labels, dots, *pair, C)
            for bound in (0, C):
                alphas[np.abs(alphas - bound) < ROUNDING] = bound
            steps.append(SmoStep(alphas, pair))
        return steps

    def draw(left: Axes, right: Axes, step: int) -> Readout:
        plots.frame(left, (-1, POINTS), (-1.3, 1.3), "row", "proposal for b", equal=False)
        plots.log_axis(right, "y")
        limits = (-1, STEPS + 1), (MIN_SHOWN, 2 * top)
        plots.frame(right, *limits, "step", "dual value to gain", equal=False)
        mine, at_random = path(your_pair)[: step + 1], path(random_pair)[: step + 1]
        alphas = mine[-1].alphas
        proposals = np.column_stack([range(POINTS), labels - dots @ (alphas * labels)])
        kinds = np.where(alphas == 0, 0, np.where(alphas == C, 2, 1))
        for kind, (name, fill) in enumerate(
            [("α = 0", "none"), ("free", "bottom"), ("α = C", "full")]
        ):
            plots.dots(left, [], marker="o", color=plots.GREY, fillstyle=fill, label=name)
            for label, marker, colour in ((1, "o", plots.BLUE), (-1, "^", plots.ORANGE)):
                these = proposals[(kinds == kind) & (labels == label)]
                plots.dots(left, these, marker=marker, color=colour, fillstyle=fill, markersize=7)
        plots.points(left, np.empty((0, 2)), [], plots.SIGNS)
        i, j, violation = choose(alphas, labels, dots, C)
        plots.rings(left, proposals[[i, j]], "next pair", size=16)
        figures = {"Your violation": number(violation, 4)}
        for name, steps, colour, dashes in (
            ("your pairs", mine, plots.GREEN, "-"),
            ("random pairs", at_random, plots.GREY, "--"),
        ):
            to_gain = [top - dual_of(task, each.alphas) for each in steps]
            right.plot(np.maximum(to_gain, MIN_SHOWN), dashes, color=colour, label=name)
            figures[f"To gain, {name}"] = number(to_gain[-1], 4)
        if violation <= TOLERANCE:
            return Readout(figures, f"The violation is at most {TOLERANCE}, so the solver stops.")
        return Readout(figures, "The rings mark the pair that your code will move next.")

    return playback(
        draw,
        {"step": player},
        about="Left, each point's proposal for b, with your next pair ringed. Right, how far the "
        "dual value is below its top, with your pairs and with random ones.",
        height=370,
    )


def your_gap(duality_gap: Function, dual_bias: Function, step: int = 8) -> Explorer:
    """The primal objective against b at each step of SMO, with your gap below its lowest point."""
    task = moons_task(POINTS)
    path = climb(task.dots, task.labels, task.C, max_steps=STEPS // 2)
    player = controls.Player("Step", step, len(path) - 1, interval_ms=350)

    def draw(ax: Axes, step: int) -> Readout:
        alphas = path[step].alphas
        corners = np.sort([-1, *task.labels - task.dots @ (alphas * task.labels), 1])
        primals, dual = [task.objective(alphas, b) for b in corners], dual_of(task, alphas)
        plots.frame(ax, (-1, 1), (dual - 0.5, min(primals) + 4), "b", "value", equal=False)
        ax.plot(corners, primals, color=plots.PINK, marker=".", label="primal objective")
        plots.line(ax, (0, 1), -dual, color=plots.GREEN, label="dual value")
        gap = guarded(duality_gap)(alphas, task.labels, task.dots, task.C)
        lowest = corners[np.argmin(primals)]
        plots.links(ax, (lowest, dual), (lowest, dual + gap), linewidth=3, label="your gap")
        b = guarded(dual_bias)(alphas, task.labels, task.dots, task.C)
        plots.rings(ax, (b, task.objective(alphas, b)), "b from dual_bias")
        figures = {
            "Your gap": number(gap, 3),
            "Gap with dual_bias": number(task.objective(alphas, b) - dual, 3),
        }
        if np.isclose(dual + gap, min(primals)):
            return Readout(figures, "Your gap just reaches the lowest point of the curve.")
        return Readout(figures, "Your gap does not end at the lowest point of the curve.")

    return Explorer(
        draw,
        {"step": player},
        about="The primal objective for each b is a curve of straight pieces above the level "
        "line of the dual value. A bar between them shows your gap.",
        tip="Press ▶ to play.",
    )
