"""A cell that calls `check`, split into what the checker does and what the worker may see."""

import re
from dataclasses import dataclass
from functools import lru_cache

from svmlib.course.repair.template import CHECK_CALL, SourceCell

_HIDDEN_TESTS = re.compile(r"@[\w.]*hidden_tests\((?:name=)?'(\w+)'\)\n(def .*)", re.DOTALL)
OWN_IMPORTS = ("from svmlib.checks import check", "from svmlib.checks import hidden_tests")


@dataclass(frozen=True)
class Check:
    exercise: str
    definition: str  # Of the function that `hidden_tests` decorates, if there is one.


@lru_cache(maxsize=256)
def split(cell: SourceCell) -> tuple[Check | str, ...]:
    """The checks and the plain statements of a cell, in order."""
    parts: list[Check | str] = []
    hidden: dict[str, str] = {}
    for statement in cell.code.statements:
        if match := _HIDDEN_TESTS.fullmatch(statement.text):
            hidden[match[1]] = match[2]
        elif cell.checks and (match := CHECK_CALL.fullmatch(statement.text)):
            parts.append(Check(match[1], hidden.get(match[1], "")))
        elif statement.text not in OWN_IMPORTS:
            parts.append(statement.text)
    if parts and isinstance(parts[-1], str) and cell.code.python.rstrip().endswith(";"):
        parts[-1] += ";"
    return tuple(parts)


@lru_cache(maxsize=256)
def misplaces_hidden_tests(cell: SourceCell) -> bool:
    """Whether the cell has hidden tests that no checker would run."""
    calls = re.findall(r"^[^#\n]*\bhidden_tests(?:\(| as )", cell.code.python, re.MULTILINE)
    checks = {part for part in split(cell) if isinstance(part, Check) and part.definition}
    return len(calls) > len(checks)
