"""Small edits of a function's syntax tree: the rules of edits.toml, and moves of statements."""

import ast
import copy
import tomllib
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cache, partial
from itertools import combinations, product
from pathlib import Path
from typing import Any, NamedTuple

Route = tuple[str | int, ...]  # Fields and positions, from the root of a tree to one of its parts.
Change = tuple[str, int, Any]  # A kind, a cost, and what takes the place of a node.

COMPARISONS = (ast.Lt, ast.LtE, ast.Gt, ast.GtE, ast.Eq, ast.NotEq)
# The types of value that a letter in a rule may stand for.
VALUE_TYPES = {
    "X": {"integer", "number", "array"},
    "N": {"integer", "number", "array"},
    "L": {"list", "array"},
    "S": {"list", "array"},
    "I": {"integer"},
    "V": {"integer", "number", "array", "list", "other"},
}


class Edit(NamedTuple):
    cost: int
    kind: str
    line: int
    route: Route
    replacement: Callable[[], Any]

    def applied_to(self, tree: ast.FunctionDef) -> ast.FunctionDef:
        """An edited tree, which shares its unchanged parts with `tree`."""
        edited: ast.FunctionDef = _replaced(tree, self.route, self.replacement())
        return edited


@dataclass(frozen=True)
class Observed:
    """The types of value that a function's expressions and variables held as it ran."""

    expressions: Mapping[ast.AST, set[str]]
    variables: Mapping[str, set[str]]
    is_complete: bool  # After a crash, the rest may hold anything.
    words: Sequence[str] = ()  # The strings that it should return.

    def fits(self, types: set[str] | None, letter: str) -> bool:
        return bool(types & VALUE_TYPES[letter]) if types else not self.is_complete


@cache
def kinds() -> dict[str, dict[str, Any]]:
    return tomllib.loads(Path(__file__).with_suffix(".toml").read_text(encoding="utf-8"))


def edits(tree: ast.FunctionDef, observed: Observed, max_cost: int) -> Iterator[Edit]:
    names = [node for node in ast.walk(tree) if isinstance(node, ast.Name)]
    assigned = [node.id for node in names if isinstance(node.ctx, ast.Store)]
    variables = list(dict.fromkeys([*(argument.arg for argument in tree.args.args), *assigned]))
    unused = set(variables) - {node.id for node in names if isinstance(node.ctx, ast.Load)} - {"_"}
    indices = {
        n.id for s in ast.walk(tree) if isinstance(s, ast.Subscript) for n in _names(s.slice)
    }
    choices = {
        letter: [name for name in variables if observed.fits(observed.variables.get(name), letter)]
        for letter in VALUE_TYPES
    }
    choices["I"] = [name for name in choices["I"] if name in indices | unused or len(name) == 1]
    choices["N"] = [name for name in choices["N"] if name not in indices]
    indexed = {node.value for node in ast.walk(tree) if isinstance(node, ast.Subscript)}

    operands = dict(_operands(tree))

    for route, node in parts(tree):
        if isinstance(node, list):
            for kind, cost, line, block in _moves(node):
                yield Edit(cost, kind, line, route, partial(list, block))
            continue
        if route[:2] == ("body", 0) and ast.get_docstring(tree):
            continue
        if isinstance(node, ast.expr) and observed.is_complete and _is_unreached(node, observed):
            continue
        for kind, cost, new in _changes(node, variables, unused, observed):
            yield Edit(cost, kind, node.lineno, route, partial(_filled, new, {}, node))
        for kind, cost, before, after, free in _rules(node.__class__):
            if kind == "missing" and type(getattr(after, "op", None)) in operands.get(node, ()):
                continue
            bound: dict[str, Any] = {}
            if _letter(before) and kind != "index" and ("slice" in route or node in indexed):
                cost += 3  # An index, or what it picks from, seldom lacks arithmetic.
            if cost - bool(free) > max_cost or not _matches(before, node, bound, observed):
                continue
            for chosen in product(*(choices[letter] for letter in free)):
                build = partial(_rewritten, after, bound, free, chosen, node)
                # A variable that is never read is likely to be what is missing.
                yield Edit(cost - (not unused.isdisjoint(chosen)), kind, node.lineno, route, build)


def parts(node: Any, route: Route = ()) -> Iterator[tuple[Route, Any]]:
    """Each statement, expression and block of statements within `node`."""
    for field, value in ast.iter_fields(node):
        if field in ("decorator_list", "returns", "annotation") or isinstance(value, ast.arguments):
            continue
        if isinstance(value, list) and value and isinstance(value[0], ast.stmt):
            yield (*route, field), value
        is_list = isinstance(value, list)
        for index, child in enumerate(value if is_list else [value]):
            here = (*route, field, index) if is_list else (*route, field)
            if isinstance(child, ast.AST) and not isinstance(child, ast.JoinedStr | ast.Assert):
                if isinstance(child, ast.expr | ast.stmt):
                    yield here, child
                yield from parts(child, here)


def is_value(node: ast.AST) -> bool:
    """Whether a node is an expression that can stand alone."""
    is_read = isinstance(getattr(node, "ctx", ast.Load()), ast.Load)
    return isinstance(node, ast.expr) and is_read and not isinstance(node, ast.Starred | ast.Slice)


def _operands(tree: ast.AST) -> Iterator[tuple[ast.AST, tuple[type, ...]]]:
    """Each operand, with the operations that give the same applied to it as to its parent."""
    for node in ast.walk(tree):
        for group in ((ast.Add, ast.Sub), (ast.Mult, ast.Div)):
            if isinstance(node, ast.BinOp) and isinstance(node.op, group):
                yield node.left, group
                if isinstance(node.op, group[0]):
                    yield node.right, group


def _is_unreached(node: ast.expr, observed: Observed) -> bool:
    return is_value(node) and node not in observed.expressions


def _names(node: ast.AST) -> list[ast.Name]:
    return [each for each in ast.walk(node) if isinstance(each, ast.Name)]


def _replaced(node: Any, route: Route, new: Any) -> Any:
    if not route:
        return new
    step = route[0]
    if isinstance(step, int):
        return [*node[:step], _replaced(node[step], route[1:], new), *node[step + 1 :]]
    return _with(node, **{step: _replaced(getattr(node, step), route[1:], new)})


def _with(node: Any, **fields: Any) -> Any:
    changed = node.__class__.__new__(node.__class__)
    vars(changed).update(vars(node), **fields)
    return changed


@cache
def _rules(node_type: type) -> list[tuple[str, int, ast.AST, ast.AST, list[str]]]:
    """The rules that may match a type of node, each with its letters that stand for variables."""
    return [
        rule
        for rule in _all_rules()
        if isinstance(rule[2], node_type) or (_letter(rule[2]) and issubclass(node_type, ast.expr))
    ]


@cache
def _all_rules() -> list[tuple[str, int, ast.AST, ast.AST, list[str]]]:
    rules = []
    for kind, table in kinds().items():
        for cost in filter(str.isdigit, table):
            for rule in table[cost]:
                before, after = (ast.parse(side).body[0] for side in rule.split(" -> "))
                if isinstance(before, ast.Expr) and isinstance(after, ast.Expr):
                    before, after = before.value, after.value
                free = {*map(_letter, _names(after))} - {"", *map(_letter, _names(before))}
                rules.append((kind, int(cost), before, after, sorted(free)))
    return rules


def _letter(node: Any) -> str:
    return node.id if isinstance(node, ast.Name) and node.id.isupper() else ""


def _matches(pattern: Any, node: Any, bound: dict[str, Any], observed: Observed) -> bool:
    if letter := _letter(pattern):
        if letter in bound:
            return isinstance(node, ast.AST) and ast.dump(bound[letter]) == ast.dump(node)
        bound[letter] = node
        if letter in "KZ":
            is_signed = letter == "Z" and isinstance(node, ast.UnaryOp)
            return _is_number(node.operand if is_signed else node)
        if letter in VALUE_TYPES:
            is_computed = is_value(node) and not isinstance(node, ast.Constant)
            return is_computed and observed.fits(observed.expressions.get(node), letter)
        return node is not None
    if isinstance(pattern, list):
        pairs = zip(pattern, node, strict=False)
        return len(pattern) == len(node) and all(_matches(*p, bound, observed) for p in pairs)
    if not isinstance(pattern, ast.AST):
        return bool(pattern == node)
    return type(pattern) is type(node) and all(
        _matches(value, getattr(node, field), bound, observed)
        for field, value in ast.iter_fields(pattern)
    )


def _rewritten(
    template: ast.AST, bound: dict[str, Any], free: list[str], names: Sequence[str], node: ast.AST
) -> Any:
    more = {letter: ast.Name(name, ast.Load()) for letter, name in zip(free, names, strict=True)}
    return _filled(template, bound | more, node)


def _filled(template: Any, bound: Mapping[str, Any], place: ast.AST) -> Any:
    """A copy of `template` at the position of `place`, with its letters replaced."""
    if isinstance(template, list):
        return [_filled(item, bound, place) for item in template]
    if not isinstance(template, ast.AST):
        return template
    if bound and (letter := _letter(template)):
        node = bound[letter]
        return node if hasattr(node, "lineno") else ast.copy_location(node, place)
    fields = {field: _filled(value, bound, place) for field, value in ast.iter_fields(template)}
    return ast.copy_location(type(template)(**fields), place)


def _is_number(node: Any) -> bool:
    return isinstance(node, ast.Constant) and type(node.value) in (int, float)


def _changes(
    node: ast.AST, variables: Sequence[str], unused: set[str], observed: Observed
) -> Iterator[Change]:
    """The changes to one node that no rule can express."""
    if isinstance(node, ast.Assign | ast.AugAssign | ast.Return) and node.value:
        read = [name for name in variables if any(n.id == name for n in _names(node.value))]
        for pair in combinations(read, 2):
            yield "name", 2, _with(node, value=_swapped(node.value, *pair))
    match node:
        case ast.Name(id=id) if observed.expressions.get(node) != {"callable"} or id in variables:
            types = observed.variables.get(id)
            for name in (name for name in variables if name != id):
                is_alike = not types or types & observed.variables.get(name, types)
                cost = 2 if is_alike else 5 if observed.is_complete else 3
                cost -= name in unused or id not in variables or types == {"integer"}
                is_target = isinstance(node.ctx, ast.Store)
                yield "update" if is_target else "name", cost + is_target, _with(node, id=name)
            if is_value(node) and observed.fits(types, "X"):
                yield from (("name", 2 + number, ast.Constant(number)) for number in (0, 1))
        case ast.Constant(value=bool(value)):
            yield "condition", 1, ast.Constant(not value)
        case ast.Constant(value=str(text)):
            yield from (("word", 1, ast.Constant(word)) for word in observed.words if word != text)
        case ast.Constant(value=int(value) | float(value)):
            near = dict.fromkeys((0, 1, -1, 2, 0.5, value + 1, value - 1), 2)
            for number, cost in ({1e-6: 3, 1e99: 3, -1e99: 3, float(value): 3} | near).items():
                yield "number", cost, ast.Constant(number)
        case ast.UnaryOp(operand=ast.Constant()):
            yield from (("number", 2, ast.Constant(number)) for number in (0, -1e99))
        case ast.Compare(ops=ops):
            for index, old in enumerate(ops):
                others = (ast.In, ast.NotIn) if isinstance(old, ast.In | ast.NotIn) else COMPARISONS
                for new in (new for new in others if not isinstance(old, new)):
                    yield "comparison", 1, _replaced(node, ("ops", index), new())
            if len(ops) == 2:
                yield "comparison", 1, _with(node, ops=[ast.Lt(), ast.Lt()])
                yield "comparison", 1, _with(node, ops=[ast.LtE(), ast.LtE()])
        case ast.Call(args=args, keywords=keywords):
            yield from (("order", 1, _with(node, args=new)) for new in _reorderings(args))
            for index in range(len(keywords)):
                yield "option", 1, _with(node, keywords=keywords[:index] + keywords[index + 1 :])
            if isinstance(node.func, ast.Attribute) and not keywords:
                for axis in (0, 1):
                    keyword = ast.keyword("axis", ast.Constant(axis))
                    yield "option", 2, _with(node, keywords=[keyword])
            for index, name in product(range(len(args) + 1), variables):
                if not observed.is_complete and node not in observed.expressions:
                    more = [*args[:index], ast.Name(name, ast.Load()), *args[index:]]
                    yield "missing", 3 - (name in unused), _with(node, args=more)
        case ast.Tuple(elts=items) | ast.List(elts=items):
            yield from (("order", 1, _with(node, elts=new)) for new in _reorderings(items))
        case ast.ListComp(elt=ast.ListComp() as inner):
            swapped = _with(inner, generators=node.generators)
            yield "order", 1, _with(node, elt=swapped, generators=inner.generators)
        case ast.Expr(value=value) if not isinstance(value, ast.Constant):
            yield "return", 2, ast.Return(value)
            for name in variables:
                yield "update", 2, ast.Assign([ast.Name(name, ast.Store())], value)
        case ast.Break():
            yield "condition", 1, ast.Continue()
        case ast.If(body=body, orelse=orelse):
            yield "condition", 2, _with(node, test=ast.Constant(True))
            if orelse:
                yield "condition", 2, _with(node, body=orelse, orelse=body)


def _swapped(node: ast.expr, first: str, second: str) -> ast.expr:
    changed = copy.deepcopy(node)
    for name in _names(changed):
        name.id = {first: second, second: first}.get(name.id, name.id)
    return changed


def _reorderings(items: list[Any]) -> Iterator[list[Any]]:
    """The items with two swapped, or with one moved."""
    for first, last in combinations(range(min(len(items), 8)), 2):
        before, (a, *between, b), after = items[:first], items[first : last + 1], items[last + 1 :]
        yield [*before, b, *between, a, *after]
        if between:
            yield [*before, *between, b, a, *after]
            yield [*before, b, a, *between, *after]


def _moves(block: list[Any]) -> Iterator[tuple[str, int, int, list[Any]]]:
    """The block with one statement deleted, moved or indented, and that statement's line."""
    for index, this in enumerate(block):
        before, after = block[:index], block[index + 1 :]
        yield "extra", 2, this.lineno, before + after or [ast.copy_location(ast.Pass(), this)]
        for later, other in enumerate(after):
            moved = [*before, *after[: later + 1], this, *after[later + 1 :]]
            yield "position", 2, this.lineno, moved
            yield "position", 2, other.lineno, [*before, other, this, *_without(after, later)]
            if isinstance(other, ast.For | ast.While):
                inside = _with(other, body=[this, *other.body])
                yield "position", 1, this.lineno, before + _replaced(after, (later,), inside)
        if not isinstance(this, ast.For | ast.While | ast.If):
            continue
        field = "orelse" if this.orelse else "body"
        inner = getattr(this, field)
        for kept in range(not this.orelse, len(inner)):
            shorter = _with(this, **{field: inner[:kept]})
            yield "indentation", 1, inner[kept].lineno, [*before, shorter, *inner[kept:], *after]
        for taken in range(1, len(after) + 1):
            longer = _with(this, **{field: inner + after[:taken]})
            yield "indentation", 1, after[0].lineno, [*before, longer, *after[taken:]]
        if after and isinstance(this, ast.If) and not this.orelse:
            with_else = _with(this, orelse=after[:1])
            yield "condition", 2, after[0].lineno, [*before, with_else, *after[1:]]
        for position, early in enumerate(this.body if len(this.body) > 1 else []):
            rest = _with(this, body=_without(this.body, position))
            yield "position", 1, early.lineno, [*before, early, rest, *after]


def _without(items: list[Any], index: int) -> list[Any]:
    return items[:index] + items[index + 1 :]
