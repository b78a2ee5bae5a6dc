"""Other code of the student's that could be the answer, to be tried where a test has failed."""

import ast
from collections.abc import Collection, Iterator

from svmlib.course.repair.overlooked import whole_definitions
from svmlib.course.repair.statements import parse
from svmlib.course.scoring.planning import Piece, Plan, Planner

Rival = tuple[Piece, ...]  # Statements that replace their namesakes together.


def rivals(planner: Planner, plan: Plan, names: Collection[str]) -> list[Rival]:
    """What else could supply these names, each text once."""
    ran = {name: s.statement for s in plan.steps if s.statement for name in s.statement.binds}
    ran |= {n: p.statement for n in planner.template.functions if (p := planner.answer(n))}

    def is_other(piece: Piece, name: str) -> bool:
        used = ran.get(name)
        return not used or (used is not piece.statement and used.text != piece.statement.text)

    found: list[Rival] = []
    last: list[Piece] = []
    for name in sorted(names):
        binders = [
            piece
            for piece in planner.touching[name]
            if name in piece.statement.binds - piece.statement.calls
            and not piece.statement.is_blank
        ]
        functions = [p for p in binders if _makes_function(p) or name in planner.template.functions]
        if name in ran:
            functions += [*_unrun(planner, name, len(binders)), *_renamed(planner, plan, name)]
        found += [(piece,) for piece in functions if is_other(piece, name)]
        last += [piece for piece in binders[-1:] if is_other(piece, name)]
    found += [tuple(dict.fromkeys(last))] if last else []  # As a run to the end leaves them.
    return list({text_of(rival): rival for rival in found}.values())


def text_of(rival: Rival) -> str:
    return "\n".join(piece.statement.text for piece in rival)


def _makes_function(piece: Piece) -> bool:
    return piece.statement.is_definition or " = lambda " in piece.statement.text


def _unrun(planner: Planner, name: str, run_count: int) -> Iterator[Piece]:
    """Definitions in comments, text cells, other functions and cells that Python cannot read."""
    cells = [(place, one.cell) for place, one in enumerate(planner.cells) if one.is_students]
    if sum(cell.source.count(f"def {name}") for _, cell in cells) > run_count:
        for place, cell in cells:
            yield from (_piece(place, text) for text in whole_definitions(cell.source, name))


def _renamed(planner: Planner, plan: Plan, name: str) -> Iterator[Piece]:
    """Functions that no test uses, and that take as many arguments as this answer."""
    functions = planner.template.functions
    stubs = functions[name].code.statements if name in functions else ()
    counts = {_parameters(stub.node) for stub in stubs if name in stub.binds} - {None}
    for piece in planner.left_out(plan):
        if _parameters(piece.statement.node) in counts and piece.statement.binds.isdisjoint(
            functions
        ):
            yield _piece(piece.place, f"{name} = {min(piece.statement.binds)}")


def _parameters(node: ast.stmt) -> int | None:
    match node:
        case ast.FunctionDef(args=given) | ast.Assign([ast.Name()], ast.Lambda(args=given)):
            return len(given.args)
    return None


def _piece(place: int, source: str) -> Piece:
    code = parse(source)
    return Piece(place, code.python, None, code.statements[0])
