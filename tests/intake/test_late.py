from datetime import datetime

import pytest

from svmlib.course import CourseError
from svmlib.course.intake.ledger import Attempt, Submitter
from svmlib.course.marks.deadlines import read_deadline
from svmlib.course.marks.lateness import Arrival, arrival_of, lateness

FILE = """\
timezone = "America/New_York"
penalty_per_day = "10%"
grace = "15 minutes"

[ps2]
due = "2027-03-12 23:59"

[ps2.extensions]
bo = "2 days"
cy.reed = 2027-03-20

[ps2.handed_in]
4102 = "2027-03-13 9:30"
4103 = "on time"
"""
LATE = Attempt("digest", "Canvas", "", serial=880012, late=True)


@pytest.fixture
def read(tmp_path):
    def read(text=FILE):
        (tmp_path / "deadlines.toml").write_text(text, encoding="utf-8-sig")
        return read_deadline(tmp_path, "ps2", ["ps1", "ps2"])

    return read


@pytest.mark.parametrize(
    ("student", "time", "percent"),
    [
        ("ada", "2027-03-12 23:59:59", 0),
        ("ada", "2027-03-13 00:14:59", 0),
        ("ada", "2027-03-13 00:15", 10),
        ("ada", "2027-03-13 23:59", 10),
        ("ada", "2027-03-14 00:00", 20),
        ("ada", "2027-03-15 00:30", 30),  # the clocks went forward, and three days have begun
        ("ada", "2027-03-13 05:14Z", 0),
        ("ada", "2027-03-13 05:15Z", 10),
        ("ada", "2027-06-01 12:00", 100),
        ("ada", "2026-03-14 12:00", None),  # one of the two years is mistyped
        ("ada", "2028-03-11 12:00", None),
        ("bo", "2027-03-15 00:10", 0),
        ("bo", "2027-03-15 00:30", 10),
        ("cy.reed", "2027-03-20 23:30", 0),
    ],
)
def test_each_day_begun_costs_the_penalty(read, student, time, percent):
    assert lateness(Arrival(datetime.fromisoformat(time)), read(), [student]).percent == percent


def test_late_with_no_time_is_flagged_until_the_file_settles_it(tmp_path, read):
    arrival = arrival_of(tmp_path, Submitter(attempts=[LATE]))
    percents = [lateness(arrival, read(), [id]).percent for id in ("ada", "bo", "4102", "4103")]
    assert percents == [None, None, 10, 0]
    unruled = lateness(arrival, None, ["ada"])
    assert unruled.percent == 0 and "late" in unruled.note


@pytest.mark.parametrize(
    ("stamp", "percent"),
    [
        ("2027-03-13 04:00:00.123456 UTC\n", 0),
        ("2027-03-13 04:00:00", 0),
        ("2027-03-13 04:00:00 -0500", 10),
        ("2027-03-13 04:00:00 -05:00", 10),
        ("2027-03-13 04:00:00 EDT", None),
        ("", None),
    ],
)
def test_the_exchanges_timestamp(tmp_path, read, stamp, percent):
    (tmp_path / "timestamp.txt").write_text(stamp)
    assert lateness(arrival_of(tmp_path, Submitter()), read(), ["ada"]).percent == percent


@pytest.mark.parametrize(
    "due",
    [
        "2027-03-12T23:59:00",
        '"Mar 12, 2027 at 11:59pm"',
        '"2027/3/12"',
        "2027-03-12",
        '"12 March 2027 16:59 AoE"',
        '"2027-03-13 04:59 UTC"',
        '"2027-03-12 23:59 -0500"',
    ],
)
def test_ways_to_write_one_time(read, due):
    assert read(FILE.replace('"2027-03-12 23:59"', due)).due == read().due


@pytest.mark.parametrize(
    ("due", "meant"),
    [
        ("January 15, 2027 at noon", "2027-01-15 12:00-05:00"),
        ("15 Jan 2027 AoE", "2027-01-15 23:59-12:00"),
        ("15 January 2027 UTC", "2027-01-15 23:59Z"),
    ],
)
def test_no_word_of_a_due_time_is_ignored(read, due, meant):
    assert read(FILE.replace("2027-03-12 23:59", due)).due == datetime.fromisoformat(meant)


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ("penalty_per_day", "penalty_per_dya", 'Did you mean "penalty_per_day"'),
        ("[ps2]", "[ps22]", 'Did you mean "ps2"'),
        ("ps2.extensions", "ps2.extension", 'Did you mean "extensions"'),
        ("New_York", "New York", 'Did you mean "America/New_York"'),
        ("America/New_York", "EST", "not a zone"),
        ('timezone = "America/New_York"', "", "needs a line such as timezone"),
        ('"10%"', "0.1", 'such as "10%"'),
        ('"10%"', "“10%”", "line 2.*straight quotes"),
        ('"15 minutes"', "15", "not a length"),
        ('"2 days"', "2", "not a length"),
        ("2027-03-12 23:59", "03/12/2027 23:59", "ambiguous"),
        ("2027-03-12 23:59", "12 March 2027 23:59 PST", "not a time"),
        ("2027-03-12 23:59", "2027-03-14 02:30", "twice or never"),
        ("2027-03-12 23:59", "2026-11-01 01:30", "twice or never"),
        ("2027-03-20", "2026-03-20", "before the due date"),
        ('4103 = "on time"', 'grace = "1 hour"', "move grace above"),
        ("[ps2]", '[ps2]\neveryone_else = "late"', 'only be "on time"'),
        ('"on time"', '{ time = "on time" }', "both a time and an attempt"),
        ("timezone", "version = 2\ntimezone", "version"),
    ],
)
def test_a_slip_in_the_file_is_named(read, old, new, cause):
    with pytest.raises(CourseError, match=cause):
        read(FILE.replace(old, new))
