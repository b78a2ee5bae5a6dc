"""Grade one student's folder. `svmcourse grade`, `nbgrader autograde` and Formgrader use this."""

from collections.abc import Callable, Collection, Iterator, Mapping
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path
from threading import Lock
from typing import Self

from svmlib.checks import Outcome, Result
from svmlib.course.course import Course
from svmlib.course.flags import Flag, FlagCode
from svmlib.course.repair.accounting import Account
from svmlib.course.repair.finding import Found, NotebookCopy, find, first_few
from svmlib.course.repair.folder import read_folder
from svmlib.course.repair.newer_python import NUMPY_CHANGES, PYTHON_ADDITIONS, is_newer
from svmlib.course.repair.notebook import Unreadable, digest_of, printable, read_cells, squeezed
from svmlib.course.repair.other_files import MAX_SHOWN, given_material
from svmlib.course.repair.overlooked import missing_source
from svmlib.course.repair.rebuild import RebuiltCell, place_of
from svmlib.course.repair.template import SourceCell, Template
from svmlib.course.sandbox.launcher import Launcher
from svmlib.course.sandbox.settings import read_limits
from svmlib.course.sandbox.workers import Files, WorkerError, Workers
from svmlib.course.scoring.assignment import Assignment
from svmlib.course.scoring.examine import Examination, examine
from svmlib.course.scoring.results import NOT_GRADED, STOPPED, WRITTEN, CellResult, NotebookResult
from svmlib.course.scoring.running import Overloaded
from svmlib.first_cell import LIBRARIES

UNPASSABLE = "the solution in source/ fails {} too, so the test may be at fault"
# What a newer keyword, method or format raises on an older Python.
VERSION_ERRORS = ("TypeError", "AttributeError", "ImportError")
GIVEN_FOLDERS = ("notebooks", "release")


@dataclass
class Graded:
    template: Template
    result: NotebookResult
    examination: Examination  # The rebuilt cells and their output, for the marker.


class Grader:
    def __init__(
        self,
        course: Course,
        assignment: Assignment,
        confine: bool,
        launcher: Launcher | None = None,
    ) -> None:
        self.course, self.assignment = course, assignment
        private = course.private_folders() if confine else None
        self.workers = Workers(assignment.imports(), read_limits(course.config), private, launcher)
        kept = course.config.Autograde.get("exclude_overwriting", {}).get(assignment.name, [])
        self.students_own = {Path(name).as_posix() for name in kept}
        self._failed_by_solutions: dict[str, Collection[str]] = {}
        self._trying_solutions = Lock()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.workers.close()

    def grade(self, student: str) -> list[Graded]:
        """Safe to call from several threads. Nothing is written to the course."""
        templates, digest = self.assignment.templates, ""
        try:
            folder = read_folder(self.course.submitted(self.assignment.name, student))
            digest, found = (folder.digest(), find(templates, folder, self.assignment.files))
            return [self._grade(template, found[template.name], digest) for template in templates]
        except WorkerError:
            raise
        except Overloaded:
            cause = "this computer was too busy to run it"
        except Exception as error:  # One student must never stop the others.
            cause = printable(f"the grader failed with {type(error).__name__}: {error}"[:300])
        # With no digest of the tests, the next run tries again.
        failure = Flag(FlagCode.GRADER_FAILED, f"not graded, because {cause}")
        return [
            self._ungradable(template, NotebookResult(digest, ""), failure)
            for template in templates
        ]

    def _grade(self, template: Template, found: Found, digest: str) -> Graded:
        record = NotebookResult(digest, self.assignment.digest)
        if found.problem:
            return self._ungradable(template, record, Flag(FlagCode.NO_NOTEBOOK, found.problem))
        copies: dict[NotebookCopy, Examination] = {}
        for copy in found.copies:
            if copy.is_checkpoint and any(not one.failed() for one in copies.values()):
                continue
            beside = found.beside(copy)
            own = {name: data for name, data in beside.items() if name in self.students_own}
            files: Files = {**beside, **self.assignment.files, **own}
            try:
                copies[copy] = examine(template, copy.cells, self.workers, files)
            except Unreadable as error:
                problem = f"cannot grade {template.name}: {copy.file} {error}"
                return self._ungradable(template, record, Flag(FlagCode.NO_NOTEBOOK, problem))

        best = max(copies, key=lambda c: sum(v.score or 0 for v in copies[c].verdicts.values()))
        accounts = {copy: Account(template, found, copy, self._given) for copy in copies}

        def result_in(copy: NotebookCopy, cell: SourceCell) -> CellResult:
            result = _result(template, cell, copies[copy])
            return result.flagged(*self._flags(cell, result, copies[copy], accounts[copy]))

        marked = [cell for cell in template.cells if cell.is_marked]
        differences = {cell: _copies_differ(cell, best, copies, result_in) for cell in marked}
        examined, account = copies[best], accounts[best]
        is_filled = _fill_blank_answers(examined, account)
        results = {cell.name: result_in(best, cell).flagged(differences[cell]) for cell in marked}
        if not is_filled and any(not result.is_full for result in results.values()):
            examined.cells += map(RebuiltCell, account.excerpts())
        repairs, answers = found.repairs(best) + examined.repairs, examined.answers
        record = replace(record, file=best.file, repairs=repairs, cells=results, answers=answers)
        return Graded(template, record, examined)

    def _flags(
        self, cell: SourceCell, result: CellResult, examined: Examination, account: Account
    ) -> Iterator[Flag | None]:
        template, is_blank = account.template, result.outcome == Outcome.NOT_ATTEMPTED
        if result.outcome == WRITTEN:
            yield account.flag_for_marker(examined.cells, cell)
        elif not result.is_full:
            yield account.flag_for_lost(template.answers_for(cell), is_blank)
            if cell.is_test and result.outcome != STOPPED:
                version = examined.other_version[cell.name]
                yield version or _may_pass_there(cell, examined, account.graded)
            if result.outcome in (Outcome.CRASHED, Outcome.NOT_ATTEMPTED) and cell.is_test:
                yield missing_source(examined.cells, account.found.beside(account.graded))
            failed = cell.checks and result.score == 0 and not is_blank
            if failed and cell.name in self._unpassable(template):
                yield Flag(FlagCode.BROKEN_TEST, UNPASSABLE.format(cell.name))

    @cached_property
    def _given(self) -> frozenset[str]:
        folders = [self.course.root / name for name in GIVEN_FOLDERS]
        paths = [p for folder in folders for p in folder.glob("**/*.*") if p.is_file()]
        return given_material(path.read_bytes() for path in paths)

    def _unpassable(self, template: Template) -> Collection[str]:
        """The tests that the solutions in source/ fail too. They are tried once, when needed."""
        with self._trying_solutions:
            if template.name not in self._failed_by_solutions:
                path = self.course.source(self.assignment.name) / f"{template.name}.ipynb"
                cells = read_cells(path.read_bytes())
                examined = examine(template, cells, self.workers, self.assignment.files)
                self._failed_by_solutions[template.name] = examined.failed()
        return self._failed_by_solutions[template.name]

    def _ungradable(self, template: Template, record: NotebookResult, flag: Flag) -> Graded:
        """A blank notebook that states the cause, in which a person can still enter marks."""
        entry = CellResult(None, 0, NOT_GRADED, flags=(flag,), answer_digest=record.hand_in_digest)
        entries = {
            s.name: replace(entry, max_score=s.points) for s in template.cells if s.is_marked
        }
        blank = Examination(
            [RebuiltCell(source_cell.cell, source_cell) for source_cell in template.cells], []
        )
        return Graded(template, replace(record, cells=entries), blank)


def _result(template: Template, cell: SourceCell, examined: Examination) -> CellResult:
    if cell.is_test:
        answers = [examined.answers[answer.name] for answer in template.answers_for(cell)]
        digest = digest_of([*answers, *examined.helpers[cell.name]])
        return replace(examined.verdicts[cell.name], answer_digest=digest)
    if not cell.is_answer:  # A task, which any of the student's cells may answer.
        digest = digest_of(one.cell.source for one in examined.cells if one.is_students)
        return CellResult(None, cell.points, WRITTEN, answer_digest=digest)
    place = place_of(examined.cells, cell)
    answer, *below = examined.cells[place : place + 2]
    text = examined.answers[cell.name]
    digest = digest_of([text, *answer.cell.pictures])
    is_elsewhere = text != answer.cell.source or (
        cell.is_code and below and not below[0].source_cell
    )
    if answer.is_blank and not is_elsewhere:
        return CellResult(0, cell.points, Outcome.NOT_ATTEMPTED, answer_digest=digest)
    return CellResult(None, cell.points, WRITTEN, answer_digest=digest)


def _fill_blank_answers(examined: Examination, account: Account) -> bool:
    """Put into each blank written answer the text that could be it. True if there was any."""
    is_filled = False
    for place, one in enumerate(examined.cells):
        answer = one.source_cell
        is_blank = answer and not answer.is_code and one.is_blank
        if not (answer and is_blank):
            continue
        if parts := account.loose_text(examined.cells, answer) + account.excerpts():
            examined.cells[place], is_filled = one.holding(parts), True
            examined.answers[answer.name] = examined.cells[place].cell.source
            examined.repairs.append(f"copied text from elsewhere into the answer '{answer.name}'")
    return is_filled


def _copies_differ(
    cell: SourceCell,
    best: NotebookCopy,
    copies: Mapping[NotebookCopy, Examination],
    result_in: Callable[[NotebookCopy, SourceCell], CellResult],
) -> Flag | None:
    """A flag, if the choice of copy could change this cell's mark."""
    if all(copy.is_checkpoint for copy in copies):
        return Flag(FlagCode.UNSEEN_WORK, f"only the automatic backup {best.file} could be graded")
    if len(copies) == 1:
        return None
    results = {copy: result_in(copy, cell) for copy in copies}
    kept = results.pop(best)

    def matters(copy: NotebookCopy, other: CellResult) -> bool:
        if copy.is_checkpoint:
            return cell.is_test and (other.score or 0) > (kept.score or 0)
        is_doubted = cell.is_test and not set(other.flags) <= set(kept.flags)
        if other.outcome == Outcome.NOT_ATTEMPTED and not is_doubted:
            return best.is_checkpoint and kept.outcome != Outcome.NOT_ATTEMPTED
        if cell.is_test:
            may_gain = kept.outcome == Outcome.NOT_ATTEMPTED or (is_doubted and not kept.is_full)
            return other.score != kept.score or may_gain
        if kept.outcome == Outcome.NOT_ATTEMPTED and not cell.is_code:
            return False  # The other copy's text is put before the marker.
        draft, final = (squeezed(copies[c].answers.get(cell.name, "")) for c in (copy, best))
        is_draft = draft != final and final.startswith(draft)
        return other.answer_digest != kept.answer_digest and not is_draft

    rivals = {copy: other for copy, other in results.items() if matters(copy, other)}
    files = first_few([copy.file for copy in rivals])
    message = f"{best.file} was graded, but the answer differs in {files}"
    evidence = digest_of(sorted(other.answer_digest for other in rivals.values()))
    excerpt = "\n\n".join(copies[copy].answers.get(cell.name, "") for copy in rivals)
    return Flag(FlagCode.COPIES_DIFFER, message, evidence, excerpt[:MAX_SHOWN]) if rivals else None


def _may_pass_there(test: SourceCell, examined: Examination, copy: NotebookCopy) -> Flag | None:
    """A flag, if visible examples that fail here passed, or may pass, on the student's machine."""
    results = [r for outputs in examined.outputs.values() for one in outputs for r in one.results]
    for failure in (r for r in results if r.exercise in test.checks and not (r.passed or r.hidden)):
        name, where = failure.exercise, "where the notebook was saved"
        if any(f"✓ {name}:" in cell.output for cell in copy.cells):
            return Flag(FlagCode.NEWER_PYTHON, f"{name} fails here, but its check passed {where}")
        was_run = any(cell.was_run and f'check("{name}")' in cell.source for cell in copy.cells)
        is_blank = failure.outcome == Outcome.NOT_ATTEMPTED
        if not (was_run or is_blank) and _depends_on_versions(
            failure, examined.libraries[test.name], copy
        ):
            return Flag(FlagCode.NEWER_PYTHON, f"{name} fails here, but may not {where}")
    return None


def _depends_on_versions(failure: Result, libraries: set[str], copy: NotebookCopy) -> bool:
    """Whether another Python, or other versions of the answer's libraries, might not fail so."""
    if libraries - LIBRARIES.keys():  # Of pandas, say, even the results change.
        return True
    if failure.error in VERSION_ERRORS and (
        libraries - {"numpy"} or is_newer(copy.cells[0].python)
    ):
        return True
    may_be_newer = not copy.cells[0].python and PYTHON_ADDITIONS.search(failure.text)
    return bool(failure.error and (may_be_newer or NUMPY_CHANGES.search(failure.text)))
