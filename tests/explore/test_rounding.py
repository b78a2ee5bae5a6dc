"""Rounding errors differ between processors. What an explorer says must not."""

import numpy as np
import pytest

from svmlib import datasets, explore, fit, fit_regression, plots, problems
from svmlib.explore.climb import climb
from svmlib.explore.readout import number
from svmlib.explore.scores import count_mistakes
from svmlib.explore.ties import with_least_norm
from tests.explore.test_every_explorer import settings

ERROR = 1e-12


def readouts(name, error):
    """The readout at every setting, when each fitted b is off by `error`."""
    solve = problems.solve

    def inexact(*args, **kwargs):
        coefficients, b = solve(*args, **kwargs)
        return coefficients, b + error

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(problems, "solve", inexact)
        explorer = getattr(explore, name)()
        for values in settings(explorer):
            explorer.canvas.clear()
            yield explorer.draw(*explorer.canvas.axes, **values)


@pytest.mark.parametrize("name", ["plane", "soft_margin", "choose_c", "straight_tube", "tube"])
def test_readouts_do_not_depend_on_the_sign_of_an_error(name):
    assert list(readouts(name, ERROR)) == list(readouts(name, -ERROR))


@pytest.mark.parametrize("error", [-ERROR, 0, ERROR])
@pytest.mark.parametrize(
    ("value", "places", "printed"),
    [(1.525, 2, "1.53"), (-0.125, 2, "−0.13"), (0.44375, 4, "0.4438"), (1.52499, 2, "1.52")],
)
def test_a_half_is_rounded_away_from_zero(value, places, printed, error):
    assert number(value + error, places) == printed


@pytest.mark.parametrize("error", [-ERROR, 0, ERROR])
def test_a_point_on_the_boundary_is_predicted_positive(error):
    assert count_mistakes(np.array([error, -1e-7]), np.array([1, -1])) == 0
    assert count_mistakes(np.array([error]), np.array([-1])) == 1


@pytest.mark.parametrize("seed", range(5))
def test_smo_takes_the_first_of_equally_good_pairs(seed):
    points, labels = datasets.six_points()
    errors = np.random.default_rng(seed).normal(0, ERROR, (6, 6))
    path = climb(points @ points.T + errors + errors.T, labels, 1.0, max_steps=4)
    assert [step.pair for step in path[1:]] == [(3, 1), (1, 2), (3, 1), (1, 2)]


def test_the_widest_street_rings_every_point_on_an_edge(monkeypatch):
    explorer, ringed = explore.widest_street(), []
    monkeypatch.setattr(plots, "rings", lambda ax, points: ringed.extend(points.tolist()))
    explorer.editor.move(0, (3, 0))
    assert ringed == [[3, 0], [2, 1], [1, 2], [3, 3]]


@pytest.mark.parametrize("C", [0.015, 0.02, 0.5])
def test_the_students_weights_do_not_depend_on_the_solvers_path(C):
    """At these C, more students lie on the edges than the street needs."""
    points, labels = datasets.students(real=True)
    model = fit(points, labels, C)
    even = with_least_norm(model)
    assert even.score(points) == pytest.approx(model.score(points), abs=1e-9)
    for seed in range(10):
        order = np.random.default_rng(seed).permutation(len(points))
        shuffled = with_least_norm(fit(points[order], labels[order], C)).alphas
        assert shuffled == pytest.approx(even.alphas[order], abs=1e-9)
        assert np.array_equal(np.isin(shuffled, [0, C]), np.isin(even.alphas[order], [0, C]))


def test_twins_share_their_weight():
    hard = with_least_norm(fit([[0], [0], [2], [5]], [-1, -1, 1, 1], np.inf))
    assert hard.alphas == pytest.approx([0.25, 0.25, 0.5, 0])
    tube = with_least_norm(fit_regression([[0], [2], [2], [1]], [0, 3, 3, 1.5], 10, 0.5))
    assert tube.coefficients == pytest.approx([-0.5, 0.25, 0.25, 0])


def test_the_explorers_count_the_same_support_vectors_on_every_processor():
    assert explore.soft_margin(C=0.5).readout.figures["Support vectors"] == 8
    assert explore.alphas(C=0.5).readout.figures["α = 0"] == 16


@pytest.mark.parametrize("C", [0.1, 1, 1000])
def test_where_no_line_helps_the_street_is_endless(C):
    explorer = explore.stray_point(C)
    explorer.editor.points, explorer.editor.labels = datasets.stray_point()[0], -np.ones(21)
    explorer.editor.add((5.1, 6.7), 1)
    assert explorer.readout.figures["Margin width"] == "∞"
