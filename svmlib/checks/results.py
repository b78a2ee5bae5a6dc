"""What a check found, as plain data that the summary, the terminal and the grader all read."""

from collections.abc import Callable
from dataclasses import dataclass
from enum import StrEnum

NEEDS_OWN_HELPER = "needs its own helper"  # A `Result.error`: right helpers do not fit the answer.


class Outcome(StrEnum):
    NOT_ATTEMPTED = "not attempted"
    CRASHED = "crashed"
    WRONG = "wrong"
    RIGHT = "right"


@dataclass(frozen=True)
class Mistake:
    """A mistake with a name, and the part of a lesson that clears it up."""

    id: str
    title: str
    message: str
    lesson: str
    section: str
    credit: float = 0  # The share of the points that an answer with only this mistake earns.


class Flaw(Exception):
    """Raised by a judge: the id of the mistake it found, and what it saw."""

    def __init__(self, mistake: str, seen: str = "") -> None:
        super().__init__(mistake, seen)
        self.mistake = mistake
        self.seen = seen


@dataclass(frozen=True)
class Result:
    """One check of one function. No field holds a hidden input or value."""

    exercise: str
    outcome: Outcome
    text: str  # All that the student is told: a headline, then indented lines.
    mistake: Mistake | None = None
    hidden: bool = False  # Whether the function was given hidden inputs.
    error: str = ""  # The built-in class of the exception, if it crashed.
    quotes_output: bool = False  # Whether the text has words or numbers that the function chose.
    credit: float = 0  # The share of the points that grading found a small slip to earn.

    @property
    def passed(self) -> bool:
        return self.outcome is Outcome.RIGHT


# Each of these is called with the result of every `check`, before the check prints or raises.
listeners: list[Callable[[Result], None]] = []
