"""Reading a notebook file, however it was saved, into the little that grading needs."""

import hashlib
import json
import re
import unicodedata
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from functools import lru_cache
from itertools import chain
from typing import Any

from svmlib.course import CourseError

MAX_CELLS = 2000
MAX_CHARACTERS = 1_000_000  # Of code and text. Outputs and pictures do not count.
MAX_OUTPUT = 10_000  # Characters that are read of one saved output.

_NOT_LETTERS = re.compile(r"[\W_]+")
_COLOUR = re.compile(r"\x1b\[[\d;]*m")
_PASTED_PICTURE = re.compile(r"data:image/(?:png|jpeg);base64,[A-Za-z0-9+/=]+")
_LOADS_PICTURE = re.compile(r"imread|imdecode|b64decode|\bImage\b")
# The first cell of a published notebook. It is nobody's work, and must not run in the grader.
_INSTALLER = re.compile(
    r"^(# ?@title .*\n)?def _install_course\(.*\n(?:(?:[ \t].*)?\n)*+_install_course\([^()]*\)",
    re.MULTILINE,
)


class Unreadable(CourseError):
    """A file is not a notebook. The message completes a sentence that starts with its name."""


@dataclass(frozen=True)
class Cell:
    kind: str  # "code", "markdown" or "raw"
    source: str
    id: str = ""
    nbgrader: Mapping[str, Any] = field(default_factory=dict)
    tags: tuple[str, ...] = ()
    pictures: tuple[str, ...] = ()  # As data: URLs.
    attachments: tuple[str, ...] = ()  # The others, which Formgrader does not show.
    output: str = ""  # The text of its saved outputs, less errors.
    output_pictures: tuple[str, ...] = ()
    was_run: bool = False  # It has a saved output or error.
    python: str = ""  # The version that the notebook was saved with.

    @property
    def grade_id(self) -> str:
        return str(self.nbgrader.get("grade_id") or "")

    @property
    def photos(self) -> tuple[str, ...]:
        """The pictures in its output, if it loads them rather than draws them."""
        is_loaded = self.output_pictures and _LOADS_PICTURE.search(self.source)
        return self.output_pictures if is_loaded else ()


def read_cells(data: bytes) -> list[Cell]:
    """The cells of a notebook. Damaged metadata counts as none."""
    if not data.strip():
        raise Unreadable("is empty")
    if data.startswith(b"%PDF"):
        raise Unreadable("is a PDF, not a notebook")
    try:
        notebook = json.loads(data)
    except (ValueError, RecursionError):
        looks_like_one = b'"cell_type"' in data.replace(b"\0", b"")
        cause = "is cut short or damaged" if looks_like_one else "is not a notebook"
        raise Unreadable(cause) from None
    if "worksheets" in _mapping(notebook):
        raise Unreadable("is in an old notebook format: open it in JupyterLab and save it")
    cells = _mapping(notebook).get("cells")
    if not isinstance(cells, list):
        raise Unreadable("is not a notebook")
    if len(cells) > MAX_CELLS:
        raise Unreadable(f"has more than {MAX_CELLS} cells")
    python = _text(_mapping(_mapping(notebook.get("metadata")).get("language_info")).get("version"))
    found = [cell_from(cell, python) for cell in cells if isinstance(cell, dict)]
    if sum(len(cell.source) for cell in found) > MAX_CHARACTERS:
        raise Unreadable(f"has more than {MAX_CHARACTERS:,} characters of code and text")
    return found


def cell_from(cell: Mapping[str, Any], python: str = "") -> Cell:
    metadata, source = _mapping(cell.get("metadata")), _text(cell.get("source"))
    tags, pictures = metadata.get("tags"), []
    kind = cell.get("cell_type") if cell.get("cell_type") in ("code", "markdown") else "raw"
    bundles = [_urls(bundle) for bundle in _mapping(cell.get("attachments")).values()]
    source, installers = _INSTALLER.subn("", source.replace("\r\n", "\n").replace("\r", "\n"))
    saved = None if installers else cell.get("outputs")
    outputs = list(map(_mapping, saved)) if isinstance(saved, list) else []
    shown = [{"text/plain": one.get("text"), **_mapping(one.get("data"))} for one in outputs]
    texts = [_text(one.get(mime)) for one in shown for mime in ("text/plain", "text/markdown")]
    if kind == "markdown" and (bundles or "data:" in source):
        pictures = _PASTED_PICTURE.findall(" ".join([source, *chain(*bundles)]))
        source = _PASTED_PICTURE.sub("picture", source)
    return Cell(
        kind=str(kind),
        source=source,
        id=_text(cell.get("id") or metadata.get("id")),
        nbgrader=_mapping(metadata.get("nbgrader")),
        tags=tuple(map(str, tags)) if isinstance(tags, list) else (),
        pictures=tuple(pictures),
        attachments=tuple(chain(*(urls for urls in bundles if set(urls).isdisjoint(pictures)))),
        output=_COLOUR.sub("", "\n".join(text[:MAX_OUTPUT] for text in texts if text)),
        output_pictures=tuple(filter(_PASTED_PICTURE.fullmatch, chain(*map(_urls, shown)))),
        was_run=bool(outputs),
        python=python,
    )


def _urls(bundle: object) -> list[str]:
    parts = _mapping(bundle).items()
    return [f"data:{mime};base64,{''.join(_text(data).split())}" for mime, data in parts]


def read_text(data: bytes) -> str | None:
    """A file's text, or None if it is not Unicode text or is past the limit."""
    try:
        text = data.decode(json.detect_encoding(data))
    except UnicodeError:
        return None
    is_text = "\0" not in text and len(text) <= MAX_CHARACTERS
    return _INSTALLER.sub("", "\n".join(_COLOUR.sub("", text).splitlines())) if is_text else None


def saved_text(value: object) -> tuple[str, int]:
    """All the text in a notebook's JSON, outputs too, and the number of its pictures."""
    if not isinstance(value, dict | list):
        return _COLOUR.sub("", str(value)), 0
    if isinstance(value, list):
        parts = list(map(saved_text, value))
    else:
        parts = [("", 1) if k.startswith("image/") else saved_text(v) for k, v in value.items()]
    return "\n".join(text for text, _ in parts), sum(count for _, count in parts)


def letters(text: str) -> str:
    """The letters and digits alone, which markup, comment signs and printing leave as they are."""
    return _NOT_LETTERS.sub("", unicodedata.normalize("NFKC", text).casefold())


def lines_of(text: str) -> set[str]:
    return set(map(letters, text.splitlines()))


def digest_of(texts: Iterable[str]) -> str:
    """Stored hand marks rest on this, so it must never change."""
    return hashlib.sha256(squeezed(" ".join(texts)).encode()).hexdigest()[:16]


@lru_cache(maxsize=256)  # Most cells are the same in every hand-in.
def squeezed(text: str) -> str:
    """Text without the differences of spacing that editors make."""
    return " ".join(text.split())


def printable(text: str) -> str:
    """Text without lone surrogates, which JSON and file names allow but UTF-8 does not."""
    return text.encode("utf-8", "replace").decode("utf-8")


def _mapping(value: object) -> Mapping[str, Any]:
    return value if isinstance(value, dict) else {}


def _text(value: object) -> str:
    return printable("".join(map(str, value)) if isinstance(value, list) else str(value or ""))
