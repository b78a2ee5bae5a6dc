"""An instructor's copy of the course in mid-term, and a search for what must stay in it."""

import json
import re
import shutil
import subprocess
from contextlib import chdir
from pathlib import Path

import nbformat
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook, new_output

from svmlib.course.cli import main
from svmlib.course.delivery import materials
from svmlib.course.delivery.repository import AS_THEY_ARE

ROOT = Path(__file__).parents[2]
PS2 = "ps2_soft_margin"
REPO = "https://github.com/example/svm"
RELEASED = f"release/{PS2}/{PS2}.ipynb"
SOURCE = f"source/{PS2}/{PS2}.ipynb"
PRIVATE = "made-up private " + "record"
LESSON = "notebooks/99_links.ipynb"
REGION = re.compile(r"BEGIN (SOLUTION|HIDDEN TESTS|MARK SCHEME)[^\n]*\n(.*?)[#= ]+END \1", re.S)


def write(path, text):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(text, encoding="utf-8")


def edit(path, cell_id, source):
    notebook = nbformat.read(path, 4)
    next(cell for cell in notebook.cells if cell.id == cell_id).source = source
    nbformat.write(notebook, path)


def checkout(folder):
    """A copy of the course, with one more lesson that links to an assignment."""
    for part in ("binder", "docs", "hub", "notebooks", "release", "source", "svmlib"):
        shutil.copytree(ROOT / part, folder / part, ignore=shutil.ignore_patterns("__pycache__"))
    for name in (*AS_THEY_ARE, "Makefile", "README.md", "nbgrader_config.py"):
        shutil.copy(ROOT / name, folder)
    prose = f"# Links\nDo [the assignment](../{RELEASED}). See [help](../docs/students.md#hand-in)."
    cells = [new_markdown_cell(prose), new_code_cell("1", id="sum")]
    nbformat.write(new_notebook(cells=cells), folder / LESSON)
    return folder


def teach_a_term(root):
    """Leave solutions and students' records wherever they might really end up."""
    shutil.copy(root / SOURCE, root / RELEASED)
    shutil.copy(root / SOURCE, root / "release" / PS2 / "my attempt.ipynb")
    shutil.copy(root / SOURCE, root / "notebooks" / "99_links-Copy1.ipynb")
    for name in (
        "attempts/ada/first.ipynb",
        "deadlines.toml",
        "docs/marking.md",
        "gradebook.db",
        "grades.csv",
        "notebooks/notes.txt",
        "notebooks/.ipynb_checkpoints/99_links-checkpoint.ipynb",
        f"release/{PS2}/.ipynb_checkpoints/{PS2}-checkpoint.ipynb",
        "release/svm.py",
        f"source/{PS2}/.ipynb_checkpoints/{PS2}-checkpoint.ipynb",
        f"reports/{PS2}/grades.csv",
        "tests/test_answers.py",
        *(f"{step}/ada/{PS2}/work.txt" for step in ("submitted", "autograded", "feedback")),
    ):
        write(root / name, PRIVATE)
    return root


def run_the_lesson(root):
    notebook = nbformat.read(root / LESSON, 4)
    notebook.cells[1].outputs = [new_output("stream", text=PRIVATE)]
    notebook.metadata.widgets = {"state": PRIVATE}
    nbformat.write(notebook, root / LESSON)


def squeeze(text):
    return "".join(text.split())


def secrets():
    """Every solution, hidden test and marking guide. A one-line solution comes with its `def`."""
    found = {PRIVATE}
    for path in ROOT.glob("source/*/*.ipynb"):
        for cell in nbformat.read(path, 4).cells:
            for region in REGION.finditer(cell.source):
                head = cell.source[: region.start()].rstrip("# ")
                found.add(region[2] if region[2].strip().count("\n") else head + region[2])
            if cell.cell_type == "markdown" and cell.metadata.get("nbgrader", {}).get("solution"):
                found.update(line for line in cell.source.splitlines() if len(line) > 60)
    return set(map(squeeze, found))


def leaks(files):
    """The names of the files, given as {name: bytes}, that hold something secret."""
    hidden = secrets()

    def text(name, content):
        if name.endswith(".ipynb") and content.startswith(b"{"):
            sources = ("".join(cell["source"]) for cell in json.loads(content)["cells"])
            return "".join(sources) + content.decode()
        return content.decode(errors="ignore")

    texts = {name: squeeze(text(name, content)) for name, content in files.items()}
    return sorted(name for name, text in texts.items() if any(secret in text for secret in hidden))


def contents(folder):
    paths = (path for path in folder.rglob("*") if path.is_file())
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in paths}


def lesson_names(root):
    return [path.name for path in materials.lessons(root)]


def run(*command, **options):
    done = subprocess.run(command, capture_output=True, text=True, timeout=900, **options)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout + done.stderr


def commit(folder):
    author = ["-c", "user.name=Test", "-c", "user.email=test@example.org"]
    for command in (["init"], ["add", "."], [*author, "commit", "--message=Publish"]):
        run("git", *command, cwd=folder)


def publish_and_commit(root, folder, *options):
    with chdir(root):
        assert main(["publish", str(folder), *options]) == 0
    commit(folder)
    return folder


def hosted_at(folder):
    """Environment variables that make git read REPO from this folder."""
    setting = {"GIT_CONFIG_KEY_0": f"url.{folder.as_uri()}.insteadOf", "GIT_CONFIG_VALUE_0": REPO}
    return setting | {"GIT_CONFIG_COUNT": "1"}
