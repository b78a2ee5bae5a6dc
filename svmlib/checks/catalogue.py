"""The exercises, read from the data files in `assignments/`. docs/exercises.md has the format."""

import tomllib
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache, cached_property
from pathlib import Path
from types import CodeType
from typing import Any

from svmlib.checks.results import Mistake

FOLDER = Path(__file__).parent
ROUNDED_CREDIT = 0.5


@dataclass(frozen=True)
class Example:
    """A call with literal arguments, such as `w=[1, 2], b=-3`, and the value it should return."""

    call: str
    expected: Any

    def arguments(self) -> dict[str, Any]:
        # The text is the course's own. It is evaluated because an argument may be a lambda.
        return eval(self._code, {"__name__": "example"})

    @cached_property
    def _code(self) -> CodeType:
        return compile(f"dict({self.call})", "<example>", "eval")


@dataclass(frozen=True)
class Exercise:
    name: str
    assignment: str
    lesson: str
    section: str
    returns: str  # In words: "one number".
    examples: tuple[Example, ...]
    mistakes: Mapping[str, Mistake]
    fingerprints: Mapping[str, list[Any]]  # What each mistake gives: "id", "id/2", ...
    tolerance: float
    may_call: tuple[str, ...]
    judge: str | None
    hints: tuple[str, ...] = ()
    worked: tuple[tuple[str, ...], ...] = ()  # For each example, lines of intermediate values.
    is_challenge: bool = False
    may_change_input: bool = False

    def mistake(self, id: str, **details: str) -> Mistake:
        """One of this exercise's own mistakes, or one that any function can make."""
        if own := self.mistakes.get(id.partition("/")[0]):
            return own
        entry = _read(FOLDER / "general.toml")[id]
        message = entry["message"].format(name=self.name, returns=self.returns, **details)
        credit = ROUNDED_CREDIT if id == "rounded" else 0
        return Mistake(id, entry["title"], message, self.lesson, self.section, credit)


def lesson_name(notebook: str) -> str:
    """A lesson as its readers know it: "lesson 2" for the notebook 02_soft_margin."""
    number = notebook.partition("_")[0]
    return f"lesson {int(number) if number.isdecimal() else notebook}"


@cache
def exercises() -> Mapping[str, Exercise]:
    """Every exercise of the course by name, in the order of the assignments."""
    found: dict[str, Exercise] = {}
    for path in sorted((FOLDER / "assignments").glob("*.toml")):
        for exercise in read_exercises(path.stem):
            if (first := found.setdefault(exercise.name, exercise)) is not exercise:
                raise ValueError(f"{path.name}: {first.assignment} already has a {first.name}.")
    return found


def exercises_of(assignment: str) -> list[Exercise]:
    return [exercise for exercise in exercises().values() if exercise.assignment == assignment]


def read_exercises(assignment: str) -> list[Exercise]:
    """Those in one assignment's file, without reading the others."""
    path = exercise_file(assignment)
    tables = _read(path) if path.is_file() else {}
    shared = {key: value for key, value in tables.items() if not isinstance(value, dict)}
    found = []
    for name in (name for name in tables if name not in shared):
        try:
            found.append(_exercise(name, assignment, shared | tables[name]))
        except KeyError as missing:
            raise ValueError(f"{path.name}: {name} lacks the key {missing}.") from None
    return found


def exercise_file(assignment: str) -> Path:
    return FOLDER / "assignments" / f"{assignment}.toml"


def reload() -> None:
    """Read the files again when they are next needed."""
    _read.cache_clear()
    exercises.cache_clear()


@cache
def _read(path: Path) -> dict[str, Any]:
    try:
        return tomllib.loads(path.read_text(encoding="utf-8-sig"))
    except tomllib.TOMLDecodeError as error:
        raise ValueError(f"{path.name}: {error}") from None


def _exercise(name: str, assignment: str, table: dict[str, Any]) -> Exercise:
    calls, expected = ([], []) if "judge" in table else (table["examples"], table["expected"])
    mistakes = table.get("mistakes", {})
    fingerprints = {id: entry["gives"] for id, entry in mistakes.items() if "gives" in entry}
    for id, entry in mistakes.items():
        fingerprints |= {f"{id}/{n}": each for n, each in enumerate(entry.get("also_gives", ()), 2)}
    for key, values in {"expected": expected, **fingerprints}.items():
        if len(values) != len(calls):
            raise ValueError(
                f"{assignment}.toml: {name} has {len(calls)} examples, "
                f"but '{key}' lists {len(values)} values."
            )
    return Exercise(
        name=name,
        assignment=assignment,
        lesson=table["lesson"],
        section=table["section"],
        returns=table["returns"],
        examples=tuple(map(Example, calls, expected)),
        mistakes={
            id: Mistake(
                id,
                entry["title"],
                entry["message"],
                entry.get("lesson", table["lesson"]),
                entry.get("section", table["section"]),
                entry.get("credit", 0),
            )
            for id, entry in mistakes.items()
        },
        fingerprints=fingerprints,
        tolerance=table.get("tolerance", 1e-9),
        may_call=tuple(table.get("may_call", ())),
        judge=table.get("judge"),
        hints=tuple(table.get("hints", ())),
        worked=tuple(map(tuple, table.get("worked", ()))),
        is_challenge=table.get("is_challenge", False),
        may_change_input=table.get("may_change_input", False),
    )
