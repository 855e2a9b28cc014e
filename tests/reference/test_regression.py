import numpy as np
import pytest
from hypothesis import given
from numpy.testing import assert_allclose
from sklearn.datasets import load_diabetes
from sklearn.gaussian_process import GaussianProcessRegressor
from sklearn.gaussian_process.kernels import DotProduct
from sklearn.kernel_ridge import KernelRidge
from sklearn.linear_model import LinearRegression, Ridge, RidgeCV
from sklearn.neighbors import KNeighborsRegressor
from sklearn.preprocessing import PolynomialFeatures

from reference import regression
from reference.kernels import gaussian_kernel
from reference.marking.regression.samples import noisy_targets
from tests.reference.strategies import generators

X, Y = noisy_targets(np.random.default_rng(0), 30, 4)


@pytest.mark.parametrize("n", [5, 442])
def test_linear_models_agree_with_scikit_learn(n):
    X, y = (part[:n] for part in load_diabetes(return_X_y=True))
    for (w, b), model in (
        (regression.least_squares_fit(X + 0.1, y), LinearRegression()),
        (regression.ridge_fit(X + 0.1, y, 0.3), Ridge(0.3)),
    ):
        model.fit(X + 0.1, y)
        assert_allclose([*w, b], [*model.coef_, model.intercept_], rtol=1e-6)


@given(generators)
def test_a_larger_penalty_shortens_the_weights(rng):
    X, y = noisy_targets(rng, 8, 3)
    lengths = [np.linalg.norm(regression.ridge_fit(X, y, lam)[0]) for lam in (0.1, 1, 10)]
    assert np.linalg.norm(regression.least_squares_fit(X, y)[0]) > lengths[0]
    assert lengths == sorted(lengths, reverse=True)


def test_powers_agree_with_scikit_learn():
    theirs = PolynomialFeatures(5, include_bias=False).fit_transform(X[:, :1])
    assert_allclose(regression.power_features(X[:, 0], 5), theirs)


def test_waves_are_the_basis_of_the_fourier_transform():
    spectrum = np.fft.rfft(Y)[1:4]
    Phi = regression.wave_features(np.arange(30) / 10, 3, 3)
    assert_allclose(Y @ Phi, np.r_[spectrum.real, -spectrum.imag])


def test_kernel_ridge_agrees_with_scikit_learn():
    K, K_test = gaussian_kernel(X, X, 2), gaussian_kernel(X[:7] + 1, X, 2)
    theirs = KernelRidge(alpha=0.2, kernel="rbf", gamma=1 / 8).fit(X, Y)
    assert_allclose(regression.kernel_ridge_predict(K, K_test, Y, 0.2), theirs.predict(X[:7] + 1))
    assert_allclose(regression.hat_matrix(K, 0.2) @ Y, theirs.predict(X))


@given(generators)
def test_the_leave_one_out_shortcut_equals_refitting(rng):
    X, y = noisy_targets(rng, 6, 2)
    K = gaussian_kernel(X, X, 1.5)
    predictions = [
        regression.kernel_ridge_predict(K[rest][:, rest], K[~rest][:, rest], y[rest], 0.3)[0]
        for rest in ~np.eye(6, dtype=bool)
    ]
    shortcut = regression.leave_one_out_mse(regression.hat_matrix(K, 0.3), y)
    assert shortcut == pytest.approx(np.mean((y - predictions) ** 2))


def test_the_selected_penalty_agrees_with_scikit_learn():
    lams = np.logspace(-2, 3, 20)
    theirs = RidgeCV(lams, fit_intercept=False).fit(X, Y).alpha_
    assert regression.select_ridge_penalty(X @ X.T, Y, lams) == theirs


def test_weighted_averages_agree_with_neighbours_near_and_far():
    near = KNeighborsRegressor(30, weights=lambda r: np.exp(-(r**2) / 4.5)).fit(X, Y)
    assert_allclose(regression.kernel_weighted_average(X, Y, X + 1, 1.5), near.predict(X + 1))
    far = 1e5 * np.eye(4)
    nearest = KNeighborsRegressor(1).fit(X, Y).predict(far)
    assert_allclose(regression.kernel_weighted_average(X, Y, far, 1.5), nearest)


def test_bayesian_regression_is_a_gaussian_process_with_a_linear_kernel():
    posterior = regression.weight_posterior(X, Y, 2, 0.5)
    means, variances = regression.bayesian_linear_predict(X + 1, *posterior, 0.5)
    process = GaussianProcessRegressor(4 * DotProduct(1e-9), alpha=0.25, optimizer=None).fit(X, Y)
    theirs, deviations = process.predict(X + 1, return_std=True)
    assert_allclose(means, theirs)
    assert_allclose(variances, deviations**2 + 0.25)


@pytest.mark.parametrize(
    ("function", "arguments", "message"),
    [
        (regression.least_squares_fit, (X, Y[1:]), "shape"),
        (regression.ridge_fit, (X, Y, -1), "positive"),
        (regression.hat_matrix, (-np.eye(2), 0.5), "not positive definite"),
        (regression.hat_matrix, ([[1, 0.5], [0, 1]], 0.5), "symmetric"),
        (regression.leave_one_out_mse, (np.eye(2), [1, 2]), "below 1"),
        (regression.kernel_weighted_average, (X, Y, X, 0), "positive"),
    ],
)
def test_invalid_input_is_named(function, arguments, message):
    with pytest.raises(ValueError, match=message):
        function(*arguments)
