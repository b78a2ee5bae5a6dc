"""How each learning platform names the files in its download.

A platform is a few patterns, tried in order from the start of each part of a path. Their groups:

    id       who handed in              serial   a number that grows with each upload
    name     their name                 time     when, in a form that times.py reads
    anon     set if `id` is a disguise  late     set if the platform calls the hand-in late
    quiz     the question, in a quiz's download, which never says who was late
    prefix   what a feedback file's name must start with
    file     the student's own name for the file
"""

import os
import re
from collections.abc import Collection, Iterable, Mapping
from dataclasses import dataclass, replace

from svmlib.course import CourseError
from svmlib.course.intake.names import is_hidden
from svmlib.course.intake.times import iso_time
from svmlib.course.repair.folder import BLACKBOARD_RECEIPT, FileEntry
from svmlib.course.repair.notebook import Unreadable


@dataclass(frozen=True)
class ParsedName:
    """What the name of a file says about it."""

    id: str
    file: str
    name: str = ""
    lasting: bool = True  # the id is the same in every assignment
    late: bool = False
    on_time: bool = False
    serial: int | None = None
    time: str | None = None
    prefix: str = ""
    question: str = ""
    folder: str = ""  # the part of the path before the platform's name


@dataclass(frozen=True)
class Platform:
    name: str
    patterns: tuple[str, ...]
    lasting_ids: bool = True
    marks_late: bool = False  # so a name without the mark is its word that the work was on time

    def parse(self, path: str) -> ParsedName | None:
        searches = (re.search(f"(?:^|/){pattern}$", path) for pattern in self.patterns)
        if not (match := next(filter(None, searches), None)):
            return None
        found = match.groupdict("")
        id = found["id"] or found["name"]  # Moodle's default group has no number.
        return ParsedName(
            id=f"anon-{id}" if found.get("anon") else id,
            file=found["file"],
            name=found.get("name", ""),
            lasting=self.lasting_ids and not found.get("anon"),
            late=bool(found.get("late")),
            on_time=self.marks_late and not (found.get("late") or found.get("quiz")),
            serial=int(found["serial"]) if found.get("serial") else None,
            time=iso_time(found.get("time", "")),
            prefix=found.get("prefix", ""),
            question=found.get("quiz", ""),
            folder=path[: match.start()],
        )


PLAIN = "plain"  # in place of a platform's name, for files that the instructor named

LATE = r"(?P<late>(?i:late)_)?"
NAME = r"(?P<name>[^/]{0,200}?)"
UNDASHED = r"(?:(?! - )[^/]){0,100}?"
UPLOAD = r"(?P<id>[1-9]\d*)_(?P<serial>[1-9]\d\d+)_"
# Canvas takes each number between two underscores out of a name, so the first one is the id.
CANVAS_NAME = r"(?P<name>(?:(?!_\d+_(?!(?i:late)_))[^/]){0,200}?)"
CANVAS = Platform(
    "Canvas",
    (
        rf"(?P<prefix>{LATE}(?P<anon>anon)_(?P<id>[^_/]+)_(?P<serial>\d+)_)(?P<file>.+)",
        # A quiz's, unless an upload's numbers come first: then "question" is the student's word.
        r"(?:(?!_\d+_\d{3,}_)[^/]){0,200}?(?<!\d)(?P<id>\d+)_question_(?P<quiz>\d+)_"
        r"(?P<serial>\d+)_(?P<file>.+)",
        rf"(?P<prefix>{CANVAS_NAME}_{LATE}{UPLOAD})(?P<file>.+)",
        rf"{NAME}_{LATE}(?P<id>\d+)_(?P<file>(text|link)\.html)",
        rf"(?P<prefix>(?P<name>[^/]{{0,200}}?_\d\d?)_{UPLOAD})(?P<file>.+)",
    ),
    marks_late=True,
)
MOODLE = Platform(
    "Moodle",
    (rf"(?P<prefix>{NAME}(_(?P<id>\d+))?_assignsubmission_[a-z]+(_?/|_))(?P<file>.+)",),
    lasting_ids=False,
)
BLACKBOARD = Platform(
    "Blackboard",
    # The word before the time is "attempt", in the user's language.
    (r"(?P<id>[^/]+?)_[^\d_/]+_(?P<time>\d{4}(-\d\d){5})(_|(?=\.txt$))(?P<file>.+)",),
)
BRIGHTSPACE = Platform(
    "Brightspace",
    (rf"(?P<id>\d+)-\d+ - {NAME} - (?P<time>{UNDASHED}\d{{4}}{UNDASHED})(/| - )(?P<file>.+)",),
)
# Canvas comes last, because its names are the easiest to match by chance.
PLATFORMS = (MOODLE, BLACKBOARD, BRIGHTSPACE, CANVAS)


ParsedNames = dict[FileEntry, ParsedName]
RENAME = "Or name each notebook or folder after its student's id, and add --plain."


def recognise(entries: list[FileEntry], known: Collection[str]) -> tuple[str, ParsedNames] | None:
    """The platform that named at least half of the work in a download, and what the names say."""
    visible = [entry for entry in entries if not is_hidden(entry.path)]
    work = [entry for entry in visible if ".ipynb" in entry.path.lower()] or visible
    for platform in PLATFORMS:
        parsed_names = {
            entry: parsed for entry in entries if (parsed := platform.parse(entry.path))
        }
        parsed_names = {
            entry: one for entry, one in parsed_names.items() if not is_hidden(one.folder)
        }
        if not parsed_names or 2 * sum(entry in parsed_names for entry in work) < len(work):
            continue
        if platform is CANVAS:
            parsed_names = {
                entry: _canvas_reading(entry, one, known) for entry, one in parsed_names.items()
            }
            _refuse_dates_as_ids({parsed.id for parsed in parsed_names.values()}, known)
        if platform in (CANVAS, MOODLE):
            _refuse_shared_ids(platform, parsed_names.values())
        return platform.name, _drop_title(
            parsed_names, known
        ) if platform is BLACKBOARD else parsed_names
    return None


def _canvas_reading(entry: FileEntry, first: ParsedName, known: Collection[str]) -> ParsedName:
    """In `bo_2_4102_880044_a.ipynb`, the 2 may be the id or the end of the name."""
    rest = re.fullmatch(r"([1-9]\d\d+)_(.+)", first.file)
    if not (rest and first.prefix and first.serial and len(first.id) < 3 and not first.late):
        return first
    if int(rest[1]) < first.serial and str(first.serial) not in known:
        return first  # A Canvas site has more uploads than users.
    second = replace(
        first,
        id=str(first.serial),
        name=f"{first.name}_{first.id}",
        serial=int(rest[1]),
        file=rest[2],
        prefix=f"{first.prefix}{rest[1]}_",
    )
    if len(fits := [reading for reading in (first, second) if reading.id in known]) != 1:
        raise CourseError(
            f"{entry.path} could be from student {first.id} or {second.id}. Add --roster with the "
            "gradebook, or take the number that is part of a name out of this file's name."
        )
    return fits[0]


def _refuse_dates_as_ids(ids: set[str], known: Collection[str]) -> None:
    if all(id not in known and re.fullmatch(r"20[2-4]\d([01]\d[0-3]\d)?", id) for id in ids):
        raise CourseError(
            f"The {min(ids)} in these names could be a date, or a student's id in Canvas. If it is "
            f"an id, add --roster with the gradebook. {RENAME}"
        )


def _refuse_shared_ids(platform: Platform, parsed_names: Iterable[ParsedName]) -> None:
    """Names that fit a platform's pattern only by chance would merge students."""
    owners: dict[str, ParsedName] = {}
    for parsed in parsed_names:
        other = owners.setdefault(parsed.id, parsed)
        first = next(iter(owners.values()))
        if platform is CANVAS and first.folder != parsed.folder:  # Its downloads are flat.
            other = first
        if (other.name, other.folder) != (parsed.name, parsed.folder):
            raise CourseError(
                f"These names look like {platform.name}'s, but one download would not hold both "
                f"{other.folder}/{other.prefix} and {parsed.folder}/{parsed.prefix}. Import one "
                f"download at a time, as the platform made it. {RENAME}"
            )


def _drop_title(parsed_names: ParsedNames, known: Collection[str]) -> ParsedNames:
    """Blackboard writes TITLE_USER, and both may hold `_`. A receipt shows the join, and so do
    two users whom we know. One could be the end of another's name, as lee is of j_lee."""
    names: dict[str, str] = {}
    for entry, parsed in parsed_names.items():
        if parsed.file == ".txt":
            names.update(_receipt(entry))
    heads = {parsed.id for parsed in parsed_names.values()}
    shared = os.path.commonprefix(list(heads))
    titles = [shared[: cut + 1] for cut, letter in enumerate(shared) if letter == "_"]

    def is_proven(title: str) -> bool:
        users = {head.removeprefix(title) for head in heads}
        enough = 1 if title == titles[0] else 2
        return len(titles) == 1 or bool(users & names.keys()) or len(users & {*known}) >= enough

    if (title := next(filter(is_proven, titles), None)) is None:
        raise CourseError(
            f"Cannot tell where the title ends and the user begins in {min(heads)}. Keep "
            f"Blackboard's .txt file beside it, and import one title at a time. {RENAME}"
        )
    return {
        entry: replace(
            parsed,
            id=(user := parsed.id.removeprefix(title)),
            name=names.get(user, ""),
            file=BLACKBOARD_RECEIPT if parsed.file == ".txt" else parsed.file,
        )
        for entry, parsed in parsed_names.items()
    }


def listed_files(attempt: Mapping[str, bytes]) -> int:
    """How many files Blackboard's receipt names, if the attempt has one."""
    receipt = attempt.get(BLACKBOARD_RECEIPT, b"")
    return len(set(re.findall(rb"(?m)^\t[^:\n]++: .{1,300}?_\d{4}(?:-\d\d){5}_(.+)", receipt)))


def _receipt(entry: FileEntry) -> dict[str, str]:
    """User -> name, from a first line such as `Name: Ada Quill (aquill)`."""
    try:
        found = re.match(r".*?: *(.*) \((.+)\)", entry.read()[:300].decode(errors="replace"))
    except Unreadable:
        return {}
    return {found[2]: found[1]} if found else {}
