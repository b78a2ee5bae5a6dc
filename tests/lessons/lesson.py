"""Runs a lesson once for all the tests that read it."""

import re
import sys
from dataclasses import dataclass
from functools import cache
from pathlib import Path

import nbformat
import pytest
from nbclient import NotebookClient

from svmlib.quiz.question import load

NOTEBOOKS = Path(__file__).parents[2] / "notebooks"
LESSONS = sorted(path.stem for path in NOTEBOOKS.glob("*.ipynb"))

OFFLINE = """
import sys as _sys
def _offline(event, args):
    if event in ("socket.connect", "socket.getaddrinfo"):
        raise OSError("a lesson must not use the network")
_sys.addaudithook(_offline)
"""
PEAK_MEMORY = "import resource as _r; print(_r.getrusage(_r.RUSAGE_SELF).ru_maxrss)"
PEAK_ON_LINUX = "print(open('/proc/self/status').read().split('VmHWM:')[1].split()[0] + '000')"


@dataclass
class Run:
    cells: dict
    rerun: dict
    megabytes: float

    def printed(self, cell_id):
        return "".join(output.get("text", "") for output in self.cells[cell_id].outputs)

    def says(self, cell_id, *phrases):
        """Assert that the prose of a cell quotes each phrase."""
        assert_quotes(self.cells[cell_id].source, phrases)

    def prints(self, cell_id, *phrases):
        """Assert that a cell printed each phrase."""
        assert_quotes(self.printed(cell_id), phrases)


def assert_quotes(text, phrases):
    """Each phrase is in the text as whole words and whole numbers, with their signs."""
    for phrase in map(str, phrases):
        before = r"(?<![\w.−-])(?<!\d,)" if phrase[0].isalnum() else ""
        after = r"(?![\w%]|[.,]\d)" if phrase[-1].isalnum() else ""
        assert re.search(before + re.escape(phrase) + after, text), f"{phrase!r} is not in {text!r}"


def percentages(text):
    return [float(figure) for figure in re.findall(r"([\d.]+)%", text)]


def read(name):
    return nbformat.read(NOTEBOOKS / f"{name}.ipynb", as_version=4)


def code_cells(notebook):
    return [cell for cell in notebook.cells if cell.cell_type == "code"]


@cache
def run(name):
    """Run the lesson from top to bottom, then its code from bottom to top in the same kernel."""
    notebook = read(name)
    # On Linux, getrusage counts the memory of the process that started the kernel.
    peak = PEAK_ON_LINUX if sys.platform == "linux" else PEAK_MEMORY
    before, after = (nbformat.v4.new_code_cell(source) for source in (OFFLINE, peak))
    cells = {cell.id: cell for cell in notebook.cells}
    # A cell that prints a measured time cannot give the same result twice.
    code = [cell for cell in code_cells(notebook) if "perf_counter" not in cell.source]
    rerun = {cell.id: nbformat.v4.new_code_cell(cell.source) for cell in reversed(code)}
    notebook.cells = [before, *notebook.cells, after, *rerun.values()]
    NotebookClient(notebook, timeout=300, resources={"metadata": {"path": NOTEBOOKS}}).execute()
    return Run(cells, rerun, int(after.outputs[0].text) / 1e6)


def assert_keys(lesson, **recomputed):
    """Every numeric answer key of the lesson equals its recomputed value."""
    keys = {
        name.replace("-", "_"): question.answer
        for name, question in load(lesson).items()
        if not question.choices
    }
    assert keys == pytest.approx(recomputed, rel=1e-4, abs=1e-6)
