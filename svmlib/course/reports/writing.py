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


def write_reports(course: Course, now: ClassMarks, remark: str = "") -> dict[str, Path]:
    """Write the feedback, the spreadsheets and the class report. Returns the feedback pages."""
    pages = write_feedback(course, now)
    folder = course.reports(now.assignment.name)
    similar = find_similar(course, now)
    write_spreadsheets(folder, now, similar)
    report = page_template("class_report.html").render(
        now=now,
        markers=marker_progress(now),
        remark=remark,
        similar=similar,
        by_status={status.value: now.with_status(status) for status in Status},
        mistakes=common_mistakes(now.students),
        rates=pass_rates(now.students),
        spread=spread(now.students),
        links={student: _link(page, folder) for student, page in pages.items()},
    )
    write_whole(folder / "report.html", report.encode(errors="replace"))
    return pages


def _link(page: Path, folder: Path) -> str:
    return quote(os.path.relpath(page, folder).replace(os.sep, "/"), errors="replace")


def late_work(rows: list[StudentMarks]) -> list[str]:
    return listing(
        "Late work",
        [(row.label, row.standing.late.note) for row in rows if row.standing.late.days != 0],
    )
