"""Which answers an attempt holds, so that a later one cannot drop any unnoticed."""

import re
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence

from svmlib.course.repair.accounting import Account
from svmlib.course.repair.finding import find
from svmlib.course.repair.folder import Folder
from svmlib.course.repair.notebook import Cell, digest_of
from svmlib.course.repair.overlooked import stray_attempt, unrun_fragment, whole_definitions
from svmlib.course.repair.rebuild import RebuiltCell
from svmlib.course.repair.statements import parse
from svmlib.course.repair.template import SourceCell, Template

# By the name of its cell, a digest of each answer; or "", if there is only text that could be it.
Answers = dict[str, str]


def answers_in(files: Mapping[str, bytes], templates: Sequence[Template]) -> Answers | None:
    """Those with points, wherever the grader looks for them. None if nothing can be graded."""
    found = find(templates, Folder(dict(files)), {}).values() if templates else ()
    accounts = [Account(copy.template, one, copy, ()) for one in found for copy in one.copies]
    texts = defaultdict[str, list[str]](list)
    try:
        for name, parts in (answer for account in accounts for answer in _answers(account)):
            texts[name] += parts
    except RecursionError:  # Grading will say so, of this student alone.
        return None
    digests = {name: digest_of(parts) if parts else "" for name, parts in texts.items()}
    return digests if accounts else None


def lacking(before: Answers, now: Answers) -> set[str]:
    return {name for name in before if name not in now or (before[name] and not now[name])}


def _answers(account: Account) -> Iterator[tuple[str, list[str]]]:
    template, cells = account.template, account.graded.rebuilt.cells
    marked = {a for cell in template.cells if cell.points for a in template.answers_for(cell)}
    for one in cells:
        if not (answer := one.source_cell) or answer not in marked:
            continue
        if not one.is_blank:
            yield answer.name, _substance(one.cell, answer)
        elif code := [text for name in answer.functions for text in _definitions(cells, name)]:
            yield answer.name, code
        elif _may_be_elsewhere(account, answer):
            yield answer.name, []


def _may_be_elsewhere(account: Account, answer: SourceCell) -> bool:
    cells, asked = account.graded.rebuilt.cells, account.template.functions
    if not answer.is_code:
        return bool(account.loose_text(cells, answer))
    return bool(stray_attempt(cells, [answer], asked) or unrun_fragment(cells, answer, [answer]))


def _definitions(cells: Sequence[RebuiltCell], function: str) -> Iterator[str]:
    for cell in (one.cell for one in cells if one.is_students):
        statements = parse(cell.source).statements if cell.kind == "code" else ()
        run = [s.text for s in statements if function in s.binds and not s.is_blank]
        yield from run or whole_definitions(cell.source, function)


def _substance(cell: Cell, answer: SourceCell) -> list[str]:
    """A cell's text and pictures, less the comments, docstrings and scratch lines of code."""
    statements = parse(cell.source).statements if cell.kind == "code" else ()
    asked = [s for s in statements if s.binds.intersection(answer.functions)]
    needed = {name for s in asked or statements for name in s.binds | s.changes | s.uses}
    kept = (s for s in statements if (s.binds | s.changes) & needed)
    return [re.sub(r'(?s)\s*""".*?"""', "", s.text) for s in kept] or [cell.source, *cell.pictures]
