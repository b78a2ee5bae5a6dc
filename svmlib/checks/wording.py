"""What a check says to the student."""

import re
import textwrap
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace

from svmlib.checks.calling import Failure
from svmlib.checks.catalogue import Example, Exercise, lesson_name
from svmlib.checks.edits import kinds
from svmlib.checks.localisation import Location
from svmlib.checks.results import Mistake, Result
from svmlib.checks.trials import Trial
from svmlib.checks.values import shorten, show_both

WIDTH = 72  # JupyterLab breaks a longer line in the middle of a word, in a narrow window.


def wrapped(text: str) -> list[str]:
    """The lines of a message, broken between words."""
    return [
        part
        for line in text.splitlines()
        for part in textwrap.wrap(line, WIDTH, subsequent_indent=_hanging_indent(line))
    ]


def _hanging_indent(line: str) -> str:
    label = re.match(r" *(returned |expected )?", line)
    return " " * len(label[0]) if label else ""


def message(name: str, headline: str, lines: Iterable[str], mistake: Mistake | None = None) -> str:
    return "\n  ".join([f"{name}: {headline}", *filter(None, [*lines, advice(mistake)])])


def advice(mistake: Mistake | None, is_tentative: bool = False) -> str:
    start = "One possible cause: " if is_tentative else ""
    return f"{start}{mistake.title}. {mistake.message}" if mistake else ""


def without_output(result: Result) -> Result:
    """The same result, told by its headline and mistake alone."""
    headline = result.text.partition("\n")[0].removeprefix(f"{result.exercise}: ")
    text = message(result.exercise, headline, [], result.mistake)
    return replace(result, text=text, quotes_output=False)


def revisit(exercise: Exercise, mistake: Mistake | None) -> str:
    """The place to read again, unless the mistake is one of Python and not of the subject."""
    if mistake and mistake.id not in exercise.mistakes:
        return ""
    place = mistake or exercise
    return f"\n  Revisit “{place.section}” in {lesson_name(place.lesson)}."


def hint_offer(exercise: Exercise) -> str:
    return f'\n  For a hint, run hint("{exercise.name}") in a new cell.' if exercise.hints else ""


def where_to_look(name: str, location: Location) -> Iterator[str]:
    """The suspect lines, quoted, and what is known of them. No edit is shown."""
    if not location.suspects:
        return
    suspects, is_one = sorted(location.suspects), len(location.suspects) == 1
    for index, (place, _) in enumerate(suspects):
        start = "Look at" if not index else "Or at" if location.evidence == "one-edit" else "And at"
        within = "" if place.function == name else f" of {place.function}"
        yield f"{start} line {place.number}{within}: {place.text}"
    if location.evidence == "one-edit":
        where = "there" if is_one else "to any one of these"
        found = {suspect.kind for suspect in suspects}
        advice = f" Check {kinds()[found.pop()]['says']}." if len(found) == 1 and all(found) else ""
        yield f"One small change {where} makes every example pass.{advice}"
    elif location.evidence == "two-edits":
        yield "Two small changes there are enough for every example to pass."


def not_yet(trials: Sequence[Trial], exercise: Exercise) -> str:
    passed, total = sum(trial.passed for trial in trials), len(exercise.examples)
    return f"not yet ({passed} of {total} examples pass)" if total else "not yet"


def visible_failure(name: str, example: Example | None, trial: Trial) -> Iterator[str]:
    """The input, both values, and whatever else the call left behind."""
    call, subject = trial.call, f"{name}({example.call})" if example else "It"
    if call.error and call.error.flaw:
        yield call.error.text
    elif call.error:
        reason = f": {call.error.text}" if call.error.text else "."
        yield f"{subject} stopped with {call.error.name}{reason}"
        yield from _lines(call.error)
    elif example and call.changed is not None:
        yield f"{subject} changed the list {list(example.arguments())[call.changed]}."
    elif not call.borrowed:
        value, expected = show_both(call.value, trial.expected)
        sentence = f"{subject} returned {value}; expected {expected}."
        if len(sentence) <= WIDTH - 2:
            yield sentence
        else:
            yield from (subject, f"  returned {value}", f"  expected {expected}")
    if printed := shorten(call.printed).strip():
        yield "It printed: " + printed.replace("\n", "\n    ")


def hidden_failure(about: str, trial: Trial) -> Iterator[str]:
    """The kind of input that failed. An error's own text is left out: it may quote the input."""
    error = trial.call.error
    if error is None or error.flaw:
        yield f"It fails on {about}."
    else:
        yield f"It stops with {error.kind} on {about}."
        yield from _lines(error)


def _lines(error: Failure) -> Iterator[str]:
    for index, place in enumerate(error.places):
        start = f"Then {place.function}, line" if index else "Line"
        yield f"{start} {place.number}: {place.text}"
