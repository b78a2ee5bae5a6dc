"""Reads deadlines.toml: due dates, the penalty, extensions, and times that a platform left out."""

import re
import tomllib
from collections.abc import Collection, Iterable, Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from datetime import datetime, time, timedelta, tzinfo
from difflib import get_close_matches
from pathlib import Path
from typing import Any
from zoneinfo import ZoneInfo, available_timezones

from svmlib.course import CourseError
from svmlib.course.intake.times import parse_time
from svmlib.course.marks.pasted_times import pasted_times

FILE = "deadlines.toml"
VERSION = 1
SETTINGS = ("timezone", "penalty_per_day", "grace")
PARTS = ("due", "extensions", "handed_in", "everyone_else")
ON_TIME = "on time"


@dataclass(frozen=True)
class StatedTime:
    """An entry under handed_in."""

    time: datetime | None  # None: on time
    attempt: str = ""  # which one it is for, if it says
    has_hour: bool = True


@dataclass(frozen=True)
class Deadline:
    assignment: str
    due: datetime
    zone: tzinfo
    percent_per_day: float = 0
    grace: timedelta = timedelta()
    extensions: Mapping[str, datetime] = field(default_factory=dict)
    handed_in: Mapping[str, StatedTime] = field(default_factory=dict)
    others_on_time: bool = False
    is_pasted: bool = False  # handed_in is a table from a spreadsheet


def read_deadline(root: Path, assignment: str, assignments: Collection[str]) -> Deadline | None:
    """The assignment's deadline, if it has one. A mistake anywhere in the file is an error."""
    if not (root / FILE).exists():
        return None
    try:
        data = tomllib.loads((root / FILE).read_text(encoding="utf-8-sig").replace("\xa0", " "))
    except UnicodeError:
        raise CourseError(f"{FILE} is not UTF-8 text. Save it again as UTF-8.") from None
    except tomllib.TOMLDecodeError as error:
        raise CourseError(
            f'{FILE}: {error}. Put names and values in straight quotes: due = "2027-01-15 23:59". '
            "A pasted table goes between the lines handed_in = ''' and ''', in place of "
            "[ASSIGNMENT.handed_in]."
        ) from None
    if data.pop("version", VERSION) != VERSION:
        raise CourseError(f"{FILE}: this svmcourse reads only version = {VERSION}.")
    _only(data, (*SETTINGS, *assignments), "")
    shared = {key: data.pop(key) for key in SETTINGS if key in data}
    deadlines = {name: _deadline(shared | _table(own, name), name) for name, own in data.items()}
    return deadlines.get(assignment)


def suggestion(word: str, choices: Iterable[str]) -> str:
    close = get_close_matches(word, list(choices), n=1)
    return f' Did you mean "{close[0]}"?' if close else ""


def _deadline(data: dict[str, Any], name: str) -> Deadline:
    _only(data, SETTINGS + PARTS, f" under [{name}]")
    for key, example in (("timezone", "America/New_York"), ("due", "2027-01-15 23:59")):
        if key not in data:
            raise CourseError(f'{FILE}: [{name}] needs a line such as {key} = "{example}".')
    zone = _zone(data["timezone"])
    due = _moment(data["due"], zone, f"{name}.due")
    extensions, handed_in = {}, dict[str, StatedTime]()
    for student, value in _students(data, name, "extensions"):
        where = f"{name}.extensions.{student}"
        is_length = re.fullmatch(r"\+?\d*[.,]?\d+\s*[a-z]*", str(value).strip().lower())
        until = due + _length(value, where) if is_length else _moment(value, zone, where)
        if until < due:
            raise _wrong(where, value, "is before the due date.")
        extensions[student] = until
    is_pasted = isinstance(pasted := data.get("handed_in"), str)
    entries = _pasted(str(pasted), name) if is_pasted else _students(data, name, "handed_in")
    for student, value in entries:
        where = f"{name}.handed_in.{student}"
        entry = value if value and isinstance(value, dict) else {"time": value, "attempt": ""}
        _only(entry, ("time", "attempt"), f" in {where}")
        when = entry["time"]
        moment = None if _is_on_time(when) else _moment(when, zone, where)
        stated = StatedTime(moment, str(entry["attempt"]).strip(), bool(parse_time(str(when))))
        if handed_in.setdefault(student, stated) != stated:
            raise _wrong(where, when, "is their second time. Keep that of the attempt that counts.")
    if not _is_on_time(others := data.get("everyone_else", ON_TIME)):
        raise _wrong(f"{name}.everyone_else", others, f'can only be "{ON_TIME}".')
    percent = _percent(data.get("penalty_per_day", "0%"))
    grace = _length(data.get("grace", "0 minutes"), "grace")
    return Deadline(
        name, due, zone, percent, grace, extensions, handed_in, "everyone_else" in data, is_pasted
    )


def _pasted(text: str, name: str) -> list[tuple[str, Any]]:
    try:
        return list(pasted_times(text))
    except ValueError as error:
        raise CourseError(f"{FILE}: the table {name}.handed_in {error}.") from None


def _is_on_time(value: object) -> bool:
    return str(value).casefold().split() == ON_TIME.split()


def _students(data: dict[str, Any], name: str, part: str) -> Iterable[tuple[str, Any]]:
    for student, value in _undotted(_table(data.get(part, {}), f"{name}.{part}")):
        if student in SETTINGS + PARTS:
            raise CourseError(f"{FILE}: move {student} above the line [{name}.{part}].")
        yield student.strip(), value


def _undotted(table: dict[str, Any], prefix: str = "") -> Iterator[tuple[str, Any]]:
    """TOML splits a key such as ada.quill at the dot."""
    for key, value in table.items():
        if isinstance(value, dict) and value and not value.keys() >= {"time", "attempt"}:
            if value.keys() & {"time", "attempt"}:
                raise CourseError(f"{FILE}: {prefix}{key} needs both a time and an attempt.")
            yield from _undotted(value, f"{prefix}{key}.")
        else:
            yield prefix + key, value


def _zone(name: object) -> tzinfo:
    # EST and its like are real zones, but they have no summer time, which nobody means.
    if name == "UTC" or "/" in str(name):
        with suppress(KeyError, ValueError, OSError):
            return ZoneInfo(str(name).strip())
    hint = suggestion(str(name), (zone for zone in available_timezones() if "/" in zone))
    raise _wrong("timezone", name, f'is not a zone such as "America/New_York" or "UTC".{hint}')


def _moment(value: object, zone: tzinfo, where: str) -> datetime:
    if not (moment := parse_time(str(value), default_clock=time(23, 59))):
        if re.match(r"\s*\d\d?([-./])\d\d?\1(\d\d){1,2}\b", str(value)):
            raise _wrong(where, value, 'is an ambiguous date. Write it as in "2027-01-15 23:59".')
        raise _wrong(
            where,
            value,
            'is not a time such as "2027-01-15 23:59". A weekday must fit the date, and a zone '
            "must be UTC, AoE or an offset such as -05:00.",
        )
    if moment.tzinfo:
        return moment.astimezone(zone)
    first, second = (moment.replace(tzinfo=zone, fold=fold) for fold in (0, 1))
    if first.utcoffset() != second.utcoffset():
        raise _wrong(
            where,
            value,
            f"happens twice or never in {zone}, because the clocks change. "
            f'Add the offset that you mean: "{first.isoformat(" ", "minutes")}".',
        )
    return first


def _length(value: object, where: str) -> timedelta:
    found = re.fullmatch(
        r"\+?(\d{1,4}(?:\.\d\d?)?)\s*(minute|hour|day|week)s?", str(value).strip().lower()
    )
    if not found:
        raise _wrong(where, value, 'is not a length such as "15 minutes", "6 hours" or "2 days".')
    return timedelta(**{f"{found[2]}s": float(found[1])})


def _percent(value: object) -> float:
    found = re.fullmatch(r"(\d+(?:[.,]\d\d?)?)\s*%", str(value).strip())
    if not found or (percent := float(found[1].replace(",", "."))) > 100:
        raise _wrong("penalty_per_day", value, 'is not a share of the full mark such as "10%".')
    return percent


def _table(value: object, where: str) -> dict[str, Any]:
    if not isinstance(value, dict):
        raise CourseError(f"{FILE}: write [{where}] on a line of its own, with its entries below.")
    return value


def _only(data: dict[str, Any], keys: tuple[str, ...], where: str) -> None:
    for key in data:
        if key not in keys:
            hint = suggestion(key, keys) or f" Expected one of: {', '.join(keys)}."
            raise CourseError(f'{FILE}: unknown entry "{key}"{where}.{hint}')


def _wrong(where: str, value: object, why: str) -> CourseError:
    return CourseError(f'{FILE}: {where} = "{value}" {why}')
