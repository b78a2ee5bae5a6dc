"""The challenges of assignment 3 show what their text promises."""

import pytest

from svmlib import datasets, explore, fit
from tests.assignments.course import session

NAME = "ps3_dual"


@pytest.mark.parametrize("C", [0.001, 0.1, 10])
def test_nothing_is_violated_and_no_gap_is_left_at_the_top(C):
    points, labels = datasets.students(real=True)
    at_top = fit(points, labels, C).alphas, labels, points @ points.T, C
    mine = session(NAME)
    assert mine["violating_pair"](*at_top)[2] < 1e-6
    assert mine["duality_gap"](*at_top) == pytest.approx(0, abs=1e-5)


def test_violating_pairs_beat_random_ones():
    mine = session(NAME)
    figures = explore.your_pairs(mine["violating_pair"], mine["pair_update"], 60).readout.figures
    assert float(figures["To gain, your pairs"]) < 0.01
    assert float(figures["To gain, random pairs"]) > 1


@pytest.mark.parametrize("choice", [(0, 99, 1), (-1, 0, 1), (0.5, 1, 1), (0, 1)])
def test_rows_that_do_not_exist_get_a_sentence(choice):
    picture = explore.your_pairs(lambda *_: choice, session(NAME)["pair_update"])
    assert "cannot be drawn" in picture.readout.sentence


def test_the_best_b_gives_the_smaller_gap():
    mine = session(NAME)
    picture = explore.your_gap(mine["duality_gap"], mine["dual_bias"])
    for step, gaps in {8: [1.02, 1.45], 30: [0.01, 0.01]}.items():
        readout = picture.set(step=step)
        assert [round(float(gap), 2) for gap in readout.figures.values()] == gaps
        assert "just reaches" in readout.sentence
