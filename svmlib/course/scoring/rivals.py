"""Other code of the student's that could be the answer, to be tried where a test has failed."""

import ast
import re
from collections.abc import Collection, Iterator

from svmlib.course.repair.overlooked import ANY_NAME, headless_definitions, whole_definitions
from svmlib.course.repair.rebuild import neighbours, place_of
from svmlib.course.repair.statements import parse
from svmlib.course.scoring.planning import Piece, Plan, Planner

Rival = tuple[Piece, ...]  # Statements that replace their namesakes together.
_DEFINED = re.compile(r"\bdef +(\w+)")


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
        functions += _unrun(planner, name) if name in ran else ()
        found += [(piece,) for piece in functions if is_other(piece, name)]
        found += (*_renamed(planner, plan, name), *_methods(planner, name)) if name in ran else ()
        if len(binders) > 1 and any(_keeps(piece, name) for piece in planner.pieces):
            found.append(tuple(binders))  # A later definition may wrap an earlier one.
        if binders and not functions and _changers(planner, name) - {*plan.steps}:
            found.append(
                tuple(sorted({*binders, *_changers(planner, name)}, key=planner.pieces.index))
            )
        last += [piece for piece in binders[-1:] if is_other(piece, name)]
    found += [tuple(dict.fromkeys(last))] if last else []  # As a run to the end leaves them.
    return list({text_of(rival): rival for rival in found}.values())


def text_of(rival: Rival) -> str:
    return "\n".join(piece.statement.text for piece in rival)


def _makes_function(piece: Piece) -> bool:
    return piece.statement.is_definition or " = lambda " in piece.statement.text


def _keeps(piece: Piece, name: str) -> bool:
    """Whether the statement stores or wraps the function, as `old = hinge` does."""
    return bool(piece.statement.binds) and name in piece.statement.uses - piece.statement.calls


def _changers(planner: Planner, name: str) -> set[Piece]:
    """The statements that may change a variable in place, as `a.append(1)` and `a[0] = 1` do."""
    return {p for p in planner.touching[name] if name not in p.statement.binds}


def _unrun(planner: Planner, name: str) -> Iterator[Piece]:
    """Definitions in comments, strings, text cells, blocks and cells that Python cannot read."""
    for place, one in enumerate(planner.cells):
        if one.is_students:
            yield from (_piece(place, text) for text in whole_definitions(one.cell.source, name))
    if stub := _stub(planner, name):
        head = f"def {name}({ast.unparse(stub.args)}):"
        home = place_of(planner.cells, planner.template.functions[name])
        for place in (home, *neighbours(planner.cells, home)):
            texts = headless_definitions(planner.cells[place].cell.source, head)
            yield from (_piece(place, text) for text in texts)


def _stub(planner: Planner, name: str) -> ast.FunctionDef | None:
    cell = planner.template.functions.get(name)
    nodes = (statement.node for statement in cell.code.statements) if cell else ()
    return next((n for n in nodes if isinstance(n, ast.FunctionDef) and n.name == name), None)


def _unrun_others(planner: Planner) -> Iterator[Piece]:
    """The functions of other names in comments, strings, text cells, blocks and classes."""
    known = {*planner.template.functions}
    for found in (piece.statement for piece in planner.pieces if piece.statement.is_definition):
        is_answer = found.binds.intersection(planner.template.functions)
        known.update(found.binds, _DEFINED.findall(found.text) if is_answer else ())
    for place, one in enumerate(planner.cells):
        if one.is_students and not known.issuperset(_DEFINED.findall(one.cell.source)):
            pieces = (_piece(place, text) for text in whole_definitions(one.cell.source, ANY_NAME))
            yield from (piece for piece in pieces if known.isdisjoint(piece.statement.binds))


def _renamed(planner: Planner, plan: Plan, name: str) -> Iterator[Rival]:
    """Functions that no test uses, even in comments, that take as many arguments as this answer."""
    if not (stub := _stub(planner, name)):
        return
    functions, counts = planner.template.functions, set(_argument_counts(stub))
    asked = [argument.arg for argument in stub.args.args]
    first = planner.answer(name)
    for piece in (*planner.left_out(plan), *_unrun_others(planner)):
        found = piece.statement
        if counts.intersection(_argument_counts(found.node)) and found.binds.isdisjoint(functions):
            lines = [found.text, f"{name} = {min(found.binds)}"]
            own = found.node.args.args if isinstance(found.node, ast.FunctionDef) else []
            if sorted(order := [argument.arg for argument in own]) == sorted(asked):
                call = f"{min(found.binds)}({', '.join(order)})"
                lines[1] = f"{name} = lambda {ast.unparse(stub.args)}: {call}"
            if first and name in found.uses:  # It mends what the answer returns.
                texts = first.statement.text, found.text
                lines[:1] = (re.sub(rf"\b{name}\b", "_first", text) for text in texts)
            yield tuple(_piece(piece.place, line) for line in lines)


def _methods(planner: Planner, name: str) -> Iterator[Rival]:
    """Methods of this name in the student's classes."""
    for piece in planner.pieces:
        node = piece.statement.node
        if isinstance(node, ast.ClassDef) and name in _DEFINED.findall(piece.statement.text):
            yield piece, _piece(piece.place, f"{name} = object.__new__({node.name}).{name}")


def _argument_counts(node: ast.stmt) -> range:
    match node:
        case ast.FunctionDef(args=given) | ast.Assign([ast.Name()], ast.Lambda(args=given)):
            return range(len(given.args) - len(given.defaults), len(given.args) + 1)
    return range(0)


def _piece(place: int, source: str) -> Piece:
    code = parse(source)
    return Piece(place, code.python, None, code.statements[0])
