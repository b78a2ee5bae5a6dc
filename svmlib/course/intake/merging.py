"""Merges the files of a student's attempts. A file is left out only if a later one replaces it."""

import hashlib
import re
from collections.abc import Mapping, Sequence
from posixpath import basename, dirname, join

from svmlib.course.intake.answers import answers_in, lacking
from svmlib.course.intake.names import is_hidden, unused
from svmlib.course.repair.folder import BLACKBOARD_RECEIPT, COPY_MARK, RECEIPTS, Folder
from svmlib.course.repair.notebook import Unreadable, digest_of, read_cells, read_text
from svmlib.course.repair.other_files import typed_text
from svmlib.course.repair.template import RECOGNISED, Template

Contents = Mapping[str, bytes]  # by path

NOTEBOOK = re.compile(r"\.ipynb(\.txt|\.json)?$", re.IGNORECASE)
# Text typed with an attempt. Its name is the platform's, and says nothing of what it holds.
TYPED_TEXT = (BLACKBOARD_RECEIPT, "comments.txt", "text.html", "link.html")


def versions(files: Contents, templates: Sequence[Template]) -> Contents:
    """The assignment's notebooks, perhaps damaged, and any closed zip that lists a notebook. An
    essay's notebook, or another assignment's, is none. With no templates, every notebook counts."""
    return {
        path: content
        for path, content in files.items()
        if (NOTEBOOK.search(path) or (path.lower().endswith(".zip") and b".ipynb" in content))
        and (not templates or _is_version(content, templates))
    }


def unzipped(files: Contents) -> Contents:
    """The same, with each zip that can be read whole as a folder of its name."""
    opened: dict[str, bytes] = {}
    for path, content in files.items():
        folder = Folder({path: content}).unzipped()
        opened |= {path: content} if folder.refused else folder.files
    return opened


def work_digest(files: Contents) -> str:
    """What does not change when the same work is zipped or uploaded again."""
    parts = [
        typed_text(path, text)
        if basename(path) == BLACKBOARD_RECEIPT and (text := read_text(content))
        else hashlib.sha256(content).hexdigest()
        for path, content in unzipped(files).items()
    ]
    return digest_of(sorted(parts))


def merged(
    old: Contents, new: Contents, templates: Sequence[Template], is_mailed: bool = False
) -> Contents:
    """The hand-in once `new` has come after `old`. All its files lie beside the notebook.

    A mailed file may hold just a correction, so it replaces none that has an answer it lacks.
    """
    old = {path: content for path, content in old.items() if path not in RECEIPTS}
    old_versions, new_versions = versions(old, templates), versions(new, templates)
    old_home, new_home = _nearest_folder(old_versions), _nearest_folder(new_versions)
    if old_home is not None and new_home is None:
        return _with_additions(old, new, old_home)
    files, contents = dict(new), set(new.values())
    names = {name for path in new if new[path] for name in _earlier_names(path)} - {*TYPED_TEXT}
    now = (is_mailed and answers_in(new, templates)) or {}
    for path, content in old.items():
        is_notebook = NOTEBOOK.search(path)
        is_replaced = _is_version(content, templates) if is_notebook else basename(path) in names
        if is_replaced and is_mailed:
            is_replaced = not lacking(answers_in({path: content}, templates) or {}, now)
        if not (is_replaced or content in contents):
            _add(files, join(new_home or "", path.removeprefix(f"{old_home}/")), content)
    return files


def _with_additions(old: Contents, new: Contents, home: str) -> Contents:
    """An addition may be only a correction, so a file whose place it takes is kept too."""
    files = dict(old)
    for path, content in new.items():
        namesakes = [other for other in old if basename(other) in _earlier_names(path)]
        place = min(namesakes, key=len, default=join(home, path))
        displaced, files[place] = files.get(place, content), content
        if displaced != content:
            _add(files, place, displaced)
    return files


def _add(files: dict[str, bytes], path: str, content: bytes) -> None:
    """Add an earlier file. If its path is taken, it goes into a folder of its own."""
    if path in files:
        path = join(unused("earlier", {other.split("/")[0].casefold() for other in files}), path)
    files[path] = content


def _nearest_folder(notebooks: Contents) -> str | None:
    nearest = min(notebooks, key=lambda path: (is_hidden(path), path.count("/")), default=None)
    return nearest and dirname(nearest)


def _earlier_names(path: str) -> tuple[str, str]:
    return basename(path), COPY_MARK.sub("", basename(path))


def _is_version(notebook: bytes, templates: Sequence[Template]) -> bool:
    """Whether this is a version of the assignment, perhaps damaged, and not an essay, say."""
    try:
        cells = read_cells(notebook)
    except Unreadable:
        return True
    return any(template.resemblance(cells) >= RECOGNISED for template in templates)
