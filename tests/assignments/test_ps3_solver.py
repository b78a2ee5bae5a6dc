"""The student's pair update, inside the supplied loop, is a working solver."""

import numpy as np
import pytest

from svmlib import datasets, explore
from svmlib.explore.climb import climb
from tests.assignments.course import notebook, run, session, solutions

NAME = "ps3_dual"


def finale(**answers):
    mine = session(NAME, **answers)
    return explore.your_solver(mine["pair_update"], mine["dual_bias"], mine["dual_value"])


@pytest.mark.parametrize("style", solutions(NAME, "right")["pair_update"])
def test_every_right_update_reaches_the_exact_weights(style):
    mine = session(NAME, pair_update=solutions(NAME, "right")["pair_update"][style])
    points, labels = datasets.six_points()
    path = climb(points @ points.T, labels, 1.0, mine["pair_update"])
    assert path[-1].alphas == pytest.approx(np.array([0, 2, 2, 4, 0, 0]) / 9, abs=1e-9)


def test_the_notebook_prints_the_street_that_it_promises(capsys):
    run(next(cell.source for cell in notebook(NAME).cells if cell.id == "solve"), session(NAME))
    printed = capsys.readouterr().out
    assert "[0. 2. 2. 4. 0. 0.]" in printed and "[0.666667 0.666667]" in printed
    assert printed.split()[-1] == "-3.0"


def test_the_boundary_bends_as_the_gap_closes():
    explorer = finale()
    steps = [explorer.set(step=step).figures for step in range(0, 31, 5)]
    assert (np.diff([float(each["Dual value"]) for each in steps]) >= 0).all()
    assert steps[0]["Training mistakes"] == 30 and steps[-1]["Training mistakes"] <= 1
    assert "under 1%" in explorer.readout.sentence
    assert explorer.set(curved=False).figures["Your b"] == "−3.00"


@pytest.mark.parametrize(
    ("mistake", "word"), [("not-clipped", "box"), ("partner-still", "balance")]
)
def test_an_update_that_breaks_a_rule_is_told_which(mistake, word):
    readout = finale(pair_update=solutions(NAME, "wrong")["pair_update"][mistake]).readout
    assert word in readout.sentence and not readout.figures
