"""The playground: any kernel, C, γ and scaling, on two columns of the user's own table."""

import warnings
from functools import lru_cache
from itertools import combinations
from typing import Any

import ipywidgets as widgets
import numpy as np
from matplotlib.axes import Axes
from sklearn.exceptions import ConvergenceWarning
from sklearn.svm import SVC

from svmlib import RBF, DataError, Linear, Model, OneVsOne, Polynomial, plots
from svmlib.arrays import Kernel, Labels, Points
from svmlib.explore import controls
from svmlib.explore.live import Explorer
from svmlib.explore.readout import Readout
from svmlib.explore.samples import columns_left_out, mean_and_spread, sample_of
from svmlib.explore.scores import ON_BOUNDARY
from svmlib.explore.tables import LabelledTable, read_table
from svmlib.multiclass import count_votes, duel
from svmlib.plots.contours import Contours
from svmlib.plots.style import CLASS_COLOURS, GREY, tint

MAX_TRAINING = 600
MAX_STEPS = 100_000  # of SMO with two classes; with more, each machine is smaller and gets fewer
MAX_KERNEL_VALUE = 1e30  # LIBSVM keeps kernel values in single precision.
GRID_STEPS = 80
STOPPED_EARLY = "The solver stopped early, so this is not the best model. "


def fit_within_limit(
    points: Points, labels: Labels, C: float, kernel: Kernel
) -> tuple[OneVsOne, bool]:
    """One-vs-one machines after at most MAX_STEPS, and whether they all converged.

    They are fitted by scikit-learn, since `svmlib.fit` never returns an unfinished model.
    """
    classes, index = np.unique(labels, return_inverse=True)
    pairs = list(combinations(range(len(classes)), 2))
    with np.errstate(over="ignore", invalid="ignore"):
        gram = kernel(points, points)
    if not np.abs(gram).max() < MAX_KERNEL_VALUE:
        raise DataError("The kernel's values are too large to compute with. Turn the scaler on.")
    machines, converged = [], True
    for pair in pairs:
        rows, signs = duel(index, *pair)
        svm = SVC(C=C, kernel="precomputed", max_iter=2 * MAX_STEPS // len(classes))
        with warnings.catch_warnings(action="ignore", category=ConvergenceWarning):
            svm.fit(gram[np.ix_(rows, rows)], signs)
        coefficients = np.zeros(len(rows))
        coefficients[svm.support_] = svm.dual_coef_[0]
        machines.append(Model(points[rows], coefficients, svm.intercept_[0], kernel, C, signs))
        converged &= svm.fit_status_ == 0
    return OneVsOne(classes, machines), converged


def draw_regions(ax: Axes, model: OneVsOne, grid: Points) -> None:
    """Tint the region of each class, and draw the boundaries between them."""
    scores = model.scores(grid)
    winners = model.classes[count_votes(scores, len(model.classes)).argmax(axis=1)]
    for label in model.classes:
        # The nearest of a class's own boundaries says where, between grid points, its region ends.
        nearest = np.abs(scores[:, [label in pair for pair in model.pairs]]).min(axis=1)
        contours = Contours(ax, np.where(winners == label, nearest + ON_BOUNDARY, -nearest))
        contours.fill(0, np.inf, tint(CLASS_COLOURS[label % len(CLASS_COLOURS)], 0.17))
        contours.stroke(0, linewidth=1.3)


def column_menu(title: str, table: LabelledTable, chosen: str) -> widgets.Dropdown:
    names = list(table.columns)
    if chosen not in names:
        raise DataError(f"There is no column of numbers called {chosen!r}. Try {names[0]!r}.")
    return widgets.Dropdown(description=title, options=names, value=chosen)


def playground(
    points: Any,
    labels: Any,
    x: str | None = None,
    y: str | None = None,
    kernel: str = "rbf",
    C: float = 1.0,
    gamma: float = 0.5,
    degree: int = 3,
    scaled: bool = True,
) -> Explorer:
    """An SVM on the columns `x` and `y` of your own table, with its validation accuracy.

    `points` is a list of rows, an array, a dict of columns or a DataFrame. `labels` holds a label
    for each row, or is the name of the column that does.
    """
    table = read_table(points, labels)
    x = x or next(name for name in table.columns if name != y)
    y = y or next(name for name in table.columns if name != x)
    sample_for = lru_cache(8)(lambda x, y: sample_of(table, x, y, MAX_TRAINING))

    def draw(
        ax: Axes, x: str, y: str, scaled: bool, kernel: str, C: float, gamma: float, degree: int
    ) -> Readout:
        plots.frame(ax, (0, 1), (0, 1), equal=False)  # Stays if these columns give no sample.
        sample = sample_for(x, y)
        sample.frame(ax, equal=False)
        rows, classes = sample.training
        size = 7 if len(rows) < 150 else 5
        plots.classes(ax, rows, classes, sample.class_names, size)
        mean, spread = mean_and_spread(rows) if scaled else (np.zeros(2), np.ones(2))
        functions = {"linear": Linear(), "polynomial": Polynomial(degree, gamma), "rbf": RBF(gamma)}
        model, converged = fit_within_limit((rows - mean) / spread, classes, C, functions[kernel])
        draw_regions(ax, model, (plots.grid(ax, GRID_STEPS) - mean) / spread)
        support = np.zeros(len(rows), bool)
        for pair, machine in zip(model.pairs, model.machines, strict=True):
            support[np.flatnonzero(np.isin(classes, pair))[machine.support]] = True
        plots.rings(ax, rows[support], size=size + 3, colour=GREY)

        def accuracy(points: Points, labels: Labels) -> str:
            if not len(points):
                return "too few rows"
            return f"{np.mean(model.predict((points - mean) / spread) == labels):.1%}"

        figures = {
            "Training accuracy": accuracy(*sample.training),
            "Validation accuracy": accuracy(*sample.validation),
            "Support vectors": support.sum(),
        }
        advice = "Try a smaller C. " if scaled else "Turn the scaler on, or try a smaller C. "
        return Readout(figures, ("" if converged else STOPPED_EARLY + advice) + sample.note)

    settings = {
        "x": column_menu("Across", table, x),
        "y": column_menu("Up", table, y),
        "scaled": controls.switch("Scaler", scaled, {"off": False, "on": True}),
        "kernel": controls.kernel_switch(kernel),
        "C": controls.log_slider("C", C, 0.001, 1000),
        "gamma": controls.log_slider("γ", gamma, 1e-9, 1000),
        "degree": controls.slider("Degree", degree, 1, 6),
    }
    controls.show_only(settings["gamma"], settings["kernel"], "polynomial", "rbf")
    controls.show_only(settings["degree"], settings["kernel"], "polynomial")
    return Explorer(
        draw,
        settings,
        about="The training rows by the two chosen columns, and the region of each class.",
        tip=columns_left_out(table),
        size=(520, 370),
    )
