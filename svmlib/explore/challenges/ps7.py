"""Pictures for assignment 7's challenges."""

import numpy as np
from matplotlib.axes import Axes

from svmlib import plots
from svmlib.checks.challenges import ps7
from svmlib.checks.challenges.readers import pair_of
from svmlib.explore import controls
from svmlib.explore.assignments.guard import Function, guarded
from svmlib.explore.live import Explorer
from svmlib.explore.readout import Readout, number
from svmlib.plots.tube import draw_targets, draw_tube


def your_outliers(fool_least_squares: Function) -> Explorer:
    """Your twelve points, with the true line, least squares and the tube."""

    def draw(ax: Axes) -> Readout:
        window = (-0.5, ps7.MAX_VALUE + 0.5)
        plots.frame(ax, window, window, "x", "y")
        true_line = (ps7.TRUE_SLOPE, -1), ps7.TRUE_BIAS
        plots.line(ax, *true_line, label="true line", color=plots.GREY, linestyle=":")
        xs, ys = guarded(fool_least_squares, pair_of((-1, 1), (-1,)))()
        draw_targets(ax, xs, ys)
        (slope, bias), tube = ps7.both_fits(xs, ys)
        draw_tube(ax, tube.predict, ps7.EPSILON)
        plots.line(ax, (slope, -1), bias, label="least squares", color=plots.ORANGE, linestyle="--")
        outliers = ps7.outliers(xs, ys)
        plots.rings(ax, np.column_stack([xs, ys])[outliers], "outlier")
        figures = {
            "Least squares slope": number(slope),
            "Tube slope": number(tube.w[0]),
            "Outliers": outliers.sum(),
        }
        return Readout(figures, f"The true slope is {ps7.TRUE_SLOPE}.")

    return Explorer(
        draw,
        about="Your points, with the true line, the least squares line and the tube. The outliers "
        "are ringed.",
    )


def your_quantile(quantile_line: Function, share: float = 0.9) -> Explorer:
    """Your line through 200 made-up journeys, for any share."""
    xs, ys = ps7.journeys()

    def backdrop(ax: Axes) -> None:
        plots.frame(
            ax, (-2.1, 2.1), (0, 10.5), "traffic (0 is usual)", "delay in minutes", equal=False
        )
        draw_targets(ax, xs, ys, size=5)
        plots.cursor(ax, 0)

    def draw(ax: Axes, share: float) -> Readout:
        w, b = guarded(quantile_line, pair_of((1,), ()))(xs, ys, share)
        plots.line(ax, (w[0], -1), b, label="your line")
        plots.rings(
            ax, np.column_stack([xs, ys])[ys > xs @ w + b], "above it", size=8, colour=plots.ORANGE
        )
        left, right = ps7.shares_below(xs, ys, w, b)
        sentence = (
            f"Below your line: {left:.0%} of the left half, and {right:.0%} of the right half."
        )
        return Readout({"w": number(w[0]), "b": number(b)}, sentence)

    return Explorer(
        draw,
        {"share": controls.slider_over("Share", share, [0.1, 0.25, 0.5, 0.75, 0.9])},
        backdrop=backdrop,
        about="The delays of 200 journeys against the traffic, in a fan that widens to the right, "
        "and your line. The journeys above it are ringed.",
        size=(520, 380),
    )
