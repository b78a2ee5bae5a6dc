"""Assignment 4: a boundary bent by the student's own polynomial kernel."""

import numpy as np
from matplotlib.axes import Axes

from svmlib import datasets, plots
from svmlib.checks.challenges.readers import array_of
from svmlib.explore import controls
from svmlib.explore.assignments.guard import Function, fit_gram, guarded
from svmlib.explore.editor import SIGNED, PointEditor
from svmlib.explore.live import Explorer
from svmlib.explore.readout import Readout
from svmlib.explore.scores import count_mistakes

C = 10.0
GAMMA = 0.5
GRID_STEPS = 24  # Coarse, since every point of the grid is scored in the student's plain Python.


def your_kernel(
    poly_kernel: Function, gram: Function, kernel_scores: Function, degree: int = 1, r: float = 1
) -> Explorer:
    """A ring around a cluster, separated by your kernel and painted by your scores."""
    editor = PointEditor(*datasets.ring(30, seed=17), SIGNED, ("x₁", "x₂"))

    def draw(ax: Axes, degree: int, r: float) -> Readout:
        def kernel(x: list[float], z: list[float]) -> float:
            return poly_kernel(x, z, GAMMA, r, degree)

        points, labels, count = editor.points, editor.labels, len(editor.points)
        plots.frame(ax, (-2.8, 2.8), (-2.6, 2.6), "x₁", "x₂")
        plots.points(ax, points, labels, ("ring (+1)", "centre (−1)"))
        guarded(poly_kernel)(
            [1.0], [1.0], GAMMA, r, degree
        )  # So that its own faults bear its name.
        table = guarded(gram, array_of(count, count))(kernel, points, points)
        model = fit_gram(table, labels, C)
        rows, places = model.support, np.vstack([points, plots.grid(ax, GRID_STEPS)])
        scores = guarded(kernel_scores, array_of(len(places)))(
            kernel, points[rows], labels[rows], model.alphas[rows], model.b, places
        )
        plots.shade(ax, scores[count:])
        plots.rings(ax, points[rows])
        mistakes = count_mistakes(scores[:count], labels)
        figures = {
            "Kernel": f"({GAMMA:g} x·z + {r:g}){'⁰¹²³⁴⁵'[degree]}",
            "Training mistakes": f"{mistakes} of {count}",
            "Support vectors": len(rows),
        }
        return Readout(figures, "" if mistakes else "Separated, and no point was ever lifted.")

    return Explorer(
        draw,
        {
            "degree": controls.slider("Degree", degree, 1, 5),
            "r": controls.slider("r", r, 0, 2, 0.5),
        },
        editor=editor,
        about="A ring of points around a cluster, and the boundary that your kernel draws.",
    )
