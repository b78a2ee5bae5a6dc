import json
import re
from pathlib import Path
from urllib.parse import parse_qs, urlsplit

import nbformat
import pytest

from svmlib.backup.blanks import worked_in
from svmlib.course import CourseError
from svmlib.course.cli import main
from svmlib.course.delivery import links, publication
from svmlib.course.delivery.publication import RECORD
from svmlib.course.delivery.standalone import FIRST_CELL
from svmlib.course.delivery.updating import PUBLISHER
from tests.delivery import course
from tests.delivery.course import LESSON, PS2, RELEASED, REPO, SOURCE, contents, leaks, write


@pytest.fixture(scope="module")
def root(tmp_path_factory):
    root = course.teach_a_term(course.checkout(tmp_path_factory.mktemp("instructor")))
    course.run_the_lesson(root)
    course.edit(root / SOURCE, "title", "# Corrected since the last release")
    return root


@pytest.fixture
def publish(root, tmp_path, monkeypatch):
    monkeypatch.chdir(root)
    return lambda *options: main(["publish", str(tmp_path), *options])


def test_no_solution_hidden_test_marking_guide_or_record_is_published(root, publish, tmp_path):
    before = contents(root)
    assert publish("--repo", REPO) == 0
    files = contents(tmp_path)

    assert {SOURCE, RELEASED, LESSON, "gradebook.db"} <= set(leaks(before))
    assert leaks(files) == []
    assert {name.split("/")[0] for name in files} == {
        *(".gitignore", RECORD, "LICENSE", "Makefile", "README.md", "hatch_build.py"),
        *("pyproject.toml", "binder", "docs", "notebooks", "release", "svmlib"),
        *(".gitattributes", ".github", PUBLISHER),
    }
    sources = {str(path.relative_to(root / "source")) for path in root.glob("source/*/*.ipynb")}
    released = [path for path in (tmp_path / "release").rglob("*") if path.is_file()]
    assert {f"release/{name}" for name in sources} <= files.keys()
    assert not any(worked_in(tmp_path, path) for path in released)
    assert b"Corrected since the last release" in files[RELEASED]
    assert course.lesson_names(tmp_path) == course.lesson_names(root)
    assert b"lab:" in files["Makefile"] and b"pytest" not in files["Makefile"]
    for name in (name for name in files if name.endswith(".ipynb")):
        assert nbformat.reads(files[name], 4).cells[0].id == FIRST_CELL
        colab = f"(https://colab.research.google.com/github/example/svm/blob/main/{name})"
        assert colab.encode() in files["README.md"]
    assert b"(https://example.github.io/svm/)" in files["README.md"]
    assert contents(root) == before


def test_only_the_chosen_assignments_are_published(publish, tmp_path):
    assert publish("--assignments", "ps2") == 0
    assert sorted(path.name for path in (tmp_path / "release").iterdir()) == [PS2, "svm.py"]
    functions = re.findall(r"^def (\w+)", (tmp_path / "release/svm.py").read_text("utf-8"), re.M)
    assert functions == ["hinge", "objective", "train"]
    assert not re.search("mybinder|Colab", (tmp_path / "README.md").read_text("utf-8"))
    assert f"(../{RELEASED})" in (tmp_path / LESSON).read_text("utf-8")

    assert publish("--assignments") == 0
    assert not (tmp_path / "release").exists()
    assert nbformat.read(tmp_path / LESSON, 4).cells[0].source.splitlines()[1] == (
        "Do the assignment (your instructor hands this out). "
        "See [help](../docs/students.md#hand-in)."
    )
    for name, content in contents(tmp_path).items():
        assert not re.search(rb"\]\((\.\./)*release/", content), name


def test_publishing_again_remembers_the_options_and_leaves_other_files(publish, tmp_path):
    course.run("git", "init", cwd=tmp_path)
    assert publish("--assignments", "ps2", "--repo", REPO) == 0
    write(tmp_path / "timetable.md", "Mondays")
    course.commit(tmp_path)
    assert publish() == 0
    assert course.run("git", "status", "--short", cwd=tmp_path) == ""
    readme = (tmp_path / "README.md").read_text("utf-8")
    first = course.lesson_names(tmp_path)[0]
    assert f"(https://mybinder.org/v2/gh/example/svm/HEAD?urlpath=lab/tree/notebooks/{first})" in (
        readme
    )
    assert "git-pull" in readme and f"git clone {REPO}\ncd svm\n" in readme


def test_a_file_edited_in_the_repository_is_replaced_only_by_force(publish, tmp_path, capsys):
    publish("--assignments", "ps2")
    course.edit(tmp_path / RELEASED, "hinge", course.PRIVATE)
    licence = tmp_path / "LICENSE"
    licence.write_bytes(licence.read_bytes().replace(b"\n", b"\r\n"))
    before = contents(tmp_path)
    assert publish("--repo", REPO) == 2
    error = capsys.readouterr().err
    assert RELEASED in error and "LICENSE" not in error
    assert contents(tmp_path) == before
    assert publish("--force") == 0
    assert leaks(contents(tmp_path)) == []


@pytest.mark.parametrize("is_first_run", [True, False])
def test_a_run_killed_at_any_write_is_finished_by_the_next(tmp_path, monkeypatch, is_first_run):
    def write_only(folder, files):
        publication.write(folder, files, publication.last_publication(folder), [], force=False)

    def dying(path, target, replace=Path.replace):
        if not next(writes):
            raise KeyboardInterrupt
        return replace(path, target)

    wanted = {"README.md": b"third", "release/ps1/a": b"1"}
    killed = {"README.md": b"second", "release/ps1/a": b"?", "release/ps2/data/b": b"2"}
    for count in range(len(killed) + 2):
        folder, writes = tmp_path / str(count), iter(range(count, -1, -1))
        if not is_first_run:
            write_only(folder, {"README.md": b"first", "old/c": b"3"})
        with monkeypatch.context() as patch, pytest.raises(KeyboardInterrupt):
            patch.setattr(Path, "replace", dying)
            write_only(folder, killed)
        write_only(folder, wanted)
        assert contents(folder) == wanted | {RECORD: (folder / RECORD).read_bytes()}
        assert not (folder / "release/ps2").exists() and not (folder / "old").exists()


def test_a_held_back_assignment_that_no_record_names_does_not_stay(publish, tmp_path):
    assert publish("--assignments") == 0
    write(tmp_path / RELEASED, "{}")
    assert publish() == 2
    assert publish("--force") == 0
    assert not (tmp_path / "release").exists()


def test_an_unrelated_folder_is_refused_even_by_force(publish, tmp_path, capsys):
    write(tmp_path / "README.md", "My thesis")
    assert publish("--force") == 2
    assert "already holds README.md" in capsys.readouterr().err
    assert contents(tmp_path) == {"README.md": b"My thesis"}


def test_a_record_cannot_have_files_elsewhere_removed(publish, tmp_path, tmp_path_factory):
    outside = tmp_path_factory.mktemp("outside") / "thesis.txt"
    write(outside, "mine")
    write(tmp_path / RECORD, json.dumps({"version": 1, "files": {str(outside): ""}}))
    assert publish("--assignments", "--force") == 2
    assert outside.exists()


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        (["--assignments", "ps99"], "no assignment 'ps99'"),
        (["--hub", "https://hub.example.edu"], "--hub needs --repo"),
        (["--repo", "https://me:token@github.com/example/svm"], "no password"),
        (["--repo", f"{REPO}/tree/main"], "the repository itself"),
        (["--repo", "svm"], "public address"),
    ],
)
def test_bad_options_are_named_and_nothing_is_written(publish, tmp_path, capsys, options, cause):
    assert publish(*options) == 2
    assert cause in capsys.readouterr().err
    assert contents(tmp_path) == {}


def test_the_course_itself_and_a_plain_file_are_refused(root, publish, tmp_path):
    write(tmp_path / "file", "")
    for folder in (root, root / "svmlib/out", tmp_path / "file"):
        assert main(["publish", str(folder)]) == 2


def test_a_damaged_lesson_is_named(publish, root, tmp_path, capsys):
    write(root / "notebooks/98_damaged.ipynb", "<<<<<<< HEAD")
    status = publish("--assignments")
    (root / "notebooks/98_damaged.ipynb").unlink()
    assert status == 2 and "98_damaged.ipynb is not a notebook" in capsys.readouterr().err
    assert contents(tmp_path) == {}


@pytest.mark.parametrize(
    "typed",
    [REPO, f"{REPO}/", f"{REPO}.git", "git@github.com:example/svm.git", "github.com/example/svm"],
)
def test_a_repository_may_be_named_in_any_usual_way(typed):
    assert links.repository_address(typed) == REPO


@pytest.mark.parametrize(
    ("repo", "spec"),
    [
        (REPO, "gh/example/svm"),
        ("https://gitlab.com/maths/ml/svm", "gl/maths%2Fml%2Fsvm"),
        ("https://git.example.edu/ml/svm", "git/https%3A%2F%2Fgit.example.edu%2Fml%2Fsvm"),
    ],
)
def test_binder_links_name_the_provider(repo, spec):
    link = links.binder_link(repo, "notebooks/a.ipynb")
    assert link == f"https://mybinder.org/v2/{spec}/HEAD?urlpath=lab/tree/notebooks/a.ipynb"


def test_colab_and_pages_serve_only_github():
    elsewhere = "https://gitlab.com/maths/svm"
    assert links.colab_link(elsewhere, "a.ipynb") is None and links.site_address(elsewhere) is None
    assert (
        links.site_address("https://github.com/Maths/maths.github.io") == "https://maths.github.io/"
    )


def test_nbgitpuller_links_open_the_notebook_inside_the_clone():
    hub = links.hub_address("https://hub.example.edu/hub/login")
    on_hub = links.nbgitpuller_link(REPO, "notebooks/a.ipynb", hub)
    on_binder = links.nbgitpuller_link(REPO, "notebooks/a.ipynb", None)
    (pull,) = parse_qs(urlsplit(on_binder).query)["urlpath"]
    assert on_hub == f"https://hub.example.edu/hub/user-redirect/{pull}"
    assert parse_qs(urlsplit(pull).query) == {
        "repo": [REPO],
        "urlpath": ["lab/tree/svm/notebooks/a.ipynb"],
    }
    with pytest.raises(CourseError, match="--hub"):
        links.hub_address("hub")
