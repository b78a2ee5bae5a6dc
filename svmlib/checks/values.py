"""Students' return values as plain data: numbers, strings and lists, compared and shown."""

import math
import reprlib
from array import array
from collections.abc import Iterator
from dataclasses import dataclass
from numbers import Number
from typing import Any

MAX_SHOWN = 300
FLOAT32_TOLERANCE = 1e-5  # It holds seven digits, and a sum can lose one or two.


@dataclass(frozen=True, eq=False)
class Other:
    """A value that is no number, string or list, and so matches nothing."""

    text: str


def plain(value: Any) -> Any:
    """The same value for every way of writing it: tuples, arrays and DataFrames become lists."""
    if type(value) in (float, int):
        return float(value)
    if hasattr(type(value), "to_numpy"):
        value = value.to_numpy()
    if hasattr(value, "tolist"):
        value = value.tolist()
    if isinstance(value, list | tuple | range):
        return [plain(item) for item in value]
    if isinstance(value, str):
        return "".join(value)  # A real str, whatever a subclass says about equality.
    if isinstance(value, Number) and not isinstance(value, complex):
        return float(value)  # type: ignore[arg-type]
    return None if value is None else Other(reprlib.repr(value))


def copy_lists(value: Any) -> Any:
    return [copy_lists(item) for item in value] if isinstance(value, list) else value


def close(value: Any, expected: Any, tolerance: float, absolute: float = 1e-9) -> bool:
    """Whether two plain values agree, number by number."""
    if isinstance(expected, list):
        return (
            isinstance(value, list)
            and len(value) == len(expected)
            and all(close(a, b, tolerance, absolute) for a, b in zip(value, expected, strict=True))
        )
    if isinstance(expected, int | float):
        return isinstance(value, float) and math.isclose(
            value, expected, rel_tol=tolerance, abs_tol=min(tolerance, absolute)
        )
    return isinstance(value, str) and value == expected


def agree_in_float32(value: Any, expected: Any) -> bool:
    """Whether a plain value is right but for having been worked out in single precision."""
    numbers = [leaf for leaf in leaves(value) if isinstance(leaf, float)]
    is_close = close(value, expected, FLOAT32_TOLERANCE, absolute=FLOAT32_TOLERANCE)
    return is_close and array("f", numbers).tolist() == numbers


def leaves(value: Any) -> Iterator[Any]:
    if isinstance(value, list):
        for item in value:
            yield from leaves(item)
    else:
        yield value


def alike(value: Any, expected: Any) -> bool:
    """Whether two plain values are nested alike, whatever their lengths and contents."""
    if isinstance(expected, list):
        return isinstance(value, list) and all(map(alike, value, expected))
    return isinstance(value, str if isinstance(expected, str) else float)


def show(value: Any, digits: int = 6) -> str:
    """A plain value as a student would type it."""
    if isinstance(value, list):
        text = ", ".join(show(item, digits) for item in value[:MAX_SHOWN])
        is_pair = len({isinstance(item, list) for item in value}) > 1  # Such as (w, b).
        text = f"({text})" if is_pair else f"[{text}]"
    elif isinstance(value, int | float):
        text = f"{value + 0:.{digits}g}"  # Adding 0 turns -0.0 into 0.0.
    else:
        text = value.text if isinstance(value, Other) else repr(value)
    return shorten(text)


def show_both(value: Any, expected: Any) -> tuple[str, str]:
    """Two unequal values, with more digits if they would look the same."""
    digits = 12 if show(value) == show(expected) else 6
    return show(value, digits), show(expected, digits)


def shorten(text: str) -> str:
    return text if len(text) <= MAX_SHOWN else text[:MAX_SHOWN] + " ..."
