"""Stores a student's attempts, decides which came last, and puts that one in submitted/."""

import hashlib
import os
import shutil
import stat
from collections.abc import Iterator, Sequence
from contextlib import suppress
from pathlib import Path

from svmlib.course import CourseError
from svmlib.course.files import write_whole
from svmlib.course.intake.ledger import Attempt, Ledger, Submitter
from svmlib.course.intake.merging import Contents, merged, unzipped
from svmlib.course.intake.names import safe_paths
from svmlib.course.intake.platforms import PLAIN
from svmlib.course.intake.receipts import TIMESTAMP, copy_receipts
from svmlib.course.repair.template import Template


def add_attempt(student: Submitter, new: Attempt) -> Attempt:
    """Put `new` in order among the student's attempts, or return the one that it repeats."""
    attempts = student.attempts
    own = [old for old in attempts if old.platform == new.platform]
    earlier, tied, later = ([old for old in own if _order(new, old) == n] for n in (1, 0, -1))
    if not new.lost:  # A whole copy, or a mailed one, makes up for files that were not unpacked.
        for old in attempts if new.platform == PLAIN else tied:
            old.lost = []
    for old in (*tied, *later[:1], *earlier[-1:]):
        if old.digest == new.digest:
            _note_repeat(old, new)
            return old
    if new.lost and (whole := [old for old in tied if not old.lost]):  # It is a damaged copy.
        new.lost, later = [], whole
    is_older = later and own[-1] not in earlier
    attempts.insert(attempts.index(later[0]) if is_older else len(attempts), new)
    return new


def _note_repeat(old: Attempt, new: Attempt) -> None:
    """The same work counts from the first time that it came."""
    first = old.first_serial or old.serial
    if new.serial == first:  # A changed due date makes downloads differ about one upload.
        old.late, old.on_time = old.late or new.late, old.on_time or new.on_time
    elif new.on_time or (new.serial or 0) < (first or 0):
        old.late, old.on_time = new.late, new.on_time
    old.first_serial = min(filter(None, (first, new.serial)), default=None)
    old.serial = max(old.serial or 0, new.serial or 0) or None
    old.last_time = max(filter(None, (old.last_time, old.time, new.time)), default=None)
    old.time = min(filter(None, (old.time, new.time)), default=None)
    old.saved = max(old.saved, new.saved)
    old.last_download = max(old.last_download, new.last_download)


def _order(new: Attempt, old: Attempt) -> int:
    """1 if `new` came after `old`, -1 if before, by the best evidence that both carry."""
    if new.serial and old.serial:
        return (new.serial > old.serial) - (new.serial < old.serial)
    time = old.last_time or old.time
    ours, theirs = (new.time, time) if new.time and time else (new.saved, old.saved)
    return (ours > theirs) - (ours < theirs)


def settle(ledger: Ledger, submitted: Path, assignment: str) -> None:
    """Make each pending change to submitted/. One that fails stays pending for the next run."""
    if not (ledger.pending or ledger.undoing):
        return
    failures = []
    for name, wanted in list(ledger.pending.items()):
        try:
            _place(ledger, name, wanted, submitted / name / assignment)
            del ledger.pending[name]
        except OSError as error:
            failures.append(f"{submitted / name / assignment} ({error.strerror or error})")
    ledger.undoing &= bool(failures)
    ledger.save()
    if failures:
        raise CourseError(
            f"Cannot change {', '.join(failures[:3])}. Nothing is lost. Close any program that "
            "has it open, check that you may write there, and run the command again."
        )


def _place(ledger: Ledger, name: str, wanted: str | None, place: Path) -> None:
    incoming, outgoing = (_cleared(place.with_name(step)) for step in (".in", ".out"))
    if wanted:
        _copy(ledger.folder / name / wanted, incoming)
    if store_copy(ledger, name, place):
        place.rename(outgoing)
    if wanted:
        incoming.rename(place)
    _cleared(outgoing)
    with suppress(OSError):  # It holds other work.
        place.parent.rmdir()


def store_copy(ledger: Ledger, name: str, folder: Path) -> str | None:
    """The name of a copy of `folder` among a student's attempts, or None if there is no folder."""
    if not folder.exists():
        return None
    return keep(_copy(folder, new_draft(ledger)), ledger.folder / name, exact=True)


def with_receipts(ledger: Ledger, name: str, digest: str, place: Path) -> str:
    """The name of a stored copy of this attempt that has the timestamp of the one in `place`."""
    attempt = ledger.folder / name / digest
    if (attempt / TIMESTAMP).exists() or not (place / TIMESTAMP).exists():
        return digest
    copy_receipts(place, draft := _copy(attempt, new_draft(ledger)))
    return keep(draft, ledger.folder / name, exact=True)


def merge(ledger: Ledger, name: str, folders: Sequence[Path], templates: Sequence[Template]) -> str:
    """The name of a stored folder that holds these, oldest first, merged into one hand-in."""
    kept = ledger.folder / name
    if len(folders) == 1 and folders[0].parent == kept:
        return folders[0].name
    files: Contents = {}
    for folder in folders:
        last = unzipped({path: file.read_bytes() for path, file in _files(folder)})
        files = merged(files, last, templates)
    if files == last and folder.parent == kept:
        return folder.name
    (draft := new_draft(ledger)).mkdir()
    for path, content in zip(safe_paths(files), files.values(), strict=True):
        write_whole(draft / path, content)
    return keep(draft, kept, exact=True)


def new_draft(ledger: Ledger) -> Path:
    return _cleared(ledger.folder / f".draft-{os.getpid()}")


def keep(draft: Path, kept: Path, exact: bool = False) -> str:
    """Move `draft` into `kept` under its digest: of content alone, since platforms rename files.

    With `exact`, a folder that is already there will do only if the names are the same too.
    """
    hashes = _hashes(draft)
    digest = hashlib.sha256(b"".join(sorted(hashes.values()))).hexdigest()[:16]
    if exact and (kept / digest).exists() and _hashes(kept / digest) != hashes:
        digest = hashlib.sha256(ascii(sorted(hashes.items())).encode()).hexdigest()[:16]
    kept.mkdir(parents=True, exist_ok=True)
    if not (kept / digest).exists():
        draft.rename(kept / digest)
    _cleared(draft)
    return digest


def _hashes(folder: Path) -> dict[str, bytes]:
    return {path: hashlib.sha256(file.read_bytes()).digest() for path, file in _files(folder)}


def _files(folder: Path) -> Iterator[tuple[str, Path]]:
    """Each file but links, with its path from `folder`."""
    for file in sorted(folder.rglob("*")):
        if file.is_file() and not file.is_symlink():
            yield file.relative_to(folder).as_posix(), file


def _copy(folder: Path, copy: Path) -> Path:
    return _writable(shutil.copytree(folder, copy, symlinks=True))


def _cleared(folder: Path) -> Path:
    if folder.exists():
        shutil.rmtree(_writable(folder))
    return folder


def _writable(folder: Path) -> Path:
    """What is read-only can be neither moved nor deleted, on some systems."""
    for path in (folder, *folder.rglob("*")):
        if not path.is_symlink() and not (mode := path.stat().st_mode) & stat.S_IWUSR:
            path.chmod(mode | stat.S_IWUSR)
    return folder
