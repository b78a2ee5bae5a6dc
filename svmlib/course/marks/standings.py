"""Who is in the class, whose hand-in is whose, and how late each came."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from svmlib.course.course import Course
from svmlib.course.flags import Flag, FlagCode
from svmlib.course.intake.answers import lacking
from svmlib.course.intake.ledger import Ledger, Person, Submitter, drafts
from svmlib.course.intake.platforms import CANVAS, MOODLE, PLAIN
from svmlib.course.intake.roster import Roster, join
from svmlib.course.intake.teams import Members, listed_teams, team_by_member, upload_name
from svmlib.course.marks.deadlines import FILE, read_deadline
from svmlib.course.marks.lateness import DOWNLOAD_AGAIN, Lateness, arrival_of, lateness, only_entry
from svmlib.course.marks.strays import Strays, refuse_shared

UNSUBMITTED = (
    "the worksheet shows a draft, a reopened attempt or no submission. If it is out of date, "
    f"{DOWNLOAD_AGAIN}. To count the work anyway, name a copy after the student's id, and grade "
    "that file"
)
NO_TEXT = (
    f"the worksheet holds online text that your download lacks: {DOWNLOAD_AGAIN}. Or put the text "
    "in their folder in submitted/, as onlinetext.html"
)
GET_IT_AGAIN = (
    "download it again, or name a copy of their work after the student's id, and grade that file"
)
CHOOSE_ONE = (
    "name a copy of the one that counts after the student's id, and grade it with --replace. It "
    f"has the last upload's time, unless {FILE} gives one"
)
GIVE_TEAMS = (
    "export the group set under People in Canvas, and run svmcourse grade with --teams FILE"
)
NOT_DOWNLOADED = f"handed in, as the worksheet shows, but is not in your download: {DOWNLOAD_AGAIN}"


@dataclass(frozen=True, slots=True)
class Standing:
    """One student, apart from what their work earns."""

    student_id: str
    hand_in: str | None  # The folder in submitted/ whose marks they get. A team shares one.
    name: str = ""
    person: Person | None = None
    late: Lateness = Lateness()
    flags: tuple[Flag, ...] = ()  # About whose the work is, which attempt, and when it came.
    notes: tuple[str, ...] = ()


def standings(
    course: Course,
    assignment: str,
    ledger: Ledger,
    hand_ins: Sequence[str],
    names: Mapping[str, str],
) -> tuple[list[Standing], list[str]]:
    """A row for each student, and a sentence for each entry of deadlines.toml about nobody.

    `names` holds everyone in nbgrader's gradebook.
    """
    deadline = read_deadline(course.root, assignment, course.assignments())
    roster = Roster(ledger.roster)
    owners, doubts = _owners(ledger, roster, hand_ins)
    uploads = _unlisted_teams(ledger, roster, owners)
    unlisted, team_doubts = _team_doubts(ledger, roster.platform == CANVAS.name, uploads)
    doubts = team_doubts | doubts
    extensions = deadline.extensions if deadline else {}
    handed_in = deadline.handed_in if deadline else {}
    refuse_shared([*extensions, *handed_in], roster)
    rows, known, assumed_on_time = list[Standing](), set(), set()
    for hand_in, members in owners.items():
        submitter = ledger.students.get(hand_in, Submitter())
        people = [person for person in members.values() if person]
        ids = _known_as(hand_in, members, ledger, roster)
        known |= {id.casefold() for id in ids}
        for one in people:
            own = [id for id in (one.id, *one.aliases) if id in ids]
            only_entry(extensions, own, "extensions are one student")
        folder = course.submitted(assignment, hand_in)
        arrival = arrival_of(folder, submitter, ledger.timestamps.get(hand_in, ()))
        late = lateness(arrival, deadline, ids, [one.extension for one in people if one.extension])
        is_stated = arrival.time or arrival.on_time or only_entry(handed_in, ids, "handed_in")
        if deadline and deadline.percent_per_day and deadline.others_on_time and not is_stated:
            assumed_on_time.add(hand_in)
        flags = (
            *_flags(submitter, late, doubts.get(hand_in), hand_in in ledger.pending),
            *_worksheet_flags(submitter, people, folder),
        )
        shared = Standing(hand_in, hand_in, submitter.name, late=late, flags=flags)
        rows += _for_each_member(shared, members, names)

    extended = [id for id in extensions if id.casefold() not in known]
    maybe_teams = {hand_in for theirs in uploads.values() for hand_in in theirs}
    rows = [_with_extension_doubt(r, extended) if r.hand_in in maybe_teams else r for r in rows]

    present = {*owners, *(row.student_id for row in rows)}
    absent = {id: Standing(id, None) for id in doubts if id not in present}
    absent |= {row.student_id: row for row in _missing(course, ledger, rows, names)}
    for row in absent.values():
        rows.append(_with_doubt_of_absence(row, doubts.get(row.student_id) or unlisted))
        theirs = (row.person.id, *row.person.aliases) if row.person else ()
        known |= {id.casefold() for id in (row.student_id, *theirs)}

    stray_extensions, stray_times = Strays(extensions, known), Strays(handed_in, known)
    for place, row in enumerate(rows):
        own = [row.student_id, row.name]
        if row.late.percent:  # A gradebook lists everyone, so a stray is then surely a slip.
            doubt = stray_extensions.doubt(own, is_any_likely=bool(ledger.roster))
            rows[place] = _with_owner_doubt(row, doubt)
        elif row.hand_in in assumed_on_time:
            rows[place] = _with_owner_doubt(row, stray_times.doubt(own))
    return rows, stray_extensions.warnings() + stray_times.warnings()


def _known_as(hand_in: str, members: Members, ledger: Ledger, roster: Roster) -> list[str]:
    """All that deadlines.toml may call a hand-in's owners, the usual name first."""
    submitter = ledger.students.get(hand_in, Submitter())
    people = [person for person in members.values() if person]
    ids = [hand_in, *members, *(id for own in submitter.ids.values() for id in own)]
    ids += [id for person in people for id in (person.id, *person.aliases)]
    if len(members) > 1:  # A team has one time, and the latest of its members' due times.
        ids += [submitter.name, *(t for t, own in ledger.teams.items() if {*own} & {*ids})]
    # A Moodle group's number may be that of a participant in another team.
    return [id for id in ids if not people or roster.find(id) in (None, *people)]


def _for_each_member(
    shared: Standing, members: Members, names: Mapping[str, str]
) -> Iterator[Standing]:
    team = f"a team's hand-in, marked as {shared.hand_in}" if len(members) > 1 else ""
    notes = tuple(filter(None, (team, shared.late.note)))
    for id, person in members.items():
        name = (person and person.name) or names.get(id)
        name = name or (shared.name if id == shared.hand_in else "")
        yield replace(shared, student_id=id, name=name, person=person, notes=notes)


def _with_owner_doubt(row: Standing, doubt: str) -> Standing:
    return replace(row, flags=(*row.flags, Flag(FlagCode.OWNER_UNCLEAR, doubt))) if doubt else row


def _with_doubt_of_absence(row: Standing, doubt: str) -> Standing:
    if not doubt and row.person and row.person.time and not row.person.unsubmitted:
        return replace(row, flags=(Flag(FlagCode.ATTEMPT_UNCLEAR, NOT_DOWNLOADED),))
    return _with_owner_doubt(row, doubt)


def _owners(
    ledger: Ledger, roster: Roster, hand_ins: Sequence[str]
) -> tuple[dict[str, Members], dict[str, str]]:
    """Hand-in -> who gets its marks; and hand-in or student -> why that is in doubt."""
    fits, doubts = join(ledger, ledger.roster, hand_ins), {}
    owners: dict[str, Members] = {}
    by_row = defaultdict(list)
    for hand_in in hand_ins:
        rows = fits.get(hand_in, [])
        submitter = ledger.students.get(hand_in, Submitter())
        is_team = len(rows) > 1 or any(submitter.name in row.groups for row in rows)
        owners[hand_in] = {row.student_id if is_team else hand_in: row for row in rows} or {
            hand_in: None
        }
        for row in rows:
            by_row[row.id].append(hand_in)
        if not rows and roster.platform == MOODLE.name and roster.contradicts(submitter):
            doubts[hand_in] = (
                f'the worksheet has no group "{submitter.name}", and another name for this '
                f"number: {DOWNLOAD_AGAIN}"
            )
    for duplicates in (duplicates for duplicates in by_row.values() if len(duplicates) > 1):
        doubts |= dict.fromkeys(
            duplicates,
            f"{' and '.join(duplicates)} are the same student's: take back the later import with "
            "svmcourse undo, and import it again with --roster",
        )
    for team in listed_teams(ledger, hand_ins):
        if team.doubt:
            others = (id for id, row in team.members.items() if not (row and by_row[row.id]))
            doubts |= dict.fromkeys((*team.hand_ins, *others), team.doubt)
        elif team.hand_ins:
            *earlier, last = team.hand_ins
            for name in earlier:  # Canvas put it under another member. It was merged into the last.
                del owners[name]
            listed = [row for row in owners[last].values() if row]
            owners[last] |= {id: row for id, row in team.members.items() if row not in listed}
    return owners, doubts


def _unlisted_teams(
    ledger: Ledger, roster: Roster, owners: Mapping[str, Members]
) -> dict[str, list[str]]:
    """Canvas's hand-ins that are in no team, by the name on them, unless that is a student's."""
    listed = team_by_member(ledger, roster).keys()
    uploads = defaultdict(list)
    for hand_in, submitter in ledger.students.items():
        ids = submitter.ids.get(CANVAS.name)
        if ids and hand_in in owners and listed.isdisjoint(ids):
            name = upload_name(submitter.name)
            if name and (roster.platform != CANVAS.name or roster.contradicts(submitter)):
                uploads[name].append(hand_in)
    return uploads


def _team_doubts(
    ledger: Ledger, has_rows: bool, uploads: Mapping[str, list[str]]
) -> tuple[str, dict[str, str]]:
    """A doubt about all who handed in nothing; and hand-in -> a doubt about it."""
    teams = {*map(upload_name, ledger.teams)}
    absent, doubts = "", dict[str, str]()
    for name in sorted(uploads.keys() - teams):
        who = " and ".join(theirs := uploads[name])
        advice = f"put {who} in a team in the file given to --teams" if teams else GIVE_TEAMS
        if len(theirs) > 1:
            namesakes = "" if has_rows else ". If they are namesakes, add --roster"
            doubts |= dict.fromkeys(theirs, f'{who} handed in as "{name}": {advice}{namesakes}')
        if has_rows:
            absent = absent or f'may be in a team, such as "{name}": {advice}'
    return absent, doubts


def _with_extension_doubt(row: Standing, extended: Sequence[str]) -> Standing:
    """A penalty is not final if one of `extended` may be in this student's team."""
    if not (extended and row.late.percent):
        return row
    doubt = (
        f"may be in a team with {extended[0]}, who has an extension and no hand-in: "
        f"{GIVE_TEAMS}. If there are no teams, add --roster"
    )
    return _with_owner_doubt(row, doubt)


def _worksheet_flags(submitter: Submitter, people: list[Person], folder: Path) -> Iterator[Flag]:
    if not (people and submitter.attempts and submitter.attempts[-1].platform == MOODLE.name):
        return
    if all(person.unsubmitted for person in people):
        yield Flag(FlagCode.ATTEMPT_UNCLEAR, UNSUBMITTED)
    if any(person.has_text for person in people) and not any(folder.glob("**/*onlinetext*")):
        yield Flag(FlagCode.ATTEMPT_UNCLEAR, NO_TEXT)


def _flags(
    submitter: Submitter, late: Lateness, doubt: str | None, pending: bool
) -> Iterator[Flag]:
    if doubt:
        yield Flag(FlagCode.OWNER_UNCLEAR, doubt)
    if submitter.resubmitted:
        again = f"handed in again since your download: {DOWNLOAD_AGAIN}"
        yield Flag(FlagCode.ATTEMPT_UNCLEAR, again)
    elif late.percent is None:
        yield Flag(FlagCode.TIME_UNKNOWN, late.note)
    versions = drafts(submitter.attempts)
    if versions and versions[-1].platform != PLAIN and (now := versions[-1].answers) is not None:
        dropped = {name for one in versions for name in lacking(one.answers or {}, now)}
        if names := ", ".join(sorted(dropped)):
            why = f"the last attempt leaves blank what one in attempts/ answers ({names})"
            yield Flag(FlagCode.ATTEMPT_UNCLEAR, f"{why}: {CHOOSE_ONE}")
    if submitter.after_mail:
        works = {one.work for one in versions[-2:]}
        if len(works) > 1 or late.percent:
            why = "an upload was imported after a mailed notebook"
            yield Flag(FlagCode.ATTEMPT_UNCLEAR, f"{why}: {CHOOSE_ONE}")
    for lost in (lost for attempt in submitter.attempts for lost in attempt.lost):
        yield Flag(FlagCode.ATTEMPT_UNCLEAR, f"{lost}: {GET_IT_AGAIN}")
    if pending:
        yield Flag(FlagCode.STALE, "an import was interrupted: run svmcourse grade again")


def _missing(
    course: Course, ledger: Ledger, present: list[Standing], names: Mapping[str, str]
) -> Iterator[Standing]:
    """Who handed in nothing: from the platform's list, or else from nbgrader's."""
    if ledger.roster:
        matched = {row.person.id for row in present if row.person}
        for person in ledger.roster:
            if person.id not in matched:
                yield Standing(person.student_id, None, person.name, person)
    # An id that holds for one assignment says nothing of who is missing from another.
    elif all(student.lasting for student in ledger.students.values()):
        ledgers = (Ledger.load(course.root, name) for name in course.assignments())
        known = {id: student for each in ledgers for id, student in each.students.items()}
        others = {s for name in course.assignments() for s in course.students_who_handed_in(name)}
        absent = {*names, *others} - {row.student_id for row in present}
        for id in sorted(absent - set(course.excluded_students())):
            if (student := known.get(id, Submitter())).lasting:
                yield Standing(id, None, names.get(id) or student.name)
