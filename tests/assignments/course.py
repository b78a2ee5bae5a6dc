"""The assignments in source/ and the solutions in solutions/, ready to be run in this process.

The named mistakes are in source/NAME.py. A file of solutions adds up to three tables for each
function, and each entry is a function body:

    [hinge.right]     earns full marks
    [hinge.wrong]     loses them and is named by its key; "no-floor/2" is a second "no-floor"
    [hinge.unlisted]  passes the visible examples, so that only the hidden tests can catch it

An entry that is a list, [old, new, old, new, ...], is an edit of the first right solution.
"""

import ast
import linecache
import re
import textwrap
import tomllib
from functools import cache
from itertools import count
from pathlib import Path

import nbformat

from svmlib.checks import CheckFailed, exercises, listeners
from svmlib.course.scoring.solutions import expand_hidden_tests, needed_by, wrong_functions

ROOT = Path(__file__).parents[2]
SOLUTIONS = Path(__file__).with_name("solutions")
ASSIGNMENTS = sorted({exercise.assignment for exercise in exercises().values()})
_numbers = count()


def notebook(assignment, folder="source"):
    return nbformat.read(ROOT / folder / assignment / f"{assignment}.ipynb", as_version=4)


@cache
def cells(assignment, folder="source"):
    """The code that grading runs, by cell id."""
    return {
        cell.id: cell.source
        for cell in expand_hidden_tests(notebook(assignment, folder)).cells
        if cell.cell_type == "code" and "skip-execution" not in cell.metadata.get("tags", [])
    }


def answer(assignment, name, body):
    """The answer cell of a student who wrote `body` under the given `def` line."""
    head = cells(assignment)[name].partition("    ### BEGIN SOLUTION")[0]
    return head + textwrap.indent(body.strip("\n"), "    ")


@cache
def solutions(assignment, kind):
    """Whole answer cells, as {function: {key: cell}}."""
    tables = tomllib.loads((SOLUTIONS / f"{assignment}.toml").read_text(encoding="utf-8"))
    found = {
        name: {
            key: answer(assignment, name, edited(entry, next(iter(table["right"].values()))))
            for key, entry in table.get(kind, {}).items()
        }
        for name, table in tables.items()
    }
    named = _named_mistakes(assignment) if kind == "wrong" else {}
    return {name: named.get(name, {}) | found.get(name, {}) for name in found | named}


def _named_mistakes(assignment):
    """Each wrong function in source/ as an answer cell, with what it uses from its file."""
    wrong, shared = wrong_functions((ROOT / "source" / f"{assignment}.py").read_text("utf-8"))
    found = {}
    for name, id, node, _ in wrong:
        text = "\n".join([*needed_by(ast.unparse(node), shared), *map(ast.unparse, node.body)])
        if re.search(rf"\b{name}\(", text):  # It calls the right function.
            text = re.sub(rf"\b{name}\(", "right(", f"{cells(assignment)[name]}\n{text}")
        table = found.setdefault(name, {})
        table[f"{id}/source-{len(table)}" if id in table else id] = answer(assignment, name, text)
    return found


def edited(entry, body):
    """`entry` is a whole new body, or old and new texts in turn."""
    if isinstance(entry, str):
        return entry
    for old, new in zip(entry[::2], entry[1::2], strict=True):
        assert old in body, f"{old!r} is not in the first right solution"
        body = body.replace(old, new)
    return body


def run(source, namespace):
    """Run a cell as IPython would, with its lines on hand for tracebacks."""
    name = f"<cell {next(_numbers)}>"
    linecache.cache[name] = len(source), None, source.splitlines(keepends=True), name
    exec(compile(source, name, "exec"), namespace)
    return namespace


def session(assignment, **answers):
    """The namespace after every cell but the tests, with the model answers unless given others."""
    namespace = {"__name__": "__main__"}
    for id, source in (cells(assignment) | answers).items():
        if not id.endswith("-check"):
            run(source, namespace)
    return namespace


def outcome(assignment, name, namespace, folder="source"):
    """The result of a test cell: with hidden tests from source/, without them from release/."""
    results = []
    listeners.append(results.append)
    try:
        run(cells(assignment, folder)[f"{name}-check"], namespace)
        is_optional = exercises()[name].is_challenge and results[-1].outcome == "not attempted"
        assert results[-1].passed or is_optional, "a check that fails must raise"
    except CheckFailed:
        assert not results[-1].passed
    finally:
        listeners.pop()
    (result,) = results
    return result
