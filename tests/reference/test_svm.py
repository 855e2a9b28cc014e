import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from numpy.testing import assert_allclose, assert_array_equal
from sklearn.datasets import load_iris
from sklearn.linear_model import ARDRegression
from sklearn.multiclass import OneVsRestClassifier
from sklearn.svm import SVC, SVR

from reference import svm
from reference.kernels import gaussian_kernel
from reference.marking.svm.problems import noisy_curve, two_classes
from tests.reference.strategies import generators

prices = st.sampled_from([0.01, 0.5, 10])


@pytest.mark.parametrize("C", [0.001, 0.5, 20])
def test_the_classifier_agrees_with_libsvm(C):
    X, y = two_classes(np.random.default_rng(0), 60, 3, gap=1.5)
    K, K_test = gaussian_kernel(X, X, 1.2), gaussian_kernel(X[:9] + 0.3, X, 1.2)
    alpha, b = svm.fit_svm(K, y, C)
    theirs = SVC(C=C, kernel="precomputed", tol=1e-8).fit(K, y).decision_function(K_test)
    assert_allclose(svm.svm_decision(K_test, alpha, y, b), theirs, atol=1e-4)


@given(generators, prices)
def test_the_optimum_meets_the_kkt_conditions_and_closes_the_duality_gap(rng, C):
    X, y = two_classes(rng, 15, 3, gap=1.5)
    K = X @ X.T
    alpha, b = svm.fit_svm(K, y, C)
    margins = y * svm.svm_decision(K, alpha, y, b)
    assert_allclose(alpha, alpha.clip(0, C), atol=1e-12)
    assert alpha @ y == pytest.approx(0, abs=1e-9)
    assert (margins[alpha < C - 1e-9] > 1 - 1e-4).all()
    assert (margins[alpha > 1e-9] < 1 + 1e-4).all()
    P, q = svm.svm_quadratic_program(K, y)
    primal = svm.soft_margin_objective(X, y, svm.primal_weights(X, alpha, y), b, C)
    assert primal == pytest.approx(-alpha @ P @ alpha / 2 - q @ alpha, rel=1e-3)


def test_the_hard_margin_is_half_the_gap_although_alpha_is_not_unique():
    X, y = np.array([[1.0, 0], [1, 1], [5, 0], [5, 1], [9, 9]]), np.array([-1, -1, 1, 1, 1])
    alpha, b = svm.fit_svm(X @ X.T, y, 1e9)
    w = svm.primal_weights(X, alpha, y)
    assert_allclose([*w, b], [0.5, 0, -1.5], atol=1e-5)
    assert svm.geometric_margin(X, y, 7 * w, 7 * b) == pytest.approx(2, abs=1e-4)


def test_one_against_the_rest_agrees_with_scikit_learn():
    X, labels = load_iris(return_X_y=True)
    K = gaussian_kernel(X, X, 1.5)
    alphas, offsets = svm.fit_one_against_rest(K, labels, 2)
    theirs = OneVsRestClassifier(SVC(C=2, kernel="precomputed")).fit(K, labels).predict(K)
    assert_array_equal(svm.one_against_rest(K, alphas, labels, offsets), theirs)


@settings(max_examples=20)
@given(generators, prices, st.sampled_from([0, 0.4, 50]))
def test_regression_agrees_with_libsvm_and_closes_the_duality_gap(rng, C, epsilon):
    X, y = noisy_curve(rng, 16)
    K = gaussian_kernel(X, X, 0.7)
    beta, b = svm.fit_svr(K, y, C, epsilon)
    theirs = SVR(C=C, epsilon=epsilon, kernel="precomputed", tol=1e-8).fit(K, y)
    assert_allclose(K @ beta + b, theirs.predict(K), atol=1e-3)
    primal = beta @ K @ beta / 2 + C * svm.tube_loss(y, K @ beta + b, epsilon).sum()
    dual = y @ beta - epsilon * np.abs(beta).sum() - beta @ K @ beta / 2
    assert primal == pytest.approx(dual, rel=1e-3)


def test_the_relevance_vector_machine_agrees_with_automatic_relevance_determination():
    rng = np.random.default_rng(0)
    Phi = rng.normal(size=(60, 8))
    y = Phi[:, :3] @ [2, -1, 0.5] + rng.normal(0, 0.3, 60)
    weights, noise_var = svm.fit_rvm(Phi, y)
    flat = dict.fromkeys(["alpha_1", "alpha_2", "lambda_1", "lambda_2"], 1e-14)
    theirs = ARDRegression(fit_intercept=False, tol=1e-12, threshold_lambda=1e9, **flat).fit(Phi, y)
    assert_allclose(weights, theirs.coef_, atol=1e-4)
    assert noise_var == pytest.approx(1 / theirs.alpha_, rel=1e-4)
    assert np.count_nonzero(weights) < 8


@pytest.mark.parametrize(
    ("function", "arguments", "message"),
    [
        (svm.svm_dual, (np.eye(2), [0, 1], 1), "only -1 and"),
        (svm.svm_dual, (np.eye(2), [1, 1], 1), "one class"),
        (svm.svm_dual, ([[1, 0.5], [0, 1]], [1, -1], 1), "symmetric"),
        (svm.svr_dual, (np.eye(2), [1, 2, 3], 1, 0.1), "shape"),
        (svm.geometric_margin, (np.eye(2), [1, -1], [0, 0], 1), "no hyperplane"),
        (svm.fit_rvm, (np.eye(2), [3, 3]), "constant"),
    ],
)
def test_invalid_input_is_named(function, arguments, message):
    with pytest.raises(ValueError, match=message):
        function(*arguments)
