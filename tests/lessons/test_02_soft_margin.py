"""The lesson's answer keys and quoted figures, recomputed."""

import numpy as np
import pytest

from svmlib import datasets, explore, fit
from tests.lessons.lesson import assert_keys, run


@pytest.fixture(scope="module")
def lesson():
    return run("02_soft_margin")


def test_answer_keys():
    w, points, labels = np.array([1, 0]), np.array([[3, 1], [0.5, 2]]), np.array([1, -1])
    pulls = labels * (labels * (points @ w) < 1)
    assert_keys(
        2,
        warm_up=-1 * (np.dot([1, 1], [2, 2.5]) - 4),
        slack=max(0, 1 - -1 * -0.3),
        hinge=max(0, 1 - -1 * (np.dot([2, -1], [3, 2]) - 1)),
        objective=np.dot([3, 4], [3, 4]) / 2 + 10 * sum([0, 0.5, 0, 1.5]),
        break_even=(5 - 1) / 6,
        support=sum(margin < 1 for margin in (2.4, 0.6, -0.2, 1.3, -1.8, 0.9)),
        step=(w - 0.1 * (w - 2 * pulls @ points))[0],
    )


def test_the_stray_student_rules_a_hard_margin(lesson):
    explorer = explore.stray_point()
    narrow = explorer.readout.figures["Margin width"]
    lesson.says("stray", narrow)
    explorer.editor.move(20, (8, 8))
    lesson.says("stray-seen", narrow, explorer.readout.figures["Margin width"])
    explorer.editor.move(20, (2, 6))
    assert not explorer.readout.figures and "no hard margin" in explorer.readout.sentence


def test_the_stray_student_hardly_moves_a_soft_margin(lesson):
    points, labels = datasets.stray_point()
    widths = [
        fit(np.vstack([points[:-1], stray]), labels, 0.05).margin_width
        for stray in [(3.5, 7), (8, 8), (2, 6), (0, 3), (1, 10), (5, 3)]
    ]
    assert max(widths) / min(widths) < 1.3
    assert round(widths[0] / fit(points, labels, 1000).margin_width) == 6
    _, dear, cheap = (line.split() for line in lesson.printed("stray-code").splitlines())
    assert dear[2:] == ["3", "0"] and cheap[3] == "1"


def test_what_c_trades(lesson):
    explorer = explore.soft_margin()
    cheap, dear = explorer.set(C=0.01).figures, explorer.set(C=100).figures
    lesson.says("c-seen", cheap["Margin width"], f"{cheap['Support vectors']} of the 24")
    lesson.says("c-seen", dear["Margin width"], explorer.set(C=1000).figures["Σ hinge"])
    assert explorer.set(C=0.3, real=False).figures["Σ hinge"] != "0.00"
    assert explorer.set(C=0.5).figures == explorer.set(C=1000).figures
    assert len(explorer.readout.table.rows) == 24
    ours, rival = (
        float(line.split()[-1]) for line in lesson.printed("objective-code").splitlines()
    )
    assert ours < rival


def test_choosing_c(lesson):
    lesson.says("choose-seen", *explore.choose_c(C=100).readout.figures.values())
    assert fit(*datasets.students(real=True), 0.001).predict(datasets.new_students()[0]).min() == 1


def test_descent(lesson):
    explorer = explore.descent()
    lesson.prints("descent-code", explorer.set(step=1).figures["Objective"])
    end = explorer.set(step=60).figures
    lesson.says("descent-seen", end["Objective"], end["Lowest possible"])
    assert float(explorer.set(rate=0.0001).figures["Objective"]) > 10
    assert float(explorer.set(rate=0.1).figures["Objective"]) > 7
    assert any("raised" in explorer.set(rate=0.01, step=step).sentence for step in range(1, 30))


def test_worked_example(lesson):
    lesson.prints("worked-code", "w = [0.4 0.4], b = -1.8")


def test_in_practice(lesson):
    rows = [
        line.replace("%", "").split() for line in lesson.printed("in-practice-code").splitlines()
    ]
    _, support, training, validation, ours = np.array(rows[1:], float).T
    assert (np.diff(support) < 0).all() and training[-1] == 100
    assert validation.max() > max(validation[0], validation[-1]) and (validation == ours).all()
