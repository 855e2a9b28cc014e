"""Fisher's discriminant."""

import numpy as np
from numpy.random import Generator
from scipy.linalg import eigh

from grader import Arguments, Exercise, up_to_scale
from reference.arrays import Labels, Matrix, Vector
from reference.marking import draws
from reference.projections import fisher_criterion, fisher_direction, within_class_scatter


def _labelled(rng: Generator, *counts: int, d: int = 0) -> tuple[Matrix, Labels]:
    d = d or int(rng.integers(2, 5))
    X = np.vstack([draws.points(rng, count, d) for count in counts])
    order = rng.permutation(len(X))
    return X[order], np.repeat(np.arange(len(counts)), counts)[order]


def classes_of_equal_size(rng: Generator) -> Arguments:
    return _labelled(rng, n := int(rng.integers(6, 10)), n)


def a_smaller_class_0(rng: Generator) -> Arguments:
    return _labelled(rng, *draws.sizes(rng, (3, 6), (9, 14)))


def a_smaller_class_1(rng: Generator) -> Arguments:
    return _labelled(rng, *draws.sizes(rng, (9, 14), (3, 6)))


def more_than_two_classes(rng: Generator) -> Arguments:
    return _labelled(rng, *rng.integers(2, 6, rng.integers(3, 5)))


COVARIANCES = (
    "You add the classes' covariances. The scatter is a plain sum over points, with no division, "
    "so a larger class counts for more."
)


# within_class_scatter

scatter = Exercise(
    within_class_scatter, 2, [classes_of_equal_size, a_smaller_class_0, more_than_two_classes]
)


@scatter.mistake(COVARIANCES)
def covariances_added(X: Matrix, y: Labels) -> Matrix:
    return np.sum([np.cov(X[y == k].T) for k in np.unique(y)], axis=0)


@scatter.mistake(COVARIANCES)
def biased_covariances_added(X: Matrix, y: Labels) -> Matrix:
    return np.sum([np.cov(X[y == k].T, bias=True) for k in np.unique(y)], axis=0)


@scatter.mistake("This is the total scatter. Measure each point from the mean of its own class.")
def total_scatter(X: Matrix, y: Labels) -> Matrix:
    return within_class_scatter(X, 0 * y)


@scatter.mistake(
    "Each point adds a number where it should add a matrix. For a flat array, `v @ v.T` is the "
    "inner product; here the outer product is needed."
)
def inner_products_added(X: Matrix, y: Labels) -> Matrix:
    return np.full((X.shape[1], X.shape[1]), np.trace(within_class_scatter(X, y)))


@scatter.mistake("Only classes 0 and 1 are counted, but there may be more.")
def two_classes_only(X: Matrix, y: Labels) -> Matrix:
    return within_class_scatter(X[y < 2], y[y < 2])


@scatter.alternative
def scatter_from_moments(X: Matrix, y: Labels) -> Matrix:
    S = X.T @ X
    for k in range(y.max() + 1):
        total = X[y == k].sum(axis=0)
        S -= np.outer(total, total) / np.sum(y == k)
    return S


# fisher_criterion


def _with_direction(rng: Generator, counts: list[int], length: float) -> Arguments:
    X, y = _labelled(rng, *counts)
    w = rng.normal(size=X.shape[1])
    return X, y, length * w / np.linalg.norm(w)


def a_unit_vector(rng: Generator) -> Arguments:
    return _with_direction(rng, [int(rng.integers(3, 7))] * 2, 1)


def a_vector_of_any_length(rng: Generator) -> Arguments:
    return _with_direction(rng, [int(rng.integers(3, 7))] * 2, draws.not_one(rng))


def classes_of_unequal_size(rng: Generator) -> Arguments:
    return _with_direction(rng, draws.sizes(rng, (3, 9), (3, 9)), draws.not_one(rng))


criterion = Exercise(
    fisher_criterion, 1, [a_unit_vector, a_vector_of_any_length, classes_of_unequal_size]
)


@criterion.mistake(COVARIANCES)
def criterion_over_variances(X: Matrix, y: Labels, w: Vector) -> float:
    first, second = X[y == 0] @ w, X[y == 1] @ w
    return (second.mean() - first.mean()) ** 2 / (first.var() + second.var())


@criterion.mistake("Square the distance between the means, or the length of w will matter.")
def distance_not_squared(X: Matrix, y: Labels, w: Vector) -> float:
    return fisher_criterion(X, y, w) / (np.mean(X[y == 1] @ w) - np.mean(X[y == 0] @ w))


@criterion.alternative
def criterion_on_the_line(X: Matrix, y: Labels, w: Vector) -> float:
    first, second = X[y == 0] @ w, X[y == 1] @ w
    spread = len(first) * first.var() + len(second) * second.var()
    return (second.mean() - first.mean()) ** 2 / spread


# fisher_direction

direction = Exercise(
    fisher_direction,
    2,
    [classes_of_equal_size, a_smaller_class_0, a_smaller_class_1],
    compare=up_to_scale,
)


@direction.mistake("This is the line between the means. It ignores how the classes are spread.")
def between_the_means(X: Matrix, y: Labels) -> Vector:
    return X[y == 1].mean(axis=0) - X[y == 0].mean(axis=0)


@direction.mistake("You multiply by the scatter. Directions with much scatter should count less.")
def scatter_not_inverted(X: Matrix, y: Labels) -> Vector:
    return within_class_scatter(X, y) @ between_the_means(X, y)


@direction.mistake(COVARIANCES)
def direction_from_covariances(X: Matrix, y: Labels) -> Vector:
    return np.linalg.solve(covariances_added(X, y), between_the_means(X, y))


@direction.mistake(COVARIANCES)
def direction_from_biased_covariances(X: Matrix, y: Labels) -> Vector:
    return np.linalg.solve(biased_covariances_added(X, y), between_the_means(X, y))


@direction.mistake("The scatter is measured from the origin. Centre each class by its own mean.")
def scatter_not_centred(X: Matrix, y: Labels) -> Vector:
    return np.linalg.solve(X.T @ X, between_the_means(X, y))


@direction.alternative
def direction_by_regression(X: Matrix, y: Labels) -> Vector:
    return np.linalg.lstsq(np.column_stack([X, np.ones(len(X))]), y)[0][:-1]


@direction.alternative
def direction_as_eigenvector(X: Matrix, y: Labels) -> Matrix:
    gap = between_the_means(X, y)
    return eigh(np.outer(gap, gap), within_class_scatter(X, y) + 1e-8 * np.eye(len(gap)))[1][:, -1:]
