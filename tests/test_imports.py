"""Imports point one way, and what should start quickly loads nothing heavy."""

import ast
import subprocess
import sys
from pathlib import Path

import pytest

import svmlib
from svmlib.first_cell import LIBRARIES

PACKAGE = Path(svmlib.__file__).parent

# Each part, and the other parts that it may import. Every module not named here is "maths".
MAY_IMPORT = {
    "maths": set(),
    "estimators": {"maths"},
    "plots": {"maths", "frontend"},
    "frontend": set(),
    "first_cell": set(),
    "progress": set(),
    "time_limit": set(),
    "explore": {"checks", "plots", "maths", "frontend", "time_limit"},
    "quiz": {"frontend", "progress"},
    "backup": {"first_cell", "frontend", "progress"},
    "checks": {"maths", "estimators", "first_cell", "frontend", "progress", "time_limit"},
    "overview": {"checks", "quiz", "progress"},
    "course": {"checks", "backup", "first_cell", "frontend", "progress"},
}


def part_of(name):
    part = name.split(".")[1]
    part = "estimators" if part in ("SVC", "SVR") else part
    return part if part in MAY_IMPORT else "maths"


def imports(path):
    for node in ast.walk(ast.parse(path.read_text("utf-8"))):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            assert node.level == 0, f"{path} has a relative import"
            yield from (f"{node.module}.{alias.name}" for alias in node.names)


def imports_by(part):
    for path in PACKAGE.rglob("*.py"):
        module = ".".join(path.relative_to(PACKAGE.parent).with_suffix("").parts)
        if module != "svmlib.__init__" and part_of(module) == part:
            yield from ((module, name) for name in imports(path))


@pytest.mark.parametrize("part", MAY_IMPORT)
def test_imports_point_one_way(part):
    found = list(imports_by(part))
    assert found
    for module, name in found:
        if name.startswith("svmlib."):
            assert part_of(name) in MAY_IMPORT[part] | {part}, f"{module} imports {name}"
        assert part == "course" or not name.startswith("nbgrader"), f"{module} imports {name}"


# The parts of svmlib.course, from the top. Each imports only itself and those after it.
LAYERS = [
    *("__main__", "cli", "commands", "grading", "delivery", "reports", "marks", "intake"),
    *("scoring", "repair", "sandbox", "course", "leaks", "files", "flags", "terminal", "__init__"),
]


def test_each_layer_of_the_course_imports_only_those_below_it():
    def depth(name):
        layer = name.split(".")[2]
        return LAYERS.index("__init__" if layer == "CourseError" else layer)

    inner = [pair for pair in imports_by("course") if pair[1].startswith("svmlib.course.")]
    assert inner
    assert [pair for pair in inner if depth(pair[1]) < depth(pair[0])] == []


def test_a_first_cell_installs_all_that_a_notebook_can_import():
    names = (name for part in MAY_IMPORT.keys() - {"course"} for _, name in imports_by(part))
    packages = {name.split(".")[0] for name in names} - sys.stdlib_module_names
    come_along = {"IPython", "PIL", "contourpy", "packaging", "threadpoolctl", "traitlets"}
    assert packages - come_along - {"svmlib"} == LIBRARIES.keys()


def test_the_maths_needs_only_numpy():
    found = [(module, name.split(".")[0]) for module, name in imports_by("maths")]
    packages = {name for module, name in found if not (name == "scipy" and ".fast." in module)}
    assert packages - sys.stdlib_module_names == {"numpy", "svmlib"}


@pytest.mark.parametrize(
    ("code", "allowed"),
    [
        (
            "from svmlib import datasets, fit, RBF; fit(*datasets.moons(), 1, RBF(100))",
            {"numpy"},
        ),
        ("from svmlib.course.cli import build_parser; build_parser().format_help()", set()),
    ],
)
def test_nothing_heavy_is_loaded(code, allowed):
    script = f"import sys; before = set(sys.modules); {code}; print(*set(sys.modules) - before)"
    done = subprocess.run(
        [sys.executable, "-c", script], capture_output=True, text=True, check=True
    )
    packages = {name.split(".")[0] for name in done.stdout.split()} - sys.stdlib_module_names
    public = {name for name in packages if not name.startswith(("_", "cython"))}
    assert public == {"svmlib", "lazy_loader", *allowed}
