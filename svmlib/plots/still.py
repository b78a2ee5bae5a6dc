"""Pictures that do not move, each with a text alternative."""

import io
from base64 import b64encode
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from IPython.display import display
from matplotlib.figure import Figure

from svmlib.frontend.pictures import image_html
from svmlib.plots.style import DPI, drawn_on, labelled, legend, style_axes


@contextmanager
def picture(
    about: str, panels: int | tuple[int, int] = 1, size: tuple[int, int] = (520, 400)
) -> Iterator[Any]:
    """Give axes to draw on, then show them. `about` says in words what the picture shows.

    `panels` is a number of columns, or (rows, columns). `size` is in pixels. Whatever is drawn
    with a `label` enters the legend.
    """
    width, height = size
    figure = Figure((width / DPI, height / DPI), dpi=2 * DPI, layout="compressed")
    rows, columns = (1, panels) if isinstance(panels, int) else panels
    axes = figure.subplots(rows, columns)
    for ax in figure.axes:
        style_axes(ax)
    yield axes
    if entries := labelled(drawn_on(figure.axes)):
        legend(figure, entries, loc="outside upper center")
    png = io.BytesIO()
    figure.savefig(png, format="png", dpi="figure", facecolor="white")
    encoded = b64encode(png.getvalue()).decode()
    page = image_html(encoded, about, width)
    display({"text/html": page, "image/png": encoded, "text/plain": about}, raw=True)
