"""What all the lessons' explorers have in common."""

import itertools
import re
from functools import partial

import ipywidgets as widgets
import numpy as np
import pytest

from svmlib import explore
from svmlib.explore.pointer import PointerEvent
from svmlib.explore.readout import Readout, Table, number, vector
from svmlib.plots.style import drawn_on

NAMES = [
    name
    for module, names in explore.MODULES.items()
    for name in names
    if module.startswith("lessons.")
]
# Arguments that give an explorer other controls or other data.
VARIANTS = [("projection", {"b": -5}), ("stray_point", {"C": 1}), ("kernels", {"moons": True})]

pytestmark = pytest.mark.filterwarnings("error")


@pytest.fixture(scope="module", params=[(name, {}) for name in NAMES] + VARIANTS, ids=str)
def build(request):
    name, arguments = request.param
    return partial(getattr(explore, name), **arguments)


@pytest.fixture(scope="module")
def explorer(build):
    """One for all the tests that move nothing."""
    return build()


def positions(control):
    if isinstance(control, widgets.Text):
        return [control.value, "", "Fit a classifier to the rows"]
    return [value for _, value in control.options]


def other_position(control):
    return next(each for each in positions(control)[::-1] if each != control.value)


def settings(explorer):
    """Each position of each control, and every combination of the ends of their ranges."""
    ranges = {name: positions(control) for name, control in explorer.controls.items()}
    start = {name: control.value for name, control in explorer.controls.items()}
    for name, values in ranges.items():
        yield from (start | {name: value} for value in values)
    ends = [values if len(values) <= 4 else [values[0], values[-1]] for values in ranges.values()]
    yield from (dict(zip(ranges, corner, strict=True)) for corner in itertools.product(*ends))


def draw(explorer, values):
    """The readout at these values. Unlike `frame`, it paints nothing and lets errors through."""
    explorer.canvas.clear()
    return explorer.draw(*explorer.canvas.axes, **values)


def not_finite(readout):
    """The figures, cells and sentence that hold a NaN or an infinity."""
    cells = itertools.chain(*readout.table.rows) if readout.table else []
    texts = [*readout.text().splitlines(), *cells]
    return [text for text in texts if re.search(r"\b(nan|inf)\b|∞", text, re.IGNORECASE)]


def out_of_view(explorer):
    """The notes that the picture's sides cut, and the markers that lie beyond their axes."""
    lost, picture = [], explorer.canvas.figure.bbox
    for ax in explorer.canvas.axes:
        ax.apply_aspect()
        for text in ax.texts:
            room = ax.bbox if text.get_clip_on() and text.get_clip_box() else picture
            if room.count_contains(text.get_window_extent().corners()) < 4:
                lost.append(text.get_text())
        for line in ax.lines:
            if line.get_label() == "primal":  # Off the top, an arrow stands in for its marker.
                continue
            if line.get_marker() != "None" and len(points := line.get_xydata()):
                shown = points[line.get_markevery() or slice(None)]
                room = ax.bbox.padded(1) if line.get_clip_on() else picture
                if room.count_contains(ax.transData.transform(shown)) < len(shown):
                    lost.append(f"marker {line.get_marker()} {line.get_label()}")
    return lost


def dead_controls(explorer):
    """The controls that leave the picture as it is, wherever any one other control stands."""
    others = {name: positions(control) for name, control in explorer.controls.items()}
    contexts = [{}] + [{name: value} for name in others for value in others[name][:0:-1][:2]]

    def is_live(name, context):
        before = explorer.frame(**context) if context else explorer.shown
        moved = {name: other_position(explorer.controls[name])}
        return explorer.frame(**context, **moved).jpeg != before.jpeg

    return [
        name
        for name in others
        if not any(is_live(name, context) for context in contexts if name not in context)
    ]


def test_every_setting_gives_finite_figures_and_keeps_labels_and_markers_in_view(explorer):
    assert len(explorer.about) > 30
    for values in settings(explorer):
        readout = draw(explorer, values)
        assert readout.figures and not not_finite(readout), values
        assert not out_of_view(explorer), values


def test_each_control_changes_the_picture(explorer):
    assert not dead_controls(explorer)


def test_an_argument_a_move_and_a_frame_drawn_ahead_give_the_same(explorer, build):
    start = {name: control.value for name, control in explorer.controls.items()}
    values = {name: other_position(control) for name, control in explorer.controls.items()}
    ahead, other = explorer.frame(**values), build(**values)
    assert (other.readout, other.shown.jpeg) == (ahead.readout, ahead.jpeg)
    assert (other.set(**start), other.shown.jpeg) == (explorer.readout, explorer.shown.jpeg)


def test_a_frame_does_not_depend_on_those_before_it(explorer):
    def drawing(values):
        readout = draw(explorer, values)
        lines = [each for each in drawn_on(explorer.canvas.axes) if hasattr(each, "get_xydata")]
        return readout, [np.round(line.get_xydata(), 6).tobytes() for line in lines]

    chosen = list(settings(explorer))[::-11]
    assert [*map(drawing, chosen)] == [*map(drawing, chosen[::-1])][::-1]


@pytest.mark.parametrize("name", NAMES)
def test_the_pointer_changes_the_picture_and_leaves_finite_figures_or_a_sentence(name):
    explorer, rng = getattr(explore, name)(), np.random.default_rng(0)
    editor = explorer.editor
    for panel in explorer.pointer_panels if explorer.on_mouse else []:
        ax, pictures = explorer.canvas.axes[panel], {explorer.shown.jpeg}
        places = ax.transLimits.inverted().transform(rng.uniform(-0.1, 1.1, (5, 2)).clip(0, 1))
        if editor:
            places[0] = editor.points[-1]
        for action, at in zip(("press", "drag", "remove", "press", "drag"), places, strict=True):
            explorer.touch(PointerEvent(action, at, ax, panel))
            pictures.add(explorer.shown.jpeg)
            assert explorer.readout.text() and not not_finite(explorer.readout)
        assert len(pictures) > 1, f"panel {panel} ignores the pointer"
    if editor and editor.adds:
        with explorer.held():
            while len(editor.points) > 3:
                editor.delete(0)
        for _ in range(3):
            editor.delete(0)
            assert not not_finite(explorer.readout)
        assert explorer.readout.sentence and not explorer.readout.figures


@pytest.mark.parametrize("name", ["projection", "landmarks", "strategies"])
def test_the_label_of_a_dragged_point_stays_in_view(name):
    explorer = getattr(explore, name)()
    ax = explorer.canvas.axes[0]
    for index in range(len(explorer.editor.points)):
        for place in itertools.product((0.01, 0.64, 0.99), (0.01, 0.99)):
            explorer.editor.move(index, ax.transLimits.inverted().transform(place))
            assert not out_of_view(explorer), place


@pytest.mark.parametrize("value", [np.nan, np.inf, -np.inf])
def test_a_number_that_is_not_finite_is_found_however_it_is_printed(value):
    table = Table(["cell"], [[number(value)]])
    figures = {"w": vector([value, value]), "share": f"{value:.0%}", "raw": value, "fine": "info"}
    assert len(not_finite(Readout(figures, f"It is {number(value)}.", table))) == 5


def test_a_lost_marker_a_cut_label_and_a_dead_control_are_found():
    explorer = explore.tube_loss()
    (ax,) = explorer.canvas.axes
    ax.plot(0, 99, "D", label="lost")
    ax.text(2.5, 1, "a label that is far too long")
    assert out_of_view(explorer) == ["a label that is far too long", "marker D lost"]
    working = explorer.draw
    explorer.draw = lambda ax, error, epsilon: working(ax, error, 0.5)
    assert dead_controls(explorer) == ["epsilon"]


def test_smo_ends_with_its_three_weights_together():
    weights = explore.smo(step=15).readout.sentence.partition("above 0")[2]
    assert sorted(re.findall(r"[\d.]+(?= at )", weights)) == ["0.2222", "0.2222", "0.4444"]
