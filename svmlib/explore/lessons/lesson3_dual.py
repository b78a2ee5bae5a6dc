"""Explorers for the dual: a saddle point, the weights α, one pair's move, and SMO."""

from functools import cache
from itertools import pairwise

import numpy as np
from matplotlib.axes import Axes

from svmlib import Model, datasets, fit, plots
from svmlib.arrays import Vector
from svmlib.explore import controls
from svmlib.explore.climb import SmoStep, climb
from svmlib.explore.climb_view import SmoProgress, Task, discs, draw_climb, draw_task, six_points
from svmlib.explore.editor import PointEditor
from svmlib.explore.live import Explorer
from svmlib.explore.playback import playback
from svmlib.explore.pointer import PointerEvent, mark_handles
from svmlib.explore.readout import Readout, number, vector
from svmlib.explore.ties import with_least_norm
from svmlib.plots.contours import Contours
from svmlib.plots.style import AMBER, GREEN, GREY, INK, PINK, tint

STEPS = 15
BANDS = (0, 0.25, 1, 2, 4, 8, np.inf)  # Heights above and below the saddle point.
START_ALPHAS = np.array(
    [0, 0.1, 0.2, 0.3, 0, 0]
)  # Weights for the six points, before a pair moves.


def saddle(w: float = 3.5, alpha: float = 0.5, least: float = 2) -> Explorer:
    """The Lagrangian of a tiny problem: make ½w² small, but keep w ≥ `least`."""
    ws, prices = controls.slider("w", w, -2, 4, 0.1), controls.slider("α", alpha, 0, 4, 0.1)
    along = np.linspace(-2, 4, 61)

    def draw(left: Axes, right: Axes, w: float, alpha: float, least: float) -> Readout:
        def lagrangian(w: float | Vector, alpha: float | Vector) -> Vector:
            return np.asarray(w**2 / 2 - alpha * (w - least))

        best = max(least, 0) ** 2 / 2
        here, lowest = float(lagrangian(w, alpha)), float(lagrangian(alpha, alpha))
        title = "L from above: green is low, pink is high"
        plots.frame(left, (-2, 4), (0, 4), "w", "price α", title=title, equal=False)
        heights = Contours(left, lagrangian(*plots.grid(left, 60).T) - best)
        for depth, (near, far) in enumerate(pairwise(BANDS)):
            heights.fill(near, far, tint(PINK, 0.12 + 0.13 * depth))
            heights.fill(-far, -near, tint(GREEN, 0.1 + 0.1 * depth))
        plots.links(left, (-2, alpha), (4, alpha), linewidth=1)
        plots.links(left, (0, 0), (4, 4), linestyle=":", label="valley floor")
        extremes = lagrangian(along, np.array([[0.0], [4.0]]))  # L is linear in α.
        values = extremes.min() - 1.5, extremes.max() + 1
        plots.frame(
            right, (-2, 4), values, "w", "value", title="A slice: L at this price", equal=False
        )
        right.axvspan(-2, least, color=GREY, alpha=0.15, linewidth=0, label="breaks the rule")
        right.plot(along, along**2 / 2, "--", color=GREY, linewidth=1.2, label="cost ½w²")
        right.plot(along, lagrangian(along, alpha), color=INK, label="L")
        diamond = {"marker": "D", "color": GREEN, "markersize": 10, "label": "lowest L"}
        plots.dots(right, (alpha, lowest), clip_on=False, **diamond)
        you = {"marker": "o", "color": AMBER, "mec": INK, "markersize": 9, "label": "you"}
        mark_handles(left, (w, alpha))
        mark_handles(right, (w, here))
        plots.dots(left, (w, alpha), clip_on=False, **you)
        plots.dots(right, (w, here), clip_on=False, **you)
        figures = {
            "L here": number(here),
            "Lowest L at this α": number(lowest, 3),
            "Best allowed cost": number(best, 3),
        }
        return Readout(figures, next_move(w, alpha, least))

    def on_mouse(event: PointerEvent) -> None:
        controls.slide_to(ws, event.at[0])
        if event.panel == 0:
            controls.slide_to(prices, event.at[1])

    rule = controls.switch("Rule", least, {"w ≥ 2": 2, "w ≥ −1": -1})
    return Explorer(
        draw,
        {"w": ws, "alpha": prices, "least": rule},
        on_mouse=on_mouse,
        about="Left, a map of the Lagrangian over w and α, shaped like a saddle. Right, a slice "
        "through it at one α: a bowl whose bottom is never above the best allowed cost.",
        tip="Drag the amber dot in either picture.",
        panels=(1.1, 1),
        size=(720, 350),
    )


def next_move(w: float, alpha: float, least: float) -> str:
    """Which of the two players could do better."""
    if w != alpha:
        return f"At this price, moving w {'left' if w > alpha else 'right'} lowers L."
    if w < least:
        return "The cheapest w breaks the rule, so the referee raises α."
    if w > least and alpha > 0:
        return "The rule is kept with room to spare, so the referee lowers α."
    return "The saddle point: no other w lowers L, and no other α ≥ 0 raises it."


def alphas(C: float = 0.1) -> Explorer:
    """Each student's α as the area of a disc, and against their y·f."""
    editor = PointEditor(*datasets.students(real=True))

    def draw(left: Axes, right: Axes, C: float) -> Readout:
        points, labels = editor.points, editor.labels
        plots.study_frame(left)
        plots.points(left, points, labels, size=7)
        plots.frame(right, (-2.6, 4.6), (-0.08, 1.08), "y·f", "α as a share of C", equal=False)
        right.plot([-3, 1, 1, 5], [1, 1, 0, 0], color=GREY, linewidth=1)
        model = with_least_norm(fit(points, labels, C))
        plots.street(left, model.w, model.b)
        discs(left, points, model.alphas, C)
        margins = (labels * model.score(points)).clip(-2.5, 4.5)
        plots.points(right, np.column_stack([margins, model.alphas / C]), labels, size=7)
        idle, capped = np.sum(model.alphas == 0), np.sum(model.alphas == C)
        figures = {
            "α = 0": idle,
            "0 < α < C": len(points) - idle - capped,
            "α = C": capped,
            "Σ α of each class": " and ".join(
                number(model.alphas[labels == label].sum()) for label in (1, -1)
            ),
        }
        return Readout(figures, "A disc of full size stands for α = C.")

    return Explorer(
        draw,
        {"C": controls.log_slider("C", C, 0.001, 100)},
        editor=editor,
        about="Left, students with discs whose areas show their weights. Right, weight against "
        "y·f: every point lies on a step that drops from C to 0 at y·f = 1.",
        panels=(1.35, 1),
        size=(720, 370),
    )


def dual_of(task: Task, alphas: Vector) -> float:
    """The dual objective at these α."""
    signed = alphas * task.labels
    return float(alphas.sum() - signed @ task.dots @ signed / 2)


def pair(alpha_j: float = 0.3, C: float = 0.5, same_labels: bool = False) -> Explorer:
    """Two weights of the six points move together, along a line through their box."""
    task, i, across = six_points(), 1, "weight of point j"
    slider = controls.slider("Weight of j", alpha_j, 0, 0.6, 0.01)
    stops = np.array([stop for _, stop in slider.options])

    def draw(left: Axes, right: Axes, alpha_j: float, C: float, same_labels: bool) -> Readout:
        j = 2 if same_labels else 3
        direction = np.zeros(6)
        direction[[i, j]] = -task.labels[i] * task.labels[j], 1
        track = (START_ALPHAS + np.outer(stops - START_ALPHAS[j], direction)).round(9)
        values = np.array([dual_of(task, weights) for weights in track])
        allowed = ((track >= 0) & (track <= C)).all(axis=1)
        now = int(np.abs(stops - alpha_j).argmin())

        plots.frame(
            left, (-0.03, 0.63), (-0.33, 0.63), across, "weight of point i", title="The box"
        )
        left.fill([0, C, C, 0], [0, 0, C, C], color=tint(AMBER, 0.2), label="from 0 to C")
        plots.frame(
            right, (-0.03, 0.63), (-0.07, 0.48), across, "dual value", title="The hill", equal=False
        )
        for ax, heights in ((left, track[:, i]), (right, values)):
            ax.plot(stops, heights, ":", color=GREY, label="keeps the balance")
            ax.plot(stops[allowed], heights[allowed], color=GREEN, linewidth=3, label="allowed")
            plots.dots(ax, (alpha_j, heights[now]), marker="o", color=AMBER, mec=INK, markersize=9)
        figures = {
            "Weights of i and j": vector(track[now, [i, j]]),
            "Limits for j": " to ".join(map(number, stops[allowed][[0, -1]])),
            "Dual value": number(values[now], 4),
        }
        if not allowed[now]:
            return Readout(figures, "Not allowed: a weight has left the box.")
        if values[now] < values[allowed].max():
            return Readout(figures, "This pair can climb higher.")
        at_top = values[now] == values.max()
        return Readout(
            figures, "The top of the hill." if at_top else "The box ends the climb here."
        )

    return Explorer(
        draw,
        {
            "alpha_j": slider,
            "C": controls.slider("C", C, 0.3, 0.6, 0.05),
            "same_labels": controls.switch("Labels", same_labels, {"differ": False, "agree": True}),
        },
        on_mouse=controls.follow(slider),
        about="Left, two weights move along a diagonal line through a square box. Right, the dual "
        "value along that line is a hill with one top.",
        tip="Drag across either picture.",
        panels=(1, 1.2),
        size=(720, 350),
    )


def progress_after(task: Task, step: SmoStep) -> SmoProgress:
    """Both values, with the b that suits these weights best."""
    unshifted = Model(task.points, step.alphas * task.labels, 0, task.kernel, task.C, task.labels)
    corners = task.labels - unshifted.score(task.points)  # Each b puts one point on its edge.
    values = np.array([task.objective(step.alphas, b) for b in corners])
    best = corners[np.isclose(values, values.min(), rtol=1e-12)]
    return SmoProgress(
        step, (best.min() + best.max()) / 2, values.min(), dual_of(task, step.alphas)
    )


def smo(step: int = 1, students: bool = False) -> Explorer:
    """SMO one step at a time, on the six points or on the students."""
    player = controls.Player("Step", step, STEPS, interval_ms=600)
    window, names = ((-0.5, 10.5), (1.3, 11.7)), ("hours studied", "hours slept")
    tasks = {
        False: six_points(),
        True: Task(*datasets.students(real=True), 0.1, window, axis_names=names),
    }

    @cache
    def history(task: Task) -> list[SmoProgress]:
        path = climb(task.dots, task.labels, task.C, max_steps=STEPS)
        return [progress_after(task, each) for each in path]

    def draw(left: Axes, right: Axes, step: int, students: bool) -> Readout:
        task = tasks[students]
        so_far = history(task)[: step + 1]
        draw_task(left, right, task, STEPS)
        draw_climb(left, right, task, so_far)
        now = so_far[-1]
        figures = now.figures() | {"Support vectors": np.count_nonzero(now.step.alphas)}
        if step == 0:
            return Readout(figures, "Every α is 0, so w = 0 and there is no street yet.")
        weights = now.step.alphas
        moves = (
            f"{vector(task.points[row], int(students))} now has α = {number(weights[row], 4)}"
            for row in now.step.pair
        )
        sentence = f"The squares mark the pair that moved: {', and '.join(moves)}."
        if not students:
            held = (
                f"{number(weights[row], 4)} at {vector(task.points[row], 0)}"
                for row in np.flatnonzero(weights)
            )
            sentence += f" The weights above 0 are {', '.join(held)}."
        return Readout(figures, sentence)

    data = {"six points, C = 1": False, "students, C = 0.1": True}
    return playback(
        draw,
        {"step": player, "students": controls.switch("Data", students, data)},
        about="Left, the street and the weights after some steps of SMO. Right, the dual value "
        "rises and the primal objective comes down to meet it.",
        left_width=1,
        height=370,
    )
