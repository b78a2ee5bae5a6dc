"""An instructor's changes to a notebook: putting them in a student's copy, and naming them."""

import json
import re
from collections.abc import Iterator
from urllib.parse import quote

from svmlib.backup.blanks import Cell, read_cells
from svmlib.course.delivery.standalone import FIRST_CELL

_LINK = re.compile(r"\[([^\[\]]*)\]\([^()]*\)")


def link(name: str) -> str:
    return f"[{name}]({quote(name)})"


def plain(markdown: str) -> str:
    return _LINK.sub(r"\1", markdown).replace("**", "")


def _cells(notebook: bytes) -> dict[str, Cell]:
    """The cells by their ids. Raises ValueError unless it is a notebook whose cells have them."""
    cells = read_cells(notebook)
    by_id = {cell["id"]: cell for cell in cells if "id" in cell}
    if len(by_id) < len(cells):
        raise ValueError("its cells cannot be told apart")
    return by_id


def merged(was: bytes, now: bytes, own: bytes) -> tuple[bytes, bool]:
    """The student's file with the cells that changed from `was` to `now`, and whether that is all
    of them. A cell that both sides changed stays the student's."""
    if now.startswith(was) and now.removeprefix(was).lstrip().startswith(b"def "):  # svm.py grew.
        return own + now.removeprefix(was), True
    try:
        old, new, kept = map(_cells, (was, now, own))
    except ValueError:
        return own, False
    if old.keys().isdisjoint(kept):
        return own, False
    is_whole = [id for id in old if id in new] == [id for id in new if id in old]
    order = list(kept)
    for id in (id for id in old | new if old.get(id) != new.get(id)):
        before, after, typed = (cells.get(id, {}).get("source") for cells in (old, new, kept))
        if typed not in (before, after) and id != FIRST_CELL:
            is_whole &= before == after
        elif after is None:
            order = [other for other in order if other != id]
        else:
            kept[id] = new[id]
            if id not in order:
                above = [other for other in list(new)[: list(new).index(id)] if other in order]
                order.insert(order.index(above[-1]) + 1 if above else 0, id)
    notebook = json.loads(own) | {"cells": [kept[id] for id in order]}
    text = json.dumps(notebook, indent=1, ensure_ascii=False) + "\n"
    return text.encode(errors="backslashreplace"), is_whole


def news(name: str, was: bytes | None, now: bytes) -> Iterator[str]:
    """A line about a new notebook, or about what was corrected in an assignment."""
    if was is None and name.endswith(".ipynb"):
        yield f"**New:** {link(name)}"
    elif was is not None and name.startswith("release/") and name.count("/") > 1:
        try:
            old, new = _cells(was), _cells(now)
        except ValueError:
            yield f"**Corrected:** {link(name)}"
            return
        heading, changed = "the start", []
        for id, cell in (new | {id: old[id] for id in old if id not in new}).items():
            if cell["cell_type"] == "markdown" and (found := re.match(r"#+ (.+)", cell["source"])):
                heading = f"“{found[1]}”"
            if id != FIRST_CELL and old.get(id, {}).get("source") != new.get(id, {}).get("source"):
                changed.append(heading if id in new else "a part that was removed")
        if changed:
            where = ", ".join(dict.fromkeys(changed))
            yield f"**Corrected:** {link(name)}. Your answers are kept. Read again: {where}."
