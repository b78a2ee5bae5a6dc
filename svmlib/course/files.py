"""Files that are whole or as they were whenever a command is stopped, and versioned JSON."""

import json
import stat
from collections.abc import Callable
from pathlib import Path
from typing import Any, TypeVar

import msgspec

from svmlib.course import CourseError

T = TypeVar("T")
Migration = Callable[[dict[str, Any]], None]


class _Versioned(msgspec.Struct):
    version: int


def write_whole(path: Path, content: bytes) -> None:
    draft = path.with_name(f".{path.name}.part")
    try:
        if path.is_file() and path.read_bytes() == content:
            return
        path.parent.mkdir(parents=True, exist_ok=True)
        draft.unlink(missing_ok=True)
        draft.write_bytes(content)
        try:
            draft.replace(path)
        except PermissionError:  # nbgrader leaves files read-only, and Windows keeps those.
            path.chmod(stat.S_IREAD | stat.S_IWRITE)
            draft.replace(path)
    except OSError as error:
        is_held = isinstance(error, PermissionError)
        advice = " If another program has it open, close it." if is_held else ""
        raise CourseError(f"Cannot write {path}: {error.strerror}.{advice}") from None


def write_json(path: Path, version: int, data: object, indent: int | None = 1) -> None:
    """Write a dataclass's fields under a version number."""
    fields = {"version": version, **msgspec.to_builtins(data)}
    write_whole(path, (json.dumps(fields, indent=indent) + "\n").encode())


def read_json(path: Path, kind: type[T], newest: int, migrate: Migration | None = None) -> T:
    """The dataclass that a file holds. A damaged file raises ValueError.

    `migrate` brings the fields of a version 1 file up to date.
    """
    try:
        fields = json.loads(path.read_bytes())
        version = msgspec.convert(fields, _Versioned).version
        if version > newest:
            raise CourseError(f"{path} was written by a newer svmlib. Upgrade svmlib.")
        if version == 1 and migrate:
            migrate(fields)
    except (LookupError, TypeError, AttributeError, RecursionError) as error:
        raise ValueError("its fields are not as expected") from error
    return msgspec.convert(fields, kind)
