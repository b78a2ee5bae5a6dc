"""Fills an assignment's column in a platform's gradebook, and packs the feedback to go with it."""

import io
import zipfile
from dataclasses import dataclass, field
from pathlib import Path

from svmlib.course import CourseError
from svmlib.course.course import Course
from svmlib.course.files import write_whole
from svmlib.course.intake.gradebooks import GradeColumn, GradeSheet, SheetRow, read_gradebook
from svmlib.course.intake.ledger import Ledger, Submitter
from svmlib.course.intake.platforms import MOODLE
from svmlib.course.intake.roster import enrol
from svmlib.course.intake.table import CsvCell
from svmlib.course.marks.status import ClassMarks, Status, StudentMarks, read_marks
from svmlib.course.reports.writing import late_work, write_reports
from svmlib.course.scoring.assignment import load_assignment
from svmlib.course.terminal import listing, many, shown

EXCUSED = ("EX", "EXCUSED")
NOT_SHOWN = "N/A"


@dataclass
class Filling:
    cells: dict[CsvCell, str] = field(default_factory=dict)
    students: list[StudentMarks] = field(default_factory=list)
    replaced: list[tuple[str, str]] = field(default_factory=list)  # who, and from what to what
    left: list[tuple[str, str]] = field(default_factory=list)  # who, and why


def export(
    course: Course, assignment: str, path: Path, out: Path | None = None, title: str | None = None
) -> None:
    book = read_gradebook(path)
    column = book.column(assignment, title)
    out = out or course.reports(assignment) / f"{path.stem}-filled.csv"
    if out.exists() and out.samefile(path):
        raise CourseError(f"{out} is your own download, which is never changed. Name a new file.")
    if not (students := course.students_who_handed_in(assignment)):
        raise CourseError(f"There are no marks yet. Run: svmcourse grade {assignment} DOWNLOAD.zip")
    ledger = Ledger.load(course.root, assignment)
    enrol(ledger, book.people, students)
    class_marks = read_marks(course, load_assignment(course, assignment), ledger)
    if class_marks.unknown_ids:
        raise CourseError(
            "\n".join([*class_marks.unknown_ids, "Correct or delete that, and export again."])
        )
    ledger.save()

    filling = fill(book, column, class_marks)
    pages = write_reports(course, class_marks)
    write_whole(out, book.table.with_cells(filling.cells))
    feedback = course.reports(assignment) / "feedback.zip"
    packed = _pack(feedback, book.platform, ledger, filling.students, pages)
    lines = [
        f'Filled {many(len(filling.students), "mark")} in "{column.title}", '
        f"out of {column.maximum:g}.",
        *listing("Replaced", filling.replaced),
        *listing("Left as they were", filling.left),
        *late_work(filling.students),
    ]
    if filling.students:
        lines += [f"\nUpload to {book.platform}:", f"  {shown(out)}"]
    if packed:
        lines.append(f"  {shown(feedback)} ({many(packed, 'page')})")
    elif feedback.exists():
        lines.append(f"\n{shown(feedback)} is from an earlier export, and was left as it is.")
    print("\n".join(lines))


def fill(book: GradeSheet, column: GradeColumn, class_marks: ClassMarks) -> Filling:
    rows = [row for row in class_marks.students if row.status != Status.MISSING]
    # Of two hand-ins for one person, one that is not final decides.
    final_first = sorted(rows, key=lambda row: row.status != Status.GRADED)
    by_id = {row.standing.person.id: row for row in final_first if row.standing.person}
    # Canvas hides every mark of an anonymous assignment in this way until they are posted.
    is_hidden = all(line.row[column.index].text == NOT_SHOWN for line in book.lines)
    filling = Filling()
    for line in book.lines:
        row, cell = by_id.get(line.person.id), line.row[column.index]
        label = row.label if row else f"{line.person.id} ({line.person.name})"
        if (why := _reason_to_leave(line, cell, row, is_hidden)) or not row:
            filling.left.append((label, why))
            continue
        mark = (row.final_score or 0) / row.max_score * column.maximum
        if book.platform == MOODLE.name:
            mark = min(mark, column.maximum)  # Moodle would skip a mark with extra credit
        text = f"{mark:.2f}".replace(".", column.decimal_mark)
        if cell.text and cell.text not in (text, NOT_SHOWN):
            filling.replaced.append((label, f"{cell.text} -> {text}"))
        filling.cells[cell] = text
        filling.students.append(row)
    listed = {person.id for person in book.people}
    unmatched = (
        row for row in rows if not row.standing.person or row.standing.person.id not in listed
    )
    filling.left += [
        (row.label, "; ".join(row.attention) or "has no row in this file") for row in unmatched
    ]
    return filling


def _reason_to_leave(
    line: SheetRow, cell: CsvCell, row: StudentMarks | None, is_hidden: bool
) -> str:
    if cell.text.upper() in EXCUSED:
        return f"excused ({cell.text})"
    if cell.text.upper() == NOT_SHOWN and not is_hidden:
        return f"it is not assigned to them ({cell.text})"
    if line.locked:
        return "the grade is locked"
    if not row:
        return "no hand-in"
    if row.status == Status.NEEDS_MARKING:
        return "; ".join(row.disputes + row.outdated) or "a written answer waits to be marked"
    if row.status != Status.GRADED or row.final_score is None:
        return "; ".join(row.attention)
    return "their row ends before this column" if cell.start < 0 else ""


def _pack(
    path: Path, platform: str, ledger: Ledger, rows: list[StudentMarks], pages: dict[str, Path]
) -> int:
    """Zip the pages under the platform's names for the hand-ins. Returns how many."""
    content = io.BytesIO()
    with zipfile.ZipFile(content, "w", zipfile.ZIP_DEFLATED) as archive:
        # The platform passes a team's page on to each member.
        for hand_in, row in {row.standing.hand_in or "": row for row in rows}.items():
            attempt = ledger.students.get(hand_in, Submitter()).latest(platform)
            page = pages.get(row.student_id)
            if attempt and attempt.prefix and page:
                archive.write(page, f"{attempt.prefix}feedback.html")
        count = len(archive.namelist())
    if count:
        write_whole(path, content.getvalue())
    return count
