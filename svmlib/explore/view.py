"""The kernel's side of an explorer's widget. `link.js` is the other side.

The browser sends numbered batches of events, and asks ahead for frames at nearby stops. A frame's
id is a version and the stop of each slider and switch. Any other change makes a new version, so a
frame with the right id is never stale.
"""

import asyncio
import re
from collections import deque
from collections.abc import Sequence
from importlib.resources import files
from typing import TYPE_CHECKING, Any

import anywidget
import ipywidgets as widgets
from traitlets import Dict

from svmlib import frontend
from svmlib.explore import fields
from svmlib.explore.canvas import DRAWING_LOCK
from svmlib.frontend.pictures import DARK_THEME
from svmlib.time_limit import OutOfTime, run_within

if TYPE_CHECKING:
    from svmlib.explore.live import Explorer, Frame

PAUSE_SECONDS = 0.002  # Between two frames, for the kernel to read any waiting event.
IDLE_SECONDS = 0.4  # After so long without an event, the saved picture is brought up to date.
MAX_AHEAD_SECONDS = 0.3  # A `draw` that takes more processor time is not called ahead.
GIVE_UP_SECONDS = 3.0


def read(*names: str) -> str:
    return "\n".join(files(__package__).joinpath(name).read_text("utf-8") for name in names)


def for_touch(tip: str) -> str:
    """The tip as it applies to a finger, which taps and has no right button."""
    tip = re.sub(r" ?Right-click[^.]*\.", "", tip)
    return re.sub(r"\bclick", "tap", tip).replace("Click", "Tap")


class LiveView(anywidget.AnyWidget):
    """Draws an explorer's controls, picture and readout."""

    _esm = frontend.SCRIPT + read("link.js", "fields.js", "pointer.js", "live.js")
    _css = read("live.css") + DARK_THEME
    setup = Dict().tag(sync=True)
    state = Dict().tag(sync=True)

    def __init__(
        self, explorer: "Explorer", controls: Sequence[widgets.Widget], tip: str, pointing: str
    ) -> None:
        self.explorer, self.fields = explorer, list(controls)
        self.stepped = {
            name: control
            for name, control in explorer.controls.items()
            if fields.has_stops(control)
        }
        super().__init__(
            setup={
                "about": explorer.about,
                "size": explorer.size,
                "tips": {"mouse": tip, "touch": for_touch(tip)},
                "pointing": pointing,
                "pointerPanels": explorer.pointer_panels,
                "stepped": [self.fields.index(control) for control in self.stepped.values()],
            }
        )
        self.version = self._answered = self._turn = 0
        self._is_frame_due = False
        self._is_deterministic = self._is_quick = True
        self._asked: deque[list[str]] = deque()
        self._sent: dict[str, int] = {}
        self.on_msg(lambda _widget, message, _buffers: self.receive(message))

    def invalidate(self) -> None:
        """Make every frame that the browser holds useless."""
        self.version += 1
        self._asked.clear()
        self._sent.clear()

    def show(self) -> None:
        """Draw the current frame and send it. The events are answered even if `draw` fails."""
        self._is_frame_due = False
        try:
            drawn = self.explorer.refresh()
        except Exception as error:
            self._publish(None, f"This picture could not be drawn. {type(error).__name__}: {error}")
            raise
        self._is_quick = drawn.seconds < MAX_AHEAD_SECONDS
        self._publish(self._pack(self._current_id(), drawn) | {"jpeg": drawn.jpeg})
        self._schedule()

    def receive(self, message: dict[str, Any]) -> None:
        with DRAWING_LOCK:
            if "ahead" in message:
                if message["version"] == self.version:
                    self._asked.extend(message["ahead"])
                self._schedule()
                return
            try:
                with self.explorer.held():
                    for event in message["events"]:
                        self._apply(event)
            finally:
                self._answered = message["batch"]
                self._is_frame_due = message["has"] != self._current_id()
                if not self._is_frame_due:
                    self._publish(None)
                self._schedule()

    def _apply(self, event: dict[str, Any]) -> None:
        control = self.fields[event["field"]] if "field" in event else None
        if control not in self.stepped.values():
            self.invalidate()
        if control is None:
            self.explorer.point(**event)
        else:
            fields.enter(control, event["value"])

    def _id(self, stops: Sequence[str]) -> str:
        return "\n".join([str(self.version), *stops])

    def _current_id(self) -> str:
        return self._id([repr(control.value) for control in self.stepped.values()])

    def _pack(self, frame_id: str, frame: "Frame") -> dict[str, Any]:
        self._sent[frame_id] = frame.fingerprint()
        table = frame.readout.table.html() if frame.readout.table else ""
        readout = frame.readout.html()
        return {"id": frame_id, "readout": readout, "table": table, "panels": frame.targets}

    def _publish(self, frame: dict[str, Any] | None, failure: str = "") -> None:
        self.state = {
            "version": self.version,
            "answered": self._answered,
            "fields": [fields.describe(control) for control in self.fields],
            "frame": frame,
            "failure": failure,
        }

    def _schedule(self) -> None:
        """Do the most urgent job soon, after any events that are queued behind this one."""
        self._turn += 1
        if self._is_frame_due:
            delay, job = PAUSE_SECONDS, self.show
        elif self._asked:
            delay, job = PAUSE_SECONDS, self._send_ahead
        else:
            delay, job = IDLE_SECONDS, self._on_idle

        def run(turn: int) -> None:
            with DRAWING_LOCK:
                if turn == self._turn:
                    job()

        try:
            loop = asyncio.get_running_loop()
        except RuntimeError:  # Outside Jupyter nothing is queued.
            loop = None
        if loop:
            loop.call_later(delay, run, self._turn)
        else:
            job()

    def _send_ahead(self) -> None:
        stops = self._asked.popleft()
        if frame := self._draw_ahead(stops):
            self.send(self._pack(self._id(stops), frame), [frame.jpeg])
        else:
            self.send({"id": self._id(stops)})
        self._schedule()

    def _draw_ahead(self, stops: Sequence[str]) -> "Frame | None":
        if not (self._is_quick and self._is_deterministic):
            return None
        try:
            values = {
                name: fields.stops(control)[stop]
                for (name, control), stop in zip(self.stepped.items(), stops, strict=True)
            }
            frame = run_within(GIVE_UP_SECONDS, lambda: self.explorer.frame(**values))
        except OutOfTime:
            self._is_quick = False
            return None
        except Exception:  # The reader sees the error if they do go to that stop.
            return None
        self._is_quick = frame.seconds < MAX_AHEAD_SECONDS
        return frame

    def _on_idle(self) -> None:
        """Catch up with the steps that the browser took alone, and save the picture."""
        if not self.explorer.is_drawn:
            drawn = self.explorer.refresh().fingerprint()
            if self._sent.get(self._current_id(), drawn) != drawn:
                self._is_deterministic = False  # `draw` depends on more than its arguments.
                self.invalidate()
                self.show()
        self.explorer.update_still()
