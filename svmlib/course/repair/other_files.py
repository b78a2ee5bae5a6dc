"""What each other file of a hand-in holds, beyond the graded notebook and the course's material."""

import hashlib
import json
import re
from collections.abc import Collection, Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cached_property
from posixpath import basename

from svmlib.course.repair.exports import Document, read_document
from svmlib.course.repair.finding import Found, NotebookCopy
from svmlib.course.repair.folder import BLACKBOARD_RECEIPT
from svmlib.course.repair.notebook import (
    Cell,
    Unreadable,
    digest_of,
    letters,
    lines_of,
    read_cells,
    read_text,
    saved_text,
    squeezed,
)
from svmlib.course.repair.overlooked import definitions
from svmlib.course.repair.prose import OWN_NOTEBOOK_LINK, links_in, prose_in, remarks_in, results_in
from svmlib.course.repair.statements import parse
from svmlib.course.repair.template import Template

MAX_SHOWN = 20_000  # Characters of one file. A longer one is named, not shown.

_DOCUMENTS = (b"%PDF", rb"{\rtf")  # These may be all ASCII.
# The first bytes of gzip, 7z, RAR, xz, bzip2 and tar.
_ARCHIVE = re.compile(rb"\x1f\x8b|7z\xbc|Rar!|\xfd7zXZ|BZh\d|.{257}ustar", re.DOTALL)
# What jupytext and nbconvert write around the cells.
_CELL_MARKERS = re.compile(
    r"\A(?:# )?---\n(?:# )?jupyte(?s:.*?)\n(?:# )?---$|^(?:# %%|# [-+]$|# \+ \w+=|# In\[|#!"
    r"|# coding:|```|<!-- #(?:end)?region|\+\+\+|!\[png\]).*",
    re.MULTILINE,
)
# All of Blackboard's receipt but what the student typed into its two text boxes.
_RECEIPT_FORM = re.compile(
    r"\A(.+:.*(\n|\Z))+|^[\w ]+:$|^\t[\w ]+: .*|^There (is|are) no student .*", re.MULTILINE
)


@dataclass(frozen=True)
class OtherFile:
    """What a file holds beyond the graded notebook and the course's own material."""

    name: str
    digest: str
    text: str = ""  # That could be a written answer.
    functions: frozenset[str] = frozenset()  # Those of the assignment that it defines anew.
    is_opaque: bool = False  # Formgrader cannot show it, or not all of it.
    may_be_notebook: bool = False  # It is opaque, and could hold a whole other version.
    is_compared: bool = False  # It is a copy, whose written answers are compared with these.
    has_fragment: bool = False  # Code that was not run, and could mend any answer.
    has_link: bool = False  # It could lead to a missing answer.


class FileReader:
    """Reads the files that came with the graded copy. `given` is the course's `given_material`."""

    def __init__(
        self, template: Template, found: Found, graded: NotebookCopy, given: Collection[str]
    ) -> None:
        self.template, self.found, self.graded, self.given = template, found, graded, given

    @cached_property
    def files(self) -> list[OtherFile]:
        files = [
            OtherFile(why, digest_of([why]), is_opaque=True, may_be_notebook=True)
            for why in self.found.refused
        ]
        if attached := self._attachments(self.graded.cells):
            name = f"an attachment in {self.graded.file}"
            files.append(OtherFile(name, digest_of(attached), is_opaque=True))
        for name, content in self.found.files.items():
            is_marker = not content and basename(name).startswith((".", "__"))  # As __init__.py is.
            if content != self.found.files[self.graded.file] and not is_marker:
                files.append(self._read(name, content))
        return files

    def _read(self, name: str, content: bytes) -> OtherFile:
        file = OtherFile(name, hashlib.sha256(content).hexdigest())
        try:
            cells = read_cells(content)
        except Unreadable:
            is_damaged = b'"cell_type"' in content or name.lower().endswith((".ipynb", ".icloud"))
            # Colab writes the notebook's own address into each script that it exports.
            is_link = OWN_NOTEBOOK_LINK.encode() in content and not name.endswith(".py")
            if is_damaged or _ARCHIVE.match(content) or (is_link and len(content) < MAX_SHOWN):
                return replace(file, is_opaque=True, may_be_notebook=True)
            if not content:  # An upload that failed.
                return replace(file, is_opaque=True, has_fragment=self._is_imported(name))
            text = read_text(content)
            if text is None or content.startswith(_DOCUMENTS) or re.match(r"\s*<[!?]?\w", text):
                document = read_document(content)
                if not (document and document.is_plain) or self._is_export(document):
                    return self._as_document(file, document)
                text = document.text
            cells = self._as_cells(typed_text(name, text))
        is_copy = name in self.found.notebooks
        text = "\n".join(line for cell in cells for line in self._new_text(cell))
        pictures = {url for cell in cells for url in cell.pictures} - self._pictures
        is_opaque = bool(pictures or self._attachments(cells)) or len(text) > MAX_SHOWN
        functions = frozenset(() if is_copy else self._defined_anew(cells))
        file = replace(file, text=text[:MAX_SHOWN], functions=functions, is_opaque=is_opaque)
        if not (is_copy or self._is_imported(name)):
            has_fragment = any(results_in(cell.source, self._seen_lines) for cell in cells)
            has_link = any(links_in(cell.source, self._seen_lines) for cell in cells)
            file = replace(file, has_fragment=has_fragment, has_link=has_link)
        if not (is_opaque or functions or file.has_fragment or file.has_link):
            file = replace(file, digest=digest_of([text]))
        return replace(file, is_compared=is_copy and ".ipynb_checkpoints/" not in name)

    def _is_imported(self, name: str) -> bool:
        code = [parse(cell.source) for cell in self.graded.cells if cell.kind == "code"]
        modules = {part for one in code for module in one.imports for part in module.split(".")}
        return name.endswith(".py") and not modules.isdisjoint(name[:-3].split("/")[-2:])

    def _new_text(self, cell: Cell) -> list[str]:
        if cell.kind == "code":
            return prose_in(cell.source, self._seen_lines)
        lines = new_lines(cell.source, self._seen_lines)
        return [line for line in lines if letters(line) not in self._saved_lines]

    def _defined_anew(self, cells: Sequence[Cell]) -> Iterator[str]:
        graded = squeezed(" ".join(cell.source for cell in self.graded.cells)) + " "
        for name in self.template.functions:
            for block in (block for cell in cells for block in definitions(cell.source, name)):
                is_stub = any(statement.is_blank for statement in parse(block).statements)
                is_given = letters(block) in self.given
                if not (is_stub or is_given or f"{squeezed(block)} " in graded):
                    yield name

    def _as_cells(self, text: str) -> list[Cell]:
        """A text, or a script's cells followed by its remarks on a written question."""
        parts = _CELL_MARKERS.split(text.replace("\xa0", " "))  # As web editors indent code.
        text = "".join(parts)
        statements = parse(text).statements if "(" in text or "=" in text else ()
        if not any(statement.binds or statement.calls for statement in statements):
            return [Cell("raw", text)]
        cells = [Cell("code", part) for part in parts]
        found = squeezed(" ".join(line for cell in cells for line in self._new_text(cell)))
        return cells + [
            Cell("raw", remark)
            for remark in remarks_in(text, self._seen_lines)
            if squeezed(remark) not in found
            and any(
                t.is_answered_in(remark, "", text) for t in self.template.written_tasks.values()
            )
        ]

    def _as_document(self, file: OtherFile, document: Document | None) -> OtherFile:
        """A picture or a document may hold a version of any function that we cannot rule out."""
        if document and self._is_export(document):
            return replace(file, has_fragment=not document.shows_same_functions(self.graded.cells))
        names = frozenset(self.template.functions)
        if document and not document.pictures:
            shown = letters(document.text)
            names = frozenset(name for name in names if letters(f"def{name}") in shown)
        return replace(file, is_opaque=True, functions=names)

    def _is_export(self, document: Document) -> bool:
        """An export shows each of the functions, and each blank answer still blank."""
        source = " ".join(letters(cell.source) for cell in self.graded.cells)
        blanks = [cell.cell.source for cell in self.graded.rebuilt.cells if cell.is_blank]
        lines = {f"def{letters(name)}" for name in self.template.functions}
        # LaTeX leaves out the characters that its fonts lack.
        lines |= {letters(s) for text in blanks for s in text.splitlines() if s.isascii()} - {""}
        landmarks = {line: source.count(line) for line in lines}
        return any(landmarks.values()) and document.is_export(*self._saved, landmarks)

    def _attachments(self, cells: Sequence[Cell]) -> list[str]:
        given = {url for source in self.template.cells for url in source.cell.attachments}
        return [url for cell in cells for url in cell.attachments if url not in given]

    @cached_property
    def _saved(self) -> tuple[str, int]:
        """All the graded file's text, outputs too, and its number of pictures."""
        with suppress(ValueError):
            text, pictures = saved_text(json.loads(self.found.files[self.graded.file]))
            return f"{text}\n{self.graded.file}\n{self.template.name}", pictures
        return "", 0

    @cached_property
    def _saved_lines(self) -> set[str]:
        return lines_of(self._saved[0])

    @cached_property
    def given_lines(self) -> set[str]:
        return {"", *self.template.lines, *self.given}

    @cached_property
    def _seen_lines(self) -> set[str]:
        return self.given_lines.union(*(lines_of(cell.source) for cell in self.graded.cells))

    @cached_property
    def _pictures(self) -> frozenset[str]:
        return self.template.pictures.union(*(cell.pictures for cell in self.graded.cells))


def given_material(files: Iterable[bytes]) -> frozenset[str]:
    """The `letters` of each line and function in these notebooks and texts, and each `def NAME`."""
    texts = []
    for content in files:
        try:
            texts += [cell.source for cell in read_cells(content)]
        except Unreadable:
            texts.append(read_text(content) or "")
    names = [(text, name) for text in texts for name in re.findall(r"(?m)^def (\w+)", text)]
    functions = {letters(block) for text, name in names for block in definitions(text, name)}
    return frozenset(functions.union(*map(lines_of, texts), (f"def {name}" for _, name in names)))


def typed_text(name: str, text: str) -> str:
    """A text file less what the platform wrote in it."""
    return _RECEIPT_FORM.sub("", text) if basename(name) == BLACKBOARD_RECEIPT else text


def new_lines(text: str, known: Collection[str]) -> list[str]:
    lines = [line for line in text.splitlines() if "colab-badge.svg" not in line]
    return [line for line in lines if letters(line) not in known]
