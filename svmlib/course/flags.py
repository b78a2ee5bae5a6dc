"""The reasons why a mark is not final. Any layer may raise one; `marks.status.decide` weighs them.

docs/grading.md lists each code with the way to settle it.
"""

from dataclasses import dataclass
from enum import StrEnum


class FlagCode(StrEnum):
    # Whose it is
    OWNER_UNCLEAR = "owner-unclear"
    # Which attempt, and when
    ATTEMPT_UNCLEAR = "attempt-unclear"
    TIME_UNKNOWN = "time-unknown"
    # That all of it was seen
    NO_NOTEBOOK = "no-notebook"
    COPIES_DIFFER = "copies-differ"
    UNSEEN_WORK = "unseen-work"
    RIVAL_DEFINITION = "rival-definition"
    NEWER_PYTHON = "newer-python"
    MISSING_MODULE = "missing-module"
    ACCESS_DENIED = "access-denied"
    # That the tests gave a true answer
    NOT_RUN = "not-run"
    HELPER_UNCLEAR = "helper-unclear"
    BROKEN_TEST = "broken-test"
    GRADER_FAILED = "grader-failed"
    STALE = "stale"
    # Hand marks
    UNMARKED = "unmarked"
    MARK_OUTDATED = "mark-outdated"
    MARK_OUT_OF_RANGE = "mark-out-of-range"


@dataclass(frozen=True)
class Flag:
    code: FlagCode
    message: str  # A clause for people, never for logic. A student reads those on their own cells.
    evidence: str = ""  # A digest of any work that it points to. A hand mark holds only for that.
    excerpt: str = ""  # The text of that work, for a marker who does not have the files.
