"""A question, and what it says to an answer."""

import random
import tomllib
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Literal

from svmlib.quiz.numbers import NotANumber, read_number

QUESTIONS = Path(__file__).parent / "questions"


@dataclass(frozen=True)
class WrongAnswer:
    """A likely wrong answer, and the slip that leads to it."""

    answer: float | str
    why: str


@dataclass(frozen=True)
class Verdict:
    outcome: Literal["right", "wrong", "unclear"]
    words: str


@dataclass(frozen=True)
class Question:
    """A number is typed and a text is chosen. All prose is Markdown with $maths$."""

    title: str
    prompt: str
    answer: float | str
    wrong: tuple[WrongAnswer, ...]
    hints: tuple[str, ...]
    solution: str

    @property
    def choices(self) -> list[str]:
        """The texts to choose from, in an order that is fixed but gives nothing away."""
        if not isinstance(self.answer, str):
            return []
        texts = sorted([self.answer, *(str(wrong.answer) for wrong in self.wrong)])
        if not any(" " in text for text in texts):  # Names, such as A, B and C, stay in order.
            return texts
        return random.Random(self.prompt).sample(texts, len(texts))

    def judge(self, given: str) -> Verdict:
        if isinstance(self.answer, str) and given not in self.choices:
            return Verdict("unclear", "Choose an answer first.")
        try:
            value = given if self.choices else read_number(given)
        except NotANumber as problem:
            return Verdict("unclear", str(problem))
        if matches(value, self.answer):
            return Verdict("right", self.solution)
        for wrong in self.wrong:
            if matches(value, wrong.answer):
                return Verdict("wrong", wrong.why)
        if matches(value, self.answer, leeway=8):
            return Verdict("wrong", "That is close. Keep more digits, and round only at the end.")
        return Verdict("wrong", "Check your working, or take a hint.")


def matches(value: float | str, key: float | str, leeway: float = 1) -> bool:
    """A number matches when it is right to two decimal places and to within 5%."""
    if isinstance(value, str) or isinstance(key, str):
        return value == key
    return abs(value - key) <= leeway * min(0.005, 0.05 * abs(key) or 0.005) + 1e-12


@cache
def load(lesson: int) -> dict[str, Question]:
    """The questions of a lesson, by name."""
    paths = list(QUESTIONS.glob(f"{lesson:02}_*.toml"))
    if not paths:
        raise LookupError(f"There are no questions for lesson {lesson}.")
    questions = {}
    for name, entry in tomllib.loads(paths[0].read_text("utf-8")).items():
        entry["wrong"] = tuple(WrongAnswer(**wrong) for wrong in entry["wrong"])
        entry["hints"] = tuple(entry["hints"])
        questions[name] = Question(**entry)
    return questions
