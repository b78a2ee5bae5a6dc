"""The course away from its checkout: on Binder, from a wheel, from git, and on a hub.

Installing takes long, so these tests share one clean environment, made by Binder's own steps.
Each puts its own svmlib in it.
"""

import csv
import json
import os
import re
import shlex
import shutil
import sys
import tarfile
import tempfile
import tomllib
import urllib.request
import zipfile
from pathlib import Path

import pytest
from playwright.sync_api import expect

from svmlib.course.delivery.links import nbgitpuller_link
from tests.assignments.course import solutions
from tests.browser.lab import Lab, serve
from tests.delivery import course
from tests.delivery.course import PS2, RELEASED, ROOT, SOURCE, contents, leaks, run
from tests.delivery.hub import Visit, running_hub

SYSTEM_PYTHON = Path("/usr/bin/python3")
RIGHT = {name: next(iter(cells.values())) for name, cells in solutions(PS2, "right").items()}


@pytest.fixture(scope="module")
def scratch(browser):
    """A folder that other Unix users can enter, unlike pytest's own."""
    with tempfile.TemporaryDirectory(prefix="svm") as folder, pytest.MonkeyPatch.context() as patch:
        # The environment is installed without bytecode, so let its first use write some.
        patch.delenv("PYTHONDONTWRITEBYTECODE", raising=False)
        Path(folder).chmod(0o755)
        yield Path(folder)


@pytest.fixture(scope="module")
def checkout(tmp_path_factory):
    folder = course.checkout(tmp_path_factory.mktemp("checkout"))
    course.commit(folder)
    return folder


@pytest.fixture(scope="module")
def published(checkout, tmp_path_factory):
    folder = tmp_path_factory.mktemp("published")
    return course.publish_and_commit(checkout, folder, "--assignments", PS2)


@pytest.fixture(scope="module")
def clone(published, tmp_path_factory):
    folder = tmp_path_factory.mktemp("clone")
    run("git", "clone", published, folder)
    return folder


def binder_recipe(repository):
    options = ["--no-build", "--user-id=1000", "--user-name=jovyan"]
    return run(sys.executable, "-m", "repo2docker", *options, repository)


@pytest.fixture(scope="module")
def programs(scratch, clone):
    """The bin/ of a clean environment, after the pip step of Binder's recipe."""
    # Other Unix users can run the system's Python, but seldom one installed in a home folder.
    usable = SYSTEM_PYTHON.exists() and "True" in run(
        SYSTEM_PYTHON, "-c", "import sys; print(sys.version_info >= (3, 11))"
    )
    run(SYSTEM_PYTHON if usable else sys.executable, "-m", "venv", scratch / "env")
    (step,) = re.findall(r"/bin/pip (install .*binder/.*)", binder_recipe(clone))
    arguments = [word for word in shlex.split(step) if word != "--no-cache-dir"]
    run(scratch / "env/bin/pip", *arguments, "--no-compile", cwd=clone)
    return scratch / "env/bin"


def install(programs, requirement):
    run(programs / "pip", "uninstall", "--yes", "svmlib")
    run(programs / "pip", "install", requirement)


def assert_students_lab(url, token):
    """The server has none of the instructor's tools, and saves often."""
    with urllib.request.urlopen(f"{url}/lab?token={token}") as response:
        page = response.read().decode()
    config = json.loads(re.search(r'id="jupyter-config-data".*?>(.*?)</script>', page, re.S)[1])
    assert "@jupyter/nbgrader:formgrader" in config["disabledExtensions"]
    saving = f"{url}/lab/api/settings/@jupyterlab/docmanager-extension:plugin?token={token}"
    with urllib.request.urlopen(saving) as response:
        assert json.load(response)["schema"]["properties"]["autosaveInterval"]["default"] == 10
    with pytest.raises(OSError, match="404"):
        urllib.request.urlopen(f"{url}/formgrader?token={token}")


def assert_course_works(browser, folder, command):
    """A student can pass a check, and the widgets' browser halves are there."""
    with serve(folder, command) as (url, token):
        assert_students_lab(url, token)
        with urllib.request.urlopen(f"{url}/?token={token}") as response:
            opened = response.url
        if "start" in command:
            assert "/lab/tree/notebooks/00_start.ipynb" in opened
            with pytest.raises(OSError, match="404"):
                urllib.request.urlopen(f"{url}/git-pull?token={token}")
        lab = Lab(browser, folder, url, token).open(RELEASED)
        settings = "window.jupyterapp.shell.currentWidget.content.notebookConfig"
        assert lab.page.evaluate(settings)["windowingMode"] == "none"
        lab.write("hinge", RIGHT["hinge"]).run("setup", "hinge", "hinge-check", "backup")
        expect(lab.cell("hinge-check").locator(".jp-OutputArea")).to_contain_text("✓ hinge")
        expect(lab.cell("backup").get_by_role("button", name="Download my work")).to_be_visible()
        lab.close()


def test_binder_builds_the_checkout_with_pinned_versions(checkout):
    recipe = binder_recipe(checkout)
    assert "python=3.11" in recipe
    assert re.search(r"COPY \S+ src/ .*pip install [^\n]*binder/requirements.txt", recipe, re.S)
    assert re.search(r"R2D_ENTRYPOINT.*binder/start", recipe)
    project = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]
    needed = {re.match(r"[\w-]+", line)[0] for line in project["dependencies"]}
    pinned = re.findall(r"^([\w-]+)==", (ROOT / "binder/requirements.txt").read_text("utf-8"), re.M)
    assert needed <= set(pinned)


def test_a_published_repository_runs_as_on_binder(browser, programs, clone):
    run(programs / "pip", "check")
    assert_course_works(browser, clone, [clone / "binder/start", programs / "jupyter-lab"])


def test_week_two_reaches_an_installed_library_and_make_lab(programs, published, clone):
    """Binder's step was `pip install .` in the clone, so the library is a copy of week one's."""
    env = {name: value for name, value in os.environ.items() if name != "PYTHONPATH"}

    def push(name, old, new):
        course.write(published / name, (published / name).read_text("utf-8").replace(old, new, 1))
        course.commit(published)

    def python(code):
        return run(programs / "python", "-c", code, cwd=clone / "notebooks", env=env)

    push("svmlib/errors.py", "\nclass ", "\nWEEK = 2\nclass ")
    assert "updated" in run(programs / "svmcourse", "start", "--version", cwd=clone, env=env)
    assert python("from svmlib.errors import WEEK; print(WEEK)") == "2\n"

    (clone / ".venv").symlink_to(programs.parent)
    for stamp in (".created", ".course"):
        (clone / ".venv" / stamp).touch()
    push("pyproject.toml", '"tzdata"', '"tzdata", "iniconfig"')
    run("make", "lab", "ARGS=--version", cwd=clone, env=env)
    python("import iniconfig")
    assert "pip install" not in run("make", "--dry-run", "lab", cwd=clone)


def test_a_git_address_opens_a_working_course(browser, programs, checkout, tmp_path):
    install(programs, f"git+{checkout.as_uri()}")
    assert_course_works(browser, tmp_path, [programs / "svmcourse", "start", tmp_path])
    assert course.lesson_names(tmp_path) == course.lesson_names(checkout)
    assert contents(checkout / "release").keys() <= contents(tmp_path / "release").keys()
    installed = next(programs.parent.glob("lib/*/site-packages/svmlib"))
    assert leaks(contents(installed)) == []


def test_no_distribution_holds_a_solution_even_from_a_checkout_in_use(tmp_path):
    root = course.teach_a_term(course.checkout(tmp_path / "checkout"))
    run(sys.executable, "-m", "build", "--sdist", "--wheel", root)
    with zipfile.ZipFile(next(root.glob("dist/*.whl"))) as wheel:
        files = {name: wheel.read(name) for name in wheel.namelist()}
    with tarfile.open(next(root.glob("dist/*.tar.gz"))) as sdist:
        files |= {member.name: sdist.extractfile(member).read() for member in sdist}
    unpacked = tmp_path / "sdist"
    unpacked.mkdir(exist_ok=True)
    run("tar", "--extract", "--file", next(root.glob("dist/*.tar.gz")), cwd=unpacked)
    # A wheel that is built from the sdist holds the same.
    run(sys.executable, "-m", "build", "--wheel", "--outdir", tmp_path, *unpacked.iterdir())
    with zipfile.ZipFile(next(tmp_path.glob("*.whl"))) as second:
        assert set(second.namelist()) == set(wheel.namelist())
    assert sum(name.endswith(course.LESSON) for name in files) == 2
    assert [name for name in files if re.search(r"(^|/)(tests|source)/", name)] == []
    assert leaks(files) == []


@pytest.fixture
def hub(request, checkout, scratch):
    if not (sys.platform == "linux" and os.geteuid() == 0):
        pytest.skip("the hub test makes Unix accounts, so run it as root on Linux")
    if not shutil.which("configurable-http-proxy"):
        pytest.skip("run: npm install --global configurable-http-proxy@4")
    programs = request.getfixturevalue("programs")
    install(programs, f"{checkout}[hub]")
    with running_hub(programs, checkout, scratch) as running:
        yield running
    run(programs / "pip", "uninstall", "--yes", "svmlib")


def open_assignment_list(student):
    student.command("nbgrader:open-assignment-list")
    return student.page.locator("#nbgrader-assignment-list")


def test_an_assignment_goes_round_a_hub(browser, hub, published):
    teacher, ada, ben = (Visit(browser, hub, who) for who in (hub.instructor, *hub.students))
    root = teacher.folder / "svm-course"
    assert course.lesson_names(ada.folder) == course.lesson_names(root)

    # Before its release, neither an assignment nor its examples and hints can be read.
    known = "from svmlib.checks import exercises as e; print({x.assignment for x in e().values()})"
    assert ada.do(f'python -c "{known}"').startswith("set()")
    installed = ada.do("python -c 'import svmlib; print(*svmlib.__path__)'").split()[0]
    assignment_files = [*Path(installed).rglob("ps*.ipynb"), *Path(installed).rglob("ps*.toml")]
    refusals = ada.shell(f"head -c1 {' '.join(map(str, assignment_files))}")
    assert refusals.count("Permission denied") == len(assignment_files) == 16

    # Release. A copy that the instructor has solved does not get out.
    teacher.do(f"cp {SOURCE} {RELEASED}")
    assert "holds somebody's work" in teacher.shell(f"nbgrader release_assignment {PS2}")
    teacher.do(f"svmcourse release {PS2} && nbgrader release_assignment {PS2}")
    assert leaks(contents(hub.exchange)) == []
    assert ada.do(f'python -c "{known}"').startswith(str({PS2}))

    # Fetch and submit: Ada with the mouse, Ben in a terminal.
    assignments = open_assignment_list(ada)
    assignments.get_by_role("button", name="Fetch", exact=True).click()
    expect(assignments.get_by_role("button", name="Submit")).to_be_visible()
    for name, cell in RIGHT.items():
        course.edit(ada.folder / RELEASED, name, cell)
    assignments.get_by_role("button", name="Submit").click()
    expect(assignments.get_by_role("button", name="Fetch Feedback")).to_be_visible()
    ben.do(f"nbgrader fetch_assignment {PS2}")
    course.edit(ben.folder / RELEASED, "hinge", RIGHT["hinge"])
    ben.do(f"nbgrader submit {PS2} --student {ada.name}")  # It counts as Ben's all the same.

    # Collect, grade, and return feedback.
    teacher.do(
        f"nbgrader collect {PS2} && svmcourse grade {PS2} && nbgrader release_feedback {PS2}"
    )
    with (root / "reports" / PS2 / "grades.csv").open(encoding="utf-8-sig") as file:
        rows = {row["student_id"]: row for row in csv.DictReader(file)}
    assert {name: float(row["score"]) for name, row in rows.items()} == {ada.name: 17, ben.name: 3}
    assignments.get_by_role("button", name="Fetch Feedback").click()
    expect(assignments.get_by_text("view feedback")).to_be_visible()
    ben.do(f"nbgrader fetch_feedback {PS2}")
    for student in (ada, ben):
        (page,) = student.folder.glob(f"release/{PS2}/feedback/*/*.html")
        ours = root / "feedback" / student.name / PS2 / page.name
        assert page.read_bytes() == ours.read_bytes()
        assert not re.search("<script|hidden_tests|Marking guide", page.read_text("utf-8"))

    # Neither student can read the other's work or the instructor's.
    for student, other in ((ada, ben), (ben, ada)):
        student.do(f"cat {student.folder / RELEASED}")
        for path in (other.folder / RELEASED, root / SOURCE, root / "gradebook.db"):
            assert path.exists() and "Permission denied" in student.shell(f"cat {path}")
        for path in (hub.exchange / "svm/inbound", hub.exchange / "svm/feedback"):
            assert any(path.iterdir()) and "Permission denied" in student.shell(f"ls {path}")
        assert student.page.request.get(f"{student.url}/lab").status == 200
        assert student.page.request.get(f"{other.url}/lab").status == 403
    assert list(ada.folder.glob(".run/kernel-*-ipc-*"))

    # A link in a hand-in is not followed with the instructor's rights.
    linked = f"{hub.exchange}/svm/inbound/{ben.name}+{PS2}+2999-01-01 00:00:00.0 UTC+x"
    ben.do(f"mkdir '{linked}' && ln -s {root / SOURCE} '{linked}'")
    assert "symbolic link" in teacher.do(f"nbgrader collect {PS2}")
    assert b"HIDDEN TESTS" not in b"".join(contents(root / "submitted").values())

    # The README's nbgitpuller link opens a lesson.
    remote, lesson = ben.folder / ".remotes/svm", f"notebooks/{course.lesson_names(root)[0]}"
    run("git", "clone", "--bare", published, remote)
    run("chown", "--recursive", f"{ben.name}:", remote.parent)
    ben.page.goto(nbgitpuller_link(remote.as_uri(), lesson, hub.url))
    opened = "window.jupyterapp?.shell.currentWidget?.context?.path"
    ben.page.wait_for_function(f"{opened} == 'svm/{lesson}'")

    teacher.page.goto(f"{teacher.url}/formgrader")
    expect(teacher.page.get_by_role("link", name=PS2)).to_be_visible()
    for visit in (teacher, ada, ben):
        visit.close()
