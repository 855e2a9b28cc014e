"""Three kernels, and one of their feature maps."""

import math
from itertools import combinations

import numpy as np
from numpy.random import Generator
from scipy.spatial.distance import cdist

from assignments.support.kernels import same_features
from grader import Arguments, Exercise
from reference.arrays import Matrix
from reference.kernels import gaussian_kernel, linear_kernel, polynomial_kernel, quadratic_features
from reference.marking import draws


def _two_sets(rng: Generator, n: int = 0, m: int = 0) -> tuple[Matrix, Matrix]:
    """n and m points of one cloud, by default of unequal numbers."""
    first, second, d = draws.sizes(rng, (2, 6), (2, 6), (1, 4))
    n, m = n or first, m or second
    cloud = 0.6 * draws.points(rng, n + m, d)
    return cloud[:n], cloud[n:]


# linear_kernel


def one_set_with_itself(rng: Generator) -> Arguments:
    X, _ = _two_sets(rng)
    return X, X


def sets_of_equal_size(rng: Generator) -> Arguments:
    return _two_sets(rng, n := int(rng.integers(2, 6)), n)


def sets_of_unequal_size(rng: Generator) -> Arguments:
    return _two_sets(rng, n=int(rng.choice([1, 7])))


linear = Exercise(linear_kernel, 1, [one_set_with_itself, sets_of_equal_size, sets_of_unequal_size])


@linear.mistake("The result is transposed. Its rows belong to X, and its columns to Y.")
def sets_swapped(X: Matrix, Y: Matrix) -> Matrix:
    return Y @ X.T


@linear.mistake("You pair features with features. A kernel pairs points, which are the rows.")
def features_paired(X: Matrix, Y: Matrix) -> Matrix:
    return X.T @ Y


@linear.alternative
def products_by_polarisation(X: Matrix, Y: Matrix) -> list[list[float]]:
    return [[(math.dist(x, -y) ** 2 - math.dist(x, y) ** 2) / 4 for y in Y] for x in X]


# polynomial_kernel


def degree_two(rng: Generator) -> Arguments:
    return *_two_sets(rng), 2, draws.not_one(rng)


def other_degrees(rng: Generator) -> Arguments:
    return *_two_sets(rng), int(rng.choice([1, 3, 4, 5])), draws.not_one(rng)


def no_offset(rng: Generator) -> Arguments:
    return *_two_sets(rng), int(rng.integers(2, 5)), 0.0


polynomial = Exercise(polynomial_kernel, 1, [degree_two, other_degrees, no_offset])


@polynomial.mistake("The offset belongs inside the power, where it brings in the lower degrees.")
def offset_outside(X: Matrix, Y: Matrix, degree: int, offset: float) -> Matrix:
    return (X @ Y.T) ** degree + offset


@polynomial.mistake("You always add 1. Use the offset that is given.")
def offset_of_one(X: Matrix, Y: Matrix, degree: int, offset: float) -> Matrix:
    return polynomial_kernel(X, Y, degree, 1)


@polynomial.alternative
def by_the_binomial_theorem(X: Matrix, Y: Matrix, degree: int, offset: float) -> object:
    dots = np.inner(X, Y)
    return sum(math.comb(degree, j) * dots**j * offset ** (degree - j) for j in range(degree + 1))


# gaussian_kernel


def a_gram_matrix(rng: Generator) -> Arguments:
    X, _ = _two_sets(rng)
    return X, X, draws.not_one(rng, low=0.5)


def a_narrow_kernel(rng: Generator) -> Arguments:
    return *_two_sets(rng), rng.uniform(0.4, 0.75)


def a_wide_kernel(rng: Generator) -> Arguments:
    return *_two_sets(rng, m=int(rng.integers(1, 7))), rng.uniform(1.4, 4)


gaussian = Exercise(gaussian_kernel, 3, [a_gram_matrix, a_narrow_kernel, a_wide_kernel])


@gaussian.mistake("`sigma` is a length, like a standard deviation. The exponent needs its square.")
def sigma_not_squared(X: Matrix, Y: Matrix, sigma: float) -> Matrix:
    return gaussian_kernel(X, Y, math.sqrt(sigma))


@gaussian.mistake("The factor 2 in the exponent's denominator is missing.")
def two_left_out(X: Matrix, Y: Matrix, sigma: float) -> Matrix:
    return gaussian_kernel(X, Y, sigma) ** 2


@gaussian.mistake("The exponent needs the squared distance. You use the distance itself.")
def distance_not_squared(X: Matrix, Y: Matrix, sigma: float) -> Matrix:
    return np.exp(-cdist(X, Y) / (2 * sigma**2))


@gaussian.mistake("You multiply by σ² where you should divide: `a / 2 * b` means `(a / 2) * b`.")
def brackets_left_out(X: Matrix, Y: Matrix, sigma: float) -> Matrix:
    return gaussian_kernel(X, Y, 1 / sigma)


@gaussian.alternative
def gaussian_from_inner_products(X: Matrix, Y: Matrix, sigma: float) -> Matrix:
    squared = (X**2).sum(axis=1)[:, None] - 2 * X @ Y.T + (Y**2).sum(axis=1)
    return np.exp(-squared / 2 / sigma**2)


@gaussian.alternative
def gaussian_feature_by_feature(X: Matrix, Y: Matrix, sigma: float) -> list[list[float]]:
    return [[math.prod(np.exp(-(((x - y) / sigma) ** 2) / 2)) for y in Y] for x in X]


# quadratic_features


def _to_map(rng: Generator, d: int) -> Arguments:
    return draws.points(rng, int(rng.integers(3, 6)), d), draws.not_one(rng)


def one_feature(rng: Generator) -> Arguments:
    return _to_map(rng, 1)


def two_features(rng: Generator) -> Arguments:
    return _to_map(rng, 2)


def more_features(rng: Generator) -> Arguments:
    return _to_map(rng, int(rng.integers(3, 6)))


features = Exercise(
    quadratic_features, 3, [one_feature, two_features, more_features], compare=same_features
)


def _monomials(X: Matrix, constant: float, single: float, mixed: float) -> Matrix:
    """Each kind of monomial with its own factor."""
    products = [mixed * a * b for a, b in combinations(X.T, 2)]
    return np.column_stack([np.full(len(X), constant), single * X, X**2, *products])


@features.mistake("These are the right monomials, but they need factors. Multiply out the kernel.")
def bare_monomials(X: Matrix, offset: float) -> Matrix:
    return _monomials(X, 1, 1, 1)


@features.mistake("A product of two different features occurs twice in the expanded square.")
def mixed_terms_counted_once(X: Matrix, offset: float) -> Matrix:
    return _monomials(X, offset, math.sqrt(2 * offset), 1)


@features.mistake("A feature's factor enters the inner product twice, once from each point.")
def roots_left_out(X: Matrix, offset: float) -> Matrix:
    return _monomials(X, offset**2, 2 * offset, 2)


@features.mistake("This is the feature map for an offset of 1. Use the offset that is given.")
def features_for_offset_one(X: Matrix, offset: float) -> Matrix:
    return quadratic_features(X, 1)


@features.alternative
def features_kind_by_kind(X: Matrix, offset: float) -> Matrix:
    return _monomials(X, offset, math.sqrt(2 * offset), math.sqrt(2))
