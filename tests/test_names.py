"""One name means one thing."""

import ast
from collections import defaultdict
from pathlib import Path

import svmlib

PACKAGE = Path(svmlib.__file__).parent


def test_no_two_classes_share_a_name():
    homes = defaultdict(list)
    for path in PACKAGE.rglob("*.py"):
        for node in ast.walk(ast.parse(path.read_text("utf-8"))):
            if isinstance(node, ast.ClassDef):
                homes[node.name.lstrip("_")].append(str(path.relative_to(PACKAGE)))
    assert homes["Model"] == ["models.py"]
    assert {name: paths for name, paths in homes.items() if len(paths) > 1} == {}
