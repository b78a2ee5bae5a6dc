"""The lesson's answer keys and quoted figures, recomputed."""

import re

import numpy as np
import pytest
from sklearn.svm import SVR

from svmlib import explore, fit_regression
from svmlib.explore.pointer import PointerEvent
from tests.lessons.lesson import assert_keys, run


@pytest.fixture(scope="module")
def lesson():
    return run("07_regression")


def loss(errors, epsilon):
    return np.maximum(0, np.abs(errors) - epsilon)


def test_answer_keys():
    one_low = fit_regression(np.zeros((6, 1)), [0, 0, 0, 0, 0, -5], C=3, epsilon=0.5)
    assert -5 - one_low.b == pytest.approx(-4.5)
    assert_keys(
        7,
        warm_up=6.5 - (0.5 * 6 + 2),
        loss=loss(4 - 6.5, 0.5),
        pull=one_low.coefficients[-1],
        objective=2**2 / 2 + 3 * loss([1.25, 5, 4] - (2 * np.arange(3) + 1), 0.5).sum(),
        support=np.count_nonzero(loss([0.1, -0.8, 1.4, -0.3, 0.7, -2, 0], 0.5)),
        flattest=fit_regression([[1], [4]], [2, 6], C=100, epsilon=1).w[0],
        predict=np.dot([2, -2], [0.8, 0.3]) + 5,
        units=-0.5 * 80 + 300,
    )


def test_default_svr_is_flat_on_small_targets():
    rates = np.linspace(0.01, 0.08, 20)
    assert np.ptp(SVR().fit(rates[:, None], rates).predict(rates[:, None])) == 0


def test_the_loss(lesson):
    explorer = explore.tube_loss()

    def rises(start, end):
        before, after = (explorer.set(error=error).figures.values() for error in (start, end))
        return [round(float(b) - float(a), 2) for a, b in zip(before, after, strict=True)]

    assert rises(0.1, 0.4) == [0, 0.15]
    lesson.says("loss-seen", *rises(2, 2.5))


def test_a_corner_of_the_loss_can_be_dragged():
    explorer = explore.tube_loss()
    for action, at in (("press", (-0.5, 0)), ("drag", (-1.2, 2)), ("press", (2, 3))):
        explorer.touch(PointerEvent(action, np.array(at), explorer.canvas.axes[0]))
    assert explorer.readout.figures["ε-insensitive loss"] == "0.80"


def test_the_tube_ignores_what_least_squares_follows(lesson):
    explorer = explore.straight_tube()
    start = explorer.readout.figures
    lesson.says("straight-seen", start["w"])
    for index, to in ((8, (7, 0)), (4, (3.5, 3.9))):
        explorer.editor.reset()
        explorer.editor.move(index, to)
        moved = explorer.readout.figures
        assert (moved["w"], moved["b"]) == (start["w"], start["b"])
        assert moved["Least-squares w"] != start["Least-squares w"]
    explorer.editor.reset()
    assert not explorer.set(epsilon=3.2).sentence
    assert explorer.set(epsilon=3.3).figures["Support vectors"] == "0 of 12"


def test_the_pulls(lesson):
    errors, pulls, total, slope = lesson.printed("pull-code").splitlines()
    errors, pulls = (np.array(re.findall(r"-?[\d.]+", line), float) for line in (errors, pulls))
    assert pulls[abs(errors) > 1].tolist() == [2, -2]
    assert pulls[abs(errors) < 1].tolist() == [0]
    assert [0 < abs(pull) < 2 for pull in pulls[abs(errors) == 1]] == [True, True]
    assert total == "Σ c = 0.00" and slope.count("0.375") == 2


def test_kernels(lesson):
    explorer = explore.tube()
    for kernel in ("linear", "polynomial", "rbf"):
        lesson.says("kernel-seen", explorer.set(kernel=kernel).figures["Validation error"])
    near, far, b = (re.findall(r"\d\.\d{4}", x) for x in lesson.printed("kernel-code").splitlines())
    assert near[0] == near[1] and far == b * 2


def test_what_epsilon_and_c_do(lesson):
    explorer = explore.tube()
    cheap, dear = explorer.set(C=0.01).figures, explorer.set(C=1000).figures
    lesson.says("settings-seen", dear["Tube height, 2ε"], f"{cheap['Outside the tube']} points")
    assert dear["Outside the tube"] == 0
    assert explorer.set(C=1, epsilon=0).figures["Support vectors"] == "30 of 30"
    wide = explorer.set(epsilon=1).figures
    count = wide["Support vectors"].split()[0]
    lesson.says("settings-seen", f"only {count}", wide["Validation error"])


def test_a_large_c_chases_noise():
    explorer = explore.tube(epsilon=0)
    calm, keen = (explorer.set(C=C).figures for C in (1, 1000))
    assert float(keen["Σ loss"]) < float(calm["Σ loss"])
    assert float(keen["Validation error"]) > float(calm["Validation error"])
    (ax,) = explorer.canvas.axes
    curve = next(line for line in ax.lines if line.get_label() == "prediction")
    assert curve.get_ydata().max() > ax.get_ylim()[1]


def test_scaling_gives_one_length_in_three_units(lesson):
    lengths = np.array(re.findall(r": (\S+)", lesson.printed("units-code")), float)
    assert lengths == pytest.approx(lengths[0] * np.array([1, 0.001, 1000]))


def test_worked_example(lesson):
    assert re.findall(r"w = (\S+)", lesson.printed("worked-code")) == ["0.75", "0.40"]
    total = loss([1, 3.25, 5] - (0.4 * np.array([0, 2, 4]) + 2.2), 0.5).sum()
    lesson.says("worked", f"**{0.75**2 / 2:.2f}**", f"**{0.4**2 / 2 + 0.1 * total:.2f}**")


def test_in_practice(lesson):
    def errors(cell_id):
        return re.findall(r"error ([\d.]+)", lesson.printed(cell_id))

    lesson.says("in-practice-linear", *errors("in-practice-code"))
    rbf, ours, polynomial, linear, liblinear = map(float, errors("in-practice-kernels"))
    assert rbf == ours and abs(rbf - linear) < 1 and abs(linear - liblinear) < 0.5
    assert polynomial > max(rbf, linear)
