"""`svmcourse mark`: take in markers' files, settle disagreements, and share out what waits."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path

from svmlib.course import CourseError
from svmlib.course.course import Course
from svmlib.course.marks.gradebook import AssignmentMarks
from svmlib.course.marks.marker_file import GRADEBOOK, marker_name, read_marker_file
from svmlib.course.marks.marking import Marking
from svmlib.course.marks.status import ClassMarks, read_marks
from svmlib.course.reports.markers import disagreements, marker_progress
from svmlib.course.reports.marking_page import write_marking_pages
from svmlib.course.reports.writing import outdated_marks, write_reports
from svmlib.course.scoring.assignment import Assignment, load_assignment
from svmlib.course.terminal import listing, many, shown


def mark(
    course: Course,
    name: str,
    files: Sequence[Path] = (),
    markers: Sequence[str] = (),
    settlements: Sequence[tuple[str, str]] = (),
) -> None:
    assignment = load_assignment(course, name)
    given = [mark for path in files for mark in read_marker_file(path, name)]
    for marker in map(marker_name, markers):
        if marker.endswith(".json"):
            raise CourseError(f"{marker} is a file. Put files before --markers.")
    if files:
        with _marking(course, assignment) as marking:
            merge = marking.take(given)
        print(f"Entered {many(merge.entered, 'mark')}; {merge.known} had been taken in before.")
        _say(listing("Not applied", merge.refused))
    if settlements:
        with _marking(course, assignment) as marking:
            for student, marker in dict(settlements).items():
                marking.settle(student, marker)
    if markers:
        with _marking(course, assignment) as marking:
            print(f"Shared out {many(marking.share_out(markers), 'new answer')}.")
    class_marks = read_marks(course, assignment)
    if markers:
        _say([f"Send {shown(page)}" for page in write_marking_pages(course, class_marks)])
    write_reports(course, class_marks)
    _say(_summary(class_marks, bool(markers)))
    print(f"\nClass report: {shown(course.reports(name) / 'report.html')}")


@contextmanager
def _marking(course: Course, assignment: Assignment) -> Iterator[Marking]:
    class_marks = read_marks(course, assignment)
    if not any(student.exercises for student in class_marks.students):
        raise CourseError(f"No hand-in is graded yet. Run svmcourse grade {assignment.name}.")
    with course.gradebook() as book:
        yield (marking := Marking(AssignmentMarks(book, assignment.name), class_marks))
        marking.save()


def _summary(class_marks: ClassMarks, was_shared_out: bool) -> list[str]:
    command, lines = f"svmcourse mark {class_marks.assignment.name}", []
    for one in marker_progress(class_marks):
        mean = "" if one.mean is None else f", mean {one.mean:.2f}"
        lines.append(f"  {one.name}: {one.shared - one.waiting} of {one.shared} marked{mean}")
    lines = ["\nMarkers:", *lines] if lines else []
    if disputes := listing("Markers disagree, so these are not final", disagreements(class_marks)):
        choose = f"Choose with `{command} --settle STUDENT MARKER`; `{GRADEBOOK}` keeps its mark."
        lines += [*disputes, choose]
    advice = "share out with --markers, or " * (not was_shared_out) + "mark in Formgrader"
    unshared = [
        (student.label, advice)
        for student in class_marks.students
        if any(one.by_hand and one.mark.is_open and not one.shares for one in student.exercises)
    ]
    return lines + outdated_marks(class_marks.students) + listing("With no marker", unshared)


def _say(lines: list[str]) -> None:
    if lines:
        print("\n".join(lines))
