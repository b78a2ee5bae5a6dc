"""Judges for assignment 8, whose answers are unfitted scikit-learn models.

A model stays `beside` the student's code. Seeds, held-out labels and pass marks stay here.
"""

import re
from collections.abc import Iterator, Sequence
from functools import cache
from itertools import product
from typing import Any

import numpy as np
from sklearn.base import BaseEstimator, clone, is_classifier
from sklearn.datasets import load_breast_cancer
from sklearn.linear_model import SGDClassifier
from sklearn.model_selection import GridSearchCV, ParameterGrid, check_cv
from sklearn.pipeline import Pipeline
from sklearn.svm import SVC, LinearSVC, NuSVC

from svmlib import estimators
from svmlib.arrays import Labels, Points
from svmlib.checks.answers import beside
from svmlib.checks.calling import Function
from svmlib.checks.results import Flaw
from svmlib.checks.values import shorten

TRAINING_ROWS = 200
PASS_MARK = 0.8  # Scaled models reach about 0.95, and unscaled ones about 0.5.
USELESS_COLUMNS = (9, 11, 14, 18)  # On its own, each tells the classes apart no better than a coin.


@cache
def tumours() -> tuple[Points, Labels]:
    """The breast tumours, with +1 for malignant."""
    table, benign = load_breast_cancer(return_X_y=True)
    return table, np.where(benign, -1, 1)


def in_other_units(seed: int) -> tuple[Points, Labels]:
    """The tumours in a new order, with units in which one useless column drowns all the others.

    The others are shrunk, for large numbers can keep a solver busy for hours.
    """
    (table, labels), rng = tumours(), np.random.default_rng(seed)
    sizes = 10.0 ** rng.uniform(-7, -4, int(table.shape[1]))
    sizes[rng.choice(USELESS_COLUMNS)] = 1
    rows = rng.permutation(len(table))
    return (table * sizes / table.max(axis=0))[rows], labels[rows]


def predictions(model: BaseEstimator, table: Points, training_labels: Labels) -> Labels:
    """The labels that a copy gives to the other rows, once trained on the first ones."""
    fitted = clone(model).fit(table[:TRAINING_ROWS], training_labels)
    return np.asarray(fitted.predict(table[TRAINING_ROWS:]))


def balanced_accuracy(model: Any, table: Points, labels: Labels) -> float:
    """The mean recall of the two classes, on the rows that were held out."""
    predicted = beside(model, predictions, table, labels[:TRAINING_ROWS])
    truth = labels[TRAINING_ROWS:]
    return float(np.mean([np.mean(predicted[truth == label] == label) for label in (-1, 1)]))


def parts(thing: Any, last_steps_only: bool = False) -> Iterator[BaseEstimator]:
    """Every estimator within a model, however it is nested."""
    if isinstance(thing, Pipeline) and last_steps_only:
        thing = thing.steps[-1:]
    if isinstance(thing, BaseEstimator):
        yield thing
        thing = thing.get_params(deep=False)
    if isinstance(thing, dict | list | tuple):
        for item in thing.values() if isinstance(thing, dict) else thing:
            yield from parts(item, last_steps_only)


def is_svm(part: BaseEstimator) -> bool:
    if isinstance(part, SGDClassifier):
        return "hinge" in part.loss
    return isinstance(part, SVC | NuSVC | LinearSVC | estimators.SVC)


def classifies_with_svm(model: BaseEstimator) -> bool:
    """Whether SVMs alone make the prediction. A wrapper, such as a search, has no say."""
    innermost = [part for part in parts(model, last_steps_only=True) if len([*parts(part)]) == 1]
    others = [part for part in innermost if is_classifier(part) and not is_svm(part)]
    return any(map(is_svm, innermost)) and not others


def has_only_classifiers(model: BaseEstimator) -> bool:
    return all(map(is_classifier, parts(model)))


def is_fitted(part: BaseEstimator) -> bool:
    return any(name.endswith("_") and not name.startswith("_") for name in vars(part))


def require_unfitted_svm(model: Any) -> None:
    """An SVM classifier, alone or with other steps, of which no part has seen any data."""
    if not isinstance(model, BaseEstimator):
        raise Flaw("not-a-model", f"It returned {shorten(repr(model))}.")
    for part in parts(model):
        steps = [step for _, step in part.steps] if isinstance(part, Pipeline) else []
        if classes := [step for step in steps if isinstance(step, type)]:
            raise Flaw("class-for-step", f"One step is the class {classes[0].__name__}.")
        if any(map(is_svm, steps[:-1])):
            raise Flaw("wrong-order", "The SVM is not the last step.")
    if fitted := [part for part in parts(model) if is_fitted(part)]:
        mistake = "already-fitted" if any(map(is_classifier, fitted)) else "scaler-fitted"
        raise Flaw(mistake, f"Its {type(fitted[-1]).__name__} has already seen data.")
    if not classifies_with_svm(model):
        raise Flaw("no-svm", f"It returned {shorten(' '.join(repr(model).split()))}.")


def require_accuracy(model: BaseEstimator, seed: int, pass_mark: float) -> None:
    """A pass in other units. On a failure, standardised columns show if units were the cause."""
    table, labels = in_other_units(seed)
    if (reached := balanced_accuracy(model, table, labels)) >= pass_mark:
        # The table is public. A model that looks rows up is right even if taught the opposite.
        opposite = np.concatenate([-labels[:TRAINING_ROWS], labels[TRAINING_ROWS:]])
        if balanced_accuracy(model, table, opposite) >= pass_mark:
            raise Flaw("already-fitted", "Its predictions do not depend on the training labels.")
        return
    seen = f"Its balanced accuracy is {reached:.0%}; it needs {pass_mark:.0%}."
    helped = balanced_accuracy(model, (table - table.mean(axis=0)) / table.std(axis=0), labels)
    if helped < max(pass_mark, reached + 0.1):
        raise Flaw("badly-tuned", seen)
    mistake = "no-scaler" if beside(model, has_only_classifiers) else "wrong-scaler"
    raise Flaw(mistake, f"{seen} On columns that were scaled for it, it reaches {helped:.0%}.")


def judge_model(build: Function, seeds: Sequence[int] = (0,), pass_mark: float = PASS_MARK) -> None:
    model = build()
    beside(model, require_unfitted_svm)
    for seed in seeds:
        require_accuracy(model, seed, pass_mark)


def candidates(search: GridSearchCV) -> list[BaseEstimator]:
    """The models that a search would compare."""
    known = search.estimator.get_params()
    settings = list(ParameterGrid(search.param_grid))
    if unknown := sorted({name for setting in settings for name in setting} - set(known)):
        names = " and ".join(name for name in known if name.endswith(("__C", "__gamma")))
        raise Flaw("setting-name", f"It has no setting {unknown[0]!r}. It has {names or 'C'}.")
    return [clone(search.estimator).set_params(**setting) for setting in settings]


def judge_search(
    build: Function,
    Cs: Sequence[float] = (0.5, 5, 50),
    gammas: Sequence[float] = (0.002, 0.02),
    folds: int = 4,
    seed: int = 0,
) -> None:
    """Reads what the search would try, and fits it with only one setting."""
    search = build(list(Cs), list(gammas), folds)
    require_accuracy(beside(search, last_candidate, Cs, gammas, folds), seed, PASS_MARK)
    table, labels = in_other_units(seed)
    beside(search, require_fittable, table[:TRAINING_ROWS], labels[:TRAINING_ROWS])


def require_fittable(search: GridSearchCV, table: Points, labels: Labels) -> None:
    """Run the search itself, with its own scoring and folds, on the last setting of its grid."""
    grid = {name: [value] for name, value in list(ParameterGrid(search.param_grid))[-1].items()}
    try:
        trial = clone(search).set_params(param_grid=grid, error_score="raise")
        if isinstance(search.n_jobs, int) and search.n_jobs:  # Starting processes takes seconds.
            trial.set_params(n_jobs=1)
        trial.fit(table, labels)
    except (ValueError, TypeError, AttributeError) as error:
        # A list of all the allowed values would crowd out the value that was given.
        cause = re.sub(r"\{[^}]{80,}\}", "those that scikit-learn knows", str(error))
        raise ValueError(f"The search cannot be fitted. {cause}") from None


def last_candidate(
    search: Any, Cs: Sequence[float], gammas: Sequence[float], folds: int
) -> BaseEstimator:
    """The model with the last C and γ. Raises `Flaw` unless the search is as asked."""
    asked = f"With Cs={list(Cs)}, gammas={list(gammas)} and folds={folds}, it"
    require_unfitted_svm(search)
    if not isinstance(search, GridSearchCV):
        is_nested = any(isinstance(part, GridSearchCV) for part in parts(search))
        mistake = "scaler-outside" if is_nested else "no-search"
        raise Flaw(mistake, f"It returned a {type(search).__name__}.")
    by_setting = {}
    for model in candidates(search):
        svm = next(filter(is_svm, parts(model)))
        if getattr(svm, "kernel", "linear") != "rbf":
            raise Flaw("not-rbf", f"{asked} tries {svm!r}.")
        by_setting[svm.C, svm.gamma] = model
    if set(by_setting) != set(product(Cs, gammas)):
        raise Flaw("wrong-grid", f"{asked} tries (C, γ) = {shorten(str(list(by_setting)))}.")
    if (rounds := check_cv(search.cv).get_n_splits()) != folds:
        raise Flaw("wrong-folds", f"{asked} uses {rounds} folds.")
    if not search.refit:
        raise Flaw("no-refit", "It has refit=False.")
    return by_setting[Cs[-1], gammas[-1]]
