"""Grade one hand-in on Gradescope: `python -m svmlib.course.grading.autograder /autograder`."""

import json
import shutil
import sys
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from nbgrader.coursedir import CourseDirectory
from traitlets.config import Config

from svmlib.course import CourseError
from svmlib.course.course import Course
from svmlib.course.delivery.gradescope import SETTINGS_FILE
from svmlib.course.files import write_whole
from svmlib.course.flags import FlagCode
from svmlib.course.marks.status import Status, decide
from svmlib.course.repair.template import SourceCell
from svmlib.course.sandbox import confinement
from svmlib.course.scoring.assignment import load_assignment
from svmlib.course.scoring.hand_in import Graded, Grader
from svmlib.course.scoring.results import NotebookResult

STUDENT = "student"
NOT_FINAL = "NOT FINAL"

Json = dict[str, Any]


def main(root: Path) -> None:
    settings = json.loads((root / "source" / SETTINGS_FILE).read_bytes())
    course = _course_at(root / "source" / "course")
    assignment = load_assignment(course, settings["assignment"])
    submitted = course.submitted(assignment.name, STUDENT)
    shutil.rmtree(submitted, ignore_errors=True)
    shutil.copytree(root / "submission", submitted, symlinks=True)
    confine = course.config.Grading.get("confinement") != "off" and not confinement.missing()
    print(f"Landlock: {confine}. System-call filter: {confinement.can_filter_calls()}.")
    with Grader(course, assignment, confine) as grader:
        grader.workers.separate_users()
        notebooks = grader.grade(STUDENT)
    content = json.dumps(results(notebooks, settings["visibility"]), indent=1)
    write_whole(root / "results" / "results.json", content.encode())


def results(notebooks: Sequence[Graded], visibility: str) -> Json:
    """The content of results.json. It is made from the records, which hold no hidden test."""
    flags = [flag for graded in notebooks for flag in graded.result.flags]
    for flag in flags:
        if flag.code is FlagCode.GRADER_FAILED:  # Gradescope then reports a failed run.
            raise CourseError(flag.message)
    cells = [(g.result, cell) for g in notebooks for cell in g.template.cells if cell.is_marked]
    tests = [_test(record, cell) for record, cell in cells]
    if decide(True, flags) is Status.NEEDS_ATTENTION:
        name = f"{NOT_FINAL}: a person must look at this hand-in"
        output = "\n".join(dict.fromkeys(f"{flag.code}: {flag.message}" for flag in flags))
        tests.insert(0, {"name": name, "status": "failed", "output": output})
    return {
        "score": round(sum(r.cells[cell.name].score or 0 for r, cell in cells if cell.is_test), 6),
        "stdout_visibility": "hidden",
        "tests": [
            *(_receipt(graded) | {"visibility": "visible"} for graded in notebooks),
            *(test | {"visibility": visibility} for test in tests),
        ],
    }


def _receipt(graded: Graded) -> Json:
    """Whether the notebook was found, which a student should know while there is time."""
    name, record = graded.template.name, graded.result
    if problems := [flag.message for flag in record.flags if flag.code is FlagCode.NO_NOTEBOOK]:
        output = "\n".join([*problems, "Upload your .ipynb file again."])
        return {"name": f"{name} could not be graded", "status": "failed", "output": output}
    return {"name": f"{name} was received", "status": "passed", "output": record.file}


def _test(record: NotebookResult, cell: SourceCell) -> Json:
    result = record.cells[cell.name]
    name = cell.checks[0] if len(cell.checks) == 1 else cell.name
    lines = [flag.message for flag in result.flags]
    if not cell.is_test:
        lines.append(record.answers.get(cell.name, ""))
        test: Json = {"name": f"{name}: marked by hand, out of {result.max_score:g}"}
    else:
        lines.append(f"The mistake: {result.mistake.title}" if result.mistake else "")
        lines.append(result.message or result.outcome.capitalize())
        test = {"name": name, "score": result.score, "max_score": result.max_score}
        if result.flags or result.score is None:
            lines.append(f"So far the total holds {result.score or 0:g} of {result.max_score:g}.")
            test = {"name": f"{name}: waits for a person", "status": "failed"}
    return test | {"output": "\n".join(filter(None, lines))}


def _course_at(root: Path) -> Course:
    """The instructor's settings, less the paths on their own computer."""
    found = Course.find(root)
    config = found.config
    config.CourseDirectory = Config(root=str(root), ignore=found.directory.ignore)
    return Course(CourseDirectory(config=config), config)


if __name__ == "__main__":
    main(Path(sys.argv[1]))
