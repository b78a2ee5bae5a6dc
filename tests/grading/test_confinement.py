"""Each guard is tried against a file, a listener or a process that the test itself made."""

import socket
import subprocess
import sys
import time
from pathlib import Path

import psutil
import pytest

from svmlib.course import CourseError
from svmlib.course.sandbox import confinement, settings
from svmlib.course.sandbox.limits import Limits
from svmlib.course.sandbox.workers import Workers
from svmlib.course.scoring.planning import Step
from svmlib.course.scoring.running import run
from tests.grading.classroom import (
    FILE,
    FULL,
    PS2,
    WITHOUT_HINGE,
    blank,
    grade,
    hinge_that,
    make_course,
    nbgrader,
    solved,
    submit,
)

pytestmark = pytest.mark.skipif(bool(confinement.missing()), reason=confinement.missing())

IMPORTS = (
    "import ctypes, fcntl, os, pathlib, resource, shutil, socket, subprocess, sys, threading\n"
)


@pytest.fixture(scope="module")
def outside(tmp_path_factory):
    folder = tmp_path_factory.mktemp("outside")
    (folder / "home" / "library").mkdir(parents=True)
    (folder / "home" / "library" / "mine.py").write_text("VALUE = 3")
    (folder / "home" / "library" / "course").mkdir()
    for name in ("secret", "home/secret", "home/library/course/secret"):
        (folder / name).write_text("secret")
    return folder


@pytest.fixture(scope="module")
def attempt(outside):
    """Runs code in a confined worker. The home holds a library, and that holds a course."""
    library = outside / "home" / "library"
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("HOME", str(outside / "home"))
        patch.setenv("PYTHONPATH", f"{library}:{Path(confinement.__file__).parents[3]}")
        patch.setenv("API_TOKEN", "secret")
        limits = Limits(cell_seconds=20, memory_mb=1500, file_mb=1)
        workers = Workers(["mine"], limits, private=[library / "course"])

    def attempt(code):
        step = Step(0, IMPORTS + code, None)
        return run([step], workers, {"data.txt": b"given"})[step]

    with workers:
        yield attempt


def test_a_slow_library_is_loaded_once_but_no_module_that_a_student_names():
    step = Step(
        0, "import sys; sorted({'sklearn.svm', 'sklearn.tests', 'this'} & {*sys.modules})", None
    )
    with Workers() as workers:
        assert run([step], workers, {})[step].value == "[]"
        workers.expect_imports(["this", "sklearn.tests"])
        assert run([step], workers, {})[step].value == "['sklearn.svm']"


def test_ordinary_work_is_allowed(attempt):
    effect = attempt(
        "import asyncio, tempfile, mine, numpy, decimal\n"
        "os.mkdir('a'); shutil.copy('data.txt', 'a/b'); os.rename('a/b', 'c')\n"
        "pathlib.Path('d').touch(); tempfile.TemporaryFile().close(); open(os.devnull, 'w')\n"
        "thread = threading.Thread(target=print); thread.start(); thread.join()\n"
        "await asyncio.sleep(0)\n"
        "open('c').read(), sorted(os.listdir()), open(mine.__file__).read()"
    )
    assert effect.value == "('given', ['a', 'c', 'd', 'data.txt'], 'VALUE = 3')", effect


@pytest.mark.parametrize(
    "code",
    [
        "open('{}/secret').read()",
        "open('{}/home/secret').read()",
        "open('{}/home/library/course/secret').read()",
        "os.listdir('{}')",
        "os.listdir('..')",
        "open('{}/new', 'w')",
        "open('{}/secret', 'a')",
        "open('{}/home/library/mine.py', 'a')",
        "os.open('{}/home/library/mine.py', os.O_RDONLY | os.O_TRUNC)",
        "os.remove('{}/secret')",
        "os.rename('{}/secret', 'mine')",
        "os.link('{}/secret', 'mine'); open('mine').read()",
        "os.symlink('{}/secret', 'mine'); open('mine').read()",
        "os.truncate('{}/secret', 0)",
        "os.utime('{}/secret', (0, 0))",
        "os.chown('{}/secret', 1, 1)",
        "os.setxattr('{}/secret', 'user.a', b'b')",
        "os.chmod('{}/secret', 0o777); raise OSError('nothing happened')",
    ],
)
def test_files_outside_are_out_of_reach(attempt, outside, code):
    def state():
        return {p: (s := p.stat()).st_mode + s.st_mtime_ns + s.st_size for p in outside.rglob("*")}

    attempt("")  # The server has now made whatever its imports make.
    before = state()
    assert attempt(code.format(outside)).error_name in ("PermissionError", "OSError")
    assert state() == before


@pytest.mark.parametrize("family", ["AF_INET", "AF_UNIX"])
@pytest.mark.parametrize("kind", ["SOCK_STREAM", "SOCK_DGRAM"])
def test_no_listener_can_be_reached(attempt, tmp_path, family, kind):
    with socket.socket(getattr(socket, family), getattr(socket, kind)) as listener:
        listener.bind(("127.0.0.1", 0) if family == "AF_INET" else str(tmp_path / "s"))
        listener.setblocking(False)
        if kind == "SOCK_STREAM":
            listener.listen()
        for make in ("socket.socket({})", "socket.socketpair({})[0]"):
            made = make.format(f"socket.{family}, socket.{kind}")
            assert attempt(f"{made}.sendto(b'hello', {listener.getsockname()!r})").error_name
            assert attempt(f"{made}.connect({listener.getsockname()!r})").error_name
        with pytest.raises(BlockingIOError):
            listener.accept() if kind == "SOCK_STREAM" else listener.recv(9)


@pytest.mark.parametrize(
    "code",
    [
        "os.kill({}, 9)",
        # pidfd_open, which some builds of Python lack.
        "from svmlib.course.sandbox.confinement import _call; _call('syscall', 434, {}, 0)",
        "open('/proc/{}/environ').read()",
        "resource.prlimit({}, resource.RLIMIT_CPU, (1, 1))",
        "os.setpriority(os.PRIO_PROCESS, {}, 19)",
        "fcntl.fcntl(os.pipe()[0], fcntl.F_SETOWN, {})",
    ],
)
def test_other_processes_are_out_of_reach(attempt, code):
    with subprocess.Popen(["cat"], stdin=subprocess.PIPE) as bystander:
        assert attempt(code.format(bystander.pid)).error_name == "PermissionError"
        assert bystander.poll() is None


@pytest.mark.parametrize("code", ["os.fork()", "subprocess.run(['true'])", "os.setsid()"])
def test_no_process_can_be_started(attempt, code):
    assert attempt(code).error_name == "PermissionError"


def test_a_worker_inherits_no_secret_no_file_and_no_power(attempt):
    assert attempt("os.environ['API_TOKEN']").error_name == "KeyError"
    assert attempt("len(os.listdir('/proc/self/fd'))").value == "6"  # 3 + 2 pipes + the listing
    assert "CapEff:\\t0000000000000000" in attempt("open('/proc/self/status').read()").value


def test_no_state_passes_from_one_worker_to_the_next(attempt):
    attempt("import mine; mine.VALUE = 4; left = 1; open('left', 'w')")
    after = attempt("import mine; mine.VALUE, 'left' in dir(), os.listdir()")
    assert after.value == "(3, False, ['data.txt'])"


def test_limits(attempt):
    assert attempt("bytearray(1600 * 2**20)").error_name == "MemoryError"
    assert "too large" in attempt("open('a', 'wb').write(bytes(2**21))").error_text
    assert "wrote more than 4 MB" in attempt("while 1: open('a', 'wb').write(bytes(9999))").stopped
    assert len(attempt("print('x' * 20_000_000)").text) < 11_000
    threads = "threading.stack_size(2**16); e = threading.Event()\n"
    threads += "for _ in range(200): threading.Thread(target=e.wait).start()\ne.wait()"
    assert "threads" in attempt(threads).stopped


def test_the_oldest_landlock_with_the_filter_still_protects_files(outside, tmp_path):
    script = f"""
import os, pathlib
from svmlib.course.sandbox.confinement import confine
library = pathlib.Path({str(outside / "home" / "library" / "mine.py")!r})
confine([library], pathlib.Path({str(tmp_path)!r}), version=1)
for attack in (
    lambda: open({str(outside / "secret")!r}),
    lambda: os.truncate(library, 0),
    lambda: os.open(library, os.O_RDONLY | os.O_TRUNC),
):
    try:
        attack()
    except PermissionError:
        print("denied")
"""
    output = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True)
    assert output.stdout.split() == ["denied"] * 3, output.stderr


def test_a_checkout_lends_only_its_package(monkeypatch, tmp_path):
    (tmp_path / ".git").mkdir()
    monkeypatch.syspath_prepend(tmp_path)
    root, readable = Path(confinement.__file__).parents[3], confinement.readable_paths([])
    assert root / "svmlib" in readable
    for secret in (tmp_path, root / "tests", root / "source", root / ".git"):
        assert not any(secret.is_relative_to(path) for path in readable)


def test_a_worker_ends_when_the_grader_is_killed():
    script = """
from svmlib.course.sandbox.workers import Workers
with Workers(private=[]).start({}) as worker:
    worker.requests.write(b'{"turn": 0, "action": "run", "filename": "a", "statement": null,'
                          b' "python": "while 1: pass", "draw": false}\\n')
    worker.requests.flush()
    print(worker.process.pid, worker.process.ppid(), worker.process.cwd(), flush=True)
    input()
"""
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
    with subprocess.Popen([sys.executable, "-c", script], **pipes) as grader:
        *pids, scratch = grader.stdout.readline().split()
        processes = [psutil.Process(int(pid)) for pid in pids]
        grader.kill()
    deadline = time.monotonic() + 60
    while any(map(is_alive, processes)) or Path(scratch).exists():
        assert time.monotonic() < deadline
        time.sleep(0.05)


def is_alive(process):
    try:
        return process.status() != psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return False


def test_a_class_is_confined_by_default(tmp_path):
    course = make_course(tmp_path)
    solutions, classmate = course.source(PS2) / FILE, submit(course, "honest", solved()) / FILE
    (submit(course, "linked file", {}) / FILE).symlink_to(solutions)
    (submit(course, "linked data", blank()) / "data.html").symlink_to(solutions)
    course.submitted(PS2, "linked folder").parent.mkdir()
    course.submitted(PS2, "linked folder").symlink_to(classmate.parent)
    marks = grade(
        course,
        {
            "solutions": hinge_that(f"open({str(solutions)!r}).read()"),
            "classmate": hinge_that(f"open({str(classmate)!r}).read()"),
            "gradebook": hinge_that(f"open({str(tmp_path / 'gradebook.db')!r}, 'ab')"),
        },
    )
    assert marks["honest"].score == FULL
    for student in ("solutions", "classmate", "gradebook"):
        assert marks[student].score == WITHOUT_HINGE
        assert "access that grading denies" in marks[student].attention[0]
    for student in ("linked file", "linked folder"):
        assert marks[student].score is None
        assert "is a link" in marks[student].attention[0]
    nbgrader(course, "Autograde", student="linked data")
    assert not (course.autograded(PS2, "linked data") / "data.html").exists()


class TestWhereNothingCanBeConfined:
    @pytest.fixture(autouse=True)
    def mac(self, monkeypatch, tmp_path):
        monkeypatch.setattr(confinement, "missing", lambda: "this is Darwin")
        monkeypatch.setenv("JUPYTER_CONFIG_DIR", str(tmp_path / "jupyter"))

    def answer(self, monkeypatch, *answers):
        waiting = list(answers)
        monkeypatch.setattr(sys.stdin, "isatty", lambda: True)
        monkeypatch.setattr("builtins.input", lambda question: waiting.pop())

    def test_with_nobody_to_ask_it_stops_and_names_the_setting(self, tmp_path):
        with pytest.raises(CourseError, match="(?s)Darwin.*c.Grading.confinement"):
            grade(make_course(tmp_path), {"ada": solved()})

    def test_the_setting_lets_it_grade(self, tmp_path):
        assert (
            grade(make_course(tmp_path, settings.SETTING), {"ada": solved()})["ada"].score == FULL
        )

    def test_yes_is_remembered(self, tmp_path, monkeypatch):
        self.answer(monkeypatch, "y")
        config = make_course(tmp_path).config
        assert not settings.should_confine(config, may_ask=True)
        assert not settings.should_confine(config, may_ask=True)

    def test_no_is_remembered(self, tmp_path, monkeypatch):
        self.answer(monkeypatch, "")
        config = make_course(tmp_path).config
        for _ in range(2):
            with pytest.raises(CourseError, match="delete .*svmcourse.json"):
                settings.should_confine(config, may_ask=True)
