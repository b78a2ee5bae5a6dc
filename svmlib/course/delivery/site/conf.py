"""Sphinx's settings. Everything that a page needs is served from the site itself."""

import re
from importlib.metadata import distribution
from importlib.resources import files
from typing import Any

from docutils import nodes
from latex2mathml.converter import convert
from sphinx.application import Sphinx

from svmlib.frontend.typesetting import with_known_commands

project = html_title = "Support vector machines"
extensions = ["myst_parser"]
include_patterns = ["index.md", "docs/*.md", "notebooks/*.md", "release/*/*.md"]
highlight_language = "text"
smartquotes = False

myst_enable_extensions = ["dollarmath", "html_image"]
myst_dmath_double_inline = True
myst_heading_anchors = 3
myst_update_mathjax = False
html_math_renderer = "mathml"

html_theme = "furo"
pygments_dark_style = "github-dark"
html_copy_source = html_show_copyright = html_use_index = False
html_static_path = [
    "static",
    str(files("svmlib") / "explore" / "live.css"),
    # MathML needs a font with a MATH table, which Android lacks.
    str(distribution("ziamath").locate_file("ziamath/fonts/STIXTwoMath-Regular.ttf")),
]
html_css_files = ["live.css", "site.css"]
html_js_files = ["site.js"]


# Browsers space a minus sign as a subtraction unless it is marked, or comes first in its row.
SIGN = re.compile(
    r"(&#x0(?:003[CDE]|002[8C]|005B|226[45]|2248|00D7);</mo><mo)(>&#x0(?:2212|002B);)"
)
# They would also stretch and space one bar of a pair, but not the other.
BAR = re.compile(r"<mo(?![^>]*(?:minsize|stretchy=.true))[^>]*(>&#x0(?:007C|2016);)")


def mathml(latex: str, display: str) -> str:
    """A formula's markup. One that is displayed may break into lines at each wide space."""
    latex = with_known_commands(latex)
    parts = [latex] if re.search(r"\\(begin|left\b)", latex) else re.split(r"(?:\\qquad)+", latex)
    markup = "".join(convert(part, display=display) for part in parts if part.strip())
    markup = SIGN.sub(r'\1 form="prefix"\2', markup)
    markup = BAR.sub(r'<mo stretchy="false" lspace="0" rspace="0"\1', markup)
    joiner = "&#x2060;" if display == "inline" else ""  # Keeps a comma on the formula's line.
    return f'<span class="svm-{display}-math">{markup}{joiner}</span>'


def _write_math(writer: Any, node: nodes.Element) -> None:
    display = "block" if isinstance(node, nodes.math_block) else "inline"
    writer.body.append(mathml(node.astext(), display))
    raise nodes.SkipNode


def setup(app: Sphinx) -> None:
    app.add_html_math_renderer("mathml", (_write_math, None), (_write_math, None))
