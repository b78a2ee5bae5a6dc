"""The names that a statement binds and uses, and code for another Python."""

import sys

import pytest

from svmlib.course.repair.newer_python import has_newer_syntax, name_from_other_version
from svmlib.course.repair.statements import parse


@pytest.mark.parametrize(
    ("source", "binds", "uses"),
    [
        ("a, b = c", "a b", "c"),
        ("a += b", "a", "a b"),
        ("a[0] = b", "", "a b"),
        ("import a.b, c as d", "a d", ""),
        ("def f(x, y=z):\n    t = x\n    return g(t)", "f", "g z"),
        ("def f():\n    global n\n    n = 1", "f", "n"),
        ("a = [x for x in xs if p(x)]", "a", "p xs"),
        ("%%time\na = b", "a", "b"),
    ],
)
def test_names(source, binds, uses):
    (statement,) = parse(source).statements
    assert (statement.binds, statement.uses) == (set(binds.split()), set(uses.split()))


NEWER = [
    ('f"{", ".join(x)}"', 12),
    ('print(f"{d["a"]:.2f} and {d["b"]!r:>{n}}")', 12),
    ("f\"{'\\n'.join(x)}\"", 12),
    ('f"{x +\n 1}"', 12),
    ('f"{f"{x}"}"', 12),
    ("type Vector = list[float]", 12),
    ("def f[T: (int, float)](x: T) -> list[T]:\n    return [x]", 12),
    ("class Box[T]:\n    pass", 12),
    ("math.sumprod(a, b)", 12),
    ("import itertools as it\nit.batched(a, 2)", 12),
    ("from itertools import batched", 12),
    ("from math import *\nsumprod(a, b)", 12),
    ("from typing import override", 12),
    ("math.fma(1, 2, 3)", 13),
    ("copy.replace(a)", 13),
    ("try:\n    pass\nexcept A, B:\n    pass", 14),
]


def needs_other_version(source, imports=""):
    if (code := parse(source)).error:
        return "newer syntax" * has_newer_syntax(source)
    return "".join(name_from_other_version(s.node, imports + source) for s in code.statements)


@pytest.mark.parametrize(("source", "minor"), NEWER)
def test_newer_code_is_known_as_such(source, minor):
    assert bool(needs_other_version(source)) is (sys.version_info < (3, minor))


def test_a_name_that_numpy_removed_is_known_as_such():
    assert needs_other_version("n.float_(1)", "import numpy as n\n") == "numpy.float_"


@pytest.mark.parametrize(
    "source",
    [
        *("math.sqroot(4)", "np.dott(a, b)", "from math import sumprd", "np.dot(a, b)"),
        *("max(0, x", 'f"{x"', 'f"{x +}"', 'f"{}"', "def f[x]:\n    pass", "print 'a'"),
        'f"{", ".join(x)}"\nmax(0,',
    ],
)
def test_an_ordinary_slip_is_not(source):
    assert needs_other_version(source) == ""
