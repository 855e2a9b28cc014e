"""Bayesian linear regression."""

import numpy as np
from numpy.random import Generator

from grader import Arguments, Exercise
from reference.arrays import Array, Matrix, Vector
from reference.marking import draws
from reference.marking.regression.samples import noisy_targets
from reference.regression import bayesian_linear_predict, weight_posterior

Moments = tuple[Vector, Array]


# weight_posterior


def _model(rng: Generator, n: int, d: int) -> Arguments:
    prior_std, noise_std = draws.not_one(rng, 0.5), draws.not_one(rng, 0.5, 2)
    differ = abs(np.log(prior_std / noise_std)) > 0.2
    return (*noisy_targets(rng, n, d), prior_std, noise_std) if differ else None


def one_feature(rng: Generator) -> Arguments:
    return _model(rng, int(rng.integers(2, 7)), 1)


def several_features(rng: Generator) -> Arguments:
    return _model(rng, *draws.sizes(rng, (5, 9), (2, 4)))


def fewer_points_than_features(rng: Generator) -> Arguments:
    return _model(rng, *draws.sizes(rng, (1, 3), (4, 5)))


belief = Exercise(weight_posterior, 3, [one_feature, several_features, fewer_points_than_features])


@belief.mistake("You use a standard deviation where the formula has a variance. Square both.")
def neither_squared(Phi: Matrix, y: Vector, prior_std: float, noise_std: float) -> Moments:
    return weight_posterior(Phi, y, np.sqrt(prior_std), np.sqrt(noise_std))


@belief.mistake("The prior adds its precision, the inverse of its variance. You add the variance.")
def prior_variance_added(Phi: Matrix, y: Vector, prior_std: float, noise_std: float) -> Moments:
    return weight_posterior(Phi, y, 1 / prior_std, noise_std)


@belief.mistake("The mean is right, but your second result is the precision. Invert it.")
def precision_returned(Phi: Matrix, y: Vector, prior_std: float, noise_std: float) -> Moments:
    mean, cov = weight_posterior(Phi, y, prior_std, noise_std)
    return mean, np.linalg.inv(cov)


@belief.mistake("The covariance is right. The mean also has to be divided by the noise variance.")
def mean_not_scaled(Phi: Matrix, y: Vector, prior_std: float, noise_std: float) -> Moments:
    return weight_posterior(Phi, y * noise_std**2, prior_std, noise_std)


@belief.alternative
def one_point_at_a_time(Phi: Matrix, y: Vector, prior_std: float, noise_std: float) -> Moments:
    mean, cov = np.zeros(Phi.shape[1]), prior_std**2 * np.eye(Phi.shape[1])
    for row, target in zip(Phi, y, strict=True):
        gain = cov @ row / (row @ cov @ row + noise_std**2)
        mean, cov = mean + gain * (target - row @ mean), cov - np.outer(gain, row @ cov)
    return mean, cov


# bayesian_linear_predict


def _belief(rng: Generator, m: int, d: int) -> Arguments:
    cov = draws.covariance(rng, d, 0.05, 1)
    return draws.points(rng, m, d), rng.normal(size=d), cov, draws.not_one(rng)


def one_weight(rng: Generator) -> Arguments:
    return _belief(rng, int(rng.integers(2, 7)), 1)


def correlated_weights(rng: Generator) -> Arguments:
    return _belief(rng, *draws.sizes(rng, (2, 7), (2, 5)))


def one_test_point(rng: Generator) -> Arguments:
    return _belief(rng, 1, int(rng.integers(2, 5)))


forecast = Exercise(bayesian_linear_predict, 2, [one_weight, correlated_weights, one_test_point])


@forecast.mistake("This is the variance of the function. A new target has noise on top of it.")
def noise_left_out(Phi: Matrix, mean: Vector, cov: Matrix, noise_std: float) -> Moments:
    return bayesian_linear_predict(Phi, mean, cov, 0)


@forecast.mistake("You add the noise's standard deviation to a variance. Square it first.")
def noise_not_squared(Phi: Matrix, mean: Vector, cov: Matrix, noise_std: float) -> Moments:
    return bayesian_linear_predict(Phi, mean, cov, np.sqrt(noise_std))


@forecast.mistake("You use only the diagonal of `cov`. The weights' errors are correlated.")
def correlations_ignored(Phi: Matrix, mean: Vector, cov: Matrix, noise_std: float) -> Moments:
    return bayesian_linear_predict(Phi, mean, np.diag(np.diag(cov)), noise_std)


@forecast.mistake("Your second result is the standard deviation. Return the variance.")
def deviation_returned(Phi: Matrix, mean: Vector, cov: Matrix, noise_std: float) -> Moments:
    means, variances = bayesian_linear_predict(Phi, mean, cov, noise_std)
    return means, np.sqrt(variances)


@forecast.alternative
def forecast_term_by_term(Phi: Matrix, mean: Vector, cov: Matrix, noise_std: float) -> Moments:
    means, variances = np.zeros(len(Phi)), np.full(len(Phi), noise_std**2)
    for i, j in np.ndindex(Phi.shape):
        means[i] += Phi[i, j] * mean[j]
        for k in range(len(mean)):
            variances[i] += Phi[i, j] * cov[j, k] * Phi[i, k]
    return means, variances


@forecast.alternative
def from_sigma_points(Phi: Matrix, mean: Vector, cov: Matrix, noise_std: float) -> Moments:
    root = np.linalg.cholesky(len(mean) * cov).T
    predictions = np.vstack([mean + root, mean - root]) @ Phi.T
    return predictions.mean(axis=0), predictions.var(axis=0) + noise_std**2
