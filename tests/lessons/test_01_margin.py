"""The lesson's answer keys and quoted figures, recomputed."""

import numpy as np
import pytest
from numpy.linalg import norm
from sklearn.datasets import load_iris

from svmlib import datasets, explore, fit
from tests.lessons.lesson import assert_keys, run


@pytest.fixture(scope="module")
def lesson():
    return run("01_margin")


def test_answer_keys():
    assert_keys(
        1,
        warm_up=(40 - 3 * 6) / 4,
        score=np.dot([2, -1], [4, 7]) - 3,
        distance=abs(np.dot([3, 4], [2, 1]) - 20) / norm([3, 4]),
        width=2 / norm([2, -3, 6]),
        rescale=2 / norm(np.divide([6, 8], min(12, 4, 20, 4))),
        one_feature=fit([[1], [3], [7], [12]], [-1, -1, 1, 1], np.inf).b,
    )


@pytest.mark.parametrize(
    ("point", "label", "moves"),
    [((4, 1), 1, True), ((90, 90), 1, False), ((3, 0), -1, False), ((0, 1), -1, False)]
    + [((3, 3), 1, False), ((5, 5), 1, False)],
)
def test_which_added_points_move_the_street(point, label, moves):
    explorer = explore.widest_street()
    explorer.editor.add(point, label)
    assert explorer.readout.sentence.endswith("has moved." if moves else "where it started.")


def test_the_three_lines_separate_the_students_but_disagree(lesson):
    points, labels = datasets.students()
    lines = {(4, 1): -26.5, (2, 1): -17.6, (4, 5): -54.3}
    for w, b in lines.items():
        lesson.says("many-picture", f"{w}, {b}")
        assert (labels * (points @ w + b) > 0).all()
    assert {np.dot(w, (7, 4.3)) + b > 0 for w, b in lines.items()} == {True, False}


def test_your_line_can_be_the_best_from_either_end(lesson):
    explorer = explore.your_line()
    assert explorer.readout.figures["Mistakes"] == 4
    for ends in ([(2.5, 10), (7, 4)], [(7, 4), (2.5, 10)]):
        explorer.editor.move(0, ends[0])
        if ends[0] == (7, 4):
            assert "two different points" in explorer.readout.sentence
        explorer.editor.move(1, ends[1])
        assert "Well done" in explorer.readout.sentence
        lesson.says("your-line-seen", explorer.readout.figures["Your street's width"])


def test_projection_and_distance_agree_with_the_cells(lesson):
    assert explore.projection().readout.figures["Shadow, w·x / ‖w‖"] == "3.20"
    lesson.prints("projection-code", "shadow = 3.2")
    explorer = explore.projection(b=-5)
    assert list(explorer.readout.figures.values()) == ["3.00", "2.50", "1.20", "2.00"]
    lesson.prints("distance-code", "walk 1.2")
    lesson.prints("distance-code", "score is 0.00")
    explorer.editor.move(0, (0, 0))
    assert "no direction" in explorer.readout.sentence


def test_dividing_by_five_gives_the_fitted_street(lesson):
    explorer = explore.rescaling()
    assert explorer.readout.figures["Smallest y·f"] == "5.00"
    assert "just touch" in explorer.set(divisor=5).sentence
    assert "in the street" in explorer.set(divisor=5.25).sentence
    assert "in the street" in explorer.set(divisor=8).sentence
    lesson.prints("score-all-code", "24 of 24")
    for cell in ("width-code", "support-code"):
        lesson.prints(cell, "w = [0.8 0.6], b = -8")
    lesson.prints("support-code", "[[2.0, 9.0], [5.0, 5.0], [6.0, 7.0]]")


def test_the_widths_of_the_six_points(lesson):
    explorer = explore.widest_street()
    editor = explorer.editor
    for edit in (lambda: editor.delete(4), lambda: editor.add((2, 3), 1), lambda: editor.delete(1)):
        editor.reset()
        edit()
        lesson.says("support-seen", explorer.readout.figures["Margin width"])
    lesson.prints("worked-code", "w = [0.6667 0.6667], b = -3, width 2.1213")
    lesson.prints("worked-code", "[ 0.3333 -0.3333]")


def test_wide_is_good(lesson):
    narrow, wide = (int(line.split()[2]) for line in lesson.printed("shake-code").splitlines())
    assert wide < narrow / 10
    bands = lesson.printed("confidence-code").splitlines()
    near, middling, far = (int(line.split()[-2].rstrip("%")) for line in bands)
    assert near < 60 < middling < 98 < far


def test_more_features(lesson):
    explorer = explore.plane()
    assert "behind" in explorer.readout.sentence and explorer.readout.figures["Mistakes"] == 0
    assert "You see the plane edge on" in explorer.set(turn=30, tilt=33).sentence
    rows = [line.split() for line in lesson.printed("dimensions-code").splitlines()]
    assert rows and all(row[4] == row[-1] for row in rows)


def test_units_change_a_prediction_unless_standardised(lesson):
    explorer = explore.stretch()
    assert explorer.readout.figures["Its prediction"] == "+1"
    assert explorer.set(factor=3).figures["Its prediction"] == "−1"
    hours, minutes = lesson.printed("standardise-code").splitlines()
    assert hours.split("w =")[1] == minutes.split("w =")[1]


def test_in_practice(lesson):
    theirs, ours = lesson.printed("in-practice-code").splitlines()
    assert theirs.split("w =")[1] == ours.split("w =")[1]
    petals, labels = load_iris().data[:100, 2:], np.repeat([-1, 1], 50)
    petals = petals / petals.std(axis=0)
    assert np.sum(labels * fit(petals, labels, np.inf).score(petals) < 1 + 1e-6) == 2
