"""Explorers for the kernel trick: two lifts, landmarks, and a choice of kernels."""

import math
from typing import Any

import numpy as np
from matplotlib.axes import Axes

from svmlib import RBF, Linear, NotSeparable, Polynomial, datasets, fit, plots
from svmlib.arrays import Kernel, Labels, Points
from svmlib.explore import controls
from svmlib.explore.editor import SIGNED, PointEditor
from svmlib.explore.live import Explorer
from svmlib.explore.orbit import Orbit
from svmlib.explore.pointer import PointerEvent, mark_handles, mark_surface
from svmlib.explore.readout import Readout, number
from svmlib.explore.samples import Sample, sample_or_default
from svmlib.explore.scores import count_mistakes
from svmlib.plots.space import PLANE_LAYER, Space
from svmlib.plots.style import GREEN, GREY, INK

RING = ("ring (+1)", "centre (−1)")
PATTERNS = {
    "ends": (1, 1, -1, -1, -1, 1, 1),
    "lopsided": (1, 1, 1, 1, -1, -1, 1),
    "stripes": (1, 1, -1, -1, 1, 1, -1),
}
SIMILARITY = RBF(gamma=0.5)
GRID_STEPS = 56  # A polynomial is smooth, and dear to score with 160 support vectors.


def lift(height: float = 0.0, pattern: str = "ends") -> Explorer:
    """Seven points on a line, raised to height × x²."""
    x = datasets.lift_line()[0][:, 0]
    along = np.linspace(-3.6, 3.6, 73)
    slider = controls.slider("Height", height, 0, 1, 0.05)

    def draw(left: Axes, right: Axes, height: float, pattern: str) -> Readout:
        labels = np.array(PATTERNS[pattern])
        flat, lifted, curve = (
            np.column_stack([xs, up * xs**2]) for xs, up in ((x, 0), (x, height), (along, height))
        )
        window = (-3.6, 3.6)
        plots.frame(left, window, (-1.5, 10), "x", "height × x²", title="Lifted", equal=False)
        plots.frame(right, window, (-3, 6), "x", "score f", title="Back on the line", equal=False)
        mark_handles(left, lifted)
        plots.links(left, flat, lifted, color=GREY, linewidth=0.8, linestyle=":")
        for ax, track, points in ((left, curve, lifted), (right, curve * (1, 0), flat)):
            plots.points(ax, points, labels, plots.SIGNS)
            ax.plot(*track.T, color=GREY, linewidth=0.8)
        try:
            model = fit(lifted, labels, math.inf)
        except NotSeparable:
            plots.line(left, (0, 0), 0, label="boundary")  # Keeps its place in the legend.
            sentence = "No straight line separates the classes" + (
                ", even after this lift." if height else ". Lift the points."
            )
            return Readout({"Separable": "no"}, sentence)
        plots.street(left, model.w, model.b)
        right.plot(along, model.score(curve), color=GREEN)
        cuts = np.sort(np.roots([height * model.w[1], model.w[0], model.b]))
        for cut in cuts:
            plots.links(right, (cut, -3), (cut, 6), linewidth=1.8)
        figures = {"Separable": "yes", "Cuts at x =": " and ".join(map(number, cuts))}
        return Readout(figures, "One straight boundary on the left is two cuts on the right.")

    def pull(event: PointerEvent) -> None:
        controls.slide_to(slider, event.at[1] / max(event.at[0] ** 2, 1))

    return Explorer(
        draw,
        {"height": slider, "pattern": controls.switch("Labels", pattern, {p: p for p in PATTERNS})},
        on_mouse=pull,
        pointer_panels=[0],
        about="Left, seven points rise from a line onto a parabola, where a straight street can "
        "part them. Right, the same model's score along the original line.",
        tip="Drag an outer point upward in the left picture.",
        panels=(1, 1),
        size=(720, 340),
    )


def ring_lift(
    height: float = 0.0, plane: float = 0.8, turn: float = 30, tilt: float = 15
) -> Explorer:
    """A ring raised to height × (x₁² + x₂²), and a level plane to slide between the classes."""
    points, labels = datasets.ring()
    squares = (points**2).sum(axis=1)
    angles = np.linspace(0, 2 * np.pi, 61)
    circle = np.column_stack([np.cos(angles), np.sin(angles)])
    orbit = Orbit(turn, tilt)
    lifter = controls.slider("Height", height, 0, 1, 0.05)
    level = controls.slider("Plane", plane, 0.1, 5, 0.1)

    def draw(
        left: Axes, right: Axes, height: float, plane: float, turn: float, tilt: float
    ) -> Readout:
        box = [(-2.5, 2.5), (-2.5, 2.5), (0, 5.5)]
        view = Space(left, box, ["x₁", "x₂", "x₃"], turn, tilt)
        mark_surface(left)
        view.plane((0, 0, 1), -plane, label="plane")
        view.points(np.column_stack([points, height * squares]), labels, names=RING, size=5.5)
        plots.frame(right, (-2.8, 2.8), (-2.8, 2.8), "x₁", "x₂", title="Back on the floor")
        plots.points(right, points, labels, RING, size=5.5)
        wrong = count_mistakes(height * squares - plane, labels)
        figures = {"Mistakes": f"{wrong} of {len(points)}"}
        if not height:
            return Readout(figures, "Every point is on the floor, below the plane. Lift them.")
        radius = math.sqrt(plane / height)
        right.plot(*(radius * circle).T, color=INK, linewidth=1.8)
        if radius <= 2.5:
            cut = view.project(np.column_stack([radius * circle, np.full(len(circle), plane)]))
            left.plot(*cut.T, color=INK, linewidth=1.2, zorder=PLANE_LAYER)
        sentence = "Above the plane means outside the circle, and is predicted +1."
        return Readout(
            figures | {"Circle’s radius": number(radius)},
            sentence if wrong else "A flat plane has separated the ring from its centre.",
        )

    def on_mouse(event: PointerEvent) -> None:
        if event.panel == 0:
            orbit.on_mouse(event)
        else:
            controls.slide_to(level, lifter.value * (event.at @ event.at))

    return Explorer(
        draw,
        {"height": lifter, "plane": level, **orbit.sliders},
        on_mouse=on_mouse,
        about="Left, a ring and its centre rise into a bowl, and a flat plane cuts the bowl. "
        "Right, that cut seen from above: a circle.",
        tip="Drag on the left to turn the box. Once the points are lifted, drag on the right to "
        "move the plane.",
        panels=(1.6, 1),
        size=(720, 420),
    )


def islands() -> tuple[Points, Labels]:
    """Made-up points: two islands of +1 in a sea of −1."""
    rng = np.random.default_rng(0)
    lattice = np.mgrid[-2.7:2.8:0.6, -2.1:2.2:0.6].reshape(2, -1).T
    points = lattice + rng.uniform(-0.17, 0.17, lattice.shape)
    to_island = np.linalg.norm(points[:, None] - [(-1.4, 0.7), (1.4, -0.7)], axis=2).min(axis=1)
    is_off_boundary = np.abs(to_island - 1) > 0.2
    return points[is_off_boundary], np.where(to_island < 1, 1, -1)[is_off_boundary]


def landmarks() -> Explorer:
    """Two landmarks to drag. A point's new features are its similarities to them."""
    points, labels = islands()
    # Unless the few islanders weigh as much as the sea, poor landmarks give no boundary at all.
    class_weights = np.where(labels > 0, np.mean(labels < 0), np.mean(labels > 0))
    names = ("island (+1)", "sea (−1)")
    editor = PointEditor([(-1.0, -0.5), (1.5, 0.8)], adds={}, axis_names=("x₁", "x₂"))

    def draw(left: Axes, right: Axes) -> Readout:
        features = SIMILARITY(points, editor.points)
        model = fit(features, labels, 100.0, weights=class_weights)
        plots.frame(left, (-3.1, 3.1), (-2.5, 2.5), "x₁", "x₂", title="The original features")
        plots.points(left, points, labels, names, size=6.5)
        plots.shade(left, SIMILARITY(plots.grid(left, 80), editor.points) @ model.w + model.b)
        star = {"marker": "*", "markersize": 18, "markeredgecolor": "white", "zorder": 5}
        plots.dots(left, editor.points, color=GREEN, label="landmark", **star)
        for landmark, name in zip(editor.points, "AB", strict=True):
            plots.tag(left, landmark, name, weight="bold", fontsize=11)
        unit = (-0.05, 1.05)
        plots.frame(right, unit, unit, "similarity to A", "similarity to B", title="The new ones")
        plots.points(right, features, labels, names, size=6.5)
        plots.street(right, model.w, model.b)
        wrong = count_mistakes(model.score(features), labels)
        return Readout(
            {"Mistakes": f"{wrong} of {len(points)}"},
            "No mistakes: one straight line on the right has drawn both shores on the left."
            if wrong == 0
            else "The SVM sees only the picture on the right, and draws a straight line there.",
        )

    return Explorer(
        draw,
        editor=editor,
        about="Left, two islands of points in a sea of others, and two landmarks. Right, each "
        "point placed by its similarity to the two landmarks, with a straight boundary.",
        tip="Drag the green stars.",
        panels=(1.25, 1),
        size=(720, 370),
    )


def kernels(
    kernel: str = "linear",
    degree: int = 2,
    moons: bool = False,
    points: Any = None,
    labels: Any = None,
) -> Explorer:
    """One data set and three kernels: a ring around a cluster, two moons, or your own points."""
    training, validation = (
        datasets.moons(100, 0.12, seed) if moons else datasets.ring(seed=seed) for seed in (0, 1)
    )
    reach, names = (2.1, plots.SIGNS) if moons else (3.0, RING)
    window = (-reach, reach), (-0.87 * reach, 0.87 * reach)
    sample = sample_or_default(
        Sample(training, validation, window, class_names=names), points, labels
    )
    editor = PointEditor(*sample.training, SIGNED, sample.axis_names)
    picker, degrees = controls.kernel_switch(kernel), controls.slider("Degree", degree, 1, 6)
    controls.show_only(degrees, picker, "polynomial")

    def draw(ax: Axes, kernel: str, degree: int) -> Readout:
        sample.frame(ax)
        plots.points(ax, editor.points, editor.labels, sample.class_names, size=6.5)
        formula, function = named_kernel(kernel, degree)
        model = fit(editor.points, editor.labels, 10.0, function)
        plots.shade(ax, model.score(plots.grid(ax, GRID_STEPS)))
        plots.rings(ax, model.support_vectors, size=10.5)
        figures = {
            "Kernel": formula,
            "Training accuracy": f"{model.accuracy(editor.points, editor.labels):.0%}",
        }
        if len(sample.validation[0]):
            figures["Validation accuracy"] = f"{model.accuracy(*sample.validation):.0%}"
        straight = kernel == "linear" or (kernel == "polynomial" and degree == 1)
        return Readout(figures, "Nothing is lifted: the boundary is straight." if straight else "")

    shape = "Two interlocking moons" if moons else "A ring around a cluster"
    return Explorer(
        draw,
        {"kernel": picker, "degree": degrees},
        editor=editor,
        about=f"{shape if points is None else 'Your points'}, and the "
        "boundary that the chosen kernel draws between the classes.",
        tip=sample.note,
    )


def named_kernel(name: str, degree: int) -> tuple[str, Kernel]:
    """A kernel's formula, and the kernel."""
    if name == "polynomial":
        return f"(x·z + 1){'⁰¹²³⁴⁵⁶'[degree]}", Polynomial(degree)
    return ("x·z", Linear()) if name == "linear" else ("exp(−‖x − z‖²)", RBF(1.0))
