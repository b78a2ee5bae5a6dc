"""The pictures of students' answers: each runs on any answers, and the finales keep their word."""

import ast
import inspect
import re

import numpy as np
import pytest

from svmlib import explore, one_vs_one, one_vs_rest
from svmlib.checks import exercises
from svmlib.checks.catalogue import exercises_of
from svmlib.explore.digit_pad import digits
from svmlib.explore.pointer import PointerEvent
from tests.assignments.course import ASSIGNMENTS, answer, cells, notebook, run, session
from tests.explore.test_every_explorer import dead_controls, not_finite

PICTURES = [name for name in dir(explore) if name.startswith("your_") and name != "your_line"]


def finale(assignment, body=None):
    """The explorer that ends the notebook, on the model answers or with `body` as every answer."""
    names = [exercise.name for exercise in exercises_of(assignment)] if body else []
    namespace = session(assignment, **{name: answer(assignment, name, body) for name in names})
    cell = next(cell for cell in notebook(assignment).cells if cell.id == "finale")
    *preparation, last = map(ast.unparse, ast.parse(cell.source).body)
    return run("\n".join([*preparation, f"shown = {last}"]), namespace)["shown"]


@pytest.mark.parametrize("assignment", ASSIGNMENTS)
@pytest.mark.parametrize("body", ["return 1 / 0", "print('here')"])
def test_unfinished_answers_get_a_sentence(assignment, body, capsys):
    sentence = finale(assignment, body).readout.sentence
    assert set(re.findall(r"\w+", sentence)) & {e.name for e in exercises_of(assignment)}
    assert "here" not in capsys.readouterr().out


def picture(name, folder):
    """An explorer on the answers in source/ or the blanks in release/, and those answers' names."""
    build = getattr(explore, name)
    names = [each for each in inspect.signature(build).parameters if each in exercises()]
    assignment = exercises()[names[0]].assignment
    namespace = session(assignment, **cells(assignment, folder))
    return build(*(namespace[each] for each in names)), names


@pytest.mark.parametrize("name", PICTURES)
def test_a_picture_of_blanks_asks_for_one_of_them(name):
    explorer, names = picture(name, "release")
    asked = re.search(r"needs your (\w+)", explorer.readout.sentence)
    assert asked[1] in names and not explorer.readout.figures


@pytest.mark.parametrize("name", PICTURES)
def test_a_picture_of_right_answers_has_finite_figures_and_no_dead_control(name):
    explorer, _ = picture(name, "source")
    assert explorer.readout.figures and not not_finite(explorer.readout)
    assert not dead_controls(explorer)


def test_your_street_is_widest_where_the_text_says():
    street = finale("ps1_margin")
    assert street.readout.figures["Mistakes"] == 2
    assert "wider" in street.set(turn=25, slide=0).sentence
    assert street.set(turn=37, slide=0.1).sentence.endswith("widest possible is 2.00.")


def test_your_training_overshoots_only_at_the_larger_rate():
    training = finale("ps2_soft_margin")
    rises = [
        int(re.search(r"(\d+) of 25", training.set(steps=25, rate=rate).sentence)[1])
        for rate in (0.002, 0.02)
    ]
    assert rises[0] == 0 < rises[1]
    assert training.set(C=100, rate=0.0001).figures["Wrong"] == 3


def test_your_kernel_needs_squares_to_separate_the_ring():
    kernel = finale("ps4_kernel_trick")
    separated = {
        (degree, r)
        for degree, r in [(1, 1), (2, 1), (3, 1), (4, 1), (5, 1), (1, 0), (2, 0), (3, 0)]
        if kernel.set(degree=degree, r=r).figures["Training mistakes"].startswith("0 ")
    }
    assert separated == {(2, 1), (3, 1), (4, 1), (5, 1), (2, 0)}


def test_your_rbf_memorises_at_a_large_gamma_and_its_buttons_cure_that():
    rbf = finale("ps5_rbf_gamma")
    for button, function in zip(rbf.buttons.values(), ("gamma_scale", "best_setting"), strict=True):
        wild = rbf.set(gamma=100, C=10).figures
        assert (wild["Training accuracy"], wild["Validation accuracy"]) == ("100%", "67%")
        assert wild["Score at the star"] == wild["b"]
        button.click()
        assert int(rbf.readout.figures["Validation accuracy"].rstrip("%")) >= 90
        assert function in rbf.readout.sentence.split()


def test_one_vs_one_makes_fewer_mistakes():
    training, (points, labels) = digits()
    reader, right = finale("ps6_multiclass"), []
    for strategy, train in (("one-vs-one", one_vs_one), ("one-vs-rest", one_vs_rest)):
        right.append(np.sum(train(*training).predict(points[:300]) == labels[:300]))
        figures = reader.set(strategy=strategy, digit=7).figures
        assert figures["Your code reads"] == 7
        assert figures["Right in the table"] == f"{right[-1]} of 300"
    assert right[0] > right[1] > 0.9 * 300


def test_your_tube_arrives_only_on_the_standardised_target():
    tube = finale("ps7_regression")
    assert tube.set(steps=40).sentence == "Pulling up: 12. Pulling down: 0."
    early, late = (tube.set(steps=steps, scaled=True) for steps in (10, 40))
    assert abs(float(early.figures["w"]) - float(late.figures["w"])) < 0.6
    assert late.sentence == "Pulling up: 3. Pulling down: 2."
    wide = tube.set(epsilon=30)
    assert wide.sentence == "Pulling up: 0. Pulling down: 0."
    assert float(wide.figures["w"]) < float(late.figures["w"]) / 3


def test_your_pipeline_pays_dearly_for_the_last_tumours():
    model = finale("ps8_in_practice")

    def false_alarms(**settings):
        return int(model.set(**settings).sentence.rstrip(".").split()[-1])

    for searched in (False, True):
        assert false_alarms(wanted=0.9, searched=searched) < 3
        assert false_alarms(wanted=1) > 100
    model.touch(PointerEvent("press", np.array([2.9, 0]), model.canvas.axes[0]))
    assert model.controls["wanted"].value == 0.5
