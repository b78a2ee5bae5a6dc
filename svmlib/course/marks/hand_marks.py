"""Which hand marks survive a regrade: those whose answer, maximum and flags are unchanged."""

import hashlib
from dataclasses import dataclass, replace

from svmlib.course.flags import FlagCode
from svmlib.course.scoring.results import CellResult


@dataclass(frozen=True, slots=True)
class Mark:
    """One cell's row in the gradebook."""

    auto: float | None = None
    by_hand: float | None = None
    extra: float | None = None
    waits: bool = True  # nbgrader's needs_manual_grade. A script may enter a mark and leave it set.
    outdated: float | None = None  # What a person gave to earlier work.

    @property
    def score(self) -> float | None:
        given = self.auto if self.by_hand is None else self.by_hand
        return None if given is None else given + (self.extra or 0)

    @property
    def is_open(self) -> bool:
        """Whether a person has yet to act."""
        return self.by_hand is None and (self.waits or self.auto is None)


def basis_of(result: CellResult) -> str:
    """A digest of all that a marker judges a cell by."""
    flags = sorted({f"{flag.code}:{flag.evidence}" for flag in result.flags})
    seen = repr((result.answer_digest, float(result.max_score), flags))
    return hashlib.sha256(seen.encode()).hexdigest()[:16]


def regraded(mark: Mark, result: CellResult) -> Mark:
    """The mark after the same work is graded again. One that agreed with the tests follows them."""
    follows = mark.by_hand == mark.auto and result.score not in (None, mark.auto)
    if follows and mark.by_hand is not None:
        return replace(mark, auto=result.score, by_hand=None, waits=False)
    return replace(mark, auto=result.score)


def superseded(mark: Mark, result: CellResult) -> Mark:
    """The mark for different work. It waits for a person if one had departed from the tests."""
    given = mark.outdated if mark.is_open else None if mark.score == mark.auto else mark.score
    outdated = None if given == result.score else given
    waits = result.score is None or bool(result.flags) or outdated is not None
    return Mark(result.score, waits=waits, outdated=outdated)


def holds_from_version_1(mark: Mark, earlier: CellResult | None, result: CellResult) -> bool:
    """Whether a mark that was stored with no basis was given for this work."""
    if earlier is None or earlier.answer_digest != result.answer_digest:
        return False
    codes = {flag.code for flag in earlier.flags}
    if mark.is_open or (mark.waits and FlagCode.MARK_OUTDATED in codes):
        return False
    return FlagCode.STALE in codes or not result.flags
