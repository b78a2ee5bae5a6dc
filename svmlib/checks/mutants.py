"""Edited copies of a student's functions, run apart from the notebook and for few steps."""

import ast
import copy
import itertools
import sys
import time
from collections import defaultdict
from collections.abc import Mapping, Sequence
from types import CodeType, FrameType, FunctionType, ModuleType
from typing import Any

import numpy as np

from svmlib.checks.edits import Observed, is_value
from svmlib.checks.reading import Namespace, globals_read, is_own, syntax
from svmlib.checks.values import copy_lists, plain

Trees = Mapping[str, ast.FunctionDef]

CRASHED = object()
MAX_LINES = 5000  # In one call. The longest example takes a right answer about a thousand.
MAX_SIZE = 1000  # Of a list in items, and of an integer in bits.
MAX_DEPTH = 6
REMOTE_CALL_WORK = 200  # In grading, a lent function runs in another process.
# Code that can reach anything else might write a file or draw, and is not run again.
PURE_MODULES = {
    *("math", "numpy", "itertools", "functools", "operator", "collections", "statistics", "copy"),
    *("fractions", "sklearn", "scipy", "pandas", "builtins", "svmlib", "hidden", "example"),
}
IMPURE_NAMES = {
    *("open", "input", "exec", "eval", "exit", "quit", "globals", "breakpoint", "display"),
    *("random", "save", "savez", "savetxt", "tofile", "to_csv", "seterr", "set_printoptions"),
    *("check", "hint", "summary", "explore", "plots", "get_ipython", "__import__"),
}


class NotCopyable(Exception):
    """The code has no source, or running it again could have side effects."""


class Sandbox:
    """A copy of a function and of all that it reads. `work` counts what has been done with it.

    No call begins after `deadline`, which is a reading of `time.process_time`.
    """

    def __init__(self, name: str, namespace: Namespace, deadline: float) -> None:
        self.name, self.deadline, self.work = name, deadline, 0
        self.globals: Namespace = {"np": np, "itertools": itertools, "__name__": "mutant"}
        self.originals: dict[str, FunctionType] = {}
        self.trees: dict[str, ast.FunctionDef] = {}
        for used in (name, *globals_read(name, namespace)):
            if used in namespace:
                self._copy_global(used, namespace[used], namespace)
        if name not in self.trees:
            raise NotCopyable
        self.globals["print"] = lambda *_, **__: None
        self.sizes = {name: sum(1 for _ in ast.walk(tree)) for name, tree in self.trees.items()}
        self.globals |= {"_power": _power, "pow": self.globals.get("pow", _power)}
        self.installed = dict(self.trees)
        self._guarded_nodes: dict[ast.AST, Any] = {}
        self._lines_left = 0
        self._variables: dict[str, dict[str, set[str]]] | None = None

    def _copy_global(self, name: str, value: Any, namespace: Namespace) -> None:
        if is_own(value, namespace):
            tree = syntax(value.__code__)
            if tree is None or value.__closure__ or not all(map(_is_pure, ast.walk(tree))):
                raise NotCopyable
            if isinstance(tree, ast.FunctionDef) and tree.name == name:
                self.trees[name] = tree
            self.originals[name] = value
            self._define(name, value.__code__)
        elif isinstance(value, ModuleType) or callable(value):
            module = value.__name__ if isinstance(value, ModuleType) else _module_of(value)
            if module.partition(".")[0] not in PURE_MODULES:
                raise NotCopyable
            self.globals[name] = value
        else:
            self.globals[name] = copy.deepcopy(value)

    def _define(self, name: str, code: CodeType) -> None:
        original = self.originals[name]
        function = FunctionType(code, self.globals, name, copy.deepcopy(original.__defaults__))
        function.__kwdefaults__ = copy.deepcopy(original.__kwdefaults__)
        self.globals[name] = function

    def install(self, trees: Trees) -> bool:
        """Put these versions of the functions in place. Returns whether they compile."""
        for name, tree in trees.items():
            if tree is not self.installed[name]:
                self.work += 20 + self.sizes[name]
                try:
                    module = compile(
                        ast.Module([self._guarded(tree)], []), name, "exec", dont_inherit=True
                    )
                except (SyntaxError, ValueError, TypeError, SystemError):
                    return False
                self._define(name, [c for c in module.co_consts if isinstance(c, CodeType)][-1])
                self.installed[name] = tree
        return True

    def _guarded(self, node: Any) -> Any:
        """A tree with `_power` for `**`: nothing can interrupt a huge power of integers."""
        if isinstance(node, list):
            return [self._guarded(item) for item in node]
        if not isinstance(node, ast.AST):
            return node
        if node not in self._guarded_nodes:  # Mutants share most of their nodes.
            new: Any = node.__class__.__new__(node.__class__)
            vars(new).update({key: self._guarded(item) for key, item in vars(node).items()})
            if isinstance(new, ast.BinOp) and isinstance(new.op, ast.Pow):
                name = ast.copy_location(ast.Name("_power", ast.Load()), node)
                new = ast.copy_location(ast.Call(name, [new.left, new.right], []), node)
            self._guarded_nodes[node] = new
        return self._guarded_nodes[node]

    def run(self, arguments: Sequence[Any]) -> Any:
        """The plain value of one call, or `CRASHED`."""
        if time.process_time() > self.deadline:
            return CRASHED
        self._lines_left, tracer = MAX_LINES, sys.gettrace()
        copies = copy_lists(list(arguments))
        try:
            sys.settrace(self._on_call)
            try:
                value = self.globals[self.name](*copies)
            finally:
                sys.settrace(tracer)
            return plain(value)
        except (Exception, _TooLong):
            return CRASHED
        finally:
            self.work += 10 + (MAX_LINES - self._lines_left) // 2

    def observe(self, trees: Trees, cases: Sequence[Sequence[Any]]) -> dict[str, Observed]:
        """What each of the functions computes on the way, on these cases."""
        nodes: list[ast.AST] = []
        types: dict[ast.AST, set[str]] = defaultdict(set)

        def note(number: int, value: Any) -> Any:
            types[nodes[number]].add(_value_type(value))
            return value

        self.globals["_note"] = note
        variables: dict[str, dict[str, set[str]]] = defaultdict(lambda: defaultdict(set))
        self._variables = variables
        is_installed = self.install(
            {name: _instrumented(tree, nodes) for name, tree in trees.items()}
        )
        values = [self.run(arguments) if is_installed else CRASHED for arguments in cases]
        self._variables = None
        is_complete = all(value is not CRASHED for value in values)
        return {name: Observed(dict(types), dict(variables[name]), is_complete) for name in trees}

    def _on_call(self, frame: FrameType, event: str, argument: Any) -> Any:
        self.work += REMOTE_CALL_WORK if frame.f_code.co_name == "lent" else 1
        return self._on_line if frame.f_globals is self.globals else None

    def _on_line(self, frame: FrameType, event: str, argument: Any) -> Any:
        self._lines_left -= 1
        if self._lines_left % 8 == 0 and (
            self._lines_left <= 0 or any(map(_is_huge, frame.f_locals.values()))
        ):
            raise _TooLong
        if self._variables is not None:
            function = frame.f_code.co_qualname.partition(".")[0]
            for name, value in frame.f_locals.items():
                self._variables[function][name].add(_value_type(value))
        return self._on_line


class _TooLong(BaseException):
    """Not an `Exception`, so that the student's `except Exception` lets it through."""


def _power(base: Any, exponent: Any) -> Any:
    if type(base) is type(exponent) is int and base.bit_length() * exponent > MAX_SIZE:
        raise OverflowError
    return base**exponent


def _module_of(function: Any) -> str:
    return getattr(function, "__module__", None) or type(function).__module__


def _is_pure(node: ast.AST) -> bool:
    match node:
        case ast.Name(id=name) | ast.Attribute(attr=name):
            return name not in IMPURE_NAMES
        case ast.Import(names=names):
            return all(alias.name.partition(".")[0] in PURE_MODULES for alias in names)
        case ast.ImportFrom(module=module):
            return (module or "").partition(".")[0] in PURE_MODULES
    return True


def _is_huge(value: Any) -> bool:
    """Whether a value, or the item that was last added to it, has outgrown any example."""
    for _ in range(MAX_DEPTH):
        if type(value) is not list or not value:
            return type(value) is int and value.bit_length() > MAX_SIZE
        if len(value) > MAX_SIZE:
            break
        value = value[-1]
    return True


def _value_type(value: Any) -> str:
    if isinstance(value, int | np.integer):
        return "integer"
    if isinstance(value, float | np.number | np.bool_):
        return "number"
    if isinstance(value, np.ndarray | list | tuple):
        return "array" if isinstance(value, np.ndarray) else "list"
    return "callable" if callable(value) or isinstance(value, ModuleType) else "other"


def _instrumented(node: Any, nodes: list[ast.AST]) -> Any:
    """A copy of a tree in which each expression passes its number and value to `_note`."""
    if isinstance(node, list):
        return [_instrumented(item, nodes) for item in node]
    if not isinstance(node, ast.AST) or isinstance(node, ast.JoinedStr | ast.pattern):
        return node
    fields = {field: _instrumented(value, nodes) for field, value in ast.iter_fields(node)}
    new: Any = ast.copy_location(type(node)(**fields), node)
    if not is_value(node):
        return new
    nodes.append(node)
    note, number = ast.Name("_note", ast.Load()), ast.Constant(len(nodes) - 1)
    call = ast.Call(ast.copy_location(note, node), [ast.copy_location(number, node), new], [])
    return ast.copy_location(call, node)
