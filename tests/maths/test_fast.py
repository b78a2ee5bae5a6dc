"""svmlib.fast cannot change an answer, and its guesses leave the solver little to do."""

import numpy as np
import pytest
from pytest import approx
from sklearn.datasets import make_classification

from svmlib import RBF, SVC, Linear, Polynomial, datasets, fast, fit, fit_regression, solver
from svmlib.fast import cholesky, gradient, gram
from svmlib.fast.cholesky import Cholesky
from svmlib.fast.interior_point import interior_point, lift
from svmlib.fast.weights import newton_step_along
from svmlib.problems import box
from tests.maths.optimality import assert_optimal


def random_scores(seed):
    """The scores of a model of a random kind, on a random problem."""
    rng = np.random.default_rng(seed)
    n, features = rng.choice([20, 90, 250, 550]), rng.choice([1, 2, 5, 30])
    points = rng.normal(size=(n, features)).round(rng.choice([1, 9]))  # some have duplicates
    signal = np.sin(2 * points[:, 0]) + points[:, -1] + rng.normal(0, rng.random(), n)
    gamma, C = 10 ** rng.uniform(-1, 2) / features**2, 10 ** rng.uniform(-2, 2)
    kernel = rng.choice([Linear(), Polynomial(2, 1 / features), RBF(gamma), RBF(1 / features)])
    weights = rng.choice([1, 2.5], n)
    if seed % 3 == 0:
        labels = np.where(signal > np.median(signal), 1, -1)
        return fit(points, labels, C, kernel, weights=weights).score(points)
    if seed % 3 == 1:
        epsilon = rng.choice([0, 0.3])
        return fit_regression(points, signal, C, epsilon, kernel, weights=weights).score(points)
    model = SVC(C=C, kernel=kernel, decision_function_shape="ovo")
    return model.fit(points, signal.argsort().argsort() * 6 // n, weights).decision_function(points)


@pytest.mark.parametrize("seed", range(60))
def test_the_solver_alone_gives_the_same_scores(seed, monkeypatch, switch_off_fast):
    expected = random_scores(seed)
    switch_off_fast(monkeypatch)
    assert random_scores(seed) == approx(expected, abs=1e-6)


@pytest.mark.parametrize(
    "spoil",
    [
        lambda signed: signed * np.nan,
        lambda signed: signed * 1e9,
        lambda signed: signed * 0.999,
        lambda signed: signed + 1e-6,
        lambda signed: -signed,
        lambda signed: np.roll(signed, 1),
    ],
)
@pytest.mark.parametrize("seed", [0, 1, 3, 4])
def test_a_wrong_guess_gives_the_same_scores(seed, spoil, monkeypatch):
    expected, guess = random_scores(seed), fast.guess
    monkeypatch.setattr(fast, "MIN_POINTS", 0)
    monkeypatch.setattr(fast, "guess", lambda *problem: spoil(guess(*problem)))
    assert random_scores(seed) == approx(expected, abs=1e-6)


@pytest.mark.parametrize("kernel", [Linear(), Polynomial(2), Polynomial(5, 0.3), RBF(2)], ids=repr)
@pytest.mark.parametrize("cached_rows", [30, 500])
def test_the_row_cache_holds_the_kernels_values(kernel, cached_rows, monkeypatch):
    monkeypatch.setattr(gram, "MAX_CACHED_VALUES", 500 * cached_rows)
    rng = np.random.default_rng(0)
    points, rows = rng.normal(size=(500, 3)), rng.integers(0, 500, 700)
    dots, expected = gram.table(kernel, points, rows), kernel(points[rows], points[rows])
    some, vector = np.arange(0, 700, 9), rng.normal(size=700)
    np.testing.assert_allclose(dots.diagonal(), expected.diagonal(), 1e-12)
    for index in 3, (some[:, None], some), 600:
        np.testing.assert_allclose(dots[index], expected[index], 1e-12, 1e-12)
    for each in vector, vector * (vector > 2):
        np.testing.assert_allclose(dots @ each, expected @ each, 1e-9, 1e-9)


@pytest.mark.parametrize("cached_rows", [300, 900])
@pytest.mark.parametrize(
    ("features", "kernel"),
    [(2, RBF(1)), (2, RBF(50)), (2, Polynomial(3)), (40, Linear()), (40, RBF(0.05))],
)
def test_a_guess_for_a_larger_problem_needs_no_finishing(
    monkeypatch, cached_rows, features, kernel
):
    monkeypatch.setattr(gram, "MAX_CACHED_VALUES", 900 * cached_rows)
    monkeypatch.setattr(cholesky, "MIN_ITERATIVE", cached_rows)
    monkeypatch.setattr(solver, "smo_step", None)
    points, labels = make_classification(900, features, n_redundant=0, flip_y=0.1, random_state=0)
    weights = 1 + np.arange(900) % 2
    assert_optimal(fit(points, 2 * labels - 1, 5, kernel, weights=weights), weights=weights)
    assert_optimal(fit_regression(points, labels + np.sin(points[:, 0]), 5, 0.1, kernel))


@pytest.mark.parametrize("banded", [False, True])
def test_one_factorisation_gives_the_solvers_own_newton_step(banded):
    points, labels = datasets.moons(600)
    kernel, y = RBF(300 if banded else 10), 1.0 * labels
    plain, quick = (solver.Dual(kernel(points, points), y, *box(y, 10)) for _ in range(2))
    for dual in [plain, quick] * 400:
        solver.smo_step(dual)
    factors, free = Cholesky(quick.dots, kernel, points), quick.is_free().nonzero()[0]
    solver.newton_step(plain)
    newton_step_along(quick, factors.newton_directions(quick, factors.ordered(free)))
    assert factors.banded == banded
    assert plain.is_free().sum() < len(free) - 2  # the box stopped several weights
    assert quick.signed == approx(plain.signed, abs=1e-6)


@pytest.mark.parametrize("kernel", [Linear(), Polynomial(3), RBF(0.5)], ids=repr)
@pytest.mark.parametrize("C", [0.1, 1000])
def test_the_interior_point_guess_finds_nearly_every_bound_weight(kernel, C):
    points, labels = datasets.moons(400)
    weights = np.arange(400) % 3
    best, y = fit(points, labels, C, kernel, weights=weights).coefficients, 1.0 * labels
    dual = solver.Dual(kernel(points, points), y, *box(y, C * weights))
    guess, bound = interior_point(dual, lift(dual, kernel, points, 1)), best % C == 0
    assert np.count_nonzero(guess[bound] != best[bound]) <= 4


def test_more_free_points_than_one_system_can_hold(monkeypatch):
    for module in fast, gradient:
        monkeypatch.setattr(module, "MAX_ACTIVE_SET", 100)
    monkeypatch.setattr(gradient, "MAX_WORKING_SET", 150)
    monkeypatch.setattr(fast, "MAX_NEWTON_POINTS", 20)
    monkeypatch.setattr(solver, "MAX_NEWTON_POINTS", 50)
    points, labels = make_classification(300, 20, random_state=0)
    assert_optimal(fit(points, 2 * labels - 1, 10, RBF(0.2)))
    assert_optimal(fit(*datasets.moons(300), 1, RBF(10)))


def test_an_invalid_kernel_on_many_points():
    assert_optimal(fit(*datasets.moons(600), 1, lambda xs, zs: np.tanh(xs @ zs.T - 1)))
