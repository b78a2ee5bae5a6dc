"""Which mistake explains a failed trial."""

import math
import re
from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace
from enum import Enum, auto
from typing import Any, Self

from svmlib.checks.calling import Failure
from svmlib.checks.catalogue import Exercise
from svmlib.checks.localisation import Location
from svmlib.checks.reading import Reading
from svmlib.checks.results import Mistake
from svmlib.checks.trials import Candidate, Trial
from svmlib.checks.values import agree_in_float32, alike, close, leaves, plain

FINGERPRINT_TOLERANCE = 1e-5  # Fingerprints are written to six digits.
NEAR_MISS = 1e-3
# The words of a TypeError that give its cause away.
TYPE_ERRORS = {
    "lists-as-arrays": r"^(?!.*\^).*(operand type.*'list'|multiply sequence|concatenate list)",
    "whole-number-array": r"Cannot cast ufunc",
    "not-called": r"(operand type|between instances of).*'function'",
    "missing-times": r"^'(int|float|numpy\.\w+\d)' object is not callable",
}
# These say what is wrong with the result, and leave open which line is to blame.
SYMPTOMS = {"wrong-shape", "not-a-number", "near-miss", "no-return", "not-set-yet", "uses-global"}
# The kinds of edit that mend a slip of the pen rather than a misunderstanding.
TYPOS = ("sign", "name", "order", "index")


class Certainty(Enum):
    SURE = auto()
    LIKELY = auto()  # It fits every example, but they are few or give only labels.
    POSSIBLE = auto()  # Many other slips look the same.


@dataclass(frozen=True)
class Diagnosis:
    mistake: Mistake | None = None
    certainty: Certainty = Certainty.SURE
    repaired_by: Collection[str] = ()  # The kinds of edit that would bear a possible one out.

    @property
    def needs_line(self) -> bool:
        is_possible = self.certainty is Certainty.POSSIBLE
        return self.mistake is None or is_possible or self.mistake.id in SYMPTOMS

    def given(self, location: Location) -> Self:
        """This diagnosis, confirmed, doubted or withdrawn if an edit of the code repairs it."""
        if self.certainty is Certainty.SURE or location.evidence != "one-edit":
            return self
        kind = location.suspects[0].kind
        if self.certainty is Certainty.LIKELY:
            return replace(self, certainty=Certainty.POSSIBLE) if kind in TYPOS else self
        return type(self)(self.mistake if kind in self.repaired_by else None)


def diagnose(candidate: Candidate, failed: Trial, examples: Sequence[Trial]) -> Diagnosis:
    """The likeliest cause of `failed`, given how the function did on all the visible examples."""
    exercise = candidate.exercise
    if mistake := _broken_rule(exercise, failed):
        return Diagnosis(mistake)
    reading = candidate.code.read(candidate.answer)
    if mistake := _stray_global(exercise, reading):
        return Diagnosis(mistake)
    if mistake := _same_on_every_example(exercise, examples):
        given = [trial.call.value for trial in examples]
        if len(set(map(repr, leaves(given)))) > 1:
            is_sure = sum(map(_is_distinctive, examples)) > 2
            return Diagnosis(mistake, Certainty.SURE if is_sure else Certainty.LIKELY)
        if not reading.slip:  # Many slips give one number throughout, such as 0.
            return Diagnosis(mistake, Certainty.POSSIBLE, ("number", "step"))
    if mistake := _cause_of_crash(exercise, reading, failed.call.error):
        is_sure = mistake.id != "lists-as-arrays"  # A list may just be in a number's place.
        return Diagnosis(mistake, Certainty.SURE if is_sure else Certainty.POSSIBLE, ("array",))
    mistake = (
        (exercise.mistake(reading.slip) if reading.slip else None)
        or _cause_on_retry(candidate, failed, examples)
        or (None if failed.call.error else _cause_in_value(exercise, failed, examples))
    )
    if mistake:
        return Diagnosis(mistake)
    wrong = [index for index, trial in enumerate(examples) if not trial.passed]
    if mistake := _same_distinctive_values(exercise, examples, wrong):
        return Diagnosis(mistake, Certainty.LIKELY)
    # A second mistake may show only in the later examples.
    early = [index for index in range(len(examples)) if index not in wrong[2:]]
    return Diagnosis(_same_distinctive_values(exercise, examples, early), Certainty.POSSIBLE)


def is_listed_value(exercise: Exercise, index: int, trial: Trial) -> bool:
    """Whether an example gave, in silence, just what a named mistake gives for it."""
    listed = (fingerprint[index] for fingerprint in exercise.fingerprints.values())
    is_near_miss = close(trial.call.value, trial.expected, NEAR_MISS)  # It is shown to more digits.
    is_silent = trial.call.is_clean and not trial.call.printed and not is_near_miss
    return is_silent and any(close(trial.call.value, value, 1e-6) for value in listed)


def _broken_rule(exercise: Exercise, failed: Trial) -> Mistake | None:
    call, error = failed.call, failed.call.error
    if call.borrowed:
        return exercise.mistake("borrowed", library=call.borrowed)
    if error and call.was_stopped and error.kind != "SystemExit":
        return exercise.mistake("never-finishes")
    if error and error.flaw:
        prints = error.flaw == "no-return" and call.printed
        return exercise.mistake("prints" if prints else error.flaw)
    if error is None and call.value is None:
        return exercise.mistake("prints" if call.printed else "no-return")
    return None if call.changed is None else exercise.mistake("changes-input")


def _matches(trial: Trial, listed: Any) -> bool:
    if isinstance(listed, dict):
        return trial.call.error is not None and trial.call.error.name == listed["raises"]
    return close(trial.call.value, listed, FINGERPRINT_TOLERANCE)


def _same_on_every_example(exercise: Exercise, examples: Sequence[Trial]) -> Mistake | None:
    for id, fingerprint in exercise.fingerprints.items():
        if len(examples) == len(fingerprint) and all(map(_matches, examples, fingerprint)):
            return exercise.mistake(id)
    return None


def _same_distinctive_values(
    exercise: Exercise, examples: Sequence[Trial], indices: Sequence[int]
) -> Mistake | None:
    """The mistake that alone gives the same on these examples, if one of them is distinctive."""
    found = {
        exercise.mistake(id)
        for id, fingerprint in exercise.fingerprints.items()
        if all(_matches(examples[index], fingerprint[index]) for index in indices)
    }
    is_distinctive = any(_is_distinctive(examples[index]) for index in indices)
    return found.pop() if is_distinctive and len(found) == 1 else None


def _is_distinctive(trial: Trial) -> bool:
    """Whether a trial gave a wrong value that is no round number."""
    numbers = (leaf for leaf in leaves(trial.call.value) if isinstance(leaf, float))
    return not trial.passed and any(number % 0.5 for number in numbers)


def _cause_of_crash(exercise: Exercise, reading: Reading, error: Failure | None) -> Mistake | None:
    if error is None:
        return None
    if error.kind == "NameError":
        return exercise.mistake("unknown-name")
    if error.places and re.search(r"np\.(max|min)\(0(\.0)?,", error.places[-1].text):
        return exercise.mistake("np-max")
    if error.kind == "UnboundLocalError":
        return exercise.mistake("not-set-yet")
    if error.kind != "TypeError":
        return None
    if "argument" in error.text and not error.places and not exercise.judge:
        return exercise.mistake("signature")
    if reading.shadowed_builtins:
        return exercise.mistake("shadowed-builtin", variable=reading.shadowed_builtins[0])
    causes = (id for id, words in TYPE_ERRORS.items() if re.search(words, error.text))
    return next(map(exercise.mistake, causes), None)


def _cause_on_retry(
    candidate: Candidate, failed: Trial, examples: Sequence[Trial]
) -> Mistake | None:
    """Try the failed example again: as it was, and with 1.0 for 1 in its lists."""
    for (arguments, expected), trial in zip(candidate.examples(), examples, strict=False):
        if trial is failed and trial.call.error is None and alike(trial.call.value, expected):
            floats = [plain(item) if isinstance(item, list) else item for item in arguments]
            tries = candidate.on_cases([(arguments, expected), (floats, expected)])
            if any(
                t.call.is_clean and repr(t.call.value) != repr(trial.call.value) for t in tries[:1]
            ):
                return candidate.exercise.mistake("keeps-state")
            if any(again.passed for again in tries[1:]):
                return candidate.exercise.mistake("whole-number-array")
    return None


def _cause_in_value(exercise: Exercise, failed: Trial, examples: Sequence[Trial]) -> Mistake | None:
    value, expected = failed.call.value, failed.expected
    if not alike(value, expected):
        return exercise.mistake("wrong-shape")
    numbers = [leaf for leaf in leaves(value) if isinstance(leaf, float)]
    if not all(map(math.isfinite, numbers)):
        return exercise.mistake("not-a-number")
    for digits in range(2, 9):
        pairs = ((trial.call.value, _rounded(trial.expected, digits)) for trial in examples)
        if examples and all(close(*pair, exercise.tolerance) for pair in pairs):
            return exercise.mistake("rounded")
    if examples and all(agree_in_float32(trial.call.value, trial.expected) for trial in examples):
        return exercise.mistake("rounded")
    return exercise.mistake("near-miss") if close(value, expected, NEAR_MISS) else None


def _rounded(value: Any, digits: int) -> Any:
    if isinstance(value, list):
        return [_rounded(item, digits) for item in value]
    return round(value, digits) if isinstance(value, float) else value


def _stray_global(exercise: Exercise, reading: Reading) -> Mistake | None:
    """A variable of the notebook that bears the name of one of the exercise's inputs."""
    inputs = {name.lower() for example in exercise.examples for name in example.arguments()}
    strays = [name for name in reading.variables if name.lower() in inputs]
    return exercise.mistake("uses-global", variable=strays[0]) if strays else None
