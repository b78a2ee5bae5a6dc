"""Which cells of a gradebook are filled."""

import pytest

from svmlib.course.flags import Flag, FlagCode
from svmlib.course.intake.gradebooks import read_gradebook
from svmlib.course.marks.hand_marks import Mark
from svmlib.course.marks.shares import Share
from svmlib.course.marks.standings import Standing
from svmlib.course.marks.status import ClassMarks, ExerciseMarks, StudentMarks
from svmlib.course.reports.export import fill
from svmlib.course.scoring.results import WRITTEN, CellResult
from tests.intake.downloads import CANVAS, PS


@pytest.mark.parametrize(("doubts", "filled"), [([0], 1), ([0, 1], 0), ([1, 0], 0)])
def test_a_cell_is_left_while_any_of_its_owners_hand_ins_is_not_final(tmp_path, doubts, filled):
    (path := tmp_path / "book.csv").write_text(CANVAS, encoding="utf-8")
    book, flag = read_gradebook(path), Flag(FlagCode.OWNER_UNCLEAR, "whose?")
    rows = [
        StudentMarks(Standing(id, id, person=book.people[0]), 20, flags=(flag,) * doubt)
        for id, doubt in zip(("4101", "aquill"), doubts, strict=False)
    ]
    assert len(fill(book, book.column(PS), ClassMarks(None, rows, None, [])).cells) == filled


def test_a_disagreement_of_markers_is_named_as_the_reason(tmp_path):
    (path := tmp_path / "book.csv").write_text(CANVAS, encoding="utf-8")
    book = read_gradebook(path)
    shares = [Share("", name, "", "", "", "", score=n) for n, name in enumerate(("ana", "bo"))]
    one = ExerciseMarks(
        "essay", PS, "essay", True, CellResult(None, 3, WRITTEN), Mark(), "", shares
    )
    row = StudentMarks(
        Standing("4101", "4101", person=book.people[0]), 20, (one,), (*one.open_flags(),)
    )
    left = dict(fill(book, book.column(PS), ClassMarks(None, [row], None, [])).left)
    assert "ana gave 0, bo gave 1" in left["4101"]
