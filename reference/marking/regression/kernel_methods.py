"""Kernel ridge regression, its leave-one-out error, and kernel-weighted averages."""

import math

import numpy as np
from numpy.random import Generator
from scipy.spatial.distance import cdist
from scipy.special import softmax

from grader import Arguments, Exercise
from reference.arrays import Matrix, Vector
from reference.kernels import gaussian_kernel, linear_kernel
from reference.marking import draws
from reference.marking.regression.samples import noisy_targets
from reference.regression import (
    hat_matrix,
    kernel_ridge_predict,
    kernel_weighted_average,
    leave_one_out_mse,
)

TIMES_N = "Your penalty is n times too strong. `lam` goes on the diagonal as it is."
EVERYWHERE = "You add lam to every entry of K. It belongs on the diagonal only."


def _problem(rng: Generator, n: int, m: int, linear: bool = False) -> tuple[Matrix, Matrix, Vector]:
    X, y = noisy_targets(rng, n + m, 2)
    gram = linear_kernel(X, X[:n]) if linear else gaussian_kernel(X, X[:n], rng.uniform(0.8, 2))
    return gram[:n], gram[n:], y[:n]


# kernel_ridge_predict


def a_gaussian_kernel(rng: Generator) -> Arguments:
    n, m = draws.sizes(rng, (4, 8), (2, 9))
    return *_problem(rng, n, m), draws.not_one(rng, 0.05)


def a_singular_gram_matrix(rng: Generator) -> Arguments:
    n, m = draws.sizes(rng, (4, 7), (1, 5))
    return *_problem(rng, n, m, linear=True), draws.not_one(rng)


def as_many_test_as_training_points(rng: Generator) -> Arguments:
    return *_problem(rng, n := int(rng.integers(3, 6)), n), draws.not_one(rng, 0.05)


ridge = Exercise(
    kernel_ridge_predict,
    3,
    [a_gaussian_kernel, a_singular_gram_matrix, as_many_test_as_training_points],
)


@ridge.mistake(TIMES_N)
def penalty_times_n(K: Matrix, K_test: Matrix, y: Vector, lam: float) -> Vector:
    return kernel_ridge_predict(K, K_test, y, lam * len(y))


@ridge.mistake(EVERYWHERE)
def penalty_everywhere(K: Matrix, K_test: Matrix, y: Vector, lam: float) -> Vector:
    return K_test @ np.linalg.lstsq(K + lam, y)[0]


@ridge.mistake("You square `lam`. It is the penalty itself, and not a standard deviation.")
def penalty_squared(K: Matrix, K_test: Matrix, y: Vector, lam: float) -> Vector:
    return kernel_ridge_predict(K, K_test, y, lam**2)


@ridge.mistake("You centre the targets, which adds an offset. This model has none.")
def targets_centred(K: Matrix, K_test: Matrix, y: Vector, lam: float) -> Vector:
    return kernel_ridge_predict(K, K_test, y - y.mean(), lam) + y.mean()


@ridge.mistake("The rows of K_test are the test points already. You have it the other way round.")
def test_matrix_transposed(K: Matrix, K_test: Matrix, y: Vector, lam: float) -> Vector:
    return K_test.T @ np.linalg.solve(K + lam * np.eye(len(y)), y)


@ridge.mistake("You treat the rows of K as features, and penalise |alpha|² in place of |w|².")
def ridge_on_the_gram_matrix(K: Matrix, K_test: Matrix, y: Vector, lam: float) -> Vector:
    return kernel_ridge_predict(K @ K, K_test, K @ y, lam)


@ridge.alternative
def by_eigenvectors(K: Matrix, K_test: Matrix, y: Vector, lam: float) -> Vector:
    values, vectors = np.linalg.eigh(K)
    return K_test @ vectors @ (vectors.T @ y / (values + lam))


@ridge.alternative
def by_an_inverse_in_place(K: Matrix, K_test: Matrix, y: Vector, lam: float) -> list[Vector]:
    K[np.diag_indices_from(K)] += lam + 1e-8
    return [row @ np.linalg.inv(K) @ y[:, None] for row in K_test]


# hat_matrix


def a_small_penalty(rng: Generator) -> Arguments:
    return _problem(rng, int(rng.integers(3, 7)), 0)[0], rng.uniform(0.03, 0.3)


def a_large_penalty(rng: Generator) -> Arguments:
    return _problem(rng, int(rng.integers(2, 7)), 0)[0], rng.uniform(2, 8)


def a_singular_linear_kernel(rng: Generator) -> Arguments:
    return _problem(rng, int(rng.integers(3, 7)), 0, linear=True)[0], draws.not_one(rng)


hat = Exercise(hat_matrix, 2, [a_small_penalty, a_large_penalty, a_singular_linear_kernel])


@hat.mistake("This matrix turns y into the coefficients alpha. One more step gives the fit.")
def only_the_inverse(K: Matrix, lam: float) -> Matrix:
    return np.linalg.inv(K + lam * np.eye(len(K)))


@hat.mistake("You multiply the matrices entry by entry. This needs a matrix product.")
def entry_by_entry(K: Matrix, lam: float) -> Matrix:
    return K * np.linalg.inv(K + lam * np.eye(len(K)))


@hat.mistake(TIMES_N)
def hat_with_penalty_times_n(K: Matrix, lam: float) -> Matrix:
    return hat_matrix(K, lam * len(K))


@hat.alternative
def by_shrinking_eigenvalues(K: Matrix, lam: float) -> Matrix:
    U, values, _ = np.linalg.svd(K)
    return U * (values / (values + lam)) @ U.T


# leave_one_out_mse


def _fit(rng: Generator, lam: float, linear: bool = False) -> Arguments:
    K, _, y = _problem(rng, int(rng.integers(4, 8)), 0, linear)
    return hat_matrix(K, lam), y


def a_close_fit(rng: Generator) -> Arguments:
    return _fit(rng, rng.uniform(0.03, 0.3))


def a_smooth_fit(rng: Generator) -> Arguments:
    return _fit(rng, rng.uniform(1.5, 5))


def a_linear_fit(rng: Generator) -> Arguments:
    return _fit(rng, draws.not_one(rng), linear=True)


left_out = Exercise(leave_one_out_mse, 2, [a_close_fit, a_smooth_fit, a_linear_fit])


@left_out.mistake("This is the training error. Each point has pulled the fit towards itself.")
def training_error(H: Matrix, y: Vector) -> float:
    return ((y - H @ y) ** 2).mean()


@left_out.mistake("Correct each residual first, and square it afterwards.")
def correction_not_squared(H: Matrix, y: Vector) -> float:
    return ((y - H @ y) ** 2 / (1 - np.diag(H))).mean()


@left_out.mistake("This is the sum of the squared errors. The exercise asks for their mean.")
def errors_summed(H: Matrix, y: Vector) -> float:
    return len(y) * leave_one_out_mse(H, y)


@left_out.mistake("You correct all points by the mean of H's diagonal. Each has its own entry.")
def generalised_cross_validation(H: Matrix, y: Vector) -> float:
    return ((y - H @ y) ** 2).mean() / (1 - np.diag(H).mean()) ** 2


@left_out.alternative
def by_refitting(H: Matrix, y: Vector) -> float:
    K = np.linalg.solve(np.eye(len(y)) - H, H)  # in units of lam
    errors = []
    for i, rest in enumerate(~np.eye(len(y), dtype=bool)):
        errors.append(y[i] - kernel_ridge_predict(K[rest][:, rest], K[[i]][:, rest], y[rest], 1))
    return float(np.mean(np.square(errors)))


# kernel_weighted_average


def _neighbourhood(rng: Generator, d: int, far: int = 0) -> tuple[Matrix, Vector, Matrix, float]:
    n, m = draws.sizes(rng, (5, 9), (2, 6))
    X, y = noisy_targets(rng, n, d)
    near = X[rng.integers(n, size=m)] + rng.normal(0, 0.4, (m, d))
    return X, y, np.vstack([near, draws.far_away(rng, far, d)]), draws.not_one(rng, 0.5, 1.8)


def one_feature(rng: Generator) -> Arguments:
    return _neighbourhood(rng, 1)


def several_features(rng: Generator) -> Arguments:
    return _neighbourhood(rng, int(rng.integers(2, 5)))


def far_away_points(rng: Generator) -> Arguments:
    """One neighbour outweighs all others, so it is right to fall back on the nearest."""
    X, y, X_test, sigma = _neighbourhood(rng, int(rng.integers(1, 4)), far=3)
    exponents = -cdist(X_test[-3:], X, "sqeuclidean") / (2 * sigma**2)
    return None if draws.has_tie(exponents, 20) else (X, y, X_test, sigma)


average = Exercise(kernel_weighted_average, 3, [one_feature, several_features, far_away_points])

UNDERFLOW = (
    "Far from the data all weights underflow to 0. Their ratios stay the same if you subtract each "
    "test point's largest exponent before exp()."
)


@average.mistake(UNDERFLOW)
def weights_underflow(X: Matrix, y: Vector, X_test: Matrix, sigma: float) -> Vector:
    weights = gaussian_kernel(X_test, X, sigma)
    return weights @ y / weights.sum(axis=1)


@average.mistake(UNDERFLOW)
def padded_denominator(X: Matrix, y: Vector, X_test: Matrix, sigma: float) -> Vector:
    weights = gaussian_kernel(X_test, X, sigma)
    return weights @ y / (weights.sum(axis=1) + 1e-12)


@average.mistake("This is a weighted sum. For an average, each test point's weights must sum to 1.")
def not_normalised(X: Matrix, y: Vector, X_test: Matrix, sigma: float) -> Vector:
    return gaussian_kernel(X_test, X, sigma) @ y


@average.mistake("You normalise over the test points. The average runs over the training points.")
def normalised_over_tests(X: Matrix, y: Vector, X_test: Matrix, sigma: float) -> Vector:
    return softmax(-cdist(X_test, X, "sqeuclidean") / (2 * sigma**2), axis=0) @ y


@average.mistake("Your kernel is too narrow. The squared distance is divided by twice sigma².")
def two_left_out(X: Matrix, y: Vector, X_test: Matrix, sigma: float) -> Vector:
    return kernel_weighted_average(X, y, X_test, sigma / np.sqrt(2))


@average.mistake("`sigma` is a length, like a standard deviation. The exponent needs its square.")
def sigma_not_squared(X: Matrix, y: Vector, X_test: Matrix, sigma: float) -> Vector:
    return kernel_weighted_average(X, y, X_test, np.sqrt(sigma))


@average.alternative
def nearest_if_all_underflow(X: Matrix, y: Vector, X_test: Matrix, sigma: float) -> list[float]:
    rows = zip(gaussian_kernel(X_test, X, sigma), cdist(X_test, X).argmin(axis=1), strict=True)
    return [weights @ y / weights.sum() if weights.any() else y[i] for weights, i in rows]


@average.alternative
def relative_to_the_nearest(X: Matrix, y: Vector, X_test: Matrix, sigma: float) -> list[float]:
    rows = [[(math.dist(x, point) / sigma) ** 2 / 2 for point in X] for x in X_test]
    return [np.average(y, weights=[math.exp(min(row) - e) for e in row]) for row in rows]
