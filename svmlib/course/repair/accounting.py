"""Account for what a student wrote outside the answer cells: in other cells and in other files."""

import hashlib
import json
import re
from collections.abc import Collection, Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cached_property

from rapidfuzz import fuzz

from svmlib.course.flags import Flag, FlagCode
from svmlib.course.repair.exports import is_export, text_of_document
from svmlib.course.repair.finding import Found, NotebookCopy, first_few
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
from svmlib.course.repair.prose import WrittenTask, links_in, prose_in, remarks_in, results_in
from svmlib.course.repair.rebuild import RebuiltCell, neighbours, place_of
from svmlib.course.repair.statements import parse
from svmlib.course.repair.template import SIMILAR, SourceCell, Template

MAX_SHOWN = 20_000  # Characters of one file. A longer one is named, not shown.

# The first bytes of gzip, 7z, RAR, xz, bzip2 and tar.
_ARCHIVE = re.compile(rb"\x1f\x8b|7z\xbc|Rar!|\xfd7zXZ|BZh\d|.{257}ustar", re.DOTALL)
# What jupytext and nbconvert write around the cells.
_CELL_MARKERS = re.compile(
    r"\A(# )?---\n(# )?jupyte(?s:.*?)\n(# )?---$"
    r"|^(# %%|# [-+]$|# \+ \w+=|# In\[|#!|# coding:|```|<!-- #(end)?region|\+\+\+|!\[png\]).*",
    re.MULTILINE,
)
# All of Blackboard's receipt but what the student typed into its two text boxes.
_RECEIPT_FORM = re.compile(
    r"\A(.+:.*(\n|\Z))+|^[\w ]+:$|^\t[\w ]+: .*|^There (is|are) no student .*", re.MULTILINE
)
# A cell that only says who wrote the notebook, or is one note to self.
_ASIDE = re.compile(
    r"([\W_]*+(name|student|student (id|name|number)|id|e-?mail|date)[* ]*:.{0,40}(\n|\Z))+"
    r"|# *todo\b[^.\n]{0,40}",
    re.IGNORECASE,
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
    is_copy: bool = False
    has_fragment: bool = False  # Code that cannot run where it stands, and could mend any answer.
    has_lead: bool = False  # A link or an unused function, which could be a missing answer.


class Account:
    """The work in one hand-in that the answer cells of its graded copy do not hold."""

    def __init__(
        self, template: Template, found: Found, graded: NotebookCopy, given: Collection[str]
    ) -> None:
        """`given` is the `given_material` of the course."""
        self.template, self.found, self.graded, self.given = template, found, graded, given

    def loose_text(self, cells: Sequence[RebuiltCell], answer: SourceCell) -> list[Cell]:
        """All that could be this written answer, if its own cell is blank."""
        return self._loose(cells, answer) + self.excerpts()

    def excerpts(self) -> list[Cell]:
        """The new text of each other file."""
        return [Cell("raw", f"From {file.name}:\n{file.text}") for file in self.files if file.text]

    def flag_for_lost(self, answers: Sequence[SourceCell], is_blank: bool) -> Flag | None:
        """A flag that names the files which could hold an answer that did not earn its points."""
        asked = {name for answer in answers for name in answer.functions}
        is_code = any(answer.is_code for answer in answers)
        files = [
            file
            for file in (*self.files, *self._loose_cells)
            if file.may_be_notebook
            or file.functions & asked
            or (is_blank and file.is_opaque)
            or (is_code and (file.has_fragment or (is_blank and file.has_lead)))
        ]
        return _flag(FlagCode.UNSEEN_WORK, "an answer may be in what was not graded", files)

    def flag_for_marker(self, cells: Sequence[RebuiltCell], answer: SourceCell) -> Flag | None:
        """A flag that names what the marker of a written answer should read with it."""
        files = [f for f in self.files if (f.text or f.is_opaque) and not f.is_copy]
        place = place_of(cells, answer)
        loose = self._loose(cells, answer, beside_answer=True) if answer.is_answer else []
        unread = [cell for cell in loose if cell.source not in cells[place].cell.source]
        if texts := [text for cell in unread for text in (cell.source, *cell.pictures)]:
            text = "\n\n".join(cell.source for cell in unread)
            files.append(OtherFile("text elsewhere in the notebook", digest_of(texts), text))
        excerpt = "\n\n".join(file.text for file in files if file.text)[:MAX_SHOWN]
        flag = _flag(FlagCode.UNMARKED, "also handed in", files)
        return flag and replace(flag, excerpt=excerpt)

    @cached_property
    def files(self) -> list[OtherFile]:
        files = [
            OtherFile(why, digest_of([why]), is_opaque=True, may_be_notebook=True)
            for why in self.found.refused
        ]
        if attached := self._attachments(self.graded.cells):
            name = f"an attachment in {self.graded.file}"
            files.append(OtherFile(name, digest_of(attached), is_opaque=True))
        same = (b"", self.found.files[self.graded.file])
        files += [self._read(n, data) for n, data in self.found.files.items() if data not in same]
        return files

    def _loose(
        self, cells: Sequence[RebuiltCell], answer: SourceCell, beside_answer: bool = False
    ) -> list[Cell]:
        """The cells that could be a written answer, each with its saved output. `beside_answer`
        leaves out the code above the question that has no bearing on it."""
        place = place_of(cells, answer)
        near, source_cells = neighbours(cells, place), self.template.cells
        asked = [c for c in source_cells[: source_cells.index(answer)] if not c.is_code][-1:]
        rest = " ".join(cell.released for cell in source_cells if cell not in asked)
        question, task, loose = WrittenTask("".join(s.released for s in asked), rest), "", []
        for index, one in enumerate(cells):
            cell = one.cell
            if not one.is_students or (one.source_cell and one.source_cell.is_marked):
                if cell.kind != "code" and one.source_cell not in (*asked, answer):
                    task = cell.source
                continue
            if index not in near and not cell.pictures and _ASIDE.fullmatch(cell.source.strip()):
                continue
            # A check's report is not the student's text, nor is what a given cell prints.
            output = "" if one.edit_of or re.match("[✓✗]", cell.output) else cell.output
            remarks = [*remarks_in(cell.source, self._given_lines), output]
            is_reply = cell.kind == "code" and any(
                question.is_answered_in(r, task, cell.source) for r in remarks
            )
            is_displayed = "<IPython.core.display." in output
            is_near = index in near and not one.edit_of
            is_added = not one.source_cell and (index > place or cell.kind != "code")
            may_be_text = not beside_answer or index in near or is_added
            if is_near or is_reply or is_displayed or (may_be_text and self._has_text(one)):
                source = f"{cell.source}\n\nOutput:\n{output}" if output else cell.source
                loose.append(Cell(cell.kind, source, pictures=cell.pictures + cell.output_pictures))
        return loose

    def _has_text(self, rebuilt: RebuiltCell) -> bool:
        cell = rebuilt.cell
        if cell.kind == "code":
            return bool(prose_in(cell.source, self._given_lines))
        # An older release's wording of a cell is not the student's.
        older = rebuilt.edit_of and fuzz.partial_ratio(cell.source, rebuilt.edit_of.released)
        is_new = _new_lines(cell.source, self._given_lines) and (older or 0) < SIMILAR
        return bool(is_new or cell.pictures)

    def _read(self, name: str, content: bytes) -> OtherFile:
        file = OtherFile(name, hashlib.sha256(content).hexdigest())
        try:
            cells = read_cells(content)
        except Unreadable:
            is_damaged = b'"cell_type"' in content or name.lower().endswith((".ipynb", ".icloud"))
            if is_damaged or _ARCHIVE.match(content):
                return replace(file, is_opaque=True, may_be_notebook=True)
            text = read_text(content)
            if text is None or content.startswith(b"%PDF") or re.match(r"\s*<[!?]?\w", text):
                if self._is_export(content):
                    return file
                return replace(file, is_opaque=True, functions=self._may_show(content))
            text = _CELL_MARKERS.sub("", text)
            text = _RECEIPT_FORM.sub("", text) if f"/{name}".endswith("/receipt.txt") else text
            statements = parse(text).statements if "(" in text or "=" in text else ()
            is_code = any(statement.binds or statement.calls for statement in statements)
            cells = [Cell("code" if is_code else "raw", text)]
        is_copy = name in self.found.notebooks
        text = "\n".join(line for cell in cells for line in self._new_text(cell))
        pictures = {url for cell in cells for url in cell.pictures} - self._pictures
        is_opaque = bool(pictures or self._attachments(cells)) or len(text) > MAX_SHOWN
        functions = frozenset(() if is_copy else self._defined_anew(cells))
        file = replace(file, text=text[:MAX_SHOWN], functions=functions, is_opaque=is_opaque)
        if not (is_copy or self._is_imported(name)):
            file = self._with_leads(file, cells, self._seen_lines)
        if not (is_opaque or functions or file.has_fragment or file.has_lead):
            file = replace(file, digest=digest_of([text]))
        return replace(file, is_copy=is_copy)

    def _with_leads(self, file: OtherFile, cells: Iterable[Cell], known: set[str]) -> OtherFile:
        for cell in cells:
            has_result = bool(results_in(cell.source, known))
            runs = has_result and cell.kind == "code" and parse(cell.source).stands_alone
            if runs or links_in(cell.source, known):
                file = replace(file, has_lead=True)
            if has_result and not runs:
                file = replace(file, has_fragment=True)
        return file

    def _is_imported(self, name: str) -> bool:
        code = [parse(cell.source) for cell in self.graded.cells if cell.kind == "code"]
        modules = {part for one in code for module in one.imports for part in module.split(".")}
        return name.endswith(".py") and not modules.isdisjoint(name[:-3].split("/")[-2:])

    @cached_property
    def _loose_cells(self) -> list[OtherFile]:
        """Each of the student's cells that could hold, or lead to, the answer to any exercise."""
        own = [one for one in self.graded.rebuilt.cells if one.is_students]
        code = [one for one in own if one.cell.kind == "code"]
        # What ran has been tried, and a fault in an answer cell belongs to that answer.
        tried = [one for one in code if one.source_cell or _is_own_code(one.cell.source)]
        known = self.template.lines.union([""], *(lines_of(one.cell.source) for one in tried))
        found = []
        for one in own:
            cell = one.cell
            pictures = set(cell.pictures) - self._given_pictures if not one.source_cell else set()
            file = OtherFile(
                "a cell elsewhere in the notebook",
                digest_of([cell.source, *sorted(pictures)]),
                has_fragment=bool(pictures or results_in(cell.source, known)),
                has_lead=bool(links_in(cell.source, self.template.lines)),
            )
            found += [file] if file.has_fragment or file.has_lead else []
        return found

    def _new_text(self, cell: Cell) -> list[str]:
        if cell.kind == "code":
            return prose_in(cell.source, self._seen_lines)
        lines = _new_lines(cell.source, self._seen_lines)
        return [line for line in lines if letters(line) not in self._saved_lines]

    def _defined_anew(self, cells: Sequence[Cell]) -> Iterator[str]:
        graded = squeezed(" ".join(cell.source for cell in self.graded.cells)) + " "
        for name in self.template.functions:
            for block in (block for cell in cells for block in definitions(cell.source, name)):
                is_stub = any(statement.is_blank for statement in parse(block).statements)
                is_given = letters(block) in self.given
                if not (is_stub or is_given or f"{squeezed(block)} " in graded):
                    yield name

    def _may_show(self, document: bytes) -> frozenset[str]:
        """The functions that a picture or a document could hold a version of."""
        text = text_of_document(document)
        shown = letters(text or "")
        names = self.template.functions
        return frozenset(name for name in names if text is None or letters(f"def{name}") in shown)

    def _is_export(self, content: bytes) -> bool:
        """An export shows each of the functions, and each blank answer still blank."""
        source = " ".join(letters(cell.source) for cell in self.graded.cells)
        blanks = [cell.cell.source for cell in self.graded.rebuilt.cells if cell.is_blank]
        lines = {f"def{letters(name)}" for name in self.template.functions}
        # LaTeX leaves out the characters that its fonts lack.
        lines |= {letters(s) for text in blanks for s in text.splitlines() if s.isascii()} - {""}
        landmarks = {line: source.count(line) for line in lines}
        return any(landmarks.values()) and is_export(content, *self._saved, landmarks)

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
    def _given_lines(self) -> set[str]:
        return {"", *self.template.lines, *self.given}

    @cached_property
    def _seen_lines(self) -> set[str]:
        return self._given_lines.union(*(lines_of(cell.source) for cell in self.graded.cells))

    @cached_property
    def _pictures(self) -> set[str]:
        return self._given_pictures.union(*(cell.pictures for cell in self.graded.cells))

    @cached_property
    def _given_pictures(self) -> set[str]:
        return {url for source in self.template.cells for url in source.cell.pictures}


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


def _is_own_code(source: str) -> bool:
    """Whether a cell runs, or each `return` in it has a function to belong to."""
    return parse(source).stands_alone or bool(re.match(r"(?ms)((?!\breturn\b).)*?^def ", source))


def _new_lines(text: str, known: Collection[str]) -> list[str]:
    lines = [line for line in text.splitlines() if "colab-badge.svg" not in line]
    return [line for line in lines if letters(line) not in known]


def _flag(code: FlagCode, lead: str, files: Sequence[OtherFile]) -> Flag | None:
    message = f"{lead}: {first_few([*dict.fromkeys(file.name for file in files)])}"
    return Flag(code, message, digest_of(sorted(file.digest for file in files))) if files else None
