"""Code that fails here, but is right for another version of Python or NumPy."""

import ast
import inspect
import re
import sys
from collections.abc import Iterator
from contextlib import suppress
from functools import cache
from importlib import import_module
from importlib.util import find_spec
from pathlib import Path

from svmlib.course.repair.statements import parse

LAZY_ANNOTATIONS = (3, 14)  # PEP 649
MAX_FIELDS = 50  # Of one f-string.
# Names that NumPy added, or removed with no word in the error, since version 1.26.
NUMPY_NAMES = frozenset(
    {"trapz", "in1d", "row_stack", "product", "cumproduct", "math", "fix"}
    | {"matvec", "vecmat", "unstack", "cumulative_sum", "cumulative_prod"}
)
# The errors of code that an older NumPy ran.
NUMPY_CHANGES = re.compile(
    r"NumPy \d|deprecated|was removed|only 0-dimensional arrays|an array element with a sequence"
    r"|no attribute '(ptp|itemset|newbyteorder|tostring)'"
)
# The errors of code that uses what a later Python may have added. We know math's names.
PYTHON_ADDITIONS = re.compile(
    r"(module|type object) '(?!math'|numpy)[\w.]+' has no attribute|cannot import name"
    r"|takes no keyword|unhashable type: 'slice'|Fraction.__format__"
)
# Newer syntax, and older syntax that can stand in its place.
_REWRITES = {
    r"(?m)^([ \t]*)type +(\w+) *(\[.{0,200}?\])? *=": r"\1\2 =",  # PEP 695
    r"\b((?:def|class) +\w+) *\[ *[*\w].{0,200}?\] *(?=[(:])": r"\1",  # PEP 695
    r"""(?<![\w'"])t(?=["'])""": "f",  # PEP 750
    r"(?m)^([ \t]*except\*? +)([\w.]+(?: *, *[\w.]+)+) *:": r"\1(\2):",  # PEP 758
}
# The first innermost field of an f-string. Since PEP 701 it may hold any expression.
_FIELD = re.compile(r"""((?<!\w)(?i:r?fr?)["'](?:"{2}|'{2})?\n?.{0,200}?)\{([^{}]{1,500})\}""")


def has_newer_syntax(source: str) -> bool:
    """Whether a later Python could read this cell, which this one cannot."""
    return not parse(_in_older_syntax(source)).error


def name_from_other_version(tree: ast.AST, imports: str) -> str:
    """A name in it that needs another version, or "". `imports` is the notebook's code."""
    modules = {"np": "numpy"} | {
        alias: module for module, alias in re.findall(r"\bimport +(\w+) +as +(\w+)", imports)
    }
    starred = re.findall(r"\bfrom +(\w+) +import +\*", imports)
    for module, name in _names_used(tree, starred):
        if _is_in_other_version(module := modules.get(module, module), name):
            return f"{module}.{name}"
    return ""


def is_newer(saved_on: str) -> bool:
    """Whether a notebook was saved with a later Python than this one."""
    return _version(saved_on) > sys.version_info[:2]


def _version(text: str) -> tuple[int, ...]:
    return tuple(map(int, re.findall(r"\d{1,4}", text)[:2]))


def may_defer_annotations(statement: ast.stmt, saved_on: str) -> bool:
    """Whether the code has annotations, which only the student's Python may leave unevaluated."""
    if sys.version_info >= LAZY_ANNOTATIONS or () < _version(saved_on) < LAZY_ANNOTATIONS:
        return False
    nodes = ast.walk(statement)
    return any(
        getattr(node, "annotation", None) or getattr(node, "returns", None) for node in nodes
    )


def _in_older_syntax(source: str) -> str:
    for newer, older in _REWRITES.items():
        source = re.sub(newer, older, source)
    for _ in range(MAX_FIELDS):
        source, before = (
            _FIELD.sub(lambda m: f"{m[1]}0" if _is_field(m[2]) else m[0], source),
            source,
        )
        if source == before:
            break
    return source


def _is_field(text: str) -> bool:
    ends = [mark.start() for mark in re.finditer(r"[=!:]|\Z", text)]
    return any(text[:end].strip() and not parse(f"_ = ({text[:end]}\n)").error for end in ends)


def _names_used(tree: ast.AST, starred: list[str]) -> Iterator[tuple[str, str]]:
    """Pairs that may be a module and a name in it, or a keyword argument as `name(keyword=)`."""
    for node in ast.walk(tree):
        match node:
            case ast.ImportFrom(module=str(module), names=names):
                yield from ((module, alias.name) for alias in names)
            case ast.Attribute(value=value, attr=name):
                if isinstance(value, ast.Name | ast.Attribute):
                    yield ast.unparse(value), name
                if name == "is_integer":
                    yield "int", name
            case ast.Call(func=ast.Attribute(value=ast.Name(id=module), attr=name), keywords=given):
                yield from ((module, f"{name}({keyword.arg}=)") for keyword in given)
            case ast.Name(id=name, ctx=ast.Load()):
                yield from ((module, name) for module in starred)


def _is_in_other_version(module: str, name: str) -> bool:
    if module == "int":
        return name == "is_integer" and not hasattr(int, name)
    if module != "numpy" or "(" in name:
        # A missing module is flagged when the code runs. Some built-ins have no signature.
        with suppress(ImportError, TypeError, ValueError):
            if name in _names_by_version(module):
                function, _, keyword = name.removesuffix("=)").partition("(")
                if not hasattr(here := import_module(module), function):
                    return True
                if keyword:
                    return keyword not in inspect.signature(getattr(here, function)).parameters
        return False
    try:
        return name not in dir(numpy := import_module("numpy")) and not getattr(numpy, name)
    except AttributeError as error:
        return name in NUMPY_NAMES or "NumPy" in str(error)


@cache
def _names_by_version(module: str) -> frozenset[str]:
    """The names that a standard module has in some versions only, by the typeshed in jedi."""
    jedi = find_spec("jedi")
    if module.partition(".")[0] not in sys.stdlib_module_names or not (jedi and jedi.origin):
        return frozenset()
    path = Path(jedi.origin).parent.joinpath("third_party/typeshed/stdlib", *module.split("."))
    stubs = [stub for stub in (path.with_suffix(".pyi"), path / "__init__.pyi") if stub.is_file()]
    text = "".join(stub.read_text(encoding="utf-8") for stub in stubs)
    blocks = re.findall(r"(?m)^(?:el)?if sys\.version_info.*((?:\n(?:[ \t].*|else:)?$)*)", text)
    names = re.findall(r"(?m)^    (?:def |class )?(\w+)[(:\[ ]| as (\w+)", "".join(blocks))
    functions = re.findall(r"def (\w+)\(((?s:.*?))\) ->", "".join(blocks))
    keywords = [f"{f}({word}=)" for f, given in functions for word in re.findall(r"(\w+):", given)]
    return frozenset([*(defined or imported for defined, imported in names), *keywords])
