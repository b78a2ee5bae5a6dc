"""svmlib.SVC and SVR beside scikit-learn's: the time to fit, and to fit and then predict.

Run as `python -m benchmarks.solver`. Another `--seed` draws every problem afresh, and `--all`
prints a row for each. The baseline is scikit-learn at its default tolerance; agreement is with
scikit-learn converged a thousand times more tightly, which is not timed. Both use one core. Each
time is the median processor time of runs that alternate between the two.
"""

import argparse
import statistics
import time
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import Any

import numpy as np
from sklearn import datasets, svm
from sklearn.preprocessing import scale

import svmlib
from svmlib.arrays import Labels, Points

SECONDS_EACH = 1.0
TIGHT = 1e-6


@dataclass
class Problem:
    """Half of the points are for fitting, and the other half for predicting."""

    name: str
    points: Points
    answers: Labels
    kernel: str
    C: float
    gamma: float | str = "scale"

    @property
    def regression(self) -> bool:
        return self.answers.dtype.kind == "f"

    def run(self, library: Any, **settings: float) -> tuple[Labels, tuple[float, float]]:
        """The predictions, and the seconds to fit and to do both."""
        half = len(self.points) // 2
        estimator = library.SVR if self.regression else library.SVC
        model = estimator(kernel=self.kernel, C=self.C, gamma=self.gamma, **settings)
        start = time.process_time()
        model.fit(self.points[:half], self.answers[:half])
        fitted = time.process_time()
        predictions = model.predict(self.points[-half:])
        return predictions, (fitted - start, time.process_time() - start)

    def __str__(self) -> str:
        task = "regression" if self.regression else f"{len(set(self.answers))} classes"
        gamma = "" if self.gamma == "scale" else f", γ = {self.gamma}"
        size = f"{len(self.points) // 2} × {self.points.shape[1]}"
        return f"{self.name}, {task}, {size}, {self.kernel}, C = {self.C:g}{gamma}"


def problems(seed: int) -> Iterator[Problem]:
    """From 200 to 5,000 points and 2 to 500 features, standardised; the made-up ones are noisy."""
    rng = np.random.default_rng(seed)

    def moons(n: int) -> tuple[Points, Labels]:
        return datasets.make_moons(2 * n, noise=0.25, random_state=seed)

    def clusters(n: int, features: int, classes: int = 2) -> tuple[Points, Labels]:
        useful = max(5, features // 4)
        return datasets.make_classification(
            2 * n, features, n_informative=useful, n_classes=classes, random_state=seed
        )

    def friedman(n: int, features: int) -> tuple[Points, Labels]:
        return datasets.make_friedman1(2 * n, features, noise=1.0, random_state=seed)

    def plane(n: int, features: int) -> tuple[Points, Labels]:
        return datasets.make_regression(2 * n, features, noise=50.0, random_state=seed)

    digits = datasets.load_digits(return_X_y=True)
    for name, (points, answers), kernel, C, *gamma in [
        ("moons", moons(200), "rbf", 1),
        ("moons", moons(200), "rbf", 1000),
        ("moons", moons(500), "poly", 10),
        ("moons", moons(1000), "linear", 100),
        ("moons", moons(5000), "rbf", 1),
        ("moons", moons(3000), "rbf", 100),
        ("moons", moons(1000), "rbf", 1, 30),
        ("moons", moons(3000), "rbf", 10, 100),
        ("breast cancer", datasets.load_breast_cancer(return_X_y=True), "linear", 1),
        ("clusters", clusters(2000, 20), "rbf", 100),
        ("clusters", clusters(2000, 50), "linear", 1),
        ("clusters", clusters(4000, 10), "linear", 0.01),
        ("clusters", clusters(1500, 30), "poly", 1),
        ("clusters", clusters(3000, 200), "rbf", 1),
        ("clusters", clusters(1000, 500), "rbf", 10),
        ("clusters", clusters(200, 10, classes=3), "rbf", 1),
        ("clusters", clusters(200, 20, classes=10), "rbf", 1),
        ("digits", digits, "rbf", 10),
        ("digits", digits, "linear", 1),
        ("clusters", clusters(5000, 40, classes=6), "rbf", 1),
        ("clusters", clusters(2500, 32, classes=50), "rbf", 1),
        ("blobs", datasets.make_blobs(5000, 10, centers=50, random_state=seed), "rbf", 1),
        ("diabetes", datasets.load_diabetes(return_X_y=True), "rbf", 1),
        ("Friedman", friedman(2000, 10), "rbf", 10),
        ("Friedman", friedman(1000, 10), "poly", 0.1),
        ("plane", plane(1000, 20), "linear", 1),
    ]:
        order = rng.permutation(len(points))
        answers = scale(answers) if answers.dtype.kind == "f" else answers
        yield Problem(name, scale(points)[order], answers[order], kernel, C, *gamma)


def speed_ups(problem: Problem) -> list[float]:
    """scikit-learn's time over svmlib's: to fit, and to fit and predict."""
    runs: list[Any] = []
    while len(runs) < 3 or np.sum(runs) < 2 * SECONDS_EACH:
        runs.append([problem.run(library)[1] for library in (svm, svmlib)])
    theirs, ours = np.median(runs, axis=0)
    return list(theirs / ours)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seed", type=int, default=0, help="which problems to draw (default 0)")
    parser.add_argument("--all", action="store_true", help="print a row for every problem")
    arguments = parser.parse_args()

    print("| Speed-up over scikit-learn | Fit | Fit and predict |\n|---|--:|--:|")
    rows, agreed, predicted, largest_difference = {}, 0, 0, 0.0
    for problem in problems(arguments.seed):
        ours, theirs = problem.run(svmlib)[0], problem.run(svm, tol=TIGHT)[0]
        if problem.regression:
            largest_difference = max(largest_difference, np.abs(ours - theirs).max())
        else:
            agreed, predicted = agreed + np.sum(ours == theirs), predicted + len(ours)
        rows[str(problem)] = speed_ups(problem)
        if arguments.all:
            print_row(str(problem), rows[str(problem)])

    columns = list(zip(*rows.values(), strict=True))
    print_row(f"Geometric mean of {len(rows)} problems", map(statistics.geometric_mean, columns))
    print_row("Median", map(statistics.median, columns))
    for name in dict.fromkeys(list(rows)[np.argmin(column)] for column in columns):
        print_row(f"Lowest: {name}", rows[name])
    print(
        f"\nSeed {arguments.seed}. Goals for fit and predict: a mean of 2×, and none under 0.5×. "
        f"{agreed:,} of {predicted:,} predicted classes agree, and every regression is within "
        f"{largest_difference:.0e}."
    )


def print_row(name: str, ratios: Iterable[float]) -> None:
    print(f"| {name} |", *(f"{ratio:.2f}× |" for ratio in ratios), flush=True)


if __name__ == "__main__":
    main()
