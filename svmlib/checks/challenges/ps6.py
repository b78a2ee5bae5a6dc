"""The judge of assignment 6's data set, on which one-vs-one succeeds and one-vs-rest fails."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from svmlib import OneVsOne, OneVsRest, one_vs_one, one_vs_rest
from svmlib.arrays import Labels, Points
from svmlib.checks.calling import Function
from svmlib.checks.challenges.readers import judged
from svmlib.checks.results import Flaw

C = 100
CLASSES = (0, 1, 2)
MAX_POINTS = 60
MAX_FEATURE = 5
# Classes in a row give scores that tie but for rounding, so a win must be by this much.
CLEAR_LEAD = 0.01


def labelled_points(value: Any) -> tuple[Points, Labels]:
    """An answer as points in the plane and their classes. Raises ValueError if it is not that."""
    points, labels = (np.array(part, float) for part in value)
    if labels.ndim != 1 or points.shape != (len(labels), 2):
        raise ValueError("Each point needs two features and one label.")
    if set(labels) != set(CLASSES):
        raise ValueError("The labels must be 0, 1 and 2, and each must occur.")
    if len(points) > MAX_POINTS:
        raise ValueError(f"There are {len(points)} points, and the limit is {MAX_POINTS}.")
    if not (np.abs(points) <= MAX_FEATURE).all():
        raise ValueError(f"Every feature must lie between −{MAX_FEATURE} and {MAX_FEATURE}.")
    return points, labels.astype(int)


def loses_a_duel(model: OneVsOne, points: Points, labels: Labels) -> NDArray[np.bool_]:
    """For each point, whether its class fails to win one of its duels clearly."""
    first, second = np.transpose(model.pairs)
    signs = (labels[:, None] == first).astype(int) - (labels[:, None] == second)
    return np.any((signs != 0) & (signs * model.scores(points) <= CLEAR_LEAD), axis=1)


def is_outscored(model: OneVsRest, points: Points, labels: Labels) -> NDArray[np.bool_]:
    """For each point, whether another class clearly has a higher score than its own."""
    scores = model.scores(points)
    return scores.max(axis=1) - scores[np.arange(len(labels)), labels] > CLEAR_LEAD


def mistakes_needed(count: int) -> int:
    """A fifth of the points, rounded up."""
    return -(-count // 5)


def judge_data(build: Function) -> None:
    points, labels = judged(labelled_points, build())
    count, needed = len(labels), mistakes_needed(len(labels))
    if lost := loses_a_duel(one_vs_one(points, labels, C), points, labels).sum():
        raise Flaw("duel-lost", f"At {lost} of the {count} points, the true class loses a duel.")
    model = one_vs_rest(points, labels, C)
    if (wrong := is_outscored(model, points, labels).sum()) >= needed:
        return
    seen = f"One-vs-rest gets {wrong} of the {count} points clearly wrong; the target is {needed}."
    if wrong:
        raise Flaw("too-few", seen)
    is_own = labels[:, None] == CLASSES
    are_separated = np.all(np.where(is_own, 1, -1) * model.scores(points) > CLEAR_LEAD)
    raise Flaw("each-separable" if are_separated else "top-score-rescues", seen)
