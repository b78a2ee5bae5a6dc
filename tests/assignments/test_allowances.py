"""An allowance for rounding is one slip, and earns its share whatever size the student chose."""

from functools import cache

import pytest

from svmlib.checks import exercises
from svmlib.checks.answers import Notebook
from svmlib.checks.credit import with_credit
from svmlib.checks.examining import examine
from svmlib.course.course import Course
from svmlib.course.sandbox.checker import build_hidden
from svmlib.course.scoring.assignment import load_assignment
from svmlib.course.scoring.check_cells import split
from tests.assignments.course import ROOT, cells, edited, session

# A function, and changes to its model answer.
ALLOWANCES = [
    ("predict", ">= 0", ">= -EPS"),
    ("point_kinds", ">= 1", ">= 1 - EPS"),
    ("point_kinds", ">= 1", ">= 1 - EPS", ">= 0", ">= -EPS"),
    ("slopes", "< 1:", "< 1 - EPS:"),
    ("dual_bias", "0 < alpha < C", "EPS < alpha < C - EPS"),
    ("dual_bias", "0 < alpha < C", "EPS < alpha < C - EPS", "alpha == 0", "alpha <= EPS"),
    ("kernel_accuracy", ">= 0", ">= -EPS"),
    ("best_setting", "[best_j]:", "[best_j] + EPS:"),
    (
        "predict_ovr",
        "scores.index(max(scores))",
        "[s >= max(scores) - EPS for s in scores].index(1)",
    ),
    ("vote_counts", ">= 0", ">= -EPS"),
]


@cache
def hidden_tests_of(name):
    template = load_assignment(Course.find(ROOT), exercises()[name].assignment).templates[0]
    check = next(split(cell)[-1] for cell in template.cells if name in cell.checks)
    return build_hidden(name, check.definition)


@pytest.mark.parametrize("changes", ALLOWANCES, ids=lambda changes: changes[0])
def test_an_allowance_that_fails_earns_half(changes):
    name, *edits = changes
    assignment, hidden = exercises()[name].assignment, hidden_tests_of(name)
    code, credits = edited(edits, cells(assignment)[name]), set()
    for size in ("1e-4", "1e-5", "1e-6", "1e-8", "1e-9", "1e-10", "1e-12"):
        notebook = Notebook(session(assignment, **{name: code.replace("EPS", size)}))
        result = with_credit(examine(name, notebook, hidden), notebook, hidden)
        credits |= set() if result.passed else {result.credit}
    assert credits == {0.5}
