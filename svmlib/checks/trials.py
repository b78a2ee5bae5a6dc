"""Runs a student's function on the visible examples, on hidden cases, or through a judge."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from svmlib.checks.answers import Answer, Arguments, StudentCode
from svmlib.checks.calling import LIBRARIES, Call, Function, call
from svmlib.checks.catalogue import Exercise, exercises
from svmlib.checks.localisation import Location, Search
from svmlib.checks.results import Flaw
from svmlib.checks.values import close, leaves

Case = tuple[Arguments, Any]  # With the plain value that they should give.
PERTURBATION = 1e-10


@dataclass(frozen=True)
class Trial:
    call: Call
    expected: Any
    passed: bool


@dataclass(frozen=True)
class Candidate:
    """A student's answer to an exercise, ready to be tried."""

    exercise: Exercise
    code: StudentCode
    answer: Answer

    def on_cases(self, cases: Sequence[Case]) -> list[Trial]:
        calls = self.code.call(self.answer, [arguments for arguments, _ in cases])
        tolerance = self.exercise.tolerance
        return [
            Trial(made, expected, made.is_clean and close(made.value, expected, tolerance))
            for made, (_, expected) in zip(calls, cases, strict=False)
        ]

    def examples(self) -> list[Case]:
        return [([*each.arguments().values()], each.expected) for each in self.exercise.examples]

    def run_judge(self, judge: Function) -> Trial:
        """A judge calls the function as it likes, and raises `Flaw` if it is not satisfied."""
        unwatched, printed = Answer(self.answer.name, LIBRARIES, self.answer.lent), []

        def function(*arguments: Any) -> Any:
            calls = self.code.call(unwatched, [arguments], raw=True)
            if not calls:
                raise NotImplementedError
            printed.append(calls[0].printed)
            if calls[0].error:
                raise calls[0].error.exception()
            if calls[0].value is None:
                raise Flaw("no-return")
            return calls[0].value

        error = call(judge, [function], LIBRARIES, {}, raw=True).error
        return Trial(Call(error=error, printed="".join(printed)), None, error is None)

    def locate(self, budget: int) -> Location:
        """The lines to blame for the failing examples."""
        exercise = self.exercise
        arguments, expected = zip(*self.examples(), strict=True)
        known_wrong = [
            [None if isinstance(mark, dict) else mark for mark in marks]
            for marks in exercise.fingerprints.values()
        ]
        search = Search(
            arguments, expected, known_wrong, exercise.tolerance, [*exercises()], budget
        )
        return self.code.locate(self.answer, search)

    def knows_only_examples(self) -> bool:
        """Whether a tiny change to each float breaks half the examples, as no formula would."""
        moved = [
            (_perturbed(arguments), expected)
            for arguments, expected in self.examples()
            if any(isinstance(leaf, float) and leaf for leaf in leaves(arguments))
        ]
        trials = self.on_cases(moved)
        broken = sum(not close(trial.call.value, trial.expected, 1e-5) for trial in trials)
        return broken >= max(2, len(moved) / 2)


def _perturbed(value: Any) -> Any:
    if isinstance(value, list):
        return [_perturbed(item) for item in value]
    return value * (1 + PERTURBATION) if isinstance(value, float) else value
