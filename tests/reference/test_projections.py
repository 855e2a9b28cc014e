from itertools import pairwise

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from numpy.testing import assert_allclose
from scipy.linalg import subspace_angles
from scipy.stats import multivariate_normal
from sklearn.cross_decomposition import CCA
from sklearn.datasets import load_iris, load_linnerud
from sklearn.decomposition import PCA, FastICA, IncrementalPCA
from sklearn.discriminant_analysis import LinearDiscriminantAnalysis

from grader import up_to_scale, up_to_sign
from reference import projections
from reference.marking import draws, spectra
from tests.reference.strategies import generators

few = settings(max_examples=20)
IRIS, SPECIES = load_iris(return_X_y=True)


@pytest.mark.parametrize("X", [IRIS, IRIS[::30].T])
def test_pca_and_its_coordinates_agree_with_scikit_learn(X):
    model, new = PCA(2).fit(X), X[:3] + 1
    components, variances = projections.pca(X, 2)
    assert up_to_sign(components, model.components_)
    assert_allclose(variances, model.explained_variance_)
    Z = projections.pca_project(X, new, model.components_)
    assert_allclose(Z, model.transform(new))
    assert_allclose(
        projections.pca_reconstruct(Z, model.mean_, model.components_), model.inverse_transform(Z)
    )


@few
@given(generators, st.integers(1, 4))
def test_the_least_error_is_the_discarded_variance(rng, k):
    X = draws.points(rng, 20, 5)
    components, variances = projections.pca(X, 5)
    least = projections.pca_error(X, components[:k])
    assert least == pytest.approx(variances[k:].sum() * 19 / 20)
    assert least <= projections.pca_error(X, spectra.orthonormal_rows(rng, k, 5))


def test_power_iteration_with_deflation_finds_every_component():
    components, variances = projections.pca_by_power_iteration(IRIS, 4, np.random.default_rng(0))
    model = PCA().fit(IRIS)
    assert up_to_sign(components, model.components_)
    assert_allclose(variances, model.explained_variance_)


def test_fishers_direction_agrees_with_discriminant_analysis():
    X, y = IRIS[70:], SPECIES[70:] - 1
    model = LinearDiscriminantAnalysis(solver="lsqr").fit(X, y)
    assert_allclose(projections.within_class_scatter(X, y), len(X) * model.covariance_)
    assert_allclose(projections.fisher_direction(X, y) * len(X), model.coef_[0])


@few
@given(generators)
def test_no_direction_beats_fishers(rng):
    X, y = draws.points(rng, 20, 3), np.arange(20) < 7
    best = projections.fisher_direction(X, y)
    nearby = best + 0.01 * np.linalg.norm(best) * rng.normal(size=3)
    assert projections.fisher_criterion(X, y, best) >= projections.fisher_criterion(X, y, nearby)


def test_cca_agrees_with_scikit_learn():
    X, Y = load_linnerud(return_X_y=True)
    model = CCA(1, scale=False, tol=1e-14).fit(X, Y)
    wx, wy, correlation = projections.cca(X, Y)
    assert up_to_scale(wx, model.x_weights_[:, 0])
    assert up_to_scale(wy, model.y_weights_[:, 0])
    assert_allclose(np.cov(X @ wx, Y @ wy), [[1, correlation], [correlation, 1]])


@few
@given(generators)
def test_the_canonical_correlation_is_the_cosine_of_the_least_angle_in_any_units(rng):
    X, Y = draws.points(rng, 15, 4), draws.points(rng, 15, 2)
    angle = subspace_angles(X - X.mean(axis=0), Y - Y.mean(axis=0)).min()
    assert projections.cca(X * [1e-4, 1, 1, 1e4], Y)[2] == pytest.approx(np.cos(angle))


@pytest.mark.parametrize("k", [2, 4])
def test_incremental_pca_agrees_with_scikit_learn(k):
    model = IncrementalPCA(k, batch_size=40).fit(IRIS)
    mean, components, variances = projections.incremental_pca(IRIS, k, 40)
    assert_allclose(mean, model.mean_)
    assert up_to_sign(components, model.components_)
    assert_allclose(variances, model.explained_variance_)


def test_probabilistic_pca_agrees_with_scikit_learn():
    W, noise_var = projections.ppca_parameters(np.cov(IRIS.T), 2)
    assert_allclose(W @ W.T + noise_var * np.eye(4), PCA(2).fit(IRIS).get_covariance())


def test_imputation_is_the_conditional_mean():
    filled = projections.ppca_impute([[4, np.nan], [np.nan] * 2], [1, 5], [[1], [2]], 0.5)
    assert_allclose(filled, [[4, 5 + 2 / 1.5 * 3], [1, 5]])


def test_em_climbs_to_a_maximum_of_the_likelihood_of_what_was_observed():
    X = IRIS[::3].copy()
    X[:12, 0] = X[30:, 2] = X[5:20, 3] = np.nan
    seen = ~np.isnan(X)

    def likelihood(mean, W, noise_var):
        C = W @ W.T + noise_var * np.eye(4)
        return sum(
            multivariate_normal(mean[o], C[o][:, o]).logpdf(X[(seen == o).all(axis=1)][:, o]).sum()
            for o in np.unique(seen, axis=0)
        )

    fits = [projections.fit_ppca(X, 1, steps) for steps in (1, 2, 3, 5, 10, 200)]
    assert all(likelihood(*a) < likelihood(*b) for a, b in pairwise(fits))
    mean, W, noise_var = fits[-1]
    for f in 0.99, 1.01:
        for nearby in (f * mean, W, noise_var), (mean, f * W, noise_var), (mean, W, f * noise_var):
            assert likelihood(*nearby) < likelihood(*fits[-1])


@pytest.mark.filterwarnings("ignore:FastICA did not converge")
def test_a_fastica_step_agrees_with_scikit_learn():
    Z, W = projections.whiten_symmetrically(IRIS), draws.rotation(np.random.default_rng(0), 4)
    assert_allclose(np.cov(Z.T), np.eye(4), atol=1e-10)
    model = FastICA(whiten=False, w_init=W, max_iter=1).fit(Z)
    assert_allclose(projections.fastica_step(Z, W), model.components_, atol=1e-8)


def test_ica_recovers_the_sources():
    rng = np.random.default_rng(0)
    sources = np.column_stack([rng.laplace(size=(2000, 2)), rng.uniform(size=2000)])
    found = projections.ica(sources @ rng.normal(size=(3, 3)), rng)
    assert (np.abs(np.corrcoef(sources.T, found.T)[:3, 3:]).max(axis=1) > 0.99).all()


@pytest.mark.parametrize(
    ("function", "args", "message"),
    [
        (projections.pca, (IRIS, 5), "only 4 dimensions"),
        (projections.pca, (IRIS[:1], 1), "two samples"),
        (projections.pca_by_power_iteration, (IRIS[:, [0, 0]], 2, None), "fewer than 2"),
        (projections.power_iteration, (np.eye(2), [0, 0], 1), "another vector"),
        (projections.fisher_direction, (IRIS, 0 * SPECIES), "both classes"),
        (projections.fisher_direction, (IRIS[:, [0, 0]], SPECIES > 0), "singular"),
        (projections.fisher_criterion, (IRIS, SPECIES > 0, np.zeros(4)), "no scatter"),
        (projections.cca, (IRIS, IRIS[1:]), "Y should have shape"),
        (projections.cca, (IRIS, IRIS[:, [0, 0]]), "columns of Y are linearly dependent"),
        (projections.cca, (np.ones((150, 1)), IRIS), "columns of X are linearly dependent"),
        (projections.ppca_parameters, (np.eye(2), 2), "room for noise"),
        (projections.ppca_parameters, (np.ones((2, 2)), 1), "no variance"),
        (projections.fit_ppca, ([[1, np.nan], [2, np.nan]], 1), "missing throughout"),
    ],
)
def test_invalid_input_is_named(function, args, message):
    with pytest.raises(ValueError, match=message):
        function(*args)
