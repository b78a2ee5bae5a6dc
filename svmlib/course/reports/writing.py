"""Everything that is written about a class, from its marks as they stand."""

import os
from pathlib import Path
from urllib.parse import quote

from svmlib.course.course import Course
from svmlib.course.files import write_whole
from svmlib.course.marks.status import ClassMarks, Status, StudentMarks
from svmlib.course.reports.feedback import write_feedback
from svmlib.course.reports.findings import common_mistakes, pass_rates, spread
from svmlib.course.reports.markers import marker_progress
from svmlib.course.reports.pages import page_template
from svmlib.course.reports.similarity import find_similar
from svmlib.course.reports.spreadsheets import write_spreadsheets
from svmlib.course.terminal import listing


def write_reports(course: Course, class_marks: ClassMarks, remark: str = "") -> dict[str, Path]:
    """Write the feedback, the spreadsheets and the class report. Returns the feedback pages."""
    pages = write_feedback(course, class_marks)
    folder = course.reports(class_marks.assignment.name)
    similar = find_similar(course, class_marks)
    write_spreadsheets(folder, class_marks, similar)
    report = page_template("class_report.html").render(
        class_marks=class_marks,
        markers=marker_progress(class_marks),
        remark=remark,
        similar=similar,
        by_status={status.value: class_marks.with_status(status) for status in Status},
        mistakes=common_mistakes(class_marks.students),
        rates=pass_rates(class_marks.students),
        spread=spread(class_marks.students),
        links={student: _link(page, folder) for student, page in pages.items()},
    )
    write_whole(folder / "report.html", report.encode(errors="replace"))
    return pages


def _link(page: Path, folder: Path) -> str:
    return quote(os.path.relpath(page, folder).replace(os.sep, "/"), errors="replace")


def outdated_marks(rows: list[StudentMarks]) -> list[str]:
    changed = [(row.label, "; ".join(row.outdated)) for row in rows if row.outdated]
    return listing("Changed since it was marked", changed)


def late_work(rows: list[StudentMarks]) -> list[str]:
    return listing(
        "Late work",
        [(row.label, row.standing.late.note) for row in rows if row.standing.late.days != 0],
    )
