"""The files of a download whose names do not say whose they are. They may still hold work."""

import re
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import replace
from functools import partial

from svmlib.course import CourseError
from svmlib.course.intake.names import is_hidden
from svmlib.course.intake.platforms import ParsedNames
from svmlib.course.intake.roster import name_words
from svmlib.course.intake.times import parse_time
from svmlib.course.repair.folder import FileEntry
from svmlib.course.repair.notebook import Unreadable

INDEX = re.compile(r"(^|/)index\.html$")
ABOUT_THE_CLASS = re.compile(rf"{INDEX.pattern}|(^|/)readme(\.\w+)?$|\.csv$", re.IGNORECASE)


def refuse_unowned(entries: Iterable[FileEntry], advice: str) -> None:
    for entry in entries:
        if entry.size and not (is_hidden(entry.path) or ABOUT_THE_CLASS.search(entry.path)):
            raise CourseError(
                f'"{entry.path}" could be a student\'s work, but its name does not say whose. '
                f"Nothing was imported. Name it like their other files, or take it out.{advice}"
            )


def brightspace_comments(index: FileEntry, parsed_names: ParsedNames) -> ParsedNames:
    """A comments.txt for each student who has text of their own in index.html. It goes with their
    last attempt, since it may have been typed as late as that."""
    try:
        said = _text_by_student(index.read(), parsed_names)
    except Unreadable as why:
        raise CourseError(f"{index.path} holds students' comments, but it {why}.") from None
    comments = {}
    oldest_first = sorted(parsed_names.items(), key=lambda pair: pair[1].time or "")
    for entry, parsed in {c.id: (e, c) for e, c in oldest_first}.values():
        if text := "\n".join(said[parsed.id]).encode():
            path = f"{index.path} ({parsed.id})"
            file = FileEntry(path, len(text), entry.saved, partial(bytes, text))
            comments[file] = replace(parsed, file="comments.txt")
    return comments


def _text_by_student(content: bytes, parsed_names: ParsedNames) -> dict[str, list[str]]:
    """What follows each student's name, less labels, times and the names of files."""
    from bs4 import BeautifulSoup

    ids = defaultdict(set)
    for parsed in parsed_names.values():
        ids[tuple(sorted(name_words(parsed.name)))].add(parsed.id)
    lengths = sorted({len(name) for name in ids if name}, reverse=True)
    files = {parsed.file for parsed in parsed_names.values()}
    said: dict[str, list[str]] = defaultdict(list)
    owners, unnamed, above = set[str](), {parsed.id for parsed in parsed_names.values()}, []
    for node in BeautifulSoup(content, "html.parser").strings:
        text = node.strip()
        words = name_words(re.sub(r"\([^()]*\)", "", text))
        starts = (tuple(sorted(words[:length])) for length in lengths)
        if name := next((start for start in starts if start in ids), ()):
            owners = ids[name]
            unnamed -= owners
        label, _, value = text.partition(":")
        is_label = text.endswith(":") and len(name_words(label)) < 3
        if len(words) > len(name) and not (
            is_label or text in files or parse_time(text) or parse_time(value)
        ):
            for id in owners:
                said[id].append(text)
            if not owners and node.find_parent("td"):
                above.append(text)
    return said | dict.fromkeys(unnamed, above)
