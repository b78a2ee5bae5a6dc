"""Working helpers for assignments that build on an answer from an earlier one."""

import numpy as np
from numpy.typing import ArrayLike

from svmlib.kernels import dots


def decision(w: ArrayLike, b: float, x: ArrayLike) -> float:
    """The score w·x + b of one point x."""
    w, x = np.asarray(w), np.asarray(x)
    if w.ndim != 1 or np.asarray(b).ndim or x.shape != w.shape:
        given = f"w as {_kind(w)}, b as {_kind(b)}, x as {_kind(x)}"
        raise ValueError(
            f"decision(w, b, x) needs a list, a number and a list as long as w. It got {given}."
        )
    return float(dots(w, x) + b)


def _kind(value: ArrayLike) -> str:
    if np.ndim(value) == 1:
        return f"a list of {np.size(value)}"
    return "a table" if np.ndim(value) else "a number"
