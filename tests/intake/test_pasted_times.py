from dataclasses import replace

import pytest

from svmlib.course import CourseError
from svmlib.course.marks.deadlines import read_deadline
from svmlib.course.marks.lateness import Arrival, lateness

POLICY = 'timezone = "UTC"\npenalty_per_day = "10%"\n[ps2]\ndue = "2027-01-15"\n'
TYPED = '[ps2.handed_in]\n4102 = "2027-01-16 09:30"\n"bo@example.edu" = "on time"'


@pytest.fixture
def read(tmp_path):
    def read(table=None):
        text = TYPED if table is None else f"handed_in = '''\n{table}\n'''"
        (tmp_path / "deadlines.toml").write_text(POLICY + text, encoding="utf-8")
        return read_deadline(tmp_path, "ps2", ["ps2"])

    return read


@pytest.mark.parametrize(
    "table",
    [
        "4102\t2027-01-16 09:30\nbo@example.edu\ton time",
        "  bo@example.edu, On time\r\n\r\n  4102.0, Jan 16, 2027 at 9:30am\r\n,,",
        "4102\t2027-01-16\t09:30\t\nbo@example.edu, on time\n4103\t",
        'Wer;Wann\n"4102";"16.01.2027 09:30"\nbo@example.edu;on time\n4102;2027-01-16 9:30',
        'Student,ID,Submitted at\n"Fern, A",4102,Jan 16, 2027 9:30 AM\nB,bo@example.edu,on time',
        'Late work\nid,name,time\n4102,"A;\nB\t",2027-01-16 09:30\nbo@example.edu,,on time',
        "Time\tName\tstudent_id\n2027-01-16 09:30\tA, B\t4102\non time\t\tbo@example.edu\n\tC\t41",
    ],
)
def test_a_pasted_table_is_the_typed_one(read, table):
    assert read(table).handed_in == read().handed_in


@pytest.mark.parametrize(
    ("table", "cause"),
    [
        ("4102\t01/02/2027 09:30", "ambiguous"),
        ("4102\t2027-01-16\n4102\t2027-01-17", "second time"),
        ("4102 2027-01-16", "needs an id, a comma"),
        ("id,time,Time zone\n4102,2027-01-16 09:30,EST", "not a time"),
        ("id,submitted at (UTC)\n4102,2027-01-16 09:30", "names a zone"),
        ("All times are Eastern\nid,time\n4102,2027-01-16 09:30", "names a zone"),
        ("late.csv", "needs an id, a comma"),
        ("Fern\t4102\t2027-01-16", "not a time"),
        ("id,time\n,2027-01-16", "no id"),
        ("a,b,c\n4102,2027-01-16,2027-01-17", "titled"),
        ("id,time,attempt\n4102,2027-01-16,2", 'attempt "2"'),
        ("id,time,name\n4102,2027-01-16,09:30,Bo", "more cells"),
    ],
)
def test_a_table_that_needs_a_guess_is_refused(read, table, cause):
    with pytest.raises(CourseError, match=cause):
        read(table)


@pytest.mark.parametrize(
    "table",
    [
        "4102, 2027-01-16 09:30 attempt 0a1b2c3d",
        "4102\t2027-01-16 09:30\t0a1b2c3d",
        "attempt,id,time\n0a1b2c3d,4102,2027-01-16 09:30",
    ],
)
def test_a_pasted_time_is_for_one_attempt(read, table):
    second = Arrival(late=True, attempt="0a1b2c3d", others=(False,))
    unsure = lateness(second, read("4102, 2027-01-16 09:30"), ["4102"])
    assert unsure.percent is None and "attempt 0a1b2c3d" in unsure.note
    assert lateness(second, read(table), ["4102"]).percent == 10
    assert lateness(replace(second, attempt="ffff0000"), read(table), ["4102"]).percent is None
