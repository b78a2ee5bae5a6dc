"""The explorer in which 45 machines vote on a handwritten digit."""

from itertools import cycle

import numpy as np
from matplotlib.axes import Axes

from svmlib import one_vs_one, plots
from svmlib.explore.digit_pad import DigitPad, digits, draw_bars
from svmlib.explore.live import Explorer
from svmlib.explore.readout import Readout, number


def digit_votes(digit: int = 3, sample: int = 1) -> Explorer:
    """Draw a digit, or pick one that the machines were not trained on, and see the votes."""
    training, (held_out, labels) = digits()
    model = one_vs_one(*training)
    misread = cycle(np.flatnonzero(model.predict(held_out) != labels).tolist())
    pad = DigitPad(digit, sample)

    def draw(left: Axes, middle: Axes, right: Axes, digit: int, sample: int) -> Readout:
        plots.frame(right, (-0.7, 9.7), (0, 9.4), "digit", title="Votes", equal=False)
        pixels = pad.show(left, middle, digit, sample)
        votes = model.votes(pixels)
        winner, second = np.argsort(-votes, kind="stable")[:2].tolist()
        draw_bars(right, votes, winner)
        duel = model.machines[model.pairs.index((min(winner, second), max(winner, second)))]
        figures = {
            "Read as": winner,
            "Its votes": f"{votes[winner]} of 9",
            "Runner-up": f"{second}, with {votes[second]}",
            "Score in their duel": number(float(duel.score(pixels)) * np.sign(second - winner)),
        }
        tie = "A tie, which goes to the smaller digit. " if votes[winner] == votes[second] else ""
        if pad.strokes_at(digit, sample):
            return Readout(figures, tie + "Add more strokes, or wipe the pad and draw another.")
        verdict = "Right." if winner == digit else f"Wrong: the label is {digit}."
        return Readout(figures, tie + verdict)

    return Explorer(
        draw,
        pad.sliders,
        on_mouse=pad.on_mouse,
        pointer_panels=[0],
        buttons={"Wipe the pad": pad.wipe, "Show a mistake": lambda: pad.pick(next(misread))},
        backdrop=lambda *axes: axes[2].set(xticks=range(10), yticks=range(0, 10, 3)),
        about="A pad to draw on, a digit as 8 by 8 pixels, and a bar for each digit that shows "
        "how many of its nine duels it won.",
        tip="Draw a digit on the pad. Right-click to wipe the pad.",
        panels=(1.45, 0.85, 1.1),
        size=(720, 310),
    )
