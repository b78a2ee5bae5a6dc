"""A student's answers and ticks, kept in one file in the course's folder.

    {"version": 1,
     "answers": {"question/2/hinge/entry": ["0.5", 1798761600.0]},
     "ticks": ["check/hinge", "question/2/hinge/solved"]}

An answer is its text and the Unix time when it was given. Two records merge into the later of
each answer and the ticks of both, so no kernel or restored download undoes another's work.
"""

import json
import stat
import sys
import time
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path
from typing import NamedTuple, Self

import msgspec

FILE_NAME = "my-progress.json"
VERSION = 1
LOCK_SECONDS = 2


class NewerProgress(Exception):
    """The file is of a version that this svmlib does not know."""


class GivenAnswer(NamedTuple):
    text: str
    time: float


@dataclass(frozen=True)
class Progress:
    answers: dict[str, GivenAnswer] = field(default_factory=dict)
    ticks: frozenset[str] = frozenset()

    def answer(self, key: str) -> str:
        """The text of an answer, or "" if none was given."""
        return self.answers[key].text if key in self.answers else ""

    def __or__(self, other: "Progress") -> "Progress":
        by_time = sorted([*self.answers.items(), *other.answers.items()], key=lambda a: a[1].time)
        return Progress(dict(by_time), self.ticks | other.ticks)

    def to_json(self) -> bytes:
        fields = {"version": VERSION, "answers": self.answers, "ticks": sorted(self.ticks)}
        return json.dumps(fields).encode()

    @classmethod
    def from_json(cls, content: bytes) -> Self:
        """The progress in a file. Raises ValueError if it is damaged, or NewerProgress."""
        try:
            match fields := json.loads(content):
                case {"version": int(version)} if version > VERSION:
                    raise NewerProgress("it was written by a newer svmlib")
                case {"version": 1, "answers": _, "ticks": _}:
                    return msgspec.convert(fields, cls)
        except (ValueError, RecursionError) as error:
            raise ValueError("it is damaged") from error
        raise ValueError("it is damaged")


def merge_into(path: Path, addition: Progress) -> bool:
    """Add to a progress file, and return whether that changed it. A damaged one is set aside.

    Raises OSError or NewerProgress if the file has to be left as it is.
    """
    from filelock import FileLock  # Slow to import, and a grader's checks never come here.

    with FileLock(path.with_name(f".{path.name}.lock"), timeout=LOCK_SECONDS):
        # Replacing a file would get round its being read-only.
        if path.exists() and not path.stat().st_mode & stat.S_IWUSR:
            raise PermissionError("it is read-only")
        try:
            stored = Progress.from_json(path.read_bytes())
        except FileNotFoundError:
            stored = Progress()
        except ValueError:
            path.rename(path.with_stem(f"{path.stem} (damaged {time.time_ns()})"))
            stored = Progress()
        if (merged := stored | addition) != stored:
            draft = path.with_name(f".{path.name}.part")
            draft.write_bytes(merged.to_json())
            draft.replace(path)
        return merged != stored


class ProgressStore:
    """One kernel's access to a progress file. What the file cannot take is kept in memory."""

    def __init__(self, path: Path | None) -> None:
        self.path = path
        self.warning = ""  # Why the file could not be read, or did not take the last change.
        self._unsaved = Progress()

    def read(self) -> Progress:
        try:
            stored = Progress.from_json(self.path.read_bytes()) if self.path else Progress()
        except OSError:
            stored = Progress()
        except (ValueError, NewerProgress) as error:
            stored, self.warning = Progress(), f"{FILE_NAME} cannot be used: {error}."
        return stored | self._unsaved

    def set_answer(self, key: str, text: str) -> None:
        # The answer that this replaces may come from a computer whose clock is ahead.
        earlier = self.read().answers.get(key, GivenAnswer("", 0))
        self._add(Progress({key: GivenAnswer(text, max(time.time(), earlier.time + 0.001))}))

    def tick(self, key: str) -> None:
        self._add(Progress(ticks=frozenset([key])))

    def _add(self, change: Progress) -> None:
        self._unsaved |= change
        if self.path:
            try:
                merge_into(self.path, self._unsaved)
            except (OSError, NewerProgress, NotImplementedError) as error:  # Some disks lack locks.
                reason = getattr(error, "strerror", None) or str(error).rstrip(".")
                self.warning = f"This is not saved in {FILE_NAME}: {reason}."
            else:
                self._unsaved, self.warning = Progress(), ""


def course_around(folder: Path) -> Path:
    """The course that a folder is part of. A folder outside any course stands for itself."""
    courses = (p for p in (folder, *folder.parents) if any(p.glob("notebooks/[0-9][0-9]_*.ipynb")))
    return next(courses, folder)


def _is_attended() -> bool:
    """Whether this is a kernel with a person at it. nbclient and nbgrader allow no input."""
    shell = sys.modules["IPython"].get_ipython() if "ipykernel" in sys.modules else None
    kernel = getattr(shell, "kernel", None)
    return bool(kernel and kernel.get_parent().get("content", {}).get("allow_stdin", True))


@cache
def store() -> ProgressStore:
    """This process's store. Graders, scripts and tests get one that has no file."""
    if not _is_attended():
        return ProgressStore(None)
    course = course_around(Path.cwd())
    if course.parent.name == "release":  # An assignment of a course that has no lessons.
        course = course.parent.parent
    return ProgressStore(course / FILE_NAME)


def check_key(exercise: str) -> str:
    """The tick for a check that has passed."""
    return f"check/{exercise}"


def question_key(lesson: int, name: str, part: str) -> str:
    """The answer or tick for one part of a question's card, such as "solved"."""
    return f"question/{lesson}/{name}/{part}"
