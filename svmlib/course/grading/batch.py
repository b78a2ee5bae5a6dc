"""Grade a whole class: only what changed, on every processor, with one writer of marks."""

import json
import os
import sys
from collections.abc import Collection, Generator, Sequence
from concurrent.futures import FIRST_COMPLETED, ThreadPoolExecutor, wait
from contextlib import closing
from dataclasses import dataclass, field
from itertools import islice

from tqdm import tqdm

from svmlib.course import CourseError
from svmlib.course.course import Course
from svmlib.course.files import write_whole
from svmlib.course.intake.receipts import copy_receipts, read_timestamp
from svmlib.course.marks.cells import sync
from svmlib.course.marks.gradebook import AssignmentMarks
from svmlib.course.marks.record import Records, read_records, why_stale, write_records
from svmlib.course.reports.formgrader import autograded_notebook
from svmlib.course.sandbox.launcher import Launcher
from svmlib.course.sandbox.settings import should_confine
from svmlib.course.scoring.assignment import Assignment
from svmlib.course.scoring.hand_in import Graded, Grader
from svmlib.course.terminal import points

SAVED_TOGETHER = 20
MAX_WORKERS = 8


@dataclass
class GradeRun:
    graded: list[str] = field(default_factory=list)
    unchanged: list[str] = field(default_factory=list)
    changes: dict[str, str] = field(default_factory=dict)  # Why, and which cells' points moved.


def grade_class(
    course: Course,
    assignment: Assignment,
    only: Collection[str] | None = None,
    *,
    force: bool = False,
    interactive: bool = True,
    launcher: Launcher | None = None,
) -> GradeRun:
    """Grade each hand-in in submitted/ whose files or tests have changed since it was graded."""
    name, run = assignment.name, GradeRun()
    students = [s for s in course.students_who_handed_in(name) if only is None or s in only]
    confine = should_confine(course.config, may_ask=interactive)
    # The grader comes first, so that its imports go on while the gradebook is read.
    with Grader(course, assignment, confine, launcher) as grader, course.gradebook() as book:
        sync(course, assignment)
        stored = AssignmentMarks(book, name)
        if not course.config.Autograde.get("create_student", True):
            _require_known(students, stored.names())
        marks, reasons = stored.marks(), {}
        for student in students:
            records = read_records(course, assignment, student)
            stale = why_stale(course, assignment, student, records, marks.pop(student, {}))
            reasons[student] = stale or ("a regrade was asked for" if force else "")
            (run.graded if reasons[student] else run.unchanged).append(student)

        bar = _progress_bar(len(run.graded) if interactive else 0)
        with bar, closing(_in_parallel(grader, run.graded, bar)) as results:
            while finished := dict(islice(results, SAVED_TOGETHER)):
                before = {s: read_records(course, assignment, s) for s in finished}
                after = {s: {g.template.name: g.result for g in finished[s]} for s in finished}
                stored.save(after, before)
                for student, notebooks in finished.items():
                    store(course, assignment, student, notebooks)
                    if before[student] and (moved := _differences(before[student], after[student])):
                        run.changes[student] = f"{reasons[student]}: {moved}"

        stored.set_timestamps({s: read_timestamp(course.submitted(name, s)) for s in students})
    for student in students:
        copy_receipts(course.submitted(name, student), course.autograded(name, student))
    return run


def store(course: Course, assignment: Assignment, student: str, notebooks: list[Graded]) -> None:
    """Write autograded/. The records go last: they say that all else is done."""
    folder = course.autograded(assignment.name, student)
    for relative, path in assignment.files.items():
        write_whole(folder / relative, path.read_bytes())
    for graded in notebooks:
        template = graded.template
        notebook = autograded_notebook(assignment, template, graded.examination, graded.result)
        content = json.dumps(notebook, ensure_ascii=False).encode()
        write_whole(folder / f"{template.name}.ipynb", content)
    write_records(course, assignment, student, {g.template.name: g.result for g in notebooks})
    course.set_permissions(folder)


def _progress_bar(count: int) -> "tqdm[None]":
    pause = 0.1 if sys.stderr.isatty() else 10  # A log needs few lines.
    return tqdm(desc="Grading", total=count, unit=" hand-ins", disable=not count, mininterval=pause)


def _in_parallel(
    grader: Grader, students: Sequence[str], bar: "tqdm[None]"
) -> Generator[tuple[str, list[Graded]], None, None]:
    """Results as they come. Few hand-ins are in flight, so memory does not grow with the class."""
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
    threads, waiting = min(2 * (cores or 1), MAX_WORKERS), iter(students)
    pool = ThreadPoolExecutor(threads)
    try:
        running = {pool.submit(grader.grade, s): s for s in islice(waiting, 3 * threads)}
        while running:
            for future in wait(running, return_when=FIRST_COMPLETED).done:
                running |= {pool.submit(grader.grade, s): s for s in islice(waiting, 1)}
                bar.update()
                yield running.pop(future), future.result()
    finally:
        pool.shutdown(wait=False, cancel_futures=True)


def _require_known(students: Sequence[str], known: Collection[str]) -> None:
    if unknown := sorted(set(students) - set(known)):
        raise CourseError(
            f"Not in the gradebook: {', '.join(unknown)}. Add them with `nbgrader db student add`, "
            "or remove c.Autograde.create_student = False from nbgrader_config.py."
        )


def _differences(before: Records, after: Records) -> str:
    """The cells whose automatic points moved, as "hinge-check 3 to 0"."""
    old, new = (
        {(name, cell): c.score for name, r in records.items() for cell, c in r.cells.items()}
        for records in (before, after)
    )
    return ", ".join(
        f"{key[1]} {points(old.get(key))} to {points(new.get(key))}"
        for key in {**old, **new}
        if old.get(key) != new.get(key)
    )
