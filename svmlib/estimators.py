"""SVC and SVR: the course's solver behind scikit-learn's names, for pipelines and searches."""

from collections.abc import Callable
from functools import partial
from typing import Any, Self

import numpy as np
from numpy.typing import ArrayLike
from scipy import sparse
from sklearn.base import BaseEstimator, ClassifierMixin, RegressorMixin
from sklearn.metrics.pairwise import pairwise_kernels
from sklearn.utils import Tags
from sklearn.utils.class_weight import compute_class_weight
from sklearn.utils.multiclass import check_classification_targets
from sklearn.utils.validation import check_is_fitted, validate_data
from threadpoolctl import ThreadpoolController

from svmlib import inputs
from svmlib.arrays import Indices, Kernel, Labels, Matrix, Points, Vector
from svmlib.errors import DataError
from svmlib.fast.gram import KernelAgainst
from svmlib.kernels import RBF, Linear, Polynomial, scale_gamma
from svmlib.multiclass import count_votes
from svmlib.problems import solve_pairs, solve_regression
from svmlib.solver import TOLERANCE

MAX_SCORES = 2**22  # to hold at once: there is one for each point and pair of classes
MAX_DENSIFIED_FEATURES = 1000  # sparse input with no more than this is quicker as an array

# Like scikit-learn's SVMs, use one core: on a busy machine, waiting for more takes longer.
one_thread = partial(ThreadpoolController().select(user_api="blas").limit, limits=1)


class _SupportVectorEstimator(BaseEstimator):
    """What SVC and SVR share: reading the data, making a kernel, and summing its values."""

    C: float
    kernel: str | Callable[..., Any]
    degree: int
    gamma: str | float
    coef0: float
    tol: float
    support_vectors_: Any  # an array, or a sparse matrix if the input was one

    def __sklearn_tags__(self) -> Tags:
        tags = super().__sklearn_tags__()
        tags.input_tags.pairwise = self.kernel == "precomputed"
        tags.input_tags.sparse = self.kernel != "precomputed"
        return tags

    def _validated(self, X: Any, *y: Any, reset: bool) -> Any:
        # Converting arrays that need no conversion would take a third as long as a small fit.
        ready = _is_finite_array(X, 2, "d") and all(
            _is_finite_array(each, 1, "dl") and len(each) == len(X) for each in y
        )
        formats = self.kernel != "precomputed" and "csr"
        return validate_data(
            self, X, *y, reset=reset, skip_check_array=ready, accept_sparse=formats, dtype=float
        )

    def _training_kernel(self, X: Any, weights: Vector) -> tuple[Kernel, Points]:
        """The kernel and the points to solve with."""
        inputs.check_size(X.shape[0])
        inputs.check_positive(self.tol, "tol")
        if not callable(self.kernel):
            _check_choice(self.kernel, "kernel", "linear", "poly", "rbf", "precomputed")
        self._sparse = sparse.issparse(X)
        self._by_number = self.kernel == "precomputed" or (
            self._sparse and (callable(self.kernel) or X.shape[1] > MAX_DENSIFIED_FEATURES)
        )
        X = X.toarray() if self._sparse and not self._by_number else X
        self._kernel: Any = Linear() if self.kernel == "linear" else self.kernel
        if self.kernel == "precomputed":
            if X.shape[0] != X.shape[1] or not np.allclose(X, X.T, 1e-4, 1e-6 * X.std()):
                raise DataError("A precomputed kernel must be a square, symmetric matrix.")
            X = (X + X.T) / 2
        elif self.kernel in ("poly", "rbf"):
            gamma = self._gamma(X, weights)
            rbf = self.kernel == "rbf"
            self._kernel = RBF(gamma) if rbf else Polynomial(self.degree, gamma, self.coef0)
        if self._by_number:
            return partial(self._look_up, X, X), np.arange(X.shape[0])[:, None]
        self._kernel = inputs.as_kernel(self._kernel, X)
        return self._kernel, X

    def _gamma(self, X: Any, weights: Vector) -> float:
        if not isinstance(self.gamma, str):
            return self.gamma
        _check_choice(self.gamma, "gamma", "scale", "auto")
        if self.gamma == "auto":
            return 1 / X.shape[1]
        if not sparse.issparse(X):
            return scale_gamma(X, None if (weights == 1).all() else weights)
        mean, mean_square = ((weights @ each).mean() / weights.sum() for each in (X, X.multiply(X)))
        return 1 / (X.shape[1] * (mean_square - mean**2)) if mean_square > mean**2 else 1.0

    def _look_up(self, X: Any, others: Any, rows: Points, columns: Points) -> Matrix:
        """The kernel of sparse or precomputed input, for which a point is just its row number."""
        i, j = rows[:, 0].astype(int), columns[:, 0].astype(int)
        if self.kernel == "precomputed":
            return X[np.ix_(i, j)]
        if callable(self.kernel):
            return sparse.csr_array(self.kernel(X[i], others[j])).toarray()
        settings = vars(self._kernel) | {"coef0": self.coef0}
        return pairwise_kernels(X[i], others[j], self.kernel, filter_params=True, **settings)

    def _store(self, X: Any, support: Indices, counts: Any, signed: Matrix, bs: Any) -> Self:
        self.support_, self.n_support_, self.intercept_ = support, np.array(counts), np.array(bs)
        self.support_vectors_ = np.empty((0, 0)) if self.kernel == "precomputed" else X[support]
        self._signed, self.dual_coef_ = signed, self._like_input(signed)
        return self

    def _like_input(self, matrix: Matrix) -> Any:
        return type(self.support_vectors_)(matrix) if self._sparse else matrix

    @property
    def coef_(self) -> Any:
        """w, with a row for each machine. Only the linear kernel has it."""
        check_is_fitted(self, "dual_coef_")
        if not isinstance(self._kernel, Linear):
            raise AttributeError("coef_ is only available when using a linear kernel")
        sums = self._by_machine(lambda own: self.support_vectors_[own].T @ self._signed.T[own])
        return self._like_input(sums.T)

    def _new_points(self, X: ArrayLike) -> Any:
        check_is_fitted(self, "dual_coef_")
        return self._validated(X, reset=False)

    def _scores(self, X: Any) -> Matrix:
        """A row for each point and a column for each machine."""
        kernel, vectors = self._kernel, self.support_vectors_
        if self._by_number:
            kernel = partial(self._look_up, X, vectors)
            numbers = np.arange(vectors.shape[0]) if self._sparse else self.support_
            X, vectors = np.arange(X.shape[0])[:, None], numbers[:, None]
        X, vectors = (each.toarray() if sparse.issparse(each) else each for each in (X, vectors))
        with one_thread():
            return self.intercept_ + self._by_machine(
                lambda own: KernelAgainst(kernel, vectors[own]).sums(X, self._signed.T[own])
            )

    def _by_machine(self, share: Callable[[slice], Matrix]) -> Matrix:
        """A column for each machine: the sum of `share` over the support vectors of its classes."""
        if len(self.intercept_) == 1:
            return share(slice(None))
        # Machines share support vectors, so take them a class at a time and use each one once.
        ends = self.n_support_.cumsum()
        shares = np.array([share(own).T for own in map(slice, ends - self.n_support_, ends)])
        first, second = np.triu_indices(len(ends), 1)
        return (shares[first, second - 1] + shares[second, first]).T


class SVC(ClassifierMixin, _SupportVectorEstimator):
    """A support vector classifier, one-vs-one for many classes, like `sklearn.svm.SVC`."""

    def __init__(
        self,
        *,
        C: float = 1.0,
        kernel: str | Callable[..., Any] = "rbf",
        degree: int = 3,
        gamma: str | float = "scale",
        coef0: float = 0.0,
        tol: float = TOLERANCE,
        class_weight: dict[Any, float] | str | None = None,
        decision_function_shape: str = "ovr",
        break_ties: bool = False,
        random_state: Any = None,  # accepted so that code carries over; nothing here is random
    ) -> None:
        self.C = C
        self.kernel = kernel
        self.degree = degree
        self.gamma = gamma
        self.coef0 = coef0
        self.tol = tol
        self.class_weight = class_weight
        self.decision_function_shape = decision_function_shape
        self.break_ties = break_ties
        self.random_state = random_state

    def fit(self, X: ArrayLike, y: ArrayLike, sample_weight: ArrayLike | None = None) -> Self:
        """Fit one machine for each pair of classes."""
        inputs.check_positive(self.C, "C", infinite=True)
        _check_choice(self.decision_function_shape, "decision_function_shape", "ovr", "ovo")
        X, labels = self._validated(X, y, reset=True)
        if labels.dtype.kind not in "biuU":
            check_classification_targets(labels)
        weights = inputs.as_weights(sample_weight, len(labels))
        present = np.flatnonzero(weights)  # a weight of 0 is the same as leaving the point out
        self.classes_, index = inputs.as_classes(labels[present], len(present))
        kernel, points = self._training_kernel(X, weights)
        labels, weights = labels[present], weights[present]
        k = len(self.classes_)
        self.class_weight_ = np.ones(k)
        if self.class_weight == "balanced":
            self.class_weight_ = weights.sum() / (k * np.bincount(index, weights))
        elif self.class_weight is not None:
            self.class_weight_ = compute_class_weight(
                self.class_weight, classes=self.classes_, y=labels
            )
        limits = inputs.as_limits(self.C, weights * self.class_weight_[index], len(index))
        with one_thread():
            signed, bs = solve_pairs(kernel, points[present], index, limits, self.tol)

        support = np.flatnonzero(signed.any(axis=0))
        support = support[np.argsort(index[support], kind="stable")]
        # scikit-learn's layout: a point has a row for each of the k − 1 classes it is set against.
        rows = np.arange(k - 1)[:, None]
        signed = signed[rows + (rows >= index[support]), support]
        sign = -1 if k == 2 else 1  # with only two classes, scikit-learn calls the second one +1
        counts = np.bincount(index[support], minlength=k)
        return self._store(X, present[support], counts, sign * signed, sign * bs)

    def decision_function(self, X: ArrayLike) -> Matrix:
        """The score, for two classes. For more, a column for each class ("ovr") or pair ("ovo")."""
        points = self._new_points(X)
        if len(self.classes_) == 2:
            return self._scores(points)[:, 0]
        if self.decision_function_shape == "ovo":
            return self._scores(points)
        return self._standings(points, break_ties=True)

    def predict(self, X: ArrayLike) -> Labels:
        """The class with the most votes. A tie goes to the first, unless `break_ties` is set."""
        points = self._new_points(X)
        if len(self.classes_) == 2:
            return self.classes_[(self._scores(points)[:, 0] >= 0).astype(int)]
        return self.classes_[self._standings(points, self.break_ties).argmax(axis=1)]

    def _standings(self, X: Any, break_ties: bool) -> Matrix:
        """Each class's votes, plus under a third of a vote for its total score to break ties."""
        k = len(self.classes_)
        standings = np.empty((X.shape[0], k))
        height = MAX_SCORES // k**2
        for rows in (slice(top, top + height) for top in range(0, X.shape[0], height)):
            scores = self._scores(X[rows])
            standings[rows] = count_votes(scores, k)
            if break_ties:
                first, second = np.triu_indices(k, 1)
                totals = scores @ (np.eye(k)[first] - np.eye(k)[second])
                standings[rows] += totals / (3 * (np.abs(totals) + 1))
        return standings


class SVR(RegressorMixin, _SupportVectorEstimator):
    """ε-support vector regression, like `sklearn.svm.SVR`."""

    def __init__(
        self,
        *,
        kernel: str | Callable[..., Any] = "rbf",
        degree: int = 3,
        gamma: str | float = "scale",
        coef0: float = 0.0,
        tol: float = TOLERANCE,
        C: float = 1.0,
        epsilon: float = 0.1,
    ) -> None:
        self.kernel = kernel
        self.degree = degree
        self.gamma = gamma
        self.coef0 = coef0
        self.tol = tol
        self.C = C
        self.epsilon = epsilon

    def fit(self, X: ArrayLike, y: ArrayLike, sample_weight: ArrayLike | None = None) -> Self:
        """Fit the tube."""
        inputs.check_positive(self.C, "C")
        inputs.check_positive(self.epsilon, "epsilon", zero=True)
        X, answers = self._validated(X, y, reset=True)
        targets = inputs.as_numbers(answers, "targets")
        weights = inputs.as_weights(sample_weight, len(targets))
        kernel, points = self._training_kernel(X, weights)
        with one_thread():
            signed, b = solve_regression(
                kernel, points, targets, self.epsilon, self.C * weights, tolerance=self.tol
            )
        support = np.flatnonzero(signed)
        return self._store(X, support, [len(support)], signed[None, support], [b])

    def predict(self, X: ArrayLike) -> Vector:
        """The middle of the tube at each point."""
        return self._scores(self._new_points(X))[:, 0]


def _is_finite_array(array: Any, ndim: int, type_codes: str) -> bool:
    plain = type(array) is np.ndarray and array.ndim == ndim and array.dtype.char in type_codes
    return plain and array.size > 0 and bool(np.isfinite(array).all())


def _check_choice(value: object, name: str, *choices: str) -> None:
    if value not in choices:
        raise DataError(
            f"{name} is {value!r}, but the names svmlib knows are {', '.join(choices)}."
        )
