"""Run a plan: the student's code in one worker, and each check in another that it cannot reach."""

import base64
import errno
import json
import os
import time
from collections.abc import Iterable, Sequence
from contextlib import suppress
from dataclasses import asdict, dataclass, replace
from functools import reduce
from itertools import count
from pathlib import Path
from typing import Any, Self

import msgspec

from svmlib.checks import Result
from svmlib.checks.calling import ERRORS
from svmlib.checks.wording import without_output
from svmlib.course.repair.notebook import printable
from svmlib.course.repair.statements import parse
from svmlib.course.sandbox import limits
from svmlib.course.sandbox.remote import MALFORMED, PREFIX
from svmlib.course.sandbox.watching import CRASHED, Watchdog
from svmlib.course.sandbox.watching import Overloaded as Overloaded
from svmlib.course.sandbox.workers import Files, Worker, Workers
from svmlib.course.scoring.check_cells import Check, split
from svmlib.course.scoring.planning import Step


@dataclass(frozen=True)
class StepOutput:
    """What a step did. A student's feedback may quote only the last five fields."""

    text: str = ""
    pictures: tuple[str, ...] = ()
    value: str | None = None
    error_text: str = ""
    complained: bool = False
    error_name: str = ""  # A built-in class.
    error_line: str = ""  # As the step's own source has it.
    results: tuple[Result, ...] = ()
    stopped: str = ""  # Why the step did not end by itself.
    is_broken: bool = False  # The hidden tests themselves failed.

    @classmethod
    def from_reply(cls, reply: dict[str, Any], python: str = "") -> Self:
        """Student code ran beside the sender, so nothing here is taken on trust."""
        pictures = reply.get("pictures", [])[: limits.PICTURES]
        output = cls(
            text=_clean(reply["text"]),
            pictures=tuple(base64.b64encode(base64.b64decode(p)).decode() for p in pictures),
            value=None if reply.get("value") is None else _clean(reply["value"]),
            complained=bool(reply["complained"]),
        )
        if not (error := reply.get("error")):
            return output
        _require_disk_space([error["errno"]])
        return replace(
            output,
            error_name=ERRORS[error["name"]].__name__,
            error_text=_clean(error["text"]),
            error_line=dict(enumerate(python.splitlines(), 1)).get(error["line"], "").strip(),
        )

    def followed_by(self, later: Self) -> Self:
        return replace(
            later,
            text=self.text + later.text,
            pictures=self.pictures + later.pictures,
            complained=self.complained or later.complained,
            results=self.results + later.results,
        )


@dataclass(eq=False)
class _RunTask:
    """One request: a step, or one part of a cell that calls `check`."""

    step: Step
    part: Check | str
    seconds: float
    output: StepOutput | None = None
    is_retry: bool = False  # It has ended one worker, or used up its time with its own helpers.


class _CheckerLost(Exception):
    pass


def run(
    steps: Sequence[Step], workers: Workers, files: Files, max_stops: int = limits.STOPS
) -> dict[Step, StepOutput]:
    """Each step's output. If one ends its worker, the rest are replayed in a new one without it.

    After `max_stops` stopped steps, or very many slow ones, the later steps are left out.
    """
    tasks = {
        step: [_RunTask(step, part, seconds) for part in _parts(step)]
        for step, seconds in zip(steps, _time_allowed(steps, workers.limits), strict=True)
    }
    with Watchdog(workers.limits.file_mb) as watchdog:
        runner = _Runner(
            [t for ts in tasks.values() for t in ts], workers, files, watchdog, max_stops
        )
        while not runner.run_in_new_worker():
            pass
    outputs = {}
    for step, parts in tasks.items():
        done = [task.output for task in parts if task.output]
        if len(done) == len(parts) or (done and _ends_cell(done[-1])):
            outputs[step] = reduce(StepOutput.followed_by, done)
    return outputs


class _Runner:
    def __init__(
        self,
        tasks: list[_RunTask],
        workers: Workers,
        files: Files,
        watchdog: Watchdog,
        max_stops: int,
    ) -> None:
        self.tasks, self.workers, self.files, self.watchdog = tasks, workers, files, watchdog
        self.stops_left, self.turns = max_stops, count()
        for_tests = sum(task.seconds for task in tasks if not task.step.statement)
        self.deadline = time.monotonic() + limits.SPARE_SECONDS + 3 * for_tests
        self.sources = {_filename(t.step): t.step.python for t in tasks if t.step.statement}
        self.proven: list[str] = []

    def run_in_new_worker(self) -> bool:
        """Run all but the checks that are settled. Returns whether no further worker is needed."""
        ended, ran_hidden_check, ran_hidden_code = None, False, False
        with self.workers.start(self.files) as worker:
            for task, following in zip(self.tasks, [*self.tasks[1:], None], strict=False):
                if task.step is ended:
                    continue
                if task.output and (task.output.stopped or isinstance(task.part, Check)):
                    ended = task.step if _ends_cell(task.output) else None
                    continue
                if self.stops_left <= 0 or time.monotonic() > self.deadline:
                    return True
                if isinstance(task.part, Check):
                    output, is_alive = self._check(task, task.part, worker)
                    # The worker could put hidden inputs into what the message quotes. A new worker
                    # skips the settled checks, but it would run an instructor's plain code again.
                    if output and any(result.quotes_output for result in output.results):
                        if ran_hidden_code or (ran_hidden_check and output.stopped):
                            output = replace(output, results=(without_output(*output.results),))
                        elif ran_hidden_check:
                            return False
                    ran_hidden_check |= bool(task.part.definition)
                else:
                    draw = not following or following.step.place != task.step.place
                    output, is_alive = self._execute(task, task.part, worker, draw)
                    ran_hidden_code |= _is_hidden(task.step, task.part)
                # The machine may have ended the worker, so a crash counts only if it recurs.
                if output is None or (output.stopped == CRASHED and not task.is_retry):
                    task.is_retry = True
                    return False
                task.output = output
                self.stops_left -= bool(output.stopped)
                self.proven += [result.exercise for result in output.results if result.passed]
                ended = task.step if _ends_cell(output) else None
                if not is_alive:
                    return following is None
        return True

    def _execute(
        self, task: _RunTask, python: str, worker: Worker, draw: bool
    ) -> tuple[StepOutput | None, bool]:
        """The output, and whether the worker can go on."""
        index = task.step.statement.index if task.step.statement else None
        request = {"filename": _filename(task.step), "python": python, "statement": index}
        with self.watchdog.timing(task.seconds, worker) as timer:
            reply = self._ask(worker, action="run", draw=draw, **request)
        with suppress(*MALFORMED):
            return replace(StepOutput.from_reply(reply, python), stopped=timer.stopped), True
        return StepOutput(stopped=timer.stopped or CRASHED), False

    def _check(
        self, task: _RunTask, check: Check, worker: Worker
    ) -> tuple[StepOutput | None, bool]:
        """The output, or none if it must be tried again, and whether the worker can go on."""
        given = {name: file for name, file in self.files.items() if isinstance(file, Path)}
        proven, stopped = [] if task.is_retry else self.proven, ""
        reply: dict[str, Any] = {"helpers": []}
        with suppress(_CheckerLost), self.workers.checker(given) as checker:
            if check.definition:
                seconds = max(task.seconds, self.workers.limits.cell_seconds)
                with self.watchdog.timing(seconds, checker):
                    reply = self._ask(checker, action="prepare", **asdict(check))
            if "helpers" in reply:
                may_use_own = not set(proven).isdisjoint(reply["helpers"])
                request = {"proven": proven, "sources": self.sources, **asdict(check)}
                with self.watchdog.timing(task.seconds, worker, checker) as timer:
                    reply = self._ask(checker, worker, action="check", **request)
                stopped = timer.stopped
            if stopped or not reply:
                raise _CheckerLost
        if (stopped and may_use_own) or not (stopped or reply or task.is_retry):
            return None, False
        if not stopped and "result" not in reply:
            output = StepOutput.from_reply(reply) if reply else StepOutput()
            return replace(output, is_broken=True), False
        _require_disk_space(reply.get("errnos", ()))
        if not reply.get("result"):
            return StepOutput(stopped=stopped or CRASHED), False
        result = msgspec.convert(reply["result"], Result)
        result = replace(result, text=_clean(result.text))
        output = StepOutput(results=(result,), stopped=stopped)
        if result.passed:
            return replace(output, text=f"✓ {result.text}\n"), not stopped
        return replace(output, error_name="AssertionError", error_text=result.text), not stopped

    def _ask(self, asked: Worker, other: Worker | None = None, /, **request: Any) -> dict[str, Any]:
        """The reply, or nothing if none came. Until then, lines pass to and from `other`."""
        turn, exchange = next(self.turns), self.watchdog.exchange
        line = exchange(asked, json.dumps({"turn": turn, **request}).encode() + b"\n")
        while other and line.startswith(PREFIX):
            line = exchange(asked, exchange(other, line))
        with suppress(*MALFORMED):
            if (reply := json.loads(line))["turn"] == turn:
                return dict(reply)
        return {}


def _parts(step: Step) -> Sequence[Check | str]:
    return split(step.given) if step.given and step.given.checks else [step.python]


def _is_hidden(step: Step, python: str) -> bool:
    """Whether this is code of the instructor's that students were not given."""
    if not step.given:
        return False
    given = {statement.text for statement in parse(step.given.released).statements}
    return any(statement.text not in given for statement in parse(python).statements)


def _ends_cell(output: StepOutput) -> bool:
    return bool(output.error_name or output.stopped or output.is_broken)


def _filename(step: Step) -> str:
    return f"<cell {step.place}>" if step.statement else f"<given cell {step.place}>"


def _time_allowed(steps: Sequence[Step], allowed: limits.Limits) -> list[float]:
    """A statement gets as long as the test that follows it."""
    seconds, ahead = [], allowed.check_seconds
    for step in reversed(steps):
        cell = step.source_cell
        if test := step.test:
            ahead = test.seconds or (allowed.check_seconds if test.checks else allowed.cell_seconds)
        is_patient = step.statement.is_import if step.statement else not test
        usual = max(ahead, allowed.cell_seconds) if is_patient else ahead
        seconds.append((cell and cell.seconds) or usual)
    return seconds[::-1]


def _require_disk_space(errnos: Iterable[object]) -> None:
    """A full disk is the machine's failure, so the hand-in gets no mark from this run."""
    if any(number in (errno.ENOSPC, errno.EDQUOT) for number in errnos):
        raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))


def _clean(text: object) -> str:
    return printable(str(text)[: limits.OUTPUT_CHARACTERS + 1])
