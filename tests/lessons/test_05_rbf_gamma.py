"""The lesson's answer keys and quoted figures, recomputed."""

import re

import numpy as np
import pytest

from svmlib import RBF, datasets, explore, fit, scale_gamma
from svmlib.explore.lessons.lesson5_rbf_gamma import POWERS_OF_TEN, TRAINING, VALIDATION
from tests.lessons.lesson import assert_keys, percentages, run


@pytest.fixture(scope="module")
def lesson():
    return run("05_rbf_gamma")


def test_answer_keys():
    assert_keys(
        5,
        warm_up=np.sum(np.subtract((1, 5), (4, 1)) ** 2),
        value=RBF(0.2)(np.array([[1.0, 2]]), np.array([[3.0, 1]]))[0, 0],
        reach=(2 * 2**-0.5) ** -2,
        score=np.dot([2, -2], [0.2, 0.5]) - 0.1,
        scale=scale_gamma([[0.5] * 4, [-0.5] * 4]),
        units=300 / 100**2,
    )


def test_one_bump():
    assert explore.bump(gamma=1, distance=1).readout.figures["Similarity"] == "0.368"


def test_narrow_bumps_fall_back_to_b(lesson):
    figures = re.findall(r"-?\d\.\d{3}", lesson.printed("bumps-code"))
    wide, narrow = np.array(figures, float).reshape(2, 3)
    assert wide[1] == wide[2] > 0 > narrow[0] == narrow[1] == narrow[2]


def test_a_dragged_point_stays_at_the_height_of_its_label():
    editor = explore.sum_of_bumps().editor
    editor.move(0, (3, 2))
    editor.add((7, -2), 1)
    assert editor.points[[0, -1]].tolist() == [[3, -1], [7, 1]]


@pytest.mark.parametrize(("gamma", "verdict"), [(0.01, "Under"), (1, "A good"), (1000, "Over")])
def test_the_table_of_three_gammas(lesson, gamma, verdict):
    readout = explore.rbf_gamma(gamma).readout
    seen, unseen = readout.figures["Training accuracy"], readout.figures["Validation accuracy"]
    lesson.says("gamma-seen", f"| {seen} | {unseen} |")
    assert readout.sentence.startswith(verdict)


def test_coin_tosses_are_memorised(lesson):
    seen, unseen = percentages(lesson.printed("coin-code"))
    assert seen == 100 and 45 < unseen < 55


@pytest.mark.parametrize(("C", "best"), [(1000, 0.1), (0.1, 10)])
def test_the_best_gamma_depends_on_c(C, best):
    assert best == max(POWERS_OF_TEN, key=lambda g: fit(*TRAINING, C, RBF(g)).accuracy(*VALIDATION))


def test_few_validation_points_flatter(lesson):
    promised, tested = np.reshape(percentages(lesson.printed("test-code")), (3, 2)).T
    assert (promised - tested).round().tolist() == [0, 7, 7]


def test_scale_lands_near_the_winner(lesson):
    lesson.prints("grid-code", "γ = 1:")
    assert lesson.printed("scale-code").split()[2::2] == ["0.798", "0.798"]


def test_a_stretched_feature_drowns_the_other():
    points, labels = datasets.moons(200)
    points = points * [100, 1]
    model = fit(points, labels, 10, RBF(scale_gamma(points)))
    assert model.score(points) == pytest.approx(model.score(points * [1, -1]), abs=0.2)


def test_worked_example(lesson):
    lesson.prints("worked-code", "α = [1.582 1.582], score at 0.5 = 0.58")
    lesson.says("worked", *(f"{np.exp(-0.25 * gap**2):.3f}" for gap in (2, 0.5, 1.5)))


def test_in_practice(lesson):
    seen, unseen, ours = np.reshape(percentages(lesson.printed("in-practice-code")), (4, 3)).T
    assert seen[0] == 100 and round(unseen[0]) == 60 and unseen[1] < 80
    assert unseen[2:].min() > 95 and (unseen == ours).all()
