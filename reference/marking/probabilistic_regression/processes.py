"""The Gaussian process: its prior and its posterior."""

import math

import numpy as np
from numpy.random import Generator

from grader import Arguments, Exercise
from reference.arrays import Matrix, Vector
from reference.kernels import gaussian_kernel
from reference.marking import draws
from reference.probabilistic_regression import (
    gp_posterior_covariance,
    gp_predict,
    gp_sample_paths,
    gp_target_covariance,
)

Prediction = tuple[Vector, Vector]

NOISE_NOT_SQUARED = (
    "`noise_std` is a standard deviation. The covariance needs the noise's variance."
)
NO_HALF = "Check the kernel's exponent: the squared distance is divided by 2ℓ², not by ℓ²."
SCALE_NOT_SQUARED = "Check the kernel's exponent: the length scale is squared, like the distance."
SCALE_IGNORED = (
    "Your kernel has the length scale 1, whatever `length_scale` is. Pass it on to your kernel "
    "function, in place of a default or a global variable."
)


def observations(rng: Generator, n: int, d: int) -> tuple[Matrix, Vector, float, float]:
    """(X, y, length_scale, noise_std), with inputs near enough to inform each other."""
    length_scale = draws.not_one(rng, 0.4, 2.5)
    X = rng.normal(rng.normal(size=d), 1.2 * length_scale / np.sqrt(d), (n, d))
    y = np.sin(X.sum(axis=1) / length_scale) + rng.normal(rng.uniform(0.5, 1.5), 0.4, n)
    return X, y, length_scale, draws.not_one(rng, 0.2, 1.6)


# gp_target_covariance


def inputs_on_a_line(rng: Generator) -> Arguments:
    X, _, *parameters = observations(rng, int(rng.integers(2, 6)), 1)
    return X, *parameters


def inputs_with_several_features(rng: Generator) -> Arguments:
    X, _, *parameters = observations(rng, *draws.sizes(rng, (3, 6), (2, 4)))
    return X, *parameters


def an_input_measured_twice(rng: Generator) -> Arguments:
    X, _, *parameters = observations(rng, *draws.sizes(rng, (2, 5), (1, 3)))
    return np.vstack([X, X[:1]]), *parameters


prior = Exercise(
    gp_target_covariance,
    2,
    [inputs_on_a_line, inputs_with_several_features, an_input_measured_twice],
)


@prior.mistake(NOISE_NOT_SQUARED)
def prior_with_std_as_variance(X: Matrix, scale: float, noise: float) -> Matrix:
    return gp_target_covariance(X, scale, np.sqrt(noise))


@prior.mistake("Each measurement has noise of its own, so the noise adds to the diagonal only.")
def noise_everywhere(X: Matrix, scale: float, noise: float) -> Matrix:
    return gaussian_kernel(X, X, scale) + noise**2


@prior.mistake(NO_HALF)
def prior_without_half(X: Matrix, scale: float, noise: float) -> Matrix:
    return gp_target_covariance(X, scale / np.sqrt(2), noise)


@prior.mistake(SCALE_NOT_SQUARED)
def prior_with_plain_scale(X: Matrix, scale: float, noise: float) -> Matrix:
    return gp_target_covariance(X, np.sqrt(scale), noise)


@prior.mistake(SCALE_IGNORED)
def prior_with_fixed_scale(X: Matrix, scale: float, noise: float) -> Matrix:
    return gp_target_covariance(X, 1.0, noise)


@prior.alternative
def covariance_entry_by_entry(X: Matrix, scale: float, noise: float) -> list[list[float]]:
    def entry(i: int, j: int) -> float:
        return math.exp(-((math.dist(X[i], X[j]) / scale) ** 2) / 2) + noise**2 * (i == j)

    return [[entry(i, j) for j in range(len(X))] for i in range(len(X))]


# gp_sample_paths


def _normals(rng: Generator, s: int, m: int, offset: float) -> Arguments:
    return offset * rng.normal(1, 1, m), draws.covariance(rng, m), rng.normal(size=(s, m))


def one_draw(rng: Generator) -> Arguments:
    return _normals(rng, 1, int(rng.integers(2, 6)), 1)


def draws_around_zero(rng: Generator) -> Arguments:
    s, m = draws.sizes(rng, (2, 5), (2, 5))
    return _normals(rng, s, m, 0)


def draws_around_a_mean(rng: Generator) -> Arguments:
    s, m = draws.sizes(rng, (2, 5), (2, 5))
    return _normals(rng, s, m, 2)


paths = Exercise(gp_sample_paths, 1, [one_draw, draws_around_zero, draws_around_a_mean])


@paths.mistake(
    "You multiply by the transpose of L. The z are rows here, and SciPy's `cholesky` returns the "
    "upper factor by default."
)
def factor_transposed(mean: Vector, cov: Matrix, Z: Matrix) -> Matrix:
    return mean + Z @ np.linalg.cholesky(cov)


@paths.mistake("Multiplying by the covariance itself gives draws whose covariance is its square.")
def no_square_root(mean: Vector, cov: Matrix, Z: Matrix) -> Matrix:
    return mean + Z @ cov


@paths.mistake("Each point is drawn on its own, so the correlations between the points are lost.")
def independent_points(mean: Vector, cov: Matrix, Z: Matrix) -> Matrix:
    return mean + Z * np.sqrt(np.diag(cov))


@paths.alternative
def each_point_given_the_last(mean: Vector, cov: Matrix, Z: Matrix) -> Matrix:
    result = np.tile(mean, (len(Z), 1))
    for j in range(len(mean)):
        column = cov[j] / np.sqrt(cov[j, j])
        result += np.outer(Z[:, j], column)
        cov = cov - np.outer(column, column)
    return result


# gp_predict


def _problem(rng: Generator, d: int, reach: float = 1, repeat: int = 0) -> tuple[object, ...]:
    n, m, _ = draws.sizes(rng, (4, 9), (2, 6), (d, d))
    X, y, length_scale, noise_std = observations(rng, n, d)
    steps = rng.normal(0, length_scale / np.sqrt(d), (m, d)) * np.linspace(1, reach, m)[:, None]
    X_test = X[rng.integers(n, size=m)] + steps
    X_test[:repeat] = X[:repeat]
    return X, y, X_test, length_scale, noise_std


def one_feature(rng: Generator) -> Arguments:
    return _problem(rng, 1)


def several_features(rng: Generator) -> Arguments:
    return _problem(rng, int(rng.integers(2, 5)))


def predictions_at_training_points(rng: Generator) -> Arguments:
    return _problem(rng, int(rng.integers(1, 4)), repeat=2)


def predictions_far_from_the_data(rng: Generator) -> Arguments:
    return _problem(rng, int(rng.integers(1, 4)), reach=10)


predict = Exercise(
    gp_predict,
    4,
    [
        one_feature,
        several_features,
        predictions_at_training_points,
        predictions_far_from_the_data,
    ],
)


@predict.mistake(NOISE_NOT_SQUARED)
def std_as_variance(X: Matrix, y: Vector, T: Matrix, scale: float, noise: float) -> Prediction:
    return gp_predict(X, y, T, scale, np.sqrt(noise))


@predict.mistake(
    "Your result ignores `length_scale` and `noise_std`. Does your code, or a function that "
    "it calls, use fixed numbers or the notebook's global variables in their place?"
)
def global_parameters(X: Matrix, y: Vector, T: Matrix, scale: float, noise: float) -> Prediction:
    return gp_predict(X, y, T, 1.0, 0.1)


@predict.mistake(SCALE_IGNORED)
def fixed_scale(X: Matrix, y: Vector, T: Matrix, scale: float, noise: float) -> Prediction:
    return gp_predict(X, y, T, 1.0, noise)


@predict.mistake(
    "Your result ignores `noise_std`. Does your code, or a function that it calls, use a fixed "
    "number or a global variable in its place?"
)
def fixed_noise(X: Matrix, y: Vector, T: Matrix, scale: float, noise: float) -> Prediction:
    return gp_predict(X, y, T, scale, 0.1)


@predict.mistake("This is the variance of a new measurement. That of the function has no noise.")
def noise_in_the_variance(
    X: Matrix, y: Vector, T: Matrix, scale: float, noise: float
) -> Prediction:
    mean, variance = gp_predict(X, y, T, scale, noise)
    return mean, variance + noise**2


@predict.mistake("The mean is right. The second result should be the variance, not its root.")
def std_returned(X: Matrix, y: Vector, T: Matrix, scale: float, noise: float) -> Prediction:
    mean, variance = gp_predict(X, y, T, scale, noise)
    return mean, np.sqrt(variance)


@predict.mistake("This is the variance that the data explain. Take it away from the prior's.")
def explained_variance(X: Matrix, y: Vector, T: Matrix, scale: float, noise: float) -> Prediction:
    mean, variance = gp_predict(X, y, T, scale, noise)
    return mean, 1 - variance


@predict.mistake(
    "This is the whole covariance. The variances, one per test point, are its diagonal."
)
def whole_covariance(X: Matrix, y: Vector, T: Matrix, scale: float, noise: float) -> Prediction:
    return gp_predict(X, y, T, scale, noise)[0], gp_posterior_covariance(X, T, scale, noise)


@predict.mistake(NO_HALF)
def kernel_without_half(X: Matrix, y: Vector, T: Matrix, scale: float, noise: float) -> Prediction:
    return gp_predict(X, y, T, scale / np.sqrt(2), noise)


@predict.mistake(SCALE_NOT_SQUARED)
def scale_not_squared(X: Matrix, y: Vector, T: Matrix, scale: float, noise: float) -> Prediction:
    return gp_predict(X, y, T, np.sqrt(scale), noise)


@predict.alternative
def with_an_inverse(X: Matrix, y: Vector, T: Matrix, scale: float, noise: float) -> list[object]:
    def k(x: Vector) -> Vector:
        return np.array([math.exp(-(math.dist(x, other) ** 2) / (2 * scale**2)) for other in X])

    inverse = np.linalg.inv(np.array([k(x) for x in X]) + (noise**2 + 1e-8) * np.eye(len(X)))
    return [[k(t) @ inverse @ y for t in T], [[1 - k(t) @ inverse @ k(t)] for t in T]]


def _updated(X: Matrix, y: Vector, T: Matrix, scale: float, noise: float) -> tuple[Vector, Matrix]:
    """The posterior at T, by conditioning on one observation after the other."""
    both, n = np.vstack([X, T]), len(X)
    mean, cov = np.zeros(len(both)), gaussian_kernel(both, both, scale)
    for i in range(n):
        gain = cov[i] / (cov[i, i] + noise**2)
        mean, cov = mean + gain * (y[i] - mean[i]), cov - np.outer(gain, cov[i])
    return mean[n:], cov[n:, n:]


@predict.alternative
def point_by_point(X: Matrix, y: Vector, T: Matrix, scale: float, noise: float) -> Prediction:
    mean, cov = _updated(X, y, T, scale, noise)
    return mean, np.diag(cov)


# gp_posterior_covariance


def _without_targets(problem: tuple[object, ...]) -> Arguments:
    return problem[0], *problem[2:]


def points_on_a_line(rng: Generator) -> Arguments:
    return _without_targets(_problem(rng, 1))


def points_with_several_features(rng: Generator) -> Arguments:
    return _without_targets(_problem(rng, int(rng.integers(2, 5))))


def points_that_were_measured(rng: Generator) -> Arguments:
    return _without_targets(_problem(rng, int(rng.integers(1, 4)), repeat=2))


joint = Exercise(
    gp_posterior_covariance,
    2,
    [points_on_a_line, points_with_several_features, points_that_were_measured],
)


@joint.mistake(NOISE_NOT_SQUARED)
def joint_with_std_as_variance(X: Matrix, T: Matrix, scale: float, noise: float) -> Matrix:
    return gp_posterior_covariance(X, T, scale, np.sqrt(noise))


@joint.mistake("The noise belongs to the training targets only. The test values are free of it.")
def noisy_test_values(X: Matrix, T: Matrix, scale: float, noise: float) -> Matrix:
    return gp_posterior_covariance(X, T, scale, noise) + noise**2 * np.eye(len(T))


@joint.mistake("The diagonal is right. Off it, the prior covariance of two test points is not 1.")
def prior_of_ones(X: Matrix, T: Matrix, scale: float, noise: float) -> Matrix:
    return gp_posterior_covariance(X, T, scale, noise) - gaussian_kernel(T, T, scale) + 1


@joint.alternative
def covariance_point_by_point(X: Matrix, T: Matrix, scale: float, noise: float) -> Matrix:
    return _updated(X, np.zeros(len(X)), T, scale, noise)[1] + 1e-8 * np.eye(len(T))
