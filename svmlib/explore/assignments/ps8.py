"""Assignment 8: the student's model scores real tumours, and their threshold flags them."""

from functools import cache, wraps
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from sklearn.base import clone
from sklearn.datasets import load_breast_cancer
from sklearn.model_selection import train_test_split

from svmlib.arrays import Vector
from svmlib.checks.challenges.readers import array_of
from svmlib.explore import controls
from svmlib.explore.assignments.guard import Function, guarded
from svmlib.explore.lessons.lesson8_in_practice.rare_class import draw_threshold, score_frame
from svmlib.explore.live import Explorer
from svmlib.explore.pointer import PointerEvent
from svmlib.explore.readout import Readout, number

NAMES = ("malignant", "benign")
SEARCH = ([0.1, 1, 10, 100], [0.001, 0.01, 0.1], 3)


def your_pipeline(
    svm_pipeline: Function,
    svm_search: Function,
    precision_recall: Function,
    pick_threshold: Function,
    wanted: float = 0.9,
    searched: bool = False,
) -> Explorer:
    """Your model's scores on validation data, cut where your `pick_threshold` says."""
    table, benign = load_breast_cancer(return_X_y=True)
    points, new_points, labels, new_labels = train_test_split(
        table, np.where(benign, -1, 1), train_size=200, stratify=benign, random_state=0
    )
    slider = controls.slider("Wanted recall", wanted, 0.5, 1, 0.01)

    @cache
    def scores_of(searched: bool) -> Vector:
        build, arguments = (svm_search, SEARCH) if searched else (svm_pipeline, ())

        @wraps(build)
        def trained() -> Any:
            model = clone(build(*arguments)).fit(points, labels)
            if hasattr(model, "decision_function"):
                return model.decision_function(new_points)
            return 2 * model.predict_proba(new_points)[:, 1] - 1  # A calibrated model has no score.

        return guarded(trained, array_of(len(new_labels)))()

    @cache
    def threshold_for(wanted: float, searched: bool) -> float:
        return guarded(pick_threshold)(scores_of(searched), new_labels, wanted)

    def draw(ax: Axes, wanted: float, searched: bool) -> Readout:
        score_frame(ax, NAMES, 3)
        scores, threshold = scores_of(searched), threshold_for(wanted, searched)
        measure = guarded(precision_recall, array_of(2))
        precision, recall = measure(scores, new_labels, threshold)
        # A linear model's scores may be huge. Those beyond the window are drawn at its side.
        reach = float(np.ceil(max(3, 1.1 * np.quantile(np.abs(scores), 0.95))))
        score_frame(ax, NAMES, reach)
        draw_threshold(ax, scores.clip(-0.98 * reach, 0.98 * reach), new_labels, threshold, NAMES)
        flagged = scores >= threshold
        missed, alarms = np.sum(~flagged & (new_labels > 0)), np.sum(flagged & (new_labels < 0))
        figures = {
            "Threshold": number(threshold),
            "Recall": f"{recall:.1%}",
            "Precision": f"{precision:.1%}",
        }
        return Readout(figures, f"Missed: {missed}. False alarms: {alarms}.")

    def on_mouse(event: PointerEvent) -> None:
        if explorer.readout.figures:
            malignant = scores_of(explorer.controls["searched"].value)[new_labels > 0]
            controls.slide_to(slider, np.mean(malignant >= event.at[0]))

    models = {"svm_pipeline": False, "svm_search": True}
    explorer = Explorer(
        draw,
        {"wanted": slider, "searched": controls.switch("Model", searched, models)},
        on_mouse=on_mouse,
        about="Your model's scores for 369 tumours, in a malignant row and a benign row. Those "
        "from your threshold rightward are flagged.",
        tip="Drag across the picture to ask for the recall at that score.",
        size=(540, 330),
    )
    return explorer
