"""Entries in deadlines.toml that do not name exactly one known student."""

from collections.abc import Collection, Iterable

from rapidfuzz import fuzz

from svmlib.course import CourseError
from svmlib.course.intake.roster import Roster
from svmlib.course.intake.teams import upload_name
from svmlib.course.marks.deadlines import FILE, suggestion

ALIKE = 80  # out of 100


class Strays:
    """The keys of one table that name nobody. `known` are all students' ids, in lower case."""

    def __init__(self, keys: Iterable[str], known: Collection[str]) -> None:
        self.known = known
        self.spellings = {key: _spelling(key) for key in keys if key.casefold() not in known}

    def warnings(self) -> list[str]:
        return [
            f'{FILE} names "{key}", who is no known student.{suggestion(key, self.known)}'
            for key in self.spellings
        ]

    def doubt(self, names: Iterable[str], is_any_likely: bool = False) -> str:
        """A doubt, if a key is nearly one of these names, or has its letters in another order."""
        own = [_spelling(name) for name in names if name]
        alike = [
            key
            for key, spelling in self.spellings.items()
            if any(sorted(o) == sorted(spelling) or fuzz.ratio(o, spelling) >= ALIKE for o in own)
        ]
        if not (keys := alike or [*self.spellings] * is_any_likely):
            return ""
        return (
            f'the entry for "{keys[0]}" in {FILE} may be theirs: put a known id in its place, or '
            "add --roster, or take it out until that student hands in"
        )


def refuse_shared(keys: Iterable[str], roster: Roster) -> None:
    for key in keys:
        rows = [
            r for r in roster.fits(key) if key.casefold() in map(str.casefold, (r.id, *r.aliases))
        ]
        if len(rows) > 1:
            raise CourseError(
                f'{FILE}: "{key}" is an id of both {rows[0].name} and {rows[1].name}. '
                "Use a login or an e-mail address."
            )


def _spelling(name: str) -> str:
    """So that ada.quill@example.edu is Ada Quill."""
    return upload_name(name.partition("@")[0]).lstrip("0")
