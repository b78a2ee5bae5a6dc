"""The layout of the explorers that play an optimiser's steps."""

from collections.abc import Callable, Mapping

import ipywidgets as widgets

from svmlib.explore.controls import Player, follow
from svmlib.explore.live import Explorer
from svmlib.explore.readout import Readout


def playback(
    draw: Callable[..., Readout],
    controls: Mapping[str, widgets.ValueWidget],
    about: str,
    left_width: float = 1.2,
    height: int = 350,
) -> Explorer:
    """An explorer of two panels. A drag across the right one moves the `Player` in `controls`."""
    (player,) = (control for control in controls.values() if isinstance(control, Player))
    return Explorer(
        draw,
        controls,
        on_mouse=follow(player),
        pointer_panels=[1],
        about=about,
        tip="Press ▶ to play, or drag across the graph on the right.",
        panels=(left_width, 1),
        size=(720, height),
    )
