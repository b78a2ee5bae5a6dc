"""The lesson's answer keys and quoted figures, recomputed."""

import re
from math import comb

import numpy as np
import pytest
from sklearn.preprocessing import PolynomialFeatures

from svmlib import RBF, Linear, Polynomial, datasets, explore, fit, plots
from svmlib.explore.pointer import PointerEvent
from tests.lessons.lesson import assert_keys, run


@pytest.fixture(scope="module")
def lesson():
    return run("04_kernel_trick")


def last_words(text):
    return [line.split()[-1] for line in text.splitlines()]


def test_answer_keys():
    votes = Polynomial(2)([[2, 1]], [[1, 1], [1, -1]])[0] * 0.5 * [1, -1]
    assert_keys(
        4,
        kernel=Polynomial(3, 0.5, 1)([2, 1], [3, -2]),
        circle=np.roots([2, 0, -18]).max(),
        count=PolynomialFeatures(2).fit(np.ones((1, 4))).n_output_features_,
        score=votes.sum() - 1,
        table=Linear()(np.ones((5, 10)), np.ones((30, 10))).size,
    )


def test_the_score_as_a_sum(lesson):
    lesson.prints("sum-picture", "[0.6667 0.6667]")
    assert last_words(lesson.printed("sum-code")) == ["0.3333", "0.3333"]


def test_lifting_the_line(lesson):
    explorer = explore.lift()
    assert explorer.readout.figures["Separable"] == "no"
    explorer.touch(PointerEvent("press", np.array([3, 9]), explorer.canvas.axes[0]))
    assert explorer.readout.figures["Cuts at x ="] == "−1.58 and 1.58"
    lesson.says("lift-seen", "-1.58", "x^2 = 2.5")
    assert explorer.set(pattern="lopsided").figures["Separable"] == "yes"
    assert explorer.set(pattern="stripes").figures["Separable"] == "no"
    lesson.prints("lift-code", "w = (0.0000, 0.6667), b = -1.6667")


def test_lifting_the_ring(lesson):
    explorer = explore.ring_lift()
    assert explorer.set(height=1).figures["Mistakes"] != "0 of 160"
    assert explorer.set(plane=2.5).figures["Mistakes"] == "0 of 160"
    assert last_words(lesson.printed("ring-code")) == ["56%", "100%"]


def test_the_count_of_features_and_the_short_cut(lesson):
    assert round(comb(787, 3) / 1e6) == 81 and round(comb(789, 5) * 8 / 1e12) == 20
    lesson.says("trick", "81 million", "20 terabytes")
    lesson.says("in-practice", f"{comb(66, 2):,}")
    assert last_words(lesson.printed("trick-code")) == ["16", "16"]


def test_landmarks_work_on_the_islands():
    explorer = explore.landmarks()
    assert explorer.readout.figures["Mistakes"] != "0 of 64"
    explorer.editor.move(0, (-1.4, 0.7))
    explorer.editor.move(1, (1.4, -0.7))
    assert explorer.readout.figures["Mistakes"] == "0 of 64"


def test_on_a_new_ring_a_line_is_near_chance_and_curves_are_perfect(lesson):
    assert re.findall(r"\d+%", lesson.printed("kernels-code")) == ["56%", "56%", "100%", "100%"]
    lesson.says("kernels-seen", explore.kernels().readout.figures["Validation accuracy"])
    points, labels = datasets.ring()
    linear, first = (fit(points, labels, 10, k).score(points) for k in (Linear(), Polynomial(1)))
    assert linear == pytest.approx(first, abs=1e-5)


def test_the_moons_need_degree_three(lesson):
    explorer = explore.kernels("polynomial", moons=True)
    shown = [explorer.set(degree=degree).figures["Validation accuracy"] for degree in (2, 3)]
    lesson.says("moons-seen", "from {} to {}".format(*shown))


def test_new_points_change_rbf_less_than_a_polynomial_far_away():
    explorer = explore.kernels(moons=True)
    points, labels = explorer.editor.points, explorer.editor.labels
    corner = np.array([(-1.8, 1.5), (-1.6, 1.6), (-1.8, 1.3)])
    window = plots.grid(explorer.canvas.axes[0], 30)
    far = window[np.hypot(*(window - corner[0]).T) > 2]

    def change(kernel):
        before = fit(points, labels, 10, kernel)
        after = fit([*points, *corner], [*labels, 1, 1, 1], 10, kernel)
        return np.abs(after.score(far) - before.score(far)).mean()

    assert change(RBF(1.0)) < change(Polynomial(3)) / 5


def test_the_impostor_and_the_worked_example(lesson):
    rbf, distance = map(float, last_words(lesson.printed("valid-code")))
    assert distance < 0 < rbf
    rows = [line.split() for line in lesson.printed("worked-code").splitlines()]
    assert [row[5] for row in rows] == [row[-1] for row in rows] and rows[2][-1] == "-0.1667"


def test_in_practice(lesson):
    percents = re.findall(r"([\d.]+)%", lesson.printed("in-practice-code"))
    theirs, ours = 100 - np.array(percents, float).reshape(3, 2).T
    assert theirs == pytest.approx(ours, abs=0.25)
    assert 8 < ours[0] < 12 and ours[1:].max() < 2.5
