"""Whole terms, through the commands."""

import re
import shutil
import tempfile
import zipfile
from pathlib import Path

from svmlib.course.course import Course
from svmlib.course.grading import demo
from svmlib.course.grading.made_up import SLIPS
from tests.assignments.course import ROOT
from tests.grading.classroom import mark_by_hand
from tests.intake.classroom import DEADLINES, GUIDE, hand_in
from tests.intake.downloads import CANVAS, GROUPS, MOODLE, PS, kept, write_zip

GRADE = f"svmcourse grade {PS} submissions.zip"
EXPORT = f"svmcourse export {PS} gradebook.csv"


def test_a_term_on_canvas_as_the_instructors_page_tells_it(classroom):
    def follow(command):
        assert f"\n{command}\n" in GUIDE
        return classroom.run(command)

    def exported():
        return (classroom.reports / "gradebook-filled.csv").read_text(encoding="utf-8")

    def column():
        rows = classroom.rows("gradebook-filled.csv", "ID")
        return [rows[id]["PS2 (5502)"] for id in ("4101", "4102", "4103", "4104", "4105")]

    root = classroom.root
    for name in ("notebooks", "docs", "binder", "svmlib"):
        shutil.copytree(ROOT / name, root / name, ignore=shutil.ignore_patterns("__pycache__"))
    for name in ("pyproject.toml", "LICENSE", "Makefile", ".gitignore", "hatch_build.py"):
        shutil.copy(ROOT / name, root)
    classroom.write("deadlines.toml", policy := DEADLINES.partition(f"[{PS}.extensions]")[0])
    follow("svmcourse publish ../svm-students")
    assert (root.parent / "svm-students/release" / PS).is_dir()
    assert not list((root.parent / "svm-students").rglob("deadlines.toml"))

    # The first download.
    files = {
        f"quillada_4101_880011_{PS}.ipynb": hand_in(hinge="no-floor"),
        f"quillada_4103_880013_{PS} (1).ipynb": hand_in(slopes="edge-counted"),
        f"strömzoë_4104_880014_{PS}.ipynb": hand_in(),
        f"reedcy_4105_880015_{PS}.pdf": "%PDF-1.7",
    }
    first = write_zip(root / "submissions.zip", files).read_bytes()
    said = follow(GRADE)
    assert "4 hand-ins from Canvas" in said and "4105" in said.partition("Needs a person")[2]
    assert classroom.marks() == {
        # Until the gradebook comes, the two Ada Quills could be one team.
        **dict.fromkeys(("4101", "4103", "4105"), ("needs_attention", "")),
        "4104": ("needs_marking", ""),
    }
    classroom.write("gradebook.csv", CANVAS)
    follow(EXPORT)
    assert exported() == CANVAS
    assert classroom.marks()["4102"] == ("missing", "")
    assert classroom.marks()["4101"] == ("needs_marking", "")

    # Late work, and hand marking.
    del files[f"quillada_4103_880013_{PS} (1).ipynb"]
    files[f"quillada_LATE_4103_880023_{PS}-1.ipynb"] = hand_in()
    files[f"fernbo_LATE_4102_880022_{PS}.ipynb"] = hand_in()
    write_zip(root / "submissions.zip", files, day=17)
    said = follow(GRADE)
    assert "1 new, 3 unchanged, 1 updated" in said and "ran 2 hand-ins" in said
    assert hand_in(slopes="edge-counted") in kept(root)
    classroom.mark_by_hand({"4101": 2, "4102": 3, "4103": 3, "4104": 3})
    said = follow(EXPORT)
    assert column() == ["8.00", "", "", "EX", "3.00"]
    assert "handed_in" in said and "excused" in said

    # The times from SpeedGrader, then an extension. Neither needs a regrade.
    times = DEADLINES[DEADLINES.index(f"[{PS}.handed_in]") :]
    second_time = '4103 = "2027-01-17 20:00"\n'
    classroom.write("deadlines.toml", policy + times + second_time)
    follow(EXPORT)
    assert column()[:3] == ["8.00", "9.00", "8.00"]
    classroom.write("deadlines.toml", (DEADLINES + second_time).replace("4103", "4130", 1))
    assert '"4130", who is no known student' in classroom.run(EXPORT, status=2)
    classroom.write("deadlines.toml", DEADLINES + second_time)
    follow(EXPORT)
    assert column()[:3] == ["8.00", "9.00", "10.00"]
    with zipfile.ZipFile(classroom.reports / "feedback.zip") as feedback:
        assert feedback.namelist() == [
            "quillada_4101_880011_feedback.html",
            "fernbo_LATE_4102_880022_feedback.html",
            "quillada_LATE_4103_880023_feedback.html",
        ]
        assert "1 day late" in feedback.read(feedback.namelist()[1]).decode()

    # A corrected test: hinge was meant to be worth one point.
    source = root / "source" / PS / f"{PS}.ipynb"
    text = source.read_text(encoding="utf-8")
    source.write_text(text.replace('"points": 3', '"points": 1', 1), encoding="utf-8")
    follow(EXPORT)
    assert (classroom.reports / "feedback.zip").exists()
    assert exported() == CANVAS, "marks from the old test must not leave"
    follow(f"svmcourse release {PS}")
    assert "4102" in follow(f"svmcourse grade {PS}").partition("Changed scores")[2]

    # The first zip again, by mistake, changes nothing.
    (root / "submissions.zip").write_bytes(first)
    assert "ran 0 hand-ins" in follow(GRADE)
    follow(EXPORT)
    assert column() == ["8.89", "9.00", "10.00", "EX", "3.00"]
    assert "never changed" in classroom.run(f"{EXPORT} --out ./gradebook.csv", status=2)
    assert (root / "gradebook.csv").read_text(encoding="utf-8") == CANVAS


def test_a_term_on_moodle_takes_its_times_from_the_worksheet(classroom):
    names = [f"{name}_assignsubmission_file/" for name in ("Ada Quill_7301", "Bo Fern_7302")]
    files = {f"{name}a.ipynb": hand_in() for name in names}
    write_zip(classroom.root / "submissions.zip", files, day=18)
    classroom.write("deadlines.toml", DEADLINES.partition("4103")[0] + 'cy@example = "1 day"')
    assert "line" in classroom.run(GRADE, status=2)
    classroom.write("deadlines.toml", DEADLINES.partition("4103")[0] + '"cy@example.edu" = "1 day"')
    assert "Warning" in classroom.run(GRADE)
    classroom.mark_by_hand({"7301": 1.5, "7302": 3})

    classroom.write("gradebook.csv", MOODLE.replace("730", "990"))
    assert "another course or assignment" in classroom.run(EXPORT, status=2)
    classroom.write("gradebook.csv", MOODLE)
    classroom.run(f"{EXPORT} --out filled.csv")
    expected = MOODLE.replace('",,100', '",92.50,100', 1).replace('",,100', '",80.00,100', 1)
    assert Path("filled.csv").read_text(encoding="utf-8") == expected
    assert classroom.marks() == {
        "7301": ("graded", "18.5"),
        "7302": ("graded", "16"),
        "cy@example.edu": ("missing", ""),
    }
    with zipfile.ZipFile(classroom.reports / "feedback.zip") as feedback:
        assert feedback.namelist() == [f"{name}feedback.html" for name in names]

    classroom.write(
        "gradebook.csv", MOODLE.replace("Sunday, 17", "Tuesday, 19").replace("Yes", "No", 1)
    )
    said = classroom.run(EXPORT)
    assert "Filled 0 marks" in said and "locked" in said and "handed in again" in said
    with zipfile.ZipFile(classroom.reports / "feedback.zip") as feedback:
        assert len(feedback.namelist()) == 2, "the earlier export's pages are kept"


def test_a_canvas_team_is_marked_once_and_hidden_marks_are_not_excused(classroom):
    write_zip(classroom.root / "submissions.zip", {"groupa_4101_880011_a.ipynb": hand_in()})
    classroom.write("groups.csv", GROUPS)
    assert "ran 1 hand-in" in classroom.run(f"{GRADE} --teams groups.csv")
    assert "ana: 0 of 1 marked" in classroom.run(f"svmcourse mark {PS} --markers ana")
    assert (classroom.reports / "marking/ana.html").read_text("utf-8").count('"basis": ') == 1
    classroom.mark_by_hand({"4101": 2})
    hidden = "Student,ID,PS2 (5502)\nPoints Possible,,20\nAda,4101,N/A\nBo,4102,N/A\nCy,4105,N/A\n"
    classroom.write("gradebook.csv", hidden)
    classroom.run(EXPORT)
    rows = classroom.rows("gradebook-filled.csv", "ID")
    assert [row["PS2 (5502)"] for row in rows.values()] == ["20", "19.00", "19.00", "N/A"]
    with zipfile.ZipFile(classroom.reports / "feedback.zip") as feedback:
        assert feedback.namelist() == ["groupa_4101_880011_feedback.html"]
        assert "Feedback for Ada · Bo" in feedback.read(feedback.namelist()[0]).decode()


def test_an_outdated_mark_on_code_is_sent_to_formgrader(classroom):
    write_zip(classroom.root / "submissions.zip", {"ada_4101_880011_a.ipynb": hand_in(written="")})
    classroom.run(GRADE)
    mark_by_hand(Course.find(classroom.root), "4101", "hinge-check", 1.5)
    later = hand_in(written="").replace("def hinge(", "def floor(v): ...\\ndef hinge(")
    write_zip(classroom.root / "submissions.zip", {"ada_4101_880012_a.ipynb": later})
    classroom.write("gradebook.csv", "Student,ID,PS2 (5502)\nPoints Possible,,20\nAda,4101,\n")
    for command in (GRADE, f"svmcourse mark {PS}", EXPORT):
        said = " ".join(classroom.run(command).split())
        assert "since it was given 1.5; mark it again in Formgrader" in said
        assert "written answer" not in said


def test_students_text_stays_text_and_absent_students_are_listed(classroom):
    script = "<script>alert(1)<"
    files = {"=1+1.ipynb": hand_in(hinge="no-floor"), "a,b#&.ipynb": "", f"{script}.txt": ""}
    write_zip(classroom.root / "submissions.zip", files)
    shutil.copytree(f"source/{PS}", "source/ps9_again")
    classroom.run(GRADE)
    assert list(classroom.marks()) == ["'=1+1", "a,b#&"]
    assert classroom.rows()["'=1+1"]["points_so_far"] == "14"
    page = (classroom.reports / "report.html").read_text(encoding="utf-8")
    assert (
        "<script" not in page
        and "&lt;script&gt;" in page
        and "http" not in page.replace("http-equiv", "")
    )
    assert "No floor at zero" in page and re.search("Revisit “.+” in lesson 2", page)
    assert "feedback/%3D1%2B1/" in page

    Path("aquill.ipynb").write_text(hand_in())
    classroom.run("svmcourse grade ps9_again aquill.ipynb")
    again = classroom.rows("../ps9_again/grades.csv")
    assert [again[id]["status"] for id in again] == ["needs_marking", "missing", "missing"]


def test_the_demo_names_its_slips_and_leaves_the_checkout_alone(classroom, monkeypatch, tmp_path):
    monkeypatch.setattr(tempfile, "tempdir", str(tmp_path))
    before = set(classroom.root.rglob("*"))
    said = classroom.run("svmcourse demo --no-browser")
    assert set(classroom.root.rglob("*")) == before
    page = Path(said.partition("Class report:")[2].splitlines()[0].strip()).read_text("utf-8")
    assert "a made-up class" in page
    assert page.count('class="what"') == sum(map(len, SLIPS.values()))
    assert re.findall(r"<b>(\d+)</b> (?:final|to mark|to look at|missing)", page) == [
        "36",
        "0",
        "3",
        "1",
    ]


def test_the_demo_says_what_it_needs(classroom, monkeypatch):
    shutil.rmtree("source")
    monkeypatch.setattr(demo, "installed_root", Path.cwd)
    assert "clone" in classroom.run("svmcourse demo", status=2)
