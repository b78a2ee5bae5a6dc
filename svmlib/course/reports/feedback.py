"""One self-contained page for each student.

It is made from the record and the marks alone. No output goes into it, and no cell of source/ but
the marking guides, if `c.Marking.show_guide` is set.
"""

from collections.abc import Iterator, Sequence
from pathlib import Path

from markupsafe import Markup

from svmlib.course.course import Course
from svmlib.course.files import write_whole
from svmlib.course.intake.receipts import copy_receipts
from svmlib.course.marks.record import Records, read_records
from svmlib.course.marks.status import ClassMarks, ExerciseMarks, StudentMarks
from svmlib.course.repair.folder import RECEIPTS
from svmlib.course.reports.guide import without_markers
from svmlib.course.reports.highlighting import highlighted
from svmlib.course.reports.pages import page_template
from svmlib.course.scoring.assignment import Assignment


def write_feedback(course: Course, marks: ClassMarks) -> dict[str, Path]:
    """Write each page under each notebook's name, where `nbgrader release_feedback` looks."""
    assignment, pages = marks.assignment, {}
    for hand_in, owners in marks.by_hand_in().items():
        submitted = course.submitted(assignment.name, hand_in)
        names = [template.name for template in assignment.templates]
        if is_fetchable(submitted):  # `fetch_feedback` asks by the student's own file names.
            names += [path.stem for path in submitted.glob("[!.]*.ipynb") if path.is_file()]
        for student in owners:
            folder = course.feedback(assignment.name, student.student_id)
            page = feedback_page(course, assignment, student, owners).encode()
            for name in names:
                write_whole(folder / f"{name}.html", page)
            copy_receipts(submitted, folder)
            pages[student.student_id] = folder / f"{names[0]}.html"
    return pages


def is_fetchable(folder: Path) -> bool:
    """Whether a folder has the receipts by which nbgrader's exchange returns feedback."""
    return all((folder / name).is_file() for name in RECEIPTS)


def feedback_page(
    course: Course, assignment: Assignment, marks: StudentMarks, owners: Sequence[StudentMarks] = ()
) -> str:
    """A team's page is passed on to all its `owners`, so it names them all."""
    hand_in = marks.standing.hand_in
    records = read_records(course, assignment, hand_in) if hand_in and marks.exercises else {}
    flags = [set(exercise.result.flags) for exercise in marks.exercises]
    return page_template("feedback.html").render(
        title=_title(assignment),
        marks=marks,
        names=[one.name or one.student_id for one in owners or [marks]],
        guides=_public_guides(course, assignment),
        sections=list(_sections(assignment, marks, records)),
        shared_flags=sorted(set.intersection(*flags), key=str) if flags else [],
    )


def _public_guides(course: Course, assignment: Assignment) -> dict[tuple[str, str], str]:
    if course.config.get("Marking", {}).get("show_guide") is not True:
        return {}
    return {
        (template.name, cell.name): without_markers(assignment.guides[cell])
        for template in assignment.templates
        for cell in template.cells
        if cell in assignment.guides
    }


def _sections(
    assignment: Assignment, marks: StudentMarks, records: Records
) -> Iterator[tuple[ExerciseMarks, list[Markup], list[str]]]:
    """Each exercise, with the student's code and prose that no earlier one has shown."""
    templates, shown = {template.name: template for template in assignment.templates}, set()
    for exercise in marks.exercises:
        template, record = templates[exercise.notebook], records[exercise.notebook]
        cell = next(cell for cell in template.cells if cell.name == exercise.cell)
        code, prose = [], []
        for answer in template.answers_for(cell):
            text = record.answers.get(answer.name, "")
            if not answer.is_untouched(text) and (template.name, answer.name) not in shown:
                shown.add((template.name, answer.name))
                if answer.is_code:
                    code.append(highlighted(text))
                else:
                    prose.append(text)
        yield exercise, code, prose


def _title(assignment: Assignment) -> str:
    """The heading that opens the assignment's only notebook, or else the assignment's name."""
    first, *others = assignment.templates
    if not others and first.cells and not first.cells[0].is_code:
        heading = first.cells[0].released.partition("\n")[0]
        return heading[2:] if heading.startswith("# ") else assignment.name
    return assignment.name
