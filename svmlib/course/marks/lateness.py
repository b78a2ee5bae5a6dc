"""How late a hand-in was, and what that costs."""

import hashlib
import json
import math
from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace
from datetime import UTC, datetime, timedelta
from pathlib import Path

from svmlib.course import CourseError
from svmlib.course.intake.ledger import Submitter, drafts
from svmlib.course.intake.platforms import MOODLE
from svmlib.course.intake.receipts import TIMESTAMP, read_timestamp, timestamp_text
from svmlib.course.intake.times import parse_time
from svmlib.course.marks.deadlines import FILE, Deadline, StatedTime
from svmlib.course.terminal import many

DOWNLOAD_AGAIN = "download the hand-ins again, and grade them with the worksheet as --roster"
MISTYPED_YEAR = timedelta(days=300)  # Nobody is this early or this late without an extension.


@dataclass(frozen=True)
class Arrival:
    """What is known of when the attempt that counts came."""

    time: datetime | None = None  # with no zone, it is on the course's wall clock
    late: bool = False  # the platform says so
    on_time: bool = False  # the platform says so
    is_upper_bound: bool = False  # the time may be that of a later attempt
    is_addition: bool = False  # the time is that of files added to an earlier upload
    doubt: str = "there is no hand-in time"  # why there is no time
    attempt: str = ""  # what deadlines.toml calls it
    others: tuple[bool, ...] = ()  # for each other attempt, whether the platform called it on time


@dataclass(frozen=True)
class Lateness:
    days: int | None = 0  # None: not known
    percent: float | None = 0  # of the full mark. None: a person must settle it
    note: str = ""


def arrival_of(folder: Path, submitter: Submitter, timestamps: Collection[str] = ()) -> Arrival:
    """`timestamps` are all that nbgrader's exchange has been seen to write in `folder`."""
    if (folder / TIMESTAMP).is_file():
        text = timestamp_text(folder)
        return Arrival(
            read_timestamp(folder),
            doubt=f'{TIMESTAMP} holds "{text[:60]}", which cannot be read as a time',
            attempt=hashlib.sha256(text.encode()).hexdigest()[:8],
            others=tuple(False for seen in timestamps if seen != text),
        )
    if not submitter.attempts:
        return Arrival()
    upload, versions = submitter.uploads[-1], drafts(submitter.uploads)
    if versions and versions[-1].late and not upload.late:  # An addition cannot undo lateness.
        upload = versions[-1]
    time = upload.time or submitter.awaited
    others = [other.on_time for other in submitter.uploads if other is not upload]
    if submitter.late_undone and not upload.late:  # A stated time may be for that upload.
        others.append(False)
    filled = [one.answers and {n: d for n, d in one.answers.items() if d} for one in versions[-2:]]
    is_same = len(filled) == 2 and filled[0] is not None and filled[0] == filled[1]
    arrival = Arrival(
        datetime.fromisoformat(time) if time else None,
        upload.late,
        upload.on_time and not upload.late,
        is_upper_bound=bool(time and not upload.time),
        is_addition=is_same or bool(versions and versions[-1] is not upload),
        attempt=upload.digest[:8],
        others=tuple(others),
    )
    if upload.late and upload.on_time:
        return replace(arrival, doubt="one download marks this upload late, and another does not")
    if upload.late:
        return replace(arrival, doubt=f"{upload.platform} marks it late but gives no time")
    if upload.platform == MOODLE.name:
        return replace(arrival, doubt="no worksheet (--roster) has given a readable time for it")
    return arrival


def lateness(
    arrival: Arrival, deadline: Deadline | None, names: Sequence[str], granted: Collection[str] = ()
) -> Lateness:
    """Each day begun after the due time costs the penalty, unless the grace period covers it.

    `names` are all that the file may call the hand-in's owners, the usual one first. `granted`
    are their extensions on the platform.
    """
    if not deadline:
        return (
            Lateness(None, 0, f"{arrival.doubt}; no due date is set")
            if arrival.late
            else Lateness()
        )
    known = {name.casefold() for name in names}
    keys = only_entry(deadline.handed_in, names, "handed_in are one hand-in")
    key = json.dumps((keys or names)[0], ensure_ascii=False)
    answer = _how_to_state(key, arrival, deadline)
    for stated in (deadline.handed_in[key] for key in keys):
        if not _is_for(stated, arrival, deadline):
            if not (stated.attempt and (arrival.time or arrival.on_time)):
                return _unknown(deadline, "its handed_in time may be for another attempt", answer)
        elif not stated.time:
            return Lateness(note=f"on time, as {FILE} states")
        else:
            arrival = Arrival(stated.time)
            dawn = stated.time if stated.has_hour else stated.time.replace(hour=0, minute=0)
            charges = (_charge(arrival, t, deadline, known, granted) for t in (dawn, stated.time))
            if len({charge.days for charge in charges}) > 1:
                return _unknown(deadline, "its handed_in date needs an hour", answer)
    if arrival.time:
        late = _charge(arrival, arrival.time, deadline, known, granted)
        if late.days and arrival.is_addition:
            doubt = f"a late upload changed no answer cell, at {arrival.time:%Y-%m-%d %H:%M}"
            return _unknown(deadline, doubt, answer)
        return late
    if arrival.on_time:
        return Lateness()
    if arrival.late:
        return _unknown(deadline, arrival.doubt, answer)
    if deadline.others_on_time:
        return Lateness(note=f"on time, as {FILE} states of everyone else")
    # The same words for everyone, so that a whole class is listed in one paragraph.
    answer = answer.replace(key, "ID") if not arrival.others else answer
    return _unknown(
        deadline,
        arrival.doubt,
        f'{answer}, or everyone_else = "on time" under [{deadline.assignment}]',
    )


def only_entry(table: Collection[str], names: Collection[str], fault: str) -> list[str]:
    """The key for any of these names, if there is one. Two are refused."""
    known = {name.casefold() for name in names}
    if len(keys := [key for key in table if key.casefold() in known]) > 1:
        raise CourseError(f"{FILE}: {' and '.join(keys)} under {fault}. Keep one.")
    return keys


def _how_to_state(key: str, arrival: Arrival, deadline: Deadline) -> str:
    if deadline.is_pasted:
        attempt = f', followed by "attempt {arrival.attempt}",' if arrival.others else ""
        return (
            f'give {key} its time or "on time"{attempt} in the handed_in table of '
            f"[{deadline.assignment}] in {FILE}"
        )
    value = '"YYYY-MM-DD HH:MM"'
    value = f'{{ time = {value}, attempt = "{arrival.attempt}" }}' if arrival.others else value
    return (
        f"write {key} = {value} under [{deadline.assignment}.handed_in] in {FILE}, "
        'with the time or "on time" between the quotes'
    )


def _is_for(stated: StatedTime, arrival: Arrival, deadline: Deadline) -> bool:
    if stated.attempt:
        return stated.attempt == arrival.attempt
    # A late time cannot be for an attempt that the platform called on time.
    is_late = bool(arrival.late and stated.time and stated.time > deadline.due)
    return not arrival.others or (is_late and all(arrival.others))


def _charge(
    arrival: Arrival, time: datetime, deadline: Deadline, known: set[str], granted: Collection[str]
) -> Lateness:
    dues = [due for key, due in deadline.extensions.items() if key.casefold() in known]
    extensions = [] if dues else [parse_time(text) for text in granted]
    due = max(dues or [deadline.due, *(_local(one, deadline) for one in extensions if one)])
    time = _local(time, deadline)
    when = f"handed in {time:%Y-%m-%d %H:%M}, due {due:%Y-%m-%d %H:%M}"
    if not deadline.due - MISTYPED_YEAR < time < due + MISTYPED_YEAR:
        answer = f"correct the year in {FILE}, or state an extension or a time there"
        return _unknown(deadline, f"the years do not fit ({when})", answer)
    if time.astimezone(UTC) - due.astimezone(UTC) <= deadline.grace:
        return Lateness()
    if None in extensions:
        answer = f"put it under [{deadline.assignment}.extensions] in {FILE}"
        return _unknown(deadline, "the worksheet shows an extension that cannot be read", answer)
    if arrival.is_upper_bound:
        doubt = "the worksheet's time is late, and may be for an attempt made since your download"
        return _unknown(deadline, doubt, DOWNLOAD_AGAIN)
    # On the wall clock, so that a day ends at the same hour after the clocks change.
    days = max(1, math.ceil((time - due) / timedelta(days=1)))
    percent = min(100, days * deadline.percent_per_day)
    cost = f", which costs {percent:g}% of the full mark" if percent else ""
    return Lateness(days, percent, f"{many(days, 'day')} late ({when}){cost}")


def _local(time: datetime, deadline: Deadline) -> datetime:
    """On the course's clock, to the minute: 23:59:30 is still 23:59."""
    time = time.astimezone(deadline.zone) if time.tzinfo else time
    return time.replace(second=0, microsecond=0, tzinfo=deadline.zone)


def _unknown(deadline: Deadline, doubt: str, answer: str) -> Lateness:
    if deadline.percent_per_day:
        return Lateness(None, None, f"{doubt}: {answer}")
    return Lateness(None, 0, doubt)
