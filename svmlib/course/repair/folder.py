"""The files of a folder or a zip, read without trusting them and without changing them."""

import hashlib
import io
import os
import re
import stat
import unicodedata
import zipfile
import zlib
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path, PureWindowsPath

from svmlib.course.repair.notebook import Unreadable, printable

MAX_BYTES = 100 * 2**20
MAX_FILES = 1000
ZIP_DEPTH = 3
# nbgrader's exchange adds these. They are no part of the work.
RECEIPTS = ("timestamp.txt", "submission_secret.txt")
BLACKBOARD_RECEIPT = "receipt.txt"  # Our name for the file that it adds to each attempt.
# What Canvas or a browser adds to the second file of one name.
COPY_MARK = re.compile(r"(-1| ?\(1\))(?=\.\w+$)")
# What systems and tools write for themselves. A checkpoint is not litter: it may hold the work.
LITTER = frozenset(
    {".DS_Store", "Thumbs.db", "desktop.ini", ".git", ".gitignore", ".gitattributes"}
    | {"__pycache__", "site-packages", ".venv", ".idea", ".vscode", ".virtual_documents"}
    | {".mypy_cache", ".pytest_cache", ".ruff_cache", "my-progress.json", ".my-progress.json.lock"}
)
# The system's zip tools never choose the others, and Python unpacks them with no bound on memory.
METHODS = (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED)
ZIP_ERRORS = (OSError, EOFError, RuntimeError, ValueError, zipfile.BadZipFile, zlib.error)


class TooLarge(Exception):
    pass


@dataclass(frozen=True, eq=False)
class FileEntry:
    """A file that is listed but not yet read."""

    path: str  # With forward slashes.
    size: int
    saved: str  # When it was last changed, in a form that sorts.
    load: Callable[[], bytes]
    refusal: str = ""

    @property
    def is_litter(self) -> bool:
        return is_litter(self.path)

    @property
    def escapes(self) -> bool:
        return bool(PureWindowsPath(self.path).root) or ".." in self.path.split("/")

    def read(self) -> bytes:
        if self.refusal:
            raise Unreadable(f"is {self.refusal}")
        if self.size > MAX_BYTES:
            raise Unreadable(f"is larger than {MAX_BYTES // 2**20} MB")
        try:
            return self.load()
        except ZIP_ERRORS as error:
            raise Unreadable(f"is damaged or locked ({type(error).__name__})") from error


def is_litter(path: str) -> bool:
    return any(part in LITTER or part.startswith(("._", "~$")) for part in path.split("/"))


def zip_entries(archive: zipfile.ZipFile) -> Iterator[FileEntry]:
    def load(info: zipfile.ZipInfo) -> bytes:
        with archive.open(info) as file:
            return file.read(info.file_size + 1)  # Bounded, in case the stated size is a lie.

    for info in archive.infolist():
        name = info.filename
        with suppress(UnicodeError):  # macOS writes UTF-8 without saying so.
            name = name.encode("cp437").decode()
        name = tidy_path(name.replace("\\", "/"))
        refusal = "" if info.compress_type in METHODS else "packed by an unusual method"
        if stat.S_ISLNK(info.external_attr >> 16):
            refusal = "a link, not a file"
        if name and not name.endswith("/"):
            saved = "{:04}-{:02}-{:02}T{:02}:{:02}:{:02}".format(*info.date_time)
            yield FileEntry(name, info.file_size, saved, partial(load, info), refusal)


def tidy_path(path: str) -> str:
    """The path with one spelling of each accent, on every system."""
    return unicodedata.normalize("NFC", printable(path)).removeprefix("./")


@dataclass
class Folder:
    files: dict[str, bytes] = field(default_factory=dict)
    refused: list[str] = field(default_factory=list)  # Each is a clause: "x.zip is damaged".
    size: int = 0
    count: int = 0

    def digest(self) -> str:
        digest = hashlib.sha256(repr(self.refused).encode())
        for name, content in sorted(self.files.items()):
            digest.update(name.encode() + hashlib.sha256(content).digest())
        return digest.hexdigest()

    def unzipped(self) -> "Folder":
        """The same, with each zip's files listed below its name."""
        opened = Folder(refused=list(self.refused))
        try:
            for name, content in self.files.items():
                opened._admit(len(content))
                opened._unzip(name, content, ZIP_DEPTH)
        except TooLarge as error:
            return Folder(refused=[str(error)])
        return opened

    def _unzip(self, name: str, content: bytes, depth: int) -> None:
        # Many other formats, such as .docx and .npz, are zips too.
        is_zip = content.startswith(b"PK") and (
            name.lower().endswith((".zip", ".ipynb")) or b".ipynb" in content
        )
        if not (is_zip and depth):
            self.files[name] = content
            return
        try:
            with zipfile.ZipFile(io.BytesIO(content)) as archive:
                for entry in (entry for entry in zip_entries(archive) if not entry.is_litter):
                    self._admit(entry.size)
                    parts = [p for p in entry.path.replace(":", "_").split("/") if p.strip(".")]
                    inner = "/".join([name, *parts])
                    while inner in self.files:
                        inner += "~"
                    try:
                        self._unzip(inner, entry.read(), depth - 1)
                    except Unreadable as error:
                        self.refused.append(f"{inner} {error}")
        except ZIP_ERRORS:
            self.refused.append(f"{name} is a damaged or locked zip")

    def _admit(self, size: int) -> None:
        self.size, self.count = self.size + size, self.count + 1
        if self.size > MAX_BYTES or self.count > MAX_FILES:
            raise TooLarge(f"the hand-in is over {MAX_BYTES // 2**20} MB or {MAX_FILES} files")


def read_folder(path: Path) -> Folder:
    """A link is followed only within the folder: it could point to the solutions."""
    if path.is_symlink() or path.parent.is_symlink() or not path.is_dir():
        return Folder(refused=["the hand-in is a link or a file where a folder should be"])
    folder, root = Folder(), path.resolve()
    try:
        for parent, folders, files in os.walk(root):
            folders[:] = sorted(name for name in folders if not is_litter(name))
            links = [name for name in folders if Path(parent, name).is_symlink()]
            for entry in sorted(name for name in (*files, *links) if not is_litter(name)):
                _read_file(folder, root, Path(parent, entry))
    except TooLarge as error:
        return Folder(refused=[str(error)])
    return folder


def _read_file(folder: Folder, root: Path, file: Path) -> None:
    name = printable(file.relative_to(root).as_posix())
    if name in RECEIPTS:
        return
    if not file.is_file() or (file.is_symlink() and not file.resolve().is_relative_to(root)):
        folder._admit(0)
        folder.refused.append(f"{name} is a link or a special file, and was not opened")
        return
    folder._admit(file.stat().st_size)
    try:
        folder.files[name] = file.read_bytes()
    except OSError as error:
        folder.refused.append(f"{name} cannot be read ({error.strerror})")
