"""A student's files as one zip, and that zip as files again."""

import io
import itertools
import os
import zipfile
import zlib
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path, PureWindowsPath

from svmlib import progress
from svmlib.backup.blanks import as_handed_out, is_blank_module, is_checksummed, read_cells
from svmlib.backup.originals import original

MEGABYTE = 1_000_000
MAX_BYTES = 100 * MEGABYTE
MAX_FILES = 10_000
PREFIX = "svm-work"
# Beside a student's work, a course holds its machinery, and a checkout the instructor's side too.
MACHINERY = """binder build docs hatch_build.py license makefile pyproject.toml readme.md svmlib
    whats-new.md"""
INSTRUCTORS_SIDE = """attempts autograded benchmarks deadlines.toml dist feedback gradebook.db hub
    nbgrader_config.py reports source submitted tests"""


class BackupError(Exception):
    """A problem to be shown to the student as one sentence."""


@dataclass
class Restored:
    """What became of each file in a download."""

    put_back: list[str] = field(default_factory=list)
    beside: dict[str, str] = field(default_factory=dict)
    same: list[str] = field(default_factory=list)
    refused: list[str] = field(default_factory=list)
    merged_progress: bool = False


def _is_work(root: Path, path: Path) -> bool:
    parts = path.relative_to(root).parts
    top = parts[0].lower()
    return not (
        top in MACHINERY.split()
        or (top in INSTRUCTORS_SIDE.split() and (root / "nbgrader_config.py").exists())
        or any(part.startswith((".", "__pycache__")) for part in parts)
        or path.match(f"{PREFIX}*.zip")
        or not path.resolve().is_relative_to(root.resolve())
    )


def _work(root: Path) -> Iterator[Path]:
    for name, folders, files in os.walk(root):
        here = Path(name)
        folders[:] = sorted(
            folder
            for folder in folders
            if _is_work(root, here / folder) and not (here / folder / "pyvenv.cfg").exists()
        )
        paths = (here / file for file in sorted(files))
        yield from (path for path in paths if _is_work(root, path) and path.is_file())


def pack(root: Path) -> tuple[bytes, int]:
    """A zip of the work in a course as it is saved now, and how many files it holds."""
    files = list(itertools.islice(_work(root), MAX_FILES + 1))
    if len(files) > MAX_FILES:
        raise BackupError(f"{root} holds more than {MAX_FILES:,} files, too many for one download.")
    if sum(path.stat().st_size for path in files) > MAX_BYTES:
        largest = max(files, key=lambda path: path.stat().st_size).relative_to(root).as_posix()
        raise BackupError(
            f"Your files come to more than {MAX_BYTES // MEGABYTE} MB. The largest is {largest}: "
            "download it from the file list, delete it here, and try again."
        )
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w", zipfile.ZIP_DEFLATED, strict_timestamps=False) as archive:
        for path in files:
            archive.write(path, path.relative_to(root))
    return buffer.getvalue(), len(files)


def _unpack(download: bytes) -> dict[str, bytes]:
    try:
        with zipfile.ZipFile(io.BytesIO(download)) as archive:
            entries = [entry for entry in archive.infolist() if not entry.is_dir()]
            if len(entries) > MAX_FILES or sum(entry.file_size for entry in entries) > MAX_BYTES:
                raise BackupError(
                    f"That zip holds more than {MAX_BYTES // MEGABYTE} MB or {MAX_FILES:,} files, "
                    "so it is not a download of your work."
                )
            files = {entry.filename.replace("\\", "/"): archive.read(entry) for entry in entries}
    except (zipfile.BadZipFile, zlib.error, EOFError, RuntimeError, ValueError) as error:
        raise BackupError(
            f"That is not a zip that can be read. Choose the file named {PREFIX}-….zip."
        ) from error
    # Safari unzips downloads, and zipping that folder again adds a level and a __MACOSX folder.
    files = {name: data for name, data in files.items() if not name.startswith("__MACOSX/")}
    if files and all(name.startswith(PREFIX) and "/" in name for name in files):
        files = {name.partition("/")[2]: data for name, data in files.items()}
    return {name: data for name, data in files.items() if not name.endswith(".DS_Store")}


def _adds_nothing(these: bytes, to: bytes, handed_out: bytes | None, suffix: str) -> bool:
    """Whether one version of a file holds nothing typed that another version lacks."""
    try:
        if suffix == ".ipynb":
            known = {"", *(cell["source"] for cell in read_cells(to))}
            given = {cell["source"] for cell in read_cells(handed_out)} if handed_out else set()
            return all(
                cell["source"] in known
                or (as_handed_out(cell) if is_checksummed(cell) else cell["source"] in given)
                for cell in read_cells(these)
            )
        return these in (to, handed_out) or (suffix == ".py" and is_blank_module(these))
    except (SyntaxError, ValueError):
        return these == to


def _has_outputs(content: bytes) -> bool:
    """Whether a file is a notebook with at least one output."""
    try:
        return any(cell.get("outputs") for cell in read_cells(content))
    except ValueError:
        return False


def _spare_name(path: Path, content: bytes) -> Path:
    labels = itertools.chain(["restored"], (f"restored {n}" for n in itertools.count(2)))
    paths = (path.with_stem(f"{path.stem} ({label})") for label in labels)
    return next(
        spare
        for spare in paths
        if not os.path.lexists(spare) or (spare.is_file() and spare.read_bytes() == content)
    )


def _put_beside(path: Path, content: bytes) -> str:
    """The name of the spare file that now holds the content."""
    spare = _spare_name(path, content)
    if not spare.exists():
        spare.write_bytes(content)
    return spare.name


def _restore_file(root: Path, name: str, content: bytes, report: Restored) -> None:
    path = root / name
    if PureWindowsPath(name).anchor or path == root or not _is_work(root, path):
        report.refused.append(name)
        return
    if path == root / progress.FILE_NAME:
        try:
            report.merged_progress = progress.merge_into(path, progress.Progress.from_json(content))
        except (OSError, ValueError, progress.NewerProgress):
            report.beside[name] = _put_beside(path, content)
        return
    if path.exists():
        present, handed_out = path.read_bytes(), original(root, name)
        is_replaceable = _adds_nothing(present, content, handed_out, path.suffix)
        brings_outputs = is_replaceable and _has_outputs(content) and not _has_outputs(present)
        if _adds_nothing(content, present, handed_out, path.suffix) and not brings_outputs:
            report.same.append(name)
            return
        if not is_replaceable:
            report.beside[name] = _put_beside(path, content)
            return
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(content)
    report.put_back.append(name)


def restore(root: Path, download: bytes) -> Restored:
    """Put a download's files back. One that would replace other work is put beside it instead."""
    report = Restored()
    for name, content in _unpack(download).items():
        try:
            _restore_file(root, name, content, report)
        except OSError:
            report.refused.append(name)
    return report
