"""A linear SVM on text: each word's part in the score."""

import re
from functools import cache

import ipywidgets as widgets
import numpy as np
from matplotlib.axes import Axes
from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.pipeline import Pipeline, make_pipeline
from sklearn.svm import LinearSVC

from svmlib import plots, texts
from svmlib.arrays import Matrix, Vector
from svmlib.explore import controls
from svmlib.explore.live import Explorer
from svmlib.explore.pointer import PointerEvent
from svmlib.explore.readout import Readout, number

ROWS = 8
MAX_BAR = 2.5  # The bars on show run from −MAX_BAR to MAX_BAR.
MAX_WORD_LENGTH = 18
WINNER = "the winner"


@cache
def docstring_classifier() -> Pipeline:
    return make_pipeline(TfidfVectorizer(), LinearSVC(random_state=0)).fit(*texts.docstrings())


def weights_by_class(svm: LinearSVC) -> tuple[Matrix, Vector]:
    """A w and a b for each class. With two classes the SVM keeps only those of the second."""
    if len(svm.classes_) > 2:
        return svm.coef_, svm.intercept_
    return np.vstack([-svm.coef_, svm.coef_]), np.append(-svm.intercept_, svm.intercept_)


def draw_word_bars(ax: Axes, parts: dict[str, float]) -> None:
    """A bar for each word, from the top down, with the word on the other side of the axis."""
    values = np.array(list(parts.values()))
    ends = np.column_stack([values, np.arange(len(values))])
    for shown, colour, label in (
        (values >= 0, plots.BLUE, "for"),
        (values < 0, plots.ORANGE, "against"),
    ):
        style = {"color": colour, "linewidth": 11, "solid_capstyle": "butt"}
        plots.links(ax, ends[shown] * (0, 1), ends[shown], label=label, **style)
    for row, (word, part) in enumerate(parts.items()):
        offset, side = (-6, "right") if part >= 0 else (6, "left")
        caption = f"{word[:MAX_WORD_LENGTH]}  {number(part)}"
        plots.note(ax, (0, row), caption, (offset, 0), ha=side, va="center", parse_math=False)


def words(
    text: str = "Draw the samples of an array as a line",
    bars_for: str = WINNER,
    model: Pipeline | None = None,
) -> Explorer:
    """Type a text and see which words decide its class.

    `model` is a fitted TfidfVectorizer followed by a LinearSVC. Without one, texts are sorted by
    the library whose docstrings they resemble.
    """
    vectoriser, svm = (docstring_classifier() if model is None else model).named_steps.values()
    vocabulary, classes = vectoriser.get_feature_names_out(), list(map(str, svm.classes_))
    ws, bs = weights_by_class(svm)
    box = widgets.Text(text, description="Text", layout={"width": "100%"})
    picker = controls.switch("Bars for", bars_for, {name: name for name in (WINNER, *classes)})

    def backdrop(ax: Axes) -> None:
        limits = (-MAX_BAR, MAX_BAR), (ROWS - 0.4, -0.6)
        plots.frame(ax, *limits, "the word's part in the score", equal=False)
        ax.set_yticks([])
        plots.cursor(ax, 0)

    def explain(text: str, bars_for: str) -> tuple[Vector, int, dict[str, float]]:
        """Each class's score, the class that has the bars, and its strongest words' parts."""
        features = vectoriser.transform([text])
        parts = ws[:, features.indices] * features.data
        scores = parts.sum(axis=1) + bs
        chosen = int(scores.argmax()) if bars_for == WINNER else classes.index(bars_for)
        # Words that always occur together tie, and then keep their order in the vocabulary.
        strongest = np.argsort(-np.abs(parts[chosen]).round(9), kind="stable")[:ROWS]
        shown = vocabulary[features.indices[strongest]]
        return scores, chosen, dict(zip(shown, parts[chosen, strongest], strict=True))

    def draw(ax: Axes, text: str, bars_for: str) -> Readout:
        scores, chosen, on_show = explain(text, bars_for)
        draw_word_bars(ax, on_show)
        figures = {"Predicted": classes[scores.argmax()]}
        figures |= {f"{name} score": number(f) for name, f in zip(classes, scores, strict=True)}
        if not on_show:
            return Readout(figures, "The model knows no word of this text, so each score is its b.")
        sums = f"the words add {number(scores[chosen] - bs[chosen])}, and b is {number(bs[chosen])}"
        return Readout(figures, f"The bars are for {classes[chosen]}: {sums}.")

    def delete_word(event: PointerEvent) -> None:
        row, on_show = round(event.at[1]), list(explain(box.value, picker.value)[2])
        if event.action == "press" and 0 <= row < len(on_show):
            rest = re.sub(rf"\b{re.escape(on_show[row])}\b", "", box.value, flags=re.IGNORECASE)
            box.value = " ".join(rest.split())

    return Explorer(
        draw,
        {"text": box, "bars_for": picker},
        backdrop=backdrop,
        on_mouse=delete_word,
        about="A bar for each of the strongest words of the text. It points right if the word "
        "raises the score of the class, and left if it lowers it.",
        tip="Type in the box. Click a bar to delete its word from the text.",
        size=(500, 320),
    )
