"""nbgrader's own commands, and what our plug-ins assume of them."""

import csv
import os
import shutil
import subprocess
import sys
import sysconfig
from pathlib import Path

import pytest
from nbgrader.apps import NbGraderAPI
from nbgrader.converters import Autograde, NbGraderException

from svmlib.course.course import Course
from svmlib.course.grading import flow
from tests.delivery.course import contents
from tests.grading.classroom import (
    FILE,
    FULL,
    PS2,
    ROOT,
    make_course,
    mark_by_hand,
    marks_of,
    solved,
    submit,
    zipped,
)

NBGRADER = [sys.executable, "-m", "nbgrader"]


@pytest.fixture
def course(tmp_path):
    return make_course(tmp_path / "course", f"c.Exchange.cache = {str(tmp_path / 'cache')!r}")


def run(course, *arguments, status=0, cwd=None):
    done = subprocess.run(
        [*NBGRADER, *arguments], cwd=cwd or course.root, capture_output=True, text=True
    )
    assert done.returncode == status and "Traceback" not in done.stderr, done.stderr
    return done.stderr


def buttons(course):
    """What Formgrader's buttons call."""
    fresh = Course.find(course.root)
    return NbGraderAPI(fresh.directory, config=fresh.config)


def rows(path):
    with path.open(encoding="utf-8-sig") as file:
        return {row["student_id"]: row for row in csv.DictReader(file)}


def test_nbgrader_needs_a_stand_in_before_it_calls_any_plug_in(course):
    submit(course, "ada", {"work.zip": zipped({FILE: solved()})})
    course.directory.assignment_id = PS2
    with pytest.raises(NbGraderException, match="No notebooks"):
        Autograde(course.directory, config=course.config).start()


def test_a_class_without_one_plain_notebook_is_graded_and_its_files_are_untouched(course):
    submit(course, "zip", {"work.zip": zipped({FILE: solved()})})
    submit(course, "folder", {f"ps2/{FILE}": solved()})
    submit(course, "text", {f"{FILE}.txt": solved()})
    submit(course, "pdf", {"work.pdf": b"%PDF-1.4"})
    submit(course, "plain", {"svm.py": (ROOT / "release/svm.py").read_bytes()})
    before = contents(course.root / "submitted")
    assert "No feedback was written for zip" in run(course, "generate_feedback", PS2)
    run(course, "autograde", PS2)
    run(course, "generate_feedback", PS2)

    marks = marks_of(course)
    assert [marks[name].score for name in ("zip", "folder", "text")] == [FULL] * 3
    assert marks["pdf"].status == "needs_attention" and marks["plain"].exercises
    assert {page.parts[-3] for page in course.root.glob("feedback/*/*/*.html")} == marks.keys()
    assert contents(course.root / "submitted") == before
    assert all(path.is_file() for path in course.root.glob("autograded/*/*/*.ipynb"))


def test_the_lines_that_older_settings_have_do_no_harm(tmp_path):
    older = (
        "c.Autograde.sanitize_preprocessors = []\n"
        'c.Autograde.autograde_preprocessors = [f"{hooks}.GradeHandIn"]'
    )
    course = make_course(tmp_path, older)
    submit(course, "ada", solved())
    assert buttons(course).autograde(PS2, "ada")["success"]
    assert marks_of(course)["ada"].score == FULL


def test_autograde_waits_for_svmcourse(course):
    submit(course, "ada", solved())
    with course.locked():
        second = subprocess.Popen(
            [*NBGRADER, "autograde", PS2], cwd=course.root, stderr=subprocess.PIPE, text=True
        )
        assert any("Waiting for another" in line for line in second.stderr)
        assert not (course.root / "gradebook.db").exists()
    second.communicate(timeout=300)
    assert second.returncode == 0 and marks_of(course)["ada"].score == FULL


def test_export_has_the_final_marks_of_grades_csv_and_no_others(course):
    (course.root / "deadlines.toml").write_text(
        f'[{PS2}]\ndue = "2027-01-15 23:59"\ntimezone = "UTC"\npenalty_per_day = "10%"\n'
    )
    work = solved().write("written", "A larger C narrows the margin.")
    for student, day in (("early", 14), ("late", 18), ("unmarked", 14)):
        submit(course, student, {FILE: work, "timestamp.txt": b"2027-01-%d 10:00:00 UTC" % day})
    flow.grade(course, PS2)
    for student in ("early", "late"):
        mark_by_hand(course, student, "written", 3)
    flow.grade(course, PS2)
    with course.gradebook() as book:
        book.add_student("=1+1")
    run(course, "export")

    theirs, ours = rows(course.root / "grades.csv"), rows(course.reports(PS2) / "grades.csv")
    columns = ("raw_score", "late_submission_penalty", "score")
    assert {id: [row[name] for name in columns] for id, row in theirs.items()} == {
        "early": ["20", "0", "20"],
        "late": ["20", ours["late"]["penalty"], ours["late"]["score"]],
        "unmarked": ["", "", ""],
        "'=1+1": ["", "", ""],
    }
    assert ours["late"]["score"] == "14"


@pytest.mark.parametrize(
    ("command", "damaged"),
    [
        (["autograde", PS2], "gradebook.db"),
        (["autograde", PS2], "autograded"),
        (["generate_feedback", PS2], "feedback"),
        (["export"], "deadlines.toml"),
    ],
)
def test_our_errors_are_a_sentence(course, command, damaged):
    submit(course, "ada", solved())
    if command[0] != "autograde":
        flow.grade_class(course, flow.load_assignment(course, PS2))
    (course.root / damaged).write_text("not what belongs here " * 9)
    assert damaged in run(course, *command, status=1)


@pytest.mark.filterwarnings("ignore:.*authentictor=")  # A typo in NbGraderAPI.release_feedback.
def test_the_feedback_buttons_say_what_to_do_with_a_platforms_hand_in(course):
    submit(course, "ada", solved())
    assert "svmcourse grade" in buttons(course).release_feedback(PS2, "ada")["log"]
    flow.grade(course, PS2)
    result = buttons(course).release_feedback(PS2, "ada")
    assert "error" not in result and f"svmcourse export {PS2}" in result["log"]
    assert "Nothing was released" in run(course, "release_feedback", PS2, status=1)

    (course.root / "deadlines.toml").write_text("[")
    result = buttons(course).generate_feedback(PS2, "ada")
    assert "error" not in result and "deadlines.toml" in result["log"]


@pytest.mark.skipif(os.name == "nt", reason="nbgrader's exchange does not run on Windows")
def test_a_renamed_notebook_gets_its_feedback_though_another_was_mailed(
    course, tmp_path, monkeypatch
):
    # nbgrader's `collect` makes the gradebook by running `alembic`.
    monkeypatch.setenv("PATH", sysconfig.get_path("scripts"), prepend=os.pathsep)
    (home := tmp_path / "home" / PS2).mkdir(parents=True)
    (home / "My work (1).ipynb").write_bytes(solved().bytes())
    shutil.copy(course.root / "nbgrader_config.py", home.parent)
    run(course, "release_assignment", PS2)
    run(course, "submit", PS2, cwd=home.parent)
    run(course, "collect", PS2)
    (student,) = course.students_who_handed_in(PS2)
    submit(course, "a-mailed-one", solved())
    flow.grade(course, PS2)
    assert "a-mailed-one" in run(course, "release_feedback", PS2)
    run(course, "fetch_feedback", PS2, cwd=home.parent)
    (page,) = home.glob("feedback/*/*.html")
    assert page.read_bytes() == Path(course.feedback(PS2, student), f"{PS2}.html").read_bytes()
