"""Inside a worker: run the grader's steps in an IPython shell, and report what each did.

Code is compiled here, not passed to `run_cell`, so no setting or transformer that a hand-in
gives to IPython can rewrite a test or make it echo a number.
"""

import __future__

import ast
import asyncio
import base64
import inspect
import io
import json
import linecache
import os
import random
import signal
import sys
import traceback
from collections.abc import Callable
from functools import lru_cache, partial
from typing import IO, Any

from IPython.core.displaypub import DisplayPublisher
from IPython.core.interactiveshell import InteractiveShell
from traitlets.config import Config

from svmlib import checks
from svmlib.checks.answers import Notebook
from svmlib.checks.calling import Failure
from svmlib.course.sandbox import checker
from svmlib.course.sandbox.limits import OUTPUT_CHARACTERS, PICTURES
from svmlib.course.sandbox.remote import PREFIX, WorkerEnd

IGNORED_MAGICS = ("pip", "conda", "mamba", "micromamba", "uv", "matplotlib", "pdb", "debug")
_parse = lru_cache(maxsize=4)(ast.parse)  # A cell comes again with each of its statements.


class Shown:
    """What the current step has shown."""

    def __init__(self, filename: str = "") -> None:
        self.filename = filename
        self.text = ""
        self.pictures: list[str] = []
        self.complained = False

    def show(self, text: str) -> None:
        if (room := OUTPUT_CHARACTERS + 1 - len(self.text)) > 0:
            self.text += text[:room]


class Stream(io.TextIOBase):
    encoding = "utf-8"

    def __init__(self, session: "Session", is_stderr: bool) -> None:
        self.session, self.is_stderr = session, is_stderr

    def write(self, text: str) -> int:
        shown = self.session.shown
        shown.show(text)
        # nbgrader lets a test fail by writing to stderr. A student's warning is not that.
        if self.is_stderr and sys._getframe(1).f_code.co_filename == shown.filename:
            shown.complained = True
        return len(text)


class Publisher(DisplayPublisher):
    def publish(self, data: dict[str, Any], *args: Any, **kwargs: Any) -> None:
        print(data.get("text/plain", ""))

    def clear_output(self, wait: bool = False) -> None:
        pass


class Shell(InteractiveShell):
    def system(self, cmd: str) -> None:
        """`!command` does nothing, since no process can be started."""


class Session:
    """Made once, before any hand-in is seen. Each worker then has a copy of its own."""

    def __init__(self) -> None:
        config = Config({"HistoryManager": {"enabled": False}})
        self.shell = Shell.instance(config=config, display_pub_class=Publisher)
        for name in IGNORED_MAGICS:
            self.shell.register_magic_function(lambda line: None, "line", name)
        self.shown = Shown()
        self.is_running = False
        self.flags = ast.PyCF_ALLOW_TOP_LEVEL_AWAIT
        checks.exercises()

    def serve(self, requests: IO[bytes], replies: IO[bytes]) -> None:
        """Answer each line with one line, in the current folder."""
        sys.stdin = io.StringIO()
        sys.stdout, sys.stderr = Stream(self, False), Stream(self, True)
        # Last, so that a student's svmlib.py or numpy.py hides nothing.
        sys.path.append(os.getcwd())  # noqa: PTH109
        random.seed(0)
        if numpy_random := sys.modules.get("numpy.random"):
            numpy_random.seed(0)
        signal.signal(signal.SIGINT, self._interrupt)
        self.shell.user_ns.update(exit=sys.exit, quit=sys.exit)

        def send(line: bytes) -> None:
            replies.write(line)
            replies.flush()

        def exchange(line: bytes) -> bytes:
            send(line)
            return requests.readline()

        end = WorkerEnd(Notebook(self.shell.user_ns), exchange)
        actions: dict[str, Callable[..., dict[str, Any]]] = {
            "run": self._run,
            "prepare": lambda **test: {"helpers": checker.prepare(**test)},
            "check": partial(checker.check, exchange),
        }
        send(_line({"pid": os.getpid()}))
        for line in requests:
            if line.startswith(PREFIX):
                self.is_running = True
                reply = end.reply(line)
                self.is_running = False
                send(reply)
            else:
                request = json.loads(line)
                turn, action = request.pop("turn"), actions[request.pop("action")]
                send(_line({"turn": turn, **self._attempt(action, request)}))

    def _attempt(self, action: Callable[..., Any], request: dict[str, Any]) -> dict[str, Any]:
        shown = self.shown = Shown(request.get("filename", ""))
        try:
            try:
                self.is_running = True
                found = action(**request)
            finally:
                self.is_running = False
        except BaseException as error:
            found = {"error": _describe(error, shown.filename)}
        return {"text": shown.text, "complained": shown.complained, **found}

    def _run(self, filename: str, python: str, statement: int | None, draw: bool) -> dict[str, Any]:
        value = self._execute(python, filename, statement)
        return {"value": value, "pictures": _figures() if draw else []}

    def _execute(self, python: str, filename: str, statement: int | None) -> str | None:
        """Run a cell, or one statement of it. Returns the text of a last expression's value."""
        linecache.cache[filename] = (len(python), None, python.splitlines(True), filename)
        body = _parse(python, filename).body
        nodes = body if statement is None else [body[statement]]
        last = nodes[-1] if nodes else None
        if not isinstance(last, ast.Expr) or last is not body[-1] or python.rstrip().endswith(";"):
            self._evaluate(ast.Module(nodes, []), filename, "exec")
            return None
        self._evaluate(ast.Module(nodes[:-1], []), filename, "exec")
        value = self._evaluate(ast.Expression(last.value), filename, "eval")
        return None if value is None else repr(value)[:OUTPUT_CHARACTERS]

    def _evaluate(self, tree: ast.Module | ast.Expression, filename: str, mode: str) -> Any:
        code = compile(tree, filename, mode, self.flags)
        self.flags |= code.co_flags & __future__.annotations.compiler_flag  # As IPython keeps it.
        value = eval(code, self.shell.user_ns)
        return asyncio.run(value) if code.co_flags & inspect.CO_COROUTINE else value

    def _interrupt(self, *_: object) -> None:
        if self.is_running:
            raise KeyboardInterrupt


def _line(message: dict[str, Any]) -> bytes:
    return json.dumps(message).encode() + b"\n"


def _describe(error: BaseException, filename: str) -> dict[str, Any]:
    frames = traceback.walk_tb(error.__traceback__)
    lines = [line for frame, line in frames if frame.f_code.co_filename == filename]
    failure = Failure.of(error, {})
    return {
        "name": failure.kind,
        "errno": failure.errno,
        "text": "".join(traceback.format_exception_only(error)).strip()[:OUTPUT_CHARACTERS],
        "line": lines[0] if lines else 0,
    }


def _figures() -> list[str]:
    """Draw and close the open figures, as a notebook does at the end of each cell."""
    pictures = []
    if pyplot := sys.modules.get("matplotlib.pyplot"):
        for number in pyplot.get_fignums()[:PICTURES]:
            pyplot.figure(number).savefig(image := io.BytesIO(), format="png", dpi=72)
            pictures.append(base64.b64encode(image.getvalue()).decode())
        pyplot.close("all")
    return [picture for picture in pictures if len(picture) < 800_000]
