"""Hidden tests: seeded inputs, a reference to compare with, and right versions of helpers."""

import builtins
import random
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from types import FunctionType
from typing import Any, Self

from svmlib.checks.calling import Call, Failure, Function
from svmlib.checks.catalogue import exercises
from svmlib.checks.trials import Candidate, Case, Trial
from svmlib.checks.values import plain


class Draw(random.Random):
    """Seeded inputs, in the plain lists that students are promised."""

    def number(self, size: float = 3.0) -> float:
        return self.uniform(-size, size)

    def vector(self, length: int, size: float = 3.0) -> list[float]:
        return [self.number(size) for _ in range(length)]

    def points(self, count: int, features: int, size: float = 3.0) -> list[list[float]]:
        return [self.vector(features, size) for _ in range(count)]

    def label(self) -> int:
        return self.choice((-1, 1))

    def labels(self, count: int) -> list[int]:
        return [self.label() for _ in range(count)]


@dataclass(frozen=True)
class Hidden:
    """A `solution` with its `cases`, or a `judge`.

    `cases` groups tuples of arguments under words that a student may read, such as "points with
    one feature". `helpers` are right versions of earlier answers. `wrong` has the wrong
    functions that earn credit, each with the id of its mistake.
    """

    solution: Function | None = None
    cases: Mapping[str, Sequence[Sequence[Any]]] = field(default_factory=dict)
    judge: Function | None = None
    helpers: Sequence[Function] = ()
    wrong: Sequence[tuple[str, Function]] = ()
    solved_cases: list[tuple[str, Case]] = field(default_factory=list, init=False)
    # What each of `wrong` gives, worked out for the first student who needs it.
    wrong_calls: dict[Function, list[Call]] = field(default_factory=dict, init=False)

    def __post_init__(self) -> None:
        if not (self.judge or (self.solution and any(self.cases.values()))):
            raise ValueError("Hidden tests need a solution with cases, or a judge.")
        if self.solution:
            self.solved_cases.extend(
                (about, (arguments, plain(self.solution(*arguments))))
                for about, inputs in self.cases.items()
                for arguments in inputs
            )

    @classmethod
    def built_by(cls, build: Callable[[Draw], Mapping[str, Any]], seed: str) -> Self:
        if _runs_in_source(seed):
            return cls(**{"solution": build.__globals__.get(seed), **build(Draw(seed))})
        # Globals of its own keep a student's `sum = 0` or `np = None` away from the hidden code.
        apart = FunctionType(build.__code__, {"__name__": "hidden", "__builtins__": builtins})
        return cls(**apart(Draw(seed)))

    def first_failure(self, candidate: Candidate) -> tuple[str, Trial] | None:
        """The first trial that fails, and the words for its kind of input."""
        return next((pair for pair in self._trials(candidate) if not pair[1].passed), None)

    def _trials(self, candidate: Candidate) -> Iterator[tuple[str, Trial]]:
        if self.solved_cases:
            kinds, cases = zip(*self.solved_cases, strict=True)
            missing = Trial(Call(error=Failure("NameError")), None, False)
            yield from zip(kinds, candidate.on_cases(cases) or [missing], strict=False)
        if self.judge:
            yield "other data", candidate.run_judge(self.judge)


def _runs_in_source(name: str) -> bool:
    """Whether this is the instructor's own notebook, whose answer cells are the solutions."""
    exercise, folder = exercises().get(name), Path.cwd()
    if exercise is None or folder.name != exercise.assignment:
        return False
    return folder.with_name(f"{folder.name}.py").is_file()
