import subprocess
import sys

import numpy as np
import pytest
from pytest import approx
from scipy import sparse
from sklearn import datasets, svm
from sklearn.calibration import CalibratedClassifierCV
from sklearn.model_selection import GridSearchCV, cross_val_score
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler, scale
from sklearn.utils.estimator_checks import check_estimator

import svmlib
from svmlib import RBF, SVC, SVR, DataError

KERNELS = [{"kernel": "linear"}, {"kernel": "poly", "coef0": 1, "gamma": "auto"}, {"C": 10}]


def halves(name):
    points, answers = getattr(datasets, f"load_{name}")(return_X_y=True)
    points = scale(points)
    return points[::2], answers[::2], points[1::2]


@pytest.mark.parametrize(
    "estimator", [SVC(), SVR(), SVC(kernel="precomputed"), SVR(kernel="precomputed")], ids=repr
)
def test_check_estimator(estimator):
    results = check_estimator(estimator, on_skip=None)
    assert sum(result["status"] == "passed" for result in results) > 45


@pytest.mark.parametrize(("ours", "theirs"), [(SVC, svm.SVC), (SVR, svm.SVR)])
def test_the_defaults_are_scikit_learns_except_tol(ours, theirs):
    different = ours().get_params().items() - theirs().get_params().items()
    assert different == {("tol", 1e-9)}


@pytest.mark.parametrize("settings", KERNELS, ids=str)
@pytest.mark.parametrize("name", ["iris", "wine", "breast_cancer", "digits"])
def test_svc_agrees_with_scikit_learn(name, settings):
    points, labels, new = halves(name)
    ours, theirs = (
        kind(**settings, tol=1e-9, decision_function_shape="ovo").fit(points, labels)
        for kind in (SVC, svm.SVC)
    )
    assert ours.decision_function(new) == approx(theirs.decision_function(new), abs=1e-3, rel=1e-4)
    assert ours.predict(new).tolist() == theirs.predict(new).tolist()
    assert ours.intercept_ == approx(theirs.intercept_, abs=1e-4)
    if ours.kernel == "linear":
        assert ours.coef_ == approx(theirs.coef_, abs=1e-4)


@pytest.mark.parametrize("name", ["wine", "breast_cancer"])
@pytest.mark.parametrize("class_weight", [None, "balanced", {0: 5}])
def test_svc_has_scikit_learns_attributes(name, class_weight):
    points, labels, new = halves(name)
    weights = 1 + np.arange(len(points)) % 3 if class_weight is None else None
    ours, theirs = (
        kind(gamma=0.05, tol=1e-9, class_weight=class_weight, break_ties=True).fit(
            points[::-1], labels[::-1], weights
        )
        for kind in (SVC, svm.SVC)
    )
    for attribute in "support_", "support_vectors_", "n_support_", "dual_coef_", "class_weight_":
        assert getattr(ours, attribute) == approx(getattr(theirs, attribute), abs=1e-4)
    assert ours.decision_function(new) == approx(theirs.decision_function(new), abs=1e-4)
    assert not hasattr(ours, "coef_")


@pytest.mark.parametrize("settings", KERNELS, ids=str)
def test_svr_agrees_with_scikit_learn(settings):
    points, targets, new = halves("diabetes")
    ours, theirs = (
        kind(**settings, tol=1e-9).fit(points, scale(targets)) for kind in (SVR, svm.SVR)
    )
    assert ours.predict(new) == approx(theirs.predict(new), abs=1e-4)
    assert ours.support_.tolist() == theirs.support_.tolist()
    assert ours.dual_coef_ == approx(theirs.dual_coef_, abs=1e-3)
    if ours.kernel == "linear":
        assert ours.coef_ == approx(theirs.coef_, abs=1e-4)


def test_heart_scale(outside_data):
    points, labels = datasets.load_svmlight_file(outside_data / "heart_scale")
    model = SVC(gamma=1 / 13).fit(points, labels)
    c, vectors = model.dual_coef_.toarray()[0], model.support_vectors_.toarray()
    dual_value = np.abs(c).sum() - c @ RBF(1 / 13)(vectors, vectors) @ c / 2
    assert (dual_value, model.intercept_[0]) == approx((100.877292, -0.424508), abs=1e-6)
    assert (len(c), np.sum(np.abs(c) == 1)) == (132, 107)


def dense(matrix):
    return sparse.csr_array(matrix).toarray()


@pytest.mark.parametrize("settings", KERNELS, ids=str)
@pytest.mark.parametrize("features", [30, 2000])
@pytest.mark.parametrize("classes", [2, 6, None])
def test_sparse_input_agrees_with_scikit_learn(classes, features, settings):
    table = sparse.random(150, features, 12 / features, "csr", random_state=0)
    points, new, answers = table[:120], table[120:], np.arange(120) % (classes or 7)
    name, method = ("SVC", "decision_function") if classes else ("SVR", "predict")
    shape = {"decision_function_shape": "ovo"} if classes else {}
    ours, theirs = (
        getattr(library, name)(**settings, **shape, tol=1e-9).fit(points, answers)
        for library in (svmlib, svm)
    )
    for given in new, new.tocoo(), new.toarray():
        assert getattr(ours, method)(given) == approx(getattr(theirs, method)(new), abs=1e-4)
    assert ours.support_.tolist() == theirs.support_.tolist()
    if ours.kernel == "linear":
        assert ours.coef_.toarray() == approx(dense(theirs.coef_), abs=1e-4)


def test_wide_sparse_input_is_never_made_dense():
    points = sparse.eye(500, 10**7, format="csr")  # 40 gigabytes as an array
    assert (
        SVC(kernel="linear").fit(points, np.arange(500) % 2).score(points, np.arange(500) % 2) == 1
    )


def test_a_kernel_function_is_given_the_sparse_rows():
    points, labels, new = halves("wine")
    model = SVC(kernel=lambda xs, zs: xs @ zs.T).fit(sparse.csr_array(points), labels)
    expected = SVC(kernel="linear").fit(points, labels).decision_function(new)
    assert model.decision_function(sparse.csr_array(new)) == approx(expected, abs=1e-7)


@pytest.mark.parametrize(("kind", "name"), [(SVC, "wine"), (SVC, "digits"), (SVR, "diabetes")])
def test_a_precomputed_kernel_gives_the_same_model(kind, name):
    points, answers, new = halves(name)
    kernel, weights = RBF(0.02), np.arange(len(points)) % 3
    model = kind(kernel="precomputed").fit(kernel(points, points), answers, weights)
    plain = kind(gamma=0.02).fit(points, answers, weights)
    assert model.predict(kernel(new, points)) == approx(plain.predict(new), abs=1e-7)
    assert model.dual_coef_ == approx(plain.dual_coef_, abs=1e-6)
    scores = cross_val_score(model, kernel(points, points), answers, cv=2)
    assert scores == approx(cross_val_score(plain, points, answers, cv=2))


@pytest.mark.parametrize("matrix", [np.ones((2, 3)), [[1, 0], [0.5, 1]]])
def test_a_precomputed_kernel_must_be_square_and_symmetric(matrix):
    with pytest.raises(DataError, match="square, symmetric"):
        SVC(kernel="precomputed").fit(matrix, [0, 1])


def test_one_wild_target_does_not_spoil_a_regression():
    points = np.linspace(0, 6, 200)[:, None]
    targets = np.sin(points[:, 0])
    wild = np.where(np.arange(200) == 77, 9999999999, targets)
    assert SVR(epsilon=0.01).fit(points, wild).score(points, targets) > 0.999


def test_balanced_classes_count_a_sample_weight_as_copies():
    points, labels, _ = halves("wine")
    copies = 1 + 2 * (labels == 0)
    weighted = SVC(class_weight="balanced").fit(points, labels, copies)
    copied = svm.SVC(class_weight="balanced").fit(points.repeat(copies, 0), labels.repeat(copies))
    assert weighted.class_weight_ == approx(copied.class_weight_)


def test_in_a_pipeline_a_search_and_a_calibration():
    iris = datasets.load_iris()
    names = iris.target_names[iris.target]
    pipeline = make_pipeline(StandardScaler(), SVC())
    search = GridSearchCV(pipeline, {"svc__C": [1e-3, 10]}, cv=3).fit(iris.data, names)
    assert search.best_params_ == {"svc__C": 10}
    calibrated = CalibratedClassifierCV(search.best_estimator_, ensemble=False).fit(
        iris.data, names
    )
    assert calibrated.predict_proba(iris.data[:1])[0, 0] > 0.8


@pytest.mark.parametrize("estimator", [SVC(), SVR()], ids=repr)
def test_too_many_points_are_refused(estimator):
    with pytest.raises(DataError, match="50,000.*LinearSVC"):
        estimator.fit(np.zeros((50_001, 2)), np.arange(50_001) % 3)


@pytest.mark.parametrize("settings", [{"kernel": "sigmoid"}, {"gamma": "big"}, {"C": -1}])
def test_bad_settings_are_named(settings):
    with pytest.raises(DataError, match=next(iter(settings))):
        SVC(**settings).fit([[0], [1]], [0, 1])


@pytest.mark.skipif(sys.platform != "linux", reason="reads the peak memory from /proc")
def test_twenty_thousand_points_fit_in_a_gigabyte():
    script = """
import pathlib, re, svmlib
from sklearn.datasets import make_classification
points, labels = make_classification(20_000, 20, n_informative=10, random_state=0)
print(svmlib.SVC().fit(points, labels).score(points, labels))
print(re.search(r"VmHWM:\\s+(\\d+)", pathlib.Path("/proc/self/status").read_text())[1])
"""
    accuracy, kilobytes = subprocess.check_output([sys.executable, "-c", script]).split()
    assert float(accuracy) > 0.9
    assert int(kilobytes) < 1e6
