"""Rebuild a hand-in: the instructor's cells in order, with the student's work carried over."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from typing import Self

from svmlib.course.repair.matching import Matches, join_split_cells, match
from svmlib.course.repair.notebook import Cell, squeezed
from svmlib.course.repair.statements import parse
from svmlib.course.repair.template import SKIP_TAG, SourceCell, Template

# Web pages, mail and word processors put these into code. Nobody sees them, and Python stops.
INVISIBLE = str.maketrans("\xa0\u2002\u2003\u2009\u202f\u3000", " " * 6, "\0\u200b\u200e\ufeff")


@dataclass(frozen=True)
class RebuiltCell:
    """A cell of the rebuilt notebook. One that the student added has no source cell."""

    cell: Cell
    source_cell: SourceCell | None = None
    edit_of: SourceCell | None = None  # For the student's version of a cell that was given to them.

    @property
    def is_students(self) -> bool:
        return self.source_cell is None or self.source_cell.is_answer

    @property
    def is_untouched(self) -> bool:
        """Whether it is an answer cell as it was given, or emptied."""
        if not (self.source_cell and self.source_cell.is_answer) or self.cell.pictures:
            return False
        return self.source_cell.is_untouched(self.cell.source)

    @property
    def is_blank(self) -> bool:
        """Whether it is an answer cell without its answer. It may hold other code."""
        if self.is_untouched or not self.source_cell:
            return self.is_untouched
        asked = set(self.source_cell.functions)
        if not asked or (code := parse(self.cell.source)).error:
            return False
        return not any(s.binds & asked and not s.is_blank for s in code.statements)

    def holding(self, parts: Sequence[Cell]) -> Self:
        """The same cell, with the text and pictures of these in place of its own."""
        source = "\n\n".join(part.source for part in parts)
        pictures = tuple(picture for part in parts for picture in part.pictures)
        return replace(self, cell=replace(self.cell, source=source, pictures=pictures))


@dataclass
class Rebuilt:
    cells: list[RebuiltCell] = field(default_factory=list)
    repairs: list[str] = field(default_factory=list)


def rebuild(template: Template, handed_in: Sequence[Cell]) -> Rebuilt:
    filled = [c for c in handed_in if c.source.strip() or c.pictures or c.grade_id or c.output]
    cleaned = [_without_invisibles(cell) for cell in filled]
    cells = join_split_cells(cleaned)
    matches = match(template, cells)
    rebuilt = Rebuilt(repairs=_damage(template, cells, matches))
    if cleaned != filled:
        rebuilt.repairs.append("removed invisible characters that Python cannot read")
    if len(cells) < len(filled):
        rebuilt.repairs.append("joined code that was split across cells")

    versions, added_after, place = defaultdict(list), defaultdict(list), -1
    for index, cell in enumerate(cells):
        if index in matches:
            place = matches[index]
            versions[place].append(cell)
        else:
            added_after[place].append(RebuiltCell(cell))

    rebuilt.cells += added_after[-1]
    for place, source_cell in enumerate(template.cells):
        carry = _carry_answer if source_cell.is_answer else _restore_given
        rebuilt.cells += carry(source_cell, versions[place]) + added_after[place]
    _gather_written_answers(template, rebuilt)
    return rebuilt


def _without_invisibles(cell: Cell) -> Cell:
    if cell.kind != "code" or not parse(cell.source).error:
        return cell
    return replace(cell, source=cell.source.translate(INVISIBLE))


def _carry_answer(source_cell: SourceCell, versions: Sequence[Cell]) -> list[RebuiltCell]:
    """Of several copies, the answer cell is the original if it was filled in, else the last."""
    versions = [
        replace(cell, kind=source_cell.cell.kind) for cell in versions or [source_cell.cell]
    ]
    filled = [cell for cell in versions if not RebuiltCell(cell, source_cell).is_blank]
    attempts = filled or versions
    answer = next((cell for cell in attempts if cell.id == source_cell.cell.id), attempts[-1])
    seen = {source_cell.words, squeezed(answer.source), ""}
    return [
        RebuiltCell(cell, source_cell if cell is answer else None)
        for cell in versions
        if cell is answer or squeezed(cell.source) not in seen
    ]


def _restore_given(source_cell: SourceCell, versions: Sequence[Cell]) -> list[RebuiltCell]:
    """The instructor's cell, beside whatever the student typed into it."""
    edited = [
        cell
        for cell in versions
        if not source_cell.is_untouched(cell.source)
        or set(cell.pictures) - set(source_cell.cell.pictures)
    ]
    if edited and not source_cell.is_code:
        given = {squeezed(line) for line in source_cell.released.splitlines()}
        additions = []
        for cell in edited:
            lines = [line for line in cell.source.splitlines() if squeezed(line) not in given]
            is_whole = source_cell.released in cell.source
            added = cell.source.replace(source_cell.released, "") if is_whole else ""
            text = (added or "\n".join(lines)).strip()
            if text or cell.pictures != source_cell.cell.pictures:
                # With all the given lines still there, the rest is no older wording of them.
                is_own = added or given <= {"", *map(squeezed, cell.source.splitlines())}
                edit_of = None if is_own else source_cell
                additions.append(RebuiltCell(replace(cell, source=text), edit_of=edit_of))
        return [RebuiltCell(source_cell.cell, source_cell), *additions]
    edits = [RebuiltCell(cell, edit_of=source_cell) for cell in edited]
    # Whichever version runs last has the last word.
    restored = RebuiltCell(source_cell.cell, source_cell)
    return [*edits, restored] if source_cell.is_locked else [restored, *edits]


def _gather_written_answers(template: Template, rebuilt: Rebuilt) -> None:
    """Move text that was typed beside a written answer's cell into it, for the marker to see."""
    written = [cell for cell in template.cells if cell.is_answer and not cell.is_code]
    for source_cell in written:
        cells = rebuilt.cells
        place = place_of(cells, source_cell)
        is_blank = cells[place].is_blank
        if near := [i for i in neighbours(cells, place) if _is_prose(cells[i], is_blank)]:
            parts = [cells[i].cell for i in sorted(near if is_blank else [*near, place])]
            cells[place] = cells[place].holding(parts)
            rebuilt.cells = [cell for i, cell in enumerate(cells) if i not in near]
            rebuilt.repairs.append(
                f"moved text from another cell into the answer '{source_cell.name}'"
            )


def place_of(cells: Sequence[RebuiltCell], source_cell: SourceCell) -> int:
    return next(place for place, cell in enumerate(cells) if cell.source_cell is source_cell)


def neighbours(cells: Sequence[RebuiltCell], place: int) -> list[int]:
    """The places of the student's own cells just above and below one of the assignment's."""
    fixed = [-1, *(i for i, cell in enumerate(cells) if cell.source_cell), len(cells)]
    before, after = fixed[fixed.index(place) - 1], fixed[fixed.index(place) + 1]
    return [i for i in range(before + 1, after) if i != place]


def _is_prose(rebuilt: RebuiltCell, answer_is_blank: bool) -> bool:
    """Whether a cell beside a written answer may be part of it. New cells are code by default."""
    if rebuilt.cell.kind != "code":
        return answer_is_blank or rebuilt.edit_of is None
    texts = [statement.text for statement in parse(rebuilt.cell.source).statements]
    only_words = all(text.startswith(("'", '"', "print('", 'print("')) for text in texts)
    return answer_is_blank and only_words and not (rebuilt.edit_of or rebuilt.cell.output)


def _damage(template: Template, cells: Sequence[Cell], matches: Matches) -> list[str]:
    """What had to be put right, in words."""
    pairs = [(cells[index], template.cells[place]) for index, place in sorted(matches.items())]
    named = [(cell, source_cell) for cell, source_cell in pairs if source_cell.name]
    found = [source_cell.name for _, source_cell in named]
    order = list(dict.fromkeys(place for _, place in sorted(matches.items())))
    kinds = {
        "restored missing cells": [s.name for s in template.cells if s.name not in ("", *found)],
        "merged duplicated cells": [name for name in found if found.count(name) > 1],
        "restored cells that were edited or are from an older release": [
            source_cell.name or source_cell.cell.id
            for cell, source_cell in pairs
            if not source_cell.is_answer and squeezed(cell.source) != source_cell.words
        ],
        "restored the type of cells": [s.name for cell, s in named if cell.kind != s.cell.kind],
        f"ignored the tag {SKIP_TAG}": [
            source_cell.name
            for cell, source_cell in named
            if SKIP_TAG in cell.tags and source_cell.runs
        ],
    }
    repairs = [f"{kind}: {', '.join(dict.fromkeys(ids))}" for kind, ids in kinds.items() if ids]
    keys = ("grade_id", "schema_version")
    if any(c.nbgrader.get(key) != s.cell.nbgrader.get(key) for c, s in named for key in keys):
        repairs.append("restored missing or damaged cell metadata")
    if order != sorted(order):
        repairs.append("put the cells back in order")
    return repairs
