"""Points that the reader can add, drag and delete, by pointer or by keyboard."""

from collections.abc import Callable, Mapping

import ipywidgets as widgets
import numpy as np
from numpy.typing import ArrayLike

from svmlib.arrays import Points
from svmlib.explore import controls
from svmlib.explore.pointer import PointerEvent

MAX_POINTS = 300
STUDENTS = {"● passed": 1.0, "▲ failed": -1.0}
SIGNED = {"● +1": 1.0, "▲ −1": -1.0}
DELETE = "delete"
TIP = (
    "Drag a point to move it. Click a free spot to add one. To remove one, choose ✕ delete and "
    "click it. Right-click does the same."
)


class PointEditor:
    """Holds `points` and `labels`. `adds` gives the kinds that a click can add, as {name: label}.

    With no kinds the points can only be moved. They live in the explorer's first panel.
    """

    def __init__(
        self,
        points: ArrayLike,
        labels: ArrayLike | None = None,
        adds: Mapping[str, float] = STUDENTS,
        axis_names: tuple[str, str] = ("studied", "slept"),
    ) -> None:
        self.points: Points = np.array(points, float).reshape(-1, 2)
        self.labels = np.ones(len(self.points)) if labels is None else np.array(labels, float)
        self.changed: Callable[[], None] = lambda: None
        self.adds = adds
        self._original = self.points.copy(), self.labels.copy()
        self._held: int | None = None
        self._filling = False

        tools = {**adds, "✕ delete": DELETE}
        self.tool = controls.switch("Add", next(iter(tools.values())), tools)
        self.chosen = widgets.BoundedIntText(len(self.points), min=1, max=MAX_POINTS)
        self.chosen.description = "Point no."
        self.boxes = [widgets.FloatText(description=name, step=0.1) for name in axis_names]
        self.chosen.observe(lambda _: self._fill_boxes(), "value")
        for box in self.boxes:
            box.observe(lambda _: self._move_chosen(), "value")
        self._fill_boxes()
        self.keys = widgets.ToggleButton(description="Use keys")
        self.fields = self._fields()
        for control in (self.keys, self.tool):
            control.observe(lambda _: self.changed(), "value")

    def _fields(self) -> list[widgets.Widget]:
        add = controls.button("Add a point", lambda: self._click(self._free_place()))
        delete = controls.button("Delete it", lambda: self.delete(self.chosen.value - 1))
        by_key = [self.chosen, *self.boxes, *([add, delete] if self.adds else [])]
        for field in by_key:
            widgets.dlink((self.keys, "value"), (field.layout, "display"), {False: "none"}.get)
        tools = [self.tool] if self.adds else []
        return [*tools, controls.button("Reset", self.reset), self.keys, *by_key]

    @property
    def selected(self) -> int | None:
        """The index of the point that the keyboard is editing, while its controls are on show."""
        return self.chosen.value - 1 if self.keys.value and len(self.points) else None

    def add(self, at: ArrayLike, label: float) -> None:
        self.points = np.vstack([self.points, np.ravel(at)])
        self.labels = np.append(self.labels, label)
        self._edited(len(self.points) - 1)

    def move(self, index: int, to: ArrayLike) -> None:
        self.points = self.points.copy()  # Models fitted earlier keep the old array.
        self.points[index] = to
        self._edited(index)

    def delete(self, index: int) -> None:
        kept = np.arange(len(self.points)) != index
        self.points, self.labels = self.points[kept], self.labels[kept]
        self._edited(index)

    def reset(self) -> None:
        self.points, self.labels = (array.copy() for array in self._original)
        self._edited(len(self.points) - 1)

    def on_mouse(self, event: PointerEvent) -> None:
        if event.panel != 0:
            return
        if event.action == "drag":
            if self._held is not None:
                self.move(self._held, event.at.round(2))
            return
        self._held = event.nearest(self.points)
        if not self.adds:
            return
        if event.action == "remove" or self.tool.value == DELETE:
            if self._held is not None:
                self.delete(self._held)
            self._held = None
        elif self._held is None:
            self._held = self._click(event.at.round(2))

    def _click(self, at: ArrayLike) -> int | None:
        """Add a point of the chosen kind, if there is room, and return its index."""
        if len(self.points) >= MAX_POINTS:
            return None
        chosen = self.tool.value
        self.add(at, next(iter(self.adds.values())) if chosen == DELETE else chosen)
        return len(self.points) - 1

    def _free_place(self) -> ArrayLike:
        """Where the keyboard adds a point: beside the chosen one, ready to be moved."""
        return [round(box.value + 0.3, 2) for box in self.boxes]

    def _edited(self, index: int) -> None:
        self._filling = True
        self.chosen.value = index + 1
        self._filling = False
        self._fill_boxes()

    def _fill_boxes(self) -> None:
        if self._filling:
            return
        self._filling = True
        self.chosen.value = min(self.chosen.value, len(self.points))
        if len(self.points):
            for box, value in zip(self.boxes, self.points[self.chosen.value - 1], strict=True):
                box.value = value
        self._filling = False
        self.changed()

    def _move_chosen(self) -> None:
        if len(self.points) and not self._filling:
            self.move(self.chosen.value - 1, [box.value for box in self.boxes])
