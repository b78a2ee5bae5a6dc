import csv
import io
from datetime import datetime

import pytest
from hypothesis import given
from hypothesis import strategies as st

from svmlib.course import CourseError
from svmlib.course.intake.gradebooks import read_gradebook
from svmlib.course.intake.roster import join
from svmlib.course.intake.table import readings
from svmlib.course.intake.times import parse_time
from tests.intake.downloads import CANVAS, MOODLE, PS, handed_in, take

GERMAN = """\
ID,"Vollständiger Name",E-Mail-Adresse,Status,Bewertung,Bestwertung,"Bewertung kann geändert \
werden","Zuletzt geändert (Abgabe)","Zuletzt geändert (Bewertung)"
Teilnehmer/in7301,"Ada Quill",ada@example.edu,Abgegeben,,"10,00",Ja,"Montag, 1. März 2027, 23:40",-
"""


@pytest.fixture
def read(tmp_path):
    def read(text, encoding="utf-8"):
        (tmp_path / "book.csv").write_bytes(text.encode(encoding))
        return read_gradebook(tmp_path / "book.csv")

    return read


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize("newline", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize(("separator", "mark"), [",.", ";,", ";.", "\t.", ",,"])
def test_one_cell_changes_and_no_other_byte(read, encoding, newline, separator, mark):
    def written(text):
        rows = [[cell.replace(".", mark) for cell in row] for row in csv.reader(io.StringIO(text))]
        csv.writer(out := io.StringIO(), delimiter=separator, lineterminator=newline).writerows(
            rows
        )
        return out.getvalue()

    book = read(written(CANVAS), encoding)
    column = book.column(PS)
    assert (column.title, column.maximum, column.decimal_mark) == ("PS2 (5502)", 10, mark)
    filled = book.table.with_cells({book.lines[0].row[column.index]: f"9{mark}25"})
    assert filled == written(CANVAS.replace("8.00,,", "8.00,9.25,")).encode(encoding)


@given(st.lists(st.lists(st.text('a,"\n;'), min_size=1), max_size=4))
def test_cells_are_those_that_the_csv_module_wrote(tmp_path_factory, rows):
    path = tmp_path_factory.getbasetemp() / "property.csv"
    with path.open("w", newline="") as file:
        csv.writer(file).writerows(rows)
    expected = [[cell.strip() for cell in row] for row in rows if "".join(row).strip()]
    assert [[cell.text for cell in row] for row in next(readings(path)).rows] == expected


def with_titles(*titles):
    points = ",10" * len(titles)
    return f"LastName,FirstName,ID,{','.join(titles)}\nPoints Possible,,{points}\nQuill,Ada,1,,\n"


@pytest.mark.parametrize(
    "title",
    ["ps2_soft_margin", "PS 02", "Problem Set 2: SVMs", "Soft margin", "HW: ps2 soft-margin"],
)
def test_the_column_is_found_by_its_title(read, title):
    book = read(with_titles("PS20 (1)", f"{title} (2)", "PS1 margin (3)", "PS2 Current Score"))
    assert book.column(PS).index == 4
    assert book.people[0].name == "Quill, Ada"


@pytest.mark.parametrize("others", [[], ["PS2 (1)"]])
def test_a_column_with_more_words_may_be_another_assignment(read, others):
    book = read(with_titles(*others, "PS2: Soft margin - corrections (2)"))
    with pytest.raises(CourseError, match="--column"):
        book.column(PS)


@pytest.mark.parametrize(("maximum", "mark"), [("1,000.00", "."), ("1.000,00", ",")])
def test_a_thousands_separator_is_not_the_decimal_mark(read, maximum, mark):
    sheet = read(CANVAS.replace("10.00", f'"{maximum}"'))
    assert (sheet.column(PS).maximum, sheet.column(PS).decimal_mark) == (1000, mark)


def test_a_doubtful_column_is_asked_for(read):
    book = read(with_titles("PS2 (1)", "PS2 quiz (2)", "Soft margin (3)"))
    with pytest.raises(CourseError, match=r'(?s)More than one.*--column "PS2 quiz \(2\)"'):
        book.column(PS)
    with pytest.raises(CourseError, match=r"No column.*create the assignment"):
        book.column("ps1_margin")
    assert [book.column(PS, title).index for title in ("ps2", "PS2 quiz (2)", "3")] == [3, 4, 5]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "neither"),
        ("student_id,name,status,score\nada1,Ada,graded,3\n", "neither"),
        (CANVAS.replace("20.00,10.00", "20.00,0.00"), "cannot be scaled"),
        (CANVAS.replace("20.00,10.00", '20.00,"1,000"'), "cannot be scaled"),
        (CANVAS.replace('"Quill, Ada",4101,', '"Quill, Ada",4101,,'), "more cells"),
        (MOODLE.replace("Maximum Grade", "Scale").replace("100.00", "Pass"), "grade type"),
    ],
)
def test_a_file_that_cannot_be_filled_says_why(read, text, cause):
    with pytest.raises(CourseError, match=cause):
        read(text).column(PS)


def test_a_worksheet_in_any_language(read):
    english, german = read(MOODLE), read(GERMAN)
    assert [p.time for p in english.people] == ["2027-01-15T23:40:00", "2027-01-17T00:05:00", None]
    assert (english.column(PS).title, english.column(PS).maximum) == ("Grade", 100)
    [ada], column = german.people, german.column(PS)
    assert (ada.id, ada.address, ada.time) == ("7301", "ada@example.edu", "2027-03-01T23:40:00")
    assert (column.title, column.maximum, column.decimal_mark) == ("Bewertung", 10, ",")


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Tuesday, January 5, 2027, 12:07\u202fPM", "2027-01-05 12:07"),
        ("martes, 5 de enero de 2027, 23:40", "2027-01-05 23:40"),
        ("Sept 5, 2027 1205 AM", "2027-09-05 00:05"),
        ("2027-01-05 9:30", "2027-01-05 09:30"),
        ("mar, 9 mar 2027, 23:40", "2027-03-09 23:40"),
        ("sexta-feira, 15 de janeiro de 2027, 23:40", "2027-01-15 23:40"),
        ("perjantai, 15. tammikuuta 2027, 23.40", "2027-01-15 23:40"),
        ("2027年 01月 15日(金曜日) 23:40", "2027-01-15 23:40"),
        ("15 januari 2027 2040", "2027-01-15 20:40"),
        ("15.01.2027 23:40 Uhr", "2027-01-15 23:40"),
        ("January 15th, 2027 at noon", "2027-01-15 12:00"),
        ("15 Jan 2027, 5pm AoE", "2027-01-15 17:00-12:00"),
        ("15 Jan 2027 17:00 (UTC+5:30)", "2027-01-15 17:00+05:30"),
        ("2027-01-15T17:00:00.25-05:00", "2027-01-15 17:00-05:00"),
        ("2027-01-15 17:00:00+01", "2027-01-15 17:00+01:00"),
        ("Thursday 15 January 2027 17:00", None),
        ("15 January 2027 at midnight", None),
        ("15 January 2027 17:00 Berlin time", None),
        ("the day after 15 January 2027 17:00", None),
        ("15 January 2027 17:00 pm", None),
        ("15 January 2027 9:00 to 17:00", None),
        ("01/02/2027 23:40", None),
        ("5 January 2027", None),
        ("30 February 2027, 10:00", None),
    ],
)
def test_times_are_read_or_refused(text, expected):
    assert parse_time(text) == (expected and datetime.fromisoformat(expected))


def test_students_are_joined_by_id_or_login_and_never_by_name(tmp_path, read):
    take(tmp_path, {"Bo Fern_4102_assignsubmission_file/a.ipynb": "", "x": ""})
    take(tmp_path, dict.fromkeys(["AQuill2.ipynb", "Reed, Cy.ipynb", "zstrom/a"], ""), plain=True)
    ledger = take(tmp_path, {"quillada_4101_880012_a.ipynb": ""}).ledger
    joined = join(ledger, read(CANVAS).people, ledger.students)
    assert {student: row.id for student, [row] in joined.items()} == {
        "zstrom": "4104",
        "4101": "4101",
        "AQuill2": "4103",
    }


def test_the_worksheet_gives_a_moodle_student_one_id_for_the_term(tmp_path, read):
    for assignment, number in ((PS, "7301"), ("ps3_dual", "8844")):
        files = {f"Ada Quill_{number}_assignsubmission_file/a.ipynb": "a"}
        roster = MOODLE.replace("7301", number)
        take(tmp_path, files, assignment=assignment, roster=roster)
        take(tmp_path, files, assignment=assignment)
        assert list(handed_in(tmp_path, assignment)) == ["ada@example.edu"]
