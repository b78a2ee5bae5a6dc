"""Workers and checkers: each a process with a scratch folder, that answers a line with a line."""

import json
import os
import shutil
import signal
import sys
import tempfile
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import dataclass
from itertools import count
from pathlib import Path
from types import SimpleNamespace
from typing import IO, Any, Self

import psutil

from svmlib.course import CourseError
from svmlib.course.sandbox.launcher import Launcher
from svmlib.course.sandbox.limits import REPLY_BYTES, Limits

FIRST_USER = 61184  # No account is given a number from here to 65519.

# Each takes about a second. The server is not confined, so it imports no name that a student chose.
SLOW_LIBRARIES = {
    "sklearn": ("sklearn.metrics", "sklearn.preprocessing", "sklearn.svm"),
    "scipy": ("scipy.linalg", "scipy.optimize", "scipy.spatial.distance"),
}

# What a hand-in finds in its folder: the instructor's files as paths, the student's as content.
Files = Mapping[str, Path | bytes]


class WorkerError(CourseError):
    """No hand-in can be run. The fault is the machine's, never a student's."""


class _OtherUsersProcess(psutil.Process):
    def io_counters(self) -> Any:
        try:
            return super().io_counters()
        except psutil.AccessDenied:  # Root in a container lacks CAP_SYS_PTRACE.
            return SimpleNamespace(write_chars=0)


@dataclass(frozen=True)
class Worker:
    process: psutil.Process
    requests: IO[bytes]
    replies: IO[bytes]

    def exchange(self, line: bytes) -> bytes:
        """Send a line and return the next one, which is blank if the worker has ended."""
        try:
            self.requests.write(line)
            self.requests.flush()
            reply = self.replies.readline(REPLY_BYTES)
        except OSError:
            return b"\n"
        return reply if reply.endswith(b"\n") else b"\n"

    def kill(self) -> None:
        with suppress(psutil.Error, ProcessLookupError, PermissionError):
            if sys.platform == "win32":
                for process in (*self.process.children(recursive=True), self.process):
                    process.kill()
            elif self.process.is_running():
                os.killpg(self.process.pid, signal.SIGKILL)


class Workers:
    """Gives fresh workers to any number of threads. With `private` folders, they are confined."""

    def __init__(
        self,
        imports: Sequence[str] = (),
        limits: Limits = Limits(),  # noqa: B008 (it is frozen)
        private: Sequence[Path] | None = None,
        launcher: Launcher | None = None,
    ) -> None:
        self.limits, self._launcher = limits, launcher or Launcher()
        hidden = None if private is None else [*map(str, private), str(self._launcher.folder)]
        self._launcher.configure(
            {
                "imports": list(imports),
                "private": hidden,
                "memory_mb": limits.memory_mb,
                "file_mb": limits.file_mb,
            }
        )
        self._users: Iterator[int] | None = None
        self._idle_checkers: dict[object, list[tuple[Worker, ExitStack]]] = {}

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def expect_imports(self, modules: Iterable[str]) -> None:
        """Spare later workers a slow library that a hand-in is about to import."""
        for library in SLOW_LIBRARIES.keys() & {name.partition(".")[0] for name in modules}:
            self._launcher.preload(SLOW_LIBRARIES[library])

    def separate_users(self) -> None:
        """Run each later worker and checker as a Unix user of its own. Needs root, on Linux."""
        self._launcher.folder.chmod(0o711)
        self._users = count(FIRST_USER)

    def close(self) -> None:
        for idle in list(self._idle_checkers.values()):
            while idle:
                idle.pop()[1].close()
        self._launcher.close()

    @contextmanager
    def start(self, files: Files) -> Iterator[Worker]:
        """A new worker, in a scratch folder of its own that holds `files`."""
        with ExitStack() as stack:
            scratch = Path(tempfile.mkdtemp(dir=self._launcher.folder))
            stack.callback(shutil.rmtree, scratch, ignore_errors=True)
            for name, content in files.items():
                (scratch / name).parent.mkdir(parents=True, exist_ok=True)
                if isinstance(content, Path):
                    shutil.copyfile(content, scratch / name)
                else:
                    (scratch / name).write_bytes(content)
            user = next(self._users) if self._users else None
            requests, replies = self._launcher.start(scratch, user, stack)
            stack.callback(replies.close)
            stack.callback(_close_pipe, requests)
            greeting = json.loads(replies.readline() or "{}")
            if "pid" not in greeting:
                cause = greeting.get("failure", "see the error above")
                raise WorkerError(f"Python could not be started to run notebooks: {cause}.")
            process = (_OtherUsersProcess if self._users else psutil.Process)(greeting["pid"])
            worker = Worker(process, requests, replies)
            stack.callback(worker.kill)
            yield worker

    @contextmanager
    def checker(self, files: Mapping[str, Path]) -> Iterator[Worker]:
        """A worker for the instructor's code alone. It is used again, unless the block raises."""
        idle = self._idle_checkers.setdefault(frozenset(files.items()), [])
        try:
            worker, stack = idle.pop()
        except IndexError:
            with ExitStack() as starting:
                worker = starting.enter_context(self.start(files))
                stack = starting.pop_all()
        with stack:
            yield worker
            idle.append((worker, stack.pop_all()))


def _close_pipe(pipe: IO[bytes]) -> None:
    with suppress(OSError):  # A dead worker takes no last bytes.
        pipe.close()
