"""What to run, and in which order.

A student's cells are run one statement at a time, so that a failed trial call cannot take a
definition down with it. A *tidy* plan runs only what the tests need, wherever it was written. A
*whole* plan runs everything in its place, as "Run All" would.
"""

import builtins
from collections import defaultdict
from collections.abc import Collection, Sequence
from dataclasses import dataclass, field

from svmlib.course.repair.notebook import Unreadable
from svmlib.course.repair.rebuild import RebuiltCell
from svmlib.course.repair.statements import Statement, parse
from svmlib.course.repair.template import SourceCell, Template
from svmlib.course.sandbox.limits import STATEMENTS

# Calling these changes nothing that a test could see.
ONLY_SHOWS = frozenset({"print", "display", "help", "len", "round", "range", "plt", "explore"})


@dataclass(frozen=True, eq=False)
class Step:
    """One of the instructor's cells, or one statement of the student's."""

    place: int  # Of its cell in the rebuilt notebook.
    python: str
    source_cell: SourceCell | None
    statement: Statement | None = None

    @property
    def given(self) -> SourceCell | None:
        """The instructor's cell, if that is what this step runs."""
        return None if self.statement else self.source_cell

    @property
    def test(self) -> SourceCell | None:
        return self.given if self.given and self.given.is_test else None


@dataclass
class Plan:
    steps: list[Step] = field(default_factory=list)
    needs: dict[str, set[str]] = field(default_factory=dict)  # The names behind each test.
    code: dict[str, list["Piece"]] = field(default_factory=dict)  # What supplies those names.


@dataclass(frozen=True, eq=False)
class Piece(Step):
    statement: Statement = field()


class Planner:
    def __init__(self, template: Template, cells: Sequence[RebuiltCell]) -> None:
        self.template, self.cells = template, cells
        self.pieces = [piece for place, cell in enumerate(cells) for piece in _pieces(place, cell)]
        if len(self.pieces) > STATEMENTS:
            raise Unreadable(f"has more than {STATEMENTS} top-level statements")
        self.touching: dict[str, list[Piece]] = defaultdict(list)
        for piece in self.pieces:
            statement = piece.statement
            for name in statement.binds | statement.changes | statement.calls:
                self.touching[name].append(piece)
        self.loaders = [piece for piece in self.pieces if piece.statement.may_bind_anything]
        given = [s for cell in template.cells if not cell.is_answer for s in cell.code.statements]
        self.given = {name for statement in given for name in statement.binds}
        self.given_tools = {n for s in given if s.is_import or s.is_definition for n in s.binds}

    def answer(self, function: str) -> Piece | None:
        """The definition that counts: the answer cell's, unless that cell was left blank."""
        cell = self.template.functions[function]
        found = [p for p in self.touching[function] if function in p.statement.binds]
        written = [p for p in found if not p.statement.is_blank]
        if any(c.source_cell is cell and not c.is_blank for c in self.cells):
            written = [p for p in written if p.source_cell is cell]
        definitions = [p for p in written if p.statement.is_definition]
        others = [p for p in written if function not in p.statement.calls]
        return next(
            reversed(definitions or others or [p for p in found if p.source_cell is cell]), None
        )

    def could_matter(self, plan: Plan) -> bool:
        """Whether anything that the plan leaves out might change a result."""
        harmless = ONLY_SHOWS | set(self.template.functions) | self.given_tools - {"np", "svmlib"}
        statements = (piece.statement for piece in self.left_out(plan))
        return any(
            s.binds or s.changes or s.calls - harmless or s.may_bind_anything for s in statements
        )

    def lacks(self, name: str) -> bool:
        """Whether no code that can run gives this name a meaning."""
        written = (p.statement for p in self.touching.get(name, ()) if not p.statement.is_blank)
        return name not in self.given and not any(name in found.binds for found in written)

    def left_out(self, plan: Plan) -> list[Piece]:
        """The statements that the plan does not run, apart from answers that no test asks for."""
        ran, needed = set(plan.steps), set().union(*plan.needs.values())
        unasked = {s for s in self.template.cells if s.functions and needed.isdisjoint(s.functions)}
        return [
            piece
            for piece in self.pieces
            if not (piece in ran or piece.statement.is_blank or piece.source_cell in unasked)
        ]

    def plan(self, whole: bool, skip: Collection[str] = (), rival: Sequence[Piece] = ()) -> Plan:
        """`skip` names check cells to leave out. The `rival` pieces replace their namesakes."""
        plan = Plan()
        by_cell = defaultdict(list)
        for piece in self.pieces if whole else ():
            by_cell[piece.place].append(piece)
        asked: set[str] = set()  # By the instructor's other cells, whose functions a test may call.
        for place, rebuilt in enumerate(self.cells):
            done = set(plan.steps)
            cell = rebuilt.source_cell
            if cell is None or cell.is_answer:
                plan.steps += [p for p in by_cell[place] if p not in done and self._may_run(p)]
            elif cell.runs and not (cell.checks and cell.name in skip):
                names = {name for statement in cell.code.statements for name in statement.uses}
                names |= set(cell.checks)
                wanted, names = self._closure(names | asked, place, rival)
                if cell.is_test:
                    plan.needs[cell.name], plan.code[cell.name] = names, wanted
                else:
                    asked |= names
                    wanted = [piece for piece in wanted if piece.place < place]
                plan.steps += _ordered([piece for piece in wanted if piece not in done])
                plan.steps.append(Step(place, cell.code.python, cell))
        return plan

    def _may_run(self, piece: Piece) -> bool:
        """Nothing outside an answer cell may replace the function that it defines."""
        for name in piece.statement.binds & set(self.template.functions):
            answer = self.answer(name)
            follows = answer and piece.place == answer.place and not piece.statement.is_blank
            if piece is not answer and not follows:
                return False
        return True

    def _closure(
        self, names: set[str], place: int, rival: Sequence[Piece]
    ) -> tuple[list[Piece], set[str]]:
        """The student's statements that supply these names, and the names those use in turn."""
        wanted: set[Piece] = set()
        names, waiting = set(names), list(names)
        while waiting:
            name = waiting.pop()
            if any(name in piece.statement.binds for piece in rival):
                suppliers = [
                    p for p in rival if name in p.statement.binds or p in self.touching[name]
                ]
            else:
                suppliers = self._suppliers(name, place)
            for piece in suppliers + self._loaders(name, suppliers):
                wanted.add(piece)
                waiting += piece.statement.uses - names
                names |= piece.statement.uses
        return [piece for piece in dict.fromkeys([*self.pieces, *rival]) if piece in wanted], names

    def _loaders(self, name: str, suppliers: Sequence[Piece]) -> list[Piece]:
        """`from x import *` or `%run` may supply a name that nothing else does, and `%%writefile`
        may write a module that the student imports."""
        if name in self.given or hasattr(builtins, name):
            return []
        if any(piece.statement.is_import for piece in suppliers):
            return [piece for piece in self.loaders if not piece.statement.is_import]
        return [] if suppliers else self.loaders

    def _suppliers(self, name: str, place: int) -> list[Piece]:
        if name in self.template.functions:
            # With no definition in sight, running the answer cell will show what is wrong.
            answer, cell = self.answer(name), self.template.functions[name]
            return [answer] if answer else [p for p in self.pieces if p.source_cell is cell]
        touching = self.touching[name]
        binders = [p for p in touching if name in p.statement.binds]
        tools = [p for p in binders if p.statement.is_definition or p.statement.is_import]
        if name in self.given_tools or hasattr(builtins, name):
            # `max = 3` after a trial call is an accident. Their own `def sum` is not.
            own = [p for p in tools if p.source_cell or name not in self.given]
            return [p for p in own if p.place < place]
        above = [p for p in tools or binders if p.place < place]
        chosen = [p for p in above if p.source_cell] or ([] if name in self.given else above)
        if not chosen and name not in self.given:
            chosen = tools[-1:] or binders
        if tools:
            imports = [p for p in chosen if p.statement.is_import]
            return imports or chosen[-1:]
        # A variable may be built up by `a.append(1)` or `a[0] = 1`.
        last = max([place, *(p.place for p in chosen)])
        updates = [p for p in touching if name not in p.statement.binds and p.place <= last]
        in_answers = all(piece.source_cell for piece in chosen)
        return chosen + [p for p in updates if p.source_cell or not in_answers]


def _pieces(place: int, rebuilt: RebuiltCell) -> list[Piece]:
    if not rebuilt.is_students or rebuilt.cell.kind != "code":
        return []
    code, given = parse(rebuilt.cell.source), set()
    if rebuilt.edit_of and (rebuilt.edit_of.is_locked or not rebuilt.edit_of.runs):
        given = {statement.text for statement in parse(rebuilt.edit_of.released).statements}
    return [
        Piece(place, code.python, rebuilt.source_cell, statement)
        for statement in code.statements
        if not (statement.is_shell_command or (given and statement.text in given))
    ]


def _ordered(pieces: list[Piece]) -> list[Piece]:
    """As written, except that a statement waits for a name that only a later one binds."""
    ordered: list[Piece] = []
    pieces = sorted(pieces, key=lambda piece: not piece.statement.may_bind_anything)
    unbound = {name for piece in pieces for name in piece.statement.binds}
    while pieces:
        ready = (p for p in pieces if not (p.statement.uses - _own_name(p)) & unbound)
        piece = next(ready, pieces[0])
        pieces.remove(piece)
        ordered.append(piece)
        unbound -= piece.statement.binds
    return ordered


def _own_name(piece: Piece) -> frozenset[str]:
    return piece.statement.binds if piece.statement.is_definition else frozenset()
