"""One watched call of a student's function: what it returned, printed, changed and borrowed."""

import builtins
import io
import os
import sys
from collections.abc import Callable, Sequence
from contextlib import redirect_stderr, redirect_stdout, suppress
from dataclasses import dataclass
from types import FrameType
from typing import Any, Self

from svmlib.checks.catalogue import exercises
from svmlib.checks.reading import Namespace, Place, failing_places
from svmlib.checks.results import Flaw
from svmlib.checks.values import MAX_SHOWN, copy_lists, plain, shorten
from svmlib.time_limit import OutOfTime, run_within

Function = Callable[..., Any]

LIBRARIES = ("svmlib", "sklearn")
# The grader's own code, its hints and helpers, and whatever an import runs are not borrowed work.
BYSTANDERS = (
    "svmlib.course",
    "svmlib.checks.hints",
    "svmlib.checks.reference_helpers",
    "svmlib.__getattr__",
    "svmlib.time_limit",
    "importlib",
)
EXAMPLE_SECONDS = 3.0  # For one call. Right answers take milliseconds.
JUDGED_SECONDS = 5.0  # For one call by a judge, whose problems may be larger.
JUDGE_SECONDS = 15.0  # For a whole judge, which may fit models or call what the function returned.
ERRORS = {
    name: value
    for name, value in vars(builtins).items()
    if isinstance(value, type) and issubclass(value, BaseException)
}


@dataclass(frozen=True)
class Failure:
    """An exception as plain data."""

    kind: str  # The nearest of `ERRORS`. Unlike the name and the text, it can quote no input.
    name: str = ""
    text: str = ""
    places: Sequence[Place] = ()
    flaw: str = ""  # The id of a mistake, if a judge raised this.
    errno: int | None = None

    @classmethod
    def of(cls, error: BaseException, namespace: Namespace) -> Self:
        if isinstance(known := getattr(error, "failure", None), cls) and not namespace:
            return known
        if isinstance(error, Flaw):
            return cls("Exception", text=error.seen, flaw=error.mistake)
        kind = next(t.__name__ for t in type(error).__mro__ if ERRORS.get(t.__name__) is t)
        places = failing_places(error, namespace)
        errno = error.errno if isinstance(error, OSError) and type(error.errno) is int else None
        return cls(kind, type(error).__name__, shorten(str(error)), places, errno=errno)

    @classmethod
    def of_stop(cls, stop: OutOfTime, function: Function, namespace: Namespace) -> Self:
        """A loop in another answer is a crash of this one, so that its check points there."""
        places = failing_places(stop, namespace)
        is_answer = stop.function in exercises() and stop.function in namespace
        is_elsewhere = is_answer and stop.function != getattr(function, "__name__", "")
        kind = "TimeoutError" if is_elsewhere else "BaseException"
        return cls(kind, "TimeoutError", f"{stop.function or 'it'} {stop}.", places)

    def exception(self) -> BaseException:
        """An exception of this kind, from which `of` gives back this failure."""
        if self.flaw:
            return Flaw(self.flaw, self.text)
        try:
            error = ERRORS[self.kind](self.text)
        except TypeError:  # A few, such as UnicodeDecodeError, need more than a text.
            error = ValueError(self.text)
        vars(error)["failure"] = self
        return error


@dataclass
class Call:
    value: Any = None
    error: Failure | None = None
    printed: str = ""
    changed: int | None = None  # The position of an argument that was changed in place.
    borrowed: str = ""  # The library that did the student's work.

    @property
    def is_clean(self) -> bool:
        """Whether the call ended normally and kept to the rules, whatever its value."""
        return self.error is None and self.changed is None and not self.borrowed

    @property
    def was_stopped(self) -> bool:
        """Whether an interrupt, a time limit or `exit()` ended the call."""
        return self.error is not None and not issubclass(ERRORS[self.error.kind], Exception)


def call(
    function: Function,
    arguments: Sequence[Any],
    may_call: Sequence[str],
    namespace: Namespace,
    raw: bool = False,
) -> Call:
    """Call `function` on copies of the arguments, with its output kept off the screen."""
    record, output, copies = Call(), _Output(), [copy_lists(argument) for argument in arguments]
    allowed, tracer = (*BYSTANDERS, *may_call), sys.gettrace()
    exempt = (__name__, *allowed)

    def watch(frame: FrameType, event: str, argument: Any) -> None:
        module = frame.f_globals.get("__name__") or ""
        if module.startswith(LIBRARIES) and not (module.startswith(exempt) or record.borrowed):
            caller: FrameType | None = frame
            while caller is not None and caller.f_code is not run.__code__:
                if _name(caller).startswith(allowed):
                    return
                caller = caller.f_back
            record.borrowed = module.partition(".")[0]

    def run() -> Any:
        try:
            sys.settrace(None if set(LIBRARIES) <= set(may_call) else watch)
            return function(*copies)
        finally:
            sys.settrace(tracer)

    seconds = EXAMPLE_SECONDS if not raw else JUDGED_SECONDS if namespace else JUDGE_SECONDS
    try:
        with redirect_stdout(output), redirect_stderr(_Output()):
            value = run() if is_grading() else run_within(seconds, run)
            record.value = value if raw else plain(value)
            for position, (copy, original) in enumerate(zip(copies, arguments, strict=True)):
                if isinstance(original, list) and not raw and _differ(copy, original):
                    record.changed = None if _may_change_input(function, namespace) else position
    except OutOfTime as stop:
        record.error = Failure.of_stop(stop, function, namespace)
    except BaseException as error:
        record.error = Failure.of(error, namespace)
    record.printed = output.getvalue()
    if record.error and record.error.name == "TimeoutError":  # A loop prints the same for ever.
        record.printed = "\n".join(record.printed.splitlines()[:3])
    return record


def is_grading() -> bool:
    """Whether this process marks a hand-in. The grader then sets the limits."""
    return os.environ.get("NBGRADER_EXECUTION") == "autograde"


def _may_change_input(function: Function, namespace: Namespace) -> bool:
    allowed = (exercise.name for exercise in exercises().values() if exercise.may_change_input)
    return any(namespace.get(name) is function for name in allowed)


def _name(frame: FrameType) -> str:
    return f"{frame.f_globals.get('__name__')}.{frame.f_code.co_qualname}"


def _differ(copy: list[Any], original: list[Any]) -> bool:
    with suppress(ValueError):  # An array among the items has no one truth value.
        if copy == original:
            return False
    return bool(plain(copy) != plain(original))


class _Output(io.StringIO):
    """Keeps only the beginning, so that endless printing costs no memory."""

    def write(self, text: str) -> int:
        if self.tell() <= MAX_SHOWN:
            super().write(text[: MAX_SHOWN + 1])
        return len(text)
