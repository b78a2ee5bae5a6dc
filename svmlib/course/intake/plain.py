"""Hand-ins that no platform named: `ada.ipynb`, `ada_ps1_margin.ipynb` or `ada/anything`."""

import os
import re
from collections.abc import Collection
from contextlib import suppress
from pathlib import Path

from svmlib.course import CourseError
from svmlib.course.intake.names import is_hidden
from svmlib.course.intake.platforms import ParsedName, ParsedNames, recognise
from svmlib.course.intake.roster import Roster
from svmlib.course.repair.finding import first_few
from svmlib.course.repair.folder import FileEntry, Folder
from svmlib.course.repair.notebook import Unreadable

WORK = re.compile(r"\.(ipynb(\.json|\.txt)?|zip|py|pdf|html|docx?)$", re.IGNORECASE)
NOTEBOOK = re.compile(r"\.(ipynb|zip$)", re.IGNORECASE)
NOBODY = re.compile(
    r"(copy( of|\d*)|index|readme|submi(tted|ssions)|\(\d+\)|[\W_]"
    r"|(my)?(untitled|homework|hw|assignment|solutions?|answers|notebook)\d{0,2}(?![a-z]))*+",
    re.IGNORECASE,
)
GROUP = re.compile(
    r"(late|on.?time|extensions?|resubmi\w+|regrades?|others?|sec(tion)?[-_ ]?\d*[a-z]?)",
    re.IGNORECASE,
)
# Where a name may end, and a version's begin: ada_new, ada2, adafinal.
NAME_END = re.compile(r"[-_. ]|(?<=[a-z])(v?\d+|final|new|old|late|fixed)$|$", re.IGNORECASE)
NAME_START = re.compile(r"[-_. ]|^(final|new|old|late|fixed)", re.IGNORECASE)  # fixed_ada
# Brackets, a spaced dash, a date, a time, a number among other words, three words, or a version.
MACHINE_MADE = re.compile(
    r"[()]| - |\d\d[-:.]\d\d[-:.]\d|^submission[-_ ]?\d|[-_ ]20\d\d-?[01]\d-?[0-3]\d"
    r"|^(?=(.*?[-_ ]+[^-_ ]){2})(.*[-_ ])?\d{3,}([-_ ]|$)|^[^_]+(_[^_]+){2}"
    r"|[-_. ](v\d+|draft|final|fixed)$|^(copy of|draft|final|fixed)[-_. ]",
    re.IGNORECASE,
)


def parse_plain_names(
    entries: list[FileEntry], assignment: str, known: Collection[str], download: str
) -> ParsedNames:
    """Each file belongs to the student whom the first part of its path names."""
    work = [
        entry.path for entry in entries if WORK.search(entry.path) and not is_hidden(entry.path)
    ]
    named = [path for path in work if "/" in path or _owner(path, assignment)]
    depth = _wrappers(named, assignment, known, download)
    paths = {
        entry: entry.path.split("/", depth)[-1]
        for entry in entries
        if entry.path.count("/") >= depth
    }
    owners = {entry: _owner(path, assignment) for entry, path in paths.items()}
    students = {*owners.values(), *known} - {""}
    for entry, path in paths.items():  # Beside ada.ipynb, ada.txt is hers too.
        if not owners[entry] and (stem := _owner(f"{Path(path).stem}/", assignment)) in students:
            owners[entry] = "" if "/" in path else stem
    return {
        entry: ParsedName(
            owner,
            path.split("/", 1)[-1].removeprefix(f"{assignment}/"),
            folder=entry.path.removesuffix(path),
        )
        for entry, path in paths.items()
        if (owner := owners[entry])
    }


def parse_one_students(
    entries: list[FileEntry], assignment: str, known: Collection[str], download: Path
) -> ParsedNames | None:
    """A zip or folder that is named after a student is theirs. They chose the names inside it."""
    sender = _owner(f"{download.name}/" if download.is_dir() else download.name, assignment)
    others = {name.casefold() for name in known}
    if sender.casefold() not in others or [entry.path for entry in entries] == [download.name]:
        return None
    others.remove(sender.casefold())
    notebooks = [entry.path for entry in entries if NOTEBOOK.search(entry.path)]
    named = {_owner(f"{WORK.sub('', p)}/", assignment) for one in notebooks for p in one.split("/")}
    if recognise(entries, known) or any(name.casefold() in others for name in named):
        raise CourseError(
            f"{download.name} is named after a student, but its files may be other students'. "
            f"Nothing was imported. If it is {sender}'s work, rename the files in it. If it is a "
            "class's, rename it."
        )
    return {entry: ParsedName(sender, entry.path) for entry in entries}


def refuse_unknown_pattern(parsed_names: ParsedNames, known: Collection[str]) -> None:
    """Another platform's names may stand for attempts, or hold times that we would not see."""
    odd = [
        entry.path
        for entry, parsed in parsed_names.items()
        if parsed.id not in known
        and (
            MACHINE_MADE.search(parsed.id[:200])
            or (" - " in parsed.file and _is_loose(entry, parsed))
        )
    ]
    if odd:
        raise CourseError(
            f'"{odd[0]}" is named neither by Canvas, Moodle, Blackboard or Brightspace, '
            "nor by a student's id alone. Nothing was imported. Name each notebook "
            "or folder after its student: ada.ipynb or ada/. If the names are ids, add --plain."
        )


def refuse_other_readings(
    parsed_names: ParsedNames, assignment: str, known: Collection[str], download: str
) -> None:
    """A folder or zip may be a student, a group of them, or one student's version."""
    work = {entry: parsed for entry, parsed in parsed_names.items() if not is_hidden(entry.path)}
    ids = {parsed.id for parsed in work.values()}
    folders: dict[str, set[str]] = {}  # Whom else its notebooks are named after, or "".
    for entry, parsed in work.items():
        if not _is_loose(entry, parsed):
            folders.setdefault(parsed.id, set())
            files = [parsed.file]
        else:
            files = [] if parsed.id in known else _zipped_files(entry)
        for file in filter(NOTEBOOK.search, files):
            owner = _owner(file, assignment)
            is_own = owner.casefold().startswith(parsed.id.casefold())
            folders.setdefault(parsed.id, set()).add("" if is_own else owner)
    doubted = {id for id, names in folders.items() if id not in known and names and "" not in names}
    loose = {parsed.id for entry, parsed in work.items() if _is_loose(entry, parsed)}
    real_folders = {parsed.id for entry, parsed in work.items() if not _is_loose(entry, parsed)}
    unclear = [
        id
        for id, names in folders.items()
        if id not in known
        and (
            (loose and id in real_folders)
            or GROUP.fullmatch(id)
            or any(name in known or name in ids for name in names)
            or (id in doubted and (len(names) > 1 or 2 * len(doubted) > len(folders)))
        )
    ]
    unclear += [id for id, names in folders.items() if names and all(n in known for n in names)]
    if ids.isdisjoint(known):
        outer = {part for parsed in work.values() for part in parsed.folder.split("/")}
        unclear += [part for part in outer - {download} if _owner(f"{part}/", assignment)]
    if unclear:
        raise CourseError(
            f'The folder or zip "{min(unclear)}" could be one student, or hold the work of others. '
            f"Nothing was imported. Give every student one file, ada.ipynb, or every student one "
            f"folder, ada/{assignment}.ipynb. Grade a section or late work on its own. To take "
            f"{first_few(sorted(ids))} as students, add --plain."
        )


def refuse_unclear_ids(
    ids: Collection[str],
    known: Collection[str],
    imported: Collection[str],
    roster: Roster,
    is_listed: bool,
) -> None:
    """A name must not fit two students, nearly fit one, or be new to a class that is listed.

    `is_listed` says that a platform's download has named the students.
    """
    for id in ids:
        if len(rows := roster.fits(id)) > 1:
            raise CourseError(
                f'"{id}" could be {rows[0].name} or {rows[1].name}. Nothing was imported. '
                "Name the file after a login or address that only one of them has. If it "
                "is for the folder of that name in submitted/, add --plain."
            )
    new = [id for id in ids if not (id in known or id in imported or roster.find(id))]
    are_ids = all(id.isdecimal() or "@" in id for id in new)
    is_closed = roster.platform or (is_listed and not are_ids)
    spellings: dict[str, set[str]] = {}
    for name in (*known, *new):
        spellings.setdefault(name.casefold(), set()).add(name)
    for name in sorted(new):
        stems = [name[: cut.start()] for cut in NAME_END.finditer(name)]
        stems += [name[cut.end() :] for cut in NAME_START.finditer(name)]
        near = {one for stem in stems for one in spellings.get(stem.casefold(), ())} - {name}
        if near or is_closed:
            guess = f' It may be "{min(near)}".' if near else ""
            raise CourseError(
                f'"{name}" is no known student.{guess} Nothing was imported. Name the file or '
                "folder after the student's id. If this is a new student, add --plain."
            )


def _zipped_files(entry: FileEntry) -> list[str]:
    """The paths in a zip, less a folder that holds them all."""
    paths: list[str] = []
    if entry.path.lower().endswith(".zip"):
        with suppress(Unreadable):
            paths = [p for p in Folder({".zip": entry.read()}).unzipped().files if "/." not in p]
    depth = len(os.path.commonprefix([path.split("/")[:-1] for path in paths]))
    return [path.split("/", depth)[-1] for path in paths if depth]


def _is_loose(entry: FileEntry, parsed: ParsedName) -> bool:
    """Whether the file's own name, not a folder's, says whose it is."""
    return "/" not in entry.path.removeprefix(parsed.folder)


def _owner(path: str, assignment: str) -> str:
    top, inside, _ = path.partition("/")
    if top.startswith(".") or not (inside or WORK.search(top)):
        return ""
    titles = "[-_ ]".join(words := [*map(re.escape, assignment.split("_"))]) + f"|{words[0]}"
    stem = top if inside else WORK.sub("", top)
    owner = re.sub(rf"(?:^|[-_ ]+)(?:{titles})(?:-\d\d?$|[-_ ]+|$)", " ", stem, flags=re.I).strip()
    return "" if NOBODY.fullmatch(owner) else owner


def _wrappers(paths: list[str], assignment: str, known: Collection[str], download: str) -> int:
    """How many folders, each inside the last, hold the whole class rather than one student."""
    shared = os.path.commonprefix([path.split("/")[:-1] for path in paths])
    owners = {path: _owner(path.split("/", len(shared))[-1], assignment) for path in paths}
    with_notebooks = {owner for path, owner in owners.items() if NOTEBOOK.search(path)}
    # A module says nothing of whose folder this is. Nor does a document beside `ps2.ipynb`.
    with_files = {owner for path, owner in owners.items() if not path.endswith(".py")}
    inside = (with_notebooks if "" in with_notebooks else with_files or {*owners.values()}) - {""}
    names = [_owner(f"{folder}/", assignment) for folder in shared]
    if len(inside) > 1 and not any(name in known for name in names):
        return len(shared)
    # There is one student, and the folders or the file may each be their name.
    names.append(min(inside, default=""))
    return max(
        range(len(names)),
        key=lambda depth: (names[depth] in known, names[depth] != "", names[depth] != download),
    )
