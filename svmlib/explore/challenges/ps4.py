"""Assignment 4's challenges: a sum of tents, and the Gram matrix of some words."""

import numpy as np
from matplotlib.axes import Axes
from matplotlib.patches import Rectangle

from svmlib import DataError, plots
from svmlib.checks.challenges.ps4 import TARGET, mercer_ratio, tent, weighted_points
from svmlib.explore import controls
from svmlib.explore.assignments.guard import RUN_AGAIN, Function, guarded
from svmlib.explore.live import Explorer
from svmlib.explore.readout import Readout, number
from svmlib.plots.contours import Contours
from svmlib.plots.style import tint

FLAT = 1e-9  # Ground that is level but for rounding stays white.
WORDS = ("kernel", "kennel", "colonel", "vector", "victor", "sector", "margin", "migrant")


def your_counterexample(tent_counterexample: Function, stretch: float = 1) -> Explorer:
    """Your weighted points, on the sum of the tents that they raise."""

    def draw(ax: Axes, stretch: float) -> Readout:
        plots.frame(ax, (-3, 3), (-3, 3), "x₁", "x₂")
        points, weights = guarded(tent_counterexample, weighted_points)()
        points, weights = stretch * points, weights / np.abs(weights).max()
        middle, half = (points.min(0) + points.max(0)) / 2, np.ptp(points, axis=0).max() / 2 + 1.1
        across, upward = ((centre - half, centre + half) for centre in middle)
        plots.frame(ax, across, upward, "x₁", "x₂")
        heights = tent(plots.grid(ax), points) @ weights
        contours = Contours(ax, heights)
        contours.fill(FLAT, np.inf, tint(plots.BLUE, 0.25))
        contours.fill(-np.inf, -FLAT, tint(plots.ORANGE, 0.25))
        used = weights != 0
        plots.points(ax, points[used], weights[used], ("weight > 0", "weight < 0"), size=7)
        overruled = np.sign(weights) * (tent(points, points) @ weights) < -FLAT
        plots.rings(ax, points[overruled], "overruled by its neighbours", size=12)
        ratio = mercer_ratio(points, weights)
        figures = {"Points": len(points), "Ratio": number(ratio, 4), "Target": number(TARGET, 4)}
        found = "A squared length cannot be negative, so no feature map lies behind the tent."
        return Readout(figures, found if ratio < TARGET else "These points do not expose the tent.")

    return Explorer(
        draw,
        {"stretch": controls.slider("Stretch", stretch, 0.5, 1.5, 0.05)},
        about="Your points, on ground that is blue where their weighted tents add up to more "
        "than 0, and orange where they add up to less.",
    )


def your_words(string_kernel: Function, length: int = 2, decay: float = 0.5) -> Explorer:
    """How alike your string kernel finds each two of eight words."""
    places = range(len(WORDS))

    def backdrop(ax: Axes) -> None:
        plots.frame(ax, (-0.5, len(WORDS) - 0.5), (len(WORDS) - 0.5, -0.5))
        ax.set_xticks(places, WORDS, rotation=40, ha="right")
        ax.set_yticks(places, WORDS)

    def draw(ax: Axes, length: int, decay: float) -> Readout:
        kernel = guarded(string_kernel)
        gram = np.array([[kernel(s, t, length, decay) for t in WORDS] for s in WORDS])
        if gram.diagonal().min() <= 0:
            raise DataError(f"Your string_kernel finds a word unlike itself. Mend it, {RUN_AGAIN}")
        norms = np.sqrt(gram.diagonal())
        cosines = gram / np.outer(norms, norms)
        for (row, column), cosine in np.ndenumerate(cosines):
            colour = tint(plots.BLUE, 0.6 * np.clip(cosine, 0, 1))
            ax.add_artist(Rectangle((column - 0.5, row - 0.5), 1, 1, color=colour, lw=0))
            plots.note(ax, (column, row), number(cosine), (0, 0), ha="center", va="center")
        figures = {
            "Features for a to z": f"{26**length:,}",
            "K(kernel, kennel)": f"{gram[0, 1]:.4g}",
        }
        return Readout(figures, "Each entry is K(s, t) divided by √(K(s, s)·K(t, t)).")

    return Explorer(
        draw,
        {
            "length": controls.slider("Length", length, 1, 5),
            "decay": controls.slider("Decay λ", decay, 0.1, 1, 0.1),
        },
        backdrop=backdrop,
        about="A table of eight words against each other, darker where two are more alike.",
    )
