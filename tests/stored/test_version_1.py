"""Today's code opens, whole, a term that commit 6f17b27 stored.

That commit wrote `version_1.tar.xz`, so never make it again with later code. The students, their
work and the platforms' files are all made up. The archive holds:

    course/       the instructor's folder: settings, source/, gradebook.db, deadlines.toml,
                  attempts/, submitted/, autograded/, feedback/ and reports/
    downloads/    ps1 from Moodle with its worksheet; ps2 from Canvas, twice, with its gradebook
    expected/     each assignment's grades.csv and export, as that commit wrote them
    publication/  the record of publishing ps1 with --repo and --hub, and a few of its files
    svm-work.zip  a student's backup

    ps1  ada   all right, and marked
         bo    two days late by the worksheet, with one wrong answer
         cy    no hand-in
         zoe   her written answer waits to be marked
    ps2  4101  extra credit
         4102  LATE, with a `handed_in` time and one wrong answer
         4103  LATE within an extension; a hand mark overrides a test
         4104  resubmitted after the written answer was marked
         4105  two definitions of a function, settled by a hand mark
         4106  a PDF, marked wholly by hand
         4107  a damaged notebook, still open
         4108  no hand-in

The tests use only commands, the files that they write, nbgrader's API and `restore`.
"""

import csv
import html
import shutil
import subprocess
import sys
import tarfile
import zipfile
from pathlib import Path

import pytest
from nbgrader.api import Gradebook

from svmlib.backup.archive import restore
from svmlib.course.cli import main

ROOT = Path(__file__).parents[2]
PS1, PS2 = "ps1_margin", "ps2_soft_margin"
ROSTER = {PS1: "worksheet", PS2: "gradebook"}
COMMENTS = {
    (PS1, "ada@example.edu"): "All three points are there.",
    (PS1, "bo@example.edu"): "Say what happens to the edges.",
    (PS2, "4101"): "Clear and complete.",
    (PS2, "4102"): "What about new students?",
    (PS2, "4103"): "Some credit for the plan you showed in class.",
    (PS2, "4105"): "Your second definition is right. Keep only one.",
    (PS2, "4106"): "Marked from your PDF.",
}

each_assignment = pytest.mark.parametrize("assignment", [PS1, PS2])


@pytest.fixture(autouse=True)
def term(tmp_path, monkeypatch):
    """The unpacked archive. Each test runs in its course/."""
    with tarfile.open(Path(__file__).with_name("version_1.tar.xz")) as archive:
        # Python 3.12 warns without a filter, and Debian 12's 3.11.2 has none.
        archive.extraction_filter = getattr(tarfile, "data_filter", None)
        archive.extractall(tmp_path)
    monkeypatch.chdir(tmp_path / "course")
    return tmp_path


@pytest.fixture
def without_reports(term):
    """Remove the stored output, so that what a test reads was written by today's code."""
    shutil.rmtree("reports")
    shutil.rmtree("feedback")


def svmcourse(*arguments):
    assert main(arguments) == 0


def read_grades(folder):
    with Path(folder, "grades.csv").open(encoding="utf-8-sig", newline="") as file:
        return {row["student_id"]: row for row in csv.DictReader(file)}


def assert_same_grades(assignment):
    """Compare every stored column but `notes`, whose wording may change."""
    expected = read_grades(f"../expected/{assignment}")
    actual = read_grades(f"reports/{assignment}")
    assert actual.keys() == expected.keys()
    for student, row in expected.items():
        del row["notes"]
        assert {column: actual[student][column] for column in row} == row


def gradebook():
    return Gradebook("sqlite:///gradebook.db", "svm")


def read_cells(assignment, kind, *fields):
    """These fields of the gradebook's "grades" or "comments", wherever one of them is set."""
    with gradebook() as book:
        values = {
            (submission.student_id, cell.name): [getattr(cell, field) for field in fields]
            for submission in book.assignment_submissions(assignment)
            for notebook in submission.notebooks
            for cell in getattr(notebook, kind)
        }
    return {key: found for key, found in values.items() if set(found) != {None}}


def hand_marks(assignment):
    marks = read_cells(assignment, "grades", "manual_score", "extra_credit")
    comments = read_cells(assignment, "comments", "manual_comment")
    assert marks and comments
    # This mark was for earlier work, so it is put aside: see the test of an outdated mark.
    marks.pop(("4104", "written"), None)
    return marks, comments


def files_in(folder, pattern="**/*"):
    return {path: path.read_bytes() for path in Path(folder).glob(pattern) if path.is_file()}


def hand_ins():
    """The students' files in submitted/, and those of every attempt."""
    return files_in("submitted"), files_in("attempts", "*/*/*/*")


@each_assignment
@pytest.mark.usefixtures("without_reports")
@pytest.mark.parametrize("options", [[], ["--force"]], ids=["plain", "forced"])
def test_grading_keeps_every_mark_and_comment(assignment, options):
    before = hand_marks(assignment)
    svmcourse("grade", assignment, *options)
    assert_same_grades(assignment)
    assert hand_marks(assignment) == before
    for (name, student), comment in COMMENTS.items():
        if name == assignment:
            page = Path("feedback", student, name, f"{name}.html").read_text(encoding="utf-8")
            assert comment in html.unescape(page)


@pytest.mark.usefixtures("without_reports")
@pytest.mark.parametrize(
    ("assignment", "download"),
    [(PS1, "moodle.zip"), (PS2, "canvas-2.zip"), (PS2, "canvas-1.zip")],
    ids=["last from Moodle", "last from Canvas", "older than an attempt"],
)
def test_importing_a_download_again_changes_nothing(assignment, download):
    before = hand_ins(), hand_marks(assignment)
    roster = f"../downloads/{ROSTER[assignment]}.csv"
    svmcourse("grade", assignment, f"../downloads/{download}", "--roster", roster)
    assert (hand_ins(), hand_marks(assignment)) == before
    assert_same_grades(assignment)


@each_assignment
@pytest.mark.usefixtures("without_reports")
def test_export_fills_the_same_marks(assignment):
    svmcourse("grade", assignment)
    svmcourse("export", assignment, f"../downloads/{ROSTER[assignment]}.csv")
    filled = Path(assignment, f"{ROSTER[assignment]}-filled.csv")
    assert ("reports" / filled).read_bytes() == ("../expected" / filled).read_bytes()


def test_an_outdated_mark_is_remembered_and_can_be_given_again():
    svmcourse("grade", PS2)
    assert "it was given 0.5" in read_grades(f"reports/{PS2}")["4104"]["notes"]
    with gradebook() as book:
        grade = book.find_grade("written", PS2, PS2, "4104")
        grade.manual_score, grade.needs_manual_grade = 2, False
        book.db.commit()
    svmcourse("grade", PS2)
    row = read_grades(f"reports/{PS2}")["4104"]
    assert (row["status"], row["score"]) == ("graded", "19")


@pytest.mark.usefixtures("without_reports")
def test_nbgrader_autograde_works_with_the_stored_config(monkeypatch):
    before = read_cells(PS2, "grades", "auto_score"), hand_marks(PS2)
    with gradebook() as book:
        book.find_grade("hinge-check", PS2, PS2, "4101").auto_score = None
        book.db.commit()
    monkeypatch.setenv("PYTHONPATH", str(ROOT))
    subprocess.run([sys.executable, "-m", "nbgrader", "autograde", PS2], check=True)
    assert (read_cells(PS2, "grades", "auto_score"), hand_marks(PS2)) == before
    svmcourse("grade", PS2)
    assert_same_grades(PS2)


def test_publish_carries_on_with_the_remembered_options(term):
    # The instructor has pulled today's course, and kept their own source/ and settings.
    for folder in ("binder", "docs", "notebooks", "svmlib"):
        shutil.copytree(ROOT / folder, folder, ignore=shutil.ignore_patterns("__pycache__"))
    for path in ROOT.iterdir():
        if path.is_file() and path.name != ".git" and not Path(path.name).exists():
            shutil.copy(path, path.name)
    publication = term / "publication"

    svmcourse("publish", str(publication))

    assert [path.parent.name for path in publication.glob("release/*/*.ipynb")] == [PS1]
    readme = (publication / "README.md").read_text(encoding="utf-8")
    assert "example/svm-students" in readme
    assert "https://hub.example.edu" in readme
    assert (publication / "notebooks/01_margin.ipynb").is_file()
    assert not (publication / "notebooks/data/withdrawn.csv").exists()


@pytest.mark.parametrize("folder", ["empty", "publication"])
def test_the_backup_restores(term, folder):
    (root := term / folder).mkdir(exist_ok=True)
    restore(root, (term / "svm-work.zip").read_bytes())
    with zipfile.ZipFile(term / "svm-work.zip") as backup:
        work = {name: backup.read(name) for name in backup.namelist()}
    assert {f"release/{PS1}/{PS1}.ipynb", "notebooks/Zoë’s notes.txt"} <= work.keys()
    assert {name: (root / name).read_bytes() for name in work} == work
