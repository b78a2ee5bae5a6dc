"""Time `svmcourse grade` against stock nbgrader: python -m benchmarks.grading --help

Both sides run as commands, start-up included, on the same made-up hand-ins. The stock side has
an empty nbgrader_config.py and runs `autograde`, then `generate_feedback`. Its
`generate_assignment` is not timed. It gets hidden tests with the solutions copied in, as it
needs them. The run fails if the marks differ, but for partial credit: stock nbgrader gives none,
so it must give 0 there. The table counts those marks.
"""

import argparse
import os
import random
import shutil
import subprocess
import sys
import tempfile
import time
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

import nbformat
import psutil

from svmlib.course.course import Course
from svmlib.course.marks.gradebook import AssignmentMarks, Key
from svmlib.course.marks.record import read_records
from svmlib.course.scoring.assignment import load_assignment
from svmlib.course.scoring.solutions import expand_hidden_tests
from tests.assignments.course import ASSIGNMENTS, ROOT, solutions
from tests.grading.classroom import PS2, blank, make_course, submit

SAMPLE_SECONDS = 0.25


@dataclass
class Run:
    seconds_each: float
    peak_mb: float
    marks: dict[str, dict[Key, float | None]]  # With 0 in place of partial credit.
    partly_right: int


def hand_in(assignment: str, number: int) -> bytes:
    """Most answers are right, in one style or another, and no two notebooks are the same."""
    draw, notebook = random.Random(number), blank(assignment)
    right, wrong = solutions(assignment, "right"), solutions(assignment, "wrong")
    for name in (name for name in right if right[name]):
        choices = right[name] if draw.random() < 0.8 else wrong[name]
        # Stock nbgrader fails right code that warns, and takes 30 seconds over an endless loop.
        fair = [code for code in choices.values() if "warn" not in code and "while" not in code]
        code = draw.choice(fair or list(right[name].values()))
        notebook.write(name, f"# Student {number}\n{code}")
    return notebook.write("written", f"The answer of student {number}.").bytes()


def measure(assignment: str, size: int, stock: bool) -> Run:
    with tempfile.TemporaryDirectory() as folder:
        root = Path(folder, "course")
        course = make_course(root, assignments=[assignment])
        if not stock:
            shutil.copy(ROOT / "source" / f"{assignment}.py", root / "source")
        for number in range(size):
            submit(course, f"s{number:04}", hand_in(assignment, number), assignment)
        commands = [["svmlib.course", "grade", assignment]]
        if stock:
            source = course.source(assignment) / f"{assignment}.ipynb"
            nbformat.write(expand_hidden_tests(nbformat.read(source, as_version=4)), source)
            (root / "nbgrader_config.py").write_text("", encoding="utf-8")
            call(["nbgrader", "generate_assignment", assignment, "--force"], root)
            commands = [
                ["nbgrader", step, assignment] for step in ("autograde", "generate_feedback")
            ]
        started = time.perf_counter()
        peak = max(call(command, root) for command in commands)
        seconds = time.perf_counter() - started
        assert len(list(root.glob("feedback/*/*/*.html"))) == size
        with Course.find(root).gradebook() as book:
            grades = AssignmentMarks(book, assignment).marks()
        loaded = load_assignment(course, assignment)
        partly_right = [
            (student, (notebook, cell))
            for student in grades
            for notebook, record in read_records(course, loaded, student).items()
            for cell, result in record.cells.items()
            if result.mistake and result.score
        ]
    marks = {s: {key: mark.auto for key, mark in found.items()} for s, found in grades.items()}
    for student, key in partly_right:
        marks[student][key] = 0
    return Run(seconds / size, peak, marks, len(partly_right))


def call(command: list[str], root: Path) -> float:
    """Run a command. Returns the peak memory, in MB, of it and its children together."""
    environment = os.environ | {
        "PYTHONDONTWRITEBYTECODE": "",  # pip compiled stock nbgrader, but not this checkout.
        "PATH": f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}",
        **dict.fromkeys(
            ("JUPYTER_CONFIG_DIR", "JUPYTER_DATA_DIR", "IPYTHONDIR"), str(root.parent / "jupyter")
        ),
    }
    with tempfile.TemporaryFile("w+") as log:
        arguments, peak = [sys.executable, "-m", *command], 0.0
        process = subprocess.Popen(arguments, cwd=root, env=environment, stdout=log, stderr=log)
        while process.poll() is None:
            peak = max(peak, megabytes(process.pid))
            with suppress(subprocess.TimeoutExpired):
                process.wait(SAMPLE_SECONDS)
        log.seek(0)
        if process.returncode:
            raise SystemExit(f"{' '.join(command)} failed:\n{log.read()[-3000:]}")
    return peak


def megabytes(pid: int) -> float:
    """Pages that processes share are counted once, where the system can tell."""
    total = 0
    with suppress(psutil.Error):
        for process in (parent := psutil.Process(pid), *parent.children(recursive=True)):
            with suppress(psutil.Error):
                memory = process.memory_full_info()
                total += getattr(memory, "pss", memory.rss)
    return total / 2**20


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("assignments", nargs="*", default=ASSIGNMENTS, help="default: all")
    parser.add_argument(
        "--sizes", type=int, nargs="+", help=f"class sizes (default: 100, and 2000 too for {PS2})"
    )
    parser.add_argument(
        "--stock", type=int, help=f"hand-ins for stock nbgrader (default: 20, but 100 for {PS2})"
    )
    args = parser.parse_args()
    print(
        "| Assignment | Hand-ins | Seconds each | Peak MB | Stock hand-ins | Stock seconds each "
        "| Stock peak MB | Times faster | Partial credits |\n|---|--:|--:|--:|--:|--:|--:|--:|--:|"
    )
    for assignment in args.assignments:
        sample = args.stock or (100 if assignment == PS2 else 20)
        stock = measure(assignment, sample, stock=True)
        for size in args.sizes or ([100, 2000] if assignment == PS2 else [100]):
            ours = measure(assignment, size, stock=False)
            both = stock.marks.keys() & ours.marks.keys()
            if differ := sorted(s for s in both if stock.marks[s] != ours.marks[s]):
                raise SystemExit(f"{assignment}: the marks differ for {', '.join(differ)}")
            print(
                f"| {assignment} | {size} | {ours.seconds_each:.3f} | {ours.peak_mb:.0f} "
                f"| {sample} | {stock.seconds_each:.2f} | {stock.peak_mb:.0f} "
                f"| {stock.seconds_each / ours.seconds_each:.1f} | {ours.partly_right} |",
                flush=True,
            )


if __name__ == "__main__":
    main()
