"""The first page: its taster, its two checks and its map of the course."""

import os
import re
import subprocess
import sys
from importlib import metadata

import nbformat
import pytest

from svmlib import explore
from svmlib.checks.installation import check_installation
from svmlib.checks.practice import check_average
from svmlib.course.delivery.lab import SETTINGS
from tests.assignments.course import run as run_cell
from tests.lessons.lesson import LESSONS, NOTEBOOKS, assert_keys, read, run


def test_answer_key():
    assert_keys(0, first=(2 + 7) / 2)


def test_the_checks_as_first_run():
    lesson = run("00_start")
    lesson.prints("installation", f"✓ numpy {metadata.version('numpy')}")
    assert "✗" not in lesson.printed("installation")
    lesson.prints("average-check", "Always divides by 2")


@pytest.mark.parametrize(
    ("value", "words"),
    [
        ("sum(numbers) / len(numbers)", "all 4 examples pass"),
        ("sum(numbers) // len(numbers)", "Rounds down"),
        ("sum(numbers)", "Never divides"),
    ],
)
def test_the_practice_check(value, words, capsys):
    cell = f"def average(numbers):\n    return {value}\ncheck_average()"
    run_cell(cell, {"__name__": "__main__", "check_average": check_average})
    assert words in capsys.readouterr().out


def test_an_old_or_missing_library_is_named(monkeypatch, capsys):
    def version(name):
        if name == "anywidget":
            raise metadata.PackageNotFoundError(name)
        return "0.1"

    monkeypatch.setattr(metadata, "version", version)
    check_installation()
    printed = capsys.readouterr().out
    assert "✗ numpy 0.1, but needs numpy>=" in printed and "✗ anywidget is missing" in printed
    assert "pip install" in printed


def test_a_curved_street_can_do_what_a_straight_one_cannot():
    taster = explore.taster()
    taster.editor.add((7.8, 6.2), -1)
    assert "Try a curved one" in taster.readout.sentence
    assert taster.set(curved=True).figures["On the wrong side"] == 0


def test_the_map_has_the_title_of_each_lesson_and_the_time_of_its_assignment():
    row = r"\| \[(.+?)\]\((\w+)\.ipynb\).*\[(\d+) min\]\((.+?)\)"
    rows = re.findall(row, next(cell for cell in read("00_start").cells if cell.id == "map").source)
    assert [lesson for _, lesson, _, _ in rows] == LESSONS[1:]
    for title, lesson, minutes, assignment in rows:
        assert read(lesson).cells[0].source.startswith(f"# {title}\n")
        assert f"{minutes} minutes" in nbformat.read(NOTEBOOKS / assignment, 4).cells[0].source


@pytest.mark.parametrize(("divisor", "passes"), [("2", False), ("len(numbers)", True)])
def test_validate_follows_the_check_whatever_the_kernel_is_called(tmp_path, divisor, passes):
    notebook = read("00_start")
    notebook.cells = [cell for cell in notebook.cells if cell.id.startswith("average")]
    notebook.cells[0].source = f"def average(numbers):\n    return sum(numbers) / {divisor}"
    notebook.metadata.kernelspec.name = "conda-env-mine-py"
    nbformat.write(notebook, tmp_path / "start.ipynb")
    done = subprocess.run(
        [sys.executable, "-m", "nbgrader", "validate", "start.ipynb"],
        cwd=tmp_path,
        env=os.environ | {"JUPYTER_CONFIG_PATH": str(SETTINGS)},
        capture_output=True,
        text=True,
    )
    assert done.returncode == 0, done.stderr
    assert ("Success" in done.stdout) == passes
    assert ("Always divides by 2" in done.stdout) != passes
