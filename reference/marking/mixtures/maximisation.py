"""The M-step, for full and for restricted covariances."""

import numpy as np
from numpy.random import Generator

from grader import Arguments, Exercise
from reference.arrays import Array, Matrix, Vector
from reference.marking import draws
from reference.marking.mixtures.simplified import (
    BY_ALL_POINTS,
    hard_assignments,
    one_feature,
    shared_points,
)
from reference.mixtures import Kind, Mixture, constrain_covariances, gmm_m_step

# gmm_m_step

m_step = Exercise(gmm_m_step, 3, [one_feature, shared_points, hard_assignments])


@m_step.mistake("Your weights are numbers of points. As probabilities, they should sum to one.")
def counts_as_weights(X: Matrix, q: Matrix) -> Mixture:
    weights, means, covs = gmm_m_step(X, q)
    return weights * len(X), means, covs


@m_step.mistake(f"The covariances are too small. {BY_ALL_POINTS}")
def scatter_divided_by_all_points(X: Matrix, q: Matrix) -> Mixture:
    weights, means, covs = gmm_m_step(X, q)
    return weights, means, covs * weights[:, None, None]


@m_step.mistake("Your covariances are weighted sums. Divide each by the sum of its weights.")
def scatter_not_divided(X: Matrix, q: Matrix) -> Mixture:
    weights, means, covs = gmm_m_step(X, q)
    return weights, means, covs * q.sum(axis=0)[:, None, None]


UNBIASED = (
    "Your covariances carry the correction for bias, as np.cov's do by default. Maximum likelihood "
    "divides by the sum of the responsibilities itself."
)


@m_step.mistake(UNBIASED)
def corrected_by_numpy(X: Matrix, q: Matrix) -> Mixture:
    weights, means, _ = gmm_m_step(X, q)
    return weights, means, np.array([np.cov(X.T, aweights=column) for column in q.T])


@m_step.mistake(UNBIASED)
def one_point_fewer(X: Matrix, q: Matrix) -> Mixture:
    weights, means, covs = gmm_m_step(X, q)
    counts = q.sum(axis=0)[:, None, None]
    return weights, means, covs * counts / (counts - 1)


@m_step.mistake("A covariance measures the spread around the component's own new mean.")
def around_the_grand_mean(X: Matrix, q: Matrix) -> Mixture:
    weights, means, covs = gmm_m_step(X, q)
    return weights, means, covs + [np.outer(shift, shift) for shift in means - X.mean(axis=0)]


@m_step.mistake("These are second moments around the origin. Subtract the component's mean first.")
def not_centred(X: Matrix, q: Matrix) -> Mixture:
    weights, means, covs = gmm_m_step(X, q)
    return weights, means, covs + [np.outer(mean, mean) for mean in means]


@m_step.mistake("You weight both factors of the outer product, which squares the responsibilities.")
def responsibilities_squared(X: Matrix, q: Matrix) -> Mixture:
    weights, means, _ = gmm_m_step(X, q)
    weighted = q.T[:, :, None] * (X - means[:, None])
    return weights, means, weighted.mT @ weighted / q.sum(axis=0)[:, None, None]


@m_step.mistake("Each point should add an outer product, a d × d matrix. Yours is a single number.")
def inner_product(X: Matrix, q: Matrix) -> Mixture:
    weights, means, covs = gmm_m_step(X, q)
    return weights, means, np.array([np.full_like(cov, np.trace(cov)) for cov in covs])


@m_step.alternative
def m_step_from_moments(X: Matrix, q: Matrix) -> list[Array]:
    counts = q.sum(axis=0) + 1e-8
    means = np.einsum("nc,nd,c->cd", q, X, 1 / counts)
    moments = np.einsum("nc,nd,ne,c->cde", q, X, X, 1 / q.sum(axis=0))
    covs = moments - means[:, :, None] * means[:, None] + 1e-6 * np.eye(X.shape[1])
    return [counts / counts.sum(), means, covs]


@m_step.alternative
def m_step_from_numpy(X: Matrix, q: Matrix) -> tuple[list[float], list[Vector], list[Matrix]]:
    return (
        [sum(column) / len(X) for column in q.T],
        [np.average(X, axis=0, weights=column) for column in q.T],
        [np.cov(X.T, aweights=column, bias=True) for column in q.T],
    )


# constrain_covariances


def _full_covariances(rng: Generator, kind: Kind) -> Arguments:
    weights, _, covs = draws.gaussians(rng, *draws.sizes(rng, (2, 4), (2, 4)))
    return weights, covs, kind


def diagonal(rng: Generator) -> Arguments:
    return _full_covariances(rng, "diagonal")


def isotropic(rng: Generator) -> Arguments:
    return _full_covariances(rng, "isotropic")


def tied(rng: Generator) -> Arguments:
    return _full_covariances(rng, "tied")


constrain = Exercise(constrain_covariances, 3, [diagonal, isotropic, tied])


@constrain.mistake(
    "In the tied covariance every point counts once, so a large component counts more."
)
def tied_without_weights(weights: Vector, covs: Array, kind: Kind) -> Array:
    return constrain_covariances(np.full(len(covs), 1 / len(covs)), covs, kind)


@constrain.mistake("The trace is the variance of all d directions together. σ² is that of one.")
def trace_not_divided(weights: Vector, covs: Array, kind: Kind) -> Array:
    return constrain_covariances(weights, covs, kind) * (len(covs[0]) if kind == "isotropic" else 1)


@constrain.mistake("σ² is the mean of the variances. The entries off the diagonal play no part.")
def mean_of_all_entries(weights: Vector, covs: Array, kind: Kind) -> Array:
    if kind == "isotropic":
        return np.array([cov.mean() * np.eye(len(cov)) for cov in covs])
    return constrain_covariances(weights, covs, kind)


@constrain.mistake("Isotropic components are round, but each still has a variance of its own.")
def one_variance_for_all(weights: Vector, covs: Array, kind: Kind) -> Array:
    shared = constrain_covariances(weights, covs, "tied") if kind == "isotropic" else covs
    return constrain_covariances(weights, shared, kind)


@constrain.alternative
def constrained_entry_by_entry(weights: Vector, covs: Array, kind: Kind) -> Array:
    result = np.zeros_like(covs)
    for k, i, j in np.ndindex(covs.shape):
        if kind == "tied":
            result[k, i, j] = weights @ covs[:, i, j]
        elif i == j:
            spectrum = np.linalg.eigvalsh(covs[k])
            result[k, i, i] = covs[k, i, i] if kind == "diagonal" else spectrum.mean()
    return result
