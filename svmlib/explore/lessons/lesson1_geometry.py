"""Explorers for the geometry of a score: projection, distance, and a plane in three dimensions."""

import math
from collections.abc import Callable
from dataclasses import replace

import numpy as np
from matplotlib.axes import Axes

from svmlib import fit, plots
from svmlib.arrays import Labels, Points, Vector
from svmlib.explore import controls
from svmlib.explore.editor import PointEditor
from svmlib.explore.live import Explorer
from svmlib.explore.orbit import Orbit
from svmlib.explore.pointer import PointerEvent, mark_surface
from svmlib.explore.readout import Readout, number, vector
from svmlib.explore.scores import count_mistakes
from svmlib.plots.linear import EDGE
from svmlib.plots.space import Space
from svmlib.plots.style import AMBER, GREEN, GREY, INK, NEGATIVE, PINK, POSITIVE, Limits

AXES = ("x₁", "x₂")
ORIGIN = np.zeros(2)
SNAP = 0.12


def draw_graph_paper(ax: Axes, xlim: Limits, ylim: Limits) -> None:
    """A window ruled at every whole number."""
    plots.frame(ax, xlim, ylim, *AXES)
    rules = np.array([[(at, -10), (at, 10)] for at in range(-10, 11)])
    starts, ends = np.concatenate([rules, rules[..., ::-1]]).swapaxes(0, 1)
    plots.links(ax, starts, ends, color=GREY, alpha=0.2, linewidth=0.6, zorder=0.5)


def draw_handles(ax: Axes, points: Points) -> None:
    style = {"marker": "s", "markersize": 10, "markerfacecolor": "white", "markeredgewidth": 1.8}
    plots.dots(ax, points, color=INK, zorder=4.5, **style)


def snapping(editor: PointEditor) -> Callable[[PointerEvent], None]:
    """An `on_mouse` for graph paper: near a rule, the mouse counts as exactly on it."""

    def on_mouse(event: PointerEvent) -> None:
        whole = event.at.round()
        editor.on_mouse(replace(event, at=np.where(abs(event.at - whole) < SNAP, whole, event.at)))

    return on_mouse


def draw_projection(ax: Axes, w: Vector, x: Vector) -> Readout:
    length, x_length = np.hypot(*w), np.hypot(*x)
    foot = (w @ x) / length**2 * w
    plots.line(ax, (-w[1], w[0]), 0, color=GREY, linewidth=0.8)
    plots.links(ax, x, foot, color=GREY, linestyle=":")
    plots.links(ax, ORIGIN, foot, color=AMBER, lw=7, solid_capstyle="butt", label="shadow of x")
    plots.arrow(ax, ORIGIN, x, POSITIVE)
    figures = {
        "w·x": number(float(w @ x)),
        "‖w‖": number(length),
        "Shadow, w·x / ‖w‖": number(w @ x / length),
        "‖x‖": number(x_length),
    }
    if abs(w @ x) <= 0.02 * length * x_length:
        return Readout(figures, "At a right angle to w, x casts no shadow.")
    if abs(w @ x) > 0.9995 * length * x_length:
        return Readout(figures, "In line with w, the shadow is as long as x itself.")
    return Readout(figures, f"The shadow falls {'along' if w @ x > 0 else 'against'} w.")


def draw_distance(ax: Axes, w: Vector, b: float, x: Vector) -> Readout:
    length, score = np.hypot(*w), float(w @ x + b)
    plots.line(ax, w, b, label="boundary")
    for point, colour, name in ((ORIGIN, AMBER, "origin to line"), (x, PINK, "x to line")):
        foot = point - (w @ point + b) / length**2 * w
        plots.links(ax, point, foot, color=colour, lw=6, solid_capstyle="butt", label=name)
    figures = {
        "Score f = w·x + b": number(score),
        "‖w‖": number(length),
        "Signed distance": number(score / length),
        "Origin to line": number(abs(b) / length),
    }
    if number(score) == number(0):
        return Readout(figures, "x is on the boundary.")
    return Readout(figures, f"x is on the side that w points {'to' if score > 0 else 'away from'}.")


def projection(b: float | None = None) -> Explorer:
    """The projection of x on w; or, with a slider that starts at b, its distance from a line."""
    editor = PointEditor([(2, 1.5), (1, 4)], adds={}, axis_names=AXES)

    def draw(ax: Axes, b: float | None = None) -> Readout:
        w, x = editor.points
        draw_graph_paper(ax, (-4.5, 5.5), (-3.2, 5.2))
        draw_handles(ax, editor.points)
        plots.dots(ax, ORIGIN, marker="o", markersize=5, color=INK, label="origin")
        plots.tag(ax, w, f"w = {vector(w)}", below=True, color=GREEN, weight="bold")
        plots.tag(ax, x, f"x = {vector(x)}", color=POSITIVE, weight="bold")
        if not w.any():
            return Readout(sentence="With w = (0, 0) there is no direction. Pull w out again.")
        plots.arrow(ax, ORIGIN, w, GREEN)
        return draw_projection(ax, w, x) if b is None else draw_distance(ax, w, b, x)

    distance = "An arrow w, the boundary at right angles to it, and a point x at some distance."
    shadow = "Two arrows, w and x, and the shadow that x casts on the line through w."
    return Explorer(
        draw,
        {} if b is None else {"b": controls.slider("b", b, -10, 10, 0.5)},
        editor=editor,
        on_mouse=snapping(editor),
        about=shadow if b is None else distance,
        tip="Drag the square handles. With the keys, point 1 is w and point 2 is x.",
    )


def students_in_space() -> tuple[Points, Labels]:
    """Made-up students with a third feature, the number of lectures that they attended."""
    points = np.random.default_rng(1).uniform(0.5, 9.5, (60, 3)).round(1)
    pattern = points @ (0.5, 0.3, 0.8) - 8
    clear = abs(pattern) > 1
    return points[clear], np.sign(pattern[clear])


def plane(turn: float = -30, tilt: float = 24, shift: float = 0) -> Explorer:
    """The maximum margin with three features: a plane between two parallel planes."""
    points, labels = students_in_space()
    model = fit(points, labels, math.inf)
    orbit = Orbit(turn, tilt)

    def draw(ax: Axes, turn: float, tilt: float, shift: float) -> Readout:
        w, b = model.w, model.b + shift
        view = Space(ax, [(0, 10)] * 3, ["hours studied", "hours slept", "lectures"], turn, tilt)
        mark_surface(ax)
        view.plane(w, b)
        view.outline(w, b - 1, color=POSITIVE, **EDGE)
        view.outline(w, b + 1, color=NEGATIVE, **EDGE)
        foot = view.centre - (w @ view.centre + b) / (w @ w) * w
        view.links(foot, foot + 4 * w, color=GREEN, linewidth=3, label="direction of w")
        view.points(points, labels)
        figures = {
            "w": vector(w),
            "b": number(b),
            "Margin width": number(model.margin_width),
            "Mistakes": count_mistakes(points @ w + b, labels),
        }
        if abs(w @ view.to_camera) < 0.03 * np.linalg.norm(w):
            return Readout(figures, "You see the plane edge on. It looks like a street again.")
        return Readout(figures, "Faint points are behind the plane. Look for its edge-on view.")

    return Explorer(
        draw,
        {**orbit.sliders, "shift": controls.slider("Add to b", shift, -4, 4, 0.25)},
        on_mouse=orbit.on_mouse,
        about="Students as points in a cube. A tilted plane divides those who passed from those "
        "who failed, with an edge of the street on each side.",
        tip="Drag to turn the box.",
        size=(490, 480),
    )
