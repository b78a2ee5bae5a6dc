"""Reads a table of hand-in times, as it is pasted from a spreadsheet."""

import csv
import re
import textwrap
from collections.abc import Iterator

from svmlib.course.intake.gradebooks import CANVAS_ID, title_key

# In order of preference.
ID_TITLES = "id studentid canvasuserid userid sisloginid loginid login username email emailaddress"
ID_TITLES += " sisuserid student"
TIME_TITLE = re.compile(r"(handedin|handin|submitted|submission)?(at|on)?(date)?(time(stamp)?)?")
ZONE_TITLES = ("zone", "timezone", "tz", "offset", "utcoffset")
NAMES_A_ZONE = re.compile(
    r"(?<![A-Za-z])([ECMP][SD]?T|[CEW]ES?T|A[ECW][SD]T|[BIJK]ST|(?i:utc|gmt|aoe|eastern|pacific"
    r"|central|mountain|(america|europe|asia|africa|australia)(?=/)))(?![A-Za-z])"
)
HAS_TIME = re.compile(r"\d|\bon\s+time\b", re.IGNORECASE)
ATTEMPT = re.compile(r"\s+(?:attempt\s+(\S+)|([0-9a-f]{8}))$", re.IGNORECASE)


def pasted_times(text: str) -> Iterator[tuple[str, dict[str, str]]]:
    """Each student who has a time, with it and its attempt. A bad table raises ValueError."""
    rows = _rows(textwrap.dedent(text))
    # A title may stand above the header.
    top = next((i for i, row in enumerate(rows[:10]) if all(_columns(row))), None)
    if top is None and rows and rows[0][1:] and not HAS_TIME.search(" ".join(rows[0])):
        top = 0
    above = [cell for row in rows[: 0 if top is None else top + 1] for cell in row]
    for cell in filter(NAMES_A_ZONE.search, above):
        if title_key(cell) not in ZONE_TITLES:
            raise ValueError(f'names a zone in "{cell}". Put it in a column titled "zone" instead')
    header, rows = ([], rows) if top is None else (rows[top], rows[top + 1 :])
    titles, (ids, times) = [*map(title_key, header)], _columns(header)
    if not (ids and times) and len([*filter(None, titles)]) > 2:
        raise ValueError('needs a column titled "id" and one titled "time"')
    for row in rows:
        if len(row) < 2:
            raise ValueError(f'has the row "{row[0]}", which needs an id, a comma and a time')
        student, when = row[0], row[1:]
        if ids and times:
            row += [""] * (len(titles) - len(row))
            if any(row[len(titles) :]) and times[-1] != len(titles) - 1:
                raise ValueError(f'has more cells than titles in the row "{", ".join(row)}"')
            # The commas of "Jan 16, 2027" may have split the last cell.
            student, when = row[ids[0]], [row[i] for i in times] + row[len(titles) :]
            when += [row[i] for i, title in enumerate(titles) if title in ZONE_TITLES and any(when)]
            if "attempt" in titles and any(when) and (cell := row[titles.index("attempt")]):
                when.append(f"attempt {cell}")
        if time := " ".join(when).strip():
            yield _entry(student, time)


def _columns(header: list[str]) -> tuple[list[int], list[int]]:
    """The columns that hold an id, the best first, and those that hold a part of the time."""
    titles = [*map(title_key, header)]
    ids = [titles.index(title) for title in ID_TITLES.split() if title in titles]
    return ids, [i for i, title in enumerate(titles) if title and TIME_TITLE.fullmatch(title)]


def _rows(text: str) -> list[list[str]]:
    lines = text.splitlines(keepends=True)
    separator = max("\t;,", key=lambda mark: sum(mark in line for line in lines))
    try:
        rows = list(csv.reader(lines, delimiter=separator, skipinitialspace=True))
    except csv.Error as error:
        raise ValueError(f"cannot be read: {error}") from None
    # A row that was typed in among the pasted ones may have another separator.
    rows = [re.split("[\t,]", row[0]) if len(row) == 1 else row for row in rows]
    rows = [[cell.strip("\ufeff\u200b\t ") for cell in row] for row in rows]
    return [row for row in rows if any(row)]


def _entry(student: str, time: str) -> tuple[str, dict[str, str]]:
    if not student:
        raise ValueError(f'has no id for the time "{time}"')
    attempt = ""
    if found := ATTEMPT.search(time):
        time, attempt = time[: found.start()], (found[1] or found[2]).lower()
        if not re.fullmatch("[0-9a-f]{8}", attempt):
            raise ValueError(
                f'gives {student} the attempt "{attempt}". Leave that out, unless it is the '
                "eight characters that svmcourse grade asked for"
            )
    number = CANVAS_ID.fullmatch(student)  # A spreadsheet may show 4102 as 4102.0.
    return number[1] if number else student, {"time": time, "attempt": attempt}
