"""The challenges of assignment 2 show what their text promises."""

import pytest

from svmlib import explore
from svmlib.checks import examine
from tests.assignments.course import session

NAME = "ps2_soft_margin"


def test_the_picture_shows_the_larger_c_losing():
    picture = explore.your_misleading_students(session(NAME)["misleading_students"])
    assert list(picture.readout.figures.values()) == ["94.0%", "61.5%"]


@pytest.mark.parametrize(("label", "is_false"), [(1, False), (-1, True)])
@pytest.mark.parametrize("point", [[5.5, 6], [7.6, 3.2], [2.8, 9.6]])
def test_a_student_exactly_on_the_pattern_passes(point, label, is_false):
    students = [[1, 4], [9, 9], point], [-1, 1, label]
    result = examine("misleading_students", {"misleading_students": lambda: students})
    assert (result.mistake.id == "false-label") == is_false


def test_pegasos_nears_the_lowest_objective_sooner_at_a_small_c():
    picture = explore.your_pegasos(session(NAME)["pegasos"])

    def excess(C):
        figures = picture.set(step=72, C=C).figures
        return float(figures["Objective"]) / float(figures["Lowest possible"])

    assert 1 <= excess(0.1) < 1.05 < excess(1) < excess(10)
