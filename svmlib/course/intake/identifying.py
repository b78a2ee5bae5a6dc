"""Gives each id in a download its folder in submitted/, and notes that in the ledger."""

from dataclasses import dataclass
from functools import cached_property

from svmlib.course import CourseError
from svmlib.course.intake.ledger import Ledger, Person, Submitter
from svmlib.course.intake.names import safe_id, unused
from svmlib.course.intake.plain import refuse_unclear_ids
from svmlib.course.intake.platforms import MOODLE, PLAIN, ParsedName
from svmlib.course.intake.roster import Roster, join
from svmlib.course.intake.submitted import SubmittedFolders
from svmlib.course.intake.teams import team_by_member


@dataclass
class FolderNames:
    ledger: Ledger
    submitted: SubmittedFolders
    platform: str
    people: list[Person]  # the rows of the latest gradebook
    plain: bool  # the names are students' ids, whatever they look like

    def assign(self, parsed_names: dict[str, ParsedName], known: set[str]) -> dict[str, str]:
        """The platform's id -> the student's folder, which is also their id in nbgrader."""
        students, folders = self.ledger.students, self.ledger.by_platform_id(self.platform)
        taken = {name.casefold() for name in known}
        roster = Roster(self.people)
        if self.platform == PLAIN and not self.plain:
            is_listed = any(one.ids.keys() - {PLAIN} for one in students.values())
            refuse_unclear_ids(parsed_names, known, folders, roster, is_listed)
        paths = self.submitted.root.glob(f"*/{self.submitted.assignment}")
        existing = {*students, *(path.parent.name for path in paths)}
        # A row of the gradebook, or a team, has one folder under whatever name its work comes.
        matched = join(self.ledger, self.people, existing)
        by_row = {row.id: name for name, rows in matched.items() for row in rows}
        team_of = team_by_member(self.ledger, roster)
        # An upload keeps its number when Canvas stops, or starts, hiding the names.
        by_serial = {a.serial: id for id, s in students.items() for a in s.attempts if a.serial}
        for id, parsed in parsed_names.items():
            if id not in folders:
                rows = roster.owners(id, Submitter({self.platform: [id]}, parsed.name))
                address = rows[0].address if len(rows) == 1 and self.platform != PLAIN else None
                name = safe_id(address or (parsed.name if len(rows) > 1 else id))
                uploader = by_serial.get(parsed.serial or 0)
                own = [by_row[row.id] for row in rows if row.id in by_row]
                team = team_of.get(rows[0].id if rows else id)
                mates = {by_row.get(m, m) for m in team_of if team_of[m] == team} if team else set()
                shared = self._team_folder(mates)
                is_teams = shared and parsed.serial and parsed.name == students[shared].name
                if uploader and students[uploader].lasting != parsed.lasting:
                    name = uploader
                elif shared and (is_teams or self.platform == PLAIN):
                    name = shared
                elif own and name not in existing:
                    name = own[0]
                elif name not in known or self.platform in students.get(name, Submitter()).ids:
                    name = unused(name, taken)
                is_listed_as_other = roster.find(id) and not rows
                self._refuse_second_platform(name, roster.platform if is_listed_as_other else "")
                taken.add(name.casefold())
                students.setdefault(name, Submitter(lasting=parsed.lasting or bool(address)))
                students[name].ids.setdefault(self.platform, []).append(id)
                folders[id] = name
            students[folders[id]].name = parsed.name or students[folders[id]].name
        return folders

    def _refuse_second_platform(self, name: str, listed_on: str) -> None:
        """`listed_on` is the platform whose gradebook has this id for somebody else, if any."""
        ledgers = [self.ledger, *(self._other_ledgers if name.isdecimal() else ())]
        students = [one.students[name] for one in ledgers if name in one.students]
        platforms = {listed_on}.union(*(one.ids for one in students if one.lasting))
        others = platforms - {self.platform, PLAIN, ""}
        if others and self.platform != PLAIN:
            raise CourseError(
                f"{name} is an id on {min(others)}, and may be somebody else on {self.platform}. "
                "Nothing was imported. If it is one student, grade their file as a mailed one, "
                "named after their id. If the first download was wrong, use svmcourse undo."
            )

    @cached_property
    def _other_ledgers(self) -> list[Ledger]:
        """Those of the term, unless this platform's numbers hold for one assignment only."""
        return [] if self.platform == MOODLE.name else [one for _, one in self.ledger.of_term()]

    def _team_folder(self, names: set[str]) -> str | None:
        """Which of its members' folders holds the upload that counts for a team, if one does."""
        students = self.ledger.students
        held = [name for name in names & students.keys() if students[name].ids.keys() - {PLAIN}]
        if len(held) > 1 and not all(students[name].serial for name in held):
            return None
        return max(held, key=lambda name: students[name].serial, default=None)
