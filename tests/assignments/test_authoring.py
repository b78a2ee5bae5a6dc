"""A small made-up assignment, written and released in a scratch checkout."""

import os
import shutil
import subprocess
import sys
import tomllib

import nbformat
import pytest
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook

from svmlib.course.course import Course
from svmlib.course.delivery.points import restate_points
from svmlib.course.leaks import LeakFinder
from svmlib.course.scoring.assignment import load_assignment
from tests.assignments.course import ROOT, cells, notebook, outcome, run, session
from tests.grading.classroom import PS2, HandIn, graded_cell, submit

NAME = "ps9_made_up"
NOTEBOOK, TABLES = f"source/{NAME}/{NAME}.ipynb", f"svmlib/checks/assignments/{NAME}.toml"
DESCRIPTION = """
from svmlib.checks.authoring import defaults, exercise, mistake, worked

defaults(lesson="01_margin", section="Scores", returns="one number")
EDGE = 1

exercise("third", examples=["x=1", "x=1.5", "x=4.5", "x=-2.5"], hints=["Compare `x` with 1."])

@worked
def _(x):
    yield f"The input is {x}."

@mistake("tie", "The tie", "1 counts.", credit=0.5)
def _(x):
    return third(x) if x > EDGE else 0

@mistake("tie")
def _(x):
    return third(x) if x != EDGE else 1 / 0

@mistake("half", "A half", "Divide by 3.")
def _(x):
    return x / 2 if x >= 1 else 0

exercise("thirds", examples=["xs=[1, 2.5]", "xs=[0.5, 7]"])

@mistake("first", "One short", "Count them all.", credit=0.25)
def _(xs):
    return sum(map(third, xs[1:]))

exercise("extra", examples=["x=2"])
"""
RIGHT = {
    "third": "def third(x):\n    return x / 3 if x >= 1 else 0",
    "thirds": "def thirds(xs):\n    return sum(third(x) for x in xs)",
    "extra": "def extra(x):\n    return x + 1",
}
CASES = {"third": "(1,), (0.99,), (100.1,)", "thirds": "([1, 1, 50.5],), ([],)"}


def made_up_notebook():
    top = "# Made up\n\n**20 points:** 17 for five functions and 3 for a written answer."
    made = [new_markdown_cell(top), new_code_cell("from svmlib.checks import check")]
    for name, code in RIGHT.items():
        head, body = code.split("\n")
        answer = f"{head}\n    ### BEGIN SOLUTION\n{body}\n    ### END SOLUTION"
        test, about = f'check("{name}")', {"locked": True}
        if name in CASES:
            about |= {"grade": True, "points": 4}
            test = (
                "### BEGIN HIDDEN TESTS\nfrom svmlib.checks import hidden_tests\n"
                f'@hidden_tests("{name}")\ndef _(draw):\n'
                f'    return {{"cases": {{"others": [{CASES[name]}]}}}}\n'
                f"### END HIDDEN TESTS\n{test}"
            )
        made.append(new_markdown_cell(f"## {name} (3 points)"))
        made.append(graded_cell(name, answer, solution=True))
        made.append(graded_cell(f"{name}-check", test, **about))
    kernel = {"name": "python3", "display_name": "Python 3", "language": "python"}
    return new_notebook(cells=made, metadata={"kernelspec": kernel})


def command(root, *arguments, module="svmlib.course"):
    return subprocess.run(
        [sys.executable, "-m", module, *arguments],
        cwd=root,
        env={**os.environ, "PYTHONPATH": str(root), "PYTHONUTF8": "1"},
        capture_output=True,
        encoding="utf-8",
    )


def read(root, path):
    return nbformat.read(root / path, as_version=4)


def tables(root):
    return tomllib.loads((root / TABLES).read_text(encoding="utf-8"))


@pytest.fixture(scope="module")
def released(tmp_path_factory):
    root = tmp_path_factory.mktemp("checkout")
    shutil.copytree(ROOT / "svmlib", root / "svmlib")
    shutil.copy(ROOT / "nbgrader_config.py", root)
    (root / NOTEBOOK).parent.mkdir(parents=True)
    nbformat.write(made_up_notebook(), root / NOTEBOOK)
    (root / f"source/{NAME}.py").write_text(DESCRIPTION, encoding="utf-8")
    done = command(root, "release")
    assert done.returncode == 0, done.stderr
    return root


@pytest.fixture
def root(released, tmp_path):
    return shutil.copytree(released, tmp_path / "copy")


def test_release_works_out_the_values(released):
    third = tables(released)["third"]
    assert third["expected"] == pytest.approx([1 / 3, 0.5, 1.5, 0])
    assert third["mistakes"]["tie"]["gives"] == [0, 0.5, 1.5, 0]
    assert third["mistakes"]["tie"]["also_gives"][0][0] == {"raises": "ZeroDivisionError"}
    assert third["worked"][1] == ["The input is 1.5."]
    assert "is_challenge" not in third and tables(released)["extra"]["is_challenge"]


def test_release_corrects_the_stated_points(released):
    for folder in ("source", "release"):
        made = read(released, f"{folder}/{NAME}/{NAME}.ipynb").cells
        top, *headings = (cell.source for cell in made if cell.cell_type == "markdown")
        assert "**8 points:** 8 for two functions and 0 for" in top
        assert headings == ["## third (4 points)", "## thirds (4 points)", "## extra (no points)"]


def test_points_of_data_are_left_alone():
    assert not restate_points([new_markdown_cell("## The moons (200 points)"), new_code_cell("x")])


WRONG = "\n@mistake('new', 'New', 'Words.')\ndef _(x):\n    return {}\n"
HALF = "    return x / 2 if x >= 1 else 0\n"


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        (HALF, HALF + WRONG.format("third(x) if x < 99 else 0"), "passes the visible check"),
        (HALF, HALF + WRONG.format("x / 2 if x > 0 else 0"), "cannot be told from half"),
        (HALF, HALF + WRONG.format("x / 3 if x >= 1 and x < 0 else 0"), "not named as itself"),
        (HALF, HALF + WRONG.format("thrid(x)"), "thrid"),
        ("Compare `x` with 1.", "Try x / 3 if x >= 1 else 0, or so.", "a hint holds code"),
        ("The input is {x}.", "`return (x >= 1) * x / 3`", "a hint holds code"),
        ("hints=", "hint=", "no key hint"),
        ('"extra"', '"extras"', "no answer cell"),
        ("EDGE = 1", "EDGE = ", "line 5"),
    ],
    ids=["uncaught", "alike", "constant", "misspelt", "hint", "worked", "key", "name", "syntax"],
)
def test_a_faulty_description_changes_nothing(root, old, new, cause):
    before = tables(root)
    (root / f"source/{NAME}.py").write_text(DESCRIPTION.replace(old, new), encoding="utf-8")
    done = command(root, "release")
    assert (done.returncode, tables(root)) == (2, before)
    assert cause in done.stderr


def test_a_table_written_by_hand_is_kept(root):
    with (root / TABLES).open("a", encoding="utf-8") as file:
        file.write('\n[own]\nexamples = ["x=1"]\nexpected = [2]\n')
    assert command(root, "release").returncode == 0
    assert tables(root)["own"] == {"examples": ["x=1"], "expected": [2]}


def hand_in(root, **answers):
    work = HandIn(read(root, f"release/{NAME}/{NAME}.ipynb"))
    for name, code in (RIGHT | answers).items():
        work.write(name, code)
    return work


def test_a_challenge_counts_only_once_it_has_points(root):
    (root / "mine.ipynb").write_bytes(hand_in(root, extra="def extra(x):\n    return 0").bytes())
    assert command(root, "check", "mine.ipynb").returncode == 0
    (template,) = load_assignment(Course.find(root), NAME).templates
    assert [cell.runs for cell in template.cells if cell.checks] == [True, True, False]

    source = read(root, NOTEBOOK)
    source.cells[-1].metadata.nbgrader.update(grade=True, points=1)
    nbformat.write(source, root / NOTEBOOK)
    assert "9 automatic points" in command(root, "release").stdout
    assert read(root, NOTEBOOK).cells[-3].source == "## extra (1 point)"
    assert command(root, "check", "mine.ipynb").returncode == 1


TIE = "def third(x):\n    return x / 3 if x > 1 else 0"
IN_FLOAT32 = "import numpy\n" + RIGHT["third"].replace("x / 3", "numpy.float32(x) / 3")
CLASS = {
    "right": ({}, [4, 4]),
    "tie": ({"third": TIE}, [2, 4]),
    "crash": ({"third": TIE.replace("else 0", "else 0 / (x - 1)")}, [2, 4]),
    "two-slips": ({"third": TIE.replace("x / 3", "min(x, 50) / 3")}, [0, 4]),
    "table": ({"third": "def third(x):\n    return {1.5: 0.5, 4.5: 1.5}.get(x, 0)"}, [0, 4]),
    "no-credit": ({"third": RIGHT["third"].replace("3", "2")}, [0, 4]),
    "rounded": ({"third": RIGHT["third"].replace("x / 3", "round(x / 3, 3)")}, [2, 4]),
    "rounded-too": ({"third": RIGHT["third"].replace("x / 3", "round(x % 99 / 3, 3)")}, [0, 4]),
    "float32": ({"third": IN_FLOAT32}, [2, 4]),
    "float32-too": ({"third": IN_FLOAT32.replace("(x) / 3", "(x % 99) / 3")}, [0, 4]),
    "each": ({"third": TIE, "thirds": RIGHT["thirds"].replace("in xs", "in xs[1:]")}, [2, 1]),
}


@pytest.mark.parametrize("module", ["svmlib.course", "nbgrader"])
def test_only_one_slip_on_every_case_earns_its_share(root, module):
    course = Course.find(root)
    for student, (answers, _) in CLASS.items():
        submit(course, student, hand_in(root, **answers), NAME)
    done = command(root, "autograde" if module == "nbgrader" else "grade", NAME, module=module)
    assert done.returncode == 0, done.stderr
    with course.gradebook() as book:
        scores = {
            student: [book.find_grade(f"{n}-check", NAME, NAME, student).score for n in CASES]
            for student in CLASS
        }
    assert scores == {student: points for student, (_, points) in CLASS.items()}
    if module != "nbgrader":
        page = (course.feedback(NAME, "tie") / f"{NAME}.html").read_text(encoding="utf-8")
        assert "earns 2 of 4 points" in page


def test_the_source_notebook_runs_in_its_own_folder_and_nowhere_else(monkeypatch):
    test = next(cell.source for cell in notebook(PS2).cells if cell.id == "train-check")
    assert "def slopes" not in test and "def slopes" in cells(PS2)["train-check"]
    with pytest.raises(ValueError, match="need a solution"):
        run(test, session(PS2))
    monkeypatch.chdir(ROOT / "source" / PS2)
    run(test, session(PS2))
    assert outcome(PS2, "train", session(PS2)).hidden


def test_a_description_is_a_leak_and_its_exercise_file_is_not():
    finder = LeakFinder(ROOT / "source")
    for path in ROOT.glob("source/*.py"):
        assert finder.leak_in(path.read_bytes())
        assert not finder.leak_in(
            (ROOT / f"svmlib/checks/assignments/{path.stem}.toml").read_bytes()
        )
