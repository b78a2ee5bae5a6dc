"""Each marker's progress and mean, and where markers disagree."""

from collections import defaultdict
from dataclasses import dataclass
from statistics import fmean

from svmlib.course.marks.status import ClassMarks


@dataclass(frozen=True)
class MarkerProgress:
    name: str
    shared: int
    waiting: int
    mean: float | None  # Of the marks that this marker gave.


def marker_progress(class_marks: ClassMarks) -> list[MarkerProgress]:
    waits: dict[str, list[bool]] = defaultdict(list)
    scores: dict[str, list[float]] = defaultdict(list)
    for one in (one for owners in class_marks.by_hand_in().values() for one in owners[0].exercises):
        for share in one.shares:
            waits[share.marker].append(one.mark.is_open and not one.dispute)
            if share.score is not None:
                scores[share.marker].append(share.score)
    means = {name: fmean(given) for name, given in scores.items()}
    return [MarkerProgress(n, len(waits[n]), sum(waits[n]), means.get(n)) for n in sorted(waits)]


def disagreements(class_marks: ClassMarks) -> list[tuple[str, str]]:
    return [
        (s.label, one.dispute) for s in class_marks.students for one in s.exercises if one.dispute
    ]
