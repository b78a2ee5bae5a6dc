"""Find the assignment's notebooks among a student's files, by content and not by name."""

import json
import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path

from svmlib.course.repair.folder import BLACKBOARD_RECEIPT, COPY_MARK, Folder
from svmlib.course.repair.notebook import Cell, Unreadable, read_cells, read_text, squeezed
from svmlib.course.repair.rebuild import Rebuilt, rebuild
from svmlib.course.repair.statements import parse
from svmlib.course.repair.template import RECOGNISED, SourceCell, Template, defines

MAX_COPIES = 20


@dataclass(frozen=True, eq=False)
class NotebookCopy:
    """A file that can be graded as the template: a notebook, or a script such as svm.py."""

    template: Template
    file: str
    cells: Sequence[Cell]

    @property
    def is_checkpoint(self) -> bool:
        return ".ipynb_checkpoints" in self.file.split("/")

    @cached_property
    def rebuilt(self) -> Rebuilt:
        return rebuild(self.template, self.cells)

    @cached_property
    def work(self) -> set[tuple[SourceCell | None, str]]:
        """The student's cells, less the answer cells that are as they were given."""
        return {
            (cell.source_cell, squeezed(" ".join([cell.cell.source, *cell.cell.pictures])))
            for cell in self.rebuilt.cells
            if cell.is_students and not cell.is_untouched
        }

    def has_functions(self) -> bool:
        code = [parse(cell.source) for cell in self.cells if cell.kind == "code"]
        written = {n for one in code for s in one.statements if not s.is_blank for n in s.binds}
        return bool(written & set(self.template.functions))


@dataclass
class Found:
    copies: list[NotebookCopy] = field(default_factory=list)  # Each with its own work, best first.
    notebooks: list[str] = field(default_factory=list)  # Every file that is this notebook.
    files: dict[str, bytes] = field(default_factory=dict)  # All but other templates' notebooks.
    refused: list[str] = field(default_factory=list)
    problem: str = ""  # Why there is nothing to grade.

    def beside(self, copy: NotebookCopy) -> dict[str, bytes]:
        """The student's own modules and data, by their path from the copy."""
        home = "".join(copy.file.replace(".ipynb_checkpoints/", "").rpartition("/")[:2])
        files = {
            name.removeprefix(home): content
            for name, content in self.files.items()
            if name.startswith(home) and name not in (copy.file, *self.notebooks)
        }
        # The code still asks for a file by the name that it had before a platform renamed it.
        return {COPY_MARK.sub("", name): content for name, content in files.items()} | files

    def repairs(self, graded: NotebookCopy) -> list[str]:
        repairs = []
        others = [n for n in self.notebooks if n != graded.file and ".ipynb_checkpoints" not in n]
        if others:
            repairs.append(f"graded {graded.file}, which scores no less than {first_few(others)}")
        elif graded.file != f"{graded.template.name}.ipynb":
            repairs.append(f"found the work in {graded.file}")
        if (encoding := json.detect_encoding(self.files[graded.file])) != "utf-8":
            repairs.append(f"read the file as {encoding}")
        return repairs


def find(
    templates: Sequence[Template], folder: Folder, given: Mapping[str, Path]
) -> dict[str, Found]:
    """What there is to grade, by the template's name. `given` are the assignment's data files."""
    folder = folder.unzipped()
    for name, content in list(folder.files.items()):
        if any(name.endswith(n) and path.read_bytes() == content for n, path in given.items()):
            del folder.files[name]
    notebooks: list[NotebookCopy] = []
    others: dict[str, str] = {}  # Why each is not a copy.
    for name, content in folder.files.items():
        try:
            cells = read_cells(content)
        except Unreadable as error:
            others[name] = f"{name} {error}"
            continue
        likeness = {t.name: (t.resemblance(cells), name == f"{t.name}.ipynb") for t in templates}
        nearest = max(templates, key=lambda template: likeness[template.name])
        if likeness[nearest.name][0] >= RECOGNISED:
            notebooks.append(NotebookCopy(nearest, name, cells))
        else:
            others[name] = f"{name} is a different notebook{_heading(cells)}"

    found = {}
    for template in templates:
        copies = [copy for copy in notebooks if copy.template is template]
        names = [copy.file for copy in copies]
        if others and not any(copy.has_functions() for copy in copies):
            scripts = (NotebookCopy(template, n, _script_cells(n, folder.files[n])) for n in others)
            copies += [
                script
                for script in scripts
                if any(defines(cell, name) for cell in script.cells for name in template.functions)
            ]
        files = {name: data for name, data in folder.files.items() if name in (*names, *others)}
        found[template.name] = one = Found([], names, files, folder.refused)
        if 0 < len(copies) <= MAX_COPIES:
            one.copies = _distinct(copies)
        else:
            reasons = [why for name, why in others.items() if Path(name).name != BLACKBOARD_RECEIPT]
            causes = first_few([*folder.refused, *reasons])
            none = causes or ("it was not handed in" if folder.files else "the folder is empty")
            why = f"there are {len(copies)} copies" if copies else none
            one.problem = f"cannot grade {template.name}: {why}"
    return found


def _script_cells(name: str, content: bytes) -> list[Cell]:
    """A cell for each function, so that a slip in one spares the others. None if not Python."""
    text = read_text(content) or ""
    if "def " not in text or (parse(text).error and not name.lower().endswith(".py")):
        return []
    return [Cell("code", part.strip("\n")) for part in re.split(r"\n\n(?=@|def |class )", text)]


def _distinct(copies: list[NotebookCopy]) -> list[NotebookCopy]:
    """The copies with the most work first, less each whose work an earlier one holds."""
    if len(copies) == 1:
        return copies
    usual = f"{copies[0].template.name}.ipynb"
    copies = sorted(copies, key=lambda c: (c.is_checkpoint, -len(c.work), c.file != usual))
    return [c for i, c in enumerate(copies) if not any(c.work <= o.work for o in copies[:i])]


def _heading(cells: Sequence[Cell]) -> str:
    first = next((c.source for c in cells if c.kind == "markdown" and c.source[:1] == "#"), "")
    return f" ({first.splitlines()[0].strip('# ')[:60]})" if first else ""


def first_few(items: Sequence[str]) -> str:
    more = f" and {len(items) - 3} more" if len(items) > 3 else ""
    return ", ".join(items[:3]) + more
