"""Inside a checker: a worker that is given hidden tests, and never runs a student's code."""

import __future__

import random
from collections.abc import Collection, Mapping
from contextlib import suppress
from dataclasses import asdict
from functools import cache
from typing import Any

import numpy as np

from svmlib.checks import examine
from svmlib.checks.credit import with_credit
from svmlib.checks.hidden import Hidden
from svmlib.course.sandbox.remote import Disconnected, Exchange, RemoteNotebook


def prepare(exercise: str, definition: str) -> list[str]:
    """Build hidden tests, so that no student's time is spent on it. Returns the helpers' names."""
    return [helper.__name__ for helper in _hidden(exercise, definition).helpers]


def check(
    exchange: Exchange,
    exercise: str,
    definition: str,
    proven: Collection[str],
    sources: Mapping[str, str],
) -> dict[str, Any]:
    """The result of one check, or none if the worker ended first."""
    hidden = _hidden(exercise, definition) if definition else None
    if hidden and hidden.judge:  # It may draw as it goes, and every student gets the same draws.
        hidden = build_hidden(exercise, definition)
    notebook, result = RemoteNotebook(exchange, sources), None
    with suppress(Disconnected):
        result = examine(exercise, notebook, hidden, proven)
        if hidden:
            result = with_credit(result, notebook, hidden, proven)
    found = asdict(result) if result and notebook.is_connected else None
    return {"result": found, "errnos": [n for n in notebook.errnos if isinstance(n, int)]}


def build_hidden(exercise: str, definition: str) -> Hidden:
    """`definition` is the source of the function that `hidden_tests` decorates."""
    random.seed(0)
    np.random.seed(0)  # noqa: NPY002 (for an instructor who draws from it)
    defined: dict[str, Any] = {}
    flags = __future__.annotations.compiler_flag
    exec(compile(definition, "<hidden tests>", "exec", flags), {}, defined)
    (build,) = defined.values()
    return Hidden.built_by(build, seed=exercise)


_hidden = cache(build_hidden)
