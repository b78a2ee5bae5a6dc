"""A tidy plan runs just the statements that a test needs, in an order that works."""

import pytest

from svmlib.course.repair.rebuild import rebuild
from svmlib.course.scoring.planning import Planner
from svmlib.course.scoring.rivals import rivals, text_of
from tests.repair.frames import DOUBLE, TEMPLATE, code, hand_in

USES_K = "def double(x):\n    return K * x"
TRIPLE = DOUBLE.replace("2", "3")


@pytest.mark.parametrize(
    ("edits", "whole", "run"),
    [
        ({"double": f"{DOUBLE}\ndouble(1)"}, False, [DOUBLE]),
        ({"double": f"{DOUBLE}\ndouble(1)"}, True, [DOUBLE, "double(1)"]),
        ({"summary": [code(DOUBLE)]}, False, [DOUBLE]),
        ({"double": DOUBLE, "test": [code(TRIPLE)]}, True, [DOUBLE]),
        (
            {"double": USES_K, "test": [code("K = J\nJ = 2\nL = 1")]},
            False,
            ["J = 2", "K = J", USES_K],
        ),
        (
            {"double": USES_K, "setup": [code("K = []\nK.append(1)")]},
            False,
            ["K = []", "K.append(1)", USES_K],
        ),
        ({"double": f"!pip install x\n{DOUBLE}"}, True, [DOUBLE]),
    ],
)
def test_plan(edits, whole, run):
    plan = Planner(TEMPLATE, rebuild(TEMPLATE, hand_in(**edits)).cells).plan(whole)
    assert [step.statement.text for step in plan.steps if step.statement] == run


def test_a_differing_definition_is_a_rival():
    cells = hand_in(double=DOUBLE, test=[code(DOUBLE), code(TRIPLE)])
    planner = Planner(TEMPLATE, rebuild(TEMPLATE, cells).cells)
    assert [*map(text_of, rivals(planner, planner.plan(False), ["double"]))] == [TRIPLE]
