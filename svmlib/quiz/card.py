"""The widget that asks a question. The browser's half of its controls is card.js."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

import ipywidgets as widgets
import traitlets

from svmlib import progress
from svmlib.frontend.responder import Message, Responder, module
from svmlib.quiz.question import Question
from svmlib.quiz.transcript import Transcript, choice_list, literal

HERE = Path(__file__).parent
OPENINGS = {"right": "**✓ Right.** ", "wrong": "**✗ Not yet.** ", "unclear": ""}


# The Output widget of ipywidgets 7 fails to load in Notebook 6.
HAS_OUTPUT = not widgets.__version__.startswith("7.")


class Prose(widgets.Output if HAS_OUTPUT else widgets.HTML):  # type: ignore[misc]
    """Markdown with maths, set by the same renderer as the lesson around it if that can be."""

    markdown = ""
    outputs: tuple[object, ...]

    def say(self, markdown: str, tone: str = "") -> None:
        self.markdown = markdown
        if HAS_OUTPUT:
            shown = {"output_type": "display_data", "data": {"text/markdown": markdown}}
            self.outputs = (shown | {"metadata": {}},) if markdown else ()
        else:
            from svmlib.frontend.typesetting import typeset

            self.value = str(typeset(markdown))
        self._dom_classes = ("svm-said", f"svm-{tone}") if markdown and tone else ()


class CardControls(Responder):
    """A place to answer, and buttons for Check, the next hint and the solution."""

    _esm = module(HERE / "choices.js", HERE / "card.js")
    _css = (HERE / "card.css").read_text("utf-8")
    choices = traitlets.List(traitlets.Unicode()).tag(sync=True)
    entry = traitlets.Unicode().tag(sync=True)
    hint_label = traitlets.Unicode().tag(sync=True)

    def __init__(self, choices: list[str], act: Callable[[str, str], None]) -> None:
        super().__init__(choices=choices)
        self._act = act

    def respond(self, request: Message, buffers: list[memoryview]) -> Message:
        self._act(request["action"], request["entry"])
        return {"warning": progress.store().warning}


class CardBox(widgets.VBox):
    def __repr__(self) -> str:
        return "Run this cell to answer the question."


class Card:
    """A question with its answer, hints and solution, all drawn from the student's progress."""

    def __init__(self, lesson: int, name: str, question: Question) -> None:
        self.question = question
        self._key = partial(progress.question_key, lesson, name)
        self.prompt, self.verdict, self.hints, self.solution = (Prose() for _ in range(4))
        self.prompt.say(f"**{question.title}.** {question.prompt}")
        self.controls = CardControls(question.choices, self.act)
        self.controls.entry = progress.store().read().answer(self._key("entry"))
        self.transcript = Transcript()
        self._box = CardBox([self.prompt, self.controls, self.verdict, self.hints, self.solution])
        self._box.add_class("svm-card")
        self._show()

    def act(self, action: str, entry: str = "") -> None:
        """Do one of "enter" or "check", with the text typed or chosen, or "hint" or "solve"."""
        store = progress.store()
        if action in ("enter", "check"):
            self.controls.entry = entry
            store.set_answer(self._key("entry"), entry)
        if action == "check":
            store.set_answer(self._key("checked"), entry)
            if self.question.judge(entry).outcome == "right":
                store.tick(self._key("solved"))
        elif action == "hint":
            count = min(len(self._hints_shown(store.read())) + 1, len(self.question.hints))
            store.tick(self._key(f"hint {count}"))
        elif action == "solve":
            store.tick(self._key("solution"))
        self._show(just_checked=action == "check")

    def _hints_shown(self, done: progress.Progress) -> list[str]:
        return [
            f"**Hint {count}.** {hint}"
            for count, hint in enumerate(self.question.hints, start=1)
            if self._key(f"hint {count}") in done.ticks
        ]

    def _show(self, just_checked: bool = False) -> None:
        question, done = self.question, progress.store().read()
        entry = self.controls.entry

        verdict = question.judge(entry)
        is_checked = just_checked or (entry and entry == done.answer(self._key("checked")))
        words = OPENINGS[verdict.outcome] + verdict.words
        self.verdict.say(words if is_checked else "", verdict.outcome)

        hints, total = self._hints_shown(done), len(question.hints)
        self.hints.say("\n\n".join(hints), "hint")
        more = len(hints) < total
        self.controls.hint_label = f"Hint {len(hints) + 1} of {total}" if more else "No more hints"

        is_told = is_checked and verdict.outcome == "right"  # That verdict holds the solution.
        is_shown = self._key("solution") in done.ticks and not is_told
        self.solution.say(f"**Solution.** {question.solution}" if is_shown else "", "hint")

        typed = f"**Your answer:** {literal(entry)}" if entry.strip() else ""
        parts = [self.prompt.markdown, choice_list(question.choices, entry) or typed]
        parts += [prose.markdown for prose in (self.verdict, self.hints, self.solution)]
        self.transcript.update("\n\n".join(filter(None, parts)))

    def _ipython_display_(self) -> None:
        self.transcript.display_with(self._box)
