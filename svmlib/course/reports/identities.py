"""Which rows of different assignments are one student. A name never joins two rows."""

from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from svmlib.course.intake.ledger import Ledger, Person, Submitter
from svmlib.course.intake.platforms import CANVAS, MOODLE, PLAIN
from svmlib.course.intake.roster import Roster
from svmlib.course.marks.standings import Standing
from svmlib.course.marks.status import ClassMarks, StudentMarks

ANONYMOUS = "anon-"


class Identity(NamedTuple):
    id: str
    only_in: str = ""  # The one assignment for which the id is known to hold, if it is not all.


def identified(term: Sequence[ClassMarks]) -> Iterator[tuple[Identity, str, StudentMarks]]:
    """Each row of each assignment, after whose it is and the assignment's name."""
    lasting, roster = _term_roster(class_marks.ledger for class_marks in term)
    rows = [row.standing for class_marks in term for row in class_marks.students]
    known = {
        id for row in rows if row.hand_in or row.person for id in (row.student_id, row.hand_in)
    }
    for class_marks, ids in zip(term, lasting, strict=True):
        name, is_moodle = (
            class_marks.assignment.name,
            bool(class_marks.ledger.by_platform_id(MOODLE.name)),
        )
        for marks in class_marks.students:
            row = marks.standing
            if row.person:
                id = ids.get(row.person.id)
            elif row.hand_in is None and row.student_id in known:
                continue  # nbgrader lists every folder of the term, a team's too, as a student.
            else:
                id = _unlisted_id(row, class_marks.ledger, roster, is_moodle)
            yield Identity(id) if id else Identity(row.student_id, name), name, marks


def _term_roster(ledgers: Iterable[Ledger]) -> tuple[list[dict[str, str]], Roster]:
    """For each assignment, the platform's id -> the lasting id; and everyone, by the latter."""
    people: dict[str, Person] = {}
    by_alias: dict[str, str] = {}
    lasting = []
    for ledger in ledgers:
        ids = {}
        present = {person.student_id.casefold() for person in ledger.roster}
        for person in ledger.roster:
            aliases = [alias.casefold() for alias in person.aliases]
            id = person.id if person.platform == CANVAS.name else person.address
            if person.platform == MOODLE.name and (id or "").casefold() not in people:
                # Their address may have changed, or this worksheet may show only their login.
                earlier = {by_alias[alias] for alias in aliases if alias in by_alias} - present
                id = earlier.pop() if len(earlier) == 1 else id or next(iter(person.aliases), None)
            if id:
                same = people.setdefault(id.casefold(), Person(person.platform, id, "", []))
                same.aliases += aliases
                ids[person.id] = same.id
        by_alias = {alias: id for id, person in people.items() for alias in person.aliases}
        lasting.append(ids)
    return lasting, Roster(list(people.values()))


def _unlisted_id(row: Standing, ledger: Ledger, roster: Roster, is_moodle: bool) -> str | None:
    """The lasting id of a student whom this assignment's roster lacks, if it is known."""
    id = row.student_id
    submitter = ledger.students.get(id, Submitter())
    named = {
        theirs: platform
        for platform, ids in submitter.ids.items()
        for theirs in ids
        if platform not in (MOODLE.name, PLAIN) and not theirs.startswith(ANONYMOUS)
    }
    if len(named) == 1:
        (id,) = named
    elif not submitter.lasting or (is_moodle and id.isdecimal()):
        return None
    if named.get(id) == CANVAS.name or not (fits := roster.fits(id)):
        return id
    return fits[0].id if len(fits) == 1 else None
