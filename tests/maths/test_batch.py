"""Solving many pairs of classes together gives the machines that solving each alone does."""

import math

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from pytest import approx
from sklearn.datasets import make_blobs

from svmlib import RBF, SVC, DataError, Linear, NotSeparable, Polynomial, one_vs_one
from svmlib.fast import batch

KERNELS = [Linear(), Polynomial(2, 0.1), RBF(0.3)]
SIZES = [1, 5, 12, 20, 30, 30, 9]


def assert_same_as_one_by_one(points, labels, C, kernel, weights=None):
    together = SVC(C=C, kernel=kernel, decision_function_shape="ovo").fit(points, labels, weights)
    copies = 1 if weights is None else weights
    alone = one_vs_one(np.repeat(points, copies, axis=0), np.repeat(labels, copies), C, kernel)
    assert together.decision_function(points) == approx(alone.scores(points), abs=1e-6, rel=1e-6)


@pytest.mark.parametrize("kernel", KERNELS, ids=repr)
@pytest.mark.parametrize("C", [0.001, 1, 100])
def test_classes_of_unequal_size_and_weight(kernel, C):
    points, labels = make_blobs(SIZES, 3, cluster_std=3, random_state=0)
    assert_same_as_one_by_one(points, labels, C, kernel, 1 + np.arange(len(points)) % 3)


@given(
    st.lists(st.tuples(st.integers(-2, 2), st.integers(-2, 2)), min_size=5, max_size=30),
    st.sampled_from(KERNELS),
    st.sampled_from([0.01, 1, 100]),
)
def test_duplicated_collinear_and_contradictory_points(points, kernel, C):
    assert_same_as_one_by_one(points, np.arange(len(points)) % 5, C, kernel)


@pytest.mark.parametrize("kernel", KERNELS, ids=repr)
def test_nearly_every_pair_is_solved_in_the_batch(kernel):
    points, labels = make_blobs(200, 5, centers=10, cluster_std=3, random_state=0)
    _, b = batch.solve_side_by_side(kernel, points, labels, np.ones(200), 1e-9)
    assert np.isnan(b).sum() <= 3


def test_an_unfinished_pair_is_not_taken_for_solved(monkeypatch):
    monkeypatch.setattr(batch, "SMO_STEPS", [1] * 12)
    assert_same_as_one_by_one(*make_blobs(SIZES, cluster_std=3, random_state=0), 1, RBF(1))


def test_one_distant_class_costs_the_others_no_digits():
    points, labels = make_blobs(SIZES, 8, random_state=0)
    points[labels == 6] += 1e7
    together = SVC(kernel="linear").fit(points, labels)
    alone = one_vs_one(points, labels)
    assert together.coef_[:5] == approx(np.array([m.w for m in alone.machines[:5]]), abs=1e-9)


def test_a_hard_margin_is_found_or_refused():
    points, labels = make_blobs(SIZES, random_state=0, cluster_std=2)
    assert_same_as_one_by_one(points, labels, math.inf, RBF(2))
    with pytest.raises(NotSeparable):
        SVC(C=math.inf, kernel="linear").fit(points, labels)


def test_a_class_whose_weight_is_zero_is_refused():
    with pytest.raises(DataError, match="weight of 0"):
        SVC(class_weight={2: 0}).fit(*make_blobs(SIZES, random_state=0))
