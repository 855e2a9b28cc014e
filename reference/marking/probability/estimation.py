"""Maximum likelihood, MAP, the posterior and its predictions."""

import numpy as np
from numpy.random import Generator
from scipy.optimize import minimize_scalar
from scipy.special import xlogy

from grader import Arguments, Exercise
from reference.arrays import Matrix, Vector
from reference.marking import draws
from reference.probability import coin_map, gaussian_mle, posterior_of_mean, predictive_density

STD_AS_VARIANCE = "A standard deviation stands where a variance belongs. Square it first."


# gaussian_mle


def one_feature(rng: Generator) -> Arguments:
    return (draws.points(rng, int(rng.integers(3, 10)), 1),)


def correlated_features(rng: Generator) -> Arguments:
    return (draws.points(rng, *draws.sizes(rng, (5, 12), (2, 4))),)


def features_with_different_means(rng: Generator) -> Arguments:
    n, d = draws.sizes(rng, (6, 15), (2, 5))
    return (draws.points(rng, n, d) + rng.normal(0, 10, d),)


mle = Exercise(gaussian_mle, 2, [one_feature, correlated_features, features_with_different_means])


@mle.mistake(
    "This is the unbiased covariance, which `np.cov` gives by default. The likelihood is largest "
    "with n in the denominator, not n - 1."
)
def unbiased_covariance(X: Matrix) -> tuple[Vector, Matrix]:
    return X.mean(axis=0), np.cov(X.T)


@mle.mistake("The covariance measures the spread around the mean. Centre the data first.")
def not_centred(X: Matrix) -> tuple[Vector, Matrix]:
    return X.mean(axis=0), X.T @ X / len(X)


@mle.mistake("You centre by one number. Each feature has a mean of its own.")
def centred_by_one_number(X: Matrix) -> tuple[Vector, Matrix]:
    centred = X - X.mean()
    return X.mean(axis=0), centred.T @ centred / len(X)


@mle.alternative
def mle_entry_by_entry(X: Matrix) -> tuple[list[float], Matrix]:
    n, d = X.shape
    mean, cov = [sum(X[:, j]) / n for j in range(d)], np.zeros((d, d))
    for i, j, k in np.ndindex(n, d, d):
        cov[j, k] += (X[i, j] - mean[j]) * (X[i, k] - mean[k]) / n
    return mean, cov


@mle.alternative
def mle_from_moments(X: Matrix) -> tuple[Vector, Matrix]:
    mean = np.sum(X, axis=0) / len(X)
    return mean, sum(np.outer(x, x) for x in X) / len(X) - np.outer(mean, mean)


# coin_map


def _flips(rng: Generator, low: int, high: int) -> Vector:
    return (rng.random(rng.integers(low, high)) < draws.lopsided(rng)).astype(float)


def a_flat_prior(rng: Generator) -> Arguments:
    return _flips(rng, 5, 20), 1.0, 1.0


def a_lopsided_prior(rng: Generator) -> Arguments:
    return _flips(rng, 3, 20), *rng.permutation([rng.uniform(1.2, 3), rng.uniform(4, 9)])


def the_same_side_every_time(rng: Generator) -> Arguments:
    return np.full(rng.integers(1, 6), float(rng.integers(2))), *rng.uniform(1.5, 6, 2)


coin = Exercise(coin_map, 2, [a_flat_prior, a_lopsided_prior, the_same_side_every_time])


@coin.mistake("This is the posterior's mean. The MAP estimate is the place of its maximum.")
def mean_not_mode(flips: Vector, a: float, b: float) -> float:
    return (flips.sum() + a) / (len(flips) + a + b)


@coin.mistake("This is the maximum-likelihood estimate: the prior has no effect.")
def coin_without_prior(flips: Vector, a: float, b: float) -> float:
    return flips.mean()


@coin.mistake("In the prior, `a` counts for heads and `b` for tails. You have them reversed.")
def a_and_b_swapped(flips: Vector, a: float, b: float) -> float:
    return coin_map(flips, b, a)


@coin.alternative
def coin_by_search(flips: Vector, a: float, b: float) -> float:
    def loss(t: float) -> float:
        return -np.log(np.where(flips, t, 1 - t)).sum() - xlogy(a - 1, t) - xlogy(b - 1, 1 - t)

    return float(minimize_scalar(loss, bounds=(0, 1), options={"xatol": 1e-8}).x)


# posterior_of_mean


def _measurements(rng: Generator, n: int, prior_std: float) -> Arguments:
    noise_std = draws.not_one(rng)
    return rng.normal(rng.normal(2, 2), noise_std, n), noise_std, rng.normal(-1, 2), prior_std


def one_measurement(rng: Generator) -> Arguments:
    return _measurements(rng, 1, draws.not_one(rng))


def a_confident_prior(rng: Generator) -> Arguments:
    return _measurements(rng, int(rng.integers(2, 8)), rng.uniform(0.2, 0.6))


def a_vague_prior(rng: Generator) -> Arguments:
    return _measurements(rng, int(rng.integers(3, 15)), rng.uniform(2, 5))


belief = Exercise(posterior_of_mean, 3, [one_measurement, a_confident_prior, a_vague_prior])

Belief = tuple[float, float]


@belief.mistake(STD_AS_VARIANCE)
def stds_not_squared(x: Vector, noise_std: float, prior_mean: float, prior_std: float) -> Belief:
    return posterior_of_mean(x, np.sqrt(noise_std), prior_mean, np.sqrt(prior_std))


@belief.mistake("All measurements together count as one. Each of them adds its own precision.")
def n_left_out(x: Vector, noise_std: float, prior_mean: float, prior_std: float) -> Belief:
    return posterior_of_mean(x.mean(keepdims=True), noise_std, prior_mean, prior_std)


@belief.mistake("You shrink the estimate towards 0. It should be drawn towards the prior's mean.")
def prior_mean_ignored(x: Vector, noise_std: float, prior_mean: float, prior_std: float) -> Belief:
    return posterior_of_mean(x, noise_std, 0, prior_std)


@belief.mistake("The mean is right. The second result should be a variance, not its root.")
def std_returned(x: Vector, noise_std: float, prior_mean: float, prior_std: float) -> Belief:
    mean, variance = posterior_of_mean(x, noise_std, prior_mean, prior_std)
    return mean, np.sqrt(variance)


@belief.alternative
def one_update_per_value(
    x: Vector, noise_std: float, prior_mean: float, prior_std: float
) -> Belief:
    mean, variance = prior_mean, prior_std**2
    for value in x:
        gain = variance / (variance + noise_std**2)
        mean, variance = mean + gain * (value - mean), (1 - gain) * variance
    return mean, variance


# predictive_density


def _forecast(rng: Generator, variance: float) -> Arguments:
    mean, noise_std = rng.normal(1, 2), draws.not_one(rng, high=2)
    return rng.normal(mean, 1.5, rng.integers(2, 8)), mean, variance, noise_std


def a_wide_posterior(rng: Generator) -> Arguments:
    return _forecast(rng, rng.uniform(1.5, 5))


def a_narrow_posterior(rng: Generator) -> Arguments:
    return _forecast(rng, rng.uniform(0.1, 0.6))


def a_mean_that_is_nearly_certain(rng: Generator) -> Arguments:
    return _forecast(rng, rng.uniform(0.01, 0.04))


predictive = Exercise(
    predictive_density, 2, [a_wide_posterior, a_narrow_posterior, a_mean_that_is_nearly_certain]
)


@predictive.mistake("You treat the estimate as certain. Its variance widens the prediction.")
def estimate_plugged_in(x_new: Vector, mean: float, variance: float, noise_std: float) -> Vector:
    return predictive_density(x_new, mean, 0, noise_std)


@predictive.mistake("This is the posterior of the mean. A new measurement has noise on top.")
def noise_left_out(x_new: Vector, mean: float, variance: float, noise_std: float) -> Vector:
    return predictive_density(x_new, mean, 0, np.sqrt(variance))


@predictive.mistake(
    "For a sum of independent terms, the variances add, not the standard deviations."
)
def stds_added(x_new: Vector, mean: float, variance: float, noise_std: float) -> Vector:
    return predictive_density(x_new, mean, 0, np.sqrt(variance) + noise_std)


@predictive.mistake(STD_AS_VARIANCE)
def noise_not_squared(x_new: Vector, mean: float, variance: float, noise_std: float) -> Vector:
    return predictive_density(x_new, mean, variance, np.sqrt(noise_std))


@predictive.alternative
def predictive_by_integration(x_new: Vector, mean: float, variance: float, noise: float) -> Vector:
    means = mean + np.sqrt(variance) * np.linspace(-8, 8, 401)
    squares = ((x_new[:, None] - means) / noise) ** 2 + (means - mean) ** 2 / variance
    return np.trapezoid(np.exp(-squares / 2), means) / (2 * np.pi * noise * np.sqrt(variance))
