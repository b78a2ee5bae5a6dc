"""Right helpers in place of a student's, so that one mistake is charged once."""

import inspect
from collections.abc import Collection, Iterator, Mapping
from contextlib import ExitStack, contextmanager
from typing import Any

import numpy as np

from svmlib.checks.calling import Function
from svmlib.checks.catalogue import exercises
from svmlib.checks.reading import Namespace, own_functions

ONE_POINT = {"x": 1, "z": 1, "y": 0}  # The parameters that describe one point, and their depths.


@contextmanager
def lending(lent: Mapping[str, Function], namespace: Namespace) -> Iterator[None]:
    """Swap the helpers in under their names, their aliases and as default arguments."""
    own = own_functions(namespace) if lent else {}
    lent = {name: _called_like(own.get(name), helper, name) for name, helper in lent.items()}
    right = {id(own[name]): helper for name, helper in lent.items() if name in own}
    aliases = {name: right[id(function)] for name, function in own.items() if id(function) in right}
    with ExitStack() as undo:
        for name, helper in {**aliases, **lent}.items():
            if name in namespace:
                undo.callback(namespace.update, {name: namespace[name]})
            else:
                undo.callback(namespace.pop, name, None)
            namespace[name] = helper
        for function in own.values():
            if defaults := function.__defaults__:
                undo.callback(setattr, function, "__defaults__", defaults)
                function.__defaults__ = tuple(right.get(id(value), value) for value in defaults)
            if named := function.__kwdefaults__:
                undo.callback(setattr, function, "__kwdefaults__", named)
                function.__kwdefaults__ = {key: right.get(id(v), v) for key, v in named.items()}
        yield


def may_lend(helper: str, answer: str, helper_uses: Collection[str]) -> bool:
    """Of two answers that call each other, only the later is lent the other."""
    if answer not in helper_uses:
        return True
    return [name for name in exercises() if name in (helper, answer)] == [helper, answer]


def _called_like(own: Function | None, helper: Function, name: str) -> Function:
    """The helper with the parameters of the student's own: renamed, reordered, or unused extras."""
    examples = exercises()[name].examples if name in exercises() else ()
    if not (own and examples):
        return helper
    asked, signature = list(examples[0].arguments()), inspect.signature(own)
    names = list(signature.parameters)
    if names == asked or "*" in str(signature):
        return helper
    order = asked if {*asked} <= {*names} else names[: len(asked)]

    def adapted(*arguments: Any, **named: Any) -> Any:
        given = signature.bind(*arguments, **named)
        given.apply_defaults()
        for extra in (signature.parameters[one] for one in names if one not in order):
            if given.arguments[extra.name] is not extra.default:
                raise TypeError(f"The right {name} has no parameter {extra.name}.")
        return helper(*(given.arguments[parameter] for parameter in order))

    return adapted


def in_numpy_style(helper: Function) -> Function:
    """The helper as a NumPy user writes it: it returns arrays, and broadcasts over points."""

    def styled(*arguments: Any, **named: Any) -> Any:
        given = inspect.signature(helper).bind(*arguments, **named).arguments
        depths = {name: depth for name, depth in ONE_POINT.items() if name in given}
        shapes = [np.shape(given[n])[: np.ndim(given[n]) - depth] for n, depth in depths.items()]
        if not (shape := np.broadcast_shapes(*shapes)):
            return _as_arrays(helper(**given))
        tables = {
            name: np.broadcast_to(given[name], shape + np.shape(given[name])[len(own) :])
            for name, own in zip(depths, shapes, strict=True)
        }
        points = ({name: table[at] for name, table in tables.items()} for at in np.ndindex(shape))
        values = np.array([helper(**given | point) for point in points])
        return values.reshape(shape + values.shape[1:])

    return styled


def _as_arrays(value: Any) -> Any:
    if isinstance(value, tuple):
        return tuple(map(_as_arrays, value))
    return np.array(value)[()] if isinstance(value, list | int | float) else value
