"""The look of every picture: colours, markers, axes and legend."""

from collections.abc import Iterable
from typing import Any, Literal

from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.colors import to_rgb
from matplotlib.figure import Figure
from matplotlib.ticker import NullLocator

# Okabe and Ito's palette, which stays distinct under the common kinds of colour blindness.
BLUE, ORANGE, GREEN = "#0072b2", "#d55e00", "#009e73"
PINK, AMBER, SKY = "#cc79a7", "#e69f00", "#56b4e9"
INK, GREY, PALE = "#1f2430", "#6b7280", "#e5e7eb"

POSITIVE, NEGATIVE = BLUE, ORANGE
CLASS_COLOURS = (BLUE, ORANGE, GREEN, PINK, AMBER, SKY)
CLASS_MARKERS = ("o", "^", "s", "D", "v", "P")

DPI = 96  # At this resolution a figure's pixel is a pixel of the page.

Limits = tuple[float, float]


def tint(colour: str, strength: float) -> tuple[float, float, float]:
    """The colour thinned with white: strength 0 is white and 1 is the colour itself."""
    red, green, blue = (1 - strength * (1 - part) for part in to_rgb(colour))
    return red, green, blue


def style_axes(ax: Axes) -> None:
    """Give new axes the course's quiet frame, ticks and line colours."""
    ax.spines[:].set_color("#c4c9d2")
    ax.tick_params(which="both", color="#c4c9d2", labelcolor=GREY, labelsize=9)
    ax.xaxis.label.set(color=INK, size=10)
    ax.yaxis.label.set(color=INK, size=10)
    ax.set_prop_cycle(color=CLASS_COLOURS)


def frame(
    ax: Axes,
    xlim: Limits,
    ylim: Limits,
    xlabel: str = "",
    ylabel: str = "",
    *,
    title: str = "",
    equal: bool = True,
) -> None:
    """Fix the window and name the axes. Equal scales keep distances and right angles true."""
    ax.set_xlim(xlim)
    ax.set_ylim(ylim)
    ax.set_xlabel(xlabel)
    ax.set_ylabel(ylabel)
    ax.set_aspect("equal" if equal else "auto")
    ax.set_title(title, size=10, color=INK)


def study_frame(ax: Axes, title: str = "") -> None:
    """The window of the running example."""
    frame(ax, (-0.5, 10.5), (2.2, 10.8), "hours studied", "hours slept", title=title)


def log_axis(ax: Axes, which: Literal["x", "y"] = "x") -> None:
    """Space an axis in factors of ten, with plain numbers on its ticks."""
    axis = ax.xaxis if which == "x" else ax.yaxis
    if axis.get_scale() == "log":
        return
    ax.set(**{f"{which}scale": "log"})
    axis.set_major_formatter("{x:g}")
    axis.set_minor_locator(NullLocator())


def drawn_on(axes: Iterable[Axes]) -> list[Artist]:
    """Everything drawn on the axes, without their own frames, ticks and titles."""
    return [
        artist
        for ax in axes
        for kind in (ax.images, ax.patches, ax.collections, ax.lines, ax.artists, ax.texts)
        for artist in kind
    ]


def labelled(artists: Iterable[Artist]) -> dict[str, Artist]:
    """The artists that belong in a legend, one for each label."""
    by_label = {str(artist.get_label()): artist for artist in artists}
    return {label: artist for label, artist in by_label.items() if label and label[0] != "_"}


def legend(figure: Figure, entries: dict[str, Artist], **place: Any) -> None:
    """One legend for the whole figure, in a single row if it fits and otherwise in two."""
    width = sum(36 + 6.2 * len(label) for label in entries)
    rows = 1 if width < figure.get_figwidth() * DPI else 2
    figure.legend(
        entries.values(),
        entries.keys(),
        ncols=-(-len(entries) // rows),
        frameon=False,
        fontsize=9,
        labelcolor=INK,
        markerscale=0.85,
        handlelength=1.5,
        handletextpad=0.4,
        columnspacing=1.1,
        labelspacing=0.2,
        borderaxespad=0.1,
        **place,
    )
