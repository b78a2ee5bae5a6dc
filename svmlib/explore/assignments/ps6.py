"""Assignment 6: a classifier of handwritten digits, put together by the student's functions."""

from functools import cache, partial
from itertools import combinations
from typing import Any

import numpy as np
from matplotlib.axes import Axes

from svmlib import DataError, fit, plots
from svmlib.arrays import Labels, Matrix, Points, Vector
from svmlib.checks.challenges.readers import array_of
from svmlib.explore import controls
from svmlib.explore.assignments.guard import RUN_AGAIN, Function, guarded
from svmlib.explore.digit_pad import DigitPad, digits, draw_bars
from svmlib.explore.live import Explorer
from svmlib.explore.readout import Readout, Table

DIGITS = range(10)
REST, PAIRS = "one-vs-rest", "one-vs-one"
TESTED = 300  # Few enough to score in plain Python.


def read_problem(value: Any) -> tuple[Points, Labels]:
    points, signs = value
    return array_of(-1, 64)(points), array_of(len(points))(signs)


def read_digit(value: Any) -> int:
    return DIGITS.index(np.asarray(value).item())


def fit_machines(problems: list[tuple[Points, Labels]], made_by: str) -> tuple[Matrix, Vector]:
    """The w and the b of a machine for each two-class problem."""
    try:
        machines = [fit(points, signs) for points, signs in problems]
    except DataError:
        raise DataError(f"No machine can learn from your {made_by}. Mend it, {RUN_AGAIN}") from None
    return np.array([each.w for each in machines]), np.array([each.b for each in machines])


def confusion_table(counts: Matrix) -> Table:
    rows = [
        (f"true {digit}", *(f"{count:g}" if count else "·" for count in row))
        for digit, row in enumerate(counts)
    ]
    return Table(("read as", *map(str, DIGITS)), rows)


def your_votes(
    rest_labels: Function,
    predict_ovr: Function,
    duel_data: Function,
    vote_counts: Function,
    predict_ovo: Function,
    confusion: Function,
    strategy: str = PAIRS,
    digit: int = 3,
    sample: int = 1,
) -> Explorer:
    """Draw or pick a digit, and your functions read it."""
    (points, labels), held_out = digits()
    new_points, new_labels = (array[:TESTED] for array in held_out)
    pad = DigitPad(digit, sample)

    @cache
    def classifier(strategy: str) -> tuple[Matrix, Vector, Function]:
        """The machines, trained on your data, and your function that reads a digit with them."""
        if strategy == REST:
            signs = guarded(rest_labels, array_of(len(labels)))
            problems = [(points, signs(labels, chosen)) for chosen in DIGITS]
            ws, bs = fit_machines(problems, "rest_labels")
            return ws, bs, partial(guarded(predict_ovr, read_digit), ws, bs)
        duel = partial(guarded(duel_data, read_problem), points, labels)
        ws, bs = fit_machines([duel(*pair) for pair in combinations(DIGITS, 2)], "duel_data")
        return ws, bs, partial(guarded(predict_ovo, read_digit), ws, bs, len(DIGITS))

    @cache
    def counts(strategy: str) -> Matrix:
        *_, read = classifier(strategy)
        tally = guarded(confusion, array_of(10, 10))
        table: Matrix = tally(new_labels, [read(x) for x in new_points], list(DIGITS))
        return table

    def draw(
        left: Axes, middle: Axes, right: Axes, strategy: str, digit: int, sample: int
    ) -> Readout:
        limits, title = ((-9, 5), "Scores") if strategy == REST else ((0, 9.4), "Your votes")
        plots.frame(right, (-0.7, 9.7), limits, "digit", title=title, equal=False)
        pixels = pad.show(left, middle, digit, sample)
        ws, bs, read = classifier(strategy)
        heights = ws @ pixels + bs
        if strategy == PAIRS:
            heights = guarded(vote_counts, array_of(10))(heights, len(DIGITS))
        winner, table = read(pixels), counts(strategy)
        draw_bars(right, heights, winner)
        figures = {
            "Your code reads": winner,
            "Machines": len(bs),
            "Right in the table": f"{table.trace():g} of {TESTED}",
        }
        return Readout(figures, table=confusion_table(table))

    return Explorer(
        draw,
        {"strategy": controls.switch("Strategy", strategy, {REST: REST, PAIRS: PAIRS})}
        | pad.sliders,
        on_mouse=pad.on_mouse,
        pointer_panels=[0],
        buttons={"Wipe the pad": pad.wipe},
        backdrop=lambda *axes: axes[2].set_xticks(DIGITS),
        about="A pad to draw on, a digit as 8 by 8 pixels, and each digit's votes or score.",
        tip="Draw a digit on the pad. Right-click to wipe the pad.",
        panels=(1.45, 0.85, 1.1),
        size=(720, 310),
    )
