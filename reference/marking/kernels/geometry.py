"""Distances and centring in feature space."""

import numpy as np
from numpy.random import Generator
from scipy.spatial.distance import cdist

from grader import Arguments, Exercise
from reference.arrays import Matrix, Vector
from reference.kernels import (
    centre_gram,
    centre_test_kernel,
    distances_to_centre,
    feature_distances,
)
from reference.marking import grams
from reference.marking.grams import embedded


def a_linear_kernel(rng: Generator) -> Arguments:
    return (grams.linear(rng, int(rng.integers(3, 7))),)


def a_polynomial_kernel(rng: Generator) -> Arguments:
    return (grams.polynomial(rng, int(rng.integers(2, 7))),)


def a_gaussian_kernel(rng: Generator) -> Arguments:
    return (grams.gaussian(rng, int(rng.integers(3, 7))),)


ROOT = "These are distances. The exercise asks for their squares."
UNIT_LENGTH = "You assume that k(x, x) = 1. That holds for the Gaussian kernel, but not for all."


# feature_distances

distances = Exercise(
    feature_distances, 2, [a_linear_kernel, a_polynomial_kernel, a_gaussian_kernel]
)


@distances.mistake(UNIT_LENGTH)
def unit_diagonal_assumed(K: Matrix) -> Matrix:
    return 2 - 2 * K


@distances.mistake("The diagonal is added twice along one axis. Each of the two points has a term.")
def diagonal_along_one_axis(K: Matrix) -> Matrix:
    return 2 * np.diag(K) - 2 * K


@distances.mistake("You treat the rows of K as the points. Its entries are inner products already.")
def rows_as_points(K: Matrix) -> Matrix:
    return cdist(K, K, "sqeuclidean")


@distances.mistake(ROOT)
def distances_not_squared(K: Matrix) -> Matrix:
    return np.sqrt(feature_distances(K).clip(0))


@distances.alternative
def distances_of_explicit_points(K: Matrix) -> Matrix:
    return cdist(embedded(K), embedded(K), "sqeuclidean")


# distances_to_centre


def _split(K: Matrix, n: int) -> tuple[Matrix, Matrix, Vector]:
    """(K, K_test, k_self), with the first n points for training."""
    return K[:n, :n], K[n:, :n], np.diag(K)[n:]


def new_points_under_a_linear_kernel(rng: Generator) -> Arguments:
    n = int(rng.integers(2, 6))
    return _split(grams.linear(rng, 2 * n), n)


def new_points_under_a_polynomial_kernel(rng: Generator) -> Arguments:
    n = int(rng.integers(4, 7))
    return _split(grams.polynomial(rng, n + int(rng.integers(1, 4))), n)


def new_points_under_a_gaussian_kernel(rng: Generator) -> Arguments:
    n = int(rng.integers(2, 5))
    return _split(grams.gaussian(rng, n + int(rng.integers(5, 8))), n)


novelty = Exercise(
    distances_to_centre,
    2,
    [
        new_points_under_a_linear_kernel,
        new_points_under_a_polynomial_kernel,
        new_points_under_a_gaussian_kernel,
    ],
)


@novelty.mistake("The squared length of the mean is missing. It is the same for all new points.")
def length_of_the_mean_left_out(K: Matrix, K_test: Matrix, k_self: Vector) -> Vector:
    return k_self - 2 * K_test.mean(axis=1)


@novelty.mistake(
    "This is the mean squared distance to the training points, which is more than the squared "
    "distance to their mean. The length of the mean involves all pairs of points."
)
def mean_of_distances(K: Matrix, K_test: Matrix, k_self: Vector) -> Vector:
    return k_self - 2 * K_test.mean(axis=1) + np.diag(K).mean()


@novelty.mistake(UNIT_LENGTH)
def unit_length_assumed(K: Matrix, K_test: Matrix, k_self: Vector) -> Vector:
    return distances_to_centre(K, K_test, np.ones(len(K_test)))


@novelty.mistake(ROOT)
def distance_not_squared(K: Matrix, K_test: Matrix, k_self: Vector) -> Vector:
    return np.sqrt(distances_to_centre(K, K_test, k_self))


@novelty.alternative
def as_a_quadratic_form(K: Matrix, K_test: Matrix, k_self: Vector) -> list[float]:
    c = np.r_[np.full(len(K), -1 / len(K)), 1]
    return [
        c @ np.vstack([np.column_stack([K, row]), np.r_[row, own]]) @ c
        for row, own in zip(K_test, k_self, strict=True)
    ]


# centre_gram

centring = Exercise(centre_gram, 2, [a_linear_kernel, a_polynomial_kernel, a_gaussian_kernel])

ONE_SIDE = "Only one of the two vectors in each inner product is centred. Both must be."
GRAND_MEAN = "Multiply out the product again: the mean times itself comes in with a plus sign."


@centring.mistake(ONE_SIDE)
def only_columns_centred(K: Matrix) -> Matrix:
    return K - K.mean(axis=0)


@centring.mistake(ONE_SIDE)
def only_rows_centred(K: Matrix) -> Matrix:
    return K - K.mean(axis=1, keepdims=True)


@centring.mistake("You subtract one number. Each row and each column has a mean of its own.")
def one_scalar_subtracted(K: Matrix) -> Matrix:
    return K - K.mean()


@centring.mistake(GRAND_MEAN)
def grand_mean_left_out(K: Matrix) -> Matrix:
    return centre_gram(K) - K.mean()


@centring.mistake(
    "Both means are subtracted along the same axis. A flat array is broadcast as a row, so the "
    "means of the rows need the shape of a column."
)
def row_means_as_a_row(K: Matrix) -> Matrix:
    return K - K.mean(axis=0) - K.mean(axis=1) + K.mean()


@centring.alternative
def centred_entry_by_entry(K: Matrix) -> Matrix:
    n, centred = len(K), np.zeros(K.shape)
    for i, j in np.ndindex(n, n):
        centred[i, j] = K[i, j] - sum(K[i]) / n - sum(K[:, j]) / n + K.sum() / n**2
    return centred


@centring.alternative
def centred_by_projection(K: Matrix) -> Matrix:
    H = np.eye(len(K)) - 1 / len(K)
    return H @ K @ H


@centring.alternative
def gram_of_centred_points(K: Matrix) -> Matrix:
    points = embedded(K) - embedded(K).mean(axis=0)
    return points @ points.T


# centre_test_kernel


def the_training_points_again(rng: Generator) -> Arguments:
    K = grams.gaussian(rng, int(rng.integers(3, 6)))
    return K, K


def several_new_points(rng: Generator) -> Arguments:
    n = int(rng.integers(3, 6))
    return _split(grams.polynomial(rng, n + int(rng.integers(2, 7))), n)[:2]


def a_single_new_point(rng: Generator) -> Arguments:
    n = int(rng.integers(3, 7))
    return _split(grams.linear(rng, n + 1), n)[:2]


new = Exercise(
    centre_test_kernel, 2, [the_training_points_again, several_new_points, a_single_new_point]
)


@new.mistake(
    "You centre the new points by their own mean. The origin is the mean of the training points, "
    "so two of the terms come from K."
)
def centred_by_own_mean(K: Matrix, K_test: Matrix) -> Matrix:
    return K_test - K_test.mean(axis=0) - K_test.mean(axis=1, keepdims=True) + K_test.mean()


@new.mistake("The last term is the squared length of the training mean. It does not use K_test.")
def grand_mean_of_the_test_kernel(K: Matrix, K_test: Matrix) -> Matrix:
    return centre_test_kernel(K, K_test) - K.mean() + K_test.mean()


@new.mistake(ONE_SIDE)
def only_new_points_centred(K: Matrix, K_test: Matrix) -> Matrix:
    return K_test - K.mean(axis=0)


@new.mistake(GRAND_MEAN)
def last_term_left_out(K: Matrix, K_test: Matrix) -> Matrix:
    return centre_test_kernel(K, K_test) - K.mean()


@new.alternative
def centred_by_matrices(K: Matrix, K_test: Matrix) -> Matrix:
    n = len(K)
    return (K_test - np.ones(K_test.shape) @ K / n) @ (np.eye(n) - 1 / n)
