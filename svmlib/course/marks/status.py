"""A class's marks as they stand, and the one decision of whether a mark is final.

Nothing here is stored, so a new hand mark or extension shows at once, with no regrade.
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, replace
from enum import StrEnum

from svmlib.course.course import Course
from svmlib.course.flags import Flag, FlagCode
from svmlib.course.intake.ledger import Ledger
from svmlib.course.marks.gradebook import AssignmentMarks, Key
from svmlib.course.marks.hand_marks import Mark, basis_of
from svmlib.course.marks.record import Records, read_records, why_stale
from svmlib.course.marks.shares import Place, Share, read_shares
from svmlib.course.marks.standings import Standing, standings
from svmlib.course.repair.template import SourceCell
from svmlib.course.scoring.assignment import Assignment
from svmlib.course.scoring.results import CellResult

FOR_THE_MARKER = frozenset({FlagCode.UNMARKED, FlagCode.MARK_OUTDATED})


class Status(StrEnum):
    GRADED = "graded"
    NEEDS_MARKING = "needs_marking"
    NEEDS_ATTENTION = "needs_attention"
    MISSING = "missing"


def decide(handed_in: bool, flags: Iterable[Flag]) -> Status:
    """A mark is final only when no flag is open."""
    codes = {flag.code for flag in flags}
    if codes - FOR_THE_MARKER:
        return Status.NEEDS_ATTENTION
    if not handed_in:
        return Status.MISSING
    return Status.NEEDS_MARKING if codes else Status.GRADED


@dataclass(frozen=True, slots=True)
class ExerciseMarks:
    """What the tests found in one cell, with what a person made of it."""

    name: str
    notebook: str
    cell: str
    by_hand: bool
    result: CellResult
    mark: Mark
    comment: str = ""
    shares: tuple[Share, ...] = ()  # The markers of this version of the answer.

    @property
    def dispute(self) -> str:
        """Who gave what, while a marker's mark differs from the gradebook's. Otherwise ""."""
        by_hand = self.mark.by_hand
        given = {share.marker: share.score for share in self.shares if share.stands(by_hand)}
        if all(score == by_hand for score in given.values()):
            return ""
        parts = [f"{marker} gave {score:g}" for marker, score in given.items()]
        parts += [] if by_hand is None else [f"the gradebook has {by_hand:g}"]
        return f"for {self.name}, {', '.join(parts)}"

    @property
    def score(self) -> float | None:
        is_outdated = self.mark.is_open and self.mark.outdated is not None
        return None if is_outdated or self.dispute else self.mark.score

    @property
    def is_overridden(self) -> bool:
        return self.mark.auto is not None and self.mark.by_hand not in (None, self.mark.auto)

    def open_flags(self) -> Iterator[Flag]:
        mark, maximum = self.mark, self.result.max_score
        if mark.is_open:
            yield from self.result.flags
        if self.dispute:
            yield Flag(FlagCode.UNMARKED, f"markers disagree: {self.dispute}")
        elif mark.is_open and mark.outdated is not None:
            changed = f"{self.name} or its points have changed since it was given {mark.outdated:g}"
            advice = "" if self.by_hand else "; mark it again in Formgrader"
            yield Flag(FlagCode.MARK_OUTDATED, changed + advice)
        elif mark.is_open and not self.result.flags:
            yield Flag(FlagCode.UNMARKED, f"{self.name} waits to be marked")
        elif not 0 <= (mark.by_hand or 0) <= maximum:
            given = f"{self.name} was given {mark.by_hand:g}, but is out of {maximum:g}"
            yield Flag(FlagCode.MARK_OUT_OF_RANGE, given)


@dataclass(frozen=True, slots=True)
class StudentMarks:
    standing: Standing
    max_score: float
    exercises: tuple[ExerciseMarks, ...] = ()  # Empty if there is no hand-in, or it is stale.
    flags: tuple[Flag, ...] = ()  # Those that are open.
    repairs: tuple[str, ...] = ()

    @property
    def student_id(self) -> str:
        return self.standing.student_id

    @property
    def name(self) -> str:
        return self.standing.name

    @property
    def label(self) -> str:
        is_named = self.name not in ("", self.student_id)
        return f"{self.student_id} ({self.name})" if is_named else self.student_id

    @property
    def status(self) -> Status:
        return decide(self.standing.hand_in is not None, self.flags)

    @property
    def points_so_far(self) -> float | None:
        known = [exercise.score for exercise in self.exercises if exercise.score is not None]
        return round(sum(known), 6) if known or self.status is Status.GRADED else None

    @property
    def score(self) -> float | None:
        """Before any penalty. None while a part, the owner or the time is not known."""
        is_known = all(exercise.score is not None for exercise in self.exercises)
        return self.points_so_far if is_known and not self.standing.flags else None

    @property
    def penalty(self) -> float:
        return round(self.max_score * (self.standing.late.percent or 0) / 100, 4)

    @property
    def final_score(self) -> float | None:
        return None if self.score is None else max(0.0, self.score - self.penalty)

    @property
    def attention(self) -> tuple[str, ...]:
        """Why a person must look."""
        return tuple(flag.message for flag in self.flags if flag.code not in FOR_THE_MARKER)

    @property
    def disputes(self) -> list[str]:
        return [f"markers disagree: {one.dispute}" for one in self.exercises if one.dispute]

    @property
    def outdated(self) -> list[str]:
        return [flag.message for flag in self.flags if flag.code is FlagCode.MARK_OUTDATED]

    @property
    def notes(self) -> tuple[str, ...]:
        """`attention`, then lateness, disputes, hand marks and repairs."""
        overrides = [
            f"{one.name}: a hand mark of {one.mark.by_hand:g} overrides "
            f"the tests' {one.mark.auto:g}"
            for one in self.exercises
            if one.is_overridden and not one.by_hand
        ]
        notes = (*self.attention, *self.standing.notes, *self.disputes, *self.outdated, *overrides)
        return tuple(dict.fromkeys((*notes, *self.repairs)))


@dataclass(frozen=True)
class ClassMarks:
    assignment: Assignment
    students: list[StudentMarks]
    ledger: Ledger
    unknown_ids: list[str]  # A sentence for each unknown student in deadlines.toml.

    def with_status(self, status: Status) -> list[StudentMarks]:
        return [student for student in self.students if student.status is status]

    def by_hand_in(self) -> dict[str, list[StudentMarks]]:
        """The students who get each hand-in's marks: one, or a team."""
        owners = defaultdict(list)
        for student in self.students:
            if student.standing.hand_in is not None:
                owners[student.standing.hand_in].append(student)
        return dict(owners)


def read_marks(course: Course, assignment: Assignment, ledger: Ledger | None = None) -> ClassMarks:
    ledger = ledger or Ledger.load(course.root, assignment.name)
    with course.gradebook() as book:
        stored = AssignmentMarks(book, assignment.name)
        marks, comments, names = stored.marks(), stored.comments(), stored.names()
        shares = read_shares(book.db, assignment.name)
    hand_ins = {*course.students_who_handed_in(assignment.name), *marks}
    hand_ins -= set(course.excluded_students())
    rows, unknown_ids = standings(course, assignment.name, ledger, sorted(hand_ins), names)
    students = []
    for standing in rows:
        row = StudentMarks(standing, assignment.max_score, flags=standing.flags)
        if (hand_in := standing.hand_in) is not None:
            records = read_records(course, assignment, hand_in)
            if stale := why_stale(course, assignment, hand_in, records, marks[hand_in]):
                flag = Flag(FlagCode.STALE, f"{stale}; run svmcourse grade {assignment.name}")
                row = replace(row, flags=(flag, *row.flags))
            else:
                own = marks[hand_in], comments[hand_in]
                exercises = tuple(_exercises(assignment, hand_in, records, *own, shares))
                flags = [flag for exercise in exercises for flag in exercise.open_flags()]
                row = replace(
                    row,
                    exercises=exercises,
                    flags=tuple(dict.fromkeys((*flags, *row.flags))),
                    repairs=tuple(text for record in records.values() for text in record.repairs),
                )
        students.append(row)
    return ClassMarks(assignment, students, ledger, unknown_ids)


def _exercises(
    assignment: Assignment,
    hand_in: str,
    records: Records,
    marks: Mapping[Key, Mark],
    comments: Mapping[Key, str],
    shares: Mapping[Place, list[Share]],
) -> Iterator[ExerciseMarks]:
    for template in assignment.templates:
        notebook, marked = (template.name, [cell for cell in template.cells if cell.is_marked])
        # A comment is on an answer, and goes with the first marks that follow it.
        said: dict[SourceCell, list[str]] = {cell: [] for cell in marked}
        following = marked[-1:]
        for cell in reversed(template.cells):
            following = [cell] if cell.is_marked else following
            if following and (notebook, cell.name) in comments:
                said[following[0]].insert(0, comments[notebook, cell.name])
        for cell in marked:
            result = records[notebook].cells[cell.name]
            versions = shares.get((hand_in, notebook, cell.name), ())
            yield ExerciseMarks(
                name=cell.checks[0] if len(cell.checks) == 1 else cell.name,
                notebook=notebook,
                cell=cell.name,
                by_hand=not cell.is_test,
                result=result,
                mark=marks[notebook, cell.name],
                comment="\n\n".join(said[cell]),
                shares=tuple(one for one in versions if one.basis == basis_of(result)),
            )
