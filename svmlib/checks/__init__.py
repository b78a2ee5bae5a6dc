"""Checks of the functions that students write, and the mistakes they recognise.

The examples and the named mistakes are data, in `assignments/`. No solution is in this package.
"""

from svmlib.checks.answers import beside
from svmlib.checks.catalogue import Exercise, exercises
from svmlib.checks.cells import CheckFailed, check, hidden_tests, summary
from svmlib.checks.examining import examine
from svmlib.checks.hints import hint
from svmlib.checks.results import Flaw, Mistake, Outcome, Result, listeners

# Raise this when a change to the code can change a mark or a flag: all are then graded again.
CHECKER_VERSION = 8

__all__ = [
    "CHECKER_VERSION",
    "CheckFailed",
    "Exercise",
    "Flaw",
    "Mistake",
    "Outcome",
    "Result",
    "beside",
    "check",
    "examine",
    "exercises",
    "hidden_tests",
    "hint",
    "listeners",
    "summary",
]
