import asyncio

import ipywidgets as widgets
import numpy as np
import pytest

from svmlib import RBF, DataError, datasets, explore, fit, plots
from svmlib.explore import controls
from svmlib.explore.editor import DELETE, MAX_POINTS, PointEditor
from svmlib.explore.live import Explorer
from svmlib.explore.readout import Readout, Table
from svmlib.plots.contours import grid_scores
from tests.browser.lab import place


def tell(explorer, *events, has=None):
    """Send one batch of events, as the browser does."""
    batch = explorer.view.state["answered"] + 1
    explorer.view.receive({"batch": batch, "has": has, "events": events})


def send(explorer, action, x, y, reach=13):
    tell(explorer, {"action": action, "panel": 0, "place": place(explorer, x, y), "reach": reach})


def ask_ahead(explorer, *stops, version=None):
    """The messages that answer a request for frames ahead."""
    view, sent = explorer.view, []
    view.send = lambda content, buffers=(): sent.append(content | {"jpeg": buffers})
    view.receive({"version": version or view.version, "ahead": [[stop] for stop in stops]})
    return sent


def stepping(draw):
    return Explorer(draw, {"n": controls.slider("n", 0, 0, 9)}, about="Steps.")


def test_points_are_dragged_added_and_deleted():
    explorer = explore.stray_point()
    editor = explorer.editor
    send(explorer, "press", 3.6, 7.1)
    send(explorer, "drag", 5, 8)
    send(explorer, "drag", 8, 20)
    assert editor.points[20].tolist() == [8, 10.8] and len(editor.points) == 21
    editor.tool.value = -1
    send(explorer, "press", 0, 10)
    assert editor.points[21].tolist() == [0, 10] and editor.labels[21] == -1
    send(explorer, "remove", 0, 10)
    editor.tool.value = DELETE
    send(explorer, "press", 8, 10.7)
    send(explorer, "press", 0, 10)
    assert len(editor.points) == 20


@pytest.mark.parametrize(("reach", "count"), [(13, 2), (24, 1)])
def test_a_finger_grabs_from_further_than_a_mouse(reach, count):
    editor = PointEditor([(5, 5)])
    explorer = Explorer(lambda ax: plots.study_frame(ax) or Readout(), editor=editor, about=".")
    assert explorer.shown.targets[0]["handles"] == [pytest.approx(place(explorer, 5, 5), abs=1e-4)]
    send(explorer, "press", 5.5, 5, reach)
    assert len(editor.points) == count


def test_queued_moves_are_drawn_once_at_the_last_position():
    editor, drawn = PointEditor([(1, 5)]), []

    def draw(ax):
        plots.study_frame(ax)
        drawn.append(editor.points[0, 0])
        return Readout()

    async def fast_drag(explorer):
        send(explorer, "press", 1, 5)
        for x in range(2, 10):
            send(explorer, "drag", x, 5)
        while len(drawn) < 2:
            await asyncio.sleep(0.01)

    asyncio.run(fast_drag(Explorer(draw, editor=editor, about="A point.")))
    assert drawn == [1, 9]


def test_an_event_is_drawn_before_frames_that_were_asked_for_ahead():
    drawn = []
    explorer = stepping(lambda ax, n: drawn.append(n) or Readout())

    async def jump():
        ask_ahead(explorer, "1", "2")
        tell(explorer, {"field": 0, "value": "9"})
        while len(drawn) < 4:
            await asyncio.sleep(0.01)

    asyncio.run(jump())
    assert drawn[:4] == [0, 9, 1, 2]


def test_a_frame_ahead_moves_nothing_and_is_not_sent_twice():
    explorer = stepping(lambda ax, n: Readout({"n": n}))
    (ahead,) = ask_ahead(explorer, "3")
    assert "<dd>3</dd>" in ahead["readout"] and explorer.readout.figures == {"n": 0}
    tell(explorer, {"field": 0, "value": "3"}, has=ahead["id"])
    assert explorer.view.state["frame"] is None and explorer.readout.figures == {"n": 3}
    assert ahead["jpeg"] == [explorer.shown.jpeg]


def test_frames_from_before_an_edit_are_out_of_date():
    explorer = explore.stray_point(C=1)
    version, (ahead,) = explorer.view.version, ask_ahead(explorer, "2.0")
    send(explorer, "press", 0, 10)
    assert ask_ahead(explorer, "3.0", version=version) == []
    tell(explorer, {"field": 0, "value": "2.0"}, has=ahead["id"])
    assert explorer.view.state["frame"]["jpeg"] not in ahead["jpeg"]


def test_a_draw_that_ignores_its_arguments_is_corrected_and_not_called_ahead_again():
    slider = controls.slider("n", 0, 0, 9)
    explorer = Explorer(lambda ax, n: Readout({"n": slider.value}), {"n": slider}, about=".")
    (ahead,) = ask_ahead(explorer, "1")
    tell(explorer, {"field": 0, "value": "1"}, has=ahead["id"])
    assert "<dd>1</dd>" in explorer.view.state["frame"]["readout"]
    assert not ask_ahead(explorer, "2")[0]["jpeg"]


def test_an_endless_or_failing_draw_ahead_is_given_up(monkeypatch):
    def draw(ax, n):
        drawn.append(n)
        while n == 2:
            pass
        return Readout({"n": 1 / (n - 1)})

    drawn = []
    monkeypatch.setattr("svmlib.explore.view.GIVE_UP_SECONDS", 0.5)
    answers = ask_ahead(stepping(draw), "1", "2", "3")
    assert [answer["jpeg"] for answer in answers] == [()] * 3 and 3 not in drawn


def test_a_draw_that_fails_is_answered_with_its_error():
    explorer = stepping(lambda ax, n: Readout({"n": 1 / (n - 1)}))
    with pytest.raises(ZeroDivisionError):
        tell(explorer, {"field": 0, "value": "1"})
    assert explorer.view.state["answered"] == 1
    assert "ZeroDivisionError" in explorer.view.state["failure"]


def test_a_plain_widget_is_a_control():
    slider = widgets.FloatSlider(1)
    explorer = Explorer(lambda ax, x: Readout({"x": x}), {"x": slider}, about=".")
    slider.value = 2
    assert explorer.readout.figures == {"x": 2} and slider in explorer.children[0].children


def test_the_keyboard_edits_the_chosen_point():
    editor = PointEditor([(1, 5), (2, 6)], [1, -1])
    editor.chosen.value = 1
    editor.boxes[1].value = 9
    editor.chosen.value = 99
    assert editor.points.tolist() == [[1, 9], [2, 6]] and editor.chosen.value == 2
    assert [box.value for box in editor.boxes] == [2, 6]


def test_clicks_stop_adding_at_the_limit():
    explorer = Explorer(
        lambda ax: plots.study_frame(ax) or Readout(),
        editor=PointEditor(np.full((MAX_POINTS, 2), 3)),
        about="A heap of points.",
    )
    send(explorer, "press", 8, 8)
    assert len(explorer.editor.points) == MAX_POINTS


def test_one_class_is_a_sentence():
    explorer = explore.stray_point()
    for _ in range(10):
        explorer.editor.delete(0)
    assert "both classes" in explorer.readout.sentence


def test_a_frame_leaves_nothing_behind():
    explorer = explore.soft_margin(C=1)
    first = explorer.shown.jpeg
    explorer.set(C=0.01, real=False)
    explorer.set(C=1, real=True)
    assert explorer.shown.jpeg == first


@pytest.mark.parametrize("C", [0, -1, 1e9, "big", float("nan")])
def test_a_starting_value_off_the_slider_names_the_range(C):
    with pytest.raises(DataError, match="from 0.001 to 1000"):
        explore.soft_margin(C=C)


def test_a_starting_value_between_stops_is_kept():
    assert explore.soft_margin(C=0.123).controls["C"].value == 0.123


def test_words_stay_words():
    readout = Readout({"<b>": "<b>"}, "<b>", Table(["<b>"], [["<b>"]]))
    assert "<b>" not in readout.html() + readout.table.html()


def test_the_quick_rbf_grid_is_the_model_s_score():
    ax = explore.losses().canvas.axes[0]
    model = fit(*datasets.moons(60), 10, RBF(40))
    assert grid_scores(ax, model).ravel() == pytest.approx(model.score(plots.grid(ax)), abs=1e-9)
