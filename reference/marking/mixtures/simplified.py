"""The simplified mixture, in which only the means are learned."""

import math

import numpy as np
from numpy.random import Generator
from scipy.spatial.distance import cdist
from scipy.special import softmax

from grader import Arguments, Exercise
from reference.arrays import Matrix
from reference.marking import draws
from reference.mixtures import soft_assignments, soft_means

# soft_assignments


def _around_means(rng: Generator, n: int, c: int, d: int) -> tuple[Matrix, Matrix, float]:
    centre = rng.normal(0, 2, d)
    return rng.normal(centre, 0.8, (n, d)), rng.normal(centre, 0.7, (c, d)), draws.not_one(rng)


def one_dimension(rng: Generator) -> Arguments:
    n, c = draws.sizes(rng, (3, 7), (2, 4))
    return _around_means(rng, n, c, 1)


def overlapping_components(rng: Generator) -> Arguments:
    return _around_means(rng, *draws.sizes(rng, (3, 9), (2, 5), (2, 4)))


def far_away_points(rng: Generator) -> Arguments:
    """Some lie straight above the plane of the means, and so stay shared between them."""
    n, c, d = draws.sizes(rng, (5, 7), (2, 4), (2, 4))
    X, means, gamma = _around_means(rng, n, c, d)
    means[:, 0] = means[0, 0]
    X[1:, 0] += rng.permutation(np.linspace(80, 200, n - 1))
    turn = draws.rotation(rng, d)
    return np.vstack([X @ turn, draws.far_away(rng, 2, d)]), means @ turn, gamma


soft = Exercise(soft_assignments, 2, [one_dimension, overlapping_components, far_away_points])

UNDERFLOW = (
    "Far from all means every exp() underflows to 0, and the ratios between them are lost. Adding "
    "a constant to the exponents of one point leaves its ratios as they are: choose one per row."
)


@soft.mistake(UNDERFLOW)
def exponentials_underflow(X: Matrix, means: Matrix, gamma: float) -> Matrix:
    scores = np.exp(-gamma * cdist(X, means, "sqeuclidean"))
    return scores / scores.sum(axis=1, keepdims=True)


@soft.mistake(UNDERFLOW)
def denominator_padded(X: Matrix, means: Matrix, gamma: float) -> Matrix:
    scores = np.exp(-gamma * cdist(X, means, "sqeuclidean"))
    return scores / (scores.sum(axis=1, keepdims=True) + 1e-300)


@soft.mistake("Each row, one point's memberships, should sum to one. Your columns do.")
def normalised_over_points(X: Matrix, means: Matrix, gamma: float) -> Matrix:
    return softmax(-gamma * cdist(X, means, "sqeuclidean"), axis=0)


@soft.mistake("A Gaussian's exponent holds the squared distance. You use the distance itself.")
def distance_not_squared(X: Matrix, means: Matrix, gamma: float) -> Matrix:
    return softmax(-gamma * cdist(X, means), axis=1)


@soft.mistake("γ is 1/(2σ²), so it already holds the Gaussian's factor 1/2.")
def gamma_halved(X: Matrix, means: Matrix, gamma: float) -> Matrix:
    return soft_assignments(X, means, gamma / 2)


@soft.mistake("The farthest mean gets the largest share. The exponent's sign is wrong.")
def farthest_favoured(X: Matrix, means: Matrix, gamma: float) -> Matrix:
    return softmax(gamma * cdist(X, means, "sqeuclidean"), axis=1)


@soft.alternative
def assignments_by_loops(X: Matrix, means: Matrix, gamma: float) -> list[list[float]]:
    rows = []
    for x in X:
        squares = [math.dist(x, mean) ** 2 for mean in means]
        scores = [math.exp(gamma * (min(squares) - square)) for square in squares]
        rows.append([score / sum(scores) for score in scores])
    return rows


@soft.alternative
def assignments_from_linear_scores(X: Matrix, means: Matrix, gamma: float) -> Matrix:
    return softmax(gamma * (2 * X @ means.T - (means**2).sum(axis=1)), axis=1)


@soft.alternative
def assignments_from_densities(X: Matrix, means: Matrix, gamma: float) -> Matrix:
    logs = np.sum(np.log(gamma / np.pi) / 2 - gamma * (X[:, None] - means) ** 2, axis=2)
    return np.exp(logs - np.logaddexp.reduce(logs, axis=1)[:, None])


# soft_means


def _shared(rng: Generator, n: int, c: int, d: int) -> Arguments:
    return draws.points(rng, n, d), rng.dirichlet(2 * c * draws.distribution(rng, c), n)


def one_feature(rng: Generator) -> Arguments:
    return _shared(rng, int(rng.integers(5, 10)), int(rng.integers(2, 5)), 1)


def shared_points(rng: Generator) -> Arguments:
    return _shared(rng, *draws.sizes(rng, (7, 12), (2, 5), (2, 4)))


def hard_assignments(rng: Generator) -> Arguments:
    c, d = draws.sizes(rng, (2, 4), (2, 3))
    counts = rng.choice(np.arange(d + 2, d + 7), c, replace=False)
    labels = rng.permutation(np.repeat(np.arange(c), counts))
    return draws.points(rng, len(labels), d), np.eye(c)[labels]


centres = Exercise(soft_means, 1, [one_feature, shared_points, hard_assignments])

BY_ALL_POINTS = (
    "You divide by the number of all points. A weighted average divides by the sum of its weights, "
    "which is the component's own share of the points."
)


@centres.mistake(BY_ALL_POINTS)
def divided_by_all_points(X: Matrix, responsibilities: Matrix) -> Matrix:
    return responsibilities.T @ X / len(X)


@centres.mistake(
    "These are weighted sums. The rows of the weights sum to one, but not the columns."
)
def sums_not_divided(X: Matrix, responsibilities: Matrix) -> Matrix:
    return responsibilities.T @ X


@centres.mistake("You give each point to one component, as k-means does. Here it counts in all.")
def winner_takes_the_point(X: Matrix, responsibilities: Matrix) -> Matrix:
    wins = np.eye(responsibilities.shape[1])[responsibilities.argmax(axis=1)]
    return wins.T @ X / wins.sum(axis=0)[:, None]


@centres.alternative
def means_by_least_squares(X: Matrix, responsibilities: Matrix) -> list[Matrix]:
    roots = np.sqrt(responsibilities.T)[:, :, None]
    return [np.linalg.lstsq(root, root * X)[0][0] for root in roots]
