"""`svmcourse grade` and `svmcourse undo`, from the download to the reports."""

from pathlib import Path

from nbgrader.utils import rmtree

from svmlib.course import CourseError
from svmlib.course.course import Course
from svmlib.course.grading.batch import GradeRun, grade_class
from svmlib.course.intake.importing import import_download
from svmlib.course.intake.ledger import Ledger
from svmlib.course.intake.undo import undo_import
from svmlib.course.marks.deadlines import read_deadline
from svmlib.course.marks.gradebook import AssignmentMarks
from svmlib.course.marks.status import ClassMarks, Status, read_marks
from svmlib.course.reports.writing import late_work, outdated_marks, write_reports
from svmlib.course.sandbox.launcher import Launcher
from svmlib.course.scoring.assignment import load_assignment
from svmlib.course.terminal import listing, many, points, shown


def grade(
    course: Course,
    name: str,
    download: Path | None = None,
    roster: Path | None = None,
    *,
    replace: bool = False,
    force: bool = False,
    teams: Path | None = None,
    plain: bool = False,
    launcher: Launcher | None = None,
) -> None:
    read_deadline(course.root, name, course.assignments())  # A typo stops us before the wait.
    assignment = load_assignment(course, name)
    import_download(
        course,
        name,
        download,
        roster,
        replace,
        teams=teams,
        plain=plain,
        templates=assignment.templates,
    )
    if not course.students_who_handed_in(name):
        raise CourseError(
            f"There are no hand-ins, such as {course.submitted(name, 'STUDENT')}. "
            f"Give the platform's download: svmcourse grade {name} submissions.zip"
        )
    _withdraw_undone(course, name)
    run = grade_class(course, assignment, force=force, launcher=launcher)
    report(course, run, read_marks(course, assignment))


def undo(course: Course, name: str) -> None:
    read_deadline(course.root, name, course.assignments())
    assignment = load_assignment(course, name)
    restored, removed = undo_import(course, name)
    changes = [(student, "has their earlier hand-in again") for student in restored]
    changes += [(student, "has no hand-in again") for student in removed]
    print(f"Took back the last import of {name}.", *listing("Changed", changes), sep="\n")
    _withdraw_undone(course, name)
    report(course, grade_class(course, assignment), read_marks(course, assignment))


def _withdraw_undone(course: Course, name: str) -> None:
    """Remove the marks of hand-ins that an undo took away, even if that undo was killed."""
    ledger = Ledger.load(course.root, name)
    current = {*ledger.students, *course.students_who_handed_in(name)}
    imported = {path.name for path in ledger.folder.glob("[!.]*") if path.is_dir()}
    if undone := {s for s in imported - current if course.autograded(name, s).exists()}:
        with course.gradebook() as book:
            AssignmentMarks(book, name).withdraw(undone)
        for folder in (at(name, s) for s in undone for at in (course.feedback, course.autograded)):
            if folder.exists():
                rmtree(str(folder))


def report(course: Course, run: GradeRun, class_marks: ClassMarks, remark: str = "") -> None:
    """Write the reports, give Formgrader the roster's names, and say what needs a person."""
    write_reports(course, class_marks, remark)
    with course.gradebook() as book:
        names = {one.student_id: one.name for one in class_marks.students if one.standing.person}
        AssignmentMarks(book, class_marks.assignment.name).add_names(names)

    changes = [
        (one.label, f"{change}; the total is now {points(one.final_score)}")
        if one.status is Status.GRADED
        else (one.label, change)
        for one in class_marks.students
        if (change := run.changes.get(one.standing.hand_in or ""))
    ]
    by_status = {status: class_marks.with_status(status) for status in Status}
    counts = ", ".join(f"{len(rows)} {status}" for status, rows in by_status.items() if rows)
    flagged = by_status[Status.NEEDS_ATTENTION]
    reports = course.reports(class_marks.assignment.name)
    lines = [
        f"\n{class_marks.assignment.name}: ran {many(len(run.graded), 'hand-in')}, "
        f"{len(run.unchanged)} unchanged.",
        f"Status: {counts or 'no hand-ins'}.",
        *listing("Changed scores from the tests", changes),
        *late_work(
            [one for one in class_marks.students if one.status is not Status.NEEDS_ATTENTION]
        ),
        *outdated_marks(class_marks.students),
        *listing("Needs a person", [(one.label, "; ".join(one.attention)) for one in flagged]),
        *(
            f"\nWarning: {text} Ignore this if they have yet to hand in."
            for text in class_marks.unknown_ids
        ),
        "",
    ]
    waiting = (one for row in by_status[Status.NEEDS_MARKING] for one in row.exercises)
    if any(one.by_hand and one.score is None for one in waiting):
        lines.append(
            f"Mark the written answers: svmcourse mark {class_marks.assignment.name} --markers NAME"
        )
    lines.append(f"Class report: {shown(reports / 'report.html')}")
    lines.append(f"Marks:        {shown(reports / 'grades.csv')}")
    print("\n".join(lines))
