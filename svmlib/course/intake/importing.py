"""Brings a download into submitted/STUDENT/ASSIGNMENT/, and keeps every attempt.

A kill at any moment loses nothing. Attempts are stored first, then the ledger is replaced in one
step, and only then is submitted/ brought up to the ledger, which the next run can finish.
"""

from collections import Counter, defaultdict
from collections.abc import Collection, Sequence
from contextlib import suppress
from copy import deepcopy
from dataclasses import dataclass, field
from datetime import datetime, timedelta
from pathlib import Path

from svmlib.course import CourseError
from svmlib.course.course import Course
from svmlib.course.intake.answers import answers_in
from svmlib.course.intake.attempts import keep, new_draft
from svmlib.course.intake.download import open_download
from svmlib.course.intake.gradebooks import read_gradebook, read_teams
from svmlib.course.intake.identifying import FolderNames
from svmlib.course.intake.ledger import Attempt, Ledger, Person
from svmlib.course.intake.merging import unzipped, versions, work_digest
from svmlib.course.intake.names import safe_paths
from svmlib.course.intake.ordering import add_attempt, is_unproven_return
from svmlib.course.intake.plain import (
    parse_one_students,
    parse_plain_names,
    refuse_other_readings,
    refuse_unknown_pattern,
)
from svmlib.course.intake.platforms import (
    BRIGHTSPACE,
    MOODLE,
    PLAIN,
    ParsedName,
    ParsedNames,
    listed_files,
    recognise,
)
from svmlib.course.intake.receipts import TIMESTAMP, timestamp_text
from svmlib.course.intake.roster import confirm_time, enrol, with_quiz_ids
from svmlib.course.intake.submitted import SubmittedFolders
from svmlib.course.intake.teams import refuse_moves
from svmlib.course.intake.undo import record_undo
from svmlib.course.intake.unowned import INDEX, brightspace_comments, refuse_unowned
from svmlib.course.repair.folder import FileEntry
from svmlib.course.repair.notebook import Unreadable
from svmlib.course.repair.template import Template
from svmlib.course.terminal import listing, many

MAX_GAP_SECONDS = 3600  # between two files that were downloaded together
MAX_ZIPPING_TIME = timedelta(minutes=10)
LITTER = "left by an editor or the system"
EARLIER = "an earlier attempt, kept in attempts/ (files that no later one replaces still count)"
Files = list[tuple[FileEntry, ParsedName]]


@dataclass
class Importer:
    """One download's import."""

    ledger: Ledger
    submitted: SubmittedFolders
    assignment: str
    replace: bool = False  # its hand-ins count even where later ones were imported
    plain: bool = False  # its names are students' ids, whatever they look like
    people: list[Person] = field(default_factory=list)  # from a gradebook downloaded with it
    platform: str = PLAIN
    outcomes: dict[str, str] = field(default_factory=dict)  # student -> new, updated, ...
    up_to_date: set[str] = field(default_factory=set)  # who is in a download that we had not seen

    def run(self, download: Path, other_assignments: Collection[str] = ()) -> None:
        """Store the download's attempts, and note in the ledger what submitted/ should become."""
        known = {path.name for path in self.submitted.root.glob("*")} | self.ledger.students.keys()
        self.ledger.used, self.ledger.unused = {}, {}
        with open_download(download) as entries:
            parsed_names = self._parse_names(entries, known, download)
            self._refuse_other_assignment(parsed_names, other_assignments, download)
            people = self.people or self.ledger.roster
            names = FolderNames(self.ledger, self.submitted, self.platform, people, self.plain)
            folders = names.assign({parsed.id: parsed for parsed in parsed_names.values()}, known)
            files: dict[str, Files] = defaultdict(list)
            for entry, parsed in parsed_names.items():
                files[folders[parsed.id]].append((entry, parsed))
            dates = sorted(entry.saved for entry in parsed_names)
            for name, own in files.items():
                self._take(name, _by_attempt(own), dates)
        if self.platform == MOODLE.name:
            self._note_download(download)

    def _note_download(self, download: Path) -> None:
        """A download that was saved since we asked for one holds the attempts that we lacked."""
        is_new = (saved := download.stat().st_mtime_ns) not in self.ledger.downloads
        self.ledger.downloads += [saved] * is_new
        stale = ("older",) if is_new or self.replace else ("older", "unchanged")
        self.up_to_date = {name for name, outcome in self.outcomes.items() if outcome not in stale}
        for name in self.up_to_date:
            student = self.ledger.students[name]
            if student.awaited and (attempt := student.latest(MOODLE.name)):
                if self.outcomes[name] == "unchanged":
                    confirm_time(attempt, student.awaited)
                attempt.last_download = max(attempt.last_download, student.awaited)
                student.awaited, student.resubmitted = "", False

    def _parse_names(
        self, entries: list[FileEntry], known: set[str], download: Path
    ) -> ParsedNames:
        usable = [entry for entry in entries if not (entry.is_litter or entry.escapes)]
        people = self.people or self.ledger.roster
        known = known | {id for person in people for id in (person.id, *person.aliases)}
        if not self.plain and (own := parse_one_students(usable, self.assignment, known, download)):
            parsed_names = own
        elif not self.plain and (found := recognise(usable, known)):
            self.platform, parsed_names = found
            parsed_names = with_quiz_ids(parsed_names, people)
        else:
            parsed_names = parse_plain_names(usable, self.assignment, known, download.stem)
            if not self.plain:
                refuse_unknown_pattern(parsed_names, known)
                refuse_other_readings(parsed_names, self.assignment, known, download.stem)
        unowned = [entry for entry in usable if entry not in parsed_names]
        if parsed_names and not self.plain:
            refuse_unowned(unowned, " To leave it out, add --plain." * (self.platform == PLAIN))
        indexes = [e for e in unowned if self.platform == BRIGHTSPACE.name and INDEX.search(e.path)]
        for index in indexes:
            parsed_names |= brightspace_comments(index, parsed_names)
        for entry in entries:
            if entry.escapes:
                self.ledger.unused[entry.path] = "its path leads out of the download"
            elif entry.is_litter:
                self.ledger.unused[entry.path] = LITTER
            elif entry in indexes:
                self.ledger.unused[entry.path] = "only the students' comments were taken from it"
            elif entry not in parsed_names:
                self.ledger.unused[entry.path] = "its name does not say whose hand-in it is"
        if not parsed_names:
            raise CourseError(
                f"{download} holds no hand-ins. Use the platform's own download, or name each "
                "notebook or folder after its student: ada.ipynb or ada/."
                + "".join(f"\n  {name}: {why}" for name, why in [*self.ledger.unused.items()][:10])
            )
        return parsed_names

    def _refuse_other_assignment(
        self, parsed_names: ParsedNames, others: Collection[str], download: Path
    ) -> None:
        def naming(assignment: str) -> int:
            return len(
                {parsed.id for entry, parsed in parsed_names.items() if assignment in entry.path}
            )

        for other in others:
            # One or two students may have uploaded the wrong file; the grader tells us of those.
            if not self.replace and naming(other) > max(2, 2 * naming(self.assignment)):
                raise CourseError(
                    f"Most files in {download} are named {other}, not {self.assignment}. Nothing "
                    "was imported. If it is the right download, add --replace."
                )

    def _take(self, name: str, attempts: list[Files], dates: list[str]) -> None:
        student, place = self.ledger.students[name], self.submitted.path(name)
        before = [*student.attempts]
        placed = student.parts(before[-1]) if before else []
        taken = [add_attempt(student, self._store(name, files, dates)) for files in attempts]
        attempt = taken[-1]
        if not self.replace and is_unproven_return(student, attempt, before):
            raise CourseError(
                f"The files of {name} are those of an attempt that a later one replaced, and only "
                "their dates are new. Nothing was imported. If they are an old copy, leave them "
                "out. If they count, add --replace."
            )
        parts = student.parts(attempt if self.replace else student.attempts[-1])
        is_changed = parts != placed
        if self.replace:
            student.attempts.sort(key=lambda other: other is attempt)
            student.after_mail = False
            whole = [attempt] if self.platform == PLAIN else parts
            self.submitted.plan(name, [one.digest for one in whole])
        elif student.attempts != before or not place.is_dir():
            self.submitted.plan_new_attempts(name, before)
        # Moodle's last download shows what it holds, so only that one can confirm a time.
        is_old = self.platform == MOODLE.name and attempt is not student.latest(MOODLE.name)
        if is_old or attempt not in parts:
            self.outcomes[name] = "older"
        elif not is_changed:
            self.outcomes.setdefault(name, "unchanged")
        else:
            self.outcomes[name] = "updated" if place.is_dir() else "new"
        for files, one in zip(attempts, taken, strict=True):
            for path in (entry.path for entry, _ in files if entry.path not in self.ledger.unused):
                if one in parts:
                    self.ledger.used[path] = name
                else:
                    self.ledger.unused[path] = EARLIER

    def _store(self, name: str, files: Files, dates: list[str]) -> Attempt:
        """Unpack one attempt into a folder named after its content. `dates` are those of all the
        download's files, in order."""
        draft = new_draft(self.ledger)
        draft.mkdir(parents=True)
        lost, contents, saved = [], {}, max(entry.saved for entry, _ in files)
        parsed_names = [parsed for _, parsed in files]
        for (entry, parsed), path in zip(
            files, safe_paths(c.file for c in parsed_names), strict=True
        ):
            is_collected = entry.path.endswith(f"/{self.assignment}/{TIMESTAMP}")
            if path.casefold() == TIMESTAMP and not (self.platform == PLAIN and is_collected):
                self.ledger.unused[entry.path] = "nbgrader would take it for the hand-in time"
                continue
            try:
                content = entry.read()
            except Unreadable as why:
                self.ledger.unused[entry.path] = f"it {why}"
                lost.append(f"{parsed.file} was not imported: it {why}")
                continue
            (draft / path).parent.mkdir(parents=True, exist_ok=True)
            (draft / path).write_bytes(content)
            contents[path] = content
        if (absent := listed_files(contents) - (len(files) - 1)) > 0 and self.platform != PLAIN:
            lost.append(f"the download lacks {many(absent, 'file')} that the receipt lists")
        templates = self.submitted.templates
        return Attempt(
            digest=keep(draft, self.ledger.folder / name),
            platform=self.platform,
            saved=saved,
            serial=max(parsed.serial or 0 for parsed in parsed_names) or None,
            time=parsed_names[0].time if all(parsed.time for parsed in parsed_names) else None,
            late=any(parsed.late for parsed in parsed_names),
            on_time=all(parsed.on_time for parsed in parsed_names),
            prefix=max(parsed.prefix for parsed in parsed_names),
            lost=lost,
            has_notebook=bool(versions(unzipped(contents), templates)),
            answers=answers_in(contents, templates),
            work="" if lost else work_digest(contents),
            first_download=dates[-1],
            last_download=dates[-1],
            uploaded=_upload_date(files, dates),
        )


def _upload_date(files: Files, dates: list[str]) -> str:
    """The files' date, unless most files have it: then it is when the download was made."""
    saved = max((entry.saved for entry, _ in files if "onlinetext" not in entry.path), default="")
    quarter = len(dates) // 4
    first, *_, last = sorted([saved, dates[quarter], dates[-1 - quarter]])
    with suppress(ValueError):  # A zip can hold any date.
        if datetime.fromisoformat(last) - datetime.fromisoformat(first) > MAX_ZIPPING_TIME:
            return saved
    return ""


def _by_attempt(files: Files) -> list[Files]:
    """Oldest first. Attempts that cannot be put in order stay together, for a person to see."""
    names = [parsed for _, parsed in files]
    # One attempt on Canvas has one file for a name or a question, and is late or not as a whole.
    slots = {name.question or name.file for name in names}
    is_several = len(slots) < len(names) or len({name.late for name in names}) > 1
    keys = [name.time or (is_several and name.serial and f"{name.serial:020}") for name in names]
    if not all(keys):
        return [files]
    pairs = list(zip(keys, files, strict=True))
    return [[file for key, file in pairs if key == one] for one in sorted(set(map(str, keys)))]


def import_download(
    course: Course,
    assignment: str,
    download: Path | None,
    roster: Path | None,
    replace: bool,
    *,
    teams: Path | None = None,
    plain: bool = False,
    templates: Sequence[Template] = (),
) -> None:
    ledger = Ledger.load(course.root, assignment)
    submitted = SubmittedFolders(course, assignment, ledger, templates)
    people = read_gradebook(roster).people if roster else []
    if roster and download and people[0].platform == MOODLE.name:
        _refuse_older_worksheet(roster, download)
    submitted.apply()
    hand_ins = course.students_who_handed_in(assignment)
    before = deepcopy(ledger)
    for name in hand_ins:
        text = timestamp_text(course.submitted(assignment, name))
        if text and text not in ledger.timestamps.setdefault(name, []):
            ledger.timestamps[name].append(text)
    if teams:
        listed = read_teams(teams)
        if not replace:
            refuse_moves(ledger, listed, hand_ins)
        ledger.teams = listed
    importer = Importer(ledger, submitted, assignment, replace, plain, people)
    if download and download.resolve() != submitted.root.resolve():
        if course.root.resolve().is_relative_to(download.resolve()):
            raise CourseError(f"{download} holds the course itself. Give a folder of hand-ins.")
        if course.submitted(assignment, "STUDENT") != submitted.path("STUDENT"):
            raise CourseError("Importing needs nbgrader's default directory_structure.")
        importer.run(download, set(course.assignments()) - {assignment})
    if people:
        enrol(ledger, people, {*hand_ins, *importer.outcomes}, importer.up_to_date, replace)
    if download or teams:
        submitted.plan_teams()
    if ledger != before:
        record_undo(before, submitted)
        ledger.save()
        submitted.apply()
    if importer.outcomes:
        print(_summary(importer), flush=True)


def _refuse_older_worksheet(worksheet: Path, download: Path) -> None:
    """Its times could be those of attempts that the download's have replaced."""
    if download.exists() and download.stat().st_mtime - worksheet.stat().st_mtime > MAX_GAP_SECONDS:
        raise CourseError(
            f"{worksheet} was saved over an hour before {download}, so its hand-in times may be "
            "out of date. Nothing was imported. Download the worksheet again."
        )


def _summary(importer: Importer) -> str:
    counts = Counter(importer.outcomes.values())
    source = "" if importer.platform == PLAIN else f" from {importer.platform}"
    unused = [(path, why) for path, why in importer.ledger.unused.items() if why != LITTER]
    if litter := len(importer.ledger.unused) - len(unused):
        unused.append((many(litter, "file"), LITTER))
    lines = [
        f"Read {many(counts.total(), 'hand-in')}{source}: "
        + ", ".join(f"{count} {outcome}" for outcome, count in sorted(counts.items()))
        + "."
    ]
    if counts["older"]:
        lines.append("An older hand-in does not replace a later one unless you add --replace.")
    return "\n".join(lines + listing("Not used", unused))
