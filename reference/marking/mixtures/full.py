"""The full mixture: its likelihood and its E-step."""

import math
from functools import partial

import numpy as np
from numpy.random import Generator
from scipy.special import logsumexp, softmax
from scipy.stats import multivariate_normal

from grader import Arguments, Exercise, close
from reference.arrays import Array, Matrix, Vector
from reference.marking import draws
from reference.mixtures import gmm_e_step, gmm_log_joint, gmm_log_likelihood


def _drawn_from_a_mixture(rng: Generator, n: int, c: int, d: int) -> Arguments:
    weights, means, covs = draws.gaussians(rng, c, d, spread=1)
    return draws.sample(rng, n, means, covs)[0], weights, means, covs


def one_dimension(rng: Generator) -> Arguments:
    n, c = draws.sizes(rng, (3, 7), (2, 4))
    return _drawn_from_a_mixture(rng, n, c, 1)


def correlated_features(rng: Generator) -> Arguments:
    return _drawn_from_a_mixture(rng, *draws.sizes(rng, (4, 9), (2, 5), (2, 4)))


def far_away_points(rng: Generator) -> Arguments:
    n, c, d = draws.sizes(rng, (3, 5), (2, 4), (2, 4))
    mixture = draws.gaussians(rng, c, d)
    X = draws.far_away(rng, n, d)
    return None if draws.has_tie(gmm_log_joint(X, *mixture), margin=20) else (X, *mixture)


def far_away_points_between_components(rng: Generator) -> Arguments:
    """With one covariance, the way out along cov @ normal changes no responsibility."""
    n, c, d = draws.sizes(rng, (3, 5), (2, 4), (2, 4))
    weights, means, covs = draws.gaussians(rng, c, d, spread=1)
    means[:, 0], covs[:] = means[0, 0], covs[0]
    X, _ = draws.sample(rng, n, means, covs)
    X += np.outer(rng.permutation(np.linspace(0, 100, n)), covs[0, 0] / np.sqrt(covs[0, 0, 0]))
    return X, weights, means, covs


NO_WEIGHTS = "The mixing weights have no effect. They are the prior of each component."
RAW_WEIGHTS = "You add probabilities to log-densities. Take the log of the weights first."
NO_DETERMINANT = (
    "The Gaussians' normalisers are missing. The determinant differs between the components, so "
    "it does not cancel: a wider Gaussian must be lower."
)
NO_CORRELATIONS = "Only the diagonals of the covariances have an effect. The features correlate."


def _diagonals(covs: Array) -> Array:
    return covs * np.eye(covs.shape[1])


def _joint_by_loops(X: Matrix, weights: Vector, means: Matrix, covs: Array) -> Matrix:
    """With an explicit inverse, and the jitter that scikit-learn adds."""
    logs = np.zeros((len(X), len(weights)))
    for i, k in np.ndindex(logs.shape):
        cov, offset = covs[k] + 1e-6 * np.eye(X.shape[1]), X[i] - means[k]
        normaliser = math.sqrt(np.linalg.det(2 * math.pi * cov))
        logs[i, k] = math.log(weights[k] / normaliser) - offset @ np.linalg.inv(cov) @ offset / 2
    return logs


# gmm_log_joint

joint = Exercise(gmm_log_joint, 2, [one_dimension, correlated_features, far_away_points])


@joint.mistake(NO_WEIGHTS)
def joint_without_weights(X: Matrix, weights: Vector, means: Matrix, covs: Array) -> Matrix:
    return gmm_log_joint(X, weights, means, covs) - np.log(weights)


@joint.mistake(RAW_WEIGHTS)
def joint_with_raw_weights(X: Matrix, weights: Vector, means: Matrix, covs: Array) -> Matrix:
    return gmm_log_joint(X, weights, means, covs) - np.log(weights) + weights


@joint.mistake("The log of a product is a sum of logs. You multiply the log-density by the weight.")
def weights_as_factors(X: Matrix, weights: Vector, means: Matrix, covs: Array) -> Matrix:
    return (gmm_log_joint(X, weights, means, covs) - np.log(weights)) * weights


@joint.mistake(
    "Far out, the density underflows to 0 before you take its log. Never leave log space."
)
def log_of_the_product(X: Matrix, weights: Vector, means: Matrix, covs: Array) -> Matrix:
    return np.log(np.exp(gmm_log_joint(X, weights, means, covs)))


@joint.mistake(
    "The factor (2π)^(-d/2) is missing. It cancels in a posterior, but not in a density."
)
def two_pi_left_out(X: Matrix, weights: Vector, means: Matrix, covs: Array) -> Matrix:
    return gmm_log_joint(X, weights, means, covs) + X.shape[1] * np.log(2 * np.pi) / 2


@joint.alternative
def joint_point_by_point(X: Matrix, weights: Vector, means: Matrix, covs: Array) -> Matrix:
    return _joint_by_loops(X, weights, means, covs)


@joint.alternative
def joint_along_principal_axes(X: Matrix, weights: Vector, means: Matrix, covs: Array) -> Matrix:
    variances, axes = np.linalg.eigh(covs)
    z = np.einsum("ncd,cde->nce", X[:, None] - means, axes)
    return np.log(weights) - (z**2 / variances + np.log(2 * np.pi * variances)).sum(axis=2) / 2


# gmm_log_likelihood

likelihood = Exercise(gmm_log_likelihood, 2, [one_dimension, correlated_features, far_away_points])

LOG_SUM_EXP = (
    "Far from all components, p(x) underflows to 0 before you take its log. Pull each point's "
    "largest term out of its sum, or let scipy's logsumexp do that."
)


@likelihood.mistake(
    "You take the log of one grand sum. Components are alternatives, so their probabilities add; "
    "points are independent, so theirs multiply, and it is their logs that add."
)
def log_of_one_grand_sum(X: Matrix, weights: Vector, means: Matrix, covs: Array) -> float:
    return logsumexp(gmm_log_joint(X, weights, means, covs))


@likelihood.mistake(LOG_SUM_EXP)
def densities_underflow(X: Matrix, weights: Vector, means: Matrix, covs: Array) -> float:
    return np.log(np.exp(gmm_log_joint(X, weights, means, covs)).sum(axis=1)).sum()


@likelihood.mistake(LOG_SUM_EXP)
def densities_padded(X: Matrix, weights: Vector, means: Matrix, covs: Array) -> float:
    return np.log(np.exp(gmm_log_joint(X, weights, means, covs)).sum(axis=1) + 1e-300).sum()


@likelihood.mistake("This is the mean over the points. The log-likelihood is their sum.")
def mean_over_points(X: Matrix, weights: Vector, means: Matrix, covs: Array) -> float:
    return gmm_log_likelihood(X, weights, means, covs) / len(X)


@likelihood.mistake(
    "The log of a sum is not the sum of the logs. Sum the components inside the log."
)
def log_moved_inside(X: Matrix, weights: Vector, means: Matrix, covs: Array) -> float:
    return gmm_log_joint(X, weights, means, covs).sum()


@likelihood.mistake("Only each point's best component counts in yours. All of them add to p(x).")
def best_component_only(X: Matrix, weights: Vector, means: Matrix, covs: Array) -> float:
    return gmm_log_joint(X, weights, means, covs).max(axis=1).sum()


@likelihood.mistake(
    "The inner sum should run over the components, and the outer one over the points."
)
def sums_exchanged(X: Matrix, weights: Vector, means: Matrix, covs: Array) -> float:
    return logsumexp(gmm_log_joint(X, weights, means, covs), axis=0).sum()


@likelihood.mistake(NO_WEIGHTS)
def likelihood_without_weights(X: Matrix, weights: Vector, means: Matrix, covs: Array) -> float:
    return logsumexp(gmm_log_joint(X, weights, means, covs) - np.log(weights), axis=1).sum()


@likelihood.alternative
def likelihood_point_by_point(X: Matrix, weights: Vector, means: Matrix, covs: Array) -> float:
    rows = _joint_by_loops(X, weights, means, covs)
    return sum(max(row) + math.log(sum(math.exp(v - max(row)) for v in row)) for row in rows)


@likelihood.alternative
def likelihood_by_bayes_rule(X: Matrix, weights: Vector, means: Matrix, covs: Array) -> float:
    logs = gmm_log_joint(X, weights, means, covs)
    return np.sum(logs.max(axis=1) - np.log(softmax(logs, axis=1).max(axis=1)))


# gmm_e_step

# The tolerance leaves room for a jitter of 1e-6, whose effect grows with a point's distance.
e_step = Exercise(
    gmm_e_step,
    2,
    [one_dimension, correlated_features, far_away_points_between_components],
    compare=partial(close, atol=5e-4),
)

LOG_SPACE = (
    "Far from all components, every product of weight and density underflows to 0, and their "
    "ratios are lost. Normalise in log space, each row by itself, and only then exponentiate."
)


@e_step.mistake(LOG_SPACE)
def products_underflow(X: Matrix, weights: Vector, means: Matrix, covs: Array) -> Matrix:
    products = np.exp(gmm_log_joint(X, weights, means, covs))
    return products / products.sum(axis=1, keepdims=True)


@e_step.mistake(LOG_SPACE)
def sum_padded(X: Matrix, weights: Vector, means: Matrix, covs: Array) -> Matrix:
    products = np.exp(gmm_log_joint(X, weights, means, covs))
    return products / (products.sum(axis=1, keepdims=True) + 1e-300)


@e_step.mistake(LOG_SPACE)
def products_padded(X: Matrix, weights: Vector, means: Matrix, covs: Array) -> Matrix:
    products = np.exp(gmm_log_joint(X, weights, means, covs)) + 1e-300
    return products / products.sum(axis=1, keepdims=True)


@e_step.mistake("Your columns sum to one, but each row should: a point is shared among components.")
def normalised_over_points(X: Matrix, weights: Vector, means: Matrix, covs: Array) -> Matrix:
    return softmax(gmm_log_joint(X, weights, means, covs), axis=0)


@e_step.mistake(NO_WEIGHTS)
def weights_ignored(X: Matrix, weights: Vector, means: Matrix, covs: Array) -> Matrix:
    return softmax(gmm_log_joint(X, weights, means, covs) - np.log(weights), axis=1)


@e_step.mistake("The mixing weights count twice. The joint p(x, z) already holds them.")
def weights_applied_twice(X: Matrix, weights: Vector, means: Matrix, covs: Array) -> Matrix:
    return softmax(gmm_log_joint(X, weights, means, covs) + np.log(weights), axis=1)


@e_step.mistake(RAW_WEIGHTS)
def raw_weights_added(X: Matrix, weights: Vector, means: Matrix, covs: Array) -> Matrix:
    return softmax(gmm_log_joint(X, weights, means, covs) - np.log(weights) + weights, axis=1)


@e_step.mistake(NO_DETERMINANT)
def determinants_left_out(X: Matrix, weights: Vector, means: Matrix, covs: Array) -> Matrix:
    return softmax(gmm_log_joint(X, weights, means, covs) + np.log(np.linalg.det(covs)) / 2, axis=1)


@e_step.mistake(NO_CORRELATIONS)
def correlations_ignored(X: Matrix, weights: Vector, means: Matrix, covs: Array) -> Matrix:
    return gmm_e_step(X, weights, means, _diagonals(covs))


@e_step.mistake("These are the logarithms of the responsibilities. Exponentiate them at the end.")
def logarithms_returned(X: Matrix, weights: Vector, means: Matrix, covs: Array) -> Matrix:
    logs = gmm_log_joint(X, weights, means, covs)
    return logs - logsumexp(logs, axis=1, keepdims=True)


@e_step.alternative
def shares_from_odds(X: Matrix, weights: Vector, means: Matrix, covs: Array) -> list[list[float]]:
    rows = _joint_by_loops(X, weights, means, covs)
    return [[1 / np.exp(row - own).sum() for own in row] for row in rows]


@e_step.alternative
def shares_from_scipy(X: Matrix, weights: Vector, means: Matrix, covs: Array) -> Matrix:
    columns = [multivariate_normal.logpdf(X, means[k], covs[k]) for k in range(len(weights))]
    logs = np.stack(columns, axis=1) + np.log(weights + 1e-8)
    logs -= np.logaddexp.reduce(logs, axis=1, keepdims=True)
    return np.exp(logs)
