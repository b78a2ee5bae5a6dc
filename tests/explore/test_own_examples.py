"""The explorers for C, kernels and γ, on a lecturer's own points."""

import numpy as np
import pandas as pd
import pytest

from svmlib import DataError, datasets, explore
from svmlib.explore.lessons.lesson5_rbf_gamma import MOONS, diagnosis
from tests.explore.test_every_explorer import out_of_view

NAMES = ["soft_margin", "choose_c", "kernels", "rbf_gamma", "c_gamma_grid"]
XOR = {"points": [[0, 0], [1, 1], [0, 1], [1, 0]], "labels": [0, 0, 1, 1]}

pytestmark = pytest.mark.filterwarnings("error")


@pytest.mark.parametrize("name", NAMES)
@pytest.mark.parametrize(("units", "across"), [(1, "age"), (1e4, "age, standardised")])
def test_the_axes_fit_and_carry_the_names(name, units, across):
    points, signs = datasets.moons(60)
    frame = pd.DataFrame((points + (20, -9)) * units, columns=["age", "dose"])
    explorer = getattr(explore, name)(points=frame, labels=np.where(signs > 0, "well", "ill"))
    assert explorer.readout.figures and not out_of_view(explorer)
    assert across in [ax.get_xlabel() for ax in explorer.canvas.axes]
    assert "well (+1)" in [text.get_text() for text in explorer.canvas.figure.legends[0].texts]


def test_a_small_example_keeps_its_units_and_all_its_points():
    points, labels = datasets.six_points()
    readout = explore.soft_margin(1000, points=points, labels=labels > 0).readout
    assert (readout.figures["w"], readout.figures["b"]) == ("(0.67, 0.67)", "−3.00")
    assert len(readout.table.rows) == 6
    assert explore.kernels("rbf", **XOR).readout.figures["Training accuracy"] == "100%"


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (XOR, "20 complete rows"),
        ({"points": XOR["points"]}, "both"),
        ({"points": np.eye(3), "labels": [0, 1, 1]}, "playground"),
        (XOR | {"labels": [0, 1, 2, 2]}, "playground"),
    ],
)
def test_a_refusal_names_the_cause(arguments, cause):
    with pytest.raises(DataError, match=cause):
        explore.choose_c(**arguments)


@pytest.mark.parametrize(
    ("seen", "unseen", "best", "verdict"),
    [
        (90, 91.2, 93.2, "A good fit:"),
        (90, 90.2, 93.2, "Underfitting slightly:"),
        (83, 81, 93.2, "Underfitting:"),
        (96, 90, 93.2, "Overfitting slightly:"),
        (99, 70, 100, "Overfitting:"),
        (60, 52, 52, "No setting"),
    ],
)
def test_verdicts_come_by_degrees(seen, unseen, best, verdict):
    assert diagnosis(seen, unseen, best, MOONS).startswith(verdict)
