"""Explorers for the soft margin: slack, the hinge loss, C and subgradient descent."""

import math
from functools import cache
from typing import Any

import numpy as np
from matplotlib.axes import Axes

from svmlib import Model, datasets, fit, plots, slack
from svmlib.arrays import Labels, Points, Vector
from svmlib.explore import controls
from svmlib.explore.accuracy import AccuracyCurves
from svmlib.explore.editor import PointEditor
from svmlib.explore.live import Explorer
from svmlib.explore.playback import playback
from svmlib.explore.readout import Readout, Table, number, vector
from svmlib.explore.samples import Sample, sample_or_default, validated_sample
from svmlib.explore.scores import ROUNDING, count_mistakes
from svmlib.explore.ties import with_least_norm
from svmlib.plots.style import AMBER, GREEN, GREY, INK, PINK

STEPS = 60
MAX_TABLE_ROWS = 24


def has_margin(model: Model) -> bool:
    """Whether w is more than a rounding error. Where no line helps, the best w is 0."""
    return bool(np.linalg.norm(model.w) > ROUNDING)


def draw_slack(ax: Axes, model: Model) -> Vector:
    """Draw the margin, and a line from each violator to its edge. Returns every slack."""
    points, labels, w = model.points, model.labels, model.w * has_margin(model)
    slacks = slack(model, points, labels)
    plots.street(ax, w, model.b)
    plots.rings(ax, model.support_vectors)
    short = (slacks > ROUNDING) & w.any()
    to_edge = np.outer((labels * slacks)[short], w) / (w @ w or 1)
    if math.isfinite(model.C):
        plots.links(ax, points[short], points[short] + to_edge, color=PINK, lw=2, label="slack")
    return slacks


def shown_width(model: Model) -> str:
    return number(model.margin_width if has_margin(model) else math.inf)


def training_mistakes(model: Model) -> int:
    return count_mistakes(model.score(model.points), model.labels)


def stray_point(C: float | None = None) -> Explorer:
    """Drag one stray student about: with a hard margin, or with a slider that starts at C."""
    editor = PointEditor(*datasets.stray_point())

    def draw(ax: Axes, C: float = math.inf) -> Readout:
        plots.study_frame(ax)
        plots.points(ax, editor.points, editor.labels)
        model = with_least_norm(fit(editor.points, editor.labels, C))
        violators = np.sum(draw_slack(ax, model) > ROUNDING)
        figures = {
            "Margin width": shown_width(model),
            "Support vectors": len(model.support),
            "Training mistakes": training_mistakes(model),
        }
        if violators:
            return Readout(figures, f"The street pays for the slack of {violators} of the points.")
        return Readout(figures, "Every point is kept out of the street.")

    return Explorer(
        draw,
        {} if C is None else {"C": controls.log_slider("C", C, 0.01, 1000)},
        editor=editor,
        about="Two groups of students and the street between them. One who passed lies close to "
        "those who failed.",
    )


def losses(margin: float = 0.5) -> Explorer:
    """Three losses of one point, as its y·f moves from the wrong side to safely right."""
    slider = controls.slider("y·f", margin, -2.5, 3, 0.1)
    along = np.union1d(np.linspace(-2.5, 3, 56), [-1e-9, 0])
    curves: dict[str, Any] = {
        "0/1": (lambda m: np.where(m < 0, 1.0, 0.0), {"color": INK, "linestyle": ":"}),
        "logistic": (lambda m: np.log1p(np.exp(-m)), {"color": GREEN, "linestyle": "--"}),
        "hinge": (lambda m: np.maximum(0, 1 - m), {"color": PINK, "linewidth": 2.5}),
    }

    def draw(ax: Axes, margin: float) -> Readout:
        plots.frame(ax, (-2.5, 3), (-0.15, 3.6), "y·f, label times score", "loss", equal=False)
        ax.axvspan(-2.5, 0, color=GREY, alpha=0.14, linewidth=0)
        ax.axvspan(0, 1, color=AMBER, alpha=0.14, linewidth=0)
        for x, zone in ((-1.1, "wrong side"), (0.5, "inside"), (2, "safe")):
            plots.note(ax, (x, 3.3), zone, (0, 0), ha="center")
        plots.links(ax, (margin, -1), (margin, 3.2), color=GREY, linewidth=1, zorder=1)
        for name, (loss, style) in curves.items():
            ax.plot(along, loss(along), label=name, **style)
            plots.dots(ax, (margin, loss(margin)), marker="o", color=style["color"])
        figures = {f"{name} loss": number(loss(margin)) for name, (loss, _) in curves.items()}
        if margin < 0:
            return Readout(figures, "On the wrong side. The hinge charges more than 1.")
        if margin < 1:
            return Readout(figures, "Not wrong, but inside the street. The hinge still charges.")
        return Readout(figures, "On or beyond its edge. The hinge charges exactly nothing.")

    return Explorer(
        draw,
        {"margin": slider},
        on_mouse=controls.follow(slider),
        about="Three losses against y·f. The 0/1 loss is a step at 0, the hinge falls straight to "
        "zero at 1, and the logistic loss curves toward zero without reaching it.",
        tip="Drag across the graph to move the point.",
        size=(480, 320),
    )


def student_sample(real: bool = True) -> Sample:
    """The running example, with 200 new students for validation."""
    return Sample(
        datasets.students(real),
        datasets.new_students(),
        ((-0.5, 10.5), (2.2, 10.8)),
        ("hours studied", "hours slept"),
        ("passed (+1)", "failed (−1)"),
    )


def hinge_table(model: Model, hinges: Vector, heading: str) -> Table:
    """Each point's hinge loss, worked out from left to right."""
    rows = [
        (f"{x[0]:.3g}, {x[1]:.3g}", "+1" if y > 0 else "−1", *map(number, (f, 1 - y * f, hinge)))
        for x, y, f, hinge in zip(
            model.points, model.labels, model.score(model.points), hinges, strict=True
        )
    ]
    free = np.flatnonzero(hinges <= ROUNDING).tolist()
    return Table((heading, "y", "score f", "1 − y·f", "hinge"), rows, faint=free)


def soft_margin(
    C: float = 1.0, real: bool = True, points: Any = None, labels: Any = None
) -> Explorer:
    """What C trades, with every hinge loss worked out: for the students, or for your own points."""
    own = points is not None
    samples = {
        real: sample_or_default(student_sample(real), points, labels, False)
        for real in (False, True)
    }

    def draw(ax: Axes, C: float, real: bool = True) -> Readout:
        sample = samples[real]
        sample.frame(ax)
        plots.points(ax, *sample.training, sample.class_names, size=7)
        model = with_least_norm(fit(*sample.training, C))
        hinges = draw_slack(ax, model)
        penalty = float(model.w @ model.w / 2)
        figures = {
            "w": vector(model.w),
            "b": number(model.b),
            "Margin width": shown_width(model),
            "Σ hinge": number(hinges.sum()),
            "Support vectors": len(model.support),
            "Training mistakes": training_mistakes(model),
        }
        total = penalty + C * hinges.sum()
        sums = f"{number(penalty, 3)} + {C:g} × {number(hinges.sum(), 3)} ≈ {number(total)}"
        table = None
        if len(hinges) <= MAX_TABLE_ROWS:
            table = hinge_table(model, hinges, "point" if own else "studied, slept")
        return Readout(figures, f"Objective: ½‖w‖² + C·Σ hinge = {sums}", table)

    settings = {"C": controls.log_slider("C", C, 0.001, 1000)}
    if not own:
        settings["real"] = controls.switch("Labels", real, {"pattern": False, "real results": True})
    return Explorer(
        draw,
        settings,
        about=f"{'Your points' if own else '24 students'} and the soft-margin street. A stick "
        "joins each point that has slack to its own edge of the street.",
        tip=samples[True].note,
    )


def choose_c(C: float = 100.0, points: Any = None, labels: Any = None) -> Explorer:
    """Training and validation accuracy for every C: of the students, or of your own points."""
    sample = validated_sample(student_sample(), points, labels)
    slider = controls.log_slider("C", C, 0.001, 1000)
    models = {C: fit(*sample.training, C) for _, C in slider.options}
    curves = AccuracyCurves("C", models, sample.training, sample.validation)
    unseen = "new students" if points is None else "validation points"

    def backdrop(left: Axes, right: Axes) -> None:
        sample.frame(left, f"The street, tried on {len(sample.validation[0])} {unseen}")
        curves.draw(right)

    def draw(left: Axes, right: Axes, C: float) -> Readout:
        plots.points(left, *sample.validation, sample.class_names, size=5.5)
        plots.street(left, models[C].w, models[C].b)
        best = curves.validation[C] == curves.best
        return Readout(curves.mark(right, C), f"No C does better on the {unseen}." * best)

    peak = " Validation accuracy peaks at a middling C, and training accuracy at a large C."
    return Explorer(
        draw,
        {"C": slider},
        backdrop=backdrop,
        on_mouse=controls.follow(slider),
        pointer_panels=[1],
        about=f"Left, the street among {unseen}. Right, accuracy against C."
        + peak * (points is None),
        tip=f"Drag across the graph on the right to choose C. {sample.note}",
        panels=(1.1, 1),
        size=(720, 350),
    )


def centred_students() -> tuple[Points, Labels]:
    """The students' real results, with the mean of each feature taken away."""
    points, labels = datasets.students(real=True)
    return points - points.mean(axis=0), labels


def draw_centred_students(ax: Axes) -> None:
    plots.frame(ax, (-6, 5), (-4.3, 4.3), "hours studied − average", "hours slept − average")
    plots.points(ax, *centred_students())


def descent_path(points: Points, labels: Labels, rate: float) -> list[tuple[Vector, float, float]]:
    """w, b and the objective at each step of subgradient descent from zero, with C = 1."""
    w, b, path = np.zeros(points.shape[1]), 0.0, []
    for _ in range(STEPS + 1):
        shortfalls = 1 - labels * (points @ w + b)
        pulls = labels * (shortfalls > 0)
        path.append((w, b, w @ w / 2 + shortfalls.clip(0).sum()))
        w, b = w - rate * (w - pulls @ points), b + rate * pulls.sum()
    return path


def descent(step: int = 0, rate: float = 0.001) -> Explorer:
    """Subgradient descent on the students, one step at a time."""
    points, labels = centred_students()
    best = fit(points, labels, 1.0)
    lowest = best.w @ best.w / 2 + slack(best, points, labels).sum()
    path_at = cache(lambda rate: descent_path(points, labels, rate))
    player = controls.Player("Step", step, STEPS)

    def draw(left: Axes, right: Axes, step: int, rate: float) -> Readout:
        w, b, objective = path_at(rate)[step]
        so_far = [value for _, _, value in path_at(rate)[: step + 1]]
        pulling = labels * (points @ w + b) < 1
        draw_centred_students(left)
        plots.street(left, w, b)
        plots.rings(left, points[pulling], "pulls: y·f < 1", colour=PINK)
        plots.frame(right, (-1, STEPS + 1), (0, 40), "step", "objective", equal=False)
        plots.line(right, (0, 1), -lowest, color=GREEN, linestyle="--", label="lowest possible")
        right.plot(so_far, color=GREY, marker="o", markersize=6, markevery=[step])
        figures = {
            "Objective": number(objective),
            "Lowest possible": number(lowest),
            "Students pulling": pulling.sum(),
            "w": vector(w),
            "b": number(b),
        }
        if step == 0:
            return Readout(figures, "With w = 0 there is no street yet. Every score is 0.")
        change = objective - so_far[-2]
        verb = "raised" if change > 0 else "lowered"
        return Readout(figures, f"This step {verb} the objective by {number(abs(change), 3)}.")

    return playback(
        draw,
        {"step": player, "rate": controls.log_slider("Learning rate", rate, 0.0001, 0.1)},
        about="Left, the street after some steps of descent. Right, the objective at each step "
        "so far, falling toward its lowest possible value.",
    )
