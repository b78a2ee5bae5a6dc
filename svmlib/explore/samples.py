"""Two columns of a table, made ready for a picture: split, sampled, and given axes that fit."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
from matplotlib.axes import Axes

from svmlib import DataError, plots
from svmlib.arrays import Indices, Labels, Points, Vector
from svmlib.explore.tables import LabelledTable, read_table
from svmlib.plots.style import Limits

Data = tuple[Points, Labels]

HELD_OUT = 0.3
MIN_ROWS_TO_SPLIT = 20
MAX_VALIDATION = 1000
MAX_EXAMPLE_ROWS = 250  # An explorer may fit dozens of models before its first picture.
SPREADS, MAX_MEAN = (0.1, 10), 30  # The units that suit the lessons' ranges of C and γ.
MAX_LEGEND_LENGTH = 72


@dataclass(frozen=True)
class Sample:
    """Points with two features, and how to show them. `note` says what was left out or changed."""

    training: Data
    validation: Data
    window: tuple[Limits, Limits]
    axis_names: tuple[str, str] = ("x₁", "x₂")
    class_names: Sequence[str] = plots.SIGNS
    note: str = ""

    def frame(self, ax: Axes, title: str = "", equal: bool = True) -> None:
        across, upward = (label_text(name, 36) for name in self.axis_names)
        plots.frame(ax, *self.window, across, upward, title=title, equal=equal)


def label_text(text: str, max_length: int) -> str:
    """The text cut to length, in a form that Matplotlib neither hides nor reads as maths."""
    text = " ".join(text.split())
    if len(text) > max_length:
        text = f"{text[: max_length // 2]}…{text[-((max_length - 1) // 2) :]}"
    return " " * text.startswith("_") + text.replace("$", r"\$")


def legend_names(classes: Sequence[str]) -> list[str]:
    """A short name for each class, numbered if two would be the same."""
    names = [label_text(name, min(24, MAX_LEGEND_LENGTH // len(classes))) for name in classes]
    if len(set(names)) == len(names):
        return names
    return [f"{place} {name}" for place, name in enumerate(names, 1)]


def fitting_window(points: Points, equal: bool) -> tuple[Limits, Limits]:
    """Limits a little beyond the points. With equal scales, the window is also 5 wide by 4 high."""
    middle = (points.min(axis=0) + points.max(axis=0)) / 2
    reach = 0.56 * np.ptp(points, axis=0)
    reach = np.where(reach > 0, reach, np.maximum(1, np.abs(middle) / 10))
    if equal:
        reach = np.max(reach / (5, 4)) * np.array([5, 4])
    (left, bottom), (right, top) = middle - reach, middle + reach
    return (left, right), (bottom, top)


def mean_and_spread(points: Points) -> tuple[Vector, Vector]:
    """What standardising subtracts and divides by. A constant column is divided by 1."""
    return points.mean(axis=0), np.where(np.ptp(points, axis=0) > 0, points.std(axis=0), 1)


def split(labels: Labels, held_out: float, max_training: int) -> tuple[Indices, Indices]:
    """The training rows and the validation rows, each with the classes in their proportions."""
    rng = np.random.default_rng(0)
    training, validation = [], []
    for label in np.unique(labels):
        rows = rng.permutation(np.flatnonzero(labels == label))
        share, held = len(rows) / len(labels), int(held_out * len(rows))
        validation.append(rows[:held][: max(1, round(share * MAX_VALIDATION))])
        training.append(rows[held:][: max(1, round(share * max_training))])
    return np.sort(np.concatenate(training)), np.sort(np.concatenate(validation))


def sample_of(
    table: LabelledTable, x: str, y: str, max_training: int, validate: bool = True
) -> Sample:
    """The rows that have both columns. The same table always gives the same sample."""
    points = np.column_stack([table.columns[x], table.columns[y]])
    gaps = np.isnan(points)
    complete = ~gaps.any(axis=1)
    points, labels = points[complete], table.labels[complete]
    if len(np.unique(labels)) < 2:
        raise DataError(f"Fewer than two classes have rows with both {x!r} and {y!r}.")
    held_out = HELD_OUT if validate and len(points) >= MIN_ROWS_TO_SPLIT else 0
    training, validation = split(labels, held_out, max_training)

    checked = f" and validated on {len(validation):,} others" if held_out else ""
    notes = [f"Trained on {len(training):,} rows{checked}."]
    if len(training) + len(validation) < len(points):
        notes.append(f"For speed, these are a random sample of {len(points):,}.")
    missing = {repr(x): gaps[:, 0].sum(), repr(y): gaps[:, 1].sum(), "label": table.unlabelled}
    if counts := [f"{count:,} with no {name}" for name, count in missing.items() if count]:
        notes.append(f"Rows left out: {', '.join(counts)}.")
    return Sample(
        (points[training], labels[training]),
        (points[validation], labels[validation]),
        fitting_window(points[np.append(training, validation)], equal=False),
        (x, y),
        legend_names(table.classes),
        " ".join(notes),
    )


def columns_left_out(table: LabelledTable) -> str:
    """A sentence that names the first few columns that cannot be drawn, if there are any."""
    named, rest = table.unusable[:3], len(table.unusable[3:])
    return f"Columns left out: {'; '.join(named + [f'{rest} more'] * bool(rest))}." * bool(named)


def two_class_sample(points: Any, labels: Any, validate: bool) -> Sample:
    """A user's example for a lesson's explorer. The class that sorts last gets the label +1."""
    table = read_table(points, labels)
    if len(table.columns) > 2 or len(table.classes) > 2:
        raise DataError(
            f"This explorer takes two columns and two classes, not {len(table.columns)} and "
            f"{len(table.classes)}. explore.playground(points, labels) takes more."
        )
    x, y = table.columns
    sample = sample_of(table, x, y, MAX_EXAMPLE_ROWS, validate)
    notes = [sample.note, columns_left_out(table)]
    mean, spread = mean_and_spread(sample.training[0])
    if SPREADS[0] <= spread.min() <= spread.max() <= SPREADS[1] and abs(mean).max() <= MAX_MEAN:
        mean, spread = np.zeros(2), np.ones(2)
    else:
        x, y = f"{x}, standardised", f"{y}, standardised"
        notes.append("The columns were standardised, since their units do not suit the sliders.")
    training, validation = (
        ((rows - mean) / spread, 2 * classes - 1)
        for rows, classes in (sample.training, sample.validation)
    )
    negative, positive = sample.class_names
    return Sample(
        training,
        validation,
        fitting_window(np.vstack([training[0], validation[0]]), equal=True),
        (x, y),
        (f"{positive} (+1)", f"{negative} (−1)"),
        " ".join(filter(None, notes)),
    )


def sample_or_default(default: Sample, points: Any, labels: Any, validate: bool = True) -> Sample:
    """A user's example if one is given, and otherwise the lesson's."""
    if points is None and labels is None:
        return default
    return two_class_sample(points, labels, validate)


def validated_sample(default: Sample, points: Any, labels: Any) -> Sample:
    """`sample_or_default`, or a DataError if it is too small for any row to be held out."""
    sample = sample_or_default(default, points, labels)
    if not len(sample.validation[0]):
        raise DataError(
            f"This explorer holds rows out for validation, so it needs {MIN_ROWS_TO_SPLIT} "
            f"complete rows or more, not {len(sample.training[0])}."
        )
    return sample
