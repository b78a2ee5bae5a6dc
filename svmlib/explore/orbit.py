"""The camera of a 3-D explorer: two sliders, which a drag on the picture moves."""

import numpy as np

from svmlib.explore import controls
from svmlib.explore.pointer import PointerEvent

STEP = 3
DEGREES_PER_UNIT = 50


class Orbit:
    """Give the explorer `sliders` among its controls, and `on_mouse`."""

    def __init__(self, turn: float, tilt: float) -> None:
        self.turn = controls.slider("Turn", turn, -180, 180, STEP)
        self.tilt = controls.slider("Tilt", tilt, 0, 90, STEP)
        self.sliders = {"turn": self.turn, "tilt": self.tilt}
        self._grabbed_at, self._angles = np.zeros(2), np.array([turn, tilt])

    def on_mouse(self, event: PointerEvent) -> None:
        if event.action != "drag":
            self._grabbed_at, self._angles = event.at, np.array([self.turn.value, self.tilt.value])
        turn, tilt = self._angles + DEGREES_PER_UNIT * (event.at - self._grabbed_at) * (1, -1)
        controls.slide_to(self.turn, (turn + 180) % 360 - 180)
        controls.slide_to(self.tilt, tilt)
