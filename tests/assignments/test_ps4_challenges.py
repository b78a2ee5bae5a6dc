"""Assignment 4's challenges: the pictures show what the text promises."""

import numpy as np
import pytest

from svmlib import explore
from svmlib.checks.challenges.ps4 import TARGET, mercer_ratio, tent, weighted_points
from tests.assignments.course import session

PS4 = "ps4_kernel_trick"


def test_the_worked_ratio():
    assert mercer_ratio(*weighted_points(([[0, 0], [0.3, 0.4]], [1, -1]))) == pytest.approx(0.5)


def test_the_tent_is_valid_on_a_line():
    for spacing in (0.1, 0.5, 0.7):
        points = spacing * np.outer(range(100), [0.6, 0.8])
        assert np.linalg.eigvalsh(tent(points, points))[0] > 0


def test_a_counterexample_is_overruled_by_its_neighbours_until_it_is_stretched():
    answer = session(PS4)["tent_counterexample"]
    points, weights = weighted_points(answer())
    assert np.mean(weights * (tent(points, points) @ weights) < 0) > 0.5
    picture = explore.your_counterexample(answer)
    ratios = [
        float(picture.set(stretch=stretch).figures["Ratio"].replace("−", "-"))
        for stretch in (0.9, 1, 1.1)
    ]
    assert ratios[1] < TARGET < 0 < min(ratios[0], ratios[2])


def test_the_string_kernel_has_the_values_that_the_text_gives():
    kernel = session(PS4)["string_kernel"]

    def cosine(s, t, length):
        squares = kernel(s, s, length, 0.5) * kernel(t, t, length, 0.5)
        return kernel(s, t, length, 0.5) / squares**0.5

    assert kernel("cat", "cart", 2, 0.5) == pytest.approx(0.5**4 + 0.5**7 + 0.5**5)
    assert cosine("margin", "migrant", 1) > 0.9
    assert cosine("margin", "migrant", 3) < 0.2 < 0.6 < cosine("vector", "sector", 3)
    figures = explore.your_words(kernel, length=4, decay=1).readout.figures
    assert figures["K(kernel, kennel)"] == "9"  # keel once; kene, kenl, knel and enel twice.
