"""A rare class: where to cut the scores, and what class weights do to them."""

import numpy as np
from matplotlib.axes import Axes
from sklearn.datasets import load_diabetes
from sklearn.model_selection import cross_val_predict
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler
from sklearn.svm import SVC

from svmlib import plots
from svmlib.arrays import Labels, Vector
from svmlib.explore import controls
from svmlib.explore.live import Explorer
from svmlib.explore.readout import Readout
from svmlib.plots.style import BLUE, tint

SEVERE = 250
MAX_SCORE = 2.5  # The scores on show run from −MAX_SCORE to MAX_SCORE.


def patient_scores(class_weight: str | None) -> tuple[Vector, Labels]:
    """The diabetes patients' cross-validated scores, and their labels: +1 for a severe case."""
    table, progression = load_diabetes(return_X_y=True, scaled=False)
    labels = np.where(progression > SEVERE, 1, -1)
    model = make_pipeline(StandardScaler(), SVC(class_weight=class_weight))
    return cross_val_predict(model, table, labels, method="decision_function"), labels


def score_frame(ax: Axes, names: tuple[str, str], reach: float) -> None:
    """Scores across, and a row for each class."""
    plots.frame(ax, (-reach, reach), (-2.2, 2.2), "score", equal=False)
    ax.set_yticks([1, -1], names, rotation=90, va="center")


def draw_threshold(
    ax: Axes, scores: Vector, labels: Labels, threshold: float, names: tuple[str, str]
) -> None:
    """Each case at its score, in its class's row, and the threshold from which it is flagged."""
    jitter = np.random.default_rng(0).uniform(-0.75, 0.75, len(scores))
    ax.axvspan(threshold, ax.get_xlim()[1], color=tint(BLUE, 0.14), lw=0, zorder=0, label="flagged")
    plots.points(ax, np.column_stack([scores, labels + jitter]), labels, names, size=5.5)
    plots.line(ax, (1, 0), -threshold, label="threshold", zorder=5)


def threshold(threshold: float = 0.0, balanced: bool = False) -> Explorer:
    """Flag the patients whose cross-validated score reaches a threshold."""
    (plain, labels), (weighted, _) = patient_scores(None), patient_scores("balanced")
    scores = {False: plain, True: weighted}
    slider = controls.slider("Threshold", threshold, -MAX_SCORE, MAX_SCORE, 0.1)
    names, severe = ("severe", "milder"), labels > 0

    def draw(ax: Axes, threshold: float, balanced: bool) -> Readout:
        draw_threshold(ax, scores[balanced], labels, threshold, names)
        flagged = scores[balanced] >= threshold
        caught, alarms = np.sum(flagged & severe), np.sum(flagged & ~severe)
        figures = {
            "Accuracy": f"{np.mean(flagged == severe):.0%}",
            "Recall": f"{caught / severe.sum():.0%}",
            "Precision": f"{caught / flagged.sum():.0%}" if flagged.any() else "nobody flagged",
        }
        counts = f"Caught: {caught}. Missed: {severe.sum() - caught}. False alarms: {alarms}."
        return Readout(figures, counts)

    return Explorer(
        draw,
        {
            "threshold": slider,
            "balanced": controls.switch(
                "Class weights", balanced, {"none": False, "balanced": True}
            ),
        },
        backdrop=lambda ax: score_frame(ax, names, MAX_SCORE),
        on_mouse=controls.follow(slider),
        about="The scores of 442 patients, in a row of severe cases and a crowded row of milder "
        "ones. The rows overlap. Everyone to the right of a threshold is flagged.",
        tip="Drag across the picture to move the threshold.",
        size=(540, 330),
    )
