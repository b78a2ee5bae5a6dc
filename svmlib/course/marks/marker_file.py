"""The file of marks that a marker downloads. See docs/marking.md for its format."""

import re
import unicodedata
from collections.abc import Iterable
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Annotated

import msgspec

from svmlib.course import CourseError
from svmlib.course.files import read_json

VERSION = 1
MAX_MEGABYTES = 20
GRADEBOOK = "gradebook"  # In place of a marker's name: the mark that is there already.


@dataclass(frozen=True, slots=True)
class GivenMark:
    key: str
    basis: str
    score: float
    ticks: list[str]
    comment: str
    time: Annotated[int, msgspec.Meta(gt=0, lt=2**53)]
    marker: str = ""  # The file names them once.

    def __post_init__(self) -> None:
        "".join((self.comment, *self.ticks)).encode()  # Half an emoji cannot be stored.


@dataclass(frozen=True)
class MarkerFile:
    assignment: str
    marker: str
    marks: list[GivenMark]


def marker_name(typed: str, known: Iterable[str] = ()) -> str:
    """The name, which is also a file's, in the case in which it is already known."""
    name = unicodedata.normalize("NFC", typed.strip())
    if not re.fullmatch(r"\w[\w .'-]{0,39}", name) or name.casefold() == GRADEBOOK:
        raise CourseError(
            f"{typed!r} cannot be a marker's name. Use up to 40 letters and digits, and put "
            "spaces between names, as in --markers ana bo."
        )
    return next((other for other in known if other.casefold() == name.casefold()), name)


def read_marker_file(path: Path, assignment: str) -> list[GivenMark]:
    try:
        if path.stat().st_size > MAX_MEGABYTES * 2**20:
            raise ValueError(f"it is larger than {MAX_MEGABYTES} MB")
        file = read_json(path, MarkerFile, VERSION)
    except ValueError as cause:
        raise CourseError(
            f"{path} is not a marker's file ({cause}). No marks were taken in. "
            "Ask for the file that Download marks saves."
        ) from None
    if file.assignment != assignment:
        raise CourseError(f"{path} has marks for {file.assignment!r}, not {assignment}.")
    marker = marker_name(file.marker)
    return [replace(mark, marker=marker) for mark in file.marks]
