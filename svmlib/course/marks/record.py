"""The grading record in autograded/: what the gradebook has no field for. See docs/grading.md."""

from collections.abc import Mapping
from contextlib import suppress
from typing import Any

from svmlib.course.course import Course
from svmlib.course.files import read_json, write_json
from svmlib.course.flags import FlagCode
from svmlib.course.marks.gradebook import Key
from svmlib.course.marks.hand_marks import Mark
from svmlib.course.repair.folder import read_folder
from svmlib.course.scoring.assignment import Assignment
from svmlib.course.scoring.results import NotebookResult

VERSION = 2
EARLIER_RELEASE = "version 1"
SUFFIX = ".record.json"

Records = Mapping[str, NotebookResult]  # By the notebook's name.


def write_records(course: Course, assignment: Assignment, student: str, records: Records) -> None:
    folder = course.autograded(assignment.name, student)
    for notebook, record in records.items():
        write_json(folder / f"{notebook}{SUFFIX}", VERSION, record, indent=None)


def read_records(course: Course, assignment: Assignment, student: str) -> Records:
    """The records that can be read. Without one, the hand-in is simply graded again."""
    folder, records = course.autograded(assignment.name, student), {}
    for template in assignment.templates:
        with suppress(OSError, ValueError):
            path = folder / f"{template.name}{SUFFIX}"
            records[template.name] = read_json(path, NotebookResult, VERSION, _from_version_1)
    return records


def why_stale(
    course: Course,
    assignment: Assignment,
    student: str,
    records: Records,
    marks: Mapping[Key, Mark],
) -> str:
    """Why a student's marks no longer follow from their files and the tests, or "" if they do."""
    if len(records) < len(assignment.templates):
        return "not graded yet"
    submitted = course.submitted(assignment.name, student)
    autograded = course.autograded(assignment.name, student)
    digest = read_folder(submitted).digest() if submitted.exists() else None
    for name, record in records.items():
        if not record.tests_digest:
            return record.flags[0].message if record.flags else "the grader failed"
        if record.tests_digest == EARLIER_RELEASE:
            return "it was graded by an earlier svmlib"
        if digest not in (None, record.hand_in_digest):
            return "the hand-in has changed"
        if record.tests_digest != assignment.digest:
            return "the tests have changed"
        in_step = all(
            (name, cell) in marks and marks[name, cell].auto == result.score
            for cell, result in record.cells.items()
        )
        if not (in_step and (autograded / f"{name}.ipynb").is_file()):
            return "its grading was not finished"
    return ""


def _from_version_1(fields: dict[str, Any]) -> None:
    """Its concerns have no codes. It is always stale, and serves to carry hand marks over."""
    fields["tests_digest"] = EARLIER_RELEASE
    fields["cells"] = fields.pop("entries")
    for cell in fields["cells"].values():
        concern, outdated = cell.pop("concern"), cell.pop("outdated_mark")
        flags = [{"code": FlagCode.STALE, "message": concern}] if concern else []
        if outdated is not None:
            flags.append({"code": FlagCode.MARK_OUTDATED, "message": f"it was given {outdated:g}"})
        cell.update(max_score=0, flags=flags)
