"""Takes back imports, the last one first. Every attempt stays in attempts/."""

from dataclasses import replace

from svmlib.course import CourseError
from svmlib.course.course import Course
from svmlib.course.intake.ledger import Ledger
from svmlib.course.intake.submitted import SubmittedFolders


def undo_import(course: Course, assignment: str) -> tuple[list[str], list[str]]:
    """Take back the last import that changed anything, or finish an undo that was stopped.

    Returns the hand-ins that went back to an earlier attempt, and those that were removed.
    """
    ledger = Ledger.load(course.root, assignment)
    if not ledger.undoing:
        if not (ledger.imports and ledger.undo_file.is_file()):
            raise CourseError(f"There is no import of {assignment} to take back.")
        undone = ledger.students
        ledger = replace(ledger.read(ledger.undo_file), timestamps=ledger.timestamps)
        for name in undone.keys() & ledger.students.keys():
            was_late = any(attempt.late for attempt in undone[name].attempts)
            ledger.students[name].late_undone = was_late or undone[name].late_undone
        ledger.save()
    changes = sorted(ledger.pending.items())
    SubmittedFolders(course, assignment, ledger).apply()
    return [name for name, kept in changes if kept], [name for name, kept in changes if not kept]


def record_undo(before: Ledger, submitted: SubmittedFolders) -> None:
    """If an import changes anything, keep `before` with the steps that lead back to it."""
    after = submitted.ledger
    if after.pending or _facts(before) != _facts(after):
        steps = {name: submitted.back_up(name) for name in after.pending}
        after.imports += 1
        replace(before, pending=steps, undoing=True).save(after.undo_file)


def _facts(ledger: Ledger) -> object:
    """All that marks depend on. A second download of the same hand-ins changes none of it."""
    students = {
        name: (one.ids, one.awaited, [(a.digest, a.time, a.late, a.on_time) for a in one.attempts])
        for name, one in ledger.students.items()
    }
    return students, ledger.roster, ledger.teams
