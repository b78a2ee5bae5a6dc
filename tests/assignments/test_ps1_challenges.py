"""The challenge of assignment 1: its judge at the limits, and its picture."""

import numpy as np
import pytest

from svmlib import explore
from svmlib.checks import examine
from tests.assignments.course import session

NAME = "ps1_margin"
FAR = [(3, 0), (-3, 0)]


def verdict(answer):
    result = examine("four_supports", {"four_supports": answer})
    return "right" if result.passed else result.mistake.id


def placing(spots):
    """An answer with a point for each (score, distance along the street)."""

    def four_supports(w, b):
        across, along = np.array(w) / np.dot(w, w), np.array([-w[1], w[0]]) / np.hypot(*w)
        xs = [(score - b) * across + distance * along for score, distance in spots]
        return xs, np.sign([score for score, _ in spots])

    return four_supports


@pytest.mark.parametrize(
    ("spots", "expected"),
    [
        ([(1, 0), (1, 1), (-1, 0), (-1, 1)], "right"),  # Many sets of α are optimal.
        ([(1, 0), (1, 1), (-1, 1), (-1, 2)], "right"),  # Two of the four have α = 0.
        ([(1, -1), (1, 0), (1, 1), (-1, 0)], "right"),
        ([(1, 0), (1, 500), (-1, 0.001), (-1, 499)], "right"),
        ([(1 + 9e-7, 0), (1 + 9e-7, 1), (-1 - 9e-7, 0), (-1 - 9e-7, 1)], "right"),
        ([(1 - 9e-7, 0), (1, 1), (-1, 0), (-1 - 9e-7, 1), (1.01, 0.5)], "right"),
        ([(1, 0), (1, 1), (-1, 1.1), (-1, 2)], "street-turns"),
        ([(1, 0), (1, 1), (-1, 0), (-1.0001, 1)], "nearly-on-edge"),
        ([(1, 0), (1, 1), (-1, 0), (-2, 1)], "not-four"),
    ],
)
def test_the_verdict_needs_neither_unique_weights_nor_exact_arithmetic(spots, expected):
    assert verdict(placing(spots + FAR)) == expected


@pytest.mark.parametrize(
    "value", [3, ([], []), ([[1, 2, 3]], [1]), ([[1, 2], [3, 4]], [0, 1]), ([[1, np.nan]], [1])]
)
def test_what_is_no_data_set_is_told_so(value):
    assert verdict(lambda w, b: value) == "wrong-shape"


def test_the_picture_finds_the_given_street_at_any_setting():
    picture = explore.your_four_supports(session(NAME)["four_supports"])
    for turn, width, b in [(0, 0.5, -2), (90, 4, 2), (215, 1.25, 0)]:
        figures = picture.set(turn=turn, width=width, b=b).figures
        assert (float(figures["Widest street"]), figures["Support vectors"]) == (width, 4)


def test_the_picture_shows_a_street_that_turns():
    answer = placing([(1, 0), (1, 1), (-1, 3), (-1, 4)])
    assert explore.your_four_supports(answer).readout.figures["Widest street"] == "2.83"
