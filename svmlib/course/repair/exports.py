"""The text of a PDF or a web page, and whether it is only a print of the notebook beside it."""

import calendar
import io
import logging
import re
from bisect import bisect_left
from collections.abc import Iterator, Mapping, Sequence
from functools import partial
from itertools import accumulate
from typing import NamedTuple

from svmlib.course.repair.notebook import Cell, letters

MAX_PAGES = 50
MAX_PAGE_BYTES = 2**20
MAX_HTML_BYTES = 10 * 2**20
MIN_CLIPPED = 60  # Characters. A browser cuts long lines of code off at the edge of the page.
# What nbconvert and browsers put around a notebook.
_FRAME = letters(" ".join([*calendar.month_name, "In Out Page of AM PM JupyterLab Notebook Colab"]))
_BLOCK_TAGS = ("html", "head", "body", "div", "p", "br", "pre", "ul", "ol", "li", "h3", "h4", "h5")
_INLINE_TAGS = ("meta", "span", "b", "i", "u", "em", "strong", "code")
_ADDRESS = re.compile(r"(?<!\S)\S*?(://|localhost:)\S*")
_LINE_END = re.compile(r"\n|(?:(?:In|Out)\s?)?\[[\d\s]{0,9}\]:")
# Code less what printing may add, drop or respell: spaces, quotes and all but ASCII.
_stable = partial(re.compile(r"""[^!-~]|['"`?]""").sub, "")

logging.getLogger("pypdf").setLevel(logging.CRITICAL)


class Document(NamedTuple):
    text: str
    pictures: int
    is_plain: bool = False  # Its text is all that it holds, as with a platform's text box.

    def is_export(self, saved: str, pictures: int, landmarks: Mapping[str, int]) -> bool:
        """Whether it shows the `landmarks`, and no word or picture beyond the notebook's.

        `saved` is all the notebook's text, and each landmark comes with how often it must occur.
        """
        known, shown = letters(saved) + _FRAME, letters(self.text)
        words = set(re.findall(r"[^\W\d_]+", _ADDRESS.sub("", self.text)))
        return (
            self.pictures <= pictures
            and all(letters(word) in known for word in words)
            and all(shown.count(line) >= count for line, count in landmarks.items())
        )

    def shows_same_functions(self, cells: Sequence[Cell]) -> bool:
        """Whether each function is as in the cells, sign for sign, and there is no other."""
        printed = _LINE_END.split(self.text)
        functions = [
            list(map(_stable, _LINE_END.split(cell.source)))
            for cell in cells
            if cell.kind == "code" and re.search(r"\b(def|lambda)\b", cell.source)
        ]
        whole = sorted(line for code in functions for line in code)
        as_wrapped = list(map(_stable, printed))
        as_clipped = [_completed(line, whole) for line in printed]
        if not any(_holds(lines, functions) for lines in (as_wrapped, as_clipped)):
            return False
        shown = "".join(as_wrapped)
        heads = re.findall(r"\bdef +(\w+)", "\n".join(cell.source for cell in cells))
        return all(shown.count(f"def{name}(") <= heads.count(name) for name in heads)


def _holds(lines: Sequence[str], passages: Sequence[Sequence[str]]) -> bool:
    """Whether each passage is among the lines, however they break, and ends where one does."""
    text, ends = "".join(lines), set(accumulate(map(len, lines)))
    joined = map("".join, passages)
    return all((start := text.find(one)) >= 0 and start + len(one) in ends for one in joined)


def _completed(line: str, whole: Sequence[str]) -> str:
    """A printed line, or the one of the sorted `whole` lines that it is the clipped start of."""
    start = _stable(line)
    place = bisect_left(whole, start)
    fits = len(line) >= MIN_CLIPPED and place < len(whole) and whole[place].startswith(start)
    return whole[place] if fits else start


def read_document(content: bytes) -> Document | None:
    """A PDF or a web page, or None if this is neither, or only a person could read it."""
    try:
        pages = list((_pdf_pages if content.startswith(b"%PDF") else _html_pages)(content))
    except Exception:  # A document can be damaged in many ways.
        return None
    texts, pictures = [page.text for page in pages], sum(page.pictures for page in pages)
    return Document("\n".join(texts), pictures, pages[0].is_plain) if pages else None


def _pdf_pages(content: bytes) -> Iterator[Document]:
    from pypdf import PdfReader

    for number, page in enumerate(PdfReader(io.BytesIO(content)).pages):
        drawing = page.get_contents()
        if number >= MAX_PAGES or (drawing and len(drawing.get_data()) > MAX_PAGE_BYTES):
            raise ValueError("too large to be an export")
        if any(note.get_object()["/Subtype"] != "/Link" for note in page.annotations or ()):
            raise ValueError("written on")
        yield Document(page.extract_text(), len(page.images))


def _html_pages(content: bytes) -> Iterator[Document]:
    from bs4 import BeautifulSoup

    if content.lstrip().startswith(b"<") and len(content) <= MAX_HTML_BYTES:
        page = BeautifulSoup(content, "html.parser")
        tags = {tag.name for tag in page.find_all()}
        if tags <= {*_BLOCK_TAGS, *_INLINE_TAGS} and b"<!--" not in content:
            for block in page.find_all(_BLOCK_TAGS):
                block.append("\n")
            yield Document(page.get_text().strip(), 0, is_plain=True)
        else:
            yield Document(page.get_text(" "), len(page.find_all("img")))
