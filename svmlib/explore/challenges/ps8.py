"""Pictures for assignment 8's challenges."""

import numpy as np
from matplotlib.axes import Axes
from scipy.special import expit

from svmlib import RBF, plots
from svmlib.checks.challenges import ps8
from svmlib.checks.challenges.readers import pair_of
from svmlib.explore import controls
from svmlib.explore.assignments.guard import Function, guarded
from svmlib.explore.lessons.lesson8_in_practice.rare_class import MAX_SCORE, patient_scores
from svmlib.explore.live import Explorer
from svmlib.explore.readout import Readout, number
from svmlib.plots.contours import Contours
from svmlib.plots.style import tint

GROUPS = 8


def your_sigmoid(platt: Function) -> Explorer:
    """Your sigmoid for the patients of lesson 8, beside the share that really are severe."""
    scores, labels = patient_scores("balanced")

    def draw(ax: Axes) -> Readout:
        plots.frame(
            ax,
            (-MAX_SCORE, MAX_SCORE),
            (-0.06, 1.06),
            "score",
            "probability of a severe case",
            equal=False,
        )
        plots.points(
            ax, np.column_stack([scores, labels > 0]), labels, ("severe", "milder"), size=5
        )
        groups = np.array_split(scores.argsort(), GROUPS)
        shares = [(scores[group].mean(), np.mean(labels[group] > 0)) for group in groups]
        plots.dots(
            ax, shares, marker="s", color=plots.GREEN, markersize=7, label="share in a group"
        )
        A, B = guarded(platt, pair_of((), ()))(scores, labels)
        across = np.linspace(-MAX_SCORE, MAX_SCORE, 200)
        ax.plot(across, expit(-A * across - B), color=plots.INK, label="your sigmoid")
        figures = {
            "A": number(A),
            "B": number(B),
            "Log loss": number(ps8.log_loss(scores, labels, A, B), 3),
        }
        return Readout(figures, f"A score of 0 becomes a probability of {expit(-B):.0%}.")

    return Explorer(
        draw,
        about="Your sigmoid from score to probability, and the share of severe cases in each of "
        f"{GROUPS} groups of patients with similar scores.",
        size=(520, 380),
    )


def your_one_class(one_class: Function, nu: float = 0.3, gamma: float = 0.3) -> Explorer:
    """The region that your one-class SVM calls normal, around 40 made-up readings."""
    points = ps8.readings()

    def draw(ax: Axes, nu: float, gamma: float) -> Readout:
        plots.frame(ax, (-4, 4), (-3.3, 3.3), "temperature (0 is usual)", "vibration (0 is usual)")
        plots.classes(ax, points, np.zeros(len(points)), ["reading"], size=6)
        gram = RBF(gamma)(points, points)
        alphas, rho = guarded(one_class, pair_of((len(points),), ()))(gram, nu)
        region = Contours(ax, RBF(gamma)(plots.grid(ax), points) @ alphas - rho)
        region.fill(0, np.inf, tint(plots.GREEN, 0.16))
        region.stroke(0, color=plots.GREEN)
        outside = gram @ alphas < rho - ps8.SCORE_TOLERANCE
        plots.rings(ax, points[outside], "outside", size=12, colour=plots.ORANGE)
        figures = {"ρ": number(rho, 3), "Support vectors": np.sum(alphas > ps8.ROUNDING)}
        return Readout(figures, f"Outside: {outside.sum()}. ν allows {nu * len(points):g}.")

    return Explorer(
        draw,
        {
            "nu": controls.slider("ν", nu, 0.05, 0.6, 0.05),
            "gamma": controls.log_slider("γ", gamma, 0.1, 2),
        },
        about="Forty readings in two clusters, and the shaded region that your model calls normal. "
        "The readings outside it are ringed.",
    )
