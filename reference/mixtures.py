"""Gaussian mixtures, and the EM algorithm that fits them."""

from collections.abc import Sequence
from typing import Literal, TypeAlias

import numpy as np
from numpy.random import Generator
from scipy.linalg import solve_triangular
from scipy.spatial.distance import cdist
from scipy.special import entr, log_softmax, logsumexp, softmax

from reference.arrays import Array, Labels, Matrix, Vector, expects
from reference.bayes import gaussian_log_density, posterior, split_by_class
from reference.clustering import kmeans_seeds, nearest_centroid

Mixture: TypeAlias = tuple[Vector, Matrix, Array]  # weights (c,), means (c, d), covs (c, d, d)
Kind: TypeAlias = Literal["full", "diagonal", "isotropic", "tied"]


@expects(X="n d", means="c d", gamma=": nonnegative")
def soft_assignments(X: Matrix, means: Matrix, gamma: float) -> Matrix:
    """The posterior over equally likely components of variance 1 / (2 gamma), shape (n, c)."""
    return softmax(-gamma * cdist(X, means, "sqeuclidean"), axis=1)


@expects(X="n d", responsibilities="n c: distribution")
def soft_means(X: Matrix, responsibilities: Matrix) -> Matrix:
    """Each component's mean of the points, weighted by its responsibilities, shape (c, d)."""
    counts = responsibilities.sum(axis=0)
    if not counts.all():
        raise ValueError(f"Component {counts.argmin()} has no point left. Use fewer components.")
    return responsibilities.T @ X / counts[:, None]


@expects(X="n d", means="c d", gamma=": nonnegative", n_steps=": index")
def fit_simplified_gmm(X: Matrix, means: Matrix, gamma: float, n_steps: int = 100) -> Matrix:
    """The means after EM, with equal weights and the variance 1 / (2 gamma) held fixed."""
    for _ in range(n_steps):
        means = soft_means(X, soft_assignments(X, means, gamma))
    return means


@expects(X="n d", weights="c: distribution", means="c d", covs="c d d")
def gmm_log_joint(X: Matrix, weights: Vector, means: Matrix, covs: Array) -> Matrix:
    """log p(x, z = k) for each row of X and each component k, shape (n, c)."""
    densities = [gaussian_log_density(X, mean, cov) for mean, cov in zip(means, covs, strict=True)]
    with np.errstate(divide="ignore"):
        return np.array(densities).T + np.log(weights)


def gmm_log_likelihood(X: Matrix, weights: Vector, means: Matrix, covs: Array) -> float:
    """The sum of log p(x) over the rows of X. `gmm_log_joint` checks the arguments."""
    return logsumexp(gmm_log_joint(X, weights, means, covs), axis=1).sum()


def gmm_e_step(X: Matrix, weights: Vector, means: Matrix, covs: Array) -> Matrix:
    """The responsibilities p(z = k | x), shape (n, c). `gmm_log_joint` checks the arguments."""
    return softmax(gmm_log_joint(X, weights, means, covs), axis=1)


@expects(X="n d", responsibilities="n c: distribution")
def gmm_m_step(X: Matrix, responsibilities: Matrix) -> Mixture:
    """The (weights, means, covs) that maximise the lower bound for these responsibilities."""
    means = soft_means(X, responsibilities)
    covs = []
    for q, mean in zip(responsibilities.T, means, strict=True):
        centred = X - mean
        covs.append((q * centred.T) @ centred / q.sum())
    return responsibilities.mean(axis=0), means, np.array(covs)


@expects(log_joint="n c", q="n c: distribution")
def em_lower_bound(log_joint: Matrix, q: Matrix) -> float:
    """The expected log joint under q plus the entropy of q, summed over the points."""
    return (q * log_joint + entr(q)).sum()


@expects(log_joint="n c", q="n c: distribution")
def kl_gap(log_joint: Matrix, q: Matrix) -> float:
    """KL(q || posterior), summed over the points: the log-likelihood minus its lower bound."""
    log_posterior = log_softmax(log_joint, axis=1)
    return -(q * log_posterior + entr(q)).sum()


@expects(X="n d", weights="c: distribution", means="c d", covs="c d d", n_steps=": index")
def run_em(X: Matrix, weights: Vector, means: Matrix, covs: Array, n_steps: int) -> Mixture:
    """The mixture after exactly `n_steps` rounds of plain EM from the given one."""
    for _ in range(n_steps):
        weights, means, covs = gmm_m_step(X, gmm_e_step(X, weights, means, covs))
    return weights, means, covs


@expects(X="n d", n_steps=": index")
def em_with_restarts(X: Matrix, starts: Sequence[Mixture], n_steps: int) -> Mixture:
    """The likeliest of the mixtures that `run_em` reaches from the given starts."""
    if not starts:
        raise ValueError("starts is empty.")
    fits = [run_em(X, weights, means, covs, n_steps) for weights, means, covs in starts]
    return max(fits, key=lambda fit: gmm_log_likelihood(X, *fit))


@expects(weights="c: distribution", covs="c d d")
def constrain_covariances(weights: Vector, covs: Array, kind: Kind) -> Array:
    """The M-step's covariances of a restricted kind, from its full ones, shape (c, d, d)."""
    identity = np.eye(covs.shape[1])
    match kind:
        case "full":
            return covs
        case "diagonal":
            return covs * identity
        case "isotropic":
            return np.array([np.diag(cov).mean() * identity for cov in covs])
        case "tied":
            return np.array([np.average(covs, axis=0, weights=weights)] * len(covs))
    raise ValueError(f"kind should be full, diagonal, isotropic or tied, but is {kind!r}.")


@expects(
    X="n d",
    weights="c: distribution",
    means="c d",
    covs="c d d: definite",
    ridge=": nonnegative",
    max_steps=": count",
    tolerance=": nonnegative",
)
def refine_gmm(
    X: Matrix,
    weights: Vector,
    means: Matrix,
    covs: Array,
    kind: Kind = "full",
    ridge: float = 1e-6,
    max_steps: int = 200,
    tolerance: float = 1e-4,
) -> Mixture:
    """EM for real data, until the log-likelihood per point changes by less than `tolerance`.

    `ridge` is added to every variance, so that no component can collapse onto a few points.
    """
    is_aligned = kind in ("diagonal", "isotropic")
    log_joint_of = _aligned_log_joint if is_aligned else _full_log_joint
    m_step = _aligned_m_step if is_aligned else gmm_m_step
    previous = -np.inf
    for _ in range(max_steps):
        log_joint = log_joint_of(X, weights, means, covs)
        log_evidence = logsumexp(log_joint, axis=1, keepdims=True)
        if abs(log_evidence.mean() - previous) < tolerance:
            break
        previous = log_evidence.mean()
        weights, means, covs = m_step(X, np.exp(log_joint - log_evidence))
        covs = constrain_covariances(weights, covs, kind) + ridge * np.eye(X.shape[1])
    return weights, means, covs


def _full_log_joint(X: Matrix, weights: Vector, means: Matrix, covs: Array) -> Matrix:
    """`gmm_log_joint`, where a covariance that all components share whitens the data only once."""
    if (covs != covs[0]).any():
        return gmm_log_joint(X, weights, means, covs)
    L = np.linalg.cholesky(covs[0])
    white = [solve_triangular(L, points.T, lower=True).T for points in (means, X)]
    log_normaliser = np.log(2 * np.pi * np.diag(L) ** 2).sum()
    with np.errstate(divide="ignore"):
        return np.log(weights) - (cdist(white[0], white[1], "sqeuclidean").T + log_normaliser) / 2


def _aligned_log_joint(X: Matrix, weights: Vector, means: Matrix, covs: Array) -> Matrix:
    """`gmm_log_joint` from the covariances' diagonals alone, in time linear in d."""
    variances = np.diagonal(covs, axis1=1, axis2=2)
    if not variances.all():
        raise ValueError("A component has collapsed to a variance of 0. Use a ridge.")
    pairs = zip(means, variances, strict=True)
    squares = np.array([cdist([mean], X, "sqeuclidean", w=1 / v)[0] for mean, v in pairs])
    with np.errstate(divide="ignore"):
        return np.log(weights) - (squares.T + np.log(2 * np.pi * variances).sum(axis=1)) / 2


def _aligned_m_step(X: Matrix, responsibilities: Matrix) -> Mixture:
    """`gmm_m_step` for the covariances' diagonals alone, in time linear in d."""
    means = soft_means(X, responsibilities)
    pairs = zip(responsibilities.T, means, strict=True)
    covs = [np.diag(q @ (X - mean) ** 2 / q.sum()) for q, mean in pairs]
    return responsibilities.mean(axis=0), means, np.array(covs)


@expects(X="n d", n_components=": count", n_restarts=": count", ridge=": nonnegative")
def fit_gmm(
    X: Matrix,
    n_components: int,
    rng: Generator,
    kind: Kind = "full",
    n_restarts: int = 5,
    ridge: float = 1e-6,
    max_steps: int = 200,
    tolerance: float = 1e-4,
) -> Mixture:
    """The likeliest (weights, means, covs) that `refine_gmm` reaches from random starts."""
    fits = []
    for _ in range(n_restarts):
        labels = nearest_centroid(X, kmeans_seeds(X, n_components, rng))
        weights, means, covs = gmm_m_step(X, np.eye(n_components)[labels])
        covs = constrain_covariances(weights, covs, "tied") + ridge * np.eye(X.shape[1])
        fits.append(refine_gmm(X, weights, means, covs, kind, ridge, max_steps, tolerance))
    return max(fits, key=lambda fit: gmm_log_likelihood(X, *fit))


@expects(X="n d", priors="m: distribution")
def gmm_classify(X: Matrix, mixtures: Sequence[Mixture], priors: Vector) -> Labels:
    """The most probable class for each row of X, where each class has a mixture, shape (n,)."""
    densities = [logsumexp(gmm_log_joint(X, *mixture), axis=1) for mixture in mixtures]
    return posterior(np.column_stack(densities), priors).argmax(axis=1)


def fit_gmm_classes(
    X: Matrix,
    y: Labels,
    n_components: int,
    rng: Generator,
    kind: Kind = "full",
    ridge: float = 1e-6,
) -> tuple[list[Mixture], Vector]:
    """The (mixtures, priors) for `gmm_classify`, with `n_components` components per class."""
    classes, priors = split_by_class(X, y)
    return [fit_gmm(points, n_components, rng, kind, ridge=ridge) for points in classes], priors
