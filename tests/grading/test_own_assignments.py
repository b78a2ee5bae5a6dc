"""An instructor's own assignment, with plain `assert` cells, keeps nbgrader's rules."""

import json

import nbformat
import pytest

from svmlib.course import CourseError
from svmlib.course.course import Course
from tests.grading.classroom import (
    HandIn,
    grade,
    graded_cell,
    make_course,
    marks_of,
    nbgrader,
    new_cell,
    submit,
)

SOLUTION = "### BEGIN SOLUTION\n{}\n### END SOLUTION"
HIDDEN = "### BEGIN HIDDEN TESTS\n{}\n### END HIDDEN TESTS"
ANSWERS = {
    "total": "total = sum(numbers)",
    "double": "def double(x):\n    return 2 * x",
    "plot": "plt.plot(numbers)\nline = plt.gca().lines[0]",
    "word": "word = input()",
    "search": "from sklearn import model_selection, svm\n"
    "search = model_selection.GridSearchCV(svm.SVC(), {'C': [1, 10]}, n_jobs=-1)\n"
    "search.fit(*load_iris(return_X_y=True))",
}
NOTEBOOKS = {
    "first": [
        new_cell(
            "# Sums\n\nAdd up the numbers in the file, then double and draw them.", "markdown"
        ),
        new_cell(
            "%matplotlib inline\nimport matplotlib.pyplot as plt\n"
            "numbers = [int(line) for line in open('data/numbers.txt')]"
        ),
        graded_cell("total", SOLUTION.format(ANSWERS["total"]), solution=True),
        graded_cell(
            "t1",
            "assert total > 0\n" + HIDDEN.format("assert total == 6, 'six'"),
            grade=True,
            points=1,
        ),
        graded_cell("double", SOLUTION.format(ANSWERS["double"]), solution=True),
        graded_cell("t2", "sum(double(x) == 2 * x for x in (0, 1, 2, 3))", grade=True, points=4),
        graded_cell("plot", SOLUTION.format(ANSWERS["plot"]), solution=True),
        graded_cell("t3", "assert len(line.get_ydata()) == 3", grade=True, points=2),
    ],
    "second": [
        new_cell(
            "# Words\n\nAsk for a word. Here, whoever asks is given the same one.", "markdown"
        ),
        graded_cell("fake", "import builtins\nbuiltins.input = lambda: 'hi'", locked=True),
        graded_cell("word", SOLUTION.format(ANSWERS["word"]), solution=True),
        graded_cell(
            "t4",
            "import sys\nif word != 'hi':\n    print('no', file=sys.stderr)",
            grade=True,
            points=3,
        ),
    ],
}


def own_course(root, notebooks, settings=""):
    course = make_course(root, settings, assignments=())
    (course.source("own") / "data").mkdir(parents=True)
    (course.source("own") / "data" / "numbers.txt").write_text("1\n2\n3\n")
    for name, cells in notebooks.items():
        notebook = nbformat.v4.new_notebook(cells=cells)
        notebook.metadata.kernelspec = {
            "name": "python3",
            "display_name": "3",
            "language": "python",
        }
        nbformat.write(notebook, course.source("own") / f"{name}.ipynb")
    nbgrader(course, "GenerateAssignment", "own")
    return course


def work(course, edit=lambda hand_in: hand_in, **changes):
    files = {}
    for path in course.release("own").glob("*.ipynb"):
        hand_in = HandIn(nbformat.read(path, as_version=4))
        for cell in hand_in.cells:
            cell.source = (ANSWERS | changes).get(cell.id, cell.source)
        files[path.name] = edit(hand_in)
    return files


@pytest.fixture(scope="module")
def course(tmp_path_factory):
    return own_course(tmp_path_factory.mktemp("own"), NOTEBOOKS)


@pytest.fixture(scope="module")
def marks(course):
    right = work(course)
    students = {
        "right": right,
        "partly": work(
            course, total="total = 5", double="double = lambda x: x * x", word="word = ''"
        ),
        "warns": work(
            course,
            double="import sys\ndef double(x):\n    print(x, file=sys.stderr)\n    return x + x",
        ),
        "stripped": work(course, HandIn.stripped),
        "own data": right | {"data/numbers.txt": b"0"},
        "swapped names": {
            "second.ipynb": right["first.ipynb"],
            "first.ipynb": right["second.ipynb"],
        },
        "messy": work(course, total="1 / 0\ntotal = sum(numbers)\nsum = 0\nimport os\nos._exit(0)"),
        "one notebook": {"first.ipynb": right["first.ipynb"]},
    }
    return grade(course, students, "own")


@pytest.mark.parametrize(
    "student", ["right", "warns", "stripped", "own data", "swapped names", "messy"]
)
def test_right_work_earns_everything(marks, student):
    assert (marks[student].status, marks[student].score) == ("graded", 10), marks[student].notes


@pytest.mark.filterwarnings("ignore:.*not in session:Warning:nbgrader.api")  # Its own Autograde.
def test_the_marks_are_those_of_stock_nbgrader(course, marks, tmp_path):
    assert [exercise.score for exercise in marks["partly"].exercises] == [0, 2, 2, 0]
    stock = own_course(tmp_path, {"first": NOTEBOOKS["first"]})
    (tmp_path / "nbgrader_config.py").write_text("")
    submit(
        stock,
        "partly",
        {"first.ipynb": (course.submitted("own", "partly") / "first.ipynb").read_bytes()},
        "own",
    )
    nbgrader(stock, "Autograde", "own")
    with Course.find(tmp_path).gradebook() as book:
        assert [book.find_grade(t, "first", "own", "partly").score for t in ("t1", "t2", "t3")] == [
            0,
            2,
            2,
        ]


def test_a_missing_notebook_is_no_zero(marks):
    row = marks["one notebook"]
    assert (row.status, row.score, row.points_so_far) == ("needs_attention", None, 7)
    assert "cannot grade second" in row.attention[0]


def test_the_marker_sees_plots_and_the_student_no_hidden_line(course, marks):
    notebook = nbformat.read(course.autograded("own", "right") / "first.ipynb", as_version=4)
    assert "image/png" in HandIn(notebook)["plot"].outputs[0].data
    record = json.loads((course.autograded("own", "partly") / "first.record.json").read_bytes())
    assert record["cells"]["t1"]["message"] == "A hidden test failed."


def test_tasks_code_marked_by_hand_and_a_longer_limit(tmp_path):
    slow = graded_cell("slow", "import time\ntime.sleep(1.5)", grade=True, points=1)
    slow.metadata.tags = ["time-limit:60"]
    cells = [
        graded_cell(
            "task",
            "Describe your method in new cells.",
            "markdown",
            task=True,
            locked=True,
            points=2,
        ),
        graded_cell("total", SOLUTION.format("total = 6"), solution=True, grade=True, points=3),
        slow,
    ]
    course = own_course(tmp_path, {"third": cells}, "c.Execute.timeout = 1")
    submit(course, "ada", work(course), "own")
    nbgrader(course, "Autograde", "own")
    row = marks_of(course, "own")["ada"]
    assert (row.status, [exercise.score for exercise in row.exercises]) == (
        "needs_marking",
        [None, None, 1],
    )


def test_scikit_learn_runs_confined_even_when_asked_for_every_processor(tmp_path):
    cells = [
        graded_cell("data", "from sklearn.datasets import load_iris", locked=True),
        graded_cell("search", SOLUTION.format(ANSWERS["search"]), solution=True),
        graded_cell("t", "assert search.best_score_ > 0.9", grade=True, points=1),
    ]
    course = own_course(tmp_path, {"fourth": cells})
    assert grade(course, {"ada": work(course)}, "own")["ada"].score == 1


def test_mistakes_of_the_instructor_are_named(tmp_path):
    course = own_course(tmp_path, {"first": NOTEBOOKS["second"]})
    with pytest.raises(CourseError, match="no assignment 'ps9'.*Choose from: own"):
        grade(course, assignment="ps9")
    (course.source("own") / "first.ipynb").write_text("{")
    with pytest.raises(CourseError, match="first.ipynb is not a valid assignment"):
        grade(course, assignment="own")
    (tmp_path / "nbgrader_config.py").write_text("c.Grading.memory_mb = 'lots'")
    with pytest.raises(CourseError, match="memory_mb"):
        grade(Course.find(tmp_path), assignment="own")
