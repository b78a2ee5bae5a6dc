"""One published notebook alone, with Colab's versions of Python, the libraries and Notebook."""

import os
import shutil
import sys
from pathlib import Path

import nbformat
import pytest
from playwright.sync_api import expect

from svmlib import backup, explore
from svmlib.course.delivery.standalone import FIRST_CELL
from svmlib.course.reports.similarity import find_similar
from svmlib.first_cell import KEEP_ON_COLAB
from svmlib.frontend.typesetting import typeset
from svmlib.quiz.question import load
from tests.browser.lab import ClassicNotebook, place, serve
from tests.delivery import course
from tests.delivery.course import LESSON, PS2, RELEASED, REPO, ROOT, contents, run, write
from tests.grading import classroom

VERSIONS = ROOT / "tests/browser/colab_versions.txt"
MARGIN = "notebooks/01_margin.ipynb"
WHERE = "import svmlib; print('svmlib is', svmlib.__file__)"


@pytest.fixture(scope="module")
def published(tmp_path_factory):
    root = course.checkout(tmp_path_factory.mktemp("instructor"))
    write(root / "notebooks/data/marks.txt", "made up")
    write(root / "notebooks/images/dot.svg", "<svg/>")
    notebook = nbformat.read(root / LESSON, 4)
    notebook.cells[0].source += "\n![A dot](images/dot.svg)\n**Next:** [one](01_margin.ipynb)."
    nbformat.write(notebook, root / LESSON)
    folder = tmp_path_factory.mktemp("published")
    return course.publish_and_commit(root, folder, "--assignments", PS2, "--repo", REPO)


@pytest.fixture(scope="module")
def programs(tmp_path_factory):
    if not (python := os.environ.get("COLAB_PYTHON")):
        pytest.skip("set COLAB_PYTHON to the path of Python 3.13")
    folder = tmp_path_factory.mktemp("colab")
    run(python, "-m", "venv", folder)
    run(folder / "bin/pip", "install", "--no-compile", "--requirement", VERSIONS, env=clean())
    assert run(folder / "bin/python", "--version").startswith("Python 3.13.")
    return folder / "bin"


def clean():
    return {name: value for name, value in os.environ.items() if not name.startswith("PYTHON")}


@pytest.fixture
def env(published, tmp_path):
    """A student's environment variables, with a new home folder, `alone`, to work in."""
    (tmp_path / "alone").mkdir()
    return clean() | course.hosted_at(published) | {"HOME": str(tmp_path / "alone")}


@pytest.fixture
def first_cell(published, env):
    """Runs a lesson's first cell and then more code in IPython, and gives what they show."""
    source = nbformat.read(published / LESSON, 4).cells[0].source
    shell = "from IPython import InteractiveShell as S; import sys; s = S.instance()\n"
    shell += "s.display_pub.publish = lambda data, **_: print(data['text/markdown'])\n"
    shell += "all(s.run_cell(cell).success for cell in sys.argv[1:])"

    def do(*more, python=sys.executable, cwd=env["HOME"], **changes):
        return run(python, "-c", shell, source, *more, cwd=cwd, env=env | changes)

    return do


def test_a_lesson_and_an_assignment_work_alone(browser, programs, published, env, tmp_path):
    folder = tmp_path / "alone"
    names = [Path(shutil.copy(published / name, folder)).name for name in (MARGIN, RELEASED)]
    before = set(run(programs / "pip", "freeze", env=env).split())
    env["PATH"] = f"{programs}{os.pathsep}{env['PATH']}"
    with serve(folder, [programs / "jupyter-notebook"], env) as (url, token):
        tab = ClassicNotebook(browser, folder, url, token).open(names[0])
        tab.run(FIRST_CELL, "setup", "distance-explorer", "problem-width")
        expect(tab.cell(FIRST_CELL).locator(".output")).to_contain_text("The course is ready")

        distance = tab.explorer("distance-explorer")
        distance.nudge()
        expect(distance.figure("Signed distance")).to_have_text("1.40")
        twin = explore.projection(b=-5)
        distance.drag(place(twin, 1, 4), place(twin, -3, 4))
        expect(distance.figure("Signed distance")).to_have_text("−1.80")

        card = tab.cell("problem-width").locator(".svm-card")
        expect(card.locator("math").first).to_be_visible()
        card.get_by_role("textbox").press_sequentially("1")  # A shortcut of Notebook 6 as well.
        card.get_by_role("textbox").press("Enter")
        expect(card).to_contain_text("Not yet.")
        expect(tab.answer("problem-width", "2/7")).to_contain_text("Right.")
        tab.close()

        tab = ClassicNotebook(browser, folder, url, token).open(names[1])
        for answer, words in (
            (classroom.WRONG_HINGE, "✗ hinge"),
            (classroom.RIGHT_HINGE, "✓ hinge"),
        ):
            tab.write("hinge", answer).run(FIRST_CELL, "setup", "hinge", "hinge-check")
            expect(tab.cell("hinge-check").locator(".output")).to_contain_text(words)
        tab.page.evaluate("Jupyter.notebook.save_notebook()")
        tab.close()
    after = set(run(programs / "pip", "freeze", env=env).split())
    assert {line.partition("=")[0] for line in before ^ after} == {"latex2mathml", "msgspec"}
    (marks,) = classroom.grade(
        classroom.make_course(tmp_path / "course"), {"ada": (folder / names[1]).read_bytes()}
    ).values()
    assert (marks.score, marks.status) == (3, "graded")


def test_a_failed_install_names_its_cause_and_stops(programs, first_cell, tmp_path):
    python = programs / "python"
    said = first_cell(WHERE, python=python, **course.hosted_at(tmp_path / "gone"))
    assert said.startswith(f"UsageError: Cannot fetch {REPO}") and said.count("\n") == 1
    run(programs / "pip", "uninstall", "--yes", "latex2mathml", env=clean())
    said = first_cell(WHERE, python=python, PIP_NO_INDEX="1", PIP_FIND_LINKS=str(tmp_path))
    assert "Could not install latex2mathml" in said
    assert "Traceback" not in said and "svmlib is" not in said


def test_where_the_course_is_installed_the_first_cell_does_nothing(first_cell, tmp_path):
    assert first_cell(WHERE, PYTHONPATH=str(ROOT)) == f"svmlib is {ROOT}/svmlib/__init__.py\n"
    assert contents(tmp_path / "alone") == {}


@pytest.mark.parametrize("lacks", ["checks/assignments/ps2_soft_margin.toml", "first_cell.py"])
def test_a_stale_svmlib_gives_way_and_is_left_as_it_is(first_cell, published, tmp_path, lacks):
    stale = shutil.copytree(published / "svmlib", tmp_path / "stale/svmlib")
    (stale / lacks).unlink()
    path = {"PYTHONPATH": str(stale.parent), "PYTHONDONTWRITEBYTECODE": "1"}
    offline, before = course.hosted_at(tmp_path / "gone"), contents(stale)
    assert f"svmlib is {tmp_path}/alone/.cache/" in first_cell(WHERE, **path)
    assert f"svmlib is {tmp_path}/alone/.cache/" in first_cell(WHERE, **path, **offline)
    in_clone = first_cell(WHERE, cwd=published / "notebooks", **path, **offline)
    assert in_clone == f"svmlib is {published}/svmlib/__init__.py\n"
    assert contents(stale) == before
    assert (tmp_path / "alone/data/marks.txt").read_text() == "made up"


def test_a_copy_that_was_fetched_before_the_push_catches_up(first_cell, published, tmp_path):
    remote = tmp_path / "remote"
    run("git", "clone", published, remote)
    run("git", "rm", "svmlib/checks/assignments/ps2_soft_margin.toml", cwd=remote)
    course.commit(remote)
    known = "from svmlib.checks import exercises; print('hinge' in exercises())"
    write(tmp_path / "stale/svmlib/__init__.py", "")  # It hides the one that is installed here.
    env = course.hosted_at(remote) | {"PYTHONPATH": str(tmp_path / "stale")}
    assert first_cell(known, **env).endswith("False\n")
    run("git", "checkout", "HEAD~", "--", "svmlib", cwd=remote)
    course.commit(remote)
    assert first_cell(known, **env).endswith("True\n")


def test_colab_gets_pictures_links_and_its_own_way_to_keep_work(published, monkeypatch):
    prose = nbformat.read(published / LESSON, 4).cells[1].source
    assert "![A dot](data:image/svg+xml;base64,PHN2Zy8+)" in prose
    assert prose.endswith(f"/github/example/svm/blob/main/{MARGIN}).")
    monkeypatch.setitem(sys.modules, "google.colab", object())
    assert backup.buttons().data == KEEP_ON_COLAB


def test_every_formula_of_a_question_can_be_set_without_the_notebook():
    for question in (each for lesson in range(9) for each in load(lesson).values()):
        for text in (question.prompt, question.solution, *question.hints):
            assert not set("$\\") & set(typeset(text)), text


def test_the_first_cell_changes_no_mark_and_is_nobodys_work(published, tmp_path):
    installer = nbformat.read(published / RELEASED, 4).cells[0]
    installer.outputs = [nbformat.v4.new_output("stream", text=KEEP_ON_COLAB)]

    def hand_ins(first):
        yield classroom.solved().change(first)
        yield classroom.solved().change(first).stripped()
        yield classroom.blank().change(first)
        yield classroom.solved().write("hinge", classroom.WRONG_HINGE).change(first)

    plain = hand_ins(lambda work: None)
    installing = hand_ins(lambda work: work.cells.insert(0, nbformat.from_dict(installer)))
    works = {f"plain{n}": work for n, work in enumerate(plain)}
    works |= {f"colab{n}": work for n, work in enumerate(installing)}
    works["blank"] = classroom.blank().add(installer.source)
    works["typed"] = classroom.hinge_that("ONE").add(installer.source + "\nONE = 1")
    grading = classroom.make_course(tmp_path)
    marks = classroom.grade(grading, works)
    assert {(each.status, bool(each.flags)) for each in marks.values()} == {("graded", False)}
    for kind in ("plain", "colab"):
        assert [marks[f"{kind}{n}"].score for n in range(4)] == [17, 17, 0, 14]
    assert marks["typed"].score == 17
    groups = find_similar(grading, classroom.class_marks(grading))
    listed = {each.members[0].student_id for group in groups for each in group.authors}
    assert not listed & {"colab2", "blank"}
