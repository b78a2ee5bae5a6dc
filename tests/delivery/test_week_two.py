"""Two weeks of a published repository, as students follow them."""

import http.server
import json
import os
import shutil
import socket
import threading
import zipfile

import nbformat
import pytest
from nbformat.v4 import new_code_cell, new_notebook, new_output
from nbgitpuller import GitPuller

from svmlib.course.cli import main
from svmlib.course.delivery import corrections, lab, updating
from tests.delivery import course
from tests.delivery.course import RELEASED, REPO, contents, edit, run, write

PS1 = "release/ps1_margin/ps1_margin.ipynb"
START = "notebooks/00_start.ipynb"
LIBRARY = "svmlib/kernels.py"
MINE = "def decision(w, b, x):\n    return 'mine'"


def git(folder, *arguments):
    return run("git", "-c", "user.name=A", "-c", "user.email=a@example.org", *arguments, cwd=folder)


def cells(path):
    notebook = nbformat.read(path, 4)
    nbformat.validate(notebook)
    return {cell.id: cell for cell in notebook.cells}


def visible(folder):
    files = contents(folder).items()
    return {name: data for name, data in files if not name.startswith((".git/", updating.NEWS))}


def run_and_save(path):
    notebook = nbformat.read(path, 4)
    for cell in (cell for cell in notebook.cells if cell.cell_type == "code"):
        cell.execution_count, cell.outputs = 1, [new_output("stream", text="ran")]
    nbformat.write(notebook, path)


@pytest.fixture(scope="module")
def weeks(tmp_path_factory):
    """Week two adds ps2, changes the library, and corrects a task and a stub of ps1."""
    root, folder = course.checkout(tmp_path_factory.mktemp("root")), tmp_path_factory.mktemp("out")
    course.publish_and_commit(root, folder, "--assignments", "ps1", "--repo", REPO)
    first = tmp_path_factory.mktemp("first")
    git(first, "clone", folder, ".")
    source = root / PS1.replace("release", "source")
    edit(source, "decision-task", "## 1. Corrected task")
    edit(source, "support_vectors", "# Corrected\n" + cells(source)["support_vectors"].source)
    write(root / LIBRARY, (root / LIBRARY).read_text("utf-8") + "WEEK = 2\n")
    return first, course.publish_and_commit(root, folder, "--assignments", "ps1", "ps2")


@pytest.fixture
def student(weeks, tmp_path, monkeypatch):
    """A clone of week one, whose owner has told git no name."""
    monkeypatch.setenv("GIT_CONFIG_GLOBAL", os.devnull)
    monkeypatch.setenv("GIT_CONFIG_NOSYSTEM", "1")
    for name, value in course.hosted_at(weeks[1]).items():
        monkeypatch.setenv(name, value)
    folder = shutil.copytree(weeks[0], tmp_path / "my course")
    git(folder, "config", "user.useConfigOnly", "true")
    return folder


@pytest.fixture
def week_two(weeks):
    return {name: data for name, data in visible(weeks[1]).items() if name != updating.PUBLISHER}


@pytest.fixture
def start(monkeypatch):
    """Runs `svmcourse start` as far as JupyterLab, and gives the options for that."""
    calls = []
    for name in ("launch", "start_again"):
        monkeypatch.setattr(lab, name, lambda _, options: calls.append(options) or 0)
    return lambda folder, *options: main(["start", str(folder), *options]) or calls.pop()


def test_an_untouched_clone_becomes_week_two(student, start, week_two):
    assert start(student) == [f"--LabApp.default_url=/lab/tree/{updating.NEWS}"]
    assert visible(student) == week_two
    assert f"({RELEASED})" in (student / updating.NEWS).read_text("utf-8")
    assert git(student, "status", "--short", "--branch").count("\n") == 1
    assert start(student) == []


@pytest.mark.parametrize("how", ["clone", "zip", "committed", "pull failed", "CRLF"])
def test_work_is_kept_and_corrections_arrive(student, start, weeks, week_two, how):
    if how == "zip":
        git(student, "archive", "--output=../course.zip", "HEAD")
        shutil.rmtree(student)
        zipfile.ZipFile(student.parent / "course.zip").extractall(student)
    if how == "CRLF":
        git(student, "config", "core.autocrlf", "true")
        git(student, "rm", "-r", ".")
        git(student, "reset", "--hard")
    edit(student / PS1, "decision", MINE)
    edit(student / START, "average", "mended")
    run_and_save(student / PS1)
    run_and_save(student / START)
    write(student / "release/svm.py", "# Mine\n" + (student / "release/svm.py").read_text("utf-8"))
    if how == "committed":
        git(student, "commit", "--all", "--message=Work")
        git(student, "config", "commit.gpgSign", "true")
    if how == "pull failed":
        with pytest.raises(AssertionError, match="would be overwritten"):
            git(student, "pull")
    start(student)

    for name, own in ((PS1, {"decision": MINE}), (START, {"average": "mended"})):
        found, new = cells(student / name), cells(weeks[1] / name)
        assert [(id, cell.source) for id, cell in found.items()] == [
            (id, own.get(id, cell.source)) for id, cell in new.items()
        ]
        assert found["setup"].outputs[0].text == "ran"
    files = {name: data.replace(b"\r\n", b"\n") for name, data in visible(student).items()}
    assert files.pop("release/svm.py") == b"# Mine\n" + week_two["release/svm.py"]
    assert {name for name in files if files[name] != week_two.get(name)} == {PS1, START}
    assert week_two.keys() - files.keys() == {"release/svm.py"}
    news = (student / updating.NEWS).read_text("utf-8")
    assert f"({PS1})" in news and "1. Corrected task" in news and START not in news


def test_where_both_changed_a_file_both_versions_are_there(student, start, week_two):
    edit(student / PS1, "support_vectors", MINE)
    write(student / LIBRARY, "my experiment")
    write(student / RELEASED, "from a friend")
    (student / START).unlink()
    start(student)
    found = cells(student / PS1)
    assert found["support_vectors"].source == MINE and "Corrected" in found["decision-task"].source
    beside = {
        PS1.replace(".ipynb", "-corrected.ipynb"): week_two[PS1],
        LIBRARY.replace(".py", "-yours.py"): b"my experiment",
        RELEASED.replace(".ipynb", "-yours.ipynb"): b"from a friend",
    }
    assert visible(student) == week_two | beside | {PS1: (student / PS1).read_bytes()}
    assert all(f"({name})" in (student / updating.NEWS).read_text("utf-8") for name in beside)


def test_an_update_arrives_after_the_instructor_rewrote_history(student, start, weeks, week_two):
    remote = shutil.copytree(weeks[1], student.parent / "remote", ignore=lambda *_: [".git"])
    git(remote, "init", f"--initial-branch={git(student, 'branch', '--show-current').strip()}")
    course.commit(remote)
    git(student, "remote", "set-url", "origin", remote)
    start(student)
    assert visible(student) == week_two
    assert start(student) == []


def test_a_hubs_nbgitpuller_link_leaves_a_worked_notebook_whole(student, weeks):
    run_and_save(student / PS1)
    mine = (student / PS1).read_bytes()
    list(GitPuller(str(weeks[1]), str(student)).pull())
    assert (student / PS1).read_bytes() == mine and (student / RELEASED).exists()


@pytest.mark.parametrize("reason", ["publisher", "merging", "detached", "option"])
def test_some_folders_are_not_touched(student, start, weeks, reason):
    if reason == "publisher":
        shutil.copy(weeks[1] / updating.PUBLISHER, student)
    if reason == "merging":
        write(student / ".git/MERGE_HEAD", git(student, "rev-parse", "HEAD"))
    if reason == "detached":
        git(student, "checkout", "--detach")
    before = contents(student)
    assert start(student, *["--no-update"] * (reason == "option")) == []
    assert contents(student) == before


class AsksForPassword(http.server.BaseHTTPRequestHandler):
    def do_GET(self):
        self.send_response(401)
        self.send_header("WWW-Authenticate", 'Basic realm="course"')
        self.end_headers()


def test_a_repository_that_is_silent_or_wants_a_password_is_passed_by(student, start, monkeypatch):
    asker = student.parent / "ask"
    write(asker, '#!/bin/sh\ntouch "$0.asked"\n')
    asker.chmod(0o755)
    monkeypatch.setenv("GIT_ASKPASS", str(asker))
    monkeypatch.setattr(updating, "REPLY_SECONDS", 0.5)
    before = visible(student)
    with (
        socket.create_server(("127.0.0.1", 0)) as silent,
        http.server.HTTPServer(("127.0.0.1", 0), AsksForPassword) as private,
    ):
        threading.Thread(target=private.serve_forever, daemon=True).start()
        for port in (silent.getsockname()[1], private.server_port):
            git(student, "remote", "set-url", "origin", f"http://127.0.0.1:{port}/svm")
            assert start(student) == []
        private.shutdown()
    assert visible(student) == before and not asker.with_suffix(".asked").exists()


@pytest.mark.parametrize(
    ("now", "own", "expected", "is_whole"),
    [
        ("a n b c", "a b x c", "a n b x c", True),
        ("n a c", "a b c=mine", "n a c=mine", True),
        ("a=new b c", "c a", "c a=new", True),
        ("a=new b c", "a=new b c", "a=new b c", True),
        ("a=new c", "a b=mine c", "a=new b=mine c", False),
        ("a b=new c", "a c", "a c", False),
        ("b a c", "a b c", "a b c", False),
        ("n a=new b c", "x y z", "x y z", False),
    ],
)
def test_cells_are_merged_by_their_ids(now, own, expected, is_whole):
    def notebook(words):
        pairs = (word.partition("=") for word in words.split())
        return new_notebook(cells=[new_code_cell(source, id=id) for id, _, source in pairs])

    versions = (json.dumps(notebook(words)).encode() for words in ("a b c", now, own))
    merged, found_whole = corrections.merged(*versions)
    assert (json.loads(merged), found_whole) == (notebook(expected), is_whole)
