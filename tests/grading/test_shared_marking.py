"""Answers are shared out once, and a marker's mark enters only if nothing speaks against it."""

import itertools
import json
import shutil

import pytest
from bs4 import BeautifulSoup

from svmlib.course import CourseError
from svmlib.course.course import Course
from svmlib.course.grading.shared_marking import mark
from svmlib.course.reports.guide import split_guide
from svmlib.course.reports.markers import marker_progress
from svmlib.course.scoring.assignment import load_assignment
from svmlib.frontend.typesetting import typeset
from tests.grading.classroom import (
    FILE,
    FULL,
    PS2,
    ROOT,
    class_marks,
    grade,
    make_course,
    mark_by_hand,
    marks_of,
    solved,
)

CLOCK = itertools.count(1)
LABEL = "How to choose C."


def essay(text):
    return solved().write("written", text)


@pytest.fixture(scope="module")
def graded(tmp_path_factory):
    course = make_course(tmp_path_factory.mktemp("graded"))
    pictured = essay("Answer 3 ![](attachment:a.png)")
    pictured["written"]["attachments"] = {"a.png": {"image/png": "AAAA"}}
    works = {"quill": essay("Answer 1"), "fern": essay("Answer 2"), "blank": solved()}
    grade(course, works | {"moss": {FILE: pictured, "Moss_more.pdf": b"%PDF-1.4"}})
    return course


@pytest.fixture
def course(graded, tmp_path):
    course = Course.find(shutil.copytree(graded.root, tmp_path / "course"))
    mark(course, PS2, markers=["ana", "bo"])
    return course


def pages(course):
    return {
        path.stem: json.loads(BeautifulSoup(path.read_bytes(), "html.parser").find(id="data").text)
        for path in (course.reports(PS2) / "marking").iterdir()
    }


def shared(course):
    return {a["text"][:8]: (name, a) for name, p in pages(course).items() for a in p["answers"]}


def marks_file(course, marker, score, comment="", text="Answer 1", **fields):
    answer, time = shared(course)[text][1], next(CLOCK)
    given = {"key": answer["key"], "basis": answer["basis"], "score": score, "time": time}
    given |= {"ticks": [LABEL], "comment": comment, **fields}
    path = course.root / f"{time}.json"
    path.write_text(
        json.dumps({"version": 1, "assignment": PS2, "marker": marker, "marks": [given]})
    )
    return path


def state(course):
    """Quill's status, and the written answer's mark in the gradebook."""
    row = marks_of(course)["quill"]
    assert (row.final_score is None) == (row.status != "graded")
    return row.status, row.exercises[-1].mark.by_hand


def feedback(course):
    return (course.feedback(PS2, "quill") / f"{PS2}.html").read_text("utf-8")


def test_pages_hold_each_waiting_answer_once_with_no_names(course):
    assert sorted(len(page["answers"]) for page in pages(course).values()) == [1, 2]
    assert not any(name in str(pages(course)).lower() for name in ("quill", "fern", "moss"))
    answer = shared(course)["Answer 3"][1]
    assert "_more.pdf" in answer["flags"][0]
    assert answer["pictures"] == ["data:image/png;base64,AAAA"]


def test_sharing_again_moves_nothing_and_keeps_marks(course):
    before = {text: (name, a["key"]) for text, (name, a) in shared(course).items()}
    mark(course, PS2, [marks_file(course, before["Answer 1"][0], 2)])
    grade(course, {"late": essay("Answer 4")})
    mark(course, PS2, markers=["BO", "cy"])
    after = shared(course)
    assert after.pop("Answer 4")[0] == "cy"
    assert {text: (name, a["key"]) for text, (name, a) in after.items()} == before
    assert after["Answer 1"][1]["given"]["score"] == 2


def test_ticks_and_comment_reach_the_student_and_the_guide_only_if_asked(course):
    marker = shared(course)["Answer 1"][0]
    mark(course, PS2, [marks_file(course, marker, 1, "See **why** $C^2$ <i>")])
    assert marks_of(course)["quill"].final_score == FULL + 1
    for part in (LABEL, "<strong>why</strong>", "<msup>", "&lt;i&gt;"):
        assert part in feedback(course)
    assert "factors of ten" not in feedback(course)
    (progress,) = (one for one in marker_progress(class_marks(course)) if one.name == marker)
    assert (progress.shared - progress.waiting, progress.mean) == (1, 1)
    course.config.Marking.show_guide = True
    mark(course, PS2)
    assert "factors of ten" in feedback(course)


def test_a_correction_applies_and_an_old_file_changes_nothing(course):
    mark_by_hand(course, "quill", "written", None, "From Formgrader")
    first, second = marks_file(course, "ana", 1, "Old"), marks_file(course, "Ana", 3, "New")
    for path, score in ((first, 1), (first, 1), (second, 3), (first, 3)):
        mark(course, PS2, [path])
        assert state(course) == ("graded", score)
    comment = marks_of(course)["quill"].exercises[-1].comment
    assert comment == f"✓ {LABEL}\n\nNew\n\nFrom Formgrader"


@pytest.mark.parametrize("is_together", [True, False])
def test_a_disagreement_is_not_applied_until_it_is_settled(course, is_together):
    files = [marks_file(course, "ana", 1), marks_file(course, "bo", 2)]
    for batch in [files] if is_together else [files[:1], files[1:]]:
        mark(course, PS2, batch)
    assert state(course) == ("needs_marking", None if is_together else 1)
    assert "bo gave 2" in (course.reports(PS2) / "report.html").read_text("utf-8")
    with pytest.raises(CourseError, match="no mark from 'cy'"):
        mark(course, PS2, settlements=[("quill", "cy")])
    mark(course, PS2, settlements=[("quill", "bo")])
    mark(course, PS2, files)
    assert state(course) == ("graded", 2)


def test_a_mark_from_formgrader_is_never_overwritten_unasked(course):
    mark(course, PS2, [marks_file(course, "ana", 1)])
    mark_by_hand(course, "quill", "written", 3)
    assert state(course) == ("graded", 3)
    mark(course, PS2, [correction := marks_file(course, "ana", 2)])
    assert state(course) == ("needs_marking", 3)
    mark(course, PS2, settlements=[("quill", "gradebook")])
    mark(course, PS2, [correction])
    assert state(course) == ("graded", 3)


def test_a_mark_for_an_answer_that_changed_is_listed(course, capsys):
    marker, old = shared(course)["Answer 1"][0], marks_file(course, "ana", 3)
    grade(course, {"quill": essay("Answer 5")})
    mark(course, PS2, [old], markers=["ana", "bo"])
    assert state(course) == ("needs_marking", None)
    assert "quill: ana's mark for written is for an answer" in capsys.readouterr().out
    assert shared(course)["Answer 5"][0] == marker


def test_the_comment_on_a_new_answer_replaces_that_on_the_old(course):
    mark(course, PS2, [marks_file(course, "ana", 1, "Vague")])
    grade(course, {"quill": essay("Answer 5")})
    mark(course, PS2, markers=["ana"])
    for comment in ("Vague still", "Good"):
        mark(course, PS2, [marks_file(course, "bo", 2, comment, text="Answer 5")])
        assert marks_of(course)["quill"].exercises[-1].comment == f"✓ {LABEL}\n\n{comment}"


def test_bad_input_enters_nothing(course):
    for score in (4, -1, float("nan")):
        mark(course, PS2, [marks_file(course, "ana", score)])
    mark(course, PS2, [marks_file(course, "ana", 1, key="another course's")])
    damaged = [marks_file(course, "ana", "3"), marks_file(course, "ana", 1, ticks=None)]
    for path in (*damaged, course.reports(PS2) / "marking" / "ana.html"):
        with pytest.raises(CourseError, match="not a marker's file"):
            mark(course, PS2, [marks_file(course, "bo", 1), path])
    for name in ("../ana", "ana,bo", "gradebook"):
        with pytest.raises(CourseError, match="marker's name"):
            mark(course, PS2, markers=[name])
    assert state(course) == ("needs_marking", None)


@pytest.mark.parametrize(
    "text",
    [
        "<script>x</script> <img src=x onerror=x> [a](javascript:x) ![b](https://example.org/x)",
        r"$\text{<img src=x onerror=x>}$ $\text{&lt;img src=x&gt;}$",
        r'$\href{javascript:x}{a}$ $\style{position:fixed}{a}$ $\color{" onclick="x}{a}$',
        r"$\frac{<img src=x>$ $\newcommand{\a}{\a\a}\a$",
        "<img src=x>" * 2000,
    ],
    ids=["html", "text", "attributes", "broken", "long"],
)
def test_typeset_text_holds_no_markup_of_its_writer(text):
    tags = BeautifulSoup(typeset(text), "html.parser").find_all()
    assert all(tag.name in ("p", "code", "pre") or tag.name[0] == "m" for tag in tags)
    assert {name for tag in tags for name in tag.attrs} <= {"display"}


def test_items_share_the_points_that_are_not_stated():
    notes, items = split_guide("Be kind.\n\n1. **Why.** (2 points) a\n   b\n2. secret\n3. c", 3)
    assert notes == "Be kind."
    expected = [("Why.", 2), ("Item 2", 0.5), ("Item 3", 0.5)]
    assert [(item.label, item.points) for item in items] == expected


def test_every_guide_of_the_course_is_labelled_items_of_one_point():
    course = Course.find(ROOT)
    for name in course.assignments():
        ((cell, guide),) = load_assignment(course, name).guides.items()
        items = split_guide(guide, cell.points)[1]
        assert [item.points for item in items if not item.label.startswith("Item")] == [1, 1, 1]
