"""The lesson's answer keys and quoted figures, recomputed."""

import re
from math import comb

import numpy as np
import pytest
from sklearn.svm import SVC

from svmlib import DataError, explore, one_vs_one, one_vs_rest
from svmlib.explore.digit_pad import digits, scan
from svmlib.explore.lessons.lesson6_multiclass import regions_of, trained
from svmlib.explore.pointer import PointerEvent
from svmlib.multiclass import count_votes
from svmlib.quiz.question import load
from tests.explore.pen import drawings
from tests.lessons.lesson import assert_keys, percentages, run


@pytest.fixture(scope="module")
def lesson():
    return run("06_multiclass")


def test_answer_keys():
    seven = SVC(decision_function_shape="ovr").fit(np.arange(21)[:, None], np.arange(21) // 3)
    assert_keys(
        6,
        warm_up=comb(6, 2),
        duel_size=2 * 250,
        machines=comb(26, 2) - 26,
        new_class=comb(11, 2) - comb(10, 2),
        work=comb(5, 2) * 2**2,
        recall=2 / (3 + 5 + 2),
        shape=len(seven.intercept_),
    )
    votes = count_votes(np.array([-0.3, 2.9, -0.1, 0.4, -0.6, 0.2]), 4)
    assert votes.tolist() == [1, 2, 1, 2]
    assert load(6)["tournament"].answer == "ABCD"[votes.argmax()]


def test_one_vs_rest_leaves_doubts_that_the_top_score_settles(lesson):
    explorer = explore.strategies()
    assert "No machine claims" in explorer.readout.sentence
    shown = [float(row[1].replace("−", "-")) for row in explorer.readout.table.rows]
    lesson.prints("rest-code", str(np.array(shown)))
    lesson.prints("rest-code", "agrees: True")
    explorer.editor.move(0, (4, 3))
    assert "Several machines" in explorer.readout.sentence
    window = np.random.default_rng(0).uniform(-5, 5, (2000, 2))
    assert np.mean(regions_of(trained("one-vs-rest", 6), window) < 0) > 0.5


def test_one_vs_one_ties_in_the_middle(lesson):
    explorer = explore.strategies("one-vs-one")
    assert "tied" in explorer.readout.sentence
    explorer.editor.move(0, (0, 3))
    assert explorer.readout.figures["Votes for A"] == 2
    assert re.search(r"votes: \[\d 2 \d\]", lesson.printed("pairs-code"))
    assert re.findall(r"\[1 1 1\]  winner (.)", lesson.printed("ties-code")) == ["A", "B"]


def test_every_machine_can_be_shown_alone():
    explorer = explore.strategies("one-vs-one", classes=6)
    pictures = set()
    for machine in range(16):
        assert len(explorer.set(machine=machine).table.rows) == 15
        pictures.add(explorer.shown.jpeg)
    assert len(pictures) == 16
    assert explorer.set(classes=3).figures["Machines"] == 3
    with pytest.raises(DataError, match="0 to 3"):
        explore.strategies(machine=4)


def test_costs(lesson):
    rows = [re.findall(r"[\d.]+", line) for line in lesson.printed("cost-code").splitlines()[1:]]
    _, machines, _, rest_work, _, duels, _, duel_work = np.array(rows, float).reshape(4, 8).T
    assert machines.tolist() == [3, 5, 10, 100] and duels.tolist() == [3, 10, 45, 4950]
    assert duel_work[2] < rest_work[2] / 5 and duel_work.max() <= 2
    assert lesson.printed("million-code").startswith("6 machines")
    assert percentages(lesson.printed("million-code"))[0] > 98


def test_digits(lesson):
    pairs, rest = percentages(lesson.printed("digits-code"))
    assert pairs > rest > 95
    training, (points, labels) = digits()
    missed = labels[one_vs_rest(*training).predict(points) != labels]
    assert np.bincount(missed).argmax() == 8
    lesson.prints("confusion-code", f"{len(labels) - len(missed)} of {len(labels)}")


def test_the_explorer_reads_strokes_and_finds_its_own_mistakes():
    explorer = explore.digit_votes()
    wipe, mistake = explorer.buttons.values()
    assert explorer.readout.sentence == "Right."
    for digit, strokes in list(drawings(1))[3:5]:
        wipe.click()
        assert explorer.readout.sentence.startswith("Draw a digit")
        for index, at in enumerate(strokes[0]):
            explorer.touch(PointerEvent("drag" if index else "press", at, explorer.canvas.axes[0]))
        assert explorer.readout.figures["Read as"] == digit
    for _ in range(10):
        mistake.click()
        assert "Wrong" in explorer.readout.sentence


def test_most_drawn_digits_are_recognised():
    labels, strokes = zip(*drawings(10, seed=1), strict=True)
    read = one_vs_one(*digits()[0]).predict([scan(each) for each in strokes])
    assert np.mean(read == labels) > 0.9


@pytest.mark.parametrize("stroke", [[(0.5, 0.5)], [(0.5, 0.5)] * 2, [(0.1, 0.5), (0.9, 0.5)]])
@pytest.mark.filterwarnings("error")
def test_a_dot_or_a_dash_is_still_a_picture(stroke):
    assert 0 < scan([stroke]).mean() < 0.5


def test_worked_example(lesson):
    lesson.prints("worked-code", "[-1.5  -0.25  0.5 ]")
    lesson.prints("worked-code", "[0 2 1] so the winner is B")


def test_in_practice(lesson):
    printed = lesson.printed("in-practice-code")
    lesson.prints(
        "in-practice-code", "ovr: 45 machines, 10 columns", "ovo: 45 machines, 45 columns"
    )
    assert min(percentages(printed)) > 99.5 and "same matrix: True" in printed
