"""The live figure that every explorer is built on: controls in, a picture and a readout out."""

import time
from base64 import b64encode
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from functools import cache
from typing import Any

import ipywidgets as widgets
from IPython.display import display
from threadpoolctl import ThreadpoolController

from svmlib import DataError, NotConverged, NotSeparable, plots
from svmlib.explore import fields
from svmlib.explore.canvas import DRAWING_LOCK, Canvas
from svmlib.explore.controls import button
from svmlib.explore.editor import TIP, PointEditor
from svmlib.explore.pointer import PointerEvent, locate, mark_handles, targets
from svmlib.explore.readout import Readout
from svmlib.explore.view import LiveView
from svmlib.frontend.pictures import STILL_FOLLOWS, WIDGET
from svmlib.plots.style import GREEN

NO_HARD_MARGIN = "No street fits between the two classes, so there is no hard margin."

thread_pools = cache(ThreadpoolController)


@dataclass(frozen=True)
class Frame:
    """A picture, its numbers, what can be grabbed in it, and the processor time of `draw`."""

    jpeg: bytes
    readout: Readout
    targets: list[dict[str, Any]]
    seconds: float

    def fingerprint(self) -> int:
        return hash((self.jpeg, self.readout.text()))


def widget_view(widget: widgets.Widget) -> dict[str, Any]:
    """The output data that shows a widget."""
    return {WIDGET: {"version_major": 2, "version_minor": 0, "model_id": widget.model_id}}


class Explorer(widgets.VBox):
    """Calls `draw(*axes, **values of the controls)` on every change, and shows the result.

    `draw` starts from empty axes and returns a Readout. If it raises a DataError, whatever it drew
    before is shown with the error's sentence. It is also called ahead, for nearby values of the
    controls, so it should use its arguments and change nothing.

    `about` is the picture's text alternative and `tip` says what the pointer can do. `panels`
    gives the relative widths of the axes, and `pointer_panels` those that answer the pointer,
    if not all do. `size` is in pixels.
    `backdrop(*axes)` draws, once, whatever lies behind every frame and never changes.
    """

    def __init__(
        self,
        draw: Callable[..., Readout],
        controls: Mapping[str, widgets.ValueWidget] | None = None,
        *,
        about: str,
        tip: str = "",
        backdrop: Callable[..., object] | None = None,
        editor: PointEditor | None = None,
        on_mouse: Callable[[PointerEvent], object] | None = None,
        buttons: Mapping[str, Callable[[], object]] | None = None,
        panels: Sequence[float] = (1,),
        pointer_panels: Sequence[int] | None = None,
        size: tuple[int, int] = (496, 410),
    ) -> None:
        self.draw, self.about, self.editor, self.size = draw, about, editor, size
        self.controls = dict(controls or {})
        self.buttons = {name: button(name, act) for name, act in (buttons or {}).items()}
        self.on_mouse = on_mouse or (editor.on_mouse if editor else None)
        self.pointer_panels = list(pointer_panels or range(len(panels) if on_mouse else 1))
        self.canvas = Canvas(size, panels)
        if backdrop:
            with DRAWING_LOCK:
                backdrop(*self.canvas.axes)
            self.canvas.keep()
        self.is_drawn = False  # Whether the canvas shows the controls' present values.
        self._holding = False
        self._still_id, self._still_of = "", 0

        bar = [*self.controls.values(), *self.buttons.values(), *(editor.fields if editor else [])]
        adds = editor and editor.adds
        # What a press does away from any handle.
        pointing = "adds" if adds else "drags" if on_mouse else "handles" if editor else ""
        own = list(filter(fields.is_field, bar))
        self.view = LiveView(self, own, tip or (TIP if adds else ""), pointing)
        others = [control for control in bar if control not in own]
        rows = [widgets.HBox(others).add_class("svm-controls")] if others else []
        super().__init__([*rows, self.view])
        self.add_class("svm-explorer")

        for control in self.controls.values():
            control.observe(lambda _: self._changed(), ["value", "options", "disabled"])
        for pressed in self.buttons.values():
            pressed.on_click(lambda _: self._changed())
        if editor:
            editor.changed = self._changed
        self.redraw()

    @property
    def readout(self) -> Readout:
        return self.shown.readout

    def set(self, **values: Any) -> Readout:
        """Move controls from code, by the names of the explorer's arguments."""
        with self.held():
            for name, value in values.items():
                self.controls[name].value = value
        self.redraw()
        return self.readout

    def touch(self, event: PointerEvent) -> None:
        """Press or drag from code."""
        assert self.on_mouse
        with self.held():
            self.on_mouse(event)
        self.redraw()

    def redraw(self) -> None:
        """Show the picture afresh, since something that `draw` reads has changed."""
        with DRAWING_LOCK:
            self.view.invalidate()
            self.view.show()

    def frame(self, **values: Any) -> Frame:
        """The frame for these values, and the present values of the other controls. None moves."""
        values = {name: control.value for name, control in self.controls.items()} | values
        # Matrices here are small, and waking BLAS's threads costs more than they save.
        with DRAWING_LOCK, thread_pools().limit(limits=1, user_api="blas"):
            self.is_drawn = False
            self.canvas.clear()
            started = time.thread_time()
            try:
                readout = self.draw(*self.canvas.axes, **values)
            except NotSeparable:  # Its own message speaks of C, which the reader may not have met.
                readout = Readout(sentence=NO_HARD_MARGIN)
            except (DataError, NotConverged) as problem:
                readout = Readout(sentence=str(problem))
            seconds = time.thread_time() - started
            if self.editor:
                mark_handles(self.canvas.axes[0], self.editor.points)
                if self.editor.selected is not None:
                    chosen = self.editor.points[self.editor.selected]
                    plots.rings(self.canvas.axes[0], chosen, "", size=22, colour=GREEN)
            self.canvas.paint()
            return Frame(self.canvas.jpeg(), readout, targets(self.canvas), seconds)

    def refresh(self) -> Frame:
        """Draw the frame for the controls' present values, and keep it as `shown`."""
        self.shown = self.frame()
        self.is_drawn = True
        return self.shown

    def point(self, **event: Any) -> None:
        """Pass a pointer event from the browser to `on_mouse`."""
        assert self.on_mouse
        if event["action"] != "drag" and not self.is_drawn:
            self.refresh()  # A frame drawn ahead may have left other limits on the axes.
        self.on_mouse(locate(self.canvas, **event))

    @contextmanager
    def held(self) -> Iterator[None]:
        """Let several controls change without a picture for each."""
        before, self._holding = self._holding, True
        try:
            yield
        finally:
            self._holding = before

    def _changed(self) -> None:
        self.is_drawn = False
        if not self._holding:
            self.redraw()

    def _ipython_display_(self, **_: Any) -> None:
        """Show the widget, and after it a still picture for viewers that cannot run it."""
        about = {STILL_FOLLOWS: True}
        display(widget_view(self), metadata=about, raw=True)
        if not self._still_id:
            # Wherever widgets run, this empty one is shown in place of the still.
            self._cover = widgets.Box(layout={"display": "none"})
            self._still_id = self._cover.model_id
        self._display_still(update=False)

    def update_still(self) -> None:
        """Put the present picture in the notebook, so that it is the one that is saved."""
        if self._still_id and self._still_of != self.shown.fingerprint():
            self._display_still(update=True)

    def _display_still(self, update: bool) -> None:
        with DRAWING_LOCK:
            if not self.is_drawn:
                self.refresh()
            png, self._still_of = self.canvas.png(), self.shown.fingerprint()
        still = widget_view(self._cover) | {
            "image/png": b64encode(png).decode(),
            "text/plain": f"{self.about}\n{self.readout.text()}",
        }
        about = {"image/png": {"width": self.size[0], "alt": self.about}}
        display(still, metadata=about, raw=True, display_id=self._still_id, update=update)
