"""Whether a PDF or a web page is only a print of the notebook that came with it."""

import calendar
import io
import logging
import re
from collections.abc import Iterator, Mapping
from contextlib import suppress

from svmlib.course.repair.notebook import letters

MAX_PAGES = 50
MAX_PAGE_BYTES = 2**20
MAX_HTML_BYTES = 10 * 2**20
# What nbconvert and browsers put around a notebook.
_FRAME = letters(" ".join([*calendar.month_name, "In Out Page of AM PM JupyterLab Notebook Colab"]))
_ADDRESS = re.compile(r"(?<!\S)\S*?(://|localhost:)\S*")

logging.getLogger("pypdf").setLevel(logging.CRITICAL)


def is_export(content: bytes, saved: str, pictures: int, landmarks: Mapping[str, int]) -> bool:
    """Whether the document shows the `landmarks`, and no word or picture beyond the notebook's.

    `saved` is all the notebook's text, and each landmark comes with how often it must occur.
    """
    known, shown = letters(saved) + _FRAME, ""
    try:
        for text, drawn in _pages(content):
            pictures -= drawn
            words = re.findall(r"[^\W\d_]+", _ADDRESS.sub("", text))
            if pictures < 0 or any(letters(word) not in known for word in set(words)):
                return False
            shown += letters(text)
    except Exception:  # A document can be damaged in many ways. Then a person reads it.
        return False
    return bool(shown) and all(shown.count(line) >= count for line, count in landmarks.items())


def text_of_document(content: bytes) -> str | None:
    """The text of a PDF or a web page, or None if a person might see more in it than that."""
    with suppress(Exception):  # As above.
        if (pages := list(_pages(content))) and not any(drawn for _, drawn in pages):
            return "".join(text for text, _ in pages)
    return None


def _pages(content: bytes) -> Iterator[tuple[str, int]]:
    return (_pdf_pages if content.startswith(b"%PDF") else _html_pages)(content)


def _pdf_pages(content: bytes) -> Iterator[tuple[str, int]]:
    """Each page's text and number of pictures."""
    from pypdf import PdfReader

    for number, page in enumerate(PdfReader(io.BytesIO(content)).pages):
        drawing = page.get_contents()
        if number >= MAX_PAGES or (drawing and len(drawing.get_data()) > MAX_PAGE_BYTES):
            raise ValueError("too large to be an export")
        if any(note.get_object()["/Subtype"] != "/Link" for note in page.annotations or ()):
            raise ValueError("written on")
        yield page.extract_text(), len(page.images)


def _html_pages(content: bytes) -> Iterator[tuple[str, int]]:
    from bs4 import BeautifulSoup

    if content.lstrip().startswith(b"<") and len(content) <= MAX_HTML_BYTES:
        page = BeautifulSoup(content, "html.parser")
        yield page.get_text(" "), len(page.find_all("img"))
