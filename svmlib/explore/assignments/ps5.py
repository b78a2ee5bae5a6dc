"""Assignment 5: the student's own RBF machine, scored and tuned by the student's own code."""

from dataclasses import replace
from functools import cache

import numpy as np
from matplotlib.axes import Axes

from svmlib import RBF, DataError, Model, datasets, plots
from svmlib.checks.challenges.readers import array_of
from svmlib.explore import controls
from svmlib.explore.assignments.guard import Function, fit_gram, guarded
from svmlib.explore.live import Explorer
from svmlib.explore.pointer import PointerEvent, mark_handles
from svmlib.explore.readout import Readout, number

CS = [0.1, 1, 10, 100]
GAMMAS = [0.01, 0.1, 1, 10, 100]


def your_rbf(
    rbf_gram: Function,
    kernel_decision: Function,
    gamma_scale: Function,
    kernel_accuracy: Function,
    best_setting: Function,
    gamma: float = 0.1,
    C: float = 10,
) -> Explorer:
    """Two crescents, a machine trained on your Gram matrix, and a point scored by your code."""
    points, labels = training = datasets.moons(50, noise=0.3)
    validation = datasets.moons(100, noise=0.3, seed=1)
    gram = guarded(rbf_gram, array_of(len(points), len(points)))
    sliders = {
        "gamma": controls.log_slider("γ", gamma, GAMMAS[0], GAMMAS[-1]),
        "C": controls.log_slider("C", C, CS[0], CS[-1]),
        "x1": controls.slider("x₁", 0, -2.4, 2.4, 0.1),
        "x2": controls.slider("x₂", 1.3, -1.7, 1.7, 0.1),
    }
    messages: dict[tuple[float, float], str] = {}  # What a button did, by the γ and C that it left.

    def machine(model: Model) -> tuple[object, ...]:
        rows = model.support
        return points[rows], labels[rows], model.alphas[rows], model.b

    @cache
    def trained(C: float, gamma: float) -> tuple[Model, list[float]]:
        model = fit_gram(gram(points, points, gamma), labels, C)
        accuracy = guarded(kernel_accuracy)
        accuracies = [accuracy(*machine(model), gamma, *data) for data in (training, validation)]
        return replace(model, points=points, kernel=RBF(gamma)), accuracies

    def guess() -> str:
        gamma = guarded(gamma_scale)(points)
        controls.slide_to(sliders["gamma"], gamma)
        return f"Your gamma_scale suggests γ = {number(gamma)}. The slider is at its nearest stop."

    def search() -> str:
        accuracies = np.array([[trained(C, gamma)[1] for gamma in GAMMAS] for C in CS])
        choose = guarded(best_setting, array_of(2))
        C, gamma = choose(CS, GAMMAS, accuracies[..., 0], accuracies[..., 1])
        controls.slide_to(sliders["C"], C)
        controls.slide_to(sliders["gamma"], gamma)
        count = len(CS) * len(GAMMAS)
        return f"Of {count} pairs, your best_setting chose C = {C:g}, γ = {gamma:g}."

    def report(action: Function) -> None:
        try:
            sentence = action()
        except DataError as problem:
            sentence = str(problem)
        messages.clear()
        messages[sliders["gamma"].value, sliders["C"].value] = sentence

    def move_star(event: PointerEvent) -> None:
        controls.slide_to(sliders["x1"], event.at[0])
        controls.slide_to(sliders["x2"], event.at[1])

    def draw(ax: Axes, gamma: float, C: float, x1: float, x2: float) -> Readout:
        sentence = messages.get((gamma, C), "")
        plots.frame(ax, (-2.4, 2.4), (-1.7, 1.7), "x₁", "x₂")
        plots.points(ax, points, labels, plots.SIGNS, size=7)
        model, accuracies = trained(C, gamma)
        score = guarded(kernel_decision)(*machine(model), [x1, x2], gamma)
        plots.field(ax, model)
        plots.rings(ax, model.support_vectors, size=12)
        mark_handles(ax, (x1, x2))
        plots.dots(ax, (x1, x2), marker="*", markersize=16, color=plots.GREEN, label="new point")
        figures = {
            "Training accuracy": f"{accuracies[0]:.0%}",
            "Validation accuracy": f"{accuracies[1]:.0%}",
            "Score at the star": number(score),
            "b": number(model.b),
        }
        return Readout(figures, sentence)

    return Explorer(
        draw,
        sliders,
        on_mouse=move_star,
        buttons={"Guess γ": lambda: report(guess), "Search C and γ": lambda: report(search)},
        about="Two noisy crescents, the boundary of your RBF machine, and a new point to score.",
        tip="Drag in the picture to move the star.",
        size=(520, 400),
    )
