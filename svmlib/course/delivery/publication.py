"""Writing a students' repository or site into a folder, again and again, touching nothing else."""

import hashlib
from dataclasses import dataclass, field
from pathlib import Path

from svmlib.course import CourseError
from svmlib.course.course import Course
from svmlib.course.delivery.dropping import SETTING, Dropped
from svmlib.course.delivery.materials import files_under, lessons
from svmlib.course.files import read_json, write_json, write_whole

RECORD_OF = ".svmcourse-{}.json"  # With the name of the command that writes the folder.
RECORD = RECORD_OF.format("publish")
VERSION = 2


@dataclass
class Publication:
    """What a folder was last given. It is kept in that folder."""

    assignments: list[str] | None = None
    repo: str | None = None
    hub: str | None = None
    files: dict[str, str] = field(default_factory=dict)  # The digest of each.
    # Until a run ends, what earlier runs may have left under each name. Version 1 has none.
    replacing: dict[str, list[str]] = field(default_factory=dict)

    def choose(self, course: Course, typed: list[str] | None, at_first: list[str]) -> list[str]:
        """Remember the assignments that were typed, if any, and return those to give out."""
        dropped = Dropped.from_course(course).assignments
        if typed is not None:
            self.assignments = sorted(set(map(course.assignment, typed)))
            for name in dropped.intersection(self.assignments):
                raise CourseError(
                    f"{name} is dropped with its lesson. See {SETTING} in the settings."
                )
        elif self.assignments is None:
            self.assignments = at_first
        # The folder still remembers a dropped assignment, which returns with its lesson.
        return sorted(set(course.assignments()).intersection(self.assignments) - dropped)


def check_folders(folder: Path, root: Path) -> None:
    """Refuse a course without lessons, and a destination among the course's own files."""
    if not lessons(root):
        raise CourseError(f"There are no lessons in {root / 'notebooks'}.")
    for part in ("binder", "notebooks", "release", "source", "svmlib"):
        if folder.is_relative_to(root / part):
            raise CourseError(f"Name a folder outside {part}/, such as ../{folder.name}.")


def published_files(folder: Path) -> dict[str, bytes]:
    """What `publish` wrote in a folder. A page that has changed since may hold anything."""
    digests = last_publication(folder).files
    parts = ("docs", "notebooks", "release", "svmlib")
    paths = {
        p.relative_to(folder).as_posix(): p for top in parts for p in files_under(folder / top)
    }
    files = {name: path.read_bytes() for name, path in paths.items() if name in digests}
    edited = [name for name, content in files.items() if _digest(content) != digests[name]]
    if edited := [name for name in edited if not name.startswith("svmlib/")]:
        raise CourseError(
            "These have changed since they were published, and may hold answers:\n  "
            + "\n  ".join(edited)
            + "\nPublish again from the instructor's course, or use a fresh clone."
        )
    return files


def _digest(content: bytes) -> str:
    # Git on Windows changes line endings, and that is nobody's work.
    return hashlib.sha256(content.replace(b"\r\n", b"\n")).hexdigest()[:16]


def _draft(path: Path) -> Path:
    """What `write_whole` leaves if it is killed."""
    return path.with_name(f".{path.name}.part")


def last_publication(folder: Path, command: str = "publish") -> Publication:
    """The folder's record. One without a record must be new, empty or an empty clone."""
    record = folder / RECORD_OF.format(command)
    if not record.exists():
        names = {path.name for path in folder.iterdir()} if folder.exists() else set()
        if others := sorted(names - {".git", ".DS_Store", _draft(record).name}):
            raise CourseError(
                f"{folder} already holds {others[0]}, and was not written by "
                f"`svmcourse {command}`. Name a new folder, or a clone of an empty repository."
            )
        return Publication()
    try:
        return read_json(record, Publication, VERSION)
    except ValueError as error:
        raise CourseError(f"{record} is damaged. Restore it with git.") from error


def write(
    folder: Path,
    files: dict[str, bytes],
    publication: Publication,
    held_back: list[str],
    force: bool,
    command: str = "publish",
) -> None:
    """Write these files, and remove earlier ones and those of assignments that are held back."""
    earlier = {name: set(digests) for name, digests in publication.replacing.items()}
    for name, digest in publication.files.items():
        earlier.setdefault(name, set()).add(digest)
    for path in (path for name in held_back for path in files_under(folder / "release" / name)):
        earlier.setdefault(path.relative_to(folder).as_posix(), set())
    digests = {name: _digest(content) for name, content in sorted(files.items())}
    paths = {name: folder / name for name in sorted({*earlier, *files})}
    for path in paths.values():
        if not path.resolve().is_relative_to(folder):
            raise CourseError(f"{path} leads outside {folder}. Nothing was written.")
    present = {name: _digest(path.read_bytes()) for name, path in paths.items() if path.exists()}
    edited = [
        name
        for name, digest in present.items()
        if digest != digests.get(name) and digest not in earlier.get(name, ())
    ]
    if edited and not force:
        raise CourseError(
            f"These were changed in {folder}, so nothing was written:\n  "
            + "\n  ".join(edited)
            + "\nCopy out what you want to keep, then add --force to replace them."
        )

    # The record comes first, so that the next run knows every file that a killed one wrote.
    record = folder / RECORD_OF.format(command)
    publication.files = digests
    publication.replacing = {name: [present[name]] if name in present else [] for name in paths}
    write_json(record, VERSION, publication)
    for name, path in paths.items():
        _draft(path).unlink(missing_ok=True)
        if name not in files:
            _remove(path, folder)
            continue
        write_whole(path, files[name])
        if files[name].startswith(b"#!"):
            path.chmod(0o755)
    publication.replacing = {}
    write_json(record, VERSION, publication)


def _remove(path: Path, folder: Path) -> None:
    """Remove a file, and the folders that this leaves empty."""
    path.unlink(missing_ok=True)
    for parent in path.parents[: path.parents.index(folder)]:
        if parent.is_dir() and not any(parent.iterdir()):
            parent.rmdir()
