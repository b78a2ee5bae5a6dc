"""Assignment 5's challenge: no verdict hangs on the draws, and the picture keeps its promise."""

import numpy as np
import pytest

from svmlib import explore
from svmlib.checks import Flaw
from svmlib.checks.challenges.ps5 import judge_features
from tests.assignments.course import session, solutions

PS5 = "ps5_rbf_gamma"


def with_other_draws(lift, shift):
    return lambda xs, gamma, count, seed: lift(xs, gamma, count, seed + shift)


def test_the_verdict_is_the_same_for_other_draws():
    right = session(PS5)["random_features"]
    for shift in range(20):
        judge_features(with_other_draws(right, shift))
    for key, cell in solutions(PS5, "wrong")["random_features"].items():
        wrong = session(PS5, random_features=cell)["random_features"]
        for shift in range(3):
            with pytest.raises(Flaw) as raised:
                judge_features(with_other_draws(wrong, shift))
            assert raised.value.mistake == key.partition("/")[0]


def test_the_error_falls_with_the_root_of_the_number_of_features():
    picture = explore.your_features(session(PS5)["random_features"])

    def error(count):
        readouts = (picture.set(count=count, seed=seed) for seed in range(10))
        return np.mean([float(each.figures["Mean error in K"]) for each in readouts])

    assert error(20) / error(500) == pytest.approx(25**0.5, rel=0.25)
