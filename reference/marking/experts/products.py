"""Products of Gaussians, of mixtures and of Student-t experts."""

import math
from functools import reduce

import numpy as np
from numpy.random import Generator

from assignments.support.experts import same_components
from grader import Arguments, Exercise
from reference.arrays import Array, Matrix, Vector
from reference.experts import gaussian_product, mixture_product, student_t_score
from reference.marking import draws

# gaussian_product


def one_dimension(rng: Generator) -> Arguments:
    return draws.gaussians(rng, int(rng.integers(2, 5)), 1)[1:]


def two_experts(rng: Generator) -> Arguments:
    return draws.gaussians(rng, 2, int(rng.integers(3, 5)))[1:]


def many_experts(rng: Generator) -> Arguments:
    return draws.gaussians(rng, *draws.sizes(rng, (3, 5), (2, 3)))[1:]


gaussians = Exercise(gaussian_product, 2, [one_dimension, two_experts, many_experts])


@gaussians.mistake("Means and covariances add for a sum of variables. In a product, precisions do.")
def sum_of_variables(means: Matrix, covs: Array) -> tuple[Vector, Matrix]:
    return means.sum(axis=0), covs.sum(axis=0)


@gaussians.mistake("The mean is no plain average: an expert that is more certain pulls harder.")
def means_averaged(means: Matrix, covs: Array) -> tuple[Vector, Matrix]:
    return means.mean(axis=0), gaussian_product(means, covs)[1]


@gaussians.mistake("Your second result is the precision. The covariance is its inverse.")
def precision_returned(means: Matrix, covs: Array) -> tuple[Vector, Matrix]:
    mean, cov = gaussian_product(means, covs)
    return mean, np.linalg.inv(cov)


@gaussians.mistake("Sum the precisions, and do not average them: every expert narrows the product.")
def precisions_averaged(means: Matrix, covs: Array) -> tuple[Vector, Matrix]:
    mean, cov = gaussian_product(means, covs)
    return mean, cov * len(means)


@gaussians.alternative
def by_adding_precisions(means: Matrix, covs: Array) -> tuple[Vector, Matrix]:
    precisions = [np.linalg.inv(cov + 1e-8 * np.eye(len(cov))) for cov in covs]
    cov = np.linalg.inv(np.sum(precisions, axis=0))
    return cov @ sum(P @ mean for P, mean in zip(precisions, means, strict=True)), cov


# mixture_product


def _mixtures(rng: Generator, d: int, c: int) -> Arguments:
    weights = np.array([draws.distribution(rng, c) for _ in range(d)])
    means = rng.normal(1, 3, (d, c))
    return (weights, means) if np.diff(np.sort(means)).min() > 0.01 else None


def two_coordinates(rng: Generator) -> Arguments:
    return _mixtures(rng, 2, int(rng.integers(3, 5)))


def many_coordinates(rng: Generator) -> Arguments:
    return _mixtures(rng, *draws.sizes(rng, (3, 4), (2, 3)))


def one_coordinate(rng: Generator) -> Arguments:
    return _mixtures(rng, 1, int(rng.integers(2, 6)))


mixtures = Exercise(
    mixture_product, 2, [two_coordinates, many_coordinates, one_coordinate], same_components
)


@mixtures.mistake("Each component of one expert meets every component of each other: c**d in all.")
def components_paired(weights: Matrix, means: Matrix) -> tuple[Vector, Matrix]:
    return weights.prod(axis=0), means.T


@mixtures.mistake("The components are not equally likely. Each inherits a weight from each expert.")
def equal_weights(weights: Matrix, means: Matrix) -> tuple[Vector, Matrix]:
    _, centres = mixture_product(weights, means)
    return np.full(len(centres), 1 / len(centres)), centres


@mixtures.mistake("The coordinates choose their components independently, so the weights multiply.")
def weights_added(weights: Matrix, means: Matrix) -> tuple[Vector, Matrix]:
    return reduce(np.add.outer, weights).ravel(), mixture_product(weights, means)[1]


@mixtures.alternative
def one_expert_at_a_time(weights: Matrix, means: Matrix) -> tuple[list[float], list[list[float]]]:
    shares = [1.0]
    centres: list[list[float]] = [[]]
    for its_weights, its_means in zip(weights, means, strict=True):
        shares = [share * weight for weight in its_weights for share in shares]
        centres = [[*centre, mean] for mean in its_means for centre in centres]
    return shares, centres


# student_t_score


def _experts(rng: Generator, X: Matrix, h: int) -> Arguments:
    W = rng.normal(size=(X.shape[1], h))
    return X, W / np.linalg.norm(W, axis=0), np.array([draws.not_one(rng) for _ in range(h)])


def as_many_experts_as_features(rng: Generator) -> Arguments:
    n, d = draws.sizes(rng, (1, 6), (2, 4))
    return _experts(rng, draws.points(rng, n, d), d)


def more_experts_than_features(rng: Generator) -> Arguments:
    n, d, h = draws.sizes(rng, (2, 7), (2, 3), (4, 6))
    return _experts(rng, draws.points(rng, n, d), h)


def far_away_points(rng: Generator) -> Arguments:
    n, d, h = draws.sizes(rng, (2, 7), (2, 3), (3, 5))
    return _experts(rng, draws.far_away(rng, n, d), h)


student_t = Exercise(
    student_t_score, 1, [as_many_experts_as_features, more_experts_than_features, far_away_points]
)


@student_t.mistake("This is the product itself. The exercise asks for its logarithm.")
def product_not_log(X: Matrix, W: Matrix, alphas: Vector) -> Vector:
    return np.exp(student_t_score(X, W, alphas))


@student_t.mistake("Adding the experts makes a mixture. The log of a product is a sum of logs.")
def experts_added(X: Matrix, W: Matrix, alphas: Vector) -> Vector:
    return np.log((1 / (alphas + (X @ W) ** 2)).sum(axis=1))


@student_t.mistake("Each expert is one over the bracket, so the score falls away from the origin.")
def energy_returned(X: Matrix, W: Matrix, alphas: Vector) -> Vector:
    return -student_t_score(X, W, alphas)


@student_t.alternative
def log_of_the_product(X: Matrix, W: Matrix, alphas: Vector) -> list[float]:
    experts = list(zip(W.T, alphas, strict=True))
    return [math.log(math.prod(1 / (alpha + (w @ x) ** 2) for w, alpha in experts)) for x in X]
