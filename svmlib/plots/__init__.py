"""Matplotlib drawings of points and models, in the one look that the whole course shares."""

from svmlib.plots.contours import field, grid, shade
from svmlib.plots.linear import line, street
from svmlib.plots.marks import SIGNS, arrow, classes, cursor, dots, links, note, points, rings, tag
from svmlib.plots.still import picture
from svmlib.plots.style import (
    AMBER,
    BLUE,
    GREEN,
    GREY,
    INK,
    ORANGE,
    PINK,
    frame,
    log_axis,
    study_frame,
)

__all__ = [
    "AMBER",
    "BLUE",
    "GREEN",
    "GREY",
    "INK",
    "ORANGE",
    "PINK",
    "SIGNS",
    "arrow",
    "classes",
    "cursor",
    "dots",
    "field",
    "frame",
    "grid",
    "line",
    "links",
    "log_axis",
    "note",
    "picture",
    "points",
    "rings",
    "shade",
    "street",
    "study_frame",
    "tag",
]
