"""Folders in attempts/, each named after a digest of its content."""

import hashlib
import os
import shutil
import stat
from collections.abc import Iterator
from pathlib import Path

from svmlib.course.intake.ledger import Ledger


def store_copy(ledger: Ledger, name: str, folder: Path) -> str | None:
    """The name of a copy of `folder` among a student's attempts, or None if there is no folder."""
    if not folder.exists():
        return None
    return keep(copy_folder(folder, new_draft(ledger)), ledger.folder / name, exact=True)


def new_draft(ledger: Ledger) -> Path:
    """A free path at which to build a folder for `keep`."""
    return cleared(ledger.folder / f".draft-{os.getpid()}")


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
    cleared(draft)
    return digest


def _hashes(folder: Path) -> dict[str, bytes]:
    return {
        path: hashlib.sha256(file.read_bytes()).digest() for path, file in regular_files(folder)
    }


def regular_files(folder: Path) -> Iterator[tuple[str, Path]]:
    """Each file but links, with its path from `folder`."""
    for file in sorted(folder.rglob("*")):
        if file.is_file() and not file.is_symlink():
            yield file.relative_to(folder).as_posix(), file


def copy_folder(folder: Path, copy: Path) -> Path:
    return _writable(shutil.copytree(folder, copy, symlinks=True))


def cleared(folder: Path) -> Path:
    """The path, with any folder there deleted."""
    if folder.exists():
        shutil.rmtree(_writable(folder))
    return folder


def _writable(folder: Path) -> Path:
    """What is read-only can be neither moved nor deleted, on some systems."""
    for path in (folder, *folder.rglob("*")):
        if not path.is_symlink() and not (mode := path.stat().st_mode) & stat.S_IWUSR:
            path.chmod(mode | stat.S_IWUSR)
    return folder
