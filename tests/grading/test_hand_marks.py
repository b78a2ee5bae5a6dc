"""A hand mark holds for the work and the maximum that the marker saw, and returns with them."""

import pytest

from svmlib.course.flags import Flag, FlagCode
from svmlib.course.marks.status import decide
from tests.grading.classroom import (
    FILE,
    FULL,
    PS2,
    RIGHT_HINGE,
    ROOT,
    WITHOUT_HINGE,
    WRONG_HINGE,
    edit_source,
    grade,
    make_course,
    mark_by_hand,
    marks_of,
    solved,
)

ESSAY = solved().write("written", "Because.")
WRONG = solved().write("hinge", WRONG_HINGE)
TWO_HINGES = solved().write("hinge", WRONG_HINGE).add(RIGHT_HINGE)


@pytest.fixture
def course(tmp_path):
    return make_course(tmp_path)


def state(row):
    return row.status, row.score, [flag.code for flag in row.flags]


def set_points(course, cell, points):
    edit_source(course, lambda source: source[cell].metadata.nbgrader.update(points=points))


def edit_hinge_test(course, old, new):
    """The hidden test compares with the solution in the answer cell."""
    edit_source(course, lambda s: s.write("hinge", s["hinge"].source.replace(old, new)))


@pytest.mark.parametrize("code", FlagCode)
def test_any_open_flag_keeps_a_mark_from_being_final(code):
    for_marker = code in ("unmarked", "mark-outdated")
    assert decide(True, [Flag(code, "")]) == ("needs_marking" if for_marker else "needs_attention")
    assert (decide(True, []), decide(False, [])) == ("graded", "missing")


@pytest.mark.parametrize("points", [2, 4])
def test_a_new_maximum_needs_a_new_mark(course, points):
    grade(course, {"ada": ESSAY})
    mark_by_hand(course, "ada", "written", 3)
    set_points(course, "written", points)
    assert state(grade(course)["ada"]) == ("needs_marking", None, ["mark-outdated"])
    set_points(course, "written", 3)
    assert state(grade(course)["ada"]) == ("graded", FULL + 3, [])


@pytest.mark.parametrize("mark", [-1, 3.5])
def test_a_mark_outside_its_range_is_not_final(course, mark):
    grade(course, {"ada": ESSAY})
    mark_by_hand(course, "ada", "written", mark)
    row = marks_of(course)["ada"]
    assert (row.status, row.flags[0].code) == ("needs_attention", "mark-out-of-range")


def test_marks_and_comments_return_with_the_work_after_a_wrong_download(course):
    grade(course, {"ada": ESSAY})
    mark_by_hand(course, "ada", "written", 2, "Good.")
    assert grade(course, {"ada": {"hw3.ipynb": solved("ps3_dual")}})["ada"].points_so_far is None
    mark_by_hand(course, "ada", "written", 0, "This is another assignment.")
    row = grade(course, {"ada": ESSAY})["ada"]
    assert (*state(row), row.exercises[-1].comment) == ("graded", FULL + 2, [], "Good.")


def test_old_marks_never_hide_the_scores_of_a_resubmission(course):
    for exercise in grade(course, {"ada": b"%PDF"})["ada"].exercises:
        mark_by_hand(course, "ada", exercise.cell, 0)
    assert grade(course, {"ada": solved()})["ada"].status == "needs_marking"
    with course.gradebook() as book:
        for shown in book.find_submission_notebook(PS2, PS2, "ada").grades:
            assert shown.manual_score is None
            shown.needs_manual_grade = False  # Formgrader's Resolve
        book.db.commit()
    assert state(marks_of(course)["ada"]) == ("graded", FULL, [])


def test_an_override_is_asked_about_until_a_person_has_seen_the_new_work(course):
    grade(course, {"ada": WRONG})
    mark_by_hand(course, "ada", "hinge-check", 2)
    for edit in ("# one", "# two"):
        row = grade(course, {"ada": solved().write("hinge", f"{WRONG_HINGE}  {edit}")})["ada"]
        assert state(row) == ("needs_marking", None, ["mark-outdated"])


def test_an_override_is_asked_about_when_the_answers_data_file_changes(course):
    reads = solved().write("hinge", f"{RIGHT_HINGE} * int(open('k.txt').read())")
    grade(course, {"ada": {FILE: reads, "k.txt": b"2"}})
    mark_by_hand(course, "ada", "hinge-check", 2)
    row = grade(course, {"ada": {FILE: reads, "k.txt": b"1"}})["ada"]
    assert FlagCode.MARK_OUTDATED in state(row)[2]


def test_a_mark_that_settled_a_flag_goes_with_the_flag(course):
    grade(course, {"ada": TWO_HINGES})
    mark_by_hand(course, "ada", "hinge-check", 0)
    assert state(marks_of(course)["ada"]) == ("graded", WITHOUT_HINGE, [])
    assert state(grade(course, {"ada": solved()})["ada"]) == ("graded", FULL, [])


def test_a_mark_that_agreed_with_the_tests_follows_a_corrected_test(course):
    grade(course, {"ada": solved()})
    mark_by_hand(course, "ada", "hinge-check", 3)
    edit_hinge_test(course, "return max(0, 1", "return max(0.5, 1")
    assert grade(course)["ada"].exercises[0].mark.by_hand is None


def test_breaking_a_test_and_mending_it_reopens_nobody(course):
    grade(course, {"ada": WRONG, "bo": TWO_HINGES, "cy": ESSAY})
    mark_by_hand(course, "ada", "hinge-check", 1)
    mark_by_hand(course, "bo", "hinge-check", 3)
    mark_by_hand(course, "cy", "written", 2)
    before = marks_of(course)
    edit_hinge_test(course, "max(0,", "max(1,")
    assert {row.status for row in grade(course).values()} == {"needs_attention"}
    edit_hinge_test(course, "max(1,", "max(0,")
    assert grade(course) == before
    assert {row.status for row in before.values()} == {"graded"}


def test_the_manual_says_how_to_settle_each_flag():
    manual = (ROOT / "docs/grading.md").read_text(encoding="utf-8")
    assert [code for code in FlagCode if f"`{code}`" not in manual] == []
