"""Judges for assignment 8's challenges: Platt scaling, and a one-class SVM."""

from collections.abc import Callable
from typing import Any

import numpy as np
from scipy.optimize import minimize
from scipy.special import expit
from sklearn.svm import OneClassSVM

from svmlib import RBF
from svmlib.arrays import Labels, Matrix, Points, Vector
from svmlib.checks.challenges.readers import judged_pair
from svmlib.checks.results import Flaw

LOSS_TOLERANCE = 0.005
ROUNDING = 1e-6
COST_TOLERANCE, SCORE_TOLERANCE = 0.01, 0.005


def log_loss(scores: Vector, labels: Labels, A: Any, B: Any) -> float:
    """The mean of −ln(the probability that the sigmoid gives to the true label)."""
    return float(np.logaddexp(0, labels * (A * scores + B)).mean())


def best_sigmoid(scores: Vector, labels: Labels) -> tuple[float, float]:
    """The (A, B) with the lowest log loss."""
    A, B = minimize(lambda sigmoid: log_loss(scores, labels, *sigmoid), (0, 0), tol=1e-8).x
    return float(A), float(B)


def made_up_scores(A: float, B: float) -> tuple[Vector, Labels]:
    """200 scores from −2 to 2, with labels drawn by this sigmoid's probabilities."""
    rng = np.random.default_rng(0)
    scores = rng.uniform(-2, 2, 200)
    return scores, np.where(rng.random(200) < expit(-A * scores - B), 1, -1)


def judge_platt(platt: Callable[..., Any]) -> None:
    for scores, labels in (made_up_scores(-1.5, 2), made_up_scores(-2.5, -0.8)):
        A, B = judged_pair(platt(scores.tolist(), labels.tolist()), (), ())
        lowest = log_loss(scores, labels, *best_sigmoid(scores, labels))
        if (loss := log_loss(scores, labels, A, B)) <= lowest + LOSS_TOLERANCE:
            continue
        mended = {"signs-flipped": (-A, -B), "swapped": (B, A), "b-sign": (A, -B)}
        causes = [
            cause
            for cause, sigmoid in mended.items()
            if log_loss(scores, labels, *sigmoid) <= lowest + LOSS_TOLERANCE
        ]
        causes += ["falls"] * (A > 0) + ["no-b"] * (B == 0) + ["not-lowest"]
        seen = f"It returned A = {A:.4g} and B = {B:.4g}, with a log loss of {loss:.4g}."
        raise Flaw(causes[0], f"{seen} The lowest is {lowest:.4g}.")


def readings() -> Points:
    """40 made-up readings of a healthy machine: two clusters and four odd ones."""
    rng = np.random.default_rng(3)
    odd = [[-2.6, 2.2], [2.9, -1.9], [0.3, -2.5], [-0.3, 2.7]]
    return np.vstack(
        [rng.normal((-1.4, -0.6), 0.5, (20, 2)), rng.normal((1.5, 0.8), 0.5, (16, 2)), odd]
    )


def lowest_cost(gram: Matrix, nu: float) -> float:
    """The least ½ αᵀKα over the α that sum to 1 and lie from 0 to 1/(νn)."""
    model = OneClassSVM(kernel="precomputed", nu=nu, tol=1e-8).fit(gram)
    alphas = model.dual_coef_[0] / model.dual_coef_.sum()
    return float(alphas @ gram[np.ix_(model.support_, model.support_)] @ alphas / 2)


def judge_one_class(one_class: Callable[..., Any]) -> None:
    points = readings()
    for nu, gamma in ((0.33, 0.5), (0.12, 0.2)):
        gram, allowed = RBF(gamma)(points, points), nu * len(points)
        alphas, rho = judged_pair(one_class(gram.tolist(), nu), (len(points),), ())
        asked = f"With nu={nu} and {len(points)} points,"
        if abs(alphas.sum() - 1) > ROUNDING:
            raise Flaw("sum-not-one", f"{asked} the α sum to {alphas.sum():.7g}.")
        if alphas.min() < -ROUNDING:
            raise Flaw("negative-alpha", f"{asked} one α is {alphas.min():.4g}.")
        if alphas.max() > 1 / allowed + ROUNDING:
            seen = f"one α is {alphas.max():.6g}. The limit is {1 / allowed:.6g}."
            raise Flaw("above-limit", f"{asked} {seen}")
        scores, lowest = gram @ alphas, lowest_cost(gram, nu)
        if (cost := alphas @ scores / 2) > lowest * (1 + COST_TOLERANCE):
            seen = f"the cost is {cost:.4g}. The lowest is {lowest:.4g}."
            raise Flaw("not-lowest", f"{asked} {seen}")
        if (below := np.sum(scores < rho - SCORE_TOLERANCE)) > allowed:
            raise Flaw("rho-too-high", f"{asked} {below} of them score below ρ = {rho:.4g}.")
        if (reached := np.sum(scores <= rho + SCORE_TOLERANCE)) < allowed:
            raise Flaw("rho-too-low", f"{asked} {reached} of them score ρ = {rho:.4g} or less.")
