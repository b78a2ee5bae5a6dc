"""Account for what a student wrote outside the answer cells: in other cells and in other files."""

import re
from collections.abc import Collection, Sequence
from dataclasses import replace
from functools import cached_property

from rapidfuzz import fuzz

from svmlib.course.flags import Flag, FlagCode
from svmlib.course.repair.finding import Found, NotebookCopy, first_few
from svmlib.course.repair.notebook import (
    Cell,
    digest_of,
    lines_of,
)
from svmlib.course.repair.other_files import MAX_SHOWN, FileReader, OtherFile, new_lines
from svmlib.course.repair.prose import OWN_NOTEBOOK_LINK, links_in, prose_in, remarks_in, results_in
from svmlib.course.repair.rebuild import RebuiltCell, neighbours, place_of
from svmlib.course.repair.statements import parse
from svmlib.course.repair.template import SIMILAR, SourceCell, Template

# A cell that only says who wrote the notebook, is one note to self, or heads scratch work.
_ASIDE = re.compile(
    r"([\W_]*+(name|student|student (id|name|number)|id|e-?mail|date)[* ]*:.{0,40}(\n|\Z))+"
    r"|[\W_]*+(by|author:)[* ]*(?-i:( ?[A-Z][\w.'-]*+){1,4})\W*|[# ]*todo\b[^.\n]{0,40}"
    r"|#+ *(my )?(scratch|test|experiment|helper|import|debug)\w*( my)?( \w+)?\W*",
    re.IGNORECASE,
)


class Account:
    """The work in one hand-in that the answer cells of its graded copy do not hold."""

    def __init__(
        self, template: Template, found: Found, graded: NotebookCopy, given: Collection[str]
    ) -> None:
        """`given` is the `given_material` of the course."""
        self.template, self.found, self.graded = template, found, graded
        self.reader = FileReader(template, found, graded, given)

    def excerpts(self) -> list[Cell]:
        """The new text of each other file."""
        return [
            Cell("raw", f"From {file.name}:\n{file.text}")
            for file in self.reader.files
            if file.text
        ]

    def flag_for_lost(self, answers: Sequence[SourceCell], is_blank: bool) -> Flag | None:
        """A flag that names the files which could hold an answer that did not earn its points."""
        asked = {name for answer in answers for name in answer.functions}
        is_code = any(answer.is_code for answer in answers)
        files = [
            file
            for file in (*self.reader.files, *self._loose_cells)
            if file.may_be_notebook
            or file.functions & asked
            or (is_blank and file.is_opaque)
            or (is_code and (file.has_fragment or (is_blank and file.has_link)))
        ]
        return _flag(FlagCode.UNSEEN_WORK, "an answer may be in what was not graded", files)

    def flag_for_marker(self, cells: Sequence[RebuiltCell], answer: SourceCell) -> Flag | None:
        """A flag that names what the marker of a written answer should read with it."""
        files = [f for f in self.reader.files if (f.text or f.is_opaque) and not f.is_compared]
        place = place_of(cells, answer)
        loose = self.loose_text(cells, answer, beside_answer=True) if answer.is_answer else []
        unread = [cell for cell in loose if cell.source not in cells[place].cell.source]
        if texts := [text for cell in unread for text in (cell.source, *cell.pictures)]:
            text = "\n\n".join(cell.source for cell in unread)
            files.append(OtherFile("text elsewhere in the notebook", digest_of(texts), text))
        excerpt = "\n\n".join(file.text for file in files if file.text)[:MAX_SHOWN]
        flag = _flag(FlagCode.UNMARKED, "also handed in", files)
        return flag and replace(flag, excerpt=excerpt)

    def loose_text(
        self, cells: Sequence[RebuiltCell], answer: SourceCell, beside_answer: bool = False
    ) -> list[Cell]:
        """The cells that could be a written answer, each with its saved output. `beside_answer`
        leaves out the code above the question that has no bearing on it."""
        place = place_of(cells, answer)
        near, question = neighbours(cells, place), self.template.written_tasks[answer]
        asked, task, loose = self.template.question_of(answer), "", []
        for index, one in enumerate(cells):
            cell = one.cell
            if not one.is_students or (one.source_cell and one.source_cell.is_marked):
                if cell.kind != "code" and one.source_cell not in (asked, answer):
                    task = cell.source
                continue
            if index not in near and not cell.pictures and _ASIDE.fullmatch(cell.source.strip()):
                continue
            # A check's report is not the student's text, nor is what a given cell prints.
            output = "" if one.edit_of or re.match("[✓✗]", cell.output) else cell.output
            remarks = [*remarks_in(cell.source, self.reader.given_lines), output]
            is_reply = cell.kind == "code" and any(
                question.is_answered_in(r, task, cell.source)
                for r in remarks
                if not _ASIDE.fullmatch(r)
            )
            is_displayed = "<IPython.core.display." in output or cell.photos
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
            known = self.reader.given_lines
            return bool(prose_in(cell.source, known) or links_in(cell.source, known))
        # An older release's wording of a cell is not the student's.
        older = rebuilt.edit_of and fuzz.partial_ratio(cell.source, rebuilt.edit_of.released)
        is_new = new_lines(cell.source, self.reader.given_lines) and (older or 0) < SIMILAR
        return bool(is_new or cell.pictures)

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
            pasted = () if one.source_cell else cell.pictures
            pictures = {*pasted, *cell.photos} - self.template.pictures
            file = OtherFile(
                "a cell elsewhere in the notebook",
                digest_of([cell.source, *sorted(pictures)]),
                has_fragment=bool(pictures or results_in(cell.source, known))
                or OWN_NOTEBOOK_LINK in cell.source,
                has_link=bool(links_in(cell.source, self.template.lines)),
            )
            found += [file] if file.has_fragment or file.has_link else []
        return found


def _is_own_code(source: str) -> bool:
    """Whether a cell runs, or each `return` in it has a function to belong to."""
    return parse(source).stands_alone or bool(re.match(r"(?ms)((?!\breturn\b).)*?^def ", source))


def _flag(code: FlagCode, lead: str, files: Sequence[OtherFile]) -> Flag | None:
    message = f"{lead}: {first_few([*dict.fromkeys(file.name for file in files)])}"
    return Flag(code, message, digest_of(sorted(file.digest for file in files))) if files else None
