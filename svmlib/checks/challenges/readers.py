"""Readers that turn what a student's function returned into arrays, for judges and pictures.

A reader raises ValueError or TypeError if the value does not fit.
"""

from collections.abc import Callable
from typing import Any, TypeVar

import numpy as np

from svmlib.checks.answers import beside
from svmlib.checks.results import Flaw
from svmlib.checks.values import plain, show

T = TypeVar("T")
Reader = Callable[[Any], Any]
Shape = tuple[int, ...]


class NotFinite(ValueError):
    """A number is NaN or infinite."""


def array_of(*shape: int) -> Reader:
    """A reader of finite numbers in this shape. With no shape, it reads one number."""

    def read(value: Any) -> Any:
        array = np.array(value, float).reshape(shape)
        if not np.isfinite(array).all():
            raise NotFinite
        return array if shape else float(array)

    return read


def pair_of(*shapes: Shape) -> Reader:
    """A reader of two such arrays, such as (w, b)."""
    return lambda value: [array_of(*shape)(part) for part, shape in zip(value, shapes, strict=True)]


def judged(read: Callable[[Any], T], value: Any) -> T:
    """`read(value)`, or a Flaw with the reader's own message."""
    try:
        return read(value)
    except (TypeError, ValueError) as problem:
        raise Flaw("wrong-shape", str(problem)) from None


def judged_pair(value: Any, first: Shape, second: Shape) -> list[Any]:
    """Two arrays of these shapes, or a Flaw that shows the value."""
    value = beside(value, plain)
    try:
        return pair_of(first, second)(value)
    except (TypeError, ValueError) as error:
        mistake = "not-a-number" if isinstance(error, NotFinite) else "wrong-shape"
        raise Flaw(mistake, f"It returned {show(value)}.") from None
