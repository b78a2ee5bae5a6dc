"""Start the processes in which hand-ins run: by forking a server on Linux, and afresh elsewhere."""

import json
import os
import socket
import subprocess
import sys
import tempfile
import threading
from collections.abc import Sequence
from contextlib import ExitStack, suppress
from pathlib import Path
from typing import IO, Any

CAN_FORK = sys.platform == "linux"
HOME_OF_SVMLIB = Path(__file__).resolve().parents[3]

# All else is withheld, since the environment often holds tokens.
INHERITED = (
    *("PATH", "HOME", "LANG", "LC_ALL", "TZ", "LD_LIBRARY_PATH", "PYTHONPATH", "PYTHONHOME"),
    *("MPLCONFIGDIR", "XDG_CACHE_HOME", "SYSTEMROOT", "WINDIR", "USERPROFILE", "APPDATA"),
)
ENVIRONMENT = {
    "NBGRADER_EXECUTION": "autograde",
    "PYTHONHASHSEED": "0",
    "PYTHONBREAKPOINT": "0",
    "PYTHONUTF8": "1",
    "MPLBACKEND": "agg",
    "OMP_NUM_THREADS": "1",
    "OPENBLAS_NUM_THREADS": "1",
    "MKL_NUM_THREADS": "1",
    "JOBLIB_MULTIPROCESSING": "0",  # So that n_jobs=-1 runs, in this one process.
    "LOKY_MAX_CPU_COUNT": "1",
    "PIP_DRY_RUN": "1",
}

Pipes = tuple[IO[bytes], IO[bytes]]  # Requests and replies.


class Launcher:
    """Starts workers' processes. Made early, its own imports go on beside the caller's."""

    def __init__(self, fork: bool = CAN_FORK) -> None:
        self._folder = tempfile.TemporaryDirectory(prefix="svmcourse-", ignore_cleanup_errors=True)
        self.folder, self._lock = Path(self._folder.name), threading.Lock()
        self._settings: dict[str, Any] = {}
        self._server: subprocess.Popen[bytes] | None = None
        if fork:
            self._control, theirs = socket.socketpair(type=socket.SOCK_SEQPACKET)
            with theirs:
                self._server = self._launch(self.folder, theirs.fileno(), "--fork")

    def configure(self, settings: dict[str, Any]) -> None:
        """Call this once, before `start`."""
        self._settings = settings
        self._tell_server(settings)

    def preload(self, modules: Sequence[str]) -> None:
        """Import these once for all later processes, where they are forked."""
        self._tell_server({"imports": modules})

    def start(self, scratch: Path, user: int | None, stack: ExitStack) -> Pipes:
        """A new process, for which `stack` waits."""
        if self._server:
            return self._fork(scratch, user, stack)
        process = self._launch(scratch, subprocess.PIPE, json.dumps(self._settings))
        stack.callback(process.wait)
        assert process.stdin and process.stdout
        return process.stdin, process.stdout

    def close(self) -> None:
        if self._server:
            with suppress(OSError):
                self._control.shutdown(socket.SHUT_RDWR)
            self._control.close()
            self._server.wait()
        with suppress(RecursionError):
            self._folder.cleanup()

    def _fork(self, scratch: Path, user: int | None, stack: ExitStack) -> Pipes:
        (their_requests, requests), (replies, their_replies) = os.pipe(), os.pipe()
        message = json.dumps({"scratch": str(scratch), "user": user}).encode()
        with self._lock, suppress(OSError):
            socket.send_fds(self._control, [message], [their_requests, their_replies])
            if pid := self._control.recv(32):
                stack.callback(self._tell_server, {"reap": int(pid)})
        os.close(their_requests)
        os.close(their_replies)
        return os.fdopen(requests, "wb"), os.fdopen(replies, "rb")

    def _tell_server(self, message: dict[str, Any]) -> None:
        if self._server:
            with suppress(OSError):  # If it has ended, a worker's greeting never comes.
                self._control.send(json.dumps(message).encode())

    def _launch(self, folder: Path, streams: int, argument: str) -> subprocess.Popen[bytes]:
        inherited = {name: os.environ[name] for name in INHERITED if name in os.environ}
        if not HOME_OF_SVMLIB.name.endswith("-packages"):  # A checkout, perhaps not installed.
            paths = (str(HOME_OF_SVMLIB), inherited.get("PYTHONPATH"))
            inherited["PYTHONPATH"] = os.pathsep.join(filter(None, paths))
        # -P keeps the scratch folder, where a student's svmlib.py may lie, off the path.
        command = [sys.executable, "-P", "-m", "svmlib.course.sandbox.server", argument]
        return subprocess.Popen(
            command,
            cwd=folder,
            env={**inherited, **ENVIRONMENT, "IPYTHONDIR": self._folder.name},
            stdin=streams,
            stdout=streams,
            start_new_session=True,
        )
