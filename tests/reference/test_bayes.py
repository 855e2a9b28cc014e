import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from numpy.testing import assert_allclose, assert_array_equal
from scipy.special import expit
from scipy.stats import multivariate_normal, norm
from sklearn.datasets import load_digits, load_iris
from sklearn.discriminant_analysis import LinearDiscriminantAnalysis
from sklearn.naive_bayes import BernoulliNB, GaussianNB

from reference import bayes
from reference.marking import draws
from tests.reference.strategies import generators

IRIS, SPECIES = load_iris(return_X_y=True)


@given(generators, st.integers(1, 6))
def test_log_density_agrees_with_scipy(rng, d):
    X = np.vstack([draws.points(rng, 5, d), draws.far_away(rng, 2, d)])
    mean, cov = rng.normal(size=d), draws.covariance(rng, d)
    assert_allclose(
        bayes.gaussian_log_density(X, mean, cov), multivariate_normal(mean, cov).logpdf(X)
    )


def test_posteriors_and_decisions_agree_with_naive_bayes():
    model = GaussianNB(priors=[0.1, 0.2, 0.7]).fit(IRIS, SPECIES)
    X = np.vstack([IRIS, IRIS + 100])
    covs = np.array([np.diag(variances) for variances in model.var_])
    logs = [bayes.gaussian_log_density(X, *pair) for pair in zip(model.theta_, covs, strict=True)]
    found = bayes.posterior(np.column_stack(logs), model.priors)
    assert_allclose(found, model.predict_proba(X), atol=1e-9)
    assert_array_equal(
        bayes.gaussian_classify(X, model.theta_, covs, model.priors), model.predict(X)
    )


def test_linear_boundary_agrees_with_discriminant_analysis():
    X, y = IRIS[70:], SPECIES[70:] - 1
    model = LinearDiscriminantAnalysis(solver="lsqr").fit(X, y)
    means, covs, priors = bayes.fit_gaussian_classes(X, y, tied=True)
    w, b = bayes.linear_boundary(means[1], means[0], covs[0], priors[1])
    assert_allclose([*w, b], [*model.coef_[0], *model.intercept_])


@given(generators, st.integers(1, 4))
def test_quadratic_boundary_is_the_log_odds(rng, d):
    priors, means, covs = draws.gaussians(rng, 2, d)
    x = rng.normal(size=d)
    A, w, b = bayes.quadratic_boundary(*means, *covs, priors[0])
    logs = [multivariate_normal(means[k], covs[k]).logpdf(x) + np.log(priors[k]) for k in (0, 1)]
    assert x @ A @ x + w @ x + b == pytest.approx(logs[0] - logs[1])
    assert_allclose(A, A.T, atol=1e-12)


def test_bernoulli_boundary_agrees_with_naive_bayes():
    pixels, digits = load_digits(return_X_y=True)
    X, y = pixels > 7, digits == 3
    model = BernoulliNB().fit(X, y)
    q, p = np.exp(model.feature_log_prob_)
    w, b = bayes.bernoulli_boundary(p, q, y.mean())
    assert_allclose(expit(X @ w + b), model.predict_proba(X)[:, 1], atol=1e-12)


def test_the_second_hand_car():
    cost = np.array([[100, -20], [0, 0]])
    assert cost[0] @ [0.1, 0.9] == pytest.approx(-8)
    assert bayes.cost_threshold(cost) == pytest.approx(1 / 6)
    posteriors = [[0.1, 0.9], [0.166, 0.834], [0.167, 0.833]]
    assert_array_equal(bayes.min_risk_action(posteriors, cost), [0, 0, 1])


def test_the_shifted_boundary_lies_where_the_posterior_is_the_threshold():
    w, b = bayes.linear_boundary([2.0], [0.0], [[1.5]], 0.3)
    x = -bayes.shifted_offset(b, 0.2) / w[0]
    joint = norm([2, 0], np.sqrt(1.5)).pdf(x) * [0.3, 0.7]
    assert joint[0] / joint.sum() == pytest.approx(0.2)


@given(st.floats(0.2, 5), st.floats(0.05, 0.95))
def test_error_and_bound_have_their_closed_forms(gap, prior):
    grid, step = np.linspace(-10, 15, 20001, retstep=True)
    densities, priors = norm([0, gap]).pdf(grid[:, None]), [prior, 1 - prior]
    cut = gap / 2 + np.log(prior / (1 - prior)) / gap
    error = bayes.bayes_error(densities, priors, step)
    bound = bayes.bhattacharyya_bound(densities, priors, step)
    assert error == pytest.approx(
        prior * norm.sf(cut) + (1 - prior) * norm.cdf(cut - gap), abs=1e-6
    )
    assert bound == pytest.approx(np.sqrt(prior * (1 - prior)) * np.exp(-(gap**2) / 8))
    assert error <= min(bound, *priors) + 1e-9


@pytest.mark.parametrize(
    ("function", "args", "message"),
    [
        (bayes.gaussian_log_density, ([[0, 0]], [0, 0], [[1, 2], [2, 1]]), "positive definite"),
        (
            bayes.gaussian_log_density,
            ([[0, 0]], [0], [[1]]),
            r"mean should have shape \(d\) with d = 2",
        ),
        (bayes.gaussian_log_density, ([[np.nan]], [0], [[1]]), "X should be finite"),
        (bayes.posterior, ([[0, 0]], [0.5, 0.6]), "sum to 1"),
        (bayes.posterior, ([[-np.inf, 0]], [1, 0]), "impossible under every class"),
        (bayes.bernoulli_boundary, ([1.0], [0.5], 0.5), "strictly between"),
        (bayes.cost_threshold, ([[1, 1], [0, 0]],), "No threshold"),
        (bayes.fit_gaussian_classes, ([[0], [1]], [0, 2]), "Class 1 has no sample"),
    ],
)
def test_invalid_input_is_named(function, args, message):
    with pytest.raises(ValueError, match=message):
        function(*args)
