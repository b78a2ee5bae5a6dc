"""The process that workers come from: `python -m svmlib.course.sandbox.server --fork|SETTINGS`.

On Linux it reads its settings from the grader, imports what the assignment imports, once, and
forks a worker for each request.
It is never given a notebook, so a worker inherits nothing from source/ or from another student.
Elsewhere it is itself the one worker, and talks through its standard streams.
"""

import gc
import json
import os
import shutil
import signal
import socket
import sys
import tempfile
from contextlib import suppress
from importlib import import_module
from pathlib import Path
from typing import Any, NoReturn

from svmlib.checks.reading import read
from svmlib.course.sandbox.shell import Session

MAX_SETTINGS_BYTES = 100_000


def main(argument: str) -> None:
    requests, replies = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb")
    nowhere = os.open(os.devnull, os.O_RDWR)
    os.dup2(nowhere, 0)
    os.dup2(nowhere, 1)
    session = Session()
    _import(["numpy.random"])
    if argument == "--fork":
        control = socket.socket(fileno=requests.fileno())
        if settings := control.recv(MAX_SETTINGS_BYTES):
            _fork_on_request(session, control, json.loads(settings))
        _end()
    _import(json.loads(argument)["imports"])
    os.dup2(nowhere, 2)
    _move_into(Path.cwd())
    session.serve(requests, replies)


def _import(modules: list[str]) -> None:
    for name in modules:
        with suppress(Exception):  # The cell that imports it will say what is wrong.
            import_module(name)


def _fork_on_request(session: Session, control: socket.socket, settings: dict[str, Any]) -> None:
    from svmlib.course.sandbox import confinement

    _import(settings["imports"])
    private = settings["private"]
    readable = None if private is None else confinement.readable_paths(list(map(Path, private)))
    _warm_up()
    gc.freeze()  # Or each worker's first collection would copy every page.
    workers: set[int] = set()
    with suppress(ConnectionError):
        while (request := socket.recv_fds(control, 4096, 2))[0]:
            message, pipes = json.loads(request[0]), request[1]
            if "reap" in message:
                workers.remove(message["reap"])
                os.waitpid(message["reap"], 0)
            elif "imports" in message:
                _import(message["imports"])
                gc.freeze()
            elif pid := os.fork():
                os.setpgid(pid, pid)
                workers.add(pid)
                for pipe in pipes:
                    os.close(pipe)
                control.send(str(pid).encode())
            else:
                try:
                    os.setpgid(0, 0)
                    _move_into(Path(message["scratch"]))
                    if user := message["user"]:
                        confinement.become(user, Path.cwd())
                    confinement.limit(settings["memory_mb"], settings["file_mb"])
                    if readable is not None:
                        reachable = list(filter(os.path.exists, readable)) if user else readable
                        confinement.confine(reachable, Path.cwd())
                    elif user and confinement.can_filter_calls():
                        confinement.filter_calls()
                    _close_all_but(pipes)
                    session.serve(os.fdopen(pipes[0], "rb"), os.fdopen(pipes[1], "wb"))
                except Exception as error:
                    os.write(pipes[1], json.dumps({"failure": repr(error)}).encode() + b"\n")
                finally:
                    os._exit(0)
    # The grader has finished, or has been killed.
    for pid in workers:
        os.killpg(pid, signal.SIGKILL)


def _end() -> NoReturn:
    shutil.rmtree(Path.cwd(), ignore_errors=True)
    os._exit(0)


def _warm_up() -> None:
    """Load and compile, once, what each worker would need on its first check."""
    import_module("resource")
    read("main", globals())


def _move_into(scratch: Path) -> None:
    os.chdir(scratch)
    os.environ.update(dict.fromkeys(("HOME", "TMPDIR", "TEMP", "TMP"), str(scratch)))
    tempfile.tempdir = str(scratch)


def _close_all_but(pipes: list[int]) -> None:
    os.dup2(1, 2)
    low, high = sorted(pipes)
    for start, end in ((3, low), (low + 1, high), (high + 1, 1024)):
        os.closerange(start, end)


if __name__ == "__main__":
    main(sys.argv[1])
