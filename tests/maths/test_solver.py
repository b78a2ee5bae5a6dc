"""The solver reaches the optimum, both alone and from the guesses of svmlib.fast."""

import itertools
import math

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from pytest import approx
from scipy.optimize import linprog
from sklearn.datasets import load_breast_cancer

from svmlib import RBF, Linear, Polynomial, datasets, fit, fit_regression, solver
from svmlib.errors import NotConverged, NotSeparable
from tests.maths.optimality import assert_optimal

KERNELS = [Linear(), *map(RBF, 10.0 ** np.arange(-2, 4)), *(Polynomial(d, 0.5) for d in (1, 3, 8))]
SLIDER = 10.0 ** np.arange(-3, 5)
grid_points = st.lists(st.tuples(st.integers(-3, 3), st.integers(-3, 3)), min_size=2, max_size=25)

pytestmark = pytest.mark.usefixtures("with_and_without_fast")


def alternating(points):
    return np.resize([1, -1], len(points))


@pytest.mark.parametrize("kernel", KERNELS, ids=repr)
def test_every_slider_position_converges_from_cold_and_from_the_last(kernel):
    students, results = datasets.students(real=True)
    for points, labels in datasets.moons(), datasets.ring(), ((students - 5) / 3, results):
        warm = None
        for C in SLIDER:
            cold, warm = fit(points, labels, C, kernel), fit(points, labels, C, kernel, start=warm)
            assert_optimal(cold, 1e-8 * max(1, C / 100))
            assert warm.score(points) == approx(cold.score(points), rel=1e-4, abs=1e-4)


@pytest.mark.parametrize("kernel", KERNELS, ids=repr)
def test_every_regression_slider_position_converges(kernel):
    points, targets = datasets.wave()
    model = None
    for epsilon, C in itertools.product([0, 0.1, 1], SLIDER):
        model = fit_regression(points / 5 - 1, targets, C, epsilon, kernel, start=model)
        assert_optimal(model, 1e-8 * max(1, C / 100))


@given(grid_points, st.sampled_from(KERNELS[:-1]), st.sampled_from(SLIDER[:6]))
def test_duplicated_collinear_and_contradictory_points(points, kernel, C):
    assert_optimal(fit(points, alternating(points), C, kernel))
    assert_optimal(fit_regression(points, np.arange(len(points)) % 3, C, 0.25, kernel))


def assert_hard_margin_agrees_with_linear_programming(points):
    labels = alternating(points)
    constraints = -labels[:, None] * np.column_stack([points, np.ones(len(points))])
    if linprog(0 * constraints[0], constraints, -np.ones(len(points)), bounds=(None, None)).success:
        assert_optimal(fit(points, labels, math.inf), 1e-6)
    else:
        with pytest.raises(NotSeparable, match="finite C"):
            fit(points, labels, math.inf)


@given(grid_points.map(lambda points: points[:7]))
def test_a_hard_margin_is_refused_exactly_when_no_line_separates(points):
    assert_hard_margin_agrees_with_linear_programming(points)


@pytest.mark.parametrize("features", [5, 20, 50])
def test_random_labels_at_the_size_where_half_are_separable(features):
    for seed in range(40):
        points = np.random.default_rng(seed).normal(size=(2 * features + 2, features))
        assert_hard_margin_agrees_with_linear_programming(points.round(seed % 3))


@pytest.mark.parametrize("unit", [1e-6, 1, 1e6])
def test_a_hard_margin_depends_on_neither_units_nor_origin(unit):
    points, labels = datasets.students()
    assert fit((points + 1e4) * unit, labels, math.inf).margin_width == approx(2 * unit)


@pytest.mark.parametrize("unit", [1e-9, 1e9])
def test_regression_does_not_depend_on_the_units_of_the_target(unit):
    points, targets = datasets.wave()
    scaled = fit_regression(points, targets * unit, 10 * unit, 0.1 * unit, RBF(1))
    plain = fit_regression(points, targets, 10, 0.1, RBF(1))
    assert scaled.predict(points) / unit == approx(plain.predict(points), abs=1e-7)


def test_a_very_thin_street_is_still_found():
    model = fit([[0, 0], [10, 0], [5, 1e-3], [5, 9]], [-1, -1, 1, 1], math.inf)
    assert model.margin_width == approx(1e-3, rel=1e-4)


@pytest.mark.parametrize("seed", range(8))
def test_many_points_that_the_kernel_sends_to_zero(seed):
    rng = np.random.default_rng(seed)
    points, labels = rng.normal(size=(200, 2)).round(), rng.choice([-1, 1], 200)
    for degree, C in itertools.product([1, 2, 4], [0.01, 30, 1000]):
        assert_optimal(fit(points, labels, C, Polynomial(degree, 0.45, r=0)), 1e-7)


def test_unscaled_real_data():
    points, labels = load_breast_cancer(return_X_y=True)
    assert_optimal(fit(points, 2 * labels - 1, C=1), 1e-6)


def test_a_start_from_an_unrelated_model_changes_nothing():
    points, labels = datasets.moons()
    expected = fit(points, labels, 3, RBF(2)).score(points)
    for start in [
        fit(points, -labels, 1000, RBF(100)),
        fit(points[::-1] * 3, labels, 0.01),
        fit(points, labels, math.inf, RBF(50)),
        fit(points, labels, 3, RBF(2), weights=np.arange(200) % 5),
        fit(*datasets.six_points()),
        fit_regression(points, points[:, 0]),
    ]:
        assert fit(points, labels, 3, RBF(2), start=start).score(points) == approx(
            expected, abs=1e-7
        )


def test_a_start_at_the_optimum_needs_no_smo(monkeypatch):
    model = fit(*datasets.moons(), 3, RBF(2))
    monkeypatch.setattr(solver, "smo_step", None)
    assert_optimal(fit(*datasets.moons(), 3, RBF(2), start=model))


def test_the_same_input_gives_the_same_bits():
    first, second = (fit(*datasets.moons(), 100, RBF(1)) for _ in range(2))
    assert first.alphas.tolist() == second.alphas.tolist()


def test_an_invalid_kernel_still_ends_at_a_point_that_meets_the_conditions():
    assert_optimal(fit(*datasets.moons(), 1, lambda xs, zs: np.tanh(xs @ zs.T - 1)))


def test_a_problem_beyond_the_precision_of_floats_is_refused():
    with pytest.raises(NotConverged, match="Scale the features"):
        fit_regression(*datasets.wave(), C=1e4, kernel=Polynomial(12))


def test_a_solver_that_makes_no_progress_says_so(monkeypatch):
    monkeypatch.setattr(solver, "smo_step", lambda dual: None)
    with pytest.raises(NotConverged):
        fit(*datasets.six_points(), kernel=RBF(1))


def sine(n=200):
    points = np.linspace(0, 6, n)[:, None]
    return points, np.sin(points[:, 0])


@pytest.mark.parametrize("kernel", [Linear(), RBF(0.3)], ids=repr)
@pytest.mark.parametrize("wild", [9999999999, -1e15, 1e300])
@pytest.mark.parametrize("rows", [[0], [100], range(0, 200, 7)], ids=len)
@pytest.mark.parametrize("epsilon", [0, 0.01])
def test_a_wild_target_pulls_no_harder_than_any_other_outlier(kernel, wild, rows, epsilon):
    points, targets = sine()
    predictions = []
    for value in wild, math.copysign(100, wild):
        targets[rows] = value
        predictions.append(fit_regression(points, targets, 1, epsilon, kernel).predict(points))
    assert predictions[0] == approx(predictions[1], abs=1e-6)


def test_one_wild_target_among_zeros():
    points, targets = sine()[0], np.zeros(200)
    targets[50] = 1e12
    assert_optimal(fit_regression(points, targets, 1, 0.01, RBF(1)), 1e-7)


@pytest.mark.parametrize("n", [30, 500])
@pytest.mark.parametrize("row", [0, 17])
@pytest.mark.parametrize("wild", [1e6, 9999999999])
def test_a_wild_feature_costs_the_other_points_no_digits(n, row, wild):
    points, labels = datasets.moons(n)
    others = np.arange(n) != row
    points[row] = 100
    expected = fit(points, labels, 10, RBF(1)).score(points)
    points[row] = wild
    assert fit(points, labels, 10, RBF(1)).score(points) == approx(expected, abs=1e-7)

    line = fit(points[others], labels[others])
    points[row] = wild * labels[row] * line.w  # far on its own side, so it changes nothing
    model = fit(points, labels)
    assert [*model.w, model.b] == approx([*line.w, line.b], abs=1e-7)


def test_two_groups_far_apart_are_each_seen_sharply():
    points, labels = datasets.moons(120)
    points, far = np.round(points * 1024) / 1024, np.arange(120)[:, None] % 2
    near, apart = (fit(points + gap * far, labels, 10, RBF(1)) for gap in (128, 2.0**33))
    assert apart.score(apart.points) == approx(near.score(near.points), abs=1e-7)


@pytest.mark.parametrize("kernel", [Linear(), RBF(1)], ids=repr)
@pytest.mark.parametrize("weight", [1e-15, 1e15])
def test_a_wild_weight(kernel, weight):
    points, labels = datasets.moons(120)
    weights = np.ones(120)
    weights[np.argmax(fit(points, labels, 1, kernel).alphas)] = weight
    assert_optimal(fit(points, labels, 1, kernel, weights=weights), weights=weights)


def test_many_tiny_weights():
    points, labels = datasets.moons(120)
    weights = np.where(np.arange(120) % 3, 1, 1e-15)
    assert_optimal(fit(points, labels, 1, RBF(1), weights=weights), weights=weights)


@pytest.mark.parametrize("C", [1e-9, 1e-12])
def test_a_tiny_c_still_chooses_the_right_support_vectors(C):
    points, labels = datasets.moons(120)
    kept = (labels > 0) | (np.arange(120) % 3 == 0)
    tiny, small = (fit(points[kept], labels[kept], each, RBF(1)) for each in (C, 1e-4))
    assert tiny.alphas / C == approx(small.alphas / 1e-4, abs=0.01)


def test_a_huge_c_gives_the_hard_margin():
    assert fit(*datasets.students(), 1e300).w == approx(fit(*datasets.students(), math.inf).w)
