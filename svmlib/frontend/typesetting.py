"""Markdown with maths, as HTML that needs no script and holds none of its writer's markup."""

import re
from functools import lru_cache
from html import escape, unescape
from xml.etree.ElementTree import tostring

import mistune
from latex2mathml.converter import convert_to_element
from markupsafe import Markup

MAX_TEXT, MAX_FORMULA = 20_000, 2_000  # Characters. Anything longer is shown as it was typed.
LAYOUT_ATTRIBUTES = frozenset(
    {"display", "displaystyle", "mathvariant", "stretchy", "fence", "form", "accent"}
    | {"movablelimits", "linethickness", "columnalign", "width"}
)
# A few nested macros can expand without bound.
_DEFINES_MACRO = re.compile(r"\\((re)?new|provide|[gex]?def|let|Declare)")


@lru_cache(maxsize=1024)
def typeset(text: str) -> Markup:
    if len(text) > MAX_TEXT:
        return Markup("<pre>{}</pre>").format(text)
    return Markup(_markdown(text))


def with_known_commands(latex: str) -> str:
    """The formula without two common commands that latex2mathml lacks."""
    return re.sub(
        r"\\arg(?![a-zA-Z])", r"\\operatorname{arg}", latex.replace("{aligned}", "{align*}")
    )


def _mathml(latex: str, display: str) -> str:
    as_typed = f"<code>${escape(latex)}$</code>"
    if len(latex) > MAX_FORMULA or _DEFINES_MACRO.search(latex):
        return as_typed
    try:
        math = convert_to_element(with_known_commands(latex), display=display)
    except Exception:  # Its errors have no common base.
        return as_typed
    # The library's own serialiser would let the HTML in a \text through.
    for element in math.iter():
        element.text = element.text and unescape(element.text)
        element.attrib = {k: v for k, v in element.attrib.items() if k in LAYOUT_ATTRIBUTES}
    return tostring(math, encoding="unicode")


class _OfflineRenderer(mistune.HTMLRenderer):
    """Links and images are shown as text, so that nothing is fetched."""

    def link(self, text: str, url: str, title: str | None = None) -> str:
        return text if text == escape(url) else f"{text} ({escape(url[:200])})"

    def image(self, text: str, url: str, title: str | None = None) -> str:
        return f"[picture: {text}]"

    def inline_math(self, text: str) -> str:
        return _mathml(text, "inline")

    def block_math(self, text: str) -> str:
        return _mathml(text, "block")


_markdown = mistune.create_markdown(
    renderer=_OfflineRenderer(escape=True), hard_wrap=True, plugins=["math", "table"]
)
