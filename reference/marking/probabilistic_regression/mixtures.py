"""Gaussian mixture regression."""

import numpy as np
from numpy.random import Generator
from scipy.special import logsumexp, softmax
from scipy.stats import multivariate_normal

from grader import Arguments, Exercise
from reference.arrays import Array, Matrix, Vector
from reference.marking import draws
from reference.mixtures import gmm_log_joint
from reference.probabilistic_regression import (
    gmr_conditionals,
    gmr_predict,
    gmr_weights,
    mixture_moments,
)

Prediction = tuple[Vector, Vector]

NO_WEIGHTS = "The mixture's weights have no effect. They are the priors in Bayes' rule."
NO_SPREAD = (
    "This is the mean of the components' variances. Where their means disagree, that spread adds "
    "to the variance."
)
VARIANCES_SQUARED = "You square the components' variances. They are squares already."
WEIGHTS_SQUARED = (
    "Squared weights give the variance of a weighted sum of independent variables. A mixture picks "
    "one component at random, and needs the law of total variance."
)
UNDERFLOW = "Far out, every density underflows to 0, but their ratios still count. Use logarithms."
MARGINAL_VARIANCE = (
    "You use each component's variance of y alone. Knowing x explains a part of it, and the "
    "conditional variance is what remains."
)


def _log_joint(X: Matrix, weights: Vector, means: Matrix, covs: Array) -> Matrix:
    return gmm_log_joint(X, weights, means[:, :-1], covs[:, :-1, :-1])


def _mixture(rng: Generator, c: int, d: int) -> tuple[Matrix, Vector, Matrix, Array]:
    """Typical inputs with d features, and the joint mixture that they came from."""
    weights, means, covs = draws.gaussians(rng, c, d + 1, spread=1.2)
    n = int(rng.choice([size for size in range(3, 9) if size not in (c, d, d + 1)]))
    X = draws.sample(rng, 3 * n, means, covs)[0][:, :-1]
    typical = np.argsort(-logsumexp(_log_joint(X, weights, means, covs), axis=1))[: 2 * n]
    return X[rng.choice(typical, n, replace=False)], weights, means, covs


def one_input(rng: Generator) -> Arguments:
    return _mixture(rng, int(rng.integers(2, 5)), 1)


def several_inputs(rng: Generator) -> Arguments:
    return _mixture(rng, *draws.sizes(rng, (2, 4), (2, 3)))


# gmr_weights


def far_away_inputs(rng: Generator) -> Arguments:
    X, weights, means, covs = _mixture(rng, *draws.sizes(rng, (2, 4), (1, 3)))
    far = draws.far_away(rng, 3, X.shape[1])
    is_tied = draws.has_tie(_log_joint(far, weights, means, covs), 20)
    return None if is_tied else (np.vstack([X[:2], far]), weights, means, covs)


gates = Exercise(gmr_weights, 2, [one_input, several_inputs, far_away_inputs])


@gates.mistake(NO_WEIGHTS)
def gates_without_weights(X: Matrix, weights: Vector, means: Matrix, covs: Array) -> Matrix:
    return softmax(_log_joint(X, weights, means, covs) - np.log(weights), axis=1)


@gates.mistake(UNDERFLOW)
def gates_without_logs(X: Matrix, weights: Vector, means: Matrix, covs: Array) -> Matrix:
    joint = np.exp(_log_joint(X, weights, means, covs))
    return joint / joint.sum(axis=1, keepdims=True)


@gates.mistake(UNDERFLOW)
def padded_denominator(X: Matrix, weights: Vector, means: Matrix, covs: Array) -> Matrix:
    joint = np.exp(_log_joint(X, weights, means, covs))
    return joint / (joint.sum(axis=1, keepdims=True) + 1e-12)


@gates.mistake("Your columns sum to one, but each row should: one input shares out its weight.")
def normalised_over_points(X: Matrix, weights: Vector, means: Matrix, covs: Array) -> Matrix:
    return softmax(_log_joint(X, weights, means, covs), axis=0)


@gates.mistake("You drop the first coordinate of the joint. The output is the last one.")
def output_first(X: Matrix, weights: Vector, means: Matrix, covs: Array) -> Matrix:
    return gmr_weights(X, weights, np.roll(means, -1, axis=1), np.roll(covs, -1, axis=(1, 2)))


@gates.alternative
def gates_from_scipy(X: Matrix, weights: Vector, means: Matrix, covs: Array) -> Matrix:
    logs = np.zeros((len(X), len(weights)))
    for k, weight in enumerate(weights):
        cov = covs[k, :-1, :-1] + 1e-8 * np.eye(X.shape[1])
        logs[:, k] = np.log(weight) + multivariate_normal(means[k, :-1], cov).logpdf(X)
    return np.exp(logs - logsumexp(logs, axis=1, keepdims=True))


# gmr_conditionals


def _without_weights(rng: Generator, c: int, d: int) -> Arguments:
    X, _, means, covs = _mixture(rng, c, d)
    return X, means, covs


def a_single_gaussian(rng: Generator) -> Arguments:
    return _without_weights(rng, 1, int(rng.integers(1, 4)))


def lines(rng: Generator) -> Arguments:
    return _without_weights(rng, int(rng.integers(2, 5)), 1)


def planes(rng: Generator) -> Arguments:
    return _without_weights(rng, *draws.sizes(rng, (2, 4), (2, 4)))


experts = Exercise(gmr_conditionals, 2, [a_single_gaussian, lines, planes])


@experts.mistake(MARGINAL_VARIANCE)
def variance_not_reduced(X: Matrix, means: Matrix, covs: Array) -> tuple[Matrix, Vector]:
    return gmr_conditionals(X, means, covs)[0], covs[:, -1, -1]


@experts.mistake("Each line passes through its component's mean. Measure x from there, not from 0.")
def inputs_not_centred(X: Matrix, means: Matrix, covs: Array) -> tuple[Matrix, Vector]:
    means[:, :-1] = 0
    return gmr_conditionals(X, means, covs)


@experts.mistake("The inputs may be correlated. The slope needs their whole covariance matrix.")
def inputs_taken_as_independent(X: Matrix, means: Matrix, covs: Array) -> tuple[Matrix, Vector]:
    cross = covs[:, -1, :-1]
    slopes = cross / np.diagonal(covs, axis1=1, axis2=2)[:, :-1]
    local = means[:, -1] + ((X[:, None] - means[:, :-1]) * slopes).sum(axis=2)
    return local, covs[:, -1, -1] - (slopes * cross).sum(axis=1)


@experts.alternative
def conditionals_from_precisions(X: Matrix, means: Matrix, covs: Array) -> list[object]:
    rows = [np.linalg.inv(cov)[-1] for cov in covs]
    pairs = list(zip(means, rows, strict=True))
    local = [[mean[-1] - row[:-1] @ (x - mean[:-1]) / row[-1] for mean, row in pairs] for x in X]
    return [local, [1 / row[-1] for row in rows]]


# mixture_moments


def _on_the_line(rng: Generator, c: int, spread: float) -> Arguments:
    n, _ = draws.sizes(rng, (2, 6), (c, c))
    local_means = rng.normal(rng.normal(1, 2, (n, 1)), spread, (n, c))
    return (
        rng.dirichlet(np.ones(c), n),
        local_means,
        np.array([draws.not_one(rng) for _ in range(c)]),
    )


def two_components(rng: Generator) -> Arguments:
    return _on_the_line(rng, 2, 2)


def components_that_agree(rng: Generator) -> Arguments:
    return _on_the_line(rng, int(rng.integers(2, 5)), 0)


def many_components(rng: Generator) -> Arguments:
    return _on_the_line(rng, int(rng.integers(3, 6)), 2)


moments = Exercise(mixture_moments, 2, [two_components, components_that_agree, many_components])


@moments.mistake(NO_SPREAD)
def spread_left_out(betas: Matrix, local_means: Matrix, variances: Vector) -> Prediction:
    return (betas * local_means).sum(axis=1), betas @ variances


@moments.mistake(VARIANCES_SQUARED)
def variances_squared(betas: Matrix, local_means: Matrix, variances: Vector) -> Prediction:
    return mixture_moments(betas, local_means, variances**2)


@moments.mistake(WEIGHTS_SQUARED)
def weights_squared(betas: Matrix, local_means: Matrix, variances: Vector) -> Prediction:
    return (betas * local_means).sum(axis=1), betas**2 @ variances


@moments.alternative
def moments_from_pairs(betas: Matrix, local_means: Matrix, variances: Vector) -> list[object]:
    rows = list(zip(betas, local_means, strict=True))
    spreads = [b @ np.subtract.outer(m, m) ** 2 @ b / 2 for b, m in rows]
    return [[b @ m for b, m in rows], betas @ variances + spreads]


# gmr_predict


def a_single_component(rng: Generator) -> Arguments:
    return _mixture(rng, 1, int(rng.integers(1, 4)))


regress = Exercise(gmr_predict, 2, [a_single_component, one_input, several_inputs])


@regress.mistake(NO_SPREAD)
def gmr_without_spread(X: Matrix, weights: Vector, means: Matrix, covs: Array) -> Prediction:
    return spread_left_out(gmr_weights(X, weights, means, covs), *gmr_conditionals(X, means, covs))


@regress.mistake(VARIANCES_SQUARED)
def gmr_with_squares(X: Matrix, weights: Vector, means: Matrix, covs: Array) -> Prediction:
    return variances_squared(
        gmr_weights(X, weights, means, covs), *gmr_conditionals(X, means, covs)
    )


@regress.mistake(WEIGHTS_SQUARED)
def gmr_as_a_sum(X: Matrix, weights: Vector, means: Matrix, covs: Array) -> Prediction:
    return weights_squared(gmr_weights(X, weights, means, covs), *gmr_conditionals(X, means, covs))


@regress.mistake(MARGINAL_VARIANCE)
def gmr_with_marginals(X: Matrix, weights: Vector, means: Matrix, covs: Array) -> Prediction:
    betas = gmr_weights(X, weights, means, covs)
    return mixture_moments(betas, *variance_not_reduced(X, means, covs))


@regress.mistake("You mix with the same weights for every x. Components near x should count more.")
def constant_weights(X: Matrix, weights: Vector, means: Matrix, covs: Array) -> Prediction:
    return mixture_moments(np.tile(weights, (len(X), 1)), *gmr_conditionals(X, means, covs))


@regress.mistake(NO_WEIGHTS)
def gmr_without_weights(X: Matrix, weights: Vector, means: Matrix, covs: Array) -> Prediction:
    return gmr_predict(X, np.full(len(weights), 1 / len(weights)), means, covs)


@regress.alternative
def gmr_by_integration(X: Matrix, weights: Vector, means: Matrix, covs: Array) -> Matrix:
    y, found = np.linspace(-25, 25, 201), []
    for x in X:
        line = np.column_stack([np.tile(x, (len(y), 1)), y])
        heights = np.exp(gmm_log_joint(line, weights, means, covs)).sum(axis=1)
        mean = np.average(y, weights=heights)
        found.append([mean, np.average((y - mean) ** 2, weights=heights)])
    return np.transpose(found)


@regress.alternative
def gmr_without_logs(X: Matrix, weights: Vector, means: Matrix, covs: Array) -> Prediction:
    betas = gates_without_logs(X, weights, means, covs + 1e-8 * np.eye(means.shape[1]))
    local, variances = gmr_conditionals(X, means, covs)
    mean = np.einsum("nc,nc->n", betas, local)
    return mean, np.einsum("nc,nc->n", betas, variances + local**2) - mean**2
