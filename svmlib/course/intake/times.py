"""The one reader of times, as platforms and people write them. It ignores no word."""

import re
import unicodedata
from collections.abc import Iterator
from contextlib import suppress
from datetime import date, datetime, time, timedelta, timezone
from functools import cache

from babel.dates import get_day_names, get_month_names

LANGUAGES = "de es fr it nl pt sv da nb fi pl cs tr ca ru uk el ro id ja zh ko"
# Words that join the parts of a date and say nothing themselves.
FILLER = "a à alle am as às at d de del den er feira h kl klo las le nd of om on r rd st t th the"
FILLER += " uhr um uur г р"
ZONE = re.compile(
    r"(?<![a-z])(?P<name>utc|gmt|z|aoe|anywhere on earth)\b"
    r"(?: ?(?P<shift>[+-]\d\d?(:?\d\d)?))?"
    r"|(?P<offset>[+-]\d\d(:?\d\d)?)$"
)
YEAR_FIRST = re.compile(
    r"(?<!\d)(?P<year>\d{4})[-/.年년] ?(?P<month>\d\d?)[-/.月월] ?(?P<day>\d\d?)(?!\d)[-日일]?"
)
DOTTED = re.compile(r"(?<![\d.])(?P<day>\d\d?)\.(?P<month>\d\d?)\.(?P<year>\d{4})")
HALF = r" ?(?P<half>[ap])\.? ?m\b"
CLOCKS = (
    r"(?<![\d:])(?P<hour>\d\d?)[:.h](?P<minute>\d\d)(?::(?P<second>\d\d)(?:\.\d+)?)?(?!\d)"
    rf"(?:{HALF})?",
    rf"(?<!\d)(?P<hour>\d\d?)(?P<minute>\d\d)?{HALF}",
    r"^ (?P<hour>\d\d)-(?P<minute>\d\d)-(?P<second>\d\d)$",  # Blackboard, once the date is cut
    r"(?<=\d{4}) (?P<hour>\d\d?)(?P<minute>\d\d)$",  # Brightspace, on a 24-hour clock
)


def parse_time(text: str, default_clock: time | None = None) -> datetime | None:
    """The time in `text`, with its offset if it states one.

    None if any word is not understood (EDT, midnight) or would need a guess (01/02/2027).
    """
    text = " ".join(unicodedata.normalize("NFKC", text).casefold().replace("−", "-").split())
    if len(text) > 100:
        return None
    text = re.sub(r"(?:\b12(?::00)? ?)?\b(?:noon|midday)\b", "12:00", text)
    numeric, text = _cut(YEAR_FIRST, text)
    if not numeric:
        numeric, text = _cut(DOTTED, text)
    clock = None
    for pattern in CLOCKS:
        if not clock:
            clock, text = _cut(re.compile(pattern), text)
    zone, text = _cut(ZONE, text)
    if re.search(r"[^\w\s,.()'’/-]", text) or (zone.get("offset") and not clock):
        return None
    with suppress(ValueError):
        if (day := _date(numeric, text)) and (hour := _clock(clock) if clock else default_clock):
            return datetime.combine(day, hour, _offset(zone) if zone else None)
    return None


def iso_time(text: str) -> str | None:
    """The time in ISO form, which sorts, or None if it cannot be read."""
    return moment.isoformat() if (moment := parse_time(text)) else None


def _cut(pattern: re.Pattern[str], text: str) -> tuple[dict[str, str], str]:
    """The groups of the first match, and the text without it."""
    if not (found := pattern.search(text)):
        return {}, text
    return found.groupdict(""), f"{text[: found.start()]} {text[found.end() :]}".rstrip()


def _clock(parts: dict[str, str]) -> time:
    hour, minute, second = (int(parts.get(key) or 0) for key in ("hour", "minute", "second"))
    if half := parts.get("half"):
        if not 1 <= hour <= 12:
            raise ValueError("not on a 12-hour clock")
        hour = hour % 12 + (12 if half == "p" else 0)
    return time(hour, minute, second)


def _offset(parts: dict[str, str]) -> timezone:
    shift = parts["shift"] or parts["offset"] or "+0"
    digits = shift[1:].replace(":", "")
    hours, minutes = (digits, "0") if len(digits) < 3 else (digits[:-2], digits[-2:])
    length = timedelta(hours=int(hours), minutes=int(minutes)) * (-1 if shift[0] == "-" else 1)
    return timezone(length - timedelta(hours=12 if parts["name"].startswith("a") else 0))


def _date(numeric: dict[str, str], text: str) -> date | None:
    """The one date that accounts for every number and word, in English or one other language."""
    numbers = sorted(map(int, re.findall(r"\d+", text)))
    words = [word for word in _words(text) if word not in FILLER.split()]
    if len(numbers) != (0 if numeric else 2):
        return None
    for languages in (["en"], LANGUAGES.split()):
        found = {day for name in languages for day in _dates(numeric, numbers, words, name)}
        if found:
            return found.pop() if len(found) == 1 else None
    return None


def _dates(
    numeric: dict[str, str], numbers: list[int], words: list[str], language: str
) -> Iterator[date]:
    months, weekdays = _calendar(language)
    if numeric:
        readings = [(int(numeric["year"]), int(numeric["month"]), int(numeric["day"]), words)]
    else:
        readings = [
            (numbers[1], months[word], numbers[0], words[:i] + words[i + 1 :])
            for i, word in enumerate(words)
            if word in months
        ]
    for year, month, number, others in readings:
        day = date(year, month, number)
        if 1970 < year < 3000 and all(weekdays.get(word) == day.weekday() for word in others):
            yield day


@cache
def _calendar(language: str) -> tuple[dict[str, int], dict[str, int]]:
    """A language's words for the months and for the days of the week, with their numbers."""
    months, weekdays = (
        {
            word: number
            for width in ("abbreviated", "wide")
            for context in ("format", "stand-alone")
            for number, name in names(width, context, language).items()
            for word in _words(name.casefold())
        }
        for names in (get_month_names, get_day_names)
    )
    return months | {"sept": 9}, weekdays | {"tues": 1, "thur": 3, "thurs": 3}


def _words(text: str) -> list[str]:
    return re.findall(r"[^\W\d]+", text)
