"""The proof that an assignment can be released: its solutions pass and its blanks fail."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path

from svmlib.checks import exercises
from svmlib.course import CourseError
from svmlib.course.course import Course
from svmlib.course.delivery.describing import Description
from svmlib.course.delivery.diagnoses import faults_in
from svmlib.course.repair.notebook import Cell, read_cells
from svmlib.course.repair.template import Template
from svmlib.course.sandbox.settings import read_limits
from svmlib.course.sandbox.workers import Workers
from svmlib.course.scoring.assignment import Assignment
from svmlib.course.scoring.check_cells import misplaces_hidden_tests
from svmlib.course.scoring.examine import Examination, examine

Grade = Callable[[Template, Sequence[Cell]], Examination]


def prove(
    course: Course, assignment: Assignment, released: Path, description: Description | None
) -> None:
    """Grade the solutions in source/ and the blanks in the folder `released`, or say what fails."""
    problems: list[str] = []
    with Workers(assignment.imports(), read_limits(course.config)) as workers:
        grade = partial(examine, workers=workers, files=assignment.files)
        for template in assignment.templates:
            solved, blank = (
                read_cells((folder / f"{template.name}.ipynb").read_bytes())
                for folder in (course.source(assignment.name), released)
            )
            visible_only = Template.from_cells(template.name, blank)
            problems += (
                list(_undescribed(template, assignment.name))
                or list(_failures(grade(template, solved)))
                or list(_failures(grade(visible_only, solved)))
                or list(_leaks(grade, template, blank))
            )
    if description and not problems:
        problems += faults_in(description, assignment)
    if problems:
        headline = f"{assignment.name} is not ready, so release/ is unchanged."
        raise CourseError("\n".join([headline, *problems]))


def _undescribed(template: Template, assignment: str) -> Iterator[str]:
    for cell in filter(misplaces_hidden_tests, template.cells):
        yield (
            f"In {cell.name or cell.cell.id}, @hidden_tests(NAME) must decorate a function, "
            "with check(NAME) below it in the same cell."
        )
    for cell in template.cells:
        if cell.is_code and "@hidden_tests" in cell.released:
            yield f"{cell.name or cell.cell.id} has hidden tests outside the HIDDEN TESTS markers."
    for name in (name for cell in template.cells for name in cell.checks):
        if name not in exercises():
            yield f'source/{assignment}.py has no exercise("{name}", ...).'


def _failures(found: Examination) -> Iterator[str]:
    for place, rebuilt in enumerate(found.cells):
        if rebuilt.source_cell and rebuilt.source_cell.name in found.failed():
            yield f"The solution fails {rebuilt.source_cell.name}:"
            yield found.verdicts[rebuilt.source_cell.name].message
            # An error in the test's own code, which a student's message would leave out.
            for output in found.outputs.get(place, ()):
                if output.error_text and all(result.passed for result in output.results):
                    yield output.error_text


def _leaks(grade: Grade, template: Template, blank: Sequence[Cell]) -> Iterator[str]:
    as_given = grade(template, blank).verdicts
    without_stubs = [
        replace(cell, source=cell.source.replace("raise NotImplementedError()", "pass"))
        for cell in blank
    ]
    unblocked = grade(template, without_stubs).verdicts
    for test in template.tests:
        if as_given[test.name].score:
            yield f"{test.name} gives points to a blank answer."
        elif test.checks and unblocked[test.name].score:
            yield f"{test.name} passes on code that lies outside the SOLUTION markers."
