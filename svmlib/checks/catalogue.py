"""The exercises, read from the data files in `assignments/`. docs/exercises.md has the format."""

import os
import tomllib
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache, cached_property
from pathlib import Path
from types import CodeType
from typing import Any

import msgspec

from svmlib.checks.results import Mistake

FOLDER = Path(__file__).parent
# A hub points its students to the files of the assignments that are released.
TABLES = Path(os.environ.get("SVM_EXERCISES", FOLDER / "assignments"))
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


class _MistakeTable(msgspec.Struct):
    title: str
    message: str
    lesson: str = ""
    section: str = ""
    credit: float = 0
    gives: list[Any] | None = None
    also_gives: tuple[list[Any], ...] = ()


class _ExerciseTable(msgspec.Struct):
    lesson: str
    section: str
    returns: str
    examples: tuple[str, ...] | None = None
    expected: list[Any] = []
    mistakes: dict[str, _MistakeTable] = {}
    tolerance: float = 1e-9
    may_call: tuple[str, ...] = ()
    judge: str | None = None
    hints: tuple[str, ...] = ()
    worked: tuple[tuple[str, ...], ...] = ()
    is_challenge: bool = False
    may_change_input: bool = False


def lesson_name(notebook: str) -> str:
    """A lesson as its readers know it: "lesson 2" for the notebook 02_soft_margin."""
    number = notebook.partition("_")[0]
    return f"lesson {int(number) if number.isdecimal() else notebook}"


@cache
def exercises() -> Mapping[str, Exercise]:
    """Every exercise of the course by name, in the order of the assignments."""
    found: dict[str, Exercise] = {}
    for path in sorted(TABLES.glob("*.toml")):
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
            table = msgspec.convert(shared | tables[name], _ExerciseTable)
        except msgspec.ValidationError as error:
            raise ValueError(f"{path.name}: in [{name}]: {error}.") from None
        found.append(_exercise(name, assignment, table))
    return found


def exercise_file(assignment: str) -> Path:
    return TABLES / f"{assignment}.toml"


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


def _exercise(name: str, assignment: str, table: _ExerciseTable) -> Exercise:
    calls, expected = ((), []) if table.judge else (table.examples, table.expected)
    if calls is None:
        raise ValueError(f"{assignment}.toml: {name} needs examples or a judge.")
    mistakes, fingerprints = {}, dict[str, list[Any]]()
    for id, entry in table.mistakes.items():
        where = entry.lesson or table.lesson, entry.section or table.section
        mistakes[id] = Mistake(id, entry.title, entry.message, *where, entry.credit)
        fingerprints |= {} if entry.gives is None else {id: entry.gives}
    for id, entry in table.mistakes.items():
        fingerprints |= {f"{id}/{n}": each for n, each in enumerate(entry.also_gives, 2)}
    for key, values in {"expected": expected, **fingerprints}.items():
        if len(values) != len(calls):
            raise ValueError(
                f"{assignment}.toml: {name} has {len(calls)} examples, "
                f"but '{key}' lists {len(values)} values."
            )
    fields = msgspec.structs.asdict(table)
    del fields["expected"]
    fields.update(examples=tuple(map(Example, calls, expected)), mistakes=mistakes)
    return Exercise(name, assignment, fingerprints=fingerprints, **fields)
