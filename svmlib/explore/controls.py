"""Sliders, switches and buttons, sized alike for every explorer."""

from collections.abc import Callable, Mapping, Sequence
from numbers import Real
from typing import Any

import ipywidgets as widgets

from svmlib import DataError
from svmlib.explore.pointer import PointerEvent

ROUND_DIGITS = (1, 1.5, 2, 3, 5, 7)


def round_numbers(low: float, high: float) -> list[float]:
    """Numbers in roughly equal ratios: 1, 1.5, 2, 3, 5, 7, 10, 15 and so on."""
    numbers = (float(f"{digits}e{power}") for power in range(-9, 10) for digits in ROUND_DIGITS)
    return [number for number in numbers if low <= number <= high]


def _options(name: str, value: float, stops: Sequence[float]) -> list[tuple[str, float]]:
    low, high = min(stops), max(stops)
    if not (isinstance(value, Real) and low <= float(value) <= high):
        raise DataError(f"{name} must be a number from {low:g} to {high:g}, not {value!r}.")
    labels = {
        f"{stop:z.6g}".replace("-", "−").replace("inf", "∞"): stop for stop in [*stops, value]
    }
    return sorted(labels.items(), key=lambda option: option[1])


def slider_over(name: str, value: float, stops: Sequence[float]) -> widgets.SelectionSlider:
    """A slider over the given values, to which its starting value is added."""
    return widgets.SelectionSlider(
        description=name, options=_options(name, value, stops), value=value
    )


def slider(
    name: str, value: float, low: float, high: float, step: float = 1
) -> widgets.ValueWidget:
    """A slider in equal steps. Whole-number limits and step give whole-number values."""
    count = round((high - low) / step)
    return slider_over(name, value, [round(low + index * step, 9) for index in range(count + 1)])


def log_slider(name: str, value: float, low: float, high: float) -> widgets.ValueWidget:
    """A slider for a quantity that is tried in factors of ten."""
    return slider_over(name, value, round_numbers(low, high))


def switch(name: str, value: Any, options: Mapping[str, Any]) -> widgets.ValueWidget:
    """One of a few choices, given as {label: value}."""
    if value not in options.values():
        allowed = ", ".join(map(repr, options.values()))
        raise DataError(f"{name} must be one of {allowed}, not {value!r}.")
    return widgets.ToggleButtons(description=name, options=list(options.items()), value=value)


def kernel_switch(value: str) -> widgets.ValueWidget:
    """A choice of "linear", "polynomial" or "rbf"."""
    return switch("Kernel", value, {"linear": "linear", "polynomial": "polynomial", "RBF": "rbf"})


def button(name: str, action: Callable[[], object]) -> widgets.Button:
    pressed = widgets.Button(description=name)
    pressed.on_click(lambda _: action())
    return pressed


class Player(widgets.SelectionSlider):
    """A slider over steps 0 to `last`, with a play button."""

    def __init__(self, name: str, value: int, last: int, interval_ms: int = 120) -> None:
        super().__init__(
            description=name, options=_options(name, value, range(last + 1)), value=value
        )
        self.interval_ms = interval_ms


def slide_to(control: widgets.SelectionSlider, value: float) -> None:
    """Move a slider to its stop nearest the value, as a click or drag on the picture does."""
    gaps = [abs(stop - value) for _, stop in control.options]
    control.index = gaps.index(min(gaps))


def follow(control: widgets.SelectionSlider) -> Callable[[PointerEvent], None]:
    """An `on_mouse` that moves a slider to the pointer's place on the horizontal axis."""
    return lambda event: slide_to(control, event.at[0])


def show_only(control: widgets.Widget, switch: widgets.ValueWidget, *values: Any) -> None:
    """Hide `control` unless `switch` has one of the values. A disabled one would take the focus."""
    widgets.dlink(
        (switch, "value"),
        (control.layout, "visibility"),
        lambda value: "visible" if value in values else "hidden",
    )
