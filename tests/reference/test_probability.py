import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from numpy.testing import assert_allclose
from scipy.stats import beta, chi2, gamma, multivariate_normal, norm
from sklearn.covariance import EmpiricalCovariance
from sklearn.datasets import load_iris

from reference import probability
from reference.marking import draws
from tests.reference.strategies import generators


def test_density_and_distribution_function_agree_with_scipy():
    x, step = np.linspace(0, 40, 8001, retstep=True)
    density = probability.normalised_density(x**2 * np.exp(-x), step)
    assert_allclose(density, gamma(3).pdf(x), atol=1e-9)
    assert_allclose(probability.distribution_function(density, step), gamma(3).cdf(x), atol=1e-6)


@given(generators)
def test_grid_and_closed_forms_agree_on_a_gaussian(rng):
    mean, cov = rng.uniform(-1, 1, 2), draws.covariance(rng, 2)
    x, y = np.linspace(-15, 15, 121), np.linspace(-15, 15, 151)
    joint = multivariate_normal(mean, cov).pdf(np.stack(np.meshgrid(x, y, indexing="ij"), axis=-1))
    found = [*probability.marginal_densities(joint, 0.25, 0.2)]
    found.append(probability.conditional_density(joint, 63, 0.2))
    gaussians = [probability.gaussian_marginal(mean, cov, [k]) for k in (0, 1)]
    gaussians.append(probability.gaussian_conditional(mean, cov, [0], [x[63]]))
    for density, grid, (centre, variance) in zip(found, [x, y, y], gaussians, strict=True):
        assert_allclose(density, norm(centre, np.sqrt(variance[0])).pdf(grid), atol=1e-9)


@given(generators, st.integers(2, 6))
def test_a_joint_is_its_marginal_times_its_conditional(rng, d):
    mean, cov, x = rng.normal(size=d), draws.covariance(rng, d), rng.normal(size=d)
    observed, rest = np.split(rng.permutation(d), [rng.integers(1, d)])
    marginal = multivariate_normal(*probability.gaussian_marginal(mean, cov, observed))
    given_x = multivariate_normal(
        *probability.gaussian_conditional(mean, cov, observed, x[observed])
    )
    assert marginal.logpdf(x[observed]) + given_x.logpdf(x[np.sort(rest)]) == pytest.approx(
        multivariate_normal(mean, cov).logpdf(x)
    )


@given(generators, st.integers(2, 5), st.floats(0.5, 3))
def test_the_axes_are_orthogonal_sorted_and_end_on_the_contour(rng, d, radius):
    cov = draws.covariance(rng, d)
    axes = probability.ellipse_axes(cov, radius)
    assert_allclose(axes @ np.linalg.inv(cov) @ axes.T, radius**2 * np.eye(d), atol=1e-9)
    assert_allclose(axes @ axes.T, radius**2 * np.diag(np.linalg.svdvals(cov)), atol=1e-9)


def test_a_two_sigma_ellipse_holds_86_percent():
    assert probability.ellipse_radius(0.865) == pytest.approx(2, abs=2e-3)
    assert probability.ellipse_radius(0.95) ** 2 == pytest.approx(chi2(2).ppf(0.95))


def test_maximum_likelihood_agrees_with_scikit_learn():
    X = load_iris().data
    model, (mean, cov) = EmpiricalCovariance().fit(X), probability.gaussian_mle(X)
    assert_allclose(mean, model.location_)
    assert_allclose(cov, model.covariance_)


@given(st.lists(st.booleans(), min_size=1, max_size=12), st.floats(1, 9), st.floats(1, 9))
def test_the_coin_estimate_is_the_peak_of_the_posterior(flips, a, b):
    grid = np.linspace(0, 1, 2001)
    heights = beta(a, b).pdf(grid) * np.where(flips, grid[:, None], 1 - grid[:, None]).prod(axis=1)
    assert probability.coin_map(flips, a, b) == pytest.approx(grid[heights.argmax()], abs=1e-3)


@given(generators, st.integers(1, 8))
def test_posterior_and_predictive_agree_with_integration(rng, n):
    x, noise_std, prior_std = rng.normal(2, 1, n), draws.not_one(rng), draws.not_one(rng)
    grid, new = np.linspace(-20, 20, 2001), rng.normal(size=3)
    weights = norm.pdf(grid, -1, prior_std) * norm.pdf(x[:, None], grid, noise_std).prod(axis=0)
    weights /= weights.sum()
    mean, variance = probability.posterior_of_mean(x, noise_std, -1, prior_std)
    assert_allclose([mean, variance], [weights @ grid, weights @ (grid - mean) ** 2])
    assert_allclose(
        probability.predictive_density(new, mean, variance, noise_std),
        norm.pdf(new[:, None], grid, noise_std) @ weights,
    )


@pytest.mark.parametrize(
    ("function", "args", "message"),
    [
        (probability.normalised_density, ([0, 0], 1), "all zero"),
        (probability.distribution_function, ([1, -1], 1), "not be negative"),
        (probability.conditional_density, ([[0, 0], [1, 1]], 0, 1), "no probability"),
        (probability.gaussian_marginal, ([0, 0], np.eye(2), [2]), "below 2"),
        (probability.gaussian_conditional, ([0, 0], np.eye(2), [0, 0], [1, 1]), "different"),
        (probability.ellipse_axes, ([[1, 2], [2, 1]], 1), "positive definite"),
        (probability.ellipse_radius, (1,), "strictly between"),
        (probability.coin_map, ([1], 0.5, 0.5), "at least 1"),
        (probability.posterior_of_mean, ([1], 0, 0, 1), "noise_std should be positive"),
    ],
)
def test_invalid_input_is_named(function, args, message):
    with pytest.raises(ValueError, match=message):
        function(*args)
