"""A code cell as top-level statements, each with the names that it binds and uses."""

import ast
import re
import threading
import warnings
from dataclasses import dataclass
from functools import cached_property, lru_cache

FILENAME = "<hand-in>"
FUNCTIONS = (ast.FunctionDef, ast.AsyncFunctionDef)
COMPREHENSIONS = (ast.ListComp, ast.SetComp, ast.DictComp, ast.GeneratorExp)
SCOPES = (*FUNCTIONS, ast.Lambda, ast.ClassDef, *COMPREHENSIONS)
LEAVES = (ast.Constant, ast.operator, ast.cmpop, ast.expr_context)
BAD_CODE = (SyntaxError, ValueError, RecursionError, MemoryError)

# These magics only measure or hide what their code does. `%%capture name` does more.
_WRAPPERS = re.compile(
    r"\A\s*%%((time|timeit|prun)\b.*|capture( +--\S+)* *$)|^%time +", re.MULTILINE
)
_PYLAB = re.compile(r"^%pylab\b.*", re.MULTILINE)
_SHELL = re.compile(r"get_ipython\(\)\.(system\(|run_line_magic\('(pip|conda|mamba|uv)')")
_LOADS_CODE = re.compile(
    r"get_ipython\(\)\.run_\w+_magic\('(run|writefile)'|sys\.path\b|from __future__ "
)
# Python 3.11 can fail when two threads build syntax trees at once.
_PARSING = threading.Lock()

warnings.filterwarnings("ignore", module=FILENAME)


@dataclass(frozen=True)
class Statement:
    index: int
    node: ast.stmt
    binds: frozenset[str]
    changes: frozenset[str]  # `a` in `a.b = 1` and `a[0] = 1`
    calls: frozenset[str]  # `a` in `a()` and `a.b()`
    uses: frozenset[str]
    is_import: bool
    is_definition: bool
    is_blank: bool  # A function that has yet to be written.

    @cached_property
    def text(self) -> str:
        """Normalised: two statements with the same text do the same."""
        return ast.unparse(self.node)

    @property
    def is_shell_command(self) -> bool:
        return not self.is_definition and bool(_SHELL.match(self.text))

    @property
    def may_bind_anything(self) -> bool:
        return not self.is_definition and ("*" in self.binds or bool(_LOADS_CODE.match(self.text)))


@dataclass(frozen=True)
class Code:
    python: str  # The cell with IPython's own syntax translated.
    statements: tuple[Statement, ...] = ()
    imports: tuple[str, ...] = ()
    error: str = ""
    is_finished: bool = False  # It ends with a function's last `return` or `raise`.

    @cached_property
    def stands_alone(self) -> bool:
        """False for half of a function."""
        tree = ast.Module([statement.node for statement in self.statements], [])
        try:
            with _PARSING:
                compile(tree, FILENAME, "exec", ast.PyCF_ALLOW_TOP_LEVEL_AWAIT)
        except BAD_CODE:
            return False
        return not self.error


@lru_cache(maxsize=256)
def parse(source: str) -> Code:
    python = source
    try:
        with _PARSING:
            try:
                tree = ast.parse(python, FILENAME)
            except SyntaxError:
                python = _translate(source)
                tree = ast.parse(python, FILENAME)
        statements = tuple(_statement(index, node) for index, node in enumerate(tree.body))
    except BAD_CODE as error:
        return Code(python, error=_describe(error))
    last = tree.body[-1] if tree.body else None
    finished = isinstance(last, FUNCTIONS) and isinstance(last.body[-1], ast.Return | ast.Raise)
    imports = _imports(tree) if "import" in python else ()
    return Code(python, statements, imports, "", finished)


def _translate(source: str) -> str:
    from IPython.core.inputtransformer2 import TransformerManager

    try:
        plain = _PYLAB.sub("from pylab import *", _WRAPPERS.sub("", source))
        return str(TransformerManager().transform_cell(plain))
    except Exception:  # IPython's tokenising fails in many ways on broken code.
        return source


def _describe(error: Exception) -> str:
    if isinstance(error, SyntaxError):
        return f"{type(error).__name__} in line {error.lineno or 1}: {error.msg}"
    return f"{type(error).__name__}: {error}"


def _imports(tree: ast.Module) -> tuple[str, ...]:
    """Modules that the code may import. Some names after `from x import` are not modules."""
    found = []
    for node in ast.walk(tree):
        if isinstance(node, ast.Import):
            found += [alias.name for alias in node.names]
        elif isinstance(node, ast.ImportFrom) and node.module:
            found += [node.module, *(f"{node.module}.{alias.name}" for alias in node.names)]
    return tuple(found)


def _statement(index: int, node: ast.stmt) -> Statement:
    uses, binds = _names(node)
    is_definition = isinstance(node, (*FUNCTIONS, ast.ClassDef))
    parts = [] if is_definition else list(ast.walk(node))
    stores = [p for p in parts if isinstance(p, ast.Attribute | ast.Subscript)]
    return Statement(
        index,
        node,
        binds=frozenset(binds),
        changes=frozenset(_root(p) for p in stores if not isinstance(p.ctx, ast.Load)),
        calls=frozenset(_root(p) for p in parts if isinstance(p, ast.Call)),
        uses=frozenset(uses),
        is_import=isinstance(node, ast.Import | ast.ImportFrom),
        is_definition=is_definition,
        is_blank=isinstance(node, FUNCTIONS) and all(map(_is_filler, node.body)),
    )


def _is_filler(node: ast.stmt) -> bool:
    if isinstance(node, ast.Raise):
        return node.exc is not None and _root(node.exc) == "NotImplementedError"
    return isinstance(node, ast.Pass) or (
        isinstance(node, ast.Expr) and isinstance(node.value, ast.Constant)
    )


def _root(node: ast.expr) -> str:
    while isinstance(node, ast.Attribute | ast.Subscript | ast.Call):
        node = node.func if isinstance(node, ast.Call) else node.value
    return node.id if isinstance(node, ast.Name) else ""


def _names(node: ast.AST) -> tuple[set[str], set[str]]:
    """The names that a node reads from the scope around it, and those that it binds there."""
    reads: set[str] = set()
    binds: set[str] = set()
    _collect(node, reads, binds)
    return reads, binds


def _collect(node: ast.AST, reads: set[str], binds: set[str]) -> None:
    if isinstance(node, ast.Name):
        (reads if isinstance(node.ctx, ast.Load) else binds).add(node.id)
        return
    if isinstance(node, LEAVES):
        return
    is_scope = isinstance(node, SCOPES)
    read_inside, bound_inside = (set(), set()) if is_scope else (reads, binds)
    for child in ast.iter_child_nodes(node):
        _collect(child, read_inside, bound_inside)
    if not (is_scope or isinstance(node, ast.stmt | ast.arg | ast.alias)):
        return
    match node:
        case ast.alias(name=name, asname=asname):
            binds.add(asname or name.partition(".")[0])
        case ast.arg(arg=name):
            binds.add(name)
        case ast.AugAssign(target=ast.Name(id=name)):
            reads.add(name)
        case ast.Global(names=names):
            reads |= {f"global {name}" for name in names}
        case ast.ClassDef():
            reads |= read_inside
        case ast.FunctionDef() | ast.AsyncFunctionDef() | ast.Lambda():
            reads |= {name.removeprefix("global ") for name in read_inside - bound_inside}
            _collect(node.args, reads, set())
        case ast.ListComp() | ast.SetComp() | ast.DictComp() | ast.GeneratorExp():
            reads |= read_inside - bound_inside
            _collect(node.generators[0].iter, reads, set())
    if isinstance(node, (*FUNCTIONS, ast.ClassDef)):
        binds.add(node.name)
