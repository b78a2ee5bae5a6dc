import json
import os
import shutil
import stat
import zipfile
from itertools import count, permutations
from pathlib import Path

import pytest

from svmlib.course import CourseError
from svmlib.course.intake import download
from svmlib.course.intake.ledger import Ledger
from svmlib.course.intake.platforms import PLATFORMS
from svmlib.course.intake.submitted import SubmittedFolders
from tests.intake.downloads import CANVAS, PS, course_at, handed_in, kept, take, write_zip

STAMP = "attempt_2027-01-01-23-40-05"
NAMES = {
    "Canvas": {
        "quillada_4101_880012_ps2.ipynb": ("4101", "ps2.ipynb"),
        "fernbo_LATE_4102_880044_ps2-1.ipynb": ("4102", "ps2-1.ipynb"),
        "ström_zoë_2_late_4103_880045_my_ps_2.ipynb": ("4103", "my_ps_2.ipynb"),
        "reedcy_4104_880046_2027_100_x.ipynb": ("4104", "2027_100_x.ipynb"),
        "reedcy_7_880047_02_soft.ipynb": ("7", "02_soft.ipynb"),
        "quillada_41_880041_ps2_2027_115_final.ipynb": ("41", "ps2_2027_115_final.ipynb"),
        "quill_ada4106_question_55012_880051_ps2.ipynb": ("4106", "ps2.ipynb"),
        "fern_bo4107_question_55012_880052_a_1_222_b.ipynb": ("4107", "a_1_222_b.ipynb"),
        "mossdi_4108_880053_question_1_6_ps2.ipynb": ("4108", "question_1_6_ps2.ipynb"),
        "larked_LATE_4109_880054_q_7_question_1_6_a": ("4109", "q_7_question_1_6_a"),
        "reedcy_4105_text.html": ("4105", "text.html"),
        "LATE_anon_Qx3tz_880048_ps2.ipynb": ("anon-Qx3tz", "ps2.ipynb"),
    },
    "Moodle": {
        "Ada Quill_7301_assignsubmission_file/ps2.ipynb": ("7301", "ps2.ipynb"),
        "Ada Quill_7302_assignsubmission_file_/in/ps2.ipynb": ("7302", "in/ps2.ipynb"),
        "Bo_F_7303_assignsubmission_file_ps2_111_222_.ipynb": ("7303", "ps2_111_222_.ipynb"),
        "Participant_7304_assignsubmission_file/ps2.ipynb": ("7304", "ps2.ipynb"),
    },
    "Blackboard": {
        f"PS2_a_quill_{STAMP}_ps2.ipynb": ("a_quill", "ps2.ipynb"),
        f"PS2_bfern_{STAMP}_my_ps2.ipynb": ("bfern", "my_ps2.ipynb"),
        "PS2_creed_poging_2027-01-18-10-00-00_ps2.ipynb": ("creed", "ps2.ipynb"),
    },
    "Brightspace": {
        "41001-9900 - Ada Quill - Jan 1, 2027 1140 PM/ps2.ipynb": ("41001", "ps2.ipynb"),
        "41002-9900 - Bo A - F - Jan 1, 2027 120 PM - ps2 - b.ipynb": ("41002", "ps2 - b.ipynb"),
    },
    "plain": {
        "ada.ipynb": ("ada", "ada.ipynb"),
        f"bo_{PS}.IPYNB": ("bo", f"bo_{PS}.IPYNB"),
        "cy.ipynb.txt": ("cy", "cy.ipynb.txt"),
        "=1+1.zip": ("=1+1", "=1+1.zip"),
        "a[1].pdf": ("a[1]", "a[1].pdf"),
        "student_017.ipynb": ("student_017", "student_017.ipynb"),
    },
    "plain folders": {
        "ada/ps2.ipynb": ("ada", "ps2.ipynb"),
        "cy/work/any.ipynb": ("cy", "work/any.ipynb"),
        f"di/{PS}/{PS}.ipynb": ("di", f"{PS}.ipynb"),
        "fay/.ipynb_checkpoints/a.ipynb": ("fay", ".ipynb_checkpoints/a.ipynb"),
    },
}


@pytest.mark.parametrize("wrapper", ["", "class/submissions/"])
@pytest.mark.parametrize("unpacked", [False, True])
@pytest.mark.parametrize("platform", NAMES)
def test_each_platform_is_recognised_and_every_file_accounted_for(
    tmp_path, platform, wrapper, unpacked
):
    extras = ["index.html", "marks.csv", ".DS_Store", ".ipynb_checkpoints/a_1_222_b.ipynb"]
    files = {wrapper + name: ascii(name) for name in [*NAMES[platform], *extras]}
    files["__MACOSX/._quillada_4101_880012_ps2.ipynb"] = ""
    path = write_zip(tmp_path / "class.zip", files)
    if unpacked:
        shutil.unpack_archive(path, path := tmp_path / "class")
    intake = take(tmp_path, path)
    assert intake.platform == platform.split()[0]
    assert handed_in(tmp_path) == {
        student: {file: ascii(name)} for name, (student, file) in NAMES[platform].items()
    }
    assert sorted([*intake.ledger.used, *intake.ledger.unused]) == sorted(files)
    assert len(intake.ledger.unused) == 5


@pytest.mark.parametrize("platform", PLATFORMS, ids=lambda platform: platform.name)
def test_a_time_in_a_name_is_one_that_times_py_can_read(platform):
    has_times = any("?P<time>" in pattern for pattern in platform.patterns)
    assert {bool(platform.parse(name).time) for name in NAMES[platform.name]} == {has_times}


@pytest.mark.parametrize(
    ("name", "student"),
    [
        (f"ada/{PS}.ipynb", "ada"),
        ("download/ada.ipynb", "ada"),
        (f"{PS}/ada.ipynb", "ada"),
        (f"submitted/ada/{PS}/{PS}.ipynb", "ada"),
    ],
)
def test_a_download_with_one_student(tmp_path, name, student):
    take(tmp_path, {name: "work"})
    assert list(handed_in(tmp_path)) == [student]


@pytest.mark.parametrize(
    ("names", "students"),
    [
        (["ada/ps2.ipynb", "ada/draft.ipynb", "ada/notes.pdf", "ada/helper.py"], ["ada"]),
        (["ada/ada_homework.ipynb", "ada/helper.py"], ["ada"]),
        (["download/ada.ipynb", "download/bo.pdf"], ["ada", "bo"]),
    ],
)
def test_one_folder_may_be_a_student_or_the_class(tmp_path, names, students):
    take(tmp_path, {name: name for name in names})
    assert sorted(handed_in(tmp_path)) == students


def test_the_last_of_several_attempts_counts_and_120_pm_is_twenty_past_one(tmp_path):
    folder = "41001-9900 - Ada Quill - Jan 1, 2027"
    intake = take(
        tmp_path, {f"{folder} 120 PM/a.ipynb": "last", f"{folder} 1245 PM/a.ipynb": "1st"}
    )
    assert handed_in(tmp_path) == {"41001": {"a.ipynb": "last"}}
    assert intake.ledger.students["41001"].attempts[-1].time == "2027-01-01T13:20:00"
    assert kept(tmp_path) == {"1st", "last"}
    assert "earlier attempt" in intake.ledger.unused[f"{folder} 1245 PM/a.ipynb"]


def test_a_blackboard_receipt_shows_where_the_title_ends(tmp_path):
    head = f"PS_2_a_quill_{STAMP}"
    intake = take(tmp_path, {f"{head}_a.ipynb": "1", f"{head}.txt": "Name: Ada Quill (a_quill)\n"})
    assert intake.ledger.students["a_quill"].name == "Ada Quill"
    for users in ["b_a_quill"], ["s_ann", "s_bob"]:
        with pytest.raises(CourseError, match="where the title ends"):
            take(tmp_path, {f"PS_2_{user}_{STAMP}_a.ipynb": "2" for user in users})
    take(
        tmp_path,
        {f"PS_2_{user}_{STAMP}_a.ipynb": "2" for user in ("aquill", "bfern")},
        roster=CANVAS,
    )
    assert handed_in(tmp_path).keys() == {"a_quill", "aquill", "bfern"}


@pytest.mark.parametrize(
    "name",
    [
        "quillada_4101_88001{}_a.ipynb",
        "Ada Quill_7301_assignsubmission_file/a.ipynb",
        "PS2_aquill_attempt_2027-01-0{}-23-40-05_a.ipynb",
        "ada/a.ipynb",
    ],
)
@pytest.mark.parametrize("days", list(permutations((1, 2, 3))))
def test_downloads_in_any_order_leave_the_latest_and_keep_the_rest(tmp_path, name, days):
    (tmp_path / "submitted/ada").mkdir(parents=True)
    for day in (*days, *days):
        take(tmp_path, {name.format(day): f"day {day}"}, day)
    assert list(handed_in(tmp_path).values()) == [{"a.ipynb": "day 3"}]
    assert kept(tmp_path) == {"day 1", "day 2", "day 3"}
    take(tmp_path, {name.format(1): "day 1"}, replace=True)
    assert list(handed_in(tmp_path).values()) == [{"a.ipynb": "day 1"}]


def test_a_fresh_copy_of_a_replaced_attempt_is_a_question(tmp_path):
    take(tmp_path, {"ada.ipynb": "first"}, day=1)
    take(tmp_path, {"ada.ipynb": "second"}, day=2)
    assert take(tmp_path, {"ada.ipynb": "first"}, day=1).outcomes == {"ada": "older"}
    with pytest.raises(CourseError, match="only their dates are new"):
        take(tmp_path, {"ada.ipynb": "first"}, day=3)
    assert [*handed_in(tmp_path)["ada"].values()] == ["second"]
    take(tmp_path, {"ada.ipynb": "first"}, day=3, replace=True)
    assert [*handed_in(tmp_path)["ada"].values()] == ["first"]


def test_a_later_zip_touches_only_who_changed(tmp_path):
    take(tmp_path, {"ada.ipynb": "a", "bo.ipynb": "b", "cy.ipynb": "c"})
    (tmp_path / "submitted/ada" / PS / "ada.ipynb").write_text("mended by hand")
    intake = take(tmp_path, {"ada.ipynb": "a", "bo.ipynb": "b2", "di.ipynb": "d"}, day=2)
    assert intake.outcomes == {"ada": "unchanged", "bo": "updated", "di": "new"}
    work = {text for files in handed_in(tmp_path).values() for text in files.values()}
    assert work == {"mended by hand", "b2", "c", "d"}
    take(tmp_path, {"ada.ipynb": "a2"}, day=3)
    assert "mended by hand" in kept(tmp_path)


def test_a_file_sent_by_mail_keeps_its_lateness_and_outlasts_the_same_zip_again(tmp_path):
    canvas = {"quillada_LATE_4101_880012_a.ipynb": "broken"}
    take(tmp_path, canvas)
    (tmp_path / "4101.ipynb").write_text("whole")
    take(tmp_path, tmp_path / "4101.ipynb")
    assert take(tmp_path, canvas, day=9).ledger.students["4101"].uploads[-1].late
    assert handed_in(tmp_path) == {"4101": {"4101.ipynb": "whole"}}


def test_the_same_work_uploaded_again_late_is_still_on_time(tmp_path):
    take(tmp_path, {"quillada_4101_880012_a.ipynb": "a"})
    intake = take(tmp_path, {"quillada_LATE_4101_880099_a-1.ipynb": "a"}, day=2)
    assert [attempt.late for attempt in intake.ledger.students["4101"].attempts] == [False]


def test_an_anonymous_hand_in_is_the_same_student_once_names_are_shown(tmp_path):
    take(tmp_path, {"anon_Qx3tz_880012_a.ipynb": "a"})
    intake = take(tmp_path, {"quillada_4101_880012_a.ipynb": "a"})
    assert intake.ledger.by_platform_id("Canvas")["4101"] == "anon-Qx3tz"
    assert len(handed_in(tmp_path)) == 1


def test_names_that_a_disk_would_merge_or_refuse_stay_apart(tmp_path):
    names = ["Ada/a.ipynb", "ada/a.ipynb", "a:b/a.ipynb", "a?b/a.ipynb", "con/a", "é" * 300 + "/a"]
    names += ["bo/X.ipynb", "bo/x.ipynb", "bo/x.ipynb/y", "bo/" + "deep/" * 900 + "z"]
    for _ in range(2):
        take(tmp_path, {name: str(number) for number, name in enumerate(names)}, plain=True)
        work = handed_in(tmp_path)
        paths = {f"{who}/{file}".casefold() for who, files in work.items() for file in files}
        assert (len(work), len(paths)) == (7, len(names))
    assert {"Ada", "ada-2", "a_b", "a_b-2", "_con"} < work.keys()


@pytest.mark.parametrize("encoded", ["Zoë".encode("cp437"), "Zoë".encode(), "Zoe\u0308".encode()])
def test_accents_in_a_zip_that_does_not_state_its_encoding(tmp_path, encoded):
    stand_in = "Q" * len(encoded)
    path = write_zip(tmp_path / "mac.zip", {f"{stand_in}\\ps2.ipynb": "a"})
    path.write_bytes(path.read_bytes().replace(stand_in.encode(), encoded))
    take(tmp_path, path)
    assert list(handed_in(tmp_path)) == ["Zoë"]


def test_nothing_is_written_or_read_outside_the_course(tmp_path):
    root, secret = tmp_path / "a" / "course", tmp_path / "secret"
    root.mkdir(parents=True)
    secret.write_text("secret")
    hostile = ["../out.ipynb", "ada/../../../out.ipynb", f"{tmp_path}/out.ipynb", "..\\up.ipynb"]
    path = write_zip(root / "class.zip", dict.fromkeys([*hostile, f"ada/{PS}.ipynb"], "a"))
    with zipfile.ZipFile(path, "a") as archive:
        link = zipfile.ZipInfo("ada/link.ipynb")
        link.external_attr = (stat.S_IFLNK | 0o777) << 16
        archive.writestr(link, str(secret))
    assert len(take(root, path).ledger.unused) == 5
    (root / "class/bo").mkdir(parents=True)
    (root / "class/bo/a.ipynb").symlink_to(secret)
    (root / "class/bo/folder").symlink_to(tmp_path)
    assert set(take(root, root / "class", plain=True).ledger.unused.values()) == {
        "it is a link, not a file"
    }
    assert handed_in(root) == {"ada": {f"{PS}.ipynb": "a"}, "bo": {}}
    assert not list(tmp_path.rglob("out.ipynb")) + list(tmp_path.rglob("up.ipynb"))


def test_a_student_cannot_bring_their_own_timestamp(tmp_path):
    take(tmp_path, {"fernbo_LATE_4102_880044_timestamp.txt": "2020-01-01 00:00:00 UTC"})
    assert handed_in(tmp_path) == {"4102": {}}


@pytest.mark.parametrize(("folder", "counts"), [("ada", False), (f"ada/{PS}", True)])
def test_a_plain_folders_timestamp_counts_only_where_nbgrader_puts_it(tmp_path, folder, counts):
    files = {f"{folder}/{PS}.ipynb": "a", f"{folder}/timestamp.txt": "2020-01-01 00:00:00 UTC"}
    take(tmp_path, files)
    assert ("timestamp.txt" in handed_in(tmp_path)["ada"]) is counts


@pytest.mark.parametrize(("limit", "value"), [("MAX_TOTAL", 1999), ("MAX_FILES", 1)])
def test_too_large_a_download_is_refused_before_anything_is_unpacked(
    tmp_path, monkeypatch, limit, value
):
    monkeypatch.setattr(download, limit, value)
    with pytest.raises(CourseError, match="past the limit"):
        take(tmp_path, {"ada.ipynb": "0" * 1000, "bo.ipynb": "0" * 1000})
    assert {path.name for path in tmp_path.iterdir()} == {"download.zip", "source"}


def test_one_huge_or_damaged_file_costs_nobody_else_and_replaces_nothing(tmp_path, monkeypatch):
    monkeypatch.setattr("svmlib.course.repair.folder.MAX_BYTES", 100)
    files = {"ada.ipynb": "0" * 101, "bo.ipynb": "whole", "cy.ipynb": "c"}
    take(tmp_path, files)
    path = tmp_path / "download.zip"
    path.write_bytes(path.read_bytes().replace(b"whole", b"holed"))
    unused = take(tmp_path, path).ledger.unused
    assert "larger" in unused["ada.ipynb"] and "damaged" in unused["bo.ipynb"]
    assert handed_in(tmp_path) == {"ada": {}, "bo": {"bo.ipynb": "whole"}, "cy": {"cy.ipynb": "c"}}


def test_downloads_that_cannot_be_meant(tmp_path):
    (tmp_path / "cut.zip").write_bytes(b"PK\x03\x04")
    for given, cause in [
        (tmp_path / "cut.zip", "not a whole zip"),
        (tmp_path / "absent.zip", "no file or folder"),
        ({f"{PS}.ipynb": "", f"Copy of {PS} (1).ipynb": ""}, "holds no hand-ins"),
        ({f"{name}/{name}_ps1_margin.ipynb": "" for name in "abc"}, "named ps1_margin"),
    ]:
        with pytest.raises(CourseError, match=cause):
            take(tmp_path, given)
    assert not handed_in(tmp_path)


@pytest.mark.parametrize(("text", "cause"), [("{", "damaged"), ('{"version": 3}', "newer")])
def test_a_ledger_that_cannot_be_read_is_not_overwritten(tmp_path, text, cause):
    take(tmp_path, {"ada.ipynb": "a"})
    path = tmp_path / "attempts" / PS / "ledger.json"
    assert json.loads(path.read_text())["version"] == 2
    path.write_text(text)
    with pytest.raises(CourseError, match=cause):
        take(tmp_path, {"ada.ipynb": "b"})
    assert path.read_text() == text


def test_a_kill_at_any_step_loses_nothing(tmp_path, monkeypatch):
    old, new = {"ada.ipynb": "a1", "bo.ipynb": "b1"}, {"ada.ipynb": "a2", "bo.ipynb": "b2"}
    for fatal in count():
        root = tmp_path / str(fatal)
        root.mkdir()
        take(root, old)
        write_zip(root / "new.zip", new, day=2)
        steps = count()

        def mortal(action, steps=steps, fatal=fatal):
            def step(*args, **options):
                if next(steps) == fatal:
                    raise KeyboardInterrupt
                return action(*args, **options)

            return step

        with monkeypatch.context() as patch:
            for name in ("rename", "replace", "write_bytes"):
                patch.setattr(Path, name, mortal(getattr(Path, name)))
            patch.setattr(os, "unlink", mortal(os.unlink))
            try:
                take(root, root / "new.zip")
                break
            except KeyboardInterrupt:
                pass
        SubmittedFolders(course_at(root), PS, Ledger.load(root, PS)).apply()
        work = {file: text for files in handed_in(root).values() for file, text in files.items()}
        assert work in (old, new)
        take(root, root / "new.zip")
        assert handed_in(root) == {"ada": {"ada.ipynb": "a2"}, "bo": {"bo.ipynb": "b2"}}
        assert kept(root) == {"a1", "b1", "a2", "b2"}
    assert fatal > 10
