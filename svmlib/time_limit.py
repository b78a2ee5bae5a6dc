"""Stops Python code that runs too long or eats memory, in any thread and on any platform.

One watchdog thread looks at the running calls, so a quick call costs only a place in its queue.
Compiled code stops when it returns to Python, and so does a sleep outside the main thread.
"""

import ctypes
import os
import signal
import sys
import threading
import time
from collections.abc import Callable
from functools import cache
from queue import SimpleQueue
from types import CodeType, FrameType, TracebackType
from typing import Any, TypeVar

import psutil

T = TypeVar("T")

POLL_SECONDS = 0.01
RETRY_SECONDS = 0.5  # Between two attempts to stop one call.
REPEAT_SECONDS = 0.1  # All that a function gets once it is known to loop.
PROOF_SECONDS = 2.0  # A shorter limit does not show that a function loops.
MAX_GROWTH_BYTES = 200 * 2**20  # Binder ends a session that takes 1 GB.

_running: set["_Limit"] = set()
_known_loops: dict[CodeType, dict[str, Any]] = {}  # With the globals that each one had.


class OutOfTime(BaseException):
    """A call was stopped. `function` names the function that held the loop, if that is known."""

    def __init__(self, reason: str, function: str) -> None:
        super().__init__(reason)
        self.function = function


def run_within(seconds: float, function: Callable[..., T], *arguments: Any) -> T:
    """`function(*arguments)`, or OutOfTime after so many seconds, not counting imports."""
    limit, tracer, trace = _Limit(seconds, sys._getframe()), sys.gettrace(), None
    try:
        try:
            _running.add(limit)
            _watchdog(os.getpid()).put(limit)
            value = function(*arguments)
        finally:
            limit.caller = None  # First, since a stop can arrive at any call.
            _running.discard(limit)
            limit.first_seen = {}  # Not cleared in place: the watchdog may be reading it.
    except BaseException as error:
        if not limit.reason:
            raise
        trace = error.__traceback__
    if not limit.reason:
        return value
    sys.settrace(tracer)
    try:
        raise OutOfTime(limit.reason, limit.looping).with_traceback(_up_to(limit.looping, trace))
    finally:
        del trace  # A cycle through this frame would keep all that the loop had piled up.


class _Stop(BaseException):
    """Raised within the code that has to stop."""

    def __del__(self) -> None:
        """If a bare `except` has swallowed this, raise it again at the first line after that."""
        for limit in list(_running):
            if limit.reason and limit.thread == threading.get_ident():
                for frame in filter(_is_foreign, limit.stack(sys._getframe(1))):
                    frame.f_trace = _raise_stop
                    sys.settrace(lambda *_: None)


def _raise_stop(frame: FrameType, event: str, argument: Any) -> None:
    if event == "line":
        raise _Stop


class _Limit:
    def __init__(self, seconds: float, caller: FrameType) -> None:
        self.seconds, self.thread = seconds, threading.get_ident()
        self.caller: FrameType | None = caller  # None once the call has ended.
        self.polled = time.monotonic()
        self.elapsed = self.next_stop = 0.0
        self.memory = 0
        self.first_seen: dict[FrameType, float] = {}
        self.reason = self.looping = ""

    def stack(self, frame: FrameType | None) -> list[FrameType]:
        """The frames of the call, outermost first."""
        frames = []
        while frame is not None and frame is not self.caller:
            frames.append(frame)
            frame = frame.f_back
        return frames[::-1] if frame else []

    def poll(self, frame: FrameType | None, memory: int) -> None:
        stack, now = self.stack(frame), time.monotonic()
        passed, self.polled = now - self.polled, now
        if any(frame.f_code.co_name == "_find_and_load" for frame in stack):
            self.memory = 0  # An import may be slow and large, and half of one is no use.
            return
        self.elapsed += passed
        self.memory = self.memory or memory
        if self.reason:
            if self.elapsed >= self.next_stop:
                self._stop(wake=True)
            return

        loop, is_greedy = self._find_loop(stack), memory - self.memory > MAX_GROWTH_BYTES
        is_repeat = loop is not None and self.elapsed > REPEAT_SECONDS and _is_known(loop)
        if is_greedy or is_repeat or self.elapsed > self.seconds:
            if loop:
                self.looping = _function_of(loop)
                if is_greedy or self.elapsed > PROOF_SECONDS:
                    names = loop.f_globals.copy()
                    _known_loops[loop.f_code] = {n: v for n, v in names.items() if n[:1] != "_"}
            self.reason = "kept taking more memory" if is_greedy else "did not finish in time"
            self._stop(wake=False)

    def _find_loop(self, stack: list[FrameType]) -> FrameType | None:
        """The user's innermost call that has lasted half the time. Those below it come and go."""
        foreign = list(filter(_is_foreign, stack))
        own = [frame for frame in foreign if frame.f_globals is foreign[0].f_globals]
        self.first_seen = seen = {frame: self.first_seen.get(frame, self.elapsed) for frame in own}
        lasting = [frame for frame in own if seen[frame] <= self.elapsed / 2] or own[:1]
        return lasting[-1] if lasting else None

    def _stop(self, wake: bool) -> None:
        self.next_stop = self.elapsed + RETRY_SECONDS
        thread, error = ctypes.c_ulong(self.thread), ctypes.py_object(_Stop)
        raise_in_thread = ctypes.pythonapi.PyThreadState_SetAsyncExc
        is_interruptible = (
            self.thread == threading.main_thread().ident
            and signal.getsignal(signal.SIGINT) is signal.default_int_handler
        )
        if self.caller:
            raise_in_thread(thread, error)
        if wake and is_interruptible and self.caller:  # Only a signal ends a sleep.
            if sys.platform == "win32":
                signal.raise_signal(signal.SIGINT)
            else:
                signal.pthread_kill(self.thread, signal.SIGINT)


def _up_to(function: str, trace: TracebackType | None) -> TracebackType | None:
    """The traceback without whatever that function happened to be calling when it was stopped."""
    step = trace
    while step and _function_of(step.tb_frame) != function:
        step = step.tb_next
    if step:
        step.tb_next = None
    return trace


def _function_of(frame: FrameType) -> str:
    """The name of the top-level function whose text holds the frame's code."""
    return frame.f_code.co_qualname.partition(".")[0]


def _is_foreign(frame: FrameType) -> bool:
    return not str(frame.f_globals.get("__name__")).startswith("svmlib.")


def _is_known(loop: FrameType) -> bool:
    """Whether this function has looped before, with nothing around it redefined since."""
    then = _known_loops.get(loop.f_code)
    return then is not None and all(loop.f_globals.get(name) is then[name] for name in then)


@cache
def _watchdog(pid: int) -> SimpleQueue[_Limit]:
    """The queue that wakes this process's watchdog. A forked process needs its own."""
    started: SimpleQueue[_Limit] = SimpleQueue()
    threading.Thread(target=_watch, args=(started,), name="time limit", daemon=True).start()
    return started


def _watch(started: SimpleQueue[_Limit]) -> None:
    process = psutil.Process()
    while True:
        if not _running:
            started.get()
        time.sleep(POLL_SECONDS)
        for _ in range(started.qsize()):
            started.get()
        memory = process.memory_info().rss
        for limit in list(_running):
            limit.poll(sys._current_frames().get(limit.thread), memory)
