"""The student's work is carried into the instructor's cells."""

from dataclasses import replace

import pytest

from svmlib.course.repair.rebuild import RebuiltCell, rebuild
from tests.repair.frames import CELLS, DOUBLE, STUB, TEMPLATE, code, hand_in, text


@pytest.mark.parametrize(
    ("cells", "id", "source", "added"),
    [
        (hand_in(double=DOUBLE), "double", DOUBLE, []),
        (hand_in(double=DOUBLE.replace(" " * 4, "\xa0" * 4)), "double", DOUBLE, []),
        (hand_in(double=[replace(CELLS[2], id="copy", source=DOUBLE)]), "double", DOUBLE, []),
        (hand_in(double=None), "double", STUB, []),
        (hand_in(test="pass"), "test", "check('double')", ["pass"]),
        (hand_in(written=[text("So.")]), "written", "So.", []),
        (hand_in(written="So.", question=[text("First.")]), "written", "First.\n\nSo.", []),
        (hand_in(written="So.", question=[code("# x")]), "written", "So.", ["# x"]),
        (hand_in(title=f"{CELLS[0].source}\nAda"), "title", CELLS[0].source, ["Ada"]),
    ],
)
def test_rebuild(cells, id, source, added):
    rebuilt = rebuild(TEMPLATE, cells).cells
    assert [one.source_cell for one in rebuilt if one.source_cell] == list(TEMPLATE.cells)
    assert [
        one.cell.source for one in rebuilt if one.source_cell and one.source_cell.cell.id == id
    ] == [source]
    assert [one.cell.source for one in rebuilt if not one.source_cell] == added


@pytest.mark.parametrize(
    ("place", "source", "is_blank"),
    [
        (2, STUB, True),
        (2, "", True),
        (2, 'def double(x):\n    """Hm."""\n    pass', True),
        (2, "# no idea", True),
        (2, DOUBLE, False),
        (2, "def double(", False),
        (2, "double = abs", False),
        (5, " YOUR ANSWER HERE\n", True),
        (5, "4", False),
    ],
)
def test_is_blank(place, source, is_blank):
    cell = replace(CELLS[place], source=source)
    assert RebuiltCell(cell, TEMPLATE.cells[place]).is_blank is is_blank
