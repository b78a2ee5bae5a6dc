"""What the cells of an assignment call: `check`, `hidden_tests` and `summary`."""

import os
import sys
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from html import escape
from pathlib import Path
from typing import Any

import psutil

from svmlib import progress
from svmlib.checks.catalogue import exercises, exercises_of
from svmlib.checks.examining import examine
from svmlib.checks.hidden import Draw, Hidden
from svmlib.checks.hints import hint
from svmlib.checks.results import Outcome, Result, listeners
from svmlib.checks.wording import wrapped

Build = Callable[[Draw], Mapping[str, Any]]

GREEN_TICK = "\x1b[32m✓\x1b[0m"

_waiting: dict[str, Hidden] = {}  # Hidden tests wait here for the `check` below them.


class CheckFailed(AssertionError):
    def __init__(self, result: Result) -> None:
        super().__init__(result.text)
        self.result = result

    def _render_traceback_(self) -> list[str]:
        """IPython shows these lines in place of a traceback."""
        headline, *lines = wrapped(f"✗ {self.result.text}")
        title = f"{self.result.mistake.title}." if self.result.mistake else headline
        return [_bold(headline), *(line.replace(title, _bold(title)) for line in lines)]


def _bold(text: str) -> str:
    return f"\x1b[1m{text}\x1b[0m"


def check(exercise: str | Callable[..., Any]) -> None:
    """Try your function on some examples: `check("hinge")`. Says what is wrong, if anything is."""
    name = exercise if isinstance(exercise, str) else exercise.__name__
    namespace = sys._getframe(1).f_globals
    namespace.setdefault("hint", hint)  # A failed check mentions it, imported or not.
    result = examine(name, namespace, _waiting.pop(name, None))
    for listener in listeners:
        listener(result)
    if result.outcome is Outcome.NOT_ATTEMPTED and exercises()[name].is_challenge:
        print(f"{name} is optional. To try it, write it in the cell above and run both cells.")
        return
    if not result.passed:
        raise CheckFailed(result)
    progress.store().tick(progress.check_key(name))
    print(f"{GREEN_TICK} {result.text}")


def hidden_tests(name: str) -> Callable[[Build], None]:
    """Decorate a function that returns the fields of `Hidden`. The next `check` runs them."""

    def register(build: Build) -> None:
        _waiting[name] = Hidden.built_by(build, seed=name)
        build.__globals__["check"] = check  # A student may have used the name for something else.

    return register


def summary(assignment: str) -> "Summary":
    """A table of what passes, and what to hand in."""
    namespace = sys._getframe(1).f_globals
    results = [examine(exercise.name, namespace) for exercise in exercises_of(assignment)]
    if not results:
        raise ValueError(f"No assignment is called {assignment!r}.")
    return Summary(results, _this_notebook())


def _this_notebook() -> str:
    """The name of the running notebook's file, or "" if that is not certain.

    Jupyter tells a kernel the path once, as it starts. A rename or Save As since then shows only
    as a change to another notebook in the folder.
    """
    path, started = Path(os.environ.get("JPY_SESSION_NAME", "")), psutil.Process().create_time()
    try:
        others = [other.stat() for other in path.parent.glob("*.ipynb") if other != path]
        is_current = all(max(each.st_mtime, each.st_ctime) < started for each in others)
        return path.name if is_current and path.suffix == ".ipynb" and path.is_file() else ""
    except OSError:
        return ""


@dataclass(frozen=True)
class Summary:
    results: Sequence[Result]
    hand_in: str | None = None  # The file's name, "" if it is unknown, or None for no hand-in.

    def _results(self, challenges: bool) -> list[Result]:
        optional = {name for name, exercise in exercises().items() if exercise.is_challenge}
        return [result for result in self.results if (result.exercise in optional) == challenges]

    def rows(self, challenges: bool = False) -> list[tuple[str, str, str]]:
        return [
            (each.exercise, _STATES[each.outcome], each.mistake.title if each.mistake else "")
            for each in self._results(challenges)
        ]

    def closing(self) -> str:
        passes = [result.passed for result in self._results(challenges=False)]
        text = f"{sum(passes)} of {len(passes)} functions pass. Marking also tries other inputs."
        if self.hand_in is not None:
            file = f"the one file {self.hand_in}" if self.hand_in else "this notebook alone"
            text += f" Check that your written answer is there, save, and hand in {file}."
        return text

    def __repr__(self) -> str:
        width = max(len(result.exercise) for result in self.results)

        def lines(rows: Sequence[tuple[str, str, str]]) -> list[str]:
            return [f"{name:{width}}  {state:15}  {note}".rstrip() for name, state, note in rows]

        optional = lines(self.rows(challenges=True))
        apart = ["", "Optional challenges", *optional] if optional else []
        return "\n".join([*lines(self.rows()), *apart, "", *wrapped(self.closing())])

    def _repr_html_(self) -> str:
        def row(tag: str, texts: Sequence[str]) -> str:
            cells = (f'<{tag} style="text-align: left">{escape(text)}</{tag}>' for text in texts)
            return f"<tr>{''.join(cells)}</tr>"

        body = [row("td", texts) for texts in self.rows()]
        if optional := self.rows(challenges=True):
            body += [row("th", ("Optional challenges", "", "")), *(row("td", t) for t in optional)]
        return (
            '<table style="font-size: inherit; margin-left: 0">'
            f"<thead>{row('th', ('Function', 'Check', 'What to look at'))}</thead>"
            f"<tbody>{''.join(body)}</tbody></table>"
            f"<p>{escape(self.closing())}</p>"
        )


_STATES = {
    Outcome.RIGHT: "✓ passes",
    Outcome.WRONG: "✗ not yet",
    Outcome.CRASHED: "✗ crashes",
    Outcome.NOT_ATTEMPTED: "– not attempted",
}
