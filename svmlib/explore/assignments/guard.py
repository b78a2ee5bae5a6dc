"""Calls a student's function for a picture. Whatever goes wrong becomes a DataError."""

import io
import traceback
from collections.abc import Callable
from contextlib import redirect_stderr, redirect_stdout
from typing import Any

import numpy as np

from svmlib import DataError, Model, fit
from svmlib.arrays import Labels, Matrix
from svmlib.checks.challenges.readers import Reader, array_of, pair_of
from svmlib.time_limit import OutOfTime, run_within

Function = Callable[..., Any]
RUN_AGAIN = "then run this cell again."
CALL_SECONDS = 5.0  # For one call. Right answers take a fraction of a second.
ONE_NUMBER, W_AND_B = array_of(), pair_of((2,), ())


def guarded(function: Function, read: Reader = ONE_NUMBER, needed_by: str = "picture") -> Function:
    """`function`, given plain lists and kept from printing. `read` converts what it returns."""
    name = getattr(function, "__name__", "function")

    def call(*arguments: Any) -> Any:
        lists = [value.tolist() if hasattr(value, "tolist") else value for value in arguments]
        try:
            with redirect_stdout(_Discard()), redirect_stderr(_Discard()):
                value = run_within(CALL_SECONDS, function, *lists)
        except OutOfTime as stop:
            problem = f"Your {stop.function or name} {stop}"
            raise DataError(f"{problem}. Look for an endless loop, {RUN_AGAIN}") from None
        except NotImplementedError as error:
            blank = traceback.extract_tb(error.__traceback__)[-1].name
            raise DataError(f"This {needed_by} needs your {blank}. Write it, {RUN_AGAIN}") from None
        except Exception as error:
            problem = f"{type(error).__name__}: {error}"
            raise DataError(f"Your {name} stopped ({problem}). Mend it, {RUN_AGAIN}") from None
        try:
            return read(value)
        except (TypeError, ValueError, IndexError):
            raise DataError(
                f"Your {name} returned something that cannot be drawn. Pass its check, {RUN_AGAIN}"
            ) from None

    return call


class _Discard(io.StringIO):
    def write(self, text: str) -> int:
        return len(text)


def fit_gram(gram: Matrix, labels: Labels, C: float) -> Model:
    """The SVM for a ready-made Gram matrix. Its "points" are the matrix's row numbers."""
    rows = np.arange(len(labels))[:, None]
    return fit(rows, labels, C, lambda these, those: gram[these.astype(int), those.astype(int).T])
