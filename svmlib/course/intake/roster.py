"""Joins the rows of a platform's gradebook to the hand-ins. A person's name never makes a match."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Collection
from dataclasses import replace
from datetime import datetime, timedelta
from posixpath import basename

from svmlib.course import CourseError
from svmlib.course.intake.ledger import Attempt, Ledger, Person, Submitter
from svmlib.course.intake.platforms import CANVAS, MOODLE, ParsedNames
from svmlib.course.intake.times import iso_time

MAX_ZONE_GAP = timedelta(hours=14)  # between the clock of a zip and that of a worksheet


class Roster:
    """A gradebook's rows, by everything that a hand-in may be called."""

    def __init__(self, people: list[Person]) -> None:
        self.platform = people[0].platform if people else ""
        self._by_id = {person.id: person for person in people}
        self._by_alias: dict[str, dict[str, Person]] = defaultdict(dict)
        self._by_group: dict[str, dict[str, list[Person]]] = defaultdict(lambda: defaultdict(list))
        for person in people:
            for alias in map(str.casefold, (person.id, *person.aliases)):
                self._by_alias[alias][person.id] = person
                self._by_alias[alias.partition("@")[0]][person.id] = person
            for group in person.groups:
                self._by_group[_in_file_name(group)][group].append(person)

    def fits(self, id: str) -> list[Person]:
        """Each row with this id, login or e-mail address."""
        return list(self._by_alias.get(id.casefold(), {}).values())

    def find(self, id: str) -> Person | None:
        """The row that fits, if only one does."""
        return rows[0] if len(rows := self.fits(id)) == 1 else None

    def owners(self, hand_in: str, submitter: Submitter) -> list[Person]:
        """The row of the student whose hand-in this is, or a row for each member of a team."""
        if not (theirs := submitter.ids.get(self.platform)):
            # One platform's number for a student may be another's for somebody else.
            if not (row := self.find(hand_in)):
                return []
            is_foreign = submitter.ids.keys() & {CANVAS.name, MOODLE.name}
            is_named = _is_named(submitter.name, row)
            return [] if hand_in.isdecimal() and (is_foreign or not is_named) else [row]
        rows = [self._by_id[id] for id in theirs if id in self._by_id]
        if self.platform != MOODLE.name:
            return rows
        # The number in a team's folder is the group's, and may be any participant's too.
        teams = list(self._by_group.get(_in_file_name(submitter.name), {}).values())
        namesakes = [row for row in rows if name_words(row.name) == name_words(submitter.name)]
        if len(teams) == 1 and (not namesakes or namesakes[0] in teams[0]):
            return teams[0]
        return namesakes if teams else [row for row in rows if _is_named(submitter.name, row)]

    def contradicts(self, submitter: Submitter) -> bool:
        """Whether the row with this submitter's number bears another name."""
        ids = submitter.ids.get(self.platform, [])
        rows = [self._by_id[id] for id in ids if id in self._by_id]
        if self.platform == CANVAS.name:  # Its ids are sure, so a name may have changed in part.
            name = "".join(name_words(submitter.name))
            rows = [r for r in rows if not any(w in name for w in name_words(r.name) if len(w) > 2)]
        return not all(_is_named(submitter.name, row) for row in rows)


def _is_named(name: str, person: Person) -> bool:
    """Whether the name in a download could be this person's, as platforms clean and order it."""
    ours, theirs = name_words(name), name_words(person.name)
    return (
        ours == name_words(person.pseudonym)
        or all(word in "".join(ours) for word in theirs)
        or {*ours} <= {*theirs}
    )


def join(
    ledger: Ledger, people: list[Person], hand_ins: Collection[str]
) -> dict[str, list[Person]]:
    """Hand-in -> the rows of its owners, for each that has any."""
    roster = Roster(people)
    fits = {name: roster.owners(name, ledger.students.get(name, Submitter())) for name in hand_ins}
    return {name: rows for name, rows in fits.items() if rows}


def enrol(
    ledger: Ledger,
    people: list[Person],
    hand_ins: Collection[str],
    up_to_date: Collection[str] = (),
    may_regroup: bool = False,
) -> None:
    """Remember a gradebook's rows and times. `up_to_date` were downloaded with it."""
    fits, platform = join(ledger, people, hand_ins), people[0].platform
    _refuse_another_class(ledger, people, hand_ins, fits)
    earlier = join(ledger, ledger.roster, hand_ins)
    if not may_regroup:
        _refuse_new_teams(earlier, fits, people)
    roster = {person.id: person for person in people}
    if earlier.keys() - fits.keys():  # It is for one section.
        roster = {old.id: old for old in ledger.roster if old.platform == platform} | roster
    ledger.roster = list(roster.values())
    times = {
        name: max(stated)
        for name, rows in fits.items()
        if (stated := [row.time for row in rows if row.time and iso_time(row.time)])
    }
    first = min(times.values(), default="")
    for name, time in times.items():
        if name in ledger.students:
            _date_attempt(ledger.students[name], time, first, name in up_to_date)


def _refuse_another_class(
    ledger: Ledger, people: list[Person], hand_ins: Collection[str], fits: dict[str, list[Person]]
) -> None:
    platform = people[0].platform
    ours, theirs = _numbering(ledger.roster), _numbering(people)
    if any(theirs.get(address, number) != number for address, number in ours.items()):
        raise CourseError(
            "This worksheet numbers the students differently from the last one, so one of them is "
            "for another assignment. Download this assignment's worksheet. If the last one was "
            "wrong, take it back with svmcourse undo."
        )
    if theirs and not ours and not ledger.by_platform_id(platform):  # No folder's number can tell.
        for assignment, other in ledger.of_term():
            if _numbering(other.roster).items() & theirs.items():
                raise CourseError(
                    f"This worksheet is for another assignment, {assignment}. Download this "
                    "assignment's worksheet."
                )
    owners = {row.id for rows in fits.values() for row in rows}
    is_section = len(fits) > 1 and 2 * len(owners) > len(people)
    if hand_ins and 2 * len(fits) <= len(hand_ins) and not is_section:
        others = sorted(set(hand_ins) - fits.keys())
        raise CourseError(
            f"Only {len(fits)} of the {len(hand_ins)} hand-ins have a row in this {platform} file "
            f"(not {', '.join(others[:3])}), so it is for another course or assignment. Download "
            "this one's, with all its students. They are matched by the platform's id, login or "
            "e-mail address. After anonymous marking, first import the hand-ins again with names."
        )


def _refuse_new_teams(
    earlier: dict[str, list[Person]], fits: dict[str, list[Person]], people: list[Person]
) -> None:
    """A worksheet shows the groups of today, which need not be those that did the work."""
    before, after = (
        {row.id: name for name, rows in owners.items() for row in rows if row.groups}
        for owners in (earlier, fits)
    )
    for person in people:
        if person.id in before and before[person.id] != after.get(person.id, before[person.id]):
            raise CourseError(
                f"This worksheet puts {person.name or person.id} in another team than the last one "
                "did. If they moved after handing in, put their earlier group back in this file. "
                "If the last one was wrong, give this one to svmcourse grade with --roster and "
                "--replace."
            )


def with_quiz_ids(parsed_names: ParsedNames, people: list[Person]) -> ParsedNames:
    """A Canvas quiz writes the id straight after the name, which may itself end in digits."""
    rows = (row for row in people if row.platform == CANVAS.name and row.name[-1:].isdecimal())
    ids = {"".join(name_words(row.name)) + row.id: row.id for row in rows}
    listed, owners = {row.id for row in people if row.platform == CANVAS.name}, {}
    for entry, parsed in parsed_names.items():
        head = "".join(name_words(basename(entry.path).partition("_question_")[0]))
        owners[entry] = replace(parsed, id=(id := ids.get(head, parsed.id)))
        endings = {id[cut:] for cut in range(1, len(id))} & listed
        if parsed.question and endings and id not in listed:
            raise CourseError(
                f"{entry.path} could be from student {id}, whom the gradebook lacks, or from "
                f"{min(endings)}. Nothing was imported. Correct the file's name, or download the "
                "gradebook again."
            )
    return owners


def _numbering(people: list[Person]) -> dict[str, str]:
    """E-mail address -> Moodle's number for that student in one assignment."""
    return {person.address: person.id for person in people if person.address}


def _date_attempt(student: Submitter, time: str, first: str, is_up_to_date: bool) -> None:
    """Give a worksheet's time to the last attempt, unless it may be for one that we lack."""
    if not (attempt := student.latest(MOODLE.name)):
        return
    if any(time <= max(one.time or "", one.checked) for one in student.attempts):
        return  # It is known, or the worksheet is older than the download.
    if attempt.uploaded > (datetime.fromisoformat(time) + MAX_ZONE_GAP).isoformat():
        return  # It is for an attempt that these files have replaced.
    # A zip that is dated before every hand-in in it says nothing of when it was made.
    is_dated = attempt.last_download >= first
    is_in_download = time <= attempt.last_download if is_dated else is_up_to_date
    if is_in_download and (is_up_to_date or not attempt.time):
        confirm_time(attempt, time)
        student.awaited, student.resubmitted = "", False
    else:
        student.awaited = max(student.awaited, time)
        student.resubmitted |= is_dated or bool(attempt.time)


def confirm_time(attempt: Attempt, time: str) -> None:
    """The platform held these files at `time`. If we had them before, their first time stands."""
    if not attempt.time or time <= attempt.first_download:
        attempt.time = time
    attempt.checked = time


def _in_file_name(group: str) -> str:
    return " ".join(re.sub(r"[&<>\"`|':\\/]", "", group).replace("_", " ").split())


def name_words(name: str) -> list[str]:
    unaccented = re.sub(r"[\u0300-\u036f]", "", unicodedata.normalize("NFKD", name.casefold()))
    return re.findall(r"[^\W_]+", re.sub(r"['’/]", "", unaccented))
