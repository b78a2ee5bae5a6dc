"""Assignment 7's challenges: their judges and pictures."""

import numpy as np
import pytest
from sklearn.linear_model import QuantileRegressor

from svmlib import explore
from svmlib.checks import examine
from tests.assignments.course import session


def see_saw(gap, lift=0.0):
    good = [5 - gap, 5 + gap] * 5
    return np.array([*good, 0, 10])[:, None], [x / 2 + 2.5 + lift for x in good] + [10, 0]


def verdict(name, function):
    result = examine(name, {name: function})
    return result.mistake.id if result.mistake else result.outcome


@pytest.mark.parametrize(
    ("data", "expected"),
    [
        (see_saw(2.5**0.5), "right"),  # Least squares misses by exactly 1.
        (see_saw(1.6), "not-fooled"),
        (see_saw(1.3, lift=0.1), "right"),
        (see_saw(1.3, lift=0.11), "too-many-outliers"),
        (see_saw(1), "tube-fooled"),
        (([[5]] * 12, [5] * 12), "not-fooled"),
        (([[5]] * 11, [5] * 11), "wrong-shape"),
        (([[5]] * 12, [np.nan] * 12), "not-a-number"),
        (3, "wrong-shape"),
    ],
)
def test_limits_of_fooling_least_squares(data, expected):
    assert verdict("fool_least_squares", lambda: data) == expected


def test_an_exact_quantile_line_passes():
    def exact(xs, ys, share):
        model = QuantileRegressor(quantile=share, alpha=0).fit(xs, ys)
        return model.coef_, model.intercept_

    assert verdict("quantile_line", exact) == "right"


def test_the_pictures_show_what_the_text_says():
    answers = session("ps7_regression")
    figures = explore.your_outliers(answers["fool_least_squares"]).readout.figures
    assert list(figures.values()) == ["−0.62", "0.42", 2]
    fan = explore.your_quantile(answers["quantile_line"])
    low, high = (fan.set(share=share).figures["w"].replace("−", "-") for share in (0.1, 0.9))
    assert float(high) > float(low) + 1
