"""The Canvas gradebook, the Moodle worksheet and the list of teams: who is in them, and where."""

import re
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from pathlib import Path

from svmlib.course import CourseError
from svmlib.course.intake.ledger import Person
from svmlib.course.intake.platforms import CANVAS, MOODLE
from svmlib.course.intake.table import CsvCell, CsvTable, Row, readings
from svmlib.course.intake.times import iso_time

DECIMAL = re.compile(r"\d+([.,])\d\d?(?!\d)")
CANVAS_TITLE = re.compile(r"(.*?)\s*\((\d+)\)")
CANVAS_ID = re.compile(r"(\d+)(?:[.,]0+)?")
CANVAS_NAMES = ("student", "lastname", "firstname")
CANVAS_ALIASES = ("sisuserid", "sisloginid", "integrationid")
MOODLE_ALIASES = ("emailaddress", "username", "idnumber")
PARTICIPANT = re.compile(r"\D+\d+")
# "Draft (not submitted)" and "Entwurf (nicht abgegeben)" have one shape.
DRAFT = re.compile(r"\w+ ?[(\uff08][^\W\dA-Z]\D{2,40}?[)\uff09]( - |$)")
REOPENED = re.compile(
    r"(reopened|erneut geöffnet|reab[i]?erto|rouvert|riapert[oa]|heropend|再オープン)( - |$)", re.I
)
TEAM_TITLES = ("groupname", "team", "group")
MEMBER_TITLES = ("canvasuserid", "loginid", "userid", "studentid", "id")
TEAM_ID_TITLES = ("canvasgroupid", "groupid", "section")
NO_TEAM = {"", "0", "na", "none", "noteam", "nogroup", "solo", "individual", "unassigned", "tbd"}
TWO_TEAMS = "If they are two teams, name them apart. If not, delete that column"
TITLE_FILLER = {"hw", "homework", "assignment", "the", "svm", "svms"}
# Moodle's "no", in the column that says whether a grade can be changed.
NO = "no nein non nee não nej nei ei nie ne nem nu hayır tidak không όχι нет ні не לא لا خیر"
NO += " いいえ 否 아니오 아니요"


@dataclass(frozen=True)
class SheetRow:
    person: Person
    row: Row
    locked: bool = False


@dataclass(frozen=True)
class GradeColumn:
    index: int
    title: str
    maximum: float
    decimal_mark: str


@dataclass(frozen=True)
class GradeSheet:
    platform: str
    table: CsvTable
    header: Row
    lines: list[SheetRow]
    maxima: Row  # the row that gives each column's maximum

    @property
    def people(self) -> list[Person]:
        return [line.person for line in self.lines]

    def column(self, assignment: str, title: str | None = None) -> GradeColumn:
        """Where the marks go: the column called `title`, or else the one for `assignment`."""
        titles = [cell.text for cell in self.header]
        if self.platform == CANVAS.name:
            index = limit = _canvas_column(titles, assignment, title)
        else:
            index, limit = _moodle_columns(self.header, [line.row for line in self.lines], title)
        stated = _text(self.maxima, limit)
        if not (maximum := _number(stated)):
            raise CourseError(
                f'The maximum for "{titles[index]}" is "{stated}", so marks cannot be scaled. '
                f"Give the assignment a number of points in {self.platform} and download it again."
            )
        cells = [stated, *(_text(line.row, index) for line in self.lines)]
        marks = (found[1] for cell in cells if (found := DECIMAL.search(cell)))
        usual = "," if self.table.separator == ";" else "."
        return GradeColumn(index, titles[index], maximum, next(marks, usual))


def read_gradebook(path: Path) -> GradeSheet:
    for table, header, rows in _layouts(path):
        if book := _canvas(table, header, rows) or _moodle(table, header, rows):
            return book
    raise CourseError(
        f'{path} is neither a Canvas gradebook (with an "ID" column) nor a Moodle grading '
        'worksheet (with rows such as "Participant 7301"). Use the CSV file as it was downloaded.'
    )


def read_teams(path: Path) -> dict[str, list[str]]:
    """Team -> its members' ids, from Canvas's export of a group set or a file like it."""
    for _, header, rows in _layouts(path):
        if (titles := _find(header, *TEAM_TITLES)) and (ids := _find(header, *MEMBER_TITLES)):
            teams: dict[str, list[str]] = {}
            seen, numbers = dict[str, str](), dict[str, str]()
            for row in (_whole(row, header) for row in rows if _text(row, titles[0])):
                team, member = row[titles[0]].text, next(iter(_texts(row, ids)), "")
                member = found[1] if (found := CANVAS_ID.fullmatch(member)) else member
                number = next(iter(_texts(row, _find(header, *TEAM_ID_TITLES))), "")
                why = ""
                if not member or seen.setdefault(member.casefold(), team) != team:
                    why = f"{member} is in another team too" if member else "a member has no id"
                elif title_key(team) in NO_TEAM and not _find(header, "canvasgroupid"):
                    why = "the name may mean no team. Leave the cell empty, or rename the team"
                elif number and numbers.setdefault(team, number) != number:
                    why = f"some are in {numbers[team]} and some in {number}. {TWO_TEAMS}"
                if why:
                    raise CourseError(f'{path}: in the team "{team}", {why}.')
                teams.setdefault(team, []).append(member)
            return teams
    raise CourseError(
        f"{path} is not a list of teams. It needs a group_name column, and a canvas_user_id, "
        "login_id or student_id column."
    )


def _layouts(path: Path) -> Iterator[tuple[CsvTable, Row, list[Row]]]:
    """Each table, header and rows that the file could hold. A title may stand above the header."""
    for table in readings(path):
        for top in range(min(10, len(table.rows))):
            yield table, table.rows[top], table.rows[top + 1 :]


def _canvas(table: CsvTable, header: Row, rows: list[Row]) -> GradeSheet | None:
    if not (keys := _find(header, "id")):
        return None
    names, aliases = _find(header, *CANVAS_NAMES) or [0], _find(header, *CANVAS_ALIASES)
    lines: list[SheetRow] = []
    maxima: Row = []
    for row in rows:
        if found := CANVAS_ID.fullmatch(_text(row, keys[0])):
            name = ", ".join(_texts(row, names))
            person = Person(CANVAS.name, found[1], name, _texts(row, aliases))
            lines.append(SheetRow(person, _whole(row, header)))
        elif not lines and any(_number(cell.text) is not None for cell in row):
            maxima = row  # "Points Possible", in the user's language
    return GradeSheet(CANVAS.name, table, header, lines, maxima) if lines else None


def _moodle(table: CsvTable, header: Row, rows: list[Row]) -> GradeSheet | None:
    """English titles are used where they are found. In other languages, the cells' shape is."""
    english = _find(header, "identifier")
    key = english[0] if english else 0
    if len(_texts(header, range(len(header)))) < 4 or PARTICIPANT.fullmatch(header[key].text):
        return None
    rows = [row for row in rows if PARTICIPANT.fullmatch(_text(row, key))]
    if not rows or not (english or _constant_columns(header, rows)):
        return None
    rows = [_whole(row, header) for row in rows]
    names = _find(header, "fullname") if english else [1]
    aliases = _find(header, *MOODLE_ALIASES) or _holding(header, rows, _is_address)[:1]
    dated = [i for i in range(len(header)) if all(_is_time_or_blank(r[i].text) for r in rows)]
    if english:
        times, dues = _find(header, "lastmodifiedsubmission"), _find(header, "duedate")
        changeable, groups = _find(header, "gradecanbechanged"), _find(header, "group")
        statuses = _find(header, "status")
    else:
        # Moodle's order: status, [opens, due, cut-off], [group], [marker], grade, maximum,
        # [workflow], can be changed, handed in.
        limit = _constant_columns(header, rows)[-1]
        times = [i for i in dated if i > limit + 1][:1]
        changeable = [i - 1 for i in times]
        between = [i for i in dated if i < limit - 2 and {i - 1, i + 1} <= {*dated}]
        dues = [i for i in between if i in _holding(header, rows, _is_time)][:1]
        statuses = [i for i in range(1, limit - 1) if i not in dated]
        groups = [i for i in statuses if i >= max(2, limit - 3)]
    # What a student typed stands between the times of the hand-in and of the grade.
    typed = _find(header, "onlinetext") if english else [i + 1 for i in times]
    typed = [i for i in typed if english or (i not in dated and i + 1 in dated)]
    usual = min(filter(None, (iso_time(t) for row in rows for t in _texts(row, dues))), default="")
    lines = []
    for row in rows:
        pseudonym, number = re.split(r"(?<!\d)(?=\d)", row[key].text)
        person = Person(MOODLE.name, number, "".join(_texts(row, names)), _texts(row, aliases))
        person.time = _stated_time("".join(_texts(row, times)))
        states = _texts(row, (i for i in statuses if i not in names))
        person.unsubmitted = bool(times and not person.time) or any(
            not state.startswith("Submitted") if english else _is_open(state) for state in states
        )
        person.has_text = any(re.sub(r"<(?!img)[^<>]*>|[-\s]", "", t) for t in _texts(row, typed))
        # The only time that a status can hold is the end of an extension.
        granted = [_time_at_end(text) for text in _texts(row, statuses) if _is_time(text)]
        due = _stated_time("".join(_texts(row, dues)))
        person.extension = next(iter(granted), due if due != usual else None)
        person.groups, person.pseudonym = _texts(row, groups), pseudonym.strip()
        locked = any(text.casefold() in NO.split() for text in _texts(row, changeable))
        lines.append(SheetRow(person, row, locked))
    return GradeSheet(MOODLE.name, table, header, lines, rows[0])


def _is_open(status: str) -> bool:
    return bool(DRAFT.match(status) or REOPENED.match(status))


def _stated_time(text: str) -> str | None:
    return iso_time(text) or text.strip("-") or None


def _time_at_end(text: str) -> str:
    words = text.split()[-15:]
    endings = (" ".join(words[start:]) for start in range(len(words)))
    return next(filter(None, map(iso_time, endings)), text)


def _canvas_column(titles: list[str], assignment: str, wanted: str | None) -> int:
    # Canvas would make a new assignment of a column with no id in its title.
    columns = {
        i: found for i, title in enumerate(titles) if (found := CANVAS_TITLE.fullmatch(title))
    }
    whole = _words(wanted or assignment)
    code, _, topic = map(_words, assignment.partition("_"))
    near = [
        i
        for i, title in columns.items()
        if not wanted and any(part.strip() and part in _words(title[1]) for part in (code, topic))
    ]
    exact = [i for i, title in columns.items() if whole in map(_words, title.group(0, 1, 2))]
    if len(exact) == 1:
        return exact[0]
    # Any other word, such as "corrections", may make it another assignment.
    if len(near) == 1 and {*_words(columns[near[0]][1]).split()} <= {*whole.split(), *TITLE_FILLER}:
        return near[0]
    matches = near or exact
    choices = "".join(f'\n  --column "{titles[i]}"' for i in matches or columns)
    raise CourseError(
        f"{'More than one' if len(matches) > 1 else 'No'} column of the gradebook is plainly for "
        f'"{wanted or assignment}". '
        + "If it has none, create the assignment in Canvas and download the gradebook again."
        + (f" If it is one of these, name it:{choices}" if choices else "")
    )


def _moodle_columns(header: Row, rows: list[Row], wanted: str | None) -> tuple[int, int]:
    """The grade and its maximum. In any language the maximum is the column that never varies."""
    limits = _find(header, "maximumgrade") or _constant_columns(header, rows)
    if not limits:
        raise CourseError(
            "The worksheet has no column of maximum grades. In Moodle, set the assignment's "
            "grade type to Point and download the worksheet again."
        )
    grades = _find(header, title_key(wanted or "grade"))
    if wanted and not grades:
        raise CourseError(f'The worksheet has no column "{wanted}".')
    index = grades[0] if grades else limits[-1] - 1
    if not grades and any(re.search(r"[^\d.,-]", row[index].text) for row in rows):
        raise CourseError("Cannot tell which column holds the grade. Name it with --column.")
    return index, limits[-1]


def _constant_columns(header: Row, rows: list[Row]) -> list[int]:
    return [
        column
        for column in range(1, len(header))
        if len({_text(row, column) for row in rows}) == 1
        and DECIMAL.fullmatch(_text(rows[0], column))
    ]


def _whole(row: Row, header: Row) -> Row:
    """The row, as long as the header. A cell that the file leaves out has no place in it."""
    if any(cell.text for cell in row[len(header) :]):
        raise CourseError(f'The row "{row[0].text}" has more cells than the header has titles.')
    return row + [CsvCell("", -1, -1)] * (len(header) - len(row))


def _find(header: Row, *keys: str) -> list[int]:
    return [i for key in keys for i, cell in enumerate(header) if title_key(cell.text) == key]


def _holding(header: Row, rows: list[Row], test: Callable[[str], bool]) -> list[int]:
    return [i for i in range(len(header)) if any(test(row[i].text) for row in rows)]


def _is_address(text: str) -> bool:
    return bool(re.fullmatch(r"[^@\s]+@[^@\s]+", text))


def _is_time(text: str) -> bool:
    return bool(re.search(r"\d{4}\D.*\d[:.h]\d\d", text[-100:]))


def _is_time_or_blank(text: str) -> bool:
    return text in ("", "-") or (bool(re.search(r"\d[:.h]\d\d", text)) and " - " not in text)


def _text(row: Row, column: int) -> str:
    return row[column].text if column < len(row) else ""


def _texts(row: Row, columns: Iterable[int]) -> list[str]:
    return [text for column in columns if (text := _text(row, column))]


def title_key(title: str) -> str:
    """The letters and digits of a column's title, in lower case."""
    return re.sub(r"[\W_]", "", title.casefold())


def _words(title: str) -> str:
    """` ps 2 soft margin `, however that is spelt. The spaces make `in` match whole words."""
    words = " ".join(re.findall(r"\d+|[^\W\d_]+", title.casefold()))
    return re.sub(r"\b0+(?=\d)", "", f" {words} ").replace(" problem set ", " ps ")


def _number(text: str) -> float | None:
    """10, 10.5, 10,50 or 1,000.00, but not 1,000, which could be either."""
    found = re.fullmatch(r"(\d+|\d{1,3}(?:[., ]\d{3})+(?=[.,]))(?:[.,](\d\d?|\d{4,}))?", text)
    return float(re.sub(r"\D", "", found[1]) + "." + (found[2] or "0")) if found else None
