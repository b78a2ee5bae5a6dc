"""Explorers for the RBF kernel: one bump, a sum of bumps, and the choice of γ and C."""

import itertools
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.patches import Circle, Rectangle
from numpy.typing import ArrayLike

from svmlib import RBF, Model, datasets, fit, plots
from svmlib.explore import controls
from svmlib.explore.accuracy import AccuracyCurves
from svmlib.explore.editor import SIGNED, PointEditor
from svmlib.explore.live import Explorer
from svmlib.explore.pointer import PointerEvent, mark_handles
from svmlib.explore.readout import Readout, number
from svmlib.explore.samples import Sample, validated_sample
from svmlib.explore.ties import with_least_norm
from svmlib.plots.style import BLUE, GREEN, GREY, INK, ORANGE, tint

TRAINING, VALIDATION = datasets.moons(200), datasets.moons(400, seed=1)
MOONS = Sample(TRAINING, VALIDATION, ((-2.3, 2.6), (-1.85, 1.85)))
CLOSE, SLIGHT = 2.5, 5  # Shortfalls from the best validation accuracy, in percentage points.
POWERS_OF_TEN = [0.01, 0.1, 1, 10, 100, 1000]


def bump(gamma: float = 1.0, distance: float = 0.5, angle: float = 35) -> Explorer:
    """The similarity of a point x to a centre z, seen from above and from the side."""
    away = controls.slider("Distance", distance, 0, 3, 0.05)
    around = controls.slider("Angle", angle, -180, 180, 5)
    along = np.linspace(0, 3, 200)

    def on_mouse(event: PointerEvent) -> None:
        length = float(np.hypot(*event.at)) if event.panel == 0 else event.at[0]
        if event.panel == 0 and length:
            controls.slide_to(around, np.degrees(np.arctan2(event.at[1], event.at[0])))
        controls.slide_to(away, length)

    def draw(above: Axes, side: Axes, gamma: float, distance: float, angle: float) -> Readout:
        heading = np.array([np.cos(np.radians(angle)), np.sin(np.radians(angle))])
        similarity, reach = np.exp(-gamma * distance**2), gamma**-0.5
        plots.frame(above, (-3.2, 3.2), (-3.2, 3.2), "x₁", "x₂", title="From above")
        for level in (0.02, 0.1, 0.3, 0.5, 0.7, 0.9):
            radius = reach * np.sqrt(-np.log(level))
            above.add_artist(Circle((0, 0), radius, color=tint(BLUE, 0.05 + level / 2), lw=0))
        above.add_artist(Circle((0, 0), reach, fill=False, color=INK, ls=":"))
        plots.links(above, (0, 0), distance * heading, color=GREY)
        plots.dots(above, (0, 0), marker="o", color=BLUE, mec="white", ms=8, label="centre z")

        plots.frame(side, (0, 3), (-0.04, 1.06), "distance from z", "similarity", equal=False)
        side.plot(along, np.exp(-gamma * along**2), color=BLUE, linewidth=2)
        plots.links(side, (reach, -1), (reach, np.exp(-1)), linestyle=":", label="reach")
        for ax, at in ((above, distance * heading), (side, (distance, similarity))):
            mark_handles(ax, at)
            plots.dots(ax, at, marker="*", markersize=15, color=GREEN, label="point x")
        figures = {
            "Distance²": number(distance**2),
            "γ × distance²": number(gamma * distance**2),
            "Similarity": number(similarity, 3),
            "Reach, 1/√γ": number(reach),
        }
        return Readout(figures)

    return Explorer(
        draw,
        {"gamma": controls.log_slider("γ", gamma, 0.1, 100), "distance": away, "angle": around},
        on_mouse=on_mouse,
        about="A round bump, strongest at its centre, and its profile: similarity is 1 at distance "
        "0 and falls toward 0.",
        tip="Drag in either panel to move the star.",
        panels=(0.8, 1),
        size=(720, 350),
    )


class LineEditor(PointEditor):
    """Points with one feature, each held at the height of its label."""

    def add(self, at: ArrayLike, label: float) -> None:
        super().add((np.ravel(at)[0], label), label)

    def move(self, index: int, to: ArrayLike) -> None:
        super().move(index, (np.ravel(to)[0], self.labels[index]))


def sum_of_bumps(gamma: float = 1.0) -> Explorer:
    """A score on one feature, taken apart into one weighted bump for each support vector."""
    start, labels = [1, 2, 4, 5, 6, 8, 9], [-1, -1, 1, 1, 1, -1, -1]
    editor = LineEditor(np.column_stack([start, labels]), labels, SIGNED, ("x", "label"))
    editor.boxes[1].disabled = True
    along = np.linspace(0, 10, 401)

    def draw(ax: Axes, gamma: float) -> Readout:
        plots.frame(ax, (0, 10), (-2.2, 2.2), "the one feature, x", "score f(x)", equal=False)
        plots.points(ax, editor.points, editor.labels, plots.SIGNS)
        plots.line(ax, (0, 1), 0, color=GREY, linewidth=0.8)
        model = with_least_norm(fit(editor.points[:, :1], editor.labels, 10, RBF(gamma)))
        weights = model.coefficients[model.support]
        bumps = weights[:, None] * model.kernel(model.support_vectors, along[:, None])
        for colour, chosen in ((BLUE, weights > 0), (ORANGE, weights < 0)):
            curves = np.stack(np.broadcast_arrays(along, bumps[chosen]), axis=-1)
            gaps = np.full((len(curves), 1, 2), np.nan)
            ax.plot(*np.hstack([curves, gaps]).reshape(-1, 2).T, color=colour, linewidth=1)
        ax.plot(along, bumps.sum(axis=0) + model.b, color=INK, linewidth=2.2, label="bumps + b")
        plots.line(ax, (0, 1), -model.b, color=GREEN, linestyle="--", linewidth=1.2, label="b")
        plots.rings(ax, editor.points[model.support])
        figures = {
            "Bumps": len(model.support),
            "Tallest bump, α": number(model.alphas.max()),
            "b": number(model.b),
            "Reach, 1/√γ": number(gamma**-0.5),
        }
        return Readout(figures, "Where the thick curve is above 0, the prediction is +1.")

    return Explorer(
        draw,
        {"gamma": controls.log_slider("γ", gamma, 0.1, 100)},
        editor=editor,
        about="Points on a line. Each support vector has a thin bump, upward for +1 and downward "
        "for −1. A thick curve is their sum plus b.",
        size=(720, 330),
    )


def diagnosis(training: float, validation: float, best: float, sample: Sample) -> str:
    """What training and validation accuracy say of a model, when `best` is within reach."""
    share = 100 * np.mean(sample.validation[1] > 0)
    guessing = max(share, 100 - share)
    if 100 - best > 0.85 * (100 - guessing):  # Nearly as many mistakes as guessing makes.
        return f"No setting does much better than always guessing one class: {guessing:.1f}%."
    shortfall = round(round(best, 1) - round(validation, 1), 1)
    if shortfall <= CLOSE:
        return f"A good fit: validation accuracy is within {CLOSE} points of the best, {best:.1f}%."
    below = f"validation accuracy is {shortfall} points below the best, {best:.1f}%"
    degree = " slightly" * (shortfall <= SLIGHT)
    if training - validation > best - training:
        return f"Overfitting{degree}: {below}, and the model does better on points it has seen."
    return f"Underfitting{degree}: {below}, and training accuracy is below that too."


def rbf_gamma(
    gamma: float = 1.0,
    validation: bool = False,
    C: float = 10.0,
    points: Any = None,
    labels: Any = None,
) -> Explorer:
    """γ from too smooth to too wild, with training and validation accuracy pulling apart."""
    sample = validated_sample(MOONS, points, labels)
    slider = controls.log_slider("γ", gamma, 0.01, 1000)
    models: dict[float, Model] = {}
    last = None
    for _, value in slider.options:
        last = models[value] = fit(*sample.training, C, RBF(value), start=last)
    curves = AccuracyCurves("γ", models, sample.training, sample.validation)

    def backdrop(left: Axes, right: Axes) -> None:
        sample.frame(left)
        curves.draw(right)

    def draw(left: Axes, right: Axes, gamma: float, validation: bool) -> Readout:
        model = models[gamma]
        data = sample.validation if validation else sample.training
        plots.points(left, *data, sample.class_names, size=5.5)
        plots.field(left, model, edges=False)
        plots.rings(left, [] if validation else model.support_vectors, size=8.5, colour=GREY)
        figures = curves.mark(right, gamma) | {"Support vectors": len(model.support)}
        accuracies = curves.training[gamma], curves.validation[gamma]
        return Readout(figures, diagnosis(*accuracies, curves.best, sample))

    shown = {"training points": False, "validation points": True}
    return Explorer(
        draw,
        {"gamma": slider, "validation": controls.switch("Show", validation, shown)},
        backdrop=backdrop,
        on_mouse=controls.follow(slider),
        pointer_panels=[1],
        about="Left, two noisy crescents and the RBF boundary. Right, accuracy against γ: training "
        "accuracy climbs to 100%, while validation accuracy peaks and then falls."
        if sample is MOONS
        else "Left, your points and the RBF boundary. Right, accuracy against γ.",
        tip=f"Drag across the graph on the right to choose γ. {sample.note}",
        panels=(1.45, 1),
        size=(720, 350),
    )


def c_gamma_grid(
    C: float = 0.1, gamma: float = 0.1, points: Any = None, labels: Any = None
) -> Explorer:
    """Validation accuracy for each pair of C and γ. A click on a cell shows that model."""
    sample = validated_sample(MOONS, points, labels)
    sliders = {
        "C": controls.switch("C", C, {f"{value:g}": value for value in POWERS_OF_TEN}),
        "gamma": controls.switch("γ", gamma, {f"{value:g}": value for value in POWERS_OF_TEN}),
    }
    pairs = itertools.product(POWERS_OF_TEN, repeat=2)
    models = {(C, gamma): fit(*sample.training, C, RBF(gamma)) for C, gamma in pairs}
    validation = {pair: 100 * model.accuracy(*sample.validation) for pair, model in models.items()}
    best = max(validation.values())

    def square(C: float, gamma: float, **style: Any) -> Rectangle:
        corner = np.log10([gamma, C]) - 0.5
        return Rectangle((corner[0], corner[1]), 1, 1, **style)

    def backdrop(heat: Axes, shown: Axes) -> None:
        plots.frame(heat, (-2.5, 3.5), (-2.5, 3.5), "γ", "C", title="Validation accuracy (%)")
        for axis in (heat.xaxis, heat.yaxis):
            axis.set_ticks(np.log10(POWERS_OF_TEN), [f"{value:g}" for value in POWERS_OF_TEN])
        for (C, gamma), percent in validation.items():
            colour = tint(GREEN, 0.75 * np.clip(1 - (best - percent) / 23, 0, 1) ** 2)
            heat.add_artist(square(C, gamma, facecolor=colour, edgecolor="white"))
            middle = np.log10([gamma, C])
            plots.note(heat, middle, f"{percent:.1f}", (0, 0), ha="center", va="center")
        sample.frame(shown)

    def on_mouse(event: PointerEvent) -> None:
        controls.slide_to(sliders["gamma"], 10.0 ** round(event.at[0]))
        controls.slide_to(sliders["C"], 10.0 ** round(event.at[1]))

    def draw(heat: Axes, shown: Axes, C: float, gamma: float) -> Readout:
        model = models[C, gamma]
        heat.add_artist(square(C, gamma, fill=False, edgecolor=INK, linewidth=2.5, clip_on=False))
        plots.points(shown, *sample.training, sample.class_names, size=5.5)
        plots.field(shown, model, edges=False)
        training = 100 * model.accuracy(*sample.training)
        figures = {
            "Training accuracy": f"{training:.1f}%",
            "Validation accuracy": f"{validation[C, gamma]:.1f}%",
            "Support vectors": len(model.support),
        }
        return Readout(figures, diagnosis(training, validation[C, gamma], best, sample))

    return Explorer(
        draw,
        sliders,
        backdrop=backdrop,
        on_mouse=on_mouse,
        about="Left, a table of validation accuracy for six values each of C and γ"
        f"{', best along a diagonal band' * (sample is MOONS)}. Right, the boundary of the "
        "chosen model.",
        tip=f"Click a cell of the table to see its model. {sample.note}",
        panels=(1, 1.3),
        pointer_panels=[0],
        size=(720, 360),
    )
