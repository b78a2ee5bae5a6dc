"""The numbers that the lessons print."""

import math
import pickle

import numpy as np
import pytest
from pytest import approx

import svmlib
from svmlib import RBF, datasets, fit, fit_regression

POINTS, LABELS = datasets.six_points()
pytestmark = pytest.mark.usefixtures("with_and_without_fast")


def hard(points, labels, kernel=None):
    return fit(points, labels, math.inf, kernel or svmlib.Linear())


def test_hard_margin_on_the_six_points():
    model = hard(POINTS, LABELS)
    assert [*model.w, model.b] == approx([2 / 3, 2 / 3, -3], abs=1e-10)
    assert model.margin_width == approx(2.1213, abs=5e-5)
    assert model.support_vectors.tolist() == [[2, 1], [1, 2], [3, 3]]
    assert model.alphas == approx([0, 2 / 9, 2 / 9, 4 / 9, 0, 0], abs=1e-10)
    assert model.score([[1, 1], [4, 3], [3, 2], [2, 2]]) == approx([-5 / 3, 5 / 3, 1 / 3, -1 / 3])
    assert svmlib.slack(model, [[3, 2], [2, 2], [4, 3]], [1, 1, 1]) == approx([2 / 3, 4 / 3, 0])


@pytest.mark.parametrize(
    ("delete", "add", "expected"),
    [
        ([4], [], [2 / 3, 2 / 3, -3]),
        ([], [[5, 5]], [2 / 3, 2 / 3, -3]),
        ([], [[2, 3]], [1, 1, -4]),
        ([1], [], [0.8, 0.4, -2.6]),
    ],
)
def test_deleting_and_adding_points(delete, add, expected):
    points = np.delete(POINTS, delete, axis=0).tolist() + add
    model = hard(points, np.delete(LABELS, delete).tolist() + [1] * len(add))
    assert [*model.w, model.b] == approx(expected)


def test_soft_margin_on_the_six_points():
    model = fit(POINTS, LABELS, C=0.1)
    assert [*model.w, model.b, model.margin_width] == approx([0.4, 0.4, -1.8, 3.5355], abs=5e-5)


def test_b_is_the_middle_of_its_range_when_every_alpha_is_exactly_c():
    model = fit(POINTS, LABELS, C=0.05)
    assert model.alphas.tolist() == [0.05] * 6
    assert model.b == approx(-1.35)


def test_a_point_on_the_edge_that_is_not_needed_has_an_alpha_of_exactly_zero():
    points, labels = np.array([[0, 0], [2, 0], [0, 0.7], [2, -0.3]]), np.array([-1, 1, -1, 1])
    for order in [0, 1, 2, 3], [2, 3, 0, 1], [3, 2, 1, 0], [2, 1, 3, 0]:
        model = hard(points[order], labels[order])
        assert sorted(model.support_vectors.tolist()) == [[0, 0], [2, 0]]


def test_the_lift_and_its_kernel_give_one_boundary():
    line, labels = datasets.lift_line()
    lifted = hard(np.hstack([line, line**2]), labels)
    assert [*lifted.w, lifted.b] == approx([0, 2 / 3, -5 / 3], abs=1e-9)
    kernelled = hard(line, labels, lambda x, z: x @ z + (x @ z) ** 2)
    assert kernelled.score([[0], [2.5**0.5], [3]]) == approx([-5 / 3, 0, 13 / 3], abs=1e-9)
    assert kernelled.margin_width == approx(lifted.margin_width)


def test_a_single_point_gets_a_single_answer_and_a_zero_score_predicts_plus_one():
    model = hard([[-1], [1]], [-1, 1])
    assert np.ndim(model.score([0.5])) == 0
    assert [model.predict([x]) for x in (-0.1, 0, 0.1)] == [-1, 1, 1]
    assert model.accuracy([[-2], [3], [4], [5]], [-1, 1, 1, -1]) == 0.75


def test_a_model_keeps_its_own_copy_prints_readably_and_pickles():
    points = POINTS.copy()
    model = fit(points, LABELS, math.inf)
    points += 10
    assert pickle.loads(pickle.dumps(model)).score([3, 3]) == approx(1)
    assert repr(model) == (
        "Model(Linear(), C=inf, w=[0.6667, 0.6667], b=-3, 3 support vectors of 6 points)"
    )
    assert not hasattr(fit(POINTS, LABELS, kernel=RBF(1)), "w")


def test_a_weight_is_a_count_of_copies():
    points, labels = datasets.moons(40)
    counts = np.arange(40) % 3
    weighted = fit(points, labels, 2, RBF(1), weights=counts)
    copied = fit(points.repeat(counts, axis=0), labels.repeat(counts), 2, RBF(1))
    assert weighted.score(points) == approx(copied.score(points), abs=1e-7)


def test_regression_is_the_flattest_line_that_fits_in_the_tube():
    model = fit_regression([[0], [1], [2]], [0, 1, 2], C=100, epsilon=0.5)
    assert [*model.w, model.b] == approx([0.5, 0.5])
    assert model.support.tolist() == [0, 2]


@pytest.mark.parametrize("kernel", [svmlib.Linear(), RBF(1), lambda x, z: x @ z])
def test_a_tube_that_holds_every_point_needs_no_support_vector(kernel):
    model = fit_regression([[0], [1], [2]], [0, 1, 4], epsilon=5, kernel=kernel)
    assert len(model.support) == 0
    assert model.predict([[7], [8]]) == approx([2, 2])
