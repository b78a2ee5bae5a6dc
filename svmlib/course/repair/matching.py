"""Which cell of the assignment each cell of a hand-in once was."""

from collections.abc import Sequence
from dataclasses import replace

from rapidfuzz import fuzz

from svmlib.course.repair.notebook import Cell, squeezed
from svmlib.course.repair.statements import parse
from svmlib.course.repair.template import SIMILAR, Template, defines

MAX_PIECES = 6

# From a place among the student's cells to a place among the template's.
Matches = dict[int, int]


def join_split_cells(cells: Sequence[Cell]) -> list[Cell]:
    """Put back together code that was split in the middle of a statement."""
    joined, start = [], 0
    while start < len(cells):
        whole, count = cells[start], 1
        so_far = whole
        for size, piece in enumerate(cells[start + 1 : start + MAX_PIECES], 2):
            if not _continues(so_far, piece):
                break
            # A split just after the indentation leaves that indentation in the first half.
            ends_indented = so_far.source.rpartition("\n")[2].isspace()
            glue = "" if ends_indented and not piece.source[0].isspace() else "\n"
            named = so_far if so_far.grade_id or not piece.grade_id else piece
            so_far = replace(named, source=so_far.source + glue + piece.source)
            if parse(so_far.source).stands_alone:
                whole, count = so_far, size
        joined.append(whole)
        start += count
    return joined


def _continues(first: Cell, second: Cell) -> bool:
    names = {first.grade_id, second.grade_id} - {""}
    if first.kind != "code" or second.kind != "code" or len(names) > 1:
        return False
    lines = [line for line in second.source.splitlines() if line.strip()[:1] not in ("", "#")]
    if parse(first.source).is_finished or not lines:
        return False
    halves_work = parse(first.source).stands_alone and parse(second.source).stands_alone
    return lines[0][0].isspace() or not halves_work


def match(template: Template, cells: Sequence[Cell]) -> Matches:
    """Match by nbgrader's metadata or the cell's id, then by content, then by position."""
    by_name = {given.name: place for place, given in enumerate(template.cells) if given.name}
    by_id = {given.cell.id: place for place, given in enumerate(template.cells) if given.cell.id}
    matches = {}
    for index, cell in enumerate(cells):
        if (place := by_name.get(cell.grade_id, by_id.get(cell.id))) is not None:
            matches[index] = place
    _match_same_text(template, cells, matches)
    _match_functions(template, cells, matches)
    _match_similar_text(template, cells, matches)
    _match_by_position(template, cells, matches)
    return matches


def _match_same_text(template: Template, cells: Sequence[Cell], matches: Matches) -> None:
    given = [(place, cell) for place, cell in enumerate(template.cells) if not cell.is_answer]
    for index, cell in enumerate(cells):
        words = squeezed(cell.source)
        same = [place for place, source_cell in given if source_cell.words == words]
        if same and index not in matches:
            matches[index] = next((p for p in same if p not in matches.values()), same[-1])


def _match_functions(template: Template, cells: Sequence[Cell], matches: Matches) -> None:
    for place, source_cell in enumerate(template.cells):
        if place in matches.values() or not source_cell.functions:
            continue
        found = [
            index
            for index, cell in enumerate(cells)
            if index not in matches and any(defines(cell, name) for name in source_cell.functions)
        ]
        gap = _gap(place, matches, len(cells))
        if found:
            matches[next((index for index in found if index in gap), found[-1])] = place


def _match_similar_text(template: Template, cells: Sequence[Cell], matches: Matches) -> None:
    for place, source_cell in enumerate(template.cells):
        if place in matches.values() or source_cell.is_answer:
            continue
        likeness = {
            index: _likeness(source_cell.words, squeezed(cell.source))
            for index, cell in enumerate(cells)
            if index not in matches and cell.kind == source_cell.cell.kind
        }
        best = max(likeness, key=likeness.__getitem__, default=None)
        if best is not None and likeness[best] >= SIMILAR:
            matches[best] = place


def _likeness(released: str, found: str) -> float:
    was_added_to = len(released) > 40 and released in found
    return 100 if was_added_to else fuzz.ratio(released, found, score_cutoff=SIMILAR)


def _match_by_position(template: Template, cells: Sequence[Cell], matches: Matches) -> None:
    for place, source_cell in enumerate(template.cells):
        if source_cell.is_answer and not source_cell.functions and place not in matches.values():
            gap = _gap(place, matches, len(cells))
            free = [i for i in gap if i not in matches and cells[i].kind == source_cell.cell.kind]
            if free:
                matches[free[0]] = place


def _gap(place: int, matches: Matches, count: int) -> range:
    """The student's cells from the match above `place` up to the next match below it."""
    earlier = [(other, -index) for index, other in matches.items() if other < place]
    start = -max(earlier)[1] + 1 if earlier else 0
    later = (index for index in range(start, count) if matches.get(index, -1) > place)
    return range(start, next(later, count))
