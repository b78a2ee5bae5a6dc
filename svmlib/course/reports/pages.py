"""The HTML templates in this folder. Whatever goes into one is escaped."""

from functools import cache

from jinja2 import Environment, PackageLoader, StrictUndefined, Template
from markupsafe import Markup

from svmlib.checks.catalogue import lesson_name


def _typeset(text: str) -> Markup:
    from svmlib.frontend.typesetting import typeset  # Slow to import, and often not needed.

    return typeset(text)


@cache
def page_template(name: str) -> Template:
    templates = Environment(
        loader=PackageLoader("svmlib.course", "reports"),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    templates.filters["points"] = lambda value: "" if value is None else f"{round(value, 2):g}"
    templates.filters["sentence"] = lambda clause: f"{clause[:1].upper()}{clause[1:]}."
    templates.filters["lesson_name"] = lesson_name
    templates.filters["typeset"] = _typeset
    return templates.get_template(name)
