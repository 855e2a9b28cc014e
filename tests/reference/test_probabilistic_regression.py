import numpy as np
import pytest
from gmr import GMM
from hypothesis import given
from hypothesis import strategies as st
from numpy.testing import assert_allclose
from sklearn.gaussian_process import GaussianProcessRegressor
from sklearn.gaussian_process.kernels import RBF, WhiteKernel
from sklearn.linear_model import LinearRegression

from reference import probabilistic_regression as regression
from reference.marking import draws
from reference.marking.probabilistic_regression.processes import observations
from tests.reference.strategies import generators

JOINT = np.zeros((1, 2)), np.eye(2)[None]


def noisy_wave(n, noise):
    rng = np.random.default_rng(0)
    X = rng.uniform(-4, 4, (n, 1))
    return X, rng.normal(np.sin(X[:, 0]), noise)


def peer(scale, noise, **options):
    return GaussianProcessRegressor(RBF(scale) + WhiteKernel(noise**2), alpha=0, **options)


@given(generators, st.integers(1, 4))
def test_the_posterior_agrees_with_scikit_learn(rng, d):
    X, y, scale, noise = observations(rng, 12, d)
    T = rng.normal(X[:5])
    model = GaussianProcessRegressor(RBF(scale), alpha=noise**2, optimizer=None).fit(X, y)
    mean, cov = model.predict(T, return_cov=True)
    assert_allclose(regression.gp_predict(X, y, T, scale, noise), [mean, np.diag(cov)], atol=1e-10)
    assert_allclose(regression.gp_posterior_covariance(X, T, scale, noise), cov, atol=1e-10)


@given(generators, st.integers(1, 4))
def test_evidence_and_gradient_agree_with_scikit_learn(rng, d):
    X, y, scale, noise = observations(rng, 12, d)
    model = peer(scale, noise, optimizer=None).fit(X, y)
    evidence, gradient = model.log_marginal_likelihood(model.kernel_.theta, eval_gradient=True)
    assert regression.gp_log_evidence(X, y, scale, noise) == pytest.approx(evidence)
    assert_allclose(regression.gp_evidence_gradient(X, y, scale, noise), gradient * [1, 2])


def test_the_evidence_survives_a_determinant_that_underflows():
    X, y = noisy_wave(200, 0.05)
    assert np.linalg.det(regression.gp_target_covariance(X, 1, 0.05)) == 0
    expected = peer(1, 0.05, optimizer=None).fit(X, y).log_marginal_likelihood_value_
    assert regression.gp_log_evidence(X, y, 1, 0.05) == pytest.approx(expected)


def test_both_searches_find_the_maximum_of_scikit_learn():
    X, y = noisy_wave(40, 0.2)
    scale, variance = np.exp(peer(1, 0.5).fit(X, y).kernel_.theta)
    best, factors = np.array([scale, np.sqrt(variance)]), np.array([2, 1, 0.5])
    assert_allclose(regression.fit_gp(X, y), best, rtol=1e-3)
    assert_allclose(regression.gp_grid_search(X, y, best[0] * factors, best[1] * factors), best)


@given(generators)
def test_another_observation_never_raises_the_variance(rng):
    X, y, scale, noise = observations(rng, 8, 2)
    T = rng.normal(X)
    variances = [regression.gp_predict(X[:n], y[:n], T, scale, noise)[1] for n in range(1, 9)]
    assert (np.diff([np.ones(8), *variances], axis=0) <= 1e-12).all()


def test_without_noise_the_mean_passes_through_the_data():
    X, y = [[0], [1], [3]], [2, -1, 1]
    assert_allclose(regression.gp_predict(X, y, X, 1, 0), [y, [0, 0, 0]], atol=1e-12)


def test_sample_paths_have_the_given_moments():
    rng = np.random.default_rng(0)
    mean, cov = rng.normal(size=3), draws.covariance(rng, 3)
    paths = regression.gp_sample_paths(mean, cov, rng.normal(size=(50_000, 3)))
    assert_allclose(paths.mean(axis=0), mean, atol=0.04)
    assert_allclose(np.cov(paths.T), cov, atol=0.08)


@given(generators, st.integers(1, 4), st.integers(1, 3))
def test_mixture_regression_agrees_with_gmr(rng, c, d):
    weights, means, covs = draws.gaussians(rng, c, d + 1)
    X = draws.sample(rng, 2, means, covs)[0][:, :-1]
    model = GMM(c, weights, means, covs)
    betas = regression.gmr_weights(X, weights, means, covs)
    local_means, local_variances = regression.gmr_conditionals(X, means, covs)
    mean, variance = regression.gmr_predict(X, weights, means, covs)
    for i, x in enumerate(X):
        conditional = model.condition(np.arange(d), x)
        assert_allclose(betas[i], conditional.priors, atol=1e-9)
        assert_allclose(local_means[i], conditional.means.ravel())
        assert_allclose(local_variances, conditional.covariances.ravel())
        moments = conditional.to_mvn()
        assert_allclose([mean[i], variance[i]], [moments.mean.item(), moments.covariance.item()])


def test_far_from_the_data_the_widest_component_takes_over():
    covs = [[[1, 0], [0, 1]], [[4, 2], [2, 3]]]
    found = regression.gmr_predict([[1000]], [0.9, 0.1], np.zeros((2, 2)), covs)
    assert_allclose(found, [[500], [2]])


def test_one_fitted_component_is_least_squares():
    rng = np.random.default_rng(0)
    data = draws.points(rng, 50, 4)
    X, y = data[:, :-1], data[:, -1]
    mean, variance = regression.gmr_predict(X, *regression.fit_gmr(X, y, 1, rng))
    line = LinearRegression().fit(X, y).predict(X)
    assert_allclose(mean, line, atol=1e-4)
    assert_allclose(variance, np.var(y - line), atol=1e-4)


def test_several_fitted_components_follow_a_curve():
    X, y = noisy_wave(200, 0.1)
    mean, _ = regression.gmr_predict(X, *regression.fit_gmr(X, y, 4, np.random.default_rng(0)))
    assert np.abs(mean - np.sin(X[:, 0])).mean() < 0.1


@pytest.mark.parametrize(
    ("function", "args", "message"),
    [
        (regression.gp_predict, ([[0], [0]], [1, 2], [[1]], 1, 0), "Raise noise_std"),
        (regression.gp_predict, ([[0]], [1], [[1, 2]], 1, 1), "X_test should have shape"),
        (regression.gp_log_evidence, ([[0]], [1], 0, 1), "length_scale should be positive"),
        (regression.gp_sample_paths, ([0], [[-1]], [[1]]), "positive definite"),
        (regression.gmr_predict, ([[0, 0]], [1], *JOINT), "one coordinate more"),
        (regression.gmr_conditionals, ([[0, 0]], *JOINT), "one coordinate more"),
        (regression.gmr_predict, ([[0]], [0.5], *JOINT), "sum to 1"),
    ],
)
def test_invalid_input_is_named(function, args, message):
    with pytest.raises(ValueError, match=message):
        function(*args)
