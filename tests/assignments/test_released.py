"""What students receive: up to date, complete, and free of solutions."""

import ast
import re
from contextlib import suppress
from importlib import import_module

import nbformat
import pytest

from svmlib.checks import exercises
from svmlib.checks.catalogue import exercises_of
from svmlib.course.course import Course
from svmlib.course.delivery.diagnoses import passes_visible_check
from svmlib.course.delivery.generating import generate, plain_file
from tests.assignments.course import ASSIGNMENTS, ROOT, cells, notebook, run

each_assignment = pytest.mark.parametrize("assignment", ASSIGNMENTS)

IMPORT = "from svmlib.checks import check"


def files(folder):
    found = (path for path in folder.glob("*/*") if path.is_file() and path.suffix != ".pyc")
    return {path.relative_to(folder): path.read_text(encoding="utf-8") for path in found}


def test_release_is_not_stale(tmp_path):
    names = Course.find(ROOT).assignments()
    generate(ROOT, names, tmp_path)
    fresh, committed = files(tmp_path), files(ROOT / "release")
    stale = [path for path in fresh | committed if fresh.get(path) != committed.get(path)]
    assert not stale, "run: svmcourse release"
    assert (ROOT / "release/svm.py").read_text(encoding="utf-8") == plain_file(tmp_path, names)


@each_assignment
def test_each_function_has_an_answer_cell_and_a_test_cell(assignment):
    released, names = cells(assignment, "release"), [e.name for e in exercises_of(assignment)]
    assert len(names) >= 4
    assert [id.removesuffix("-check") for id in released if id.endswith("-check")] == names
    for name in names:
        assert f"def {name}(" in released[name]
        assert released[name].endswith("raise NotImplementedError()")
        assert released[f"{name}-check"].split() == [*IMPORT.split(), f'check("{name}")']


@each_assignment
def test_the_stated_points_are_the_real_ones(assignment):
    source = notebook(assignment).cells
    points = {cell.id: cell.metadata.get("nbgrader", {}).get("points", 0) for cell in source}
    assert f"{sum(points.values())} points" in source[0].source
    stated = re.findall(r"^## .*\((\d+) points?", "\n".join(c.source for c in source), re.M)
    assert list(map(int, stated)) == [worth for worth in points.values() if worth]


@each_assignment
def test_only_the_marker_has_the_marking_guide(assignment):
    guide, blank = (
        next(cell.source for cell in notebook(assignment, folder).cells if cell.id == "written")
        for folder in ("source", "release")
    )
    assert "Marking guide" in guide
    assert blank == "YOUR ANSWER HERE"


@each_assignment
def test_every_section_to_revisit_is_a_heading_of_its_lesson(assignment):
    for exercise in exercises_of(assignment):
        for place in (exercise, *exercise.mistakes.values()):
            lesson = nbformat.read(ROOT / "notebooks" / f"{place.lesson}.ipynb", as_version=4)
            text = "\n".join(cell.source for cell in lesson.cells if cell.cell_type == "markdown")
            assert place.section in re.findall(r"^## (?:\d+\. )?(.+)", text, re.M)


def pasted(tree, namespace):
    """Each function of a file, as if the student had copied it with the file's imports."""
    functions = [node for node in ast.walk(tree) if isinstance(node, ast.FunctionDef)]
    imports = [node for node in tree.body if isinstance(node, ast.Import | ast.ImportFrom)]
    namespace = {**namespace, "__name__": "__main__"}
    for node in (*imports, *functions):
        node.decorator_list = []
        with suppress(NameError, SyntaxError):  # An inner function may not stand on its own.
            run(ast.unparse(node), namespace)
            if node in functions:
                yield node, namespace[node.name], namespace


def everything_students_can_copy():
    for path in sorted((ROOT / "svmlib").rglob("*.py")):
        parts = path.relative_to(ROOT).with_suffix("").parts
        # These hold no maths, and they write files, run pip or share the watchdog's state.
        if parts[1] not in ("course", "backup", "first_cell", "time_limit"):
            module = import_module(".".join(parts).removesuffix(".__init__"))
            yield path, ast.parse(path.read_text(encoding="utf-8")), vars(module)
    for path in (*ROOT.glob("notebooks/*.ipynb"), *ROOT.glob("release/*/*.ipynb")):
        code = [cell.source for cell in nbformat.read(path, 4).cells if cell.cell_type == "code"]
        yield path, ast.parse("\n".join(code)), {}


def is_worth_trying(node, exercise):
    """Judges and drawings are slow, so leave out functions that cannot be the answer."""
    if exercise.judge:
        return "pipeline" in ast.unparse(node).lower()
    return node.returns is None or ast.unparse(node.returns) not in ("None", "Explorer", "Readout")


def passes(exercise, function, namespace):
    return passes_visible_check(exercise, {**namespace, exercise.name: function})


@pytest.mark.filterwarnings("ignore")
def test_nothing_that_students_receive_passes_when_pasted():
    inputs = {
        exercise: len(re.search(rf"def {exercise}\((.*?)\):", cell, re.S)[1].split())
        for assignment in ASSIGNMENTS
        for exercise, cell in cells(assignment).items()
        if exercise in exercises()
    }
    tried, passing = 0, []
    for path, tree, module in everything_students_can_copy():
        for node, function, namespace in list(pasted(tree, module)):
            most = len(node.args.args)
            for name, count in inputs.items():
                fits = most - len(node.args.defaults) <= count <= most
                if fits and is_worth_trying(node, exercises()[name]):
                    tried += 1
                    if passes(exercises()[name], function, namespace):
                        passing.append(f"{node.name} in {path.name} passes as {name}")
    assert tried > 100
    assert not passing
