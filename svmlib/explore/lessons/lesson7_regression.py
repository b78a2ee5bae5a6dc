"""Explorers for regression: the ε-insensitive loss, and the tube under ε, C and the kernel."""

import numpy as np
from matplotlib.axes import Axes

from svmlib import RBF, DataError, Linear, Polynomial, Regression, datasets, fit_regression, plots
from svmlib.arrays import Points, Vector
from svmlib.explore import controls
from svmlib.explore.editor import PointEditor
from svmlib.explore.live import Explorer
from svmlib.explore.pointer import PointerEvent, mark_handles
from svmlib.explore.readout import Readout, number
from svmlib.explore.ties import with_least_norm
from svmlib.plots.style import AMBER, GREEN, PINK, tint
from svmlib.plots.tube import draw_targets, draw_tube, draw_tube_slack

# Twelve made-up students: hours studied, and their grade out of 10.
# fmt: off
GRADES = np.array([(0.5, 2.4), (1.5, 3.7), (2, 2.3), (3, 3.9), (3.5, 4.4), (4.5, 6.2), (5, 4.9),
                   (6, 5.6), (7, 5.1), (7.5, 6.6), (8.5, 8.8), (9.5, 7.6)])
# fmt: on
KERNELS = {"linear": Linear(), "polynomial": Polynomial(5, 0.1, 1), "rbf": RBF(0.5)}
A_POINT = {"● point": 1.0}


def tube_loss(error: float = 1.5, epsilon: float = 0.5) -> Explorer:
    """Two losses of one prediction, as its error moves from too high to too low."""
    point = controls.slider("Error", error, -2.5, 2.5, 0.1)
    corner = controls.slider("ε", epsilon, 0, 2, 0.1)
    holding_corner = False

    def backdrop(ax: Axes) -> None:
        plots.frame(ax, (-2.6, 2.6), (-0.4, 6.6), "error, y − f(x)", "loss", equal=False)

    def draw(ax: Axes, error: float, epsilon: float) -> Readout:
        along, bends = np.linspace(-2.6, 2.6, 61), np.array([-4, -epsilon, epsilon, 4])
        loss = max(0, abs(error) - epsilon)
        ax.axvspan(-epsilon, epsilon, color=tint(GREEN, 0.16), lw=0, label="tube")
        plots.cursor(ax, error)
        ax.plot(along, along**2, "--", color=AMBER, label="squared")
        ax.plot(bends, np.abs(bends) - epsilon, color=PINK, linewidth=2.5, label="ε-insensitive")
        plots.dots(ax, [(-epsilon, 0), (epsilon, 0)], marker="s", color=GREEN, markersize=7)
        mark_handles(ax, [(-epsilon, 0), (epsilon, 0), (error, error**2), (error, loss)])
        plots.dots(ax, (error, error**2), marker="o", color=AMBER)
        plots.dots(ax, (error, loss), marker="o", color=PINK)
        figures = {"ε-insensitive loss": number(loss), "squared loss": number(error**2)}
        if abs(error) <= epsilon:
            return Readout(figures, "Within the tube. The error is forgiven.")
        side = "Above" if error > 0 else "Below"
        return Readout(figures, f"{side} the tube. Only the part beyond ε is charged.")

    def on_mouse(event: PointerEvent) -> None:
        nonlocal holding_corner
        if event.action != "drag":
            corners = np.array([(-corner.value, 0), (corner.value, 0)])
            holding_corner = event.nearest(corners) is not None
        if holding_corner:
            controls.slide_to(corner, abs(event.at[0]))
        else:
            controls.slide_to(point, event.at[0])

    return Explorer(
        draw,
        {"error": point, "epsilon": corner},
        backdrop=backdrop,
        on_mouse=on_mouse,
        about="Two losses against the error. The squared loss is a bowl. The ε-insensitive loss "
        "is zero from −ε to ε, and rises in a straight line on either side.",
        tip="Drag across the graph to change the error. Drag a green square to change ε.",
        size=(480, 320),
    )


def columns(editor: PointEditor) -> tuple[Points, Vector]:
    """The editor's points as one feature and a target."""
    if len(editor.points) == 0:
        raise DataError("There are no points to fit. Add some, or press Reset.")
    return editor.points[:, :1], editor.points[:, 1]


def draw_fit(ax: Axes, model: Regression) -> dict[str, object]:
    """The tube, its points and their slack. Returns the figures to print beside them."""
    xs, ys = model.points, model.targets
    draw_tube(ax, model.predict, model.epsilon)
    draw_targets(ax, xs, ys)
    plots.rings(ax, np.column_stack([xs, ys])[model.support], size=13)
    slacks = draw_tube_slack(ax, xs, ys, model.predict, model.epsilon)
    return {
        "Tube height, 2ε": number(2 * model.epsilon),
        "Support vectors": f"{len(model.support)} of {len(xs)}",
        "Outside the tube": len(slacks),
        "Σ loss": number(slacks.sum()),
    }


def flatness(model: Regression) -> str:
    return "" if len(model.support) else "A flat tube holds every point, so the prediction is flat."


def straight_tube(epsilon: float = 0.6) -> Explorer:
    """Drag students' grades about, and compare a straight tube with the least-squares line."""
    editor = PointEditor(GRADES, adds=A_POINT, axis_names=("studied", "grade"))

    def backdrop(ax: Axes) -> None:
        plots.frame(ax, (-0.3, 10.3), (-0.3, 10.3), "hours studied", "grade", equal=False)

    def draw(ax: Axes, epsilon: float) -> Readout:
        xs, ys = columns(editor)
        model = with_least_norm(fit_regression(xs, ys, 1.0, epsilon))
        figures = {"w": number(model.w[0]), "b": number(model.b), **draw_fit(ax, model)}
        (slope,), *_ = np.linalg.lstsq(xs - xs.mean(), ys - ys.mean())
        height = ys.mean() - slope * xs.mean()
        plots.line(ax, (slope, -1), height, color=AMBER, linestyle=":", label="least squares")
        return Readout({**figures, "Least-squares w": number(slope)}, flatness(model))

    return Explorer(
        draw,
        {"epsilon": controls.slider("ε", epsilon, 0, 3.5, 0.1)},
        backdrop=backdrop,
        editor=editor,
        about="The grades of twelve students against their hours of study, with a rising tube "
        "that holds most of them. The points on or outside the tube are ringed.",
        size=(520, 400),
    )


def tube(epsilon: float = 0.3, C: float = 1.0, kernel: str = "rbf") -> Explorer:
    """A tube through a noisy wave, under ε, C and the kernel."""
    (xs, ys), (new_xs, new_ys) = datasets.wave(30), datasets.wave(200, seed=1)
    # A polynomial kernel is at its best near the origin.
    xs, new_xs = xs - 5, new_xs - 5
    editor = PointEditor(np.column_stack([xs, ys]).round(2), adds=A_POINT, axis_names=("x", "y"))

    def backdrop(ax: Axes) -> None:
        plots.frame(ax, (-5.5, 8.5), (-1.2, 5), "feature x", "target y", equal=False)

    def draw(ax: Axes, epsilon: float, C: float, kernel: str) -> Readout:
        model = with_least_norm(fit_regression(*columns(editor), C, epsilon, KERNELS[kernel]))
        figures = draw_fit(ax, model)
        figures["Validation error"] = number(np.abs(new_ys - model.predict(new_xs)).mean())
        return Readout({**figures, "b": number(model.b)}, flatness(model))

    return Explorer(
        draw,
        {
            "epsilon": controls.slider("ε", epsilon, 0, 2, 0.05),
            "C": controls.log_slider("C", C, 0.01, 1000),
            "kernel": controls.kernel_switch(kernel),
        },
        backdrop=backdrop,
        editor=editor,
        about="Thirty points along a rising wave, and the tube fitted to them. The points on or "
        "outside the tube are ringed. To their right is a stretch with no data.",
        size=(560, 380),
    )
