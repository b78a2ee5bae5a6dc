"""Assignment 5's challenge: a linear SVM on the student's random features, beside the RBF SVM."""

import numpy as np
from matplotlib.axes import Axes

from svmlib import RBF, datasets, fit, plots
from svmlib.checks.challenges.readers import array_of
from svmlib.explore import controls
from svmlib.explore.assignments.guard import Function, guarded
from svmlib.explore.live import Explorer
from svmlib.explore.readout import Readout, number
from svmlib.plots.contours import Contours, grid_scores

C = 10.0
GAMMA = 1.0
COUNTS = (2, 4, 10, 20, 50, 100, 200, 500)
GRID_STEPS = 30  # Coarse, since every point of the grid is lifted in the student's plain Python.


def your_features(random_features: Function, count: int = 4, seed: int = 0) -> Explorer:
    """Two crescents, separated by a flat boundary among your random features."""
    points, labels = datasets.moons(50, noise=0.2)
    exact = fit(points, labels, C, RBF(GAMMA))

    def draw(ax: Axes, count: int, seed: int) -> Readout:
        plots.frame(ax, (-2.4, 2.4), (-1.7, 1.7), "x₁", "x₂")
        plots.points(ax, points, labels, plots.SIGNS, size=7)
        places = np.vstack([points, plots.grid(ax, GRID_STEPS)])
        lift = guarded(random_features, array_of(len(places), count))
        lifted, grid = np.split(lift(places, GAMMA, count, seed), [len(points)])
        model = fit(lifted, labels, C)
        plots.shade(ax, model.score(grid), edges=False)
        style = {"color": plots.GREEN, "linestyle": "--", "linewidth": 2, "label": "RBF boundary"}
        Contours(ax, grid_scores(ax, exact)).stroke(0, **style)
        errors = lifted @ lifted.T - RBF(GAMMA)(points, points)
        figures = {
            "Mean error in K": number(np.abs(errors).mean(), 3),
            "Training accuracy": f"{np.mean(model.predict(lifted) == labels):.0%}",
            "With the RBF kernel": f"{np.mean(exact.predict(points) == labels):.0%}",
        }
        return Readout(figures)

    return Explorer(
        draw,
        {
            "count": controls.slider_over("Features", count, COUNTS),
            "seed": controls.slider("Seed", seed, 0, 9),
        },
        about="Two crescents, with the boundary of a linear SVM on your random features and "
        "that of the RBF SVM.",
        size=(520, 400),
    )
