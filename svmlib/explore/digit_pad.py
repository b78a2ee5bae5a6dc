"""A digit that the reader draws or picks, as the 64 pixels that scikit-learn's digits have."""

from functools import cache

import numpy as np
from matplotlib.axes import Axes
from matplotlib.collections import PolyCollection
from matplotlib.patches import Rectangle
from numpy.typing import ArrayLike
from sklearn.datasets import load_digits
from sklearn.model_selection import train_test_split

from svmlib import DataError, plots
from svmlib.arrays import Points, Vector
from svmlib.explore import controls
from svmlib.explore.pointer import PointerEvent, mark_surface
from svmlib.explore.samples import Data
from svmlib.plots.style import GREEN, GREY, INK, tint

SAMPLES = 70  # Every digit has at least this many among those held out.
MAX_MOVES = 1000
PEN_DOTS = 160
# The data's digits were scanned at 32 × 32. They fill that height, and have about this much ink.
SCAN = np.stack(np.meshgrid(np.arange(32), np.arange(32)[::-1]), axis=-1).reshape(-1, 2) - 15.5
HEIGHT, MAX_WIDTH, INKED_PIXELS = 26, 16, 310
SQUARE = np.array([(0, 0), (1, 0), (1, 1), (0, 1)])
SQUARES = np.array([SQUARE + (column, 7 - row) for row in range(8) for column in range(8)]) / 8


@cache
def digits() -> tuple[Data, Data]:
    """The training digits and the held-out ones, split as in lesson 6. Pixels run from 0 to 1."""
    pixels, labels = load_digits(return_X_y=True)
    train, held_out = train_test_split(
        np.arange(len(labels)), test_size=0.4, random_state=0, stratify=labels
    )
    return (pixels[train] / 16, labels[train]), (pixels[held_out] / 16, labels[held_out])


def pen_dots(strokes: list[list[Vector]]) -> Points:
    """Evenly spaced dots along the strokes of a pen."""
    paths = [np.array(stroke) @ (1, 1j) for stroke in strokes]
    travelled = [np.cumsum(abs(np.diff(path, prepend=path[0]))) for path in paths]
    gap = sum(way[-1] for way in travelled) / PEN_DOTS or 1
    dots = np.concatenate(
        [
            np.interp(np.arange(0, way[-1] + gap, gap), way, path)
            for way, path in zip(travelled, paths, strict=True)
        ]
    )
    return np.column_stack([dots.real, dots.imag])


def scan(strokes: list[list[Vector]]) -> Vector:
    """Centre, resize and thicken a drawing to look like the data, then shrink it to 8 × 8."""
    dots = pen_dots(strokes)
    width, height = np.ptp(dots, axis=0).clip(1e-3)
    dots = dots - (dots[:, 0].mean(), dots[:, 1].min() + height / 2)
    dots *= min(1.2 * HEIGHT / height, MAX_WIDTH / width), HEIGHT / height
    to_pen = np.min((dots**2).sum(axis=1) - 2 * SCAN @ dots.T, axis=1) + (SCAN**2).sum(axis=1)
    inked = to_pen <= np.sort(to_pen)[INKED_PIXELS]
    return np.ravel(inked.reshape(8, 4, 8, 4).mean(axis=(1, 3)))


class DigitPad:
    """Give the explorer its `sliders` and `on_mouse`. The pad is the first panel."""

    def __init__(self, digit: int, sample: int) -> None:
        self.strokes: list[list[Vector]] = []
        self.wiped = False
        self.sliders = {
            "digit": controls.slider("Digit", digit, 0, 9),
            "sample": controls.slider("Sample", sample, 1, SAMPLES),
        }
        # A drawing replaces the sample at which it was made, so that others can be drawn ahead.
        self.replaces = digit, sample

    def _position(self) -> tuple[int, int]:
        return self.sliders["digit"].value, self.sliders["sample"].value

    def strokes_at(self, digit: int, sample: int) -> list[list[Vector]]:
        return self.strokes if (digit, sample) == self.replaces else []

    def wipe(self, stay_blank: bool = True) -> None:
        self.strokes, self.wiped, self.replaces = [], stay_blank, self._position()

    def pick(self, row: int) -> None:
        """Show the held-out digit in the given row."""
        _, (_, labels) = digits()
        self.wipe(stay_blank=False)
        self.sliders["digit"].value = int(labels[row])
        self.sliders["sample"].value = int(np.sum(labels[: row + 1] == labels[row]))

    def on_mouse(self, event: PointerEvent) -> None:
        if event.action == "remove":
            self.wipe()
            return
        if self._position() != self.replaces:
            self.wipe()
        if sum(map(len, self.strokes)) < MAX_MOVES:
            if event.action == "press" or not self.strokes:
                self.strokes.append([])
            self.strokes[-1].append(event.at)

    def show(self, pad: Axes, small: Axes, digit: int, sample: int) -> Vector:
        """Draw the pad and the 8 × 8 picture, and return the 64 pixels."""
        for ax, title in ((pad, "Draw here"), (small, "What the machines see")):
            plots.frame(ax, (0, 1), (0, 1), title=title)
            ax.set_axis_off()
            ax.add_artist(Rectangle((0, 0), 1, 1, fill=False, color=GREY, clip_on=False))
        mark_surface(pad, "ink")
        strokes = self.strokes_at(digit, sample)
        for stroke in strokes:
            pen = {"marker": "o", "markevery": [0], "markersize": 6, "solid_capstyle": "round"}
            plots.dots(pad, stroke, linestyle="-", linewidth=7, color=INK, **pen)
        if strokes:
            pixels = scan(strokes)
        elif self.wiped and (digit, sample) == self.replaces:
            raise DataError("Draw a digit, or move a slider to pick one.")
        else:
            _, (held_out, labels) = digits()
            pixels = held_out[labels == digit][sample - 1]
        shades = [tint(INK, pixel) for pixel in pixels]
        small.add_artist(PolyCollection(list(SQUARES), color=shades, linewidth=0.3, zorder=0))
        return pixels


def draw_bars(ax: Axes, heights: ArrayLike, winner: int) -> None:
    """A bar for each of the ten digits, the winner's in green."""
    tops = np.column_stack([np.arange(10), heights])
    for rows, colour in ((slice(None), tint(GREY, 0.55)), (winner, GREEN)):
        plots.links(ax, tops[rows] * (1, 0), tops[rows], color=colour, lw=9, solid_capstyle="butt")
