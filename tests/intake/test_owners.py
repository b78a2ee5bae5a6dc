"""Whose work is it?"""

import pytest

from svmlib.course import CourseError
from svmlib.course.flags import FlagCode
from svmlib.course.intake.ledger import Ledger
from tests.intake.downloads import CANVAS, GROUPS, MOODLE, PS, handed_in, standing, take, write_zip

TEAMS = """\
Identifier,Full name,Email address,Status,Group,Grade,Maximum Grade,Grade can be changed,\
Last modified (submission),Last modified (grade)
Participant 1,Ada Quill,ada@x.edu,Submitted,Group A,,20.00,Yes,"15 January 2027, 9:00 PM",-
Participant 2,Bo Fern,bo@x.edu,Submitted,Group A,,20.00,Yes,"15 January 2027, 9:00 PM",-
Participant 3,Cy Reed,cy@x.edu,Submitted,R&D_2,,20.00,Yes,"15 January 2027, 8:00 PM",-
Participant 4,Di Moss,di@x.edu,Submitted,R&D_2,,20.00,Yes,"15 January 2027, 8:00 PM",-
Participant 5,Ed Lark,ed@x.edu,Submitted,Default group,,20.00,Yes,"15 January 2027, 7:00 PM",-
Participant 6,Fay Wren,fay@x.edu,No submission,Group C,,20.00,Yes,-,-
"""
GERMAN_TEAMS = (
    "ID,Name,E-Mail,Status,Gruppe,Bewertung,Bestwertung,Änderbar,Abgabe,Bewertet\n"
    + TEAMS.partition("\n")[2].replace("Participant ", "Teilnehmer/in")
)
MOODLE_FILES = {
    f"{name}_assignsubmission_file/a.ipynb": name for name in ("Ada Quill_7301", "Bo Fern_7302")
}


def work(root):
    """{student: the text of the file whose marks they get, or the codes of their flags}."""
    files = handed_in(root)
    return {
        id: [flag.code for flag in row.flags] or "".join(files.get(row.hand_in, {}).values())
        for id, row in standing(root).items()
    }


@pytest.mark.parametrize("worksheet", [TEAMS, GERMAN_TEAMS], ids=["English", "German"])
@pytest.mark.parametrize("together", [True, False])
def test_each_member_of_a_moodle_team_gets_its_hand_in(tmp_path, worksheet, together):
    folders = {"Group A_3": "A", "RD 2_1": "B", "Default group": "D"}
    files = {f"{name}_assignsubmission_file/a.ipynb": text for name, text in folders.items()}
    take(tmp_path, files, day=16, roster=worksheet if together else None)
    take(tmp_path, None, roster=worksheet)
    assert len(handed_in(tmp_path)) == 3
    assert work(tmp_path)["ada@x.edu"] == work(tmp_path)["bo@x.edu"] == "A"
    assert sorted(work(tmp_path).values()) == ["", "A", "A", "B", "B", "D"]
    (tmp_path / "bo.ipynb").write_text("mended")
    take(tmp_path, tmp_path / "bo.ipynb")
    assert sorted(work(tmp_path).values()) == ["", "B", "B", "D", "mended", "mended"]


def test_a_student_who_changes_team_after_handing_in_is_a_question(tmp_path):
    files = {f"{team}_assignsubmission_file/a.ipynb": team[0] for team in ("Group A_3", "RD 2_1")}
    take(tmp_path, files, day=16, roster=TEAMS)
    moved = TEAMS.replace("cy@x.edu,Submitted,R&D_2", "cy@x.edu,Submitted,Group A")
    with pytest.raises(CourseError, match="Cy Reed in another team"):
        take(tmp_path, None, roster=moved)
    assert work(tmp_path)["cy@x.edu"] == "R"
    take(tmp_path, None, roster=moved, replace=True)
    assert work(tmp_path)["cy@x.edu"] == "G"


def test_digits_that_end_a_name_are_no_part_of_the_id_in_a_quiz(tmp_path):
    roster = CANVAS.replace("Fern, Bo", "Fern, Bo2").replace("4105", "24102")
    heads = ("fern_bo24102", "reed_cy24102")
    files = {f"{head}_question_55012_88004{i}_a.ipynb": head[0] for i, head in enumerate(heads)}
    take(tmp_path, files, roster=roster)
    assert (work(tmp_path)["4102"], work(tmp_path)["24102"]) == ("f", "r")


def test_a_moodle_number_under_another_name_is_nobodys(tmp_path):
    files = MOODLE_FILES | {"Group Z_7303_assignsubmission_file/a.ipynb": "Z"}
    take(tmp_path, files, roster=MOODLE)
    assert work(tmp_path)["7303"] == [FlagCode.OWNER_UNCLEAR]
    assert work(tmp_path)["cy@example.edu"] == ""


def test_an_extension_for_a_participant_is_not_for_the_group_with_that_number(tmp_path):
    files = {f"{name}_assignsubmission_file/a.ipynb": "" for name in ("Group A_3", "RD 2_1")}
    take(tmp_path, files, day=16)
    take(tmp_path, None, roster=TEAMS)
    policy = f'timezone = "UTC"\n[{PS}]\ndue = "2027-01-14"\nextensions.3 = "1 day"'
    (tmp_path / "deadlines.toml").write_text(policy)
    rows = standing(tmp_path)
    assert [rows[f"{name}@x.edu"].late.days for name in ("ada", "bo", "cy", "di")] == [1, 1, 0, 0]


def test_another_assignments_worksheet_is_refused_for_plain_names_too(tmp_path):
    take(tmp_path, MOODLE_FILES, assignment="ps1_margin", roster=MOODLE)
    with pytest.raises(CourseError, match="ps1_margin"):
        take(tmp_path, {"ada.ipynb": "a"}, roster=MOODLE)


def test_a_team_may_bear_part_of_the_name_of_the_participant_with_its_number(tmp_path):
    take(
        tmp_path, {"Cy_3_assignsubmission_file/a.ipynb": "A"}, roster=TEAMS.replace("Group A", "Cy")
    )
    assert [id for id, text in work(tmp_path).items() if text == "A"] == ["ada@x.edu", "bo@x.edu"]


def test_a_list_of_teams_as_a_spreadsheet_saves_it(tmp_path):
    take(tmp_path, None, teams="Groups, spring\nGroup;ID\nA;4101.0\nA;aquill2\n")
    assert Ledger.load(tmp_path, PS).teams == {"A": ["4101", "aquill2"]}


@pytest.mark.parametrize(
    ("teams", "cause"),
    [
        (GROUPS.replace("Group B", "Group A"), "some are in 55 and some in 56"),
        ("section,team,student_id\nS1,1,ada\nS2,1,bo", "some are in S1 and some in S2"),
        ("team,student_id\nN/A,ada\nN/A,bo", "may mean no team"),
        ("team,student_id\n-,ada\n-,bo", "may mean no team"),
    ],
)
def test_a_team_name_that_may_not_be_one_teams_is_refused(tmp_path, teams, cause):
    with pytest.raises(CourseError, match=cause):
        take(tmp_path, {"ada.ipynb": "work"}, teams=teams)


def test_blind_marking_on_moodle(tmp_path):
    take(tmp_path, {"Participant_7301_assignsubmission_file/a.ipynb": "a"}, roster=MOODLE)
    assert work(tmp_path)["ada@example.edu"] == "a"


@pytest.mark.parametrize("teams_first", [True, False])
def test_a_canvas_team_is_asked_for_and_follows_its_last_upload(tmp_path, teams_first):
    take(tmp_path, {"groupa_4101_880011_a.ipynb": "1"}, roster=CANVAS)
    assert work(tmp_path)["4102"] == [FlagCode.OWNER_UNCLEAR]
    assert "--teams" in standing(tmp_path)["4102"].flags[0].message
    take(tmp_path, {"groupa_4102_880021_a.ipynb": "2"}, teams=GROUPS if teams_first else None)
    take(tmp_path, None, teams=GROUPS)
    assert {id: text for id, text in work(tmp_path).items() if text} == {"4101": "2", "4102": "2"}
    assert len(handed_in(tmp_path)) == (1 if teams_first else 2)


@pytest.mark.parametrize("name", ["4101", "4102", "aquill", "bfern"])
@pytest.mark.parametrize("uploaders", [[4101], [4101, 4102]])
def test_any_members_mailed_file_mends_the_teams_hand_in(tmp_path, name, uploaders):
    for id in uploaders:
        take(tmp_path, {f"groupa_{id}_88{id}_a.ipynb": str(id)}, roster=CANVAS)
    take(tmp_path, None, teams=GROUPS)
    take(tmp_path, {f"{name}.ipynb": "new"})
    assert {id: got for id, got in work(tmp_path).items() if got} == {"4101": "new", "4102": "new"}


def test_a_member_whose_hand_in_bears_their_login_has_one_row(tmp_path):
    take(tmp_path, {"aquill.ipynb": "a", "bfern.ipynb": "b"}, roster=CANVAS, teams=GROUPS)
    rows = standing(tmp_path).values()
    assert sorted(row.person.id for row in rows) == ["4101", "4102", "4103", "4104", "4105", "4999"]
    assert [row.student_id for row in rows if row.flags] == ["aquill", "bfern"]


def test_folders_named_by_github_classroom(tmp_path):
    files = (f"{PS}.ipynb", "scratch.ipynb", "lesson.ipynb")
    take(tmp_path, {f"ps2-soft-margin-{id}/{file}": "" for id in ("ada", "bo") for file in files})
    assert handed_in(tmp_path).keys() == {"ada", "bo"}


def test_a_team_with_two_hand_ins_is_a_question_for_every_member(tmp_path):
    teams = "team,student_id\nA,ada\nA,bo\nA,cy\n"
    take(tmp_path, {"ada.ipynb": "a", "bo.ipynb": "b"}, teams=teams)
    assert work(tmp_path) == {id: [FlagCode.OWNER_UNCLEAR] for id in ("ada", "bo", "cy")}
    take(tmp_path, None, teams=teams.replace("A,bo\n", ""))
    assert work(tmp_path) == {"ada": "a", "bo": "b", "cy": "a"}
    with pytest.raises(CourseError, match="another team"):
        take(tmp_path, None, teams=teams + "B,cy\n")


@pytest.mark.parametrize(
    "names",
    [
        ["PS2/Quill, Ada(aquill)/Submission attachment(s)/ps2.ipynb"],  # Sakai
        ["PS2/Abgaben/Quill_Ada_aquill_1234/a.ipynb", "PS2/Abgaben/Fern_Bo_bfern_99/a.ipynb"],
        ["Quill, Ada (aquill)/a.ipynb", "Fern, Bo (bfern)/a.ipynb"],  # itslearning
        [f"Ada Quill - {PS}.ipynb", f"Bo Fern - {PS}.ipynb"],  # Google Classroom
        [f"{PS}.ipynb", f"{PS}(1).ipynb", "homework.ipynb"],
        ["export/submission_1234/a.ipynb", "export/submission_1235/a.ipynb"],  # Gradescope
        ["ada 2027-01-18 10.00.ipynb", "ada 2027-01-14 10.00.ipynb"],
        ["ada_2027_115_final.ipynb", "bo_2027_116_final.ipynb"],
        ["ada/hw_2027_115_final.ipynb", "bo/hw_2027_115_final.ipynb"],
        ["ada/hw_1_115_final.ipynb", "bo/hw_2_115_final.ipynb"],
        ["ada_20270115_2359_final.ipynb", "bo_20270116_1000_final.ipynb"],
        ["ada_4101_115_final.ipynb", "bo_4101_116_final.ipynb"],
        ["PS2/Quill_Ada_aq/2_submissions/a.ipynb", "PS2/Fern_Bo_bf/2_submissions/a.ipynb"],  # OLAT
        ["SectionA/ada.ipynb", "SectionA/bob.ipynb", "SectionB/cy.ipynb"],
        [f"{folder}/{PS}.ipynb" for folder in ("Mon/ada", "Mon/bob", "Tue/cy")],
        ["eli.ipynb", "fay.ipynb", "late/eli.ipynb"],
        ["fay.ipynb", "late/eli.ipynb"],
        ["fay.ipynb", "late/ps2.ipynb"],
        ["eli/ps2.ipynb", "fay/ps2.ipynb", "late/eli.ipynb"],
        ["early/fay.ipynb", "late/eli.ipynb"],
        ["Ivy Jo/Version 1/a.ipynb", "Ivy Jo/Version 2/a.ipynb"],
        ["ivy/draft/ps2.ipynb", "ivy/final/ps2.ipynb"],
        ["ivy/draft.ipynb", "ivy/final.ipynb"],
        ["ada.ipynb", "Untitled.ipynb"],
        ["ada.ipynb", "essay.txt"],
        ["ada.ipynb", "ada_v2.ipynb"],
        ["ada.ipynb", "Ada.ipynb"],
        ["ada.ipynb", "ada2.ipynb"],
        ["bo.ipynb", "bofinal.ipynb"],
        ["ada_20270115.ipynb", "ada_20270118.ipynb"],
        ["ada.ipynb", "hw2.ipynb", "mysolution.ipynb"],
        ["PS_2_a_quill_attempt_2027-01-01-23-40-05_a.ipynb"],
    ],
)
def test_names_that_may_not_be_ids_are_refused_until_the_instructor_says_so(tmp_path, names):
    files = {name: name for name in names}
    with pytest.raises(CourseError, match="--plain"):
        take(tmp_path, files)
    assert not handed_in(tmp_path)
    take(tmp_path, files, plain=True)
    assert handed_in(tmp_path)


def test_a_canvas_name_with_two_readings_is_settled_by_the_gradebook(tmp_path):
    files = {"fern_bo_2_4102_880044_a.ipynb": "b"}
    with pytest.raises(CourseError, match=r"2 or 4102.*--roster"):
        take(tmp_path, files)
    take(tmp_path, files, roster=CANVAS)
    assert handed_in(tmp_path) == {"4102": {"a.ipynb": "b"}}


@pytest.mark.parametrize("name", ["4101", "aquill", "S001", "4101 (1)", "4101_fixed", "aquil"])
def test_a_mailed_file_mends_its_students_hand_in_or_is_refused(tmp_path, name):
    take(tmp_path, {"quillada_4101_880011_a.ipynb": "old"}, roster=CANVAS)
    if name in ("4101", "aquill", "S001"):
        take(tmp_path, {f"{name}.ipynb": "new"})
        assert handed_in(tmp_path) == {"4101": {f"{name}.ipynb": "new"}}
    else:
        with pytest.raises(CourseError, match="student's id"):
            take(tmp_path, {f"{name}.ipynb": "new"})


def test_a_mailed_file_that_fits_two_rows_is_refused(tmp_path):
    take(tmp_path, {"quillada_4101_880011_a.ipynb": "old"}, roster=CANVAS.replace("S002", "4101"))
    with pytest.raises(CourseError, match=r"Quill, Ada or Fern, Bo"):
        take(tmp_path, {"4101.ipynb": "new"})
    take(tmp_path, {"aquill.ipynb": "new"})
    assert work(tmp_path)["4101"] == "new"


@pytest.mark.parametrize("roster", [None, CANVAS])
def test_two_uploads_under_one_name_may_be_one_teams(tmp_path, roster):
    take(tmp_path, {f"groupa_{id}_88{id}_a.ipynb": str(id) for id in (4101, 4102)}, roster=roster)
    assert work(tmp_path)["4101"] == work(tmp_path)["4102"] == [FlagCode.OWNER_UNCLEAR]
    take(tmp_path, None, teams=GROUPS)
    assert work(tmp_path)["4101"] == work(tmp_path)["4102"] == "4102"


def test_the_gradebook_shows_that_they_are_namesakes(tmp_path):
    take(tmp_path, {f"quillada_{id}_88{id}_a.ipynb": str(id) for id in (4101, 4103)}, roster=CANVAS)
    assert (work(tmp_path)["4101"], work(tmp_path)["4103"]) == ("4101", "4103")


def test_an_uploader_who_is_not_in_the_team_is_a_question_for_that_team_alone(tmp_path):
    take(tmp_path, {"groupa_4105_880011_a.ipynb": "1"}, roster=CANVAS, teams=GROUPS)
    asked = {id: row.flags[0].message for id, row in standing(tmp_path).items() if row.flags}
    assert asked.keys() == {"4101", "4102", "4105"}
    assert all("4105 handed in for Group A" in message for message in asked.values())


RED_AND_BLUE = "team,student_id\nRed,4101\nRed,4102\nBlue,4103\nBlue,4105\n"


@pytest.mark.parametrize("roster", [None, CANVAS])
@pytest.mark.parametrize("first_upload", [{}, {"red_4101_880001_a.ipynb": "draft"}])
@pytest.mark.parametrize("is_moved_first", [True, False])
@pytest.mark.parametrize("serial", [880002, 880099])
def test_an_upload_does_not_follow_its_uploader_to_another_team(
    tmp_path, roster, first_upload, is_moved_first, serial
):
    moved = RED_AND_BLUE.replace("Red,4102", "Blue,4102")
    blue = {f"blue_4103_{serial}_a.ipynb": "blue"}
    take(tmp_path, first_upload | blue, teams=moved if is_moved_first else RED_AND_BLUE)
    take(tmp_path, {"red_4102_880011_a.ipynb": "red"} | blue, roster=roster)
    take(tmp_path, None, teams=moved)
    ids = ("4101", "4102", "4103", "4105")
    assert [work(tmp_path)[id] for id in ids] == [[FlagCode.OWNER_UNCLEAR]] * 4
    take(tmp_path, None, teams=RED_AND_BLUE)
    assert [work(tmp_path)[id] for id in ids] == ["red", "red", "blue", "blue"]


@pytest.mark.parametrize("roster", [None, CANVAS])
def test_a_member_who_is_moved_after_handing_in_is_a_question(tmp_path, roster):
    files = {"red_4101_880011_a.ipynb": "red", "blue_4103_880002_a.ipynb": "blue"}
    take(tmp_path, files, teams=RED_AND_BLUE, roster=roster)
    moved = RED_AND_BLUE.replace("Red,4102", "Blue,4102")
    with pytest.raises(CourseError, match="gives 4102 another team's hand-in"):
        take(tmp_path, None, teams=moved)
    assert work(tmp_path)["4102"] == "red"
    take(tmp_path, None, teams=moved, replace=True)
    assert work(tmp_path)["4102"] == "blue"


def test_the_upload_of_a_team_that_is_no_longer_listed_replaces_no_other_teams(tmp_path):
    files = {"green_4105_880011_a.ipynb": "green", "blue_4103_880002_a.ipynb": "blue"}
    take(tmp_path, files, teams=RED_AND_BLUE)
    assert work(tmp_path) == {id: [FlagCode.OWNER_UNCLEAR] for id in ("4103", "4105")}


def test_two_hand_ins_for_one_row_are_both_in_doubt(tmp_path):
    take(tmp_path, MOODLE_FILES, day=20)
    take(tmp_path, {"ada@example.edu.ipynb": "mailed"})
    take(tmp_path, None, roster=MOODLE)
    assert work(tmp_path)["7301"] == work(tmp_path)["ada@example.edu"] == [FlagCode.OWNER_UNCLEAR]


@pytest.mark.parametrize(
    ("files", "right", "wrong"),
    [
        (
            {"quillada_4101_880011_a.ipynb": "", "fernbo_4102_880012_a.ipynb": ""},
            CANVAS,
            CANVAS.replace(",410", ",510").replace(",5101", ",4101"),
        ),
        (MOODLE_FILES, MOODLE, MOODLE.replace("730", "610")),
        (
            MOODLE_FILES,
            MOODLE,
            MOODLE.replace("Ada Quill", "Di Moss").replace("Bo Fern", "Ed Lark"),
        ),
    ],
    ids=["course", "assignment", "same numbers"],
)
@pytest.mark.parametrize("with_roster", [True, False])
def test_another_gradebook_is_refused_and_leaves_no_trace(
    tmp_path, files, right, wrong, with_roster
):
    take(tmp_path, files, roster=right if with_roster else None)
    before = Ledger.load(tmp_path, PS)
    with pytest.raises(CourseError, match=r"another (course|assignment)"):
        take(tmp_path, None, roster=wrong)
    assert Ledger.load(tmp_path, PS) == before


def test_a_whole_gradebook_replaces_the_last_and_a_sections_adds_to_it(tmp_path):
    names = ["quillada_4101", "fernbo_4102", "quillada_4103", "strömzoë_4104"]
    take(tmp_path, {f"{name}_88001{name[-1]}_a.ipynb": "" for name in names}, roster=CANVAS)
    lines = CANVAS.splitlines(keepends=True)
    take(tmp_path, None, roster="".join(lines[:5]))
    assert len(standing(tmp_path)) == 6
    take(tmp_path, None, roster="".join(lines[:7]))
    assert len(standing(tmp_path)) == 4


@pytest.mark.parametrize(
    ("name", "inside", "is_student"),
    [
        ("cy", [f"{PS}.ipynb", "notes.txt"], True),
        ("cy", [f"work/{PS}.ipynb", "work/.ipynb_checkpoints/old.ipynb"], True),
        ("cy", ["cy_final.ipynb"], True),
        ("late", [f"{PS}.ipynb"], False),
        ("more", ["bo.ipynb"], False),
        ("more", ["all/bo/a.ipynb", "all/di/a.ipynb"], False),
        ("more", ["leesam_4104_880046_ps2.ipynb", "ngdi_4107_880047_ps2.ipynb"], False),
    ],
)
def test_a_zip_may_hold_the_work_of_others(tmp_path, name, inside, is_student):
    zipped = write_zip(tmp_path / "inner.zip", dict.fromkeys(inside, "")).read_bytes()
    files = {"ada.ipynb": "", f"{name}.zip": zipped}
    if is_student:
        take(tmp_path, files)
        assert standing(tmp_path).keys() == {"ada", name}
    else:
        with pytest.raises(CourseError, match=f'"{name}" could be one student'):
            take(tmp_path, files)


@pytest.mark.parametrize(("number", "roster"), [(4102, None), (4105, CANVAS)])
def test_one_number_on_two_platforms_is_not_one_student(tmp_path, number, roster):
    take(tmp_path, {"fernbo_4102_880044_a.ipynb": "Bo's"}, roster=roster)
    with pytest.raises(CourseError, match=f"{number} is an id on Canvas"):
        take(tmp_path, {f"{number}-99 - Zed Other - Jan 15, 2027 1140 PM/a.ipynb": "Zed's"})
    assert handed_in(tmp_path) == {"4102": {"a.ipynb": "Bo's"}}


def test_one_number_on_two_platforms_is_not_one_student_across_assignments(tmp_path):
    take(tmp_path, {"fernbo_4102_880044_a.ipynb": ""}, assignment="ps1_margin")
    with pytest.raises(CourseError, match="4102 is an id on Canvas"):
        take(tmp_path, {"4102-99 - Zed Other - Jan 15, 2027 1140 PM/a.ipynb": ""})


def test_a_worksheet_in_which_namesakes_swap_numbers_is_refused(tmp_path):
    namesakes = MOODLE.replace("Bo Fern", "Ada Quill")
    take(tmp_path, {"Ada Quill_7301_assignsubmission_file/a.ipynb": ""}, day=18, roster=namesakes)
    swapped = namesakes.replace("7301", "x").replace("7302", "7301").replace(" x", " 7302")
    with pytest.raises(CourseError, match="numbers the students differently"):
        take(tmp_path, None, roster=swapped)


def test_a_quiz_id_that_only_ends_in_a_listed_one_is_refused(tmp_path):
    with pytest.raises(CourseError, match="student 24102, whom the gradebook lacks, or from 4102"):
        take(tmp_path, {"fern_bo24102_question_55_880044_a.ipynb": ""}, roster=CANVAS)


@pytest.mark.parametrize("names", [["ada_draft.ipynb", "ada_final.ipynb"], ["aquill/bfern.ipynb"]])
def test_a_version_or_another_students_name_is_refused(tmp_path, names):
    with pytest.raises(CourseError, match="Nothing was imported"):
        take(tmp_path, dict.fromkeys(names, ""), roster=CANVAS if len(names) == 1 else None)


@pytest.mark.parametrize("name", ["Copy of bo", "Kopie von ada", "mended-ada", "newada"])
def test_a_word_before_a_name_makes_no_new_student(tmp_path, name):
    with pytest.raises(CourseError, match="add --plain"):
        take(tmp_path, {"ada.ipynb": "a", f"{name}.ipynb": "b"})
