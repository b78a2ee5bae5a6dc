"""What a student's code shows without being run: its helpers, its globals and its slips."""

import ast
import builtins
import dis
import inspect
import linecache
import textwrap
import tokenize
import traceback
from dataclasses import dataclass
from functools import lru_cache
from numbers import Number
from types import CodeType, FunctionType
from typing import Any, NamedTuple

Namespace = dict[str, Any]
SLIPS = ("caret", "returns-in-loop", "half-power")


class Place(NamedTuple):
    function: str
    file: str
    number: int
    text: str


@dataclass(frozen=True)
class Reading:
    is_defined: bool
    own_functions: list[str]  # These three lists are parts of `globals_read`.
    variables: list[str]
    shadowed_builtins: list[str]
    slip: str  # One of `SLIPS`, the mistakes that the code alone shows.


def read(name: str, namespace: Namespace) -> Reading:
    function, uses = namespace.get(name), globals_read(name, namespace)
    found = {used: namespace[used] for used in uses if used in namespace}
    own = [namespace[each] for each in (name, *found) if is_own(namespace.get(each), namespace)]
    slips = {slip for each in own for slip in _slips(each.__code__)}
    return Reading(
        callable(function),
        [used for used, value in found.items() if is_own(value, namespace)],
        [used for used, value in found.items() if _is_data(value)],
        [used for used, value in found.items() if hasattr(builtins, used) and not callable(value)],
        next((slip for slip in SLIPS if slip in slips), ""),
    )


def globals_read(name: str, namespace: Namespace) -> list[str]:
    """The global names that a function reads, itself or through the student's other functions.

    A function reached through an alias or a default argument counts under all its names.
    """
    names, own = [name], own_functions(namespace)
    for known in names:  # The list grows as helpers are found.
        function = namespace.get(known)
        steps = [s for code in _own_code([function], namespace) for s in _instructions(code)]
        found = [step.argval for step in steps if step.opname == "LOAD_GLOBAL"]
        if known in own:
            defaults = *(own[known].__defaults__ or ()), *(own[known].__kwdefaults__ or {}).values()
            held = {id(value) for value in (function, *defaults)}
            found += [alias for alias, value in own.items() if id(value) in held]
        names += [new for new in dict.fromkeys(found) if new not in names]
    return names[1:]


def own_functions(namespace: Namespace) -> dict[str, FunctionType]:
    return {name: value for name, value in namespace.items() if is_own(value, namespace)}


def _is_data(value: Any) -> bool:
    return isinstance(value, Number | list | tuple) or hasattr(value, "tolist")


@lru_cache(maxsize=256)
def _slips(code: CodeType) -> set[str]:
    tree = syntax(code)
    return set(map(_slip, ast.walk(tree))) if tree else set()


def _slip(node: ast.AST) -> str:
    match node:
        case ast.BinOp(op=ast.BitXor(), right=ast.Constant(2 | 0.5) | ast.Name("degree")):
            return "caret"
        case ast.BinOp(ast.BinOp(_, ast.Pow(), ast.Constant(1)), ast.Div(), ast.Constant(2)):
            return "half-power"
        case ast.For(body=body) | ast.While(body=body):
            returns = any(isinstance(statement, ast.Return) for statement in body)
            if returns and not any(isinstance(each, ast.Continue) for each in ast.walk(node)):
                return "returns-in-loop"
    return ""


def failing_places(error: BaseException, namespace: Namespace) -> list[Place]:
    """Where the student's function was at an error, and where the last helper that it called was.

    A right helper stops when it is given the wrong things, so its line alone would mislead.
    """
    places = {}
    for frame, number in traceback.walk_tb(error.__traceback__):
        if frame.f_globals is namespace:
            function, file = frame.f_code.co_qualname.partition(".")[0], frame.f_code.co_filename
            text = linecache.getline(file, number or 0).strip()
            places[function] = Place(function, file, number or 0, text)
    found = list(places.values())
    return found[:1] + found[1:][-1:]


def is_own(function: Any, namespace: Namespace) -> bool:
    return isinstance(function, FunctionType) and function.__globals__ is namespace


@lru_cache(maxsize=256)
def syntax(code: CodeType) -> ast.stmt | None:
    """The statement that defines a function. `inspect.getsource` would search every module."""
    lines = linecache.getlines(code.co_filename)[code.co_firstlineno - 1 :]
    try:
        block = textwrap.dedent("".join(inspect.getblock(lines)))
        return ast.parse("\n" * (code.co_firstlineno - 1) + block).body[0]
    except (SyntaxError, IndexError, tokenize.TokenError):
        return None


def _own_code(functions: list[Any], namespace: Namespace) -> list[CodeType]:
    codes = [function.__code__ for function in functions if is_own(function, namespace)]
    for code in codes:  # The list grows by comprehensions and inner functions.
        codes.extend(inner for inner in code.co_consts if isinstance(inner, CodeType))
    return codes


@lru_cache(maxsize=256)
def _instructions(code: CodeType) -> list[dis.Instruction]:
    return list(dis.get_instructions(code))
