"""The explorer for one-vs-rest and one-vs-one: every machine, and who wins where."""

from functools import cache

import numpy as np
from ipywidgets import SelectionSlider
from matplotlib.axes import Axes

from svmlib import DataError, OneVsOne, OneVsRest, datasets, one_vs_one, one_vs_rest, plots
from svmlib.arrays import Indices, Labels, Points, Vector
from svmlib.explore import controls
from svmlib.explore.editor import PointEditor
from svmlib.explore.live import Explorer
from svmlib.explore.readout import Readout, Table, number
from svmlib.plots.contours import Contours
from svmlib.plots.linear import EDGE
from svmlib.plots.style import CLASS_COLOURS, GREY, INK, tint

Multiclass = OneVsRest | OneVsOne

NAMES = "ABCDEF"
STRATEGIES = ("one-vs-rest", "one-vs-one")
REST, UNCLAIMED, CONTESTED, TIED = -1, -2, -3, -4
GREYS = {REST: 0.1, CONTESTED: 0.17, UNCLAIMED: 0.5, TIED: 0.5}
STEPS = 180


@cache
def clusters(classes: int) -> tuple[Points, Labels]:
    return datasets.blobs(classes, n=10 * classes, seed=30)


@cache
def trained(strategy: str, classes: int) -> Multiclass:
    points, labels = clusters(classes)
    return one_vs_one(points, labels) if strategy == "one-vs-one" else one_vs_rest(points, labels)


def sides(model: Multiclass) -> list[tuple[int, int]]:
    """Each machine's +1 class and its −1 class, which may be the REST."""
    if isinstance(model, OneVsOne):
        return model.pairs
    return [(label, REST) for label in model.classes]


def side_name(side: int) -> str:
    return "rest" if side == REST else NAMES[side]


def titles(model: Multiclass) -> list[str]:
    return [f"{side_name(first)} v {side_name(second)}" for first, second in sides(model)]


def regions_of(model: Multiclass, points: Points) -> Indices:
    """The class of each point where it is beyond doubt, and otherwise the kind of doubt."""
    if isinstance(model, OneVsOne):
        votes = model.votes(points)
        leaders = np.sum(votes == votes.max(axis=1, keepdims=True), axis=1)
        return np.where(leaders > 1, TIED, votes.argmax(axis=1))
    claims = model.scores(points) >= 0
    count = claims.sum(axis=1)
    return np.select([count == 0, count > 1], [UNCLAIMED, CONTESTED], claims.argmax(axis=1))


def region_colour(region: int) -> tuple[float, float, float]:
    return tint(GREY, GREYS[region]) if region in GREYS else tint(CLASS_COLOURS[region], 0.24)


def draw_clusters(ax: Axes, points: Points, labels: Labels) -> None:
    """Each class has its letter beside it, so that the legend never changes."""
    plots.classes(ax, points, labels, [""] * len(NAMES), size=7)
    for label in np.unique(labels):
        middle = points[labels == label].mean(axis=0)
        at = 4.5 * middle / np.hypot(*middle) + (0.3, -0.15)
        plots.note(ax, at, NAMES[label], (0, 0), fontsize=13, weight="bold", ha="center")


def backdrop(ax: Axes) -> None:
    plots.frame(ax, (-5.8, 5.8), (-4.9, 5.1), "x₁", "x₂")
    for doubt, words in ((UNCLAIMED, "unclaimed, or tied"), (CONTESTED, "contested")):
        plots.dots(ax, [], marker="s", markersize=12, color=region_colour(doubt), label=words)


def draw_machine(ax: Axes, model: Multiclass, index: int) -> None:
    """One machine's margin. The points that it never saw are small and grey."""
    machine, (first, second) = model.machines[index], sides(model)[index]
    contours = Contours(ax, machine.score(plots.grid(ax, 2)))
    contours.fill(0, np.inf, region_colour(first))
    contours.fill(-np.inf, 0, region_colour(second))
    contours.stroke(0, linewidth=1.8)
    for level in (-1, 1):
        contours.stroke(level, color=GREY, **EDGE)
    points, labels = clusters(len(model.classes))
    seen = np.isin(labels, (first, second)) | (second == REST)
    plots.dots(ax, points[~seen], marker=".", markersize=5, color=GREY)
    draw_clusters(ax, points[seen], labels[seen])


def report(model: Multiclass, probe: Vector, machine: int) -> Readout:
    """What each machine says about the probe, and how they decide together."""
    scores, winner = model.scores(probe), NAMES[int(model.predict(probe))]
    rows = [
        (title, number(score), side_name(first if score >= 0 else second))
        for title, score, (first, second) in zip(titles(model), scores, sides(model), strict=True)
    ]
    others = [row for row in range(len(rows)) if machine not in (0, row + 1)]
    figures: dict[str, object] = {"Machines": len(rows), "Prediction": winner}
    sentence = {
        UNCLAIMED: f"No machine claims the star. {winner} has the least negative score.",
        CONTESTED: f"Several machines claim the star. {winner} has the top score.",
        TIED: f"The vote is tied. {winner} wins only because it comes first in the alphabet.",
    }.get(int(regions_of(model, probe[None])[0]), f"{winner} is the clear winner.")
    if isinstance(model, OneVsOne):
        figures |= {f"Votes for {NAMES[k]}": n for k, n in enumerate(model.votes(probe))}
    return Readout(figures, sentence, Table(("machine", "star's score", "says"), rows, others))


def strategies(
    strategy: str = "one-vs-rest", classes: int = 3, machine: int = 0, settle: bool = False
) -> Explorer:
    """Two-class machines at work on up to six classes. `machine` counts from 1; 0 shows all."""
    switch = controls.switch("Strategy", strategy, {each: each for each in STRATEGIES})
    counter = controls.slider("Classes", classes, 3, 6)
    editor = PointEditor([(0.4, 0.3)], adds={}, axis_names=("x₁", "x₂"))

    def choices() -> list[tuple[str, int]]:
        everyone = ["all", *titles(trained(switch.value, counter.value))]
        return [(title, index) for index, title in enumerate(everyone)]

    if machine not in range(len(choices())):
        raise DataError(f"machine must be from 0 to {len(choices()) - 1}, not {machine!r}.")
    picker = SelectionSlider(description="Machine", options=choices(), value=machine)

    def renew_choices(_: object) -> None:
        chosen, picker.options = picker.value, choices()
        picker.value = chosen if chosen < len(picker.options) else 0

    for control in (switch, counter):
        control.observe(renew_choices, "value")

    @cache
    def regions(ax: Axes, model: Multiclass, settle: bool) -> dict[int, Contours]:
        places = plots.grid(ax, STEPS)
        found = model.predict(places) if settle else regions_of(model, places)
        return {int(region): Contours(ax, 1.0 * (found == region)) for region in np.unique(found)}

    def draw(ax: Axes, strategy: str, classes: int, machine: int, settle: bool) -> Readout:
        model, probe = trained(strategy, classes), editor.points[0]
        machine = machine if machine <= len(model.machines) else 0
        if machine:
            draw_machine(ax, model, machine - 1)
        else:
            for region, outline in regions(ax, model, settle).items():
                outline.fill(0.5, 2, region_colour(region))
            for each in model.machines:
                plots.line(ax, each.w, each.b, linewidth=0.8, alpha=0.3 if settle else 0.7)
            draw_clusters(ax, *clusters(classes))
        plots.dots(ax, probe, marker="*", ms=17, color=INK, markeredgecolor="white", zorder=6)
        readout = report(model, probe, machine)
        if not machine:
            plots.tag(ax, probe, str(readout.figures["Prediction"]), weight="bold")
        return readout

    return Explorer(
        draw,
        {
            "strategy": switch,
            "classes": counter,
            "machine": picker,
            "settle": controls.switch("Doubts", settle, {"in grey": False, "settled": True}),
        },
        editor=editor,
        backdrop=backdrop,
        on_mouse=lambda event: editor.move(0, event.at.round(2)),
        about="Clusters of points, the line of each two-class machine, and the region that each "
        "class wins. Regions that are in doubt are grey.",
        tip="Click or drag to move the star. The letter beside it is the prediction.",
    )
