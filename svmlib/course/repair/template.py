"""The instructor's side of a notebook: the cells into which a student's answers are carried."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Self

from rapidfuzz import fuzz, process

from svmlib.course import CourseError
from svmlib.course.repair.notebook import Cell, lines_of, squeezed
from svmlib.course.repair.prose import WrittenTask
from svmlib.course.repair.statements import Code, parse

SKIP_TAG = "skip-execution"
LIMIT_TAG = "time-limit:"
SIMILAR = 75  # Per cent. Two texts this alike are versions of one cell.
RECOGNISED = 0.4  # The resemblance from which a notebook is taken to be this one.

CHECK_CALL = re.compile(r"(?:svmlib\.)?(?:checks\.)?check\('?(\w+)'?\)")


@dataclass(frozen=True, eq=False)
class SourceCell:
    cell: Cell  # As it runs: with hidden tests and without solutions.
    released: str  # As students got it.
    checks: tuple[str, ...] = ()  # The exercises that it passes to svmlib's `check`.

    @cached_property
    def name(self) -> str:
        return self.cell.grade_id

    @property
    def is_code(self) -> bool:
        return self.cell.kind == "code"

    @cached_property
    def is_answer(self) -> bool:
        return bool(self.cell.nbgrader.get("solution"))

    @cached_property
    def is_marked(self) -> bool:
        return bool(self.cell.nbgrader.get("grade") or self.cell.nbgrader.get("task"))

    @cached_property
    def is_test(self) -> bool:
        return self.is_marked and self.is_code and not self.is_answer

    @property
    def is_locked(self) -> bool:
        return self.is_test or bool(self.cell.nbgrader.get("locked"))

    @cached_property
    def runs(self) -> bool:
        return self.is_code and (self.is_test or SKIP_TAG not in self.cell.tags)

    @property
    def points(self) -> float:
        return float(self.cell.nbgrader.get("points", 0))

    @cached_property
    def seconds(self) -> float | None:
        tag = next((tag for tag in self.cell.tags if tag.startswith(LIMIT_TAG)), None)
        if tag and not re.fullmatch(r"\d+(\.\d+)?", tag.removeprefix(LIMIT_TAG).strip()):
            raise CourseError(f"The tag {tag!r} should give seconds, as in {LIMIT_TAG}60.")
        return float(tag.removeprefix(LIMIT_TAG)) if tag else None

    @cached_property
    def code(self) -> Code:
        return parse(self.cell.source if self.is_code else "")

    @cached_property
    def functions(self) -> tuple[str, ...]:
        """The functions and classes that an answer cell asks for."""
        definitions = [s for s in self.code.statements if s.is_definition and self.is_answer]
        return tuple(name for statement in definitions for name in statement.binds)

    def is_untouched(self, text: str) -> bool:
        return squeezed(text) in ("", self.words)

    @cached_property
    def words(self) -> str:
        return squeezed(self.released)


@dataclass(frozen=True)
class Template:
    name: str
    cells: tuple[SourceCell, ...]

    @classmethod
    def from_cells(
        cls, name: str, cells: Sequence[Cell], released: Sequence[Cell] | None = None
    ) -> Self:
        """`released` are the same cells without hidden tests; by default there are none."""
        modules = {m for cell in cells if cell.kind == "code" for m in parse(cell.source).imports}

        def checks(cell: Cell) -> tuple[str, ...]:
            if cell.kind != "code" or "svmlib.checks" not in modules:
                return ()
            calls = (CHECK_CALL.fullmatch(s.text) for s in parse(cell.source).statements)
            return tuple(call[1] for call in calls if call)

        pairs = zip(cells, released or cells, strict=True)
        return cls(
            name, tuple(SourceCell(cell, shown.source, checks(cell)) for cell, shown in pairs)
        )

    @cached_property
    def tests(self) -> list[SourceCell]:
        return [cell for cell in self.cells if cell.is_test]

    @cached_property
    def functions(self) -> dict[str, SourceCell]:
        return {name: cell for cell in self.cells for name in cell.functions}

    @cached_property
    def lines(self) -> frozenset[str]:
        """The `letters` of each line that students were given."""
        return frozenset().union(*(lines_of(cell.released) for cell in self.cells))

    @cached_property
    def pictures(self) -> frozenset[str]:
        return frozenset(url for cell in self.cells for url in cell.cell.pictures)

    @cached_property
    def written_tasks(self) -> dict[SourceCell, WrittenTask]:
        """The question of each cell that is answered or marked by a person."""
        tasks = {}
        for cell in self.cells:
            if (cell.is_marked and not cell.is_test) or (cell.is_answer and not cell.is_code):
                asked = self.question_of(cell)
                rest = " ".join(other.released for other in self.cells if other is not asked)
                tasks[cell] = WrittenTask(asked.released if asked else "", rest)
        return tasks

    def question_of(self, answer: SourceCell) -> SourceCell | None:
        """The last text cell above an answer."""
        above = reversed(self.cells[: self.cells.index(answer)])
        return next((cell for cell in above if not cell.is_code), None)

    @cached_property
    def only_checks_functions(self) -> bool:
        """Whether every mark for code comes from svmlib's checks, which need no other cell."""
        return all(cell.checks for cell in self.cells if cell.is_marked and cell.is_code)

    def imports(self) -> list[str]:
        return sorted({name for cell in self.cells if cell.runs for name in cell.code.imports})

    def answers_for(self, cell: SourceCell) -> list[SourceCell]:
        """The answers that a marked cell is about: itself, or those just above a test."""
        if not cell.is_test:
            return [cell] if cell.is_answer else []
        named = [self.functions[name] for name in cell.checks if name in self.functions]
        above: list[SourceCell] = []
        for other in reversed(self.cells[: self.cells.index(cell)]):
            if other.is_test and above:
                break
            if other.is_answer and other.is_code:
                above.insert(0, other)
        return named or above

    def resemblance(self, cells: Sequence[Cell]) -> float:
        """From 0 to 1: how much of this notebook's text, or of its functions, the cells hold."""
        texts = [squeezed(cell.source) for cell in cells]
        given = [source_cell.words for source_cell in self.cells if not source_cell.is_answer]
        kept = [
            words
            for words in given
            if words in texts
            or process.extractOne(words, texts, scorer=fuzz.ratio, score_cutoff=SIMILAR)
        ]
        text = sum(map(len, kept)) / max(1, sum(map(len, given)))
        if text == 1:
            return text
        # A lesson may define functions of the same names, among much prose of its own.
        prose = sum(len(cell.source) for cell in cells if cell.kind == "markdown")
        if prose > 3000 and not any(cell.nbgrader for cell in cells) and text < 0.1:
            return text
        defined = sum(any(defines(cell, name) for cell in cells) for name in self.functions)
        return max(text, defined / max(1, len(self.functions)))


def defines(cell: Cell, function: str) -> bool:
    """Whether the cell defines the function, judged by its text so that broken code counts."""
    pattern = rf"^[ \t]*(async +)?(def|class) +{function}\b"
    return cell.kind == "code" and bool(re.search(pattern, cell.source, re.MULTILINE))
