"""Puts a student's attempts in order, and recognises files that came before."""

from dataclasses import replace

from svmlib.course.intake.ledger import Attempt, Submitter, Upload
from svmlib.course.intake.platforms import PLAIN


def add_attempt(student: Submitter, new: Attempt) -> Attempt:
    """Put `new` in order among the student's attempts, or return the one that it repeats."""
    attempts = student.attempts
    for old in [old for old in attempts if old.platform == new.platform and not _is_same(old, new)]:
        _split_around(new, old, attempts)
    own = [old for old in attempts if old.platform == new.platform]
    earlier, tied, later = ([old for old in own if _order(new, old) == n] for n in (1, 0, -1))
    if not new.lost:  # A whole copy, or a mailed one, makes up for files that were not unpacked.
        for old in attempts if new.platform == PLAIN else tied:
            old.lost = []
    for old in (*tied, *later[:1], *earlier[-1:]):
        if _is_same(old, new):
            _note_repeat(old, new)
            return old
    if new.lost and (whole := [old for old in tied if not old.lost]):  # It is a damaged copy.
        new.lost, later = [], whole
    is_older = later and own[-1] not in earlier
    attempts.insert(attempts.index(later[0]) if is_older else len(attempts), new)
    return new


def is_unproven_return(student: Submitter, new: Attempt, before: list[Attempt]) -> bool:
    """Whether replaced work has become the last again by its files' dates, which copying resets."""
    is_last = new is student.attempts[-1] and all(new is not old for old in before)
    return is_last and any(
        old.platform == new.platform == PLAIN and _is_same(old, new) for old in before
    )


def _is_same(old: Attempt, new: Attempt) -> bool:
    return old.digest == new.digest or bool(new.work and old.work == new.work)


def _split_around(new: Attempt, old: Attempt, attempts: list[Attempt]) -> None:
    """If other work came between two uploads of the same files, those are two attempts."""
    blank = replace(old, first_serial=None, last_time=None)
    uploads = [replace(blank, repeats=[], **upload._asdict()) for upload in old.repeats]
    before, after = ([one for one in uploads if _order(new, one) == n] for n in (1, -1))
    if before and after:
        for first, *others in before, after:
            for other in others:
                _note_repeat(first, other)
        attempts.insert(attempts.index(old), before[0])
        vars(old).update(vars(after[0]))


def _note_repeat(old: Attempt, new: Attempt) -> None:
    """The same work counts from the first time that it came."""
    uploads = old.repeats or [_upload(old)]
    if new.serial or new.time:
        uploads = list(dict.fromkeys([*uploads, _upload(new)]))
    old.repeats = uploads if len(uploads) > 1 else []
    first = old.first_serial or old.serial
    if new.serial == first:  # A changed due date makes downloads differ about one upload.
        old.late, old.on_time = old.late or new.late, old.on_time or new.on_time
    elif new.on_time or (new.serial or 0) < (first or 0):
        old.late, old.on_time = new.late, new.on_time
    old.first_serial = min(filter(None, (first, new.serial)), default=None)
    old.serial = max(old.serial or 0, new.serial or 0) or None
    old.last_time = max(filter(None, (old.last_time, old.time, new.time)), default=None)
    old.time = min(filter(None, (old.time, new.time)), default=None)
    old.saved = max(old.saved, new.saved)
    old.last_download = max(old.last_download, new.last_download)


def _upload(attempt: Attempt) -> Upload:
    return Upload(attempt.serial, attempt.time, attempt.late, attempt.on_time)


def _order(new: Attempt, old: Attempt) -> int:
    """1 if `new` came after `old`, -1 if before, by the best evidence that both carry."""
    if new.serial and old.serial:
        return (new.serial > old.serial) - (new.serial < old.serial)
    time = old.last_time or old.time
    ours, theirs = (new.time, time) if new.time and time else (new.saved, old.saved)
    return (ours > theirs) - (ours < theirs)
