"""Fault localisation: the lines at which a small edit makes a function pass every example."""

import ast
import gc
import linecache
import math
import time
import warnings
from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, replace
from itertools import takewhile, zip_longest
from typing import Any, NamedTuple

import numpy as np

from svmlib.checks.edits import Edit, edits
from svmlib.checks.mutants import CRASHED, Sandbox, Trees
from svmlib.checks.reading import Namespace, Place
from svmlib.checks.values import alike, close, leaves
from svmlib.time_limit import OutOfTime, run_within

# Budgets are counted in nodes compiled and lines run, so that every machine finds the same.
FULL_BUDGET, SMALL_BUDGET = 900_000, 80_000
CPU_SECONDS = 0.75  # Ends the search sooner on a slow machine, so a check takes under a second.
MAX_SECONDS = 3  # Ends a mutant that is stuck within one line.
MAX_PLACES = 3
# A rarer edit is trusted only if it puts more bits right: few can come right by luck.
BITS_FOR_COST = {2: 0, 3: 5, 4: 12, 5: 16}
BITS_FOR_TWO_EDITS, BITS_OF_FRACTION = 20, 16
SECOND_EDIT_COST = 3


@dataclass(frozen=True)
class Search:
    """What to look for. `known_wrong` has the values that each named mistake gives."""

    arguments: Sequence[Sequence[Any]]
    expected: Sequence[Any]
    known_wrong: Sequence[Sequence[Any]]
    tolerance: float
    trusted: Collection[str]  # Functions that have checks of their own.
    budget: int


class Suspect(NamedTuple):
    place: Place
    kind: str  # One of `edits.kinds()`, or empty if edits of several kinds fit.


@dataclass(frozen=True)
class Location:
    suspects: Sequence[Suspect] = ()
    evidence: str = ""  # One of `EVIDENCE`.


EVIDENCE = ("one-edit", "two-edits", "only-line")


class _Mutation(NamedTuple):
    function: str
    edit: Edit


class _Mutant(NamedTuple):
    trees: Trees
    mutations: tuple[_Mutation, ...]

    @property
    def cost(self) -> int:
        return sum(mutation.edit.cost for mutation in self.mutations)

    def then(self, mutation: _Mutation) -> "_Mutant":
        tree = mutation.edit.applied_to(self.trees[mutation.function])
        return _Mutant({**self.trees, mutation.function: tree}, (*self.mutations, mutation))


def locate(name: str, namespace: Namespace, search: Search) -> Location:
    """Where the function `name` goes wrong, as far as the examples can tell."""
    with warnings.catch_warnings(action="ignore"), np.errstate(all="ignore"), _gc_paused():
        try:
            return run_within(MAX_SECONDS, lambda: _Searcher(name, namespace, search).locate())
        except (Exception, OutOfTime):  # Code that cannot be copied or edited just gets no line.
            return Location()


@contextmanager
def _gc_paused() -> Iterator[None]:
    """No garbage collection: scanning the mutants' trees is slow, and can overrun the deadline."""
    was_enabled = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if was_enabled:
            gc.enable()


class _Searcher:
    def __init__(self, name: str, namespace: Namespace, search: Search) -> None:
        self.search, self.started = search, time.process_time()
        self.sandbox = sandbox = Sandbox(name, namespace, deadline=self.started + CPU_SECONDS)
        own = {n: t for n, t in sandbox.trees.items() if n == name or n not in search.trusted}
        self.start = _Mutant(own, ())
        self.values, work = [], []
        for arguments in search.arguments:
            before = sandbox.work
            self.values.append(sandbox.run(arguments))
            work.append(sandbox.work - before)
        self.failing = [i for i, value in enumerate(self.values) if not self._is_right(i, value)]
        self.failing.sort(key=lambda index: work[index] // 200)  # Mutants meet a short one first.
        self.bits = sum(_bits(self.values[i], search.expected[i]) for i in self.failing)
        self.order = self.failing + [i for i in range(len(self.values)) if i not in self.failing]
        self.near_misses: list[tuple[float, _Mutant]] = []
        self.effects: list[tuple[float, _Mutant]] = []  # On the first failing example.

    def locate(self) -> Location:
        if not self.failing:
            return Location()
        trusted_cost = max(cost for cost, needed in BITS_FOR_COST.items() if self.bits >= needed)
        if repairs := self._repairs(self._mutants(self.start, trusted_cost + 1), share=0.7):
            is_chance = repairs[0].cost > trusted_cost
            return Location() if is_chance else self._location(repairs, "one-edit")
        if self.bits >= BITS_FOR_TWO_EDITS and len(self.failing) > 1:
            if repairs := self._repairs(self._complementary_pairs(), share=0.85):
                return self._location(repairs, "two-edits")
            for _, first in sorted(self.near_misses, key=lambda pair: -pair[0]):
                if self._is_over_budget(1):
                    break
                if repairs := self._repairs(self._mutants(first, SECOND_EDIT_COST), share=1):
                    return self._location(repairs, "two-edits")
        return self._only_line()

    def _is_right(self, index: int, value: Any) -> bool:
        return close(value, self.search.expected[index], self.search.tolerance)

    def _is_over_budget(self, share: float) -> bool:
        is_late = time.process_time() - self.started > share * CPU_SECONDS
        return is_late or self.sandbox.work > share * self.search.budget

    def _repairs(self, mutants: Iterable[_Mutant], share: float) -> list[_Mutant]:
        """The first mutant that passes every example, and the others that cost at most one more."""
        found: list[_Mutant] = []
        for mutant in mutants:
            if self._is_over_budget(1 if found else share) or (
                found and mutant.cost > found[0].cost + 1
            ):
                break
            if self.sandbox.install(mutant.trees) and self._passes(mutant):
                found.append(mutant)
        return found

    def _mutants(self, parent: _Mutant, max_cost: int) -> Iterator[_Mutant]:
        """Each edit of `parent`, cheapest first."""
        cases = [self.search.arguments[index] for index in self.failing]
        observed = self.sandbox.observe(parent.trees, cases)
        words = sorted({w for w in leaves([*self.search.expected]) if isinstance(w, str)})
        possible = (
            _Mutation(name, edit)
            for name, tree in parent.trees.items()
            for edit in edits(tree, replace(observed[name], words=words), max_cost)
            if edit.cost <= max_cost
        )
        mutations = list(takewhile(lambda _: not self._is_over_budget(1), possible))
        self.sandbox.work += 40 * sum(self.sandbox.sizes[name] for name in parent.trees)
        return map(parent.then, sorted(mutations, key=lambda mutation: mutation.edit.cost))

    def _complementary_pairs(self) -> Iterator[_Mutant]:
        """Two edits whose effects on one result add up, or multiply, to what it lacks."""
        index = self.failing[0]
        before, wanted = _checksum(self.values[index]), _checksum(self.search.expected[index])
        by_effect = defaultdict(list)
        for after, mutant in self.effects:
            by_effect[f"{after:.9g}"].append(mutant)
        pairs = [
            (first, second)
            for after, first in self.effects
            for needed in (before + wanted - after, before * wanted / (after or math.nan))
            for second in by_effect[f"{needed:.9g}"][:20]
            if first.cost <= second.cost and _are_apart(*first.mutations, *second.mutations)
        ]
        pairs.sort(key=lambda pair: pair[0].cost + pair[1].cost)
        return (first.then(*second.mutations) for first, second in pairs)

    def _passes(self, mutant: _Mutant) -> bool:
        """Stops at the first wrong value, and keeps a first edit that may be half of a repair."""
        for count, index in enumerate(self.order):
            value = self.sandbox.run(self.search.arguments[index])
            if not self._is_right(index, value):
                if len(mutant.mutations) == 1 and (count or value != self.values[index]):
                    self._keep(mutant, count, index, value)
                elif len(mutant.mutations) > 1:  # What stops one mutant is likely to stop the next.
                    self.order.insert(0, self.order.pop(count))
                return False
        return True

    def _keep(self, mutant: _Mutant, passed: int, index: int, value: Any) -> None:
        """Rank a mutant that failed at example `index` as the first of two edits."""
        expected, before = self.search.expected[index], self.values[index]
        if not passed and not alike(value, expected):
            return
        if not passed and math.isfinite(after := _checksum(value)):
            self.effects.append((after, mutant))
        gain = _bits(before, expected) - _bits(value, expected) if value is not CRASHED else 0
        priority = passed + 2 * (gain > 0) + 2 * (before is CRASHED)
        if any(close(value, wrong[index], 1e-5) for wrong in self.search.known_wrong):
            priority += 1 + 6 * self._is_known_mistake()
        self.near_misses.append((priority - mutant.cost, mutant))

    def _is_known_mistake(self) -> bool:
        """Whether the mutant now in place makes just one named mistake."""
        fitting = self.search.known_wrong
        for index, arguments in enumerate(self.search.arguments):
            value = self.sandbox.run(arguments)
            if not (fitting := [wrong for wrong in fitting if close(value, wrong[index], 1e-5)]):
                return False
        return True

    def _location(self, repairs: Sequence[_Mutant], evidence: str) -> Location:
        """The lines that the repairs edit, or those of the cheapest if that is too many."""
        cheapest = [mutant for mutant in repairs if mutant.cost == repairs[0].cost]
        # With few bits, repairs on many lines are a sign of luck.
        for chosen in (repairs, cheapest) if self.bits >= BITS_OF_FRACTION else (repairs,):
            by_line = defaultdict(list)
            for function, edit in (mutation for mutant in chosen for mutation in mutant.mutations):
                by_line[function, edit.line].append(edit)
            if len(by_line) <= MAX_PLACES:
                suspects = [
                    Suspect(self._place(*at), _kind(found)) for at, found in by_line.items()
                ]
                return Location(suspects, evidence)
        return Location()

    def _place(self, function: str, line: int) -> Place:
        file = self.sandbox.originals[function].__code__.co_filename
        return Place(function, file, line, linecache.getline(file, line).strip())

    def _only_line(self) -> Location:
        """The one line of a function, if it works from all of its inputs."""
        (name, tree), *helpers = self.start.trees.items()
        lines = {node.lineno for node in ast.walk(tree) if isinstance(node, ast.Name)}
        read = {node.id for node in ast.walk(tree) if isinstance(node, ast.Name)}
        if helpers or len(lines) != 1 or any(each.arg not in read for each in tree.args.args):
            return Location()
        return Location([Suspect(self._place(name, *lines), "")], "only-line")


def _kind(repairs: Sequence[Edit]) -> str:
    kinds = {edit.kind for edit in repairs if edit.cost == repairs[0].cost}
    return kinds.pop() if len(kinds) == 1 else ""


def _are_apart(first: _Mutation, second: _Mutation) -> bool:
    """Whether neither edit lies within what the other replaces."""
    steps = zip(first.edit.route, second.edit.route, strict=False)
    return first.function != second.function or any(a != b for a, b in steps)


def _checksum(value: Any) -> float:
    """One number that is linear in the numbers of a value, or nan if it holds anything else."""
    numbers = (leaf if isinstance(leaf, int | float) else math.nan for leaf in leaves(value))
    return sum(number * math.sqrt(position) for position, number in enumerate(numbers, 1))


def _bits(value: Any, expected: Any) -> int:
    """Roughly how hard it is to hit by chance the parts of `expected` that `value` misses."""
    given, wanted = list(leaves(value)), list(leaves(expected))
    missed = [b for a, b in zip_longest(given, wanted) if not close(a, b, 1e-9)]
    fractions = sum(isinstance(number, float) and number % 1 != 0 for number in missed)
    return BITS_OF_FRACTION * fractions or min(len(missed) + 1, 3) * bool(missed)
