"""Runs in a lesson's kernel, and shows explorers and questions in forms that need none."""

import hashlib
import io
import itertools
import json
import math
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import jinja2
from IPython.core.getipython import get_ipython
from IPython.display import display
from ipywidgets import SelectionSlider, ToggleButtons
from PIL import Image, ImageOps

FRAME_BUDGET = 620  # Of one explorer. A second slider's starting value may come on top.
MIN_STOPS, MAX_STOPS = 4, 7  # Of a second slider.
FORM = "text/x-svm-site"  # An output that is ready for the page, as Markdown.
THUMBNAIL_SIZE = (320, 240)
# The explorers that stand for their lessons. Any other lesson has its first.
THUMBNAILS = "widest_street soft_margin alphas landmarks rbf_gamma strategies tube playground"

_templates = jinja2.Environment(
    loader=jinja2.PackageLoader(__package__),
    autoescape=jinja2.select_autoescape(),
    trim_blocks=True,
)


def render(template: str, **values: Any) -> str:
    return _templates.get_template(template).render(values)


def save(content: bytes, folder: Path, suffix: str) -> str:
    """Write a file that is named by its content, and return its name."""
    name = hashlib.sha256(content).hexdigest()[:16] + suffix
    (folder / name).write_bytes(content)
    return name


def save_picture(picture: Image.Image, folder: Path) -> str:
    webp = io.BytesIO()
    picture.convert("RGB").save(webp, "webp", quality=70, method=2)
    return save(webp.getvalue(), folder, ".webp")


def drawn_stops(controls: list[Any]) -> dict[Any, Sequence[int]]:
    """Every stop of the main slider and of the switches that fit, then a few of a second slider."""
    sliders = [control for control in controls if isinstance(control, SelectionSlider)]
    switches = [control for control in controls if isinstance(control, ToggleButtons)]
    stops: dict[Any, Sequence[int]] = {main: range(len(main.options)) for main in sliders[:1]}
    for control in switches + sliders[1:2]:
        count, room = len(control.options), FRAME_BUDGET // math.prod(map(len, stops.values()))
        if control in switches and count <= room:
            stops[control] = range(count)
        elif control in sliders and room >= MIN_STOPS:
            stride = max(1, math.ceil((count - 1) / (min(room, MAX_STOPS) - 1)))
            stops[control] = sorted({*range(0, count, stride), control.index})
    return {control: stops[control] for control in controls if control in stops}


def option_labels(control: Any) -> list[str]:
    options = control.options
    return [str(each[0] if isinstance(each, tuple | list) else each) for each in options]


def _pixels(explorer: Any) -> Image.Image:
    agg = explorer.canvas.agg
    return Image.frombuffer("RGBA", agg.get_width_height(), agg.buffer_rgba())


def save_thumbnail(explorer: Any, path: Path) -> None:
    """Save the inside of the explorer's first panel."""
    name = getattr(explorer.draw, "__qualname__", "").partition(".")[0]
    if not path.exists() or name in THUMBNAILS.split():
        picture = ImageOps.flip(_pixels(explorer))  # Matplotlib counts pixels from the bottom.
        inside = explorer.canvas.axes[0].bbox.padded(-2)
        panel = ImageOps.flip(picture.crop(tuple(inside.extents)))
        ImageOps.fit(panel, THUMBNAIL_SIZE).convert("RGB").save(path, quality=85)


def explorer_html(explorer: Any, folder: Path, thumbnail: Path, notebook_url: str) -> str:
    """Draw the explorer's frames into the folder, and return the markup that shows them."""
    stops = drawn_stops(list(explorer.controls.values()))

    def draw(indices: tuple[int, ...]) -> dict[str, Any]:
        with explorer.held():  # One control may change the stops of another, or disable it.
            for control, index in zip(stops, indices, strict=True):
                control.index = min(index, len(control.options) - 1)
        readout = explorer.frame().readout
        return {
            "picture": f"pictures/{save_picture(_pixels(explorer), folder)}",
            "readout": readout.html(),
            "table": readout.table.html() if readout.table else "",
            "labels": [option_labels(control)[control.index] for control in stops],
            "disabled": [each.disabled or each.layout.visibility == "hidden" for each in stops],
        }

    start = tuple(control.index for control in stops)
    frames = [draw(indices) for indices in itertools.product(*stops.values())]
    first = draw(start)
    save_thumbnail(explorer, thumbnail)
    # A script loads where `fetch` cannot: in a page that is opened as a file.
    script = f"document.currentScript.frames = {json.dumps(frames)};"
    return render(
        "explorer.html",
        first=first,
        explorer=explorer,
        stops=stops,
        switches={each: option_labels(each) for each in stops if isinstance(each, ToggleButtons)},
        frames=f"pictures/{save(script.encode(), folder, '.js')}",
        notebook_url=notebook_url,
    )


def install(folder: str, thumbnail: str, notebook_url: str) -> None:
    """Take over the display of explorers, questions and guesses in this kernel."""
    forms = {
        "explore.live.Explorer": lambda it: explorer_html(
            it, Path(folder), Path(thumbnail), notebook_url
        ),
        "quiz.card.Card": lambda it: render("question.md", question=it.question),
        "quiz.prediction.Guess": lambda it: render("guess.html", choices=it.controls.choices),
    }
    shell: Any = get_ipython()
    formatter = shell.display_formatter.ipython_display_formatter
    for name, form in forms.items():
        module, _, kind = f"svmlib.{name}".rpartition(".")
        formatter.for_type_by_name(
            module, kind, lambda it, form=form: display({FORM: form(it)}, raw=True)
        )
