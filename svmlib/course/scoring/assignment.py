"""An assignment as source/ has it now, prepared by nbgrader's own preprocessors."""

import copy
import hashlib
import re
from collections.abc import Iterator
from contextlib import chdir, contextmanager
from dataclasses import dataclass
from importlib.util import decode_source, find_spec
from pathlib import Path

import nbformat
from nbformat import NotebookNode
from nbgrader.converters import GenerateAssignment
from nbgrader.preprocessors import SaveCells
from nbgrader.utils import find_all_files
from traitlets.utils.importstring import import_item

from svmlib.checks import CHECKER_VERSION, exercises
from svmlib.checks.catalogue import read_exercises
from svmlib.course import CourseError
from svmlib.course.course import Course
from svmlib.course.repair.notebook import cell_from
from svmlib.course.repair.statements import parse
from svmlib.course.repair.template import CHECK_CALL, SKIP_TAG, SourceCell, Template
from svmlib.course.sandbox.settings import read_limits
from svmlib.course.scoring.check_cells import OWN_IMPORTS
from svmlib.course.scoring.solutions import expand_hidden_tests, read_description

# Comments from which nbgrader generates tests.
_AUTOTESTS = re.compile(r"#.*AUTOTEST.*")


@dataclass(frozen=True)
class Assignment:
    name: str
    templates: list[Template]
    notebooks: dict[str, NotebookNode]  # With hidden tests, without solutions.
    guides: dict[SourceCell, str]  # What source/ has in the cell of each written answer.
    files: dict[str, Path]  # Data and modules that lie beside the notebooks.
    digest: str  # Changes when anything changes that could change a mark.

    @property
    def max_score(self) -> float:
        return sum(cell.points for t in self.templates for cell in t.cells if cell.is_marked)

    def imports(self) -> list[str]:
        return sorted({name for template in self.templates for name in template.imports()})


def load_assignment(course: Course, assignment: str) -> Assignment:
    folder = course.source(course.assignment(assignment))
    others = find_all_files(str(folder), [*course.directory.ignore, "*.ipynb"])
    files = {Path(file).relative_to(folder).as_posix(): Path(file) for file in sorted(others)}
    templates, notebooks, description = [], {}, read_description(folder)
    guides: dict[SourceCell, str] = {}
    digest = hashlib.sha256(repr(read_limits(course.config)).encode())
    for path in sorted(folder.glob("[!.]*.ipynb")):
        source = read_source(path)
        with _reading(path):
            expand_hidden_tests(source, description)
            _skip_challenges(source)
            graded, released = _prepare(course, path, copy.deepcopy(source))
        if graded.metadata.get("kernelspec", {}).get("language", "python") != "python":
            raise CourseError(f"{path} is not a Python notebook. This course grades only Python.")
        cells = [[cell_from(cell) for cell in version.cells] for version in (graded, released)]
        templates.append(Template.from_cells(path.stem, *cells))
        notebooks[path.stem] = graded
        texts = {cell.grade_id: cell.source for cell in map(cell_from, source.cells)}
        by_hand = [cell for cell in templates[-1].cells if cell.is_answer and cell.is_marked]
        guides |= {s: texts[s.name] for s in by_hand if not s.is_code and s.name in texts}
        basis = _what_marks_rest_on(folder.name, source, templates[-1])
        digest.update(repr((path.stem, *basis)).encode())
    if files and any(test.checks for template in templates for test in template.tests):
        finder = course.leak_finder()  # Students' code can read these files.
        files = {
            name: file for name, file in files.items() if not finder.leak_in(file.read_bytes())
        }
    for path in files.values():
        digest.update(path.name.encode() + hashlib.sha256(path.read_bytes()).digest())
    return Assignment(folder.name, templates, notebooks, guides, files, digest.hexdigest())


def read_source(path: Path) -> NotebookNode:
    with _reading(path):
        return nbformat.read(path, as_version=4)


@contextmanager
def _reading(path: Path) -> Iterator[None]:
    try:
        yield
    except Exception as error:
        cause = str(error).partition("\n")[0]
        raise CourseError(f"{path} is not a valid assignment notebook: {cause}") from error


def _skip_challenges(notebook: NotebookNode) -> None:
    """A check without points can change no mark, so grading spends no time on it."""
    for cell in notebook.cells:
        statements = _statements(cell.source) if cell.cell_type == "code" else []
        statements = [text for text in statements if text not in OWN_IMPORTS]
        is_check = statements and all(map(CHECK_CALL.fullmatch, statements))
        if is_check and not cell.metadata.get("nbgrader", {}).get("grade"):
            cell.metadata.tags = sorted({*cell.metadata.get("tags", ()), SKIP_TAG})


def _prepare(course: Course, path: Path, notebook: NotebookNode) -> tuple[NotebookNode, ...]:
    """The notebook as `generate_assignment` would save it in the gradebook, and as released."""
    converter = GenerateAssignment(course.directory, config=course.converter_config())
    resources = {
        "metadata": {"path": str(path.parent), "name": path.stem},
        "nbgrader": {"assignment": path.parent.name, "notebook": path.stem},
    }
    graded = notebook
    with chdir(course.root):
        for entry in converter.preprocessors:
            preprocessor = import_item(entry) if isinstance(entry, str) else entry
            if issubclass(preprocessor, SaveCells):
                graded = copy.deepcopy(notebook)
            else:
                notebook, resources = preprocessor(parent=converter)(notebook, resources)
    return graded, notebook


def _what_marks_rest_on(
    assignment: str, source: NotebookNode, template: Template
) -> Iterator[object]:
    """Not prose, comments, messages or hints, so that mending those regrades nobody."""
    for given in template.cells:
        if given.checks and given.runs:
            yield CHECKER_VERSION, [_tested_by(name, assignment) for name in given.checks]
        if given.is_marked or given.is_answer:
            stub = _statements(given.released) if given.is_code else given.released
            yield given.name, given.points, given.cell.kind, given.is_answer and stub
    # From the source itself, since nbgrader salts the tests that it generates.
    for cell in map(cell_from, source.cells):
        if cell.kind == "code" and not cell.nbgrader.get("solution"):
            yield _statements(cell.source), _AUTOTESTS.findall(cell.source), cell.tags


def _statements(source: str) -> list[str]:
    code = parse(source)
    return [source] if code.error else [statement.text for statement in code.statements]


def _tested_by(name: str, assignment: str) -> object:
    """What in an exercise's file decides how an answer is judged."""
    try:
        own = (exercise for exercise in read_exercises(assignment) if exercise.name == name)
        exercise = next(own, None) or exercises().get(name)  # Reading every file is slow.
    except ValueError as error:
        raise CourseError(f"svmlib/checks/assignments/{error}") from None
    if exercise is None:
        return None
    examples = [(_statements(f"f({each.call})"), each.expected) for each in exercise.examples]
    judge, module = [exercise.judge], (exercise.judge or "").partition(":")[0]
    # CHECKER_VERSION stands for our own judges.
    if module not in ("", "svmlib.checks.pipelines") and (spec := find_spec(module)):
        judge += _statements(decode_source(Path(spec.origin or "").read_bytes()))
    credits = {id: mistake.credit for id, mistake in exercise.mistakes.items() if mistake.credit}
    rules = exercise.tolerance, exercise.may_call, exercise.may_change_input
    return examples, exercise.fingerprints, credits, rules, judge
