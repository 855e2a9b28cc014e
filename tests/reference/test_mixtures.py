import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from numpy.testing import assert_allclose, assert_array_equal
from scipy.special import softmax
from scipy.stats import entropy, multivariate_normal
from sklearn.cluster import KMeans
from sklearn.datasets import load_iris, make_moons
from sklearn.metrics import adjusted_rand_score
from sklearn.mixture import GaussianMixture

from reference import mixtures
from reference.marking import draws
from tests.reference.strategies import generators

a_few = settings(max_examples=15)
IRIS, SPECIES = load_iris(return_X_y=True)
START = np.array([0.2, 0.3, 0.5]), IRIS[[0, 50, 100]], np.array([np.eye(4)] * 3)
UNIT = [1.0], [[0.0]], [[[1.0]]]


def peer(n_steps, kind="full", precisions=START[2], ridge=0):
    model = GaussianMixture(3, covariance_type=kind, tol=0, reg_covar=ridge, max_iter=n_steps)
    model.set_params(weights_init=START[0], means_init=START[1], precisions_init=precisions)
    with pytest.warns(UserWarning, match="did not converge"):
        return model.set_params(init_params="random", random_state=0).fit(IRIS)


def test_em_and_its_steps_agree_with_scikit_learn():
    model, fit = peer(7), mixtures.run_em(IRIS, *START, 7)
    for ours, theirs in zip(fit, [model.weights_, model.means_, model.covariances_], strict=True):
        assert_allclose(ours, theirs)
    X = np.vstack([IRIS, IRIS + 100])
    assert_allclose(mixtures.gmm_e_step(X, *fit), model.predict_proba(X), atol=1e-9)
    assert mixtures.gmm_log_likelihood(X, *fit) == pytest.approx(model.score_samples(X).sum())


@pytest.mark.parametrize(
    ("kind", "their_kind", "precisions", "as_matrices"),
    [
        ("full", "full", START[2], lambda covs: covs),
        ("tied", "tied", np.eye(4), lambda cov: [cov] * 3),
        ("diagonal", "diag", np.ones((3, 4)), lambda rows: [np.diag(row) for row in rows]),
        ("isotropic", "spherical", np.ones(3), lambda v: v[:, None, None] * np.eye(4)),
    ],
)
def test_each_kind_agrees_with_scikit_learn(kind, their_kind, precisions, as_matrices):
    model = peer(6, their_kind, precisions, ridge=0.01)
    weights, means, covs = mixtures.refine_gmm(IRIS, *START, kind, 0.01, 6, 0)
    assert_allclose(weights, model.weights_)
    assert_allclose(means, model.means_)
    assert_allclose(covs, as_matrices(model.covariances_))


@a_few
@given(generators, st.integers(1, 4))
def test_soft_assignments_are_the_posterior_with_variance_one_over_two_gamma(rng, d):
    X, means, gamma = draws.points(rng, 6, d), rng.normal(size=(3, d)), draws.not_one(rng)
    logs = [multivariate_normal(mean, 1 / (2 * gamma)).logpdf(X) for mean in means]
    assert_allclose(mixtures.soft_assignments(X, means, gamma), softmax(logs, axis=0).T)


def test_the_simplified_mixture_becomes_k_means():
    centres = KMeans(3, init=START[1], n_init=1, tol=0).fit(IRIS).cluster_centers_
    assert_allclose(mixtures.fit_simplified_gmm(IRIS, START[1], 1e4, 20), centres, atol=1e-6)


@a_few
@given(generators)
def test_bound_and_gap_add_up_and_the_e_step_closes_the_gap(rng):
    X, mixture = draws.points(rng, 8, 2), draws.gaussians(rng, 3, 2)
    log_joint, best = mixtures.gmm_log_joint(X, *mixture), mixtures.gmm_e_step(X, *mixture)
    q = np.vstack([np.eye(3), rng.dirichlet(np.ones(3), 5)])
    gap = mixtures.kl_gap(log_joint, q)
    assert gap == pytest.approx(entropy(q, best, axis=1).sum())
    assert mixtures.em_lower_bound(log_joint, q) + gap == pytest.approx(
        mixtures.gmm_log_likelihood(X, *mixture)
    )
    assert mixtures.kl_gap(log_joint, best) == pytest.approx(0, abs=1e-9)


@a_few
@given(generators, st.sampled_from(["full", "tied", "diagonal", "isotropic"]))
def test_em_never_lowers_the_likelihood(rng, kind):
    X = draws.points(rng, 100, 2)
    fit, scores = mixtures.gmm_m_step(X, rng.dirichlet(np.full(3, 0.2), 100)), []
    for _ in range(5):
        fit = mixtures.refine_gmm(X, *fit, kind, ridge=0, max_steps=1)
        scores.append(mixtures.gmm_log_likelihood(X, *fit))
    assert np.diff(scores).min() > -1e-9


def test_restarts_escape_a_stationary_point():
    merged = START[0], np.array([IRIS.mean(axis=0)] * 3), START[2]
    _, means, _ = mixtures.em_with_restarts(IRIS, [merged, START, merged], 7)
    assert_allclose(means, peer(7).means_)


def test_a_fit_from_random_starts_finds_the_species():
    fit = mixtures.fit_gmm(IRIS, 3, np.random.default_rng(0))
    best = GaussianMixture(3, tol=1e-6, random_state=0).fit(IRIS).score(IRIS)
    assert mixtures.gmm_log_likelihood(IRIS, *fit) / len(IRIS) == pytest.approx(best, abs=1e-3)
    assert adjusted_rand_score(SPECIES, mixtures.gmm_e_step(IRIS, *fit).argmax(axis=1)) > 0.9


def test_the_ridge_keeps_repeated_points_from_collapsing_a_component():
    X = np.repeat([[0.0, 1.0], [5.0, 1.0]], [3, 7], axis=0)
    weights, _, covs = mixtures.fit_gmm(X, 2, np.random.default_rng(0))
    assert_allclose(np.sort(weights), [0.3, 0.7])
    assert_allclose(covs, [1e-6 * np.eye(2)] * 2, atol=1e-12)


def test_a_mixture_per_class_separates_two_arcs_by_bayes_rule():
    X, y = make_moons((120, 60), noise=0.1, random_state=0)
    fits, priors = mixtures.fit_gmm_classes(X, y, 2, np.random.default_rng(0))
    assert np.mean(mixtures.gmm_classify(X, fits, priors) == y) > 0.98
    assert_allclose(priors, [2 / 3, 1 / 3])
    probes = np.random.default_rng(1).normal(0.5, 0.5, (500, 2))
    densities = [
        sum(w * multivariate_normal(m, cov).pdf(probes) for w, m, cov in zip(*fit, strict=True))
        for fit in fits
    ]
    expected = (np.transpose(densities) * priors).argmax(axis=1)
    assert_array_equal(mixtures.gmm_classify(probes, fits, priors), expected)


@pytest.mark.parametrize(
    ("function", "args", "message"),
    [
        (mixtures.gmm_e_step, ([[0]], [1], [[0]], [[[-1]]]), "positive definite"),
        (mixtures.gmm_e_step, ([[0, 0]], *UNIT), r"means should have shape \(c, d\)"),
        (mixtures.gmm_log_likelihood, ([[0]], [0.5], *UNIT[1:]), "sum to 1"),
        (mixtures.gmm_m_step, ([[0], [1]], [[1, 0], [1, 0]]), "Component 1 has no point"),
        (mixtures.soft_assignments, ([[0]], [[0]], -1), "gamma should not be negative"),
        (mixtures.constrain_covariances, (UNIT[0], UNIT[2], "round"), "kind should be"),
        (mixtures.refine_gmm, ([[1], [1]], *UNIT, "diagonal", 0), "collapsed"),
        (mixtures.em_with_restarts, ([[0]], [], 1), "starts is empty"),
        (mixtures.fit_gmm, ([[0], [0]], 2, np.random.default_rng(0)), "fewer clusters"),
        (mixtures.fit_gmm_classes, ([[0], [1]], [0, 2], 1, None), "Class 1 has no sample"),
    ],
)
def test_invalid_input_is_named(function, args, message):
    with pytest.raises(ValueError, match=message):
        function(*args)
