"""The lesson's answer keys and quoted figures, recomputed, and the SMO loop behind its explorer."""

import inspect
import re

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from sklearn.svm import SVC

from svmlib import RBF, datasets, explore, fit, solver
from svmlib.explore.climb import climb
from tests.lessons.lesson import assert_keys, run


@pytest.fixture(scope="module")
def lesson():
    return run("03_dual")


def numbers(text):
    return [float(number) for number in re.findall(r"-?\d+\.?\d*", text)]


def dual(alphas, labels, dots):
    signed = np.multiply(alphas, labels)
    return sum(alphas) - signed @ dots @ signed / 2


def test_answer_keys():
    w = np.linspace(0, 10, 1001)
    two, line = np.array([[3, 1], [1, 1]]), fit([[0], [2], [3], [10]], [-1, 1, 1, -1], 1)
    assert [*line.alphas, *line.w] == pytest.approx([1, 13 / 32, 1, 13 / 32, -0.25])
    rises = np.linspace(0, 1 - 0.7, 301)
    assert_keys(
        3,
        warm_up=w[np.argmin(w**2 / 2 - 3 * w + 1)],
        price=np.min(w**2 / 2 - 4 * (w - 5)),
        balance=np.dot([0.5, -0.2, 0.2 - 0.5], [4, 1, 2]),
        value=dual([0.25, 0.25], [1, -1], two @ two.T),
        bias=line.b,
        gap=8.6 - max(6.0, 7.5, 8.0),
        clip=0.2 + rises[np.argmax(rises * (1.5 + 0.9) - 4 * rises**2 / 2)],
    )


def test_the_saddle_points():
    explorer = explore.saddle()
    assert "left" in explorer.readout.sentence
    assert "raises α" in explorer.set(w=1, alpha=1).sentence
    assert "lowers α" in explorer.set(w=3, alpha=3).sentence
    for least, at in ((2, 2), (-1, 0)):
        readout = explorer.set(least=least, w=at, alpha=at)
        assert "saddle point" in readout.sentence
        assert {float(figure) for figure in readout.figures.values()} == {at}


def test_each_step_of_the_derivation_in_numbers(lesson):
    stationary = [0, 2, 2, 4, 0, 0, 0.6667, 0.6667, 0.4444, 0.4444]
    assert numbers(lesson.printed("stationary-code")) == stationary
    assert numbers(lesson.printed("dual-code"))[-5::2] == [0.3333, 0.4444, 0]
    soft = [0.02, 0.1, 0.1, 0.1, 0.06, 0.06, 1, 0.6, 0.6, 0.6, 1, 1, 0.28]
    assert numbers(lesson.printed("box-code")) == soft
    assert "[2. 1.]  y·f = 1.00  α = 0.00" in lesson.printed("edge-code")
    assert numbers(lesson.printed("gap-code")) == [0.44, 0.66]
    assert "primal 0.4444, dual 0.4444" in lesson.printed("worked-code")


def test_recovering_b(lesson):
    assert numbers(lesson.printed("bias-code")) == [-1.8, -2.2, -2.2, -1.4, -1.8, -1.8, -1.8]
    proposals = numbers(lesson.printed("no-free-picture"))
    capped = fit(*datasets.six_points(), 0.05)
    assert (capped.alphas == 0.05).all()
    lesson.says("gap", max(proposals[:3]), min(proposals[3:]), round(capped.b, 6))


def test_a_small_c_spreads_the_weight_and_the_classes_balance():
    explorer = explore.alphas()
    cheap, dear = explorer.set(C=0.01).figures, explorer.set(C=100).figures
    assert cheap["α = 0"] < 6 and dear["α = 0"] > 16
    passed, failed = numbers(dear["Σ α of each class"])
    assert passed == failed > 0


def test_the_pair_explorer_agrees_with_the_formulas(lesson):
    assert numbers(lesson.printed("pair-code")) == [2.4, 1.7, 5, 0.44, 0.4, 0.2]
    explorer = explore.pair()
    assert "top of the hill" in explorer.set(alpha_j=0.44).sentence
    assert "Not allowed" in explorer.set(C=0.4).sentence
    wall = explorer.set(alpha_j=0.4)
    assert "box ends" in wall.sentence and wall.figures["Limits for j"] == "0.20 to 0.40"
    assert explorer.set(same_labels=True).figures["Limits for j"] == "0.00 to 0.30"


def test_smo_closes_the_gap():
    explorer = explore.smo()
    assert list(explorer.set(step=10).figures.values())[1:3] == ["0.4444", "0.0000"]
    steps = [explorer.set(step=step, students=True).figures for step in range(12)]
    primals, duals, gaps, _ = np.array([list(each.values()) for each in steps], float).T
    assert (np.diff(duals) >= 0).all() and (np.diff(primals) > 0).any()
    assert gaps.min() == gaps[-1] == 0


@settings(max_examples=20, deadline=None, derandomize=True)
@given(st.integers(0, 1000), st.sampled_from([0.05, 1.0, 20.0]))
def test_the_loop_climbs_within_the_box_to_scikit_learns_top(seed, C):
    points, labels = datasets.moons(14, seed=seed)
    dots = RBF(1.0)(points, points)
    path = np.array([step.alphas for step in climb(dots, labels, C, max_steps=2000)])
    assert path.min() >= 0 and path.max() <= C and path @ labels == pytest.approx(0, abs=1e-9)
    values = [dual(alphas, labels, dots) for alphas in path]
    assert np.diff(values).min() > -1e-10
    theirs = SVC(C=C, gamma=1.0, tol=1e-9).fit(points, labels)
    rows = theirs.support_
    top = dual(abs(theirs.dual_coef_[0]), labels[rows], dots[np.ix_(rows, rows)])
    assert values[-1] == pytest.approx(top, rel=1e-6)


def test_in_practice(lesson):
    first, _, theirs, ours = map(numbers, lesson.printed("in-practice-code").splitlines())
    assert first == [-1, 1, 0] and theirs == pytest.approx(ours, abs=2e-3)
    lesson.says("in-practice-seen", f"Only {ours[1] + ours[2]:g} of the {sum(ours[:3]):g}")


def test_the_reading_shows_the_solvers_own_source_and_steps(lesson):
    shown = lesson.cells["read-smo-code"].outputs[0].data["text/markdown"]
    assert inspect.getsource(solver.smo_step) in shown
    first, second, newton = map(numbers, lesson.printed("read-watch-code").splitlines())
    assert (np.count_nonzero(first), np.flatnonzero(second).tolist()) == (2, [1, 2, 3])
    assert newton == [0, 2, 2, 4, 0, 0, -3]
