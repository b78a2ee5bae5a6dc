"""Assignment 8's challenges: their judges and pictures."""

import re

import numpy as np
import pytest
from sklearn.svm import OneClassSVM

from svmlib import explore
from svmlib.checks import examine
from tests.assignments.course import session


def measured_descent(scores, labels, smoothed=False):
    """What the hints describe; with Platt's own targets if `smoothed`."""
    scores, is_positive = np.array(scores), np.array(labels) > 0
    high, low = (sum(is_positive) + 1) / (sum(is_positive) + 2), 1 / (sum(~is_positive) + 2)
    targets = np.where(is_positive, high, low) if smoothed else is_positive

    def loss(A, B):
        p = 1 / (1 + np.exp(A * scores + B))
        return -np.mean(targets * np.log(p) + (1 - targets) * np.log(1 - p))

    at = np.zeros(2)
    for _ in range(300):
        at -= [(loss(*at + move) - loss(*at - move)) / 2e-4 for move in 1e-4 * np.eye(2)]
    return at


@pytest.mark.parametrize("smoothed", [False, True])
def test_other_ways_to_fit_the_sigmoid_pass(smoothed):
    result = examine("platt", {"platt": lambda *data: measured_descent(*data, smoothed)})
    assert result.passed, result.text


def test_scikit_learns_one_class_svm_passes():
    def rescaled(gram, nu):
        model, alphas = OneClassSVM(kernel="precomputed", nu=nu).fit(gram), np.zeros(len(gram))
        alphas[model.support_] = model.dual_coef_[0]
        return alphas / alphas.sum(), model.offset_[0] / alphas.sum()

    result = examine("one_class", {"one_class": rescaled})
    assert result.passed, result.text


def test_the_pictures_show_what_the_text_says():
    answers = session("ps8_in_practice")
    sigmoid = explore.your_sigmoid(answers["platt"]).readout
    assert sigmoid.figures["A"].startswith("−")
    assert int(re.search(r"(\d+)%", sigmoid.sentence)[1]) < 35
    region = explore.your_one_class(answers["one_class"])
    for nu in (0.05, 0.2, 0.6):
        readout = region.set(nu=nu)
        outside = int(re.search(r"\d+", readout.sentence)[0])
        assert outside <= nu * 40 <= readout.figures["Support vectors"]
