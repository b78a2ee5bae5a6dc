"""Small data sets for the lessons. All are made up, and the same on every run.

Each function returns `(points, labels)`: a row for each point, and labels of −1 and +1 unless it
says otherwise.
"""

import numpy as np

from svmlib.arrays import Labels, Points, Vector
from svmlib.errors import DataError


def six_points() -> tuple[Points, Labels]:
    """Made-up points for working on paper. The maximum margin has w = (2/3, 2/3) and b = −3."""
    return _two_classes([(1, 1), (2, 1), (1, 2)], [(3, 3), (4, 3), (3, 4)])


def students(real: bool = False) -> tuple[Points, Labels]:
    """24 made-up students: hours studied and hours slept, +1 for passed and −1 for failed.

    The labels follow a clean pattern, whose maximum margin has w = (0.8, 0.6) and b = −8. With
    `real`, three of the same students get the other result, and no line separates the classes.
    """
    # fmt: off
    failed = [(0.5, 6), (1, 8), (1.5, 4), (2, 9), (2, 6.5), (3, 5), (3, 7), (4, 3.5), (5, 5),
              (5.5, 3.5)]
    passed = [(4.5, 9.5), (5.5, 8.5), (6, 7), (6.5, 9.5), (7, 8), (7.5, 6), (8, 9), (8, 7),
              (8.5, 4.5), (9, 6), (9, 8), (9.5, 3.5), (9.5, 5), (9.5, 9.5)]
    # fmt: on
    points, labels = _two_classes(failed, passed)
    if real:
        labels[[3, 12, 18]] *= -1
    return points, labels


def new_students(n: int = 200, seed: int = 0) -> tuple[Points, Labels]:
    """More made-up students, for validation: the pattern of `students`, plus some luck."""
    rng = np.random.default_rng(seed)
    # Not rounded: on a grid, some would lie exactly on a boundary that `students` gives.
    points = rng.uniform((0, 3), (10, 10), (n, 2))
    luck = rng.normal(0, 0.8, n)
    return points, np.where(points @ (0.8, 0.6) - 8 + luck >= 0, 1, -1)


def stray_point() -> tuple[Points, Labels]:
    """21 made-up students in two groups. The last one passed, but lies beside those who failed."""
    # fmt: off
    failed = [(0.5, 5.5), (1, 7.5), (1, 4), (1.5, 6), (2, 8), (2, 4.5), (2.5, 6), (3, 3.5),
              (3.5, 5), (4.5, 4)]
    passed = [(6, 9), (6.5, 7.5), (7, 9.5), (7.5, 8), (7.5, 6.5), (8.5, 9), (8.5, 7), (9, 5.5),
              (9.5, 8), (9.5, 6.5), (3.5, 7)]
    # fmt: on
    return _two_classes(failed, passed)


def lift_line() -> tuple[Points, Labels]:
    """Seven made-up points on a line, +1 at both ends. No single cut separates them; x² does."""
    points = np.arange(-3.0, 4.0)[:, None]
    return points, np.where(np.abs(points[:, 0]) >= 2, 1, -1)


def ring(n: int = 160, seed: int = 0) -> tuple[Points, Labels]:
    """A made-up ring of +1, of radius 2, around a cluster of −1 at the origin."""
    rng = np.random.default_rng(seed)
    labels = _alternating(n)
    radius = np.where(labels > 0, rng.uniform(1.8, 2.2, n), 1.3 * np.sqrt(rng.uniform(0, 1, n)))
    return radius[:, None] * _on_circle(rng.uniform(0, 2 * np.pi, n)), labels


def moons(n: int = 200, noise: float = 0.25, seed: int = 0) -> tuple[Points, Labels]:
    """Two made-up half circles that hook into each other, centred on the origin and blurred."""
    rng = np.random.default_rng(seed)
    labels = _alternating(n)
    arc = _on_circle(rng.uniform(0, np.pi, n)) - (0.5, 0.25)
    return -labels[:, None] * arc + rng.normal(0, noise, (n, 2)), labels


def blobs(classes: int = 3, n: int = 120, seed: int = 0) -> tuple[Points, Labels]:
    """Made-up clusters spaced round a circle of radius 3, with labels 0, 1, … `classes` − 1."""
    if not 2 <= classes <= 6:
        raise DataError(f"blobs makes from 2 to 6 classes, not {classes}.")
    rng = np.random.default_rng(seed)
    labels = np.arange(n) % classes
    centres = 3 * _on_circle(np.pi / 2 + 2 * np.pi * labels / classes)
    return centres + rng.normal(0, min(0.8, 2.7 / classes), (n, 2)), labels


def wave(n: int = 40, noise: float = 0.2, seed: int = 0) -> tuple[Points, Vector]:
    """Made-up `(points, targets)` for regression: sin x + 0.3x plus noise, for x from 0 to 10."""
    rng = np.random.default_rng(seed)
    x = (np.arange(n) + rng.uniform(0.1, 0.9, n)) * 10 / n
    return x[:, None], np.sin(x) + 0.3 * x + rng.normal(0, noise, n)


def _two_classes(
    negative: list[tuple[float, float]], positive: list[tuple[float, float]]
) -> tuple[Points, Labels]:
    return np.array(negative + positive, float), np.repeat([-1, 1], [len(negative), len(positive)])


def _alternating(n: int) -> Labels:
    return 2 * (np.arange(n) % 2) - 1


def _on_circle(angles: Vector) -> Points:
    return np.column_stack([np.cos(angles), np.sin(angles)])
