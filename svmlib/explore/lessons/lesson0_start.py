"""A first taste: an SVM that learns again each time a point is added or moved."""

from matplotlib.axes import Axes

from svmlib import RBF, Linear, fit, plots
from svmlib.explore import controls
from svmlib.explore.editor import PointEditor
from svmlib.explore.live import Explorer
from svmlib.explore.readout import Readout
from svmlib.explore.scores import count_mistakes

C = 100.0
DISCS = [(5, 6.8), (7.3, 5.3), (7, 7), (9, 5.5), (8.5, 3.5), (9, 7.3)]
TRIANGLES = [(1, 1), (1, 4), (2.5, 2.2), (3, 4), (4.5, 1.5), (3, 0.8)]


def taster(curved: bool = False) -> Explorer:
    """Click to add points of two kinds, and watch the margin between them."""
    labels = [1] * len(DISCS) + [-1] * len(TRIANGLES)
    editor = PointEditor(DISCS + TRIANGLES, labels, {"▲ triangle": -1, "● disc": 1}, ("x₁", "x₂"))

    def draw(ax: Axes, curved: bool) -> Readout:
        points, labels = editor.points, editor.labels
        plots.frame(ax, (0, 10), (0, 8), "x₁", "x₂")
        plots.points(ax, points, labels, ("disc", "triangle"))
        model = fit(points, labels, C, RBF(0.1) if curved else Linear())
        plots.field(ax, model)
        plots.rings(ax, model.support_vectors)
        wrong = count_mistakes(model.score(points), labels)
        figures = {"Points": len(points), "On the wrong side": wrong}
        if wrong and not curved:
            return Readout(figures, "A straight street is struggling. Try a curved one.")
        return Readout(figures, "The ringed points decide where the street goes.")

    return Explorer(
        draw,
        {"curved": controls.switch("Street", curved, {"straight": False, "curved": True})},
        editor=editor,
        about="Discs and triangles, with the widest possible street between the two groups.",
    )
