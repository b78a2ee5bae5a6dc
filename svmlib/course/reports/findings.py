"""What a class's marks show: its common mistakes, its pass rates and its spread."""

import math
from collections import Counter, defaultdict
from dataclasses import dataclass
from statistics import mean, median

from svmlib.checks import Mistake, Outcome
from svmlib.course.marks.status import ExerciseMarks, Status, StudentMarks

MAX_BINS = 25


@dataclass(frozen=True)
class CommonMistake:
    exercise: str
    mistake: Mistake
    students: list[StudentMarks]


@dataclass(frozen=True)
class PassRate:
    exercise: str
    by_hand: bool
    max_score: float
    right: int
    wrong: int
    blank: int
    mean: float | None

    @property
    def total(self) -> int:
        return self.right + self.wrong + self.blank


@dataclass(frozen=True)
class ScoreHistogram:
    automatic: bool  # only the automatic points, because written answers wait
    maximum: float
    median: float
    bins: list[tuple[float, float, int]]  # from, up to but not including, students


def common_mistakes(marks: list[StudentMarks]) -> list[CommonMistake]:
    """The named mistakes that cost points, the most frequent first."""
    found: dict[tuple[str, str], CommonMistake] = {}
    for student in marks:
        for one in student.exercises:
            if one.result.mistake and (one.score or 0) < one.result.max_score:
                fresh = CommonMistake(one.name, one.result.mistake, [])
                found.setdefault((one.name, one.result.mistake.id), fresh).students.append(student)
    return sorted(found.values(), key=lambda common: (-len(common.students), common.exercise))


def pass_rates(marks: list[StudentMarks]) -> list[PassRate]:
    answers: dict[tuple[str, str], list[ExerciseMarks]] = defaultdict(list)
    for one in (one for student in marks for one in student.exercises):
        answers[one.notebook, one.cell].append(one)
    return [_pass_rate(group) for group in answers.values()]


def _pass_rate(answers: list[ExerciseMarks]) -> PassRate:
    first = answers[0]
    scores = [one.score for one in answers if one.score is not None]
    lost = [one for one in answers if one.score is not None and one.score < one.result.max_score]
    blank = sum(one.result.outcome == Outcome.NOT_ATTEMPTED for one in lost)
    counts = len(scores) - len(lost), len(lost) - blank, blank
    average = mean(scores) if scores else None
    return PassRate(first.name, first.by_hand, first.result.max_score, *counts, average)


def spread(marks: list[StudentMarks]) -> ScoreHistogram | None:
    automatic = any(student.status == Status.NEEDS_MARKING for student in marks)
    if automatic:
        tested = ([one for one in student.exercises if not one.by_hand] for student in marks)
        known = [group for group in tested if group and None not in (one.score for one in group)]
        scores = [sum(one.score or 0 for one in group) for group in known]
        maximum = sum(one.result.max_score for one in known[0]) if known else 0
    else:
        scores = [one.final_score or 0 for one in marks if one.status == Status.GRADED]
        maximum = max((student.max_score for student in marks), default=0)
    if not scores or not maximum:
        return None
    width = math.ceil(maximum / MAX_BINS)
    last = int(maximum // width)
    counts = Counter(min(int(score // width), last) for score in scores)
    bins = [(float(n * width), float((n + 1) * width), counts[n]) for n in range(last + 1)]
    return ScoreHistogram(automatic, maximum, median(scores), bins)
