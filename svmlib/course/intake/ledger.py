"""What is known about one assignment's hand-ins that the files themselves do not say."""

from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any, NamedTuple

from svmlib.course import CourseError
from svmlib.course.files import read_json, write_json
from svmlib.course.intake.answers import Answers
from svmlib.course.intake.platforms import CANVAS, MOODLE, PLAIN

VERSION = 2


class Upload(NamedTuple):
    """What a platform says of one upload. See `Attempt`."""

    serial: int | None
    time: str | None
    late: bool
    on_time: bool


@dataclass
class Attempt:
    """One version of a hand-in. Its times are on the wall clock, in ISO form."""

    digest: str  # also the name of its folder in attempts/ASSIGNMENT/STUDENT/
    platform: str
    saved: str  # when its files were last changed
    serial: int | None = None
    time: str | None = None  # when it was handed in
    late: bool = False  # the platform says so
    on_time: bool = False  # the platform says so
    prefix: str = ""
    lost: list[str] = field(default_factory=list)  # files that could not be unpacked
    has_notebook: bool = True  # the assignment's
    answers: Answers | None = None
    work: str = ""  # a digest of what the student made, however it was zipped or receipted
    # If the same files came again, `time` and `late` are of the first upload, `serial` of the last.
    first_serial: int | None = None
    last_time: str | None = None
    repeats: list[Upload] = field(default_factory=list)  # each of those uploads
    # Moodle gives times apart from the files. These show which attempt a time is for.
    first_download: str = ""
    last_download: str = ""
    uploaded: str = ""  # `saved`, if that is not just when the download was made
    checked: str = ""  # the latest time in a worksheet that is known to be for these files


def drafts(attempts: list[Attempt]) -> list[Attempt]:
    """Those with the assignment's notebook, or if there is none, with a script to grade."""
    return [a for a in attempts if a.has_notebook] or [a for a in attempts if a.answers is not None]


@dataclass
class Submitter:
    """The student or team behind one folder of submitted/."""

    ids: dict[str, list[str]] = field(default_factory=dict)  # platform -> what it calls them
    name: str = ""
    lasting: bool = True  # their id is the same in every assignment
    attempts: list[Attempt] = field(default_factory=list)  # oldest first
    awaited: str = ""  # a time in a worksheet that may be for an attempt that we lack
    resubmitted: bool = False  # it is for such an attempt
    after_mail: bool = False  # their last upload was imported after a mailed notebook
    # An undo took back an upload that was marked late. This outlasts the undo, as history.
    late_undone: bool = field(default=False, compare=False)

    @property
    def uploads(self) -> list[Attempt]:
        """The attempts that have a time of their own. A file sent by mail only mends an upload."""
        return [attempt for attempt in self.attempts if attempt.platform != PLAIN] or self.attempts

    @property
    def serial(self) -> int:
        """The number of their last upload to Canvas, or 0."""
        return max((attempt.serial or 0 for attempt in self.attempts), default=0)

    def parts(self, last: Attempt) -> list[Attempt]:
        """The attempts that count with `last`: the latest with a notebook, and each with none."""
        history = self.attempts[: self.attempts.index(last) + 1]
        main = next((one for one in reversed(history) if one.has_notebook), None)
        return [one for one in history if one is main or not one.has_notebook] if main else [last]

    def latest(self, platform: str) -> Attempt | None:
        return next((a for a in reversed(self.attempts) if a.platform == platform), None)


@dataclass
class Person:
    """A row of the platform's gradebook. A time is in ISO form, or as written if unreadable."""

    platform: str
    id: str
    name: str
    aliases: list[str]
    time: str | None = None
    extension: str | None = None  # their own due time
    groups: list[str] = field(default_factory=list)  # the cells that may name their team
    pseudonym: str = "Participant"  # Moodle's name for everyone, in blind marking
    unsubmitted: bool = False  # Moodle holds nothing of theirs, or only a draft
    has_text: bool = False  # they typed into Moodle's own text box

    @property
    def address(self) -> str | None:
        """Moodle numbers its students afresh in each assignment, so the e-mail is their id."""
        addresses = (alias for alias in self.aliases if "@" in alias)
        return next(addresses, None) if self.platform == MOODLE.name else None

    @property
    def student_id(self) -> str:
        return self.address or self.id


@dataclass
class Ledger:
    folder: Path = Path()  # where it is kept
    students: dict[str, Submitter] = field(default_factory=dict)
    roster: list[Person] = field(default_factory=list)
    teams: dict[str, list[str]] = field(default_factory=dict)  # team -> its members' ids
    unused: dict[str, str] = field(default_factory=dict)  # file -> why, in the last download
    used: dict[str, str] = field(default_factory=dict)  # file -> student, in the last download
    downloads: list[int] = field(default_factory=list)  # when each was saved, to know it again
    timestamps: dict[str, list[str]] = field(default_factory=dict)  # all seen, from the exchange
    # Student -> the folder in attempts/ that has yet to go into submitted/, or None to remove it.
    pending: dict[str, str | None] = field(default_factory=dict)
    undoing: bool = False  # what is pending takes back an import
    imports: int = 0  # how many can be taken back

    @classmethod
    def load(cls, root: Path, assignment: str) -> "Ledger":
        folder = root / "attempts" / assignment
        path = folder / "ledger.json"
        return cls(folder).read(path) if path.exists() else cls(folder)

    def read(self, path: Path) -> "Ledger":
        """The state of this ledger that `path` holds."""
        try:
            return replace(read_json(path, Ledger, VERSION, _migrate), folder=self.folder)
        except ValueError as error:
            raise CourseError(
                f"{path} is damaged ({error}). Restore it, or delete it and import the downloads "
                "again, oldest first. Marks are not kept in it."
            ) from None

    def of_term(self) -> Iterator[tuple[str, "Ledger"]]:
        """Each assignment's name and stored ledger, this one's included."""
        for path in self.folder.parent.glob("*/ledger.json"):
            yield path.parent.name, self.read(path)

    def save(self, path: Path | None = None) -> None:
        data = {name: value for name, value in vars(self).items() if name != "folder"}
        write_json(path or self.folder / "ledger.json", VERSION, data)

    @property
    def undo_file(self) -> Path:
        """Where the ledger is kept as it stood before the last import."""
        return self.folder / ".undo" / f"{self.imports}.json"

    def by_platform_id(self, platform: str) -> dict[str, str]:
        """The platform's id -> ours."""
        return {
            theirs: ours
            for ours, student in self.students.items()
            for theirs in student.ids.get(platform, [])
        }


def _migrate(data: dict[str, Any]) -> None:
    """Version 1 to 2."""
    times = {person["id"]: person["time"] or "" for person in data["roster"]}
    data["pending"] = {}
    for name, student in data["students"].items():
        if student.pop("pending"):
            data["pending"][name] = student["attempts"][-1]["digest"]
        stated = max((times.get(id, "") for id in student["ids"].get(MOODLE.name, [])), default="")
        student["awaited"] = stated if student["resubmitted"] else ""
        for attempt in student["attempts"]:
            attempt["on_time"] = attempt["platform"] == CANVAS.name and not attempt["late"]
            attempt["first_download"] = attempt["last_download"] = attempt["saved"]
            if attempt["time"] and attempt is student["attempts"][-1] and not student["awaited"]:
                attempt["checked"] = stated
