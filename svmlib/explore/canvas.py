"""One kept Agg figure that is redrawn many times a second.

Axes, ticks and legend cost far more to draw than the data, so they are kept as a background and
drawn again only when they change.
"""

import io
from collections.abc import Hashable, Sequence
from threading import RLock
from typing import Any

from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.figure import Figure
from PIL import Image

from svmlib.plots.style import DPI, drawn_on, labelled, legend, style_axes

PIXEL_RATIO = 1.5  # Pixels drawn for each pixel of the page.
LEFT, RIGHT, TOP, BOTTOM, GAP = 62, 20, 42, 46, 68
MAX_BACKGROUNDS = 3

# Jupyter may run a cell and a widget's callback in two threads, and Matplotlib's fonts are shared.
DRAWING_LOCK = RLock()


def background_key(ax: Axes) -> Hashable:
    """All that the background of one panel depends on."""
    return ax.axis(), ax.axison, ax.get_aspect(), ax.get_xlabel(), ax.get_ylabel(), ax.get_title()


class Canvas:
    """A row of panels, with the given relative widths, in a picture of fixed size."""

    def __init__(self, size: tuple[int, int], widths: Sequence[float]) -> None:
        width, height = size
        self.figure = Figure((width / DPI, height / DPI), dpi=DPI * PIXEL_RATIO, facecolor="white")
        self.agg = FigureCanvasAgg(self.figure)
        panel = (width - LEFT - RIGHT - GAP * (len(widths) - 1)) / len(widths)
        title = 10 if len(widths) > 1 else 0
        layout = {
            "left": LEFT / width,
            "right": 1 - RIGHT / width,
            "bottom": BOTTOM / height,
            "top": 1 - (TOP + title) / height,
            "wspace": GAP / panel,
            "width_ratios": widths,
        }
        self.axes = list(self.figure.subplots(1, len(widths), squeeze=False, gridspec_kw=layout)[0])
        for ax in self.axes:
            style_axes(ax)
        self._kept: set[Artist] = set()
        self._backgrounds: dict[Hashable, Any] = {}

    def keep(self) -> None:
        """Make all that has been drawn so far a part of the background."""
        self._kept = set(drawn_on(self.axes))

    def _foreground(self) -> list[Artist]:
        return [artist for artist in drawn_on(self.axes) if artist not in self._kept]

    def clear(self) -> None:
        for artist in self._foreground():
            artist.remove()
        for ax in self.axes:
            ax.containers.clear()

    def paint(self) -> None:
        """Turn what has been drawn on the axes into pixels."""
        drawing = self._foreground()
        entries = labelled(drawn_on(self.axes))
        key = (*entries, *map(background_key, self.axes))
        if key not in self._backgrounds:
            if len(self._backgrounds) == MAX_BACKGROUNDS:
                self._backgrounds.popitem()
            self._backgrounds[key] = self._paint_background(drawing, entries)
        self.agg.restore_region(self._backgrounds[key])
        for ax in self.axes:
            ax.apply_aspect()
        renderer = self.agg.get_renderer()
        for artist in sorted(drawing, key=Artist.get_zorder):
            artist.draw(renderer)

    def _paint_background(self, drawing: list[Artist], entries: dict[str, Artist]) -> Any:
        self.figure.legends.clear()
        if entries:
            legend(self.figure, entries, loc="upper center")
        for artist in drawing:
            artist.set_visible(False)
        self.agg.draw()
        for artist in drawing:
            artist.set_visible(True)
        return self.agg.copy_from_bbox(self.figure.bbox)

    def _pixels(self) -> Image.Image:
        size = self.agg.get_width_height()
        return Image.frombuffer("RGBX", size, self.agg.buffer_rgba(), "raw", "RGBX", 0, 1)

    def jpeg(self) -> bytes:
        """The picture in the format that is quickest to encode."""
        out = io.BytesIO()
        self._pixels().save(out, "jpeg", quality=82)
        return out.getvalue()

    def png(self) -> bytes:
        out = io.BytesIO()
        self._pixels().convert("RGB").save(out, "png", compress_level=3)
        return out.getvalue()
