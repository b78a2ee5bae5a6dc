"""Which attempt, and when? A day late costs 10%."""

import os
import re
import zipfile
from itertools import permutations

import pytest

from svmlib.course import CourseError
from svmlib.course.flags import FlagCode
from svmlib.course.intake.gradebooks import read_gradebook
from svmlib.course.intake.receipts import read_timestamp
from svmlib.course.intake.undo import undo_import
from svmlib.course.scoring.assignment import load_assignment
from tests.grading.classroom import FUNCTIONS, blank, make_course, solved
from tests.intake.downloads import (
    CANVAS,
    GROUPS,
    MOODLE,
    PS,
    course_at,
    handed_in,
    standing,
    take,
    write_zip,
)

POLICY = f'timezone = "UTC"\npenalty_per_day = "10%"\n[{PS}]\ndue = "2027-01-15 23:59"\n'
HANDED_IN = f"[{PS}.handed_in]\n"
ADA, BO = (f"{name}_assignsubmission_file/a.ipynb" for name in ("Ada Quill_7301", "Bo Fern_7302"))
RESUBMITTED = MOODLE.replace("Friday, 15", "Monday, 18")
GERMAN = """\
ID;Vollständiger Name;E-Mail-Adresse;ID-Nummer;Status;Abgabebeginn;Fälligkeitsdatum;Letzte Abgabe;\
Bewertung;Bestwertung;Bewertung kann geändert werden;Geändert (Abgabe);Geändert (Bewertung)
Teilnehmer/in1;A;a@x.de;;Abgegeben;{opens};{due};;;20,00;Ja;Montag, 18. Januar 2027, 10:00;-
Teilnehmer/in2;B;b@x.de;;Abgegeben;{late};{late};{late};;20,00;Nein;13. Januar 2027, 10:00;{late}
Teilnehmer/in3;C;c@x.de;;Abgegeben;{opens};{late};;;20,00;Ja;Montag, 18. Januar 2027, 10:00;-
Teilnehmer/in4;D;d@x.de;;Abgegeben - Verlängert bis: {late};{opens};{due};;;20,00;Ja;{late};-
""".format(
    opens="Freitag, 1. Januar 2027, 00:00",
    due="Freitag, 15. Januar 2027, 23:59",
    late="Mittwoch, 20. Januar 2027, 12:00",
)


@pytest.fixture
def root(tmp_path):
    state(tmp_path, "")
    return tmp_path


def state(root, text):
    (root / "deadlines.toml").write_text(POLICY + text, encoding="utf-8")


def costs(root):
    """{student: the penalty, or the code of their flag}, in the order of the hand-ins."""
    rows = (row for row in standing(root).values() if row.hand_in)
    return [row.flags[0].code if row.flags else row.late.percent for row in rows]


def answer(root, student, time):
    """Write the line that the flag asks for."""
    line = re.search(r"write (.*) under", standing(root)[student].flags[0].message)[1]
    state(root, HANDED_IN + line.replace("YYYY-MM-DD HH:MM", time))


def test_a_german_worksheet_with_overrides_an_extension_and_a_locked_row(root):
    files = {f"{name}_{n}_assignsubmission_file/a.ipynb": "" for n, name in enumerate("ABCD", 1)}
    take(root, files, day=21, roster=GERMAN)
    assert costs(root) == [30, 0, 0, 0]
    locked = [line.locked for line in read_gradebook(root / "roster.csv").lines]
    assert locked == [False, True, False, False]


@pytest.mark.parametrize(
    ("until", "cost"),
    [
        ("Monday, 18 January 2027, 12:00 AM", 0),
        ("Saturday, 16 January 2027, 11:59 PM", 10),
        ("01/02/2027, 11:59", FlagCode.TIME_UNKNOWN),
    ],
)
def test_an_extension_granted_on_moodle(root, until, cost):
    status = f"Submitted for grading - Extension granted until: {until}"
    take(root, {BO: ""}, day=18, roster=MOODLE.replace("Submitted for grading", status))
    assert costs(root) == [cost]
    state(root, f'[{PS}.extensions]\n7302 = "3 days"')
    assert costs(root) == [0]


@pytest.mark.parametrize("first_worksheet", [None, MOODLE], ids=["zip alone", "with worksheet"])
@pytest.mark.parametrize("days", [(16, 19), (1, 1)], ids=["dated", "undated"])
@pytest.mark.parametrize("together", [True, False])
def test_a_later_worksheet_does_not_date_the_old_file(root, first_worksheet, days, together):
    worksheet = RESUBMITTED.replace("Sunday, 17", "Thursday, 14")
    first_worksheet = first_worksheet and MOODLE.replace("Sunday, 17", "Thursday, 14")
    take(root, {ADA: "old", BO: "b"}, day=days[0], roster=first_worksheet)
    for download in (None, root / "download.zip"):
        take(root, download, roster=worksheet)
        assert costs(root)[0] in (FlagCode.ATTEMPT_UNCLEAR, FlagCode.TIME_UNKNOWN)
        assert costs(root)[1] == 0
    again = write_zip(root / "again.zip", {ADA: "new", BO: "b"}, days[1])
    take(root, again, roster=worksheet if together else None)
    take(root, None, roster=worksheet)
    assert costs(root) == [30, 0]
    assert {"a.ipynb": "new"} in handed_in(root).values()


def test_an_older_worksheet_does_not_date_the_new_file(root):
    take(root, {ADA: "old"}, day=16, roster=MOODLE)
    take(root, {ADA: "new"}, day=19, roster=MOODLE)
    assert costs(root) == [FlagCode.TIME_UNKNOWN]
    take(root, None, roster=RESUBMITTED)
    assert costs(root) == [30]


def test_a_file_that_is_dated_after_its_time_in_the_worksheet_has_no_time(root):
    with zipfile.ZipFile(root / "dated.zip", "w") as archive:
        for name, day in ((ADA, 18), (BO, 16), (BO + ".txt", 16)):
            archive.writestr(zipfile.ZipInfo(name, (2027, 1, day, 12, 0, 0)), name)
    take(root, root / "dated.zip", roster=MOODLE)
    assert costs(root) == [FlagCode.TIME_UNKNOWN, 20]
    take(root, None, roster=RESUBMITTED.replace("11:40 PM", "11:40 AM"))
    assert costs(root) == [30, 20]


def test_files_of_one_day_are_dated_by_their_uploads_if_the_hours_differ(root):
    with zipfile.ZipFile(root / "dated.zip", "w") as archive:
        for name, hour in ((ADA, 20), (BO, 23)):
            archive.writestr(zipfile.ZipInfo(name, (2027, 1, 16, hour, 0, 0)), name)
    take(root, root / "dated.zip", roster=MOODLE)
    assert costs(root)[0] == FlagCode.TIME_UNKNOWN


def test_a_worksheet_that_was_saved_long_before_the_download_is_refused(root):
    download = write_zip(root / "later.zip", {ADA: "late"}, day=18)
    os.utime(download, (0, download.stat().st_mtime + 2 * 3600))
    with pytest.raises(CourseError, match="Download the worksheet again"):
        take(root, download, roster=MOODLE)
    assert handed_in(root) == {}


def test_the_same_files_saved_again_on_moodle_keep_their_first_time(root):
    take(root, {ADA: "a"}, day=16, roster=MOODLE)
    take(root, None, roster=RESUBMITTED)
    assert costs(root) == [FlagCode.ATTEMPT_UNCLEAR]
    take(root, write_zip(root / "again.zip", {ADA: "a"}, 19))
    take(root, None, roster=RESUBMITTED)
    assert costs(root) == [0]


def test_an_old_moodle_download_does_not_answer_the_question_for_a_new_one(root):
    take(root, {ADA: "notebook"}, day=14)
    take(root, {ADA.replace("ipynb", "pdf"): "essay"}, day=16, roster=MOODLE)
    take(root, None, roster=RESUBMITTED)
    take(root, write_zip(root / "old.zip", {ADA: "notebook"}, 14))
    assert costs(root) == [FlagCode.ATTEMPT_UNCLEAR]


def test_a_time_that_was_stated_for_an_undone_upload_is_not_charged_to_the_earlier_one(root):
    take(root, {"quillada_4101_880011_a.ipynb": "0"})
    take(root, {"quillada_LATE_4101_880012_a.ipynb": "1"})
    state(root, HANDED_IN + '4101 = "2027-01-16 09:30"')
    assert costs(root) == [10]
    undo_import(course_at(root), PS)
    assert costs(root) == [FlagCode.TIME_UNKNOWN]
    state(root, "")
    assert costs(root) == [0]


def test_an_addition_that_is_not_marked_late_leaves_a_late_notebook_late(root):
    take(root, {"quillada_LATE_4101_880011_a.ipynb": "0"})
    take(root, {"quillada_4101_890012_essay.pdf": "1"})
    assert costs(root) == [FlagCode.TIME_UNKNOWN]
    answer(root, "4101", "2027-01-16 09:30")
    assert costs(root) == [10]


def test_a_stated_time_belongs_to_one_attempt(root):
    take(root, {"quillada_4101_880011_a.ipynb": "0"})
    assert costs(root) == [0]
    for day, cost in ((16, 10), (24, 90), (25, 100)):
        take(root, {f"quillada_LATE_4101_8800{day}_a.ipynb": str(day)})
        assert costs(root) == [FlagCode.TIME_UNKNOWN]
        answer(root, "4101", f"2027-01-{day} 09:30")
        assert costs(root) == [cost]
    take(root, {"4101.ipynb": "mended"}, day=25)
    assert costs(root) == [100]


@pytest.mark.parametrize(
    ("day", "text", "cost"),
    [
        (14, "mended", 0),
        (18, "mended", FlagCode.ATTEMPT_UNCLEAR),
        (14, "", FlagCode.ATTEMPT_UNCLEAR),
    ],
)
def test_an_upload_after_a_mailed_notebook_is_a_question(root, day, text, cost):
    take(root, {UPLOADS[0].format(day=12, file="a.ipynb"): "damaged"})
    take(root, {"41001.ipynb": "mended"})
    take(root, {UPLOADS[0].format(day=day, file="a.ipynb"): text})
    assert costs(root) == [cost]
    take(root, {"41001.ipynb": "mended"}, replace=True)
    assert (costs(root), [*handed_in(root)["41001"].values()]) == ([30 * (day > 15)], ["mended"])


def test_a_time_that_names_no_attempt_is_asked_again_after_a_new_upload(root):
    state(root, HANDED_IN + '4101 = "2027-01-16 09:30"')
    for day, cost in ((16, 10), (25, FlagCode.TIME_UNKNOWN)):
        take(root, {f"quillada_LATE_4101_8800{day}_a.ipynb": str(day)})
        assert costs(root) == [cost]


@pytest.mark.parametrize("marks", [("", "LATE_"), ("LATE_", "")])
@pytest.mark.parametrize("file", ["880011_a.ipynb", "text.html"])
def test_an_upload_that_only_one_download_marks_late_is_a_question(root, marks, file):
    for mark in (*marks, *marks):
        take(root, {f"quillada_{mark}4101_{file}": "a"})
    assert costs(root) == [FlagCode.TIME_UNKNOWN]
    answer(root, "4101", "2027-01-16 09:30")
    assert costs(root) == [10]


@pytest.mark.parametrize("step", [1, -1])
def test_the_same_files_uploaded_again_late_stay_on_time_in_every_download(root, step):
    for upload in ["4101_880011", "LATE_4101_880099"][::step] * 2:
        take(root, {f"quillada_{upload}_a.ipynb": "a"})
    assert costs(root) == [0]


def test_importing_again_does_not_move_the_time_of_files_that_came_twice(root):
    work = {14: "a", 16: "b", 18: "a"}
    for _ in range(2):
        take(root, {UPLOADS[0].format(day=day, file="a.ipynb"): text for day, text in work.items()})
        assert costs(root) == [30]


@pytest.mark.parametrize("days", list(permutations([14, 16, 17, 18])))
def test_an_attempt_between_uploads_of_the_same_files_parts_them(root, days):
    for day in days:
        take(root, {UPLOADS[0].format(day=day, file="a.ipynb"): "b" if day == 16 else "a"})
    assert (handed_in(root), costs(root)) == ({"41001": {"a.ipynb": "a"}}, [20])


@pytest.mark.parametrize("mended", ["quillada_4101_880012_a.ipynb", "4101.ipynb"])
def test_a_file_that_was_not_unpacked_is_a_question_until_it_comes_whole(root, monkeypatch, mended):
    monkeypatch.setattr("svmlib.course.repair.folder.MAX_BYTES", 100)
    take(root, {"quillada_4101_880011_a.ipynb": "old"})
    take(root, {"quillada_4101_880012_a.ipynb": "0" * 101})
    assert costs(root) == [FlagCode.ATTEMPT_UNCLEAR]
    take(root, {mended: "new"})
    take(root, {"quillada_4101_880012_a.ipynb": "0" * 101})
    assert (costs(root), [*handed_in(root)["4101"].values()]) == ([0], ["new"])


@pytest.mark.parametrize("roster", [None, CANVAS])
def test_a_penalty_waits_while_an_extension_may_be_a_teammates(root, roster):
    take(root, {"groupa_LATE_4101_880011_a.ipynb": "a"}, roster=roster)
    state(root, HANDED_IN + '4101 = "2027-01-16 09:30"\n')
    assert costs(root) == [10]
    state(root, f'extensions.4102 = "2 days"\n{HANDED_IN}4101 = "2027-01-16 09:30"')
    assert costs(root) == [FlagCode.OWNER_UNCLEAR]
    take(root, None, teams=GROUPS)
    assert costs(root) == [0, 0]


def test_on_a_hub_a_mailed_file_keeps_the_time_and_a_new_submission_does_not(root):
    (folder := root / "submitted/ada" / PS).mkdir(parents=True)
    (folder / "a.ipynb").write_text("damaged")
    (folder / "timestamp.txt").write_text("2027-01-17 23:59:00 -0500")
    take(root, {"ada.ipynb": "whole"})
    assert read_timestamp(folder).isoformat() == "2027-01-18T04:59:00+00:00"
    assert costs(root) == [30]
    state(root, HANDED_IN + 'ada = "on time"')
    assert costs(root) == [0]
    (folder / "timestamp.txt").write_text("2027-01-20 10:00:00 UTC")
    assert costs(root) == [FlagCode.TIME_UNKNOWN]
    answer(root, "ada", "2027-01-20 10:00")
    assert costs(root) == [50]


UNKNOWN = FlagCode.TIME_UNKNOWN


@pytest.mark.parametrize(
    ("name", "alone", "with_the_line"),
    [
        ("ada.ipynb", UNKNOWN, 0),
        (ADA, UNKNOWN, 0),
        ("quill_ada4101_question_55012_880041_a.ipynb", UNKNOWN, 0),
        ("41001-9900 - Ada Quill - 01-02-2027 1140 PM/a.ipynb", UNKNOWN, 0),
        ("41001-9900 - Ada Quill - 18 janvier 2027 10h00/a.ipynb", 30, 30),
        ("PS2_bfern_poging_2027-01-18-10-00-00_ps2.ipynb", 30, 30),
        ("quillada_4101_880011_a.ipynb", 0, 0),
        ("quillada_LATE_4101_880011_a.ipynb", UNKNOWN, UNKNOWN),
    ],
)
def test_no_time_is_no_final_mark_while_lateness_costs_points(root, name, alone, with_the_line):
    take(root, {name: "a"})
    assert costs(root) == [alone]
    state(root, 'everyone_else = "on time"')
    assert costs(root) == [with_the_line]
    (root / "deadlines.toml").write_text(POLICY.replace("10%", "0%"))
    assert costs(root) == [0]


def test_attempts_that_cannot_be_put_in_order_are_all_shown(root):
    times = ("Jan 14, 2027 120 PM", "01-02-2027 1140 PM")
    take(root, {f"41001-9900 - Ada Quill - {time}/a.ipynb": time for time in times})
    assert sorted(handed_in(root)["41001"].values()) == sorted(times)
    assert costs(root) == [UNKNOWN]


UPLOADS = [
    "41001-9900 - Ada Quill - Jan {day}, 2027 100 PM/{file}",
    "PS2_41001_attempt_2027-01-{day}-13-00-00_{file}",
    "quillada_41001_8800{day}_{file}",
]


def uploads(pattern, files):
    return {pattern.format(day=day, file=file): file for day, file in files.items()}


@pytest.mark.parametrize("pattern", UPLOADS)
@pytest.mark.parametrize("added", ["svm.py", "answer.pdf", "figures.zip"])
@pytest.mark.parametrize("order", [(11, 12, 13), (13, 12, 11)])
def test_an_upload_with_no_notebook_is_added_to_the_last_notebook(root, pattern, added, order):
    files = {11: "old.ipynb", 12: "a.ipynb", 13: added}
    for day in order:
        take(root, uploads(pattern, {day: files[day]}))
    assert sorted(handed_in(root)["41001"].values()) == ["a.ipynb", added]
    assert costs(root) == [0]
    take(root, uploads(pattern, {14: "new.ipynb"}))
    assert handed_in(root)["41001"]["new.ipynb"] == "new.ipynb"
    assert sorted(handed_in(root)["41001"].values()) == sorted(["new.ipynb", added])


@pytest.mark.parametrize("pattern", UPLOADS[:2])
def test_a_late_addition_is_a_question_of_time(root, pattern):
    take(root, uploads(pattern, {15: "a.ipynb", 17: "svm.py"}))
    assert costs(root) == [UNKNOWN]
    answer(root, "41001", "2027-01-15 13:00")
    assert costs(root) == [0]


@pytest.mark.parametrize("pattern", UPLOADS[:2])
@pytest.mark.parametrize(
    ("day", "later", "cost"),
    [
        (17, solved().write("written", "More."), 20),
        (17, solved().change(lambda h: h.notebook.metadata.clear()), UNKNOWN),
        (17, solved().add("print(1)").append("hinge", "hinge([1], 0, [1], 1)  # Try."), UNKNOWN),
        (17, solved().append("train", "w, b = train([[2]], [1], 1, 1, 1)\nimport os"), UNKNOWN),
        (17, solved().append("train", "slopes = lambda *_: 0"), 20),
        (17, solved().write("train", solved()["train"].source.replace("The", "A")), UNKNOWN),
        (17, solved("ps1_margin"), UNKNOWN),
        (15, solved("ps1_margin"), 0),
        (15, blank().write("written", "Only this."), FlagCode.ATTEMPT_UNCLEAR),
        (15, blank(), FlagCode.ATTEMPT_UNCLEAR),
    ],
)
def test_an_upload_that_brings_no_new_answer_does_not_decide_alone(root, pattern, day, later, cost):
    templates = load_assignment(make_course(root / "course"), PS).templates
    for number, hand_in in ((14, solved()), (day, later)):
        take(
            root, {pattern.format(day=number, file="a.ipynb"): hand_in.bytes()}, templates=templates
        )
    assert costs(root) == [cost]
    if cost in (UNKNOWN, 0):
        assert any("def hinge" in text for text in handed_in(root)["41001"].values())
    take(root, {"41001.ipynb": later.bytes()}, replace=True, templates=templates)
    assert costs(root) != [FlagCode.ATTEMPT_UNCLEAR]


ESSAY = "A larger C narrows the street. It pays more for each mistake. So it bends to noise."
SOLUTIONS = [solved()[name].source for name in FUNCTIONS]
MAILED = "41001/{file}"
ONLY_HINGE = blank().write("hinge", SOLUTIONS[0])
NO_TRAIN = solved().write("train", blank()["train"].source)
DROPPED = {
    "code at the end": (blank().add("\n\n".join(SOLUTIONS)), ONLY_HINGE),
    "code in another answer": (blank().write("hinge", "\n\n".join(SOLUTIONS)), ONLY_HINGE),
    "code in a text cell": (blank().add("\n\n".join(SOLUTIONS), kind="markdown"), ONLY_HINGE),
    "misnamed code": (solved().write("train", SOLUTIONS[4].replace("train", "fit")), NO_TRAIN),
    "an essay at the end": (solved().add(ESSAY, kind="markdown"), solved()),
    "an essay, for a remark": (solved().write("written", ESSAY), solved().add("Hm.", "setup", "")),
    "a script": ("\n\n".join(SOLUTIONS), SOLUTIONS[0]),
}


def take_work(root, pattern, day, work):
    templates = load_assignment(make_course(root / f"course{day}"), PS).templates
    file, content = ("svm.py", work) if isinstance(work, str) else ("a.ipynb", work.bytes())
    files = {pattern.format(day=day, file=file): content}
    take(root, files, day=day, templates=templates, plain=pattern == MAILED)


@pytest.mark.parametrize("case", DROPPED)
def test_an_answer_is_missed_wherever_the_earlier_attempt_had_it(root, case):
    fuller, lesser = DROPPED[case]
    take_work(root, UPLOADS[0], 12, lesser)
    take_work(root, UPLOADS[0], 13, fuller)
    assert costs(root) == [0]
    take_work(root, UPLOADS[0], 14, lesser)
    assert costs(root) == [FlagCode.ATTEMPT_UNCLEAR]


@pytest.mark.parametrize("first", [UPLOADS[0], MAILED])
@pytest.mark.parametrize("case", DROPPED)
def test_a_mailed_file_leaves_a_fuller_one_to_be_graded_too(root, case, first):
    take_work(root, first, 13, DROPPED[case][0])
    take_work(root, MAILED, 14, DROPPED[case][1])
    assert len(handed_in(root)["41001"]) == 2


@pytest.mark.parametrize("name", ["41001.zip", f"41001_{PS}.zip", "41001"])
@pytest.mark.parametrize("inside", ["", "quill/", f"41001/{PS}/", f"{PS}/"])
def test_what_a_student_mails_decides_neither_whose_it_is_nor_when_it_came(root, name, inside):
    take(root, uploads(UPLOADS[0], {17: "a.ipynb"}))
    files = {f"{inside}quill.ipynb": "mended", f"{inside}timestamp.txt": "2027-01-01 10:00:00 UTC"}
    mailed = write_zip(root / "mailed.zip", files)
    if name.endswith(".zip"):
        mailed.rename(root / name)
    else:
        zipfile.ZipFile(mailed).extractall(root / name)
    take(root, root / name)
    assert costs(root) == [20] and "mended" in handed_in(root)["41001"].values()


@pytest.mark.parametrize("file", ["bo.ipynb", "bo/a.ipynb", "fernbo_4102_880012_a.ipynb"])
def test_a_students_zip_with_anothers_name_inside_is_refused(root, file):
    take(root, {"ada.ipynb": "a", "bo.ipynb": "b"})
    with pytest.raises(CourseError, match="may be other students'"):
        take(root, write_zip(root / "ada.zip", {file: "c"}))
    assert [*handed_in(root)["bo"].values()] == ["b"]


def test_a_brightspace_comment_may_be_as_late_as_the_last_upload(root):
    files = dict.fromkeys(uploads(UPLOADS[0], {15: "a.ipynb", 17: "a.ipynb"}), solved().bytes())
    index = "<table><tr><td>Quill, Ada</td></tr><tr><td>It narrows the street.</td></tr></table>"
    templates = load_assignment(make_course(root / "course"), PS).templates
    take(root, files | {"index.html": index}, templates=templates)
    assert costs(root) == [UNKNOWN]


def test_with_a_gradebook_an_extension_for_nobody_may_be_anybodys(root):
    state(root, f'[{PS}.extensions]\nzz = "1 day"\n{HANDED_IN}4101 = "2027-01-17"')
    files = {"quillada_LATE_4101_880011_a.ipynb": "a", "fernbo_4102_880012_a.ipynb": "b"}
    take(root, files, roster=CANVAS)
    assert costs(root) == [FlagCode.OWNER_UNCLEAR, 0]


def test_nobody_is_taken_to_be_on_time_while_their_time_may_be_misspelt(root):
    state(root, f'everyone_else = "on time"\n{HANDED_IN}aqiull = "2027-01-17"')
    take(root, {"aquill.ipynb": "a", "bfern.ipynb": "b"})
    assert costs(root) == [FlagCode.OWNER_UNCLEAR, 0]


@pytest.mark.parametrize("table", ["extensions", "handed_in"])
def test_an_entry_under_an_id_of_two_students_is_refused(root, table):
    state(root, f'[{PS}.{table}]\n4102 = "2027-01-17"')
    take(root, {"fernbo_4102_880012_a.ipynb": "b"}, roster=CANVAS.replace("S001", "4102"))
    with pytest.raises(CourseError, match="an id of both"):
        standing(root)


def test_two_blackboard_titles_in_one_download_are_refused(root):
    names = (f"{title}_ada_attempt_2027-01-14-13-00-00_a.ipynb" for title in ("PS2", "PS2 trial"))
    with pytest.raises(CourseError, match="one title at a time"):
        take(root, dict.fromkeys(names, "a"))


@pytest.mark.parametrize(("due", "cost"), [("23:59", 10), ("12:00", UNKNOWN)])
def test_a_date_with_no_hour_counts_only_if_every_hour_costs_the_same(root, due, cost):
    take(root, {"ada.ipynb": "work"})
    text = f'{POLICY.replace("23:59", due)}{HANDED_IN}ada = "2027-01-16"'
    (root / "deadlines.toml").write_text(text, encoding="utf-8")
    assert costs(root) == [cost]


@pytest.mark.parametrize(
    ("key", "cost"),
    [
        ("ada.quill@example.edu", FlagCode.OWNER_UNCLEAR),
        ("Quill, Ada", FlagCode.OWNER_UNCLEAR),
        ("410001", FlagCode.OWNER_UNCLEAR),
        ("14010", FlagCode.OWNER_UNCLEAR),
        ("bo.fern@example.edu", 20),
        ("41001", 0),
    ],
)
def test_a_penalty_waits_while_an_extension_may_be_misspelt(root, key, cost):
    state(root, f'[{PS}.extensions]\n"{key}" = "3 days"')
    take(root, uploads(UPLOADS[0], {17: "a.ipynb"}))
    assert costs(root) == [cost]


@pytest.mark.parametrize(
    ("worksheet", "old", "new"),
    [
        (MOODLE, "Submitted for grading", "Draft (not submitted)"),
        (MOODLE, "Submitted for grading", "Reopened"),
        (GERMAN, "Abgegeben", "Erneut geöffnet"),
        (MOODLE, '"Friday, 15 January 2027, 11:40 PM"', "-"),
        (GERMAN, "Abgegeben", "Entwurf (nicht abgegeben)"),
        (GERMAN, "Montag, 18. Januar 2027, 10:00", "-"),
    ],
    ids=["draft", "reopened", "German reopened", "removed", "German draft", "German removed"],
)
def test_work_that_moodle_does_not_hold_as_submitted_is_a_question(root, worksheet, old, new):
    folder, id = ("A_1", "a@x.de") if worksheet is GERMAN else ("Ada Quill_7301", "ada@example.edu")
    take(root, {f"{folder}_assignsubmission_file/a.ipynb": "a"}, day=21, roster=worksheet)
    before = costs(root)
    take(root, None, roster=worksheet.replace(old, new, 1))
    assert costs(root) == [FlagCode.ATTEMPT_UNCLEAR]
    take(root, {f"{id}.ipynb": "a"})
    assert costs(root) == before != [FlagCode.ATTEMPT_UNCLEAR]


def test_a_submission_that_is_not_in_the_zip_is_not_missing(root):
    take(root, {ADA: "a"}, day=21, roster=MOODLE)
    codes = [[flag.code for flag in row.flags] for row in standing(root).values()]
    assert codes == [[], [FlagCode.ATTEMPT_UNCLEAR], []]


@pytest.mark.parametrize("date", ["17.12.26", "01/02/2027", "17-12-26 10:00"])
def test_an_ambiguous_extension_is_called_so(root, date):
    state(root, f'extensions.ada = "{date}"')
    with pytest.raises(CourseError, match="ambiguous"):
        standing(root)


@pytest.mark.parametrize(("comment", "cost"), [("There are no student comments.", 0), ("So.", 30)])
def test_a_new_receipt_or_zip_does_not_make_the_same_work_late(root, comment, cost):
    files = {}
    for day, said in (14, "There are no student comments."), (18, comment):
        name = f"PS2_bo_attempt_2027-01-{day}-10-00-00"
        files[f"{name}_a.zip"] = write_zip(root / "a.zip", {"a.ipynb": "same"}, day).read_bytes()
        files[f"{name}.txt"] = f"Name: Bo (bo)\nDate Submitted: {day} January\n\nComments:\n{said}"
    take(root, files)
    assert costs(root) == [cost]


@pytest.mark.parametrize(
    "names",
    [
        ("bo4102_question_55_880044_a.ipynb", "bo4102_question_55_880099_b.ipynb"),
        ("bo_4102_880044_a.ipynb", "bo_4102_880099_a.ipynb"),
        ("bo_4102_880044_a.ipynb", "bo_LATE_4102_880099_b.ipynb"),
    ],
)
def test_the_last_of_two_canvas_attempts_in_one_download_counts(root, names):
    take(root, {names[1]: "last", names[0]: "first"})
    assert list(handed_in(root)["4102"].values()) == ["last"]


def test_two_extensions_for_one_student_are_refused(root):
    take(root, {"fernbo_LATE_4102_880044_a.ipynb": ""}, roster=CANVAS)
    state(root, f'[{PS}.extensions]\n4102 = "1 day"\nbfern = "3 days"')
    with pytest.raises(CourseError, match="4102 and bfern under extensions"):
        standing(root)


@pytest.mark.parametrize(("files", "cost"), [("ab", 0), ("a", FlagCode.ATTEMPT_UNCLEAR)])
def test_a_file_that_blackboards_receipt_lists_must_be_there(root, files, cost):
    head = "PS2_bo_attempt_2027-01-14-10-00-00"
    listed = "".join(
        f"\tOriginal filename: {n}.ipynb\n\tFilename: {head}_{n}.ipynb\n" for n in "ab"
    )
    receipt = {f"{head}.txt": f"Name: Bo (bo)\n\nFiles:\n{listed}"}
    take(root, receipt | {f"{head}_{name}.ipynb": name for name in files})
    assert costs(root) == [cost]


def test_code_that_is_nested_too_deeply_to_compare_is_still_imported(root):
    take_work(root, UPLOADS[0], 14, solved().append("hinge", f"x = {'+'.join('1' * 450)}"))
    assert costs(root) == [0]
