"""Staged hints for an exercise. The last is a failing example, worked through."""

import sys
from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from html import escape
from typing import Any

from svmlib.checks.answers import Answer, Notebook
from svmlib.checks.calling import Call, is_grading
from svmlib.checks.catalogue import Exercise, exercises, lesson_name
from svmlib.checks.reading import Namespace
from svmlib.checks.trials import Candidate
from svmlib.checks.values import show, show_both
from svmlib.checks.wording import wrapped

_asked: Counter[str] = Counter()


@dataclass(frozen=True)
class Hint:
    text: str  # Backticks mark code.
    working: Sequence[str] = ()


def hint(exercise: str | Callable[..., Any], number: int | None = None) -> None:
    """Show one more hint than last time: `hint("train")`. `hint("train", 2)` shows two."""
    name = exercise if isinstance(exercise, str) else exercise.__name__
    if is_grading():
        return
    if name not in exercises():
        raise ValueError(f"No exercise is called {name!r}. There are: {', '.join(exercises())}.")
    _asked[name] = _asked[name] + 1 if number is None else max(1, number)
    shown = hints_for(exercises()[name], sys._getframe(1).f_globals, _asked[name])
    if _is_interactive():
        from IPython.display import display

        display(shown)
    else:
        print(shown)


def _is_interactive() -> bool:
    return "IPython" in sys.modules and sys.modules["IPython"].get_ipython() is not None


def hints_for(exercise: Exercise, namespace: Namespace, count: int) -> "Hints":
    """The first `count` hints. The student's function runs only for the worked example."""
    total = len(exercise.hints) + bool(exercise.examples or exercise.worked)
    shown = [Hint(text) for text in exercise.hints[:count]]
    if exercise.examples and count >= total:
        shown.append(_worked_example(exercise, namespace))
    elif exercise.worked and count >= total:  # A judge has no examples to fail.
        shown.append(Hint("Here is a case, worked through.", exercise.worked[0]))
    if len(shown) < total:
        number = "" if _is_interactive() else f", {count + 1}"  # A script starts afresh each time.
        closing = f'For the next hint, run `hint("{exercise.name}"{number})`.'
    else:
        lesson = lesson_name(exercise.lesson)
        closing = f"There are no more hints. See “{exercise.section}” in {lesson}."
    return Hints(exercise.name, shown, total, closing)


def _worked_example(exercise: Exercise, namespace: Namespace) -> Hint:
    candidate = Candidate(exercise, Notebook(namespace), Answer(exercise.name, exercise.may_call))
    trials = candidate.on_cases(candidate.examples())
    failing = [index for index, trial in enumerate(trials) if not trial.passed]
    index = failing[-1 if trials[-1].call.was_stopped else 0] if failing else 0
    example, trial = exercise.examples[index], trials[index] if trials else None
    value = trial.call.value if trial else None
    returned, expected = (
        show_both(value, example.expected) if failing else (show(value), show(example.expected))
    )
    working = [
        f"{exercise.name}({example.call})",
        *(f"  {line}" for line in (exercise.worked[index] if exercise.worked else ())),
        f"expected {expected}",
    ]
    if not trial or not (outcome := _outcome(trial.call, returned)):
        return Hint("Here is the first example, worked through.", working)
    if not failing:
        return Hint("Your function passes every example. Here is the first.", [*working, outcome])
    text = "Your function fails this example. Print its steps, and find the first that differs."
    return Hint(text, [*working, outcome])


def _outcome(call: Call, returned: str) -> str | None:
    """What the student's function did, unless it is still blank."""
    if call.error is None:
        value = f"returned {returned}"
        if call.borrowed:
            return f"{value}, but {call.borrowed} did the work"
        return value if call.changed is None else f"{value}, but changed its input"
    if call.error.kind == "NotImplementedError":
        return None
    return f"stopped with {call.error.name}: {call.error.text}".rstrip(": ")


@dataclass(frozen=True)
class Hints:
    exercise: str
    shown: Sequence[Hint]
    total: int
    closing: str

    def _title(self, number: int) -> str:
        return f"Hint {number} of {self.total} for {self.exercise}."

    def __repr__(self) -> str:
        lines = []
        for number, each in enumerate(self.shown, 1):
            lines += [self._title(number), *(f"  {line}" for line in each.text.splitlines())]
            lines += [f"    {line}" for line in each.working]
        return "\n".join(wrapped("\n".join([*lines, self.closing])))

    def _repr_html_(self) -> str:
        parts = []
        for number, each in enumerate(self.shown, 1):
            parts.append(f"<p><b>{escape(self._title(number))}</b> {_html(each.text)}</p>")
            if working := escape("\n".join(each.working)):
                parts.append(f'<pre style="white-space: pre-wrap; margin: 1em">{working}</pre>')
        return f'<div style="max-width: 48em">{"".join(parts)}<p>{_html(self.closing)}</p></div>'


def _html(text: str) -> str:
    parts = enumerate(escape(text).split("`"))
    return "".join(f"<code>{part}</code>" if index % 2 else part for index, part in parts)
