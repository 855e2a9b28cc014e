"""Nearest neighbours."""

import math
from collections import Counter

import numpy as np
from numpy.random import Generator
from scipy.spatial.distance import cdist

from grader import Arguments, Exercise
from reference.arrays import Labels, Matrix, Vector
from reference.evaluation import knn_classify, knn_regress
from reference.marking import draws


def _points(rng: Generator, d: int, k: int) -> tuple[Matrix, Matrix]:
    """Training points, and test points whose k nearest neighbours are beyond doubt."""
    n = k + int(rng.integers(5, 12))
    X, X_test = np.split(draws.points(rng, n + int(rng.integers(8, 13)), d), [n])
    gaps = np.diff(np.sort(cdist(X_test, X)))
    return X, X_test[gaps[:, k - 1] > 1e-3]


def _nearest(distances: Matrix, k: int) -> Labels:
    return np.argsort(distances, axis=1)[:, :k]


def _partitioned(distances: Matrix, k: int, kth: int) -> Labels:
    return np.argpartition(distances, kth, axis=1)[:, :k]


def _long_line(rng: Generator) -> Arguments:
    """A case that shows too small a `kth`, although `argpartition` may sort 256 entries fully.

    Two classes take turns along a line, so that every vote is won by one. Of many test points,
    two are kept: one at which a `kth` of 1 changes the winner, and one at which k - 2 does.
    """
    n, k = int(rng.integers(270, 290)), 2 * int(rng.integers(60, 70)) + 1
    places = rng.permutation(n)
    X, y = rng.uniform(places, places + 0.8)[:, None] / 10, places % 2
    X_test = rng.uniform(0, n / 10, (200, 1))
    distances = cdist(X_test, X)
    right, *wrong = (y[_partitioned(distances, k, kth)].mean(1) > 0.5 for kth in (k - 1, 1, k - 2))
    fooled = (wrong != right) & (np.diff(np.sort(distances))[:, k - 1] > 1e-3)
    return (X, y, X_test[fooled.argmax(axis=1)], k) if fooled.any(axis=1).all() else None


FARTHEST = "These are the farthest points. The nearest have the smallest distances."
MANHATTAN = "You add absolute differences. The distance that is asked for is the Euclidean one."
NEAREST_SKIPPED = "You skip the nearest point. A test point is not among the training points."
KTH = "`argpartition` takes a position, and the k-th nearest point is at position k - 1."
KTH_TOO_LARGE = f"This fails when k equals n. {KTH}"
KTH_TOO_SMALL = f"Some of your neighbours are not among the k nearest. {KTH}"


# knn_regress


def _targets(rng: Generator, d: int, k: int, m: int = 6) -> Arguments:
    X, X_test = _points(rng, d, k)
    return (X, rng.normal(2, 3, len(X)), X_test[:m], k) if len(X_test) >= m else None


def one_neighbour(rng: Generator) -> Arguments:
    return _targets(rng, int(rng.integers(2, 5)), 1)


def several_neighbours(rng: Generator) -> Arguments:
    d, k = draws.sizes(rng, (2, 4), (3, 7))
    return _targets(rng, d, k, m=int(rng.integers(1, 8)))


def one_feature(rng: Generator) -> Arguments:
    return _targets(rng, 1, int(rng.integers(2, 6)))


def many_features(rng: Generator) -> Arguments:
    return _targets(rng, int(rng.integers(9, 12)), int(rng.integers(1, 6)))


def all_points_as_neighbours(rng: Generator) -> Arguments:
    n, m, d = draws.sizes(rng, (3, 6), (1, 4), (1, 3))
    return draws.points(rng, n, d), rng.normal(2, 3, n), draws.points(rng, m, d), n


def over_a_hundred_neighbours(rng: Generator) -> Arguments:
    case = _long_line(rng)
    return case and (case[0], rng.normal(5 * case[1], 1), *case[2:])


regress = Exercise(
    knn_regress,
    2,
    [
        one_neighbour,
        several_neighbours,
        one_feature,
        many_features,
        all_points_as_neighbours,
        over_a_hundred_neighbours,
    ],
)


@regress.mistake(FARTHEST)
def mean_of_the_farthest(X: Matrix, y: Vector, X_test: Matrix, k: int) -> Vector:
    return y[_nearest(-cdist(X_test, X), k)].mean(axis=1)


@regress.mistake(MANHATTAN)
def mean_by_city_blocks(X: Matrix, y: Vector, X_test: Matrix, k: int) -> Vector:
    return y[_nearest(cdist(X_test, X, "cityblock"), k)].mean(axis=1)


@regress.mistake(NEAREST_SKIPPED)
def mean_without_the_nearest(X: Matrix, y: Vector, X_test: Matrix, k: int) -> Vector:
    return y[_nearest(cdist(X_test, X), k + 1)[:, 1:]].mean(axis=1)


@regress.mistake(KTH_TOO_LARGE)
def partitioned_beyond_the_end(X: Matrix, y: Vector, X_test: Matrix, k: int) -> Vector:
    return y[_partitioned(cdist(X_test, X), k, k)].mean(axis=1)


@regress.mistake(KTH_TOO_SMALL)
def partitioned_at_the_start(X: Matrix, y: Vector, X_test: Matrix, k: int) -> Vector:
    return y[_partitioned(cdist(X_test, X), k, 1)].mean(axis=1)


@regress.alternative
def mean_point_by_point(X: Matrix, y: Vector, X_test: Matrix, k: int) -> list[float]:
    means = []
    for z in X_test:
        pairs = sorted((math.dist(X[i], z), y[i]) for i in range(len(X)))
        means.append(sum(target for _, target in pairs[:k]) / k)
    return means


@regress.alternative
def mean_within_a_radius(X: Matrix, y: Vector, X_test: Matrix, k: int) -> Vector:
    squared = ((X_test[:, None] - X) ** 2).sum(axis=2)
    return (squared <= np.sort(squared)[:, [k - 1]]) @ y / k


# knn_classify


def _votes(rng: Generator, c: int, k: int, d: int = 0) -> Arguments:
    X, X_test = _points(rng, d or int(rng.integers(2, 5)), k)
    y = rng.permutation(np.arange(len(X)) % c)
    votes = np.eye(c)[y[_nearest(cdist(X_test, X), k)]].sum(axis=1)
    clear = [not draws.has_tie(row) for row in votes]
    return (X, y, X_test[clear], k) if len(set(votes[clear].argmax(axis=1))) > 1 else None


def the_nearest_point_decides(rng: Generator) -> Arguments:
    return _votes(rng, int(rng.integers(2, 5)), 1)


def two_classes(rng: Generator) -> Arguments:
    return _votes(rng, 2, int(rng.integers(3, 8)))


def many_classes(rng: Generator) -> Arguments:
    return _votes(rng, int(rng.integers(3, 6)), int(rng.integers(3, 8)))


def votes_with_many_features(rng: Generator) -> Arguments:
    return _votes(rng, 3, int(rng.integers(1, 6)), d=int(rng.integers(9, 12)))


def all_points_vote(rng: Generator) -> Arguments:
    X, y = draws.points(rng, 9, 2), rng.permutation(3)[rng.permutation([0, 0, 1, 1, 1, 2, 2, 2, 2])]
    return X, y, draws.points(rng, 3, 2), len(X)


def over_a_hundred_votes(rng: Generator) -> Arguments:
    return _long_line(rng)


classify = Exercise(
    knn_classify,
    2,
    [
        the_nearest_point_decides,
        two_classes,
        many_classes,
        votes_with_many_features,
        all_points_vote,
        over_a_hundred_votes,
    ],
)


def _commonest(labels: Labels) -> Labels:
    return np.array([np.bincount(row).argmax() for row in labels])


AVERAGED = "You average class numbers, but class 1 is not halfway between 0 and 2. Count votes."


@classify.mistake(AVERAGED)
def labels_averaged(X: Matrix, y: Labels, X_test: Matrix, k: int) -> Vector:
    return knn_regress(X, y, X_test, k)


@classify.mistake(AVERAGED)
def labels_averaged_and_rounded(X: Matrix, y: Labels, X_test: Matrix, k: int) -> Vector:
    return knn_regress(X, y, X_test, k).round()


@classify.mistake("Only the nearest point has a say. All k neighbours should vote.")
def k_ignored(X: Matrix, y: Labels, X_test: Matrix, k: int) -> Labels:
    return knn_classify(X, y, X_test, 1)


@classify.mistake(FARTHEST)
def vote_of_the_farthest(X: Matrix, y: Labels, X_test: Matrix, k: int) -> Labels:
    return _commonest(y[_nearest(-cdist(X_test, X), k)])


@classify.mistake(MANHATTAN)
def vote_by_city_blocks(X: Matrix, y: Labels, X_test: Matrix, k: int) -> Labels:
    return _commonest(y[_nearest(cdist(X_test, X, "cityblock"), k)])


@classify.mistake(KTH_TOO_LARGE)
def vote_partitioned_beyond_the_end(X: Matrix, y: Labels, X_test: Matrix, k: int) -> Labels:
    return _commonest(y[_partitioned(cdist(X_test, X), k, k)])


@classify.mistake(KTH_TOO_SMALL)
def vote_partitioned_at_the_start(X: Matrix, y: Labels, X_test: Matrix, k: int) -> Labels:
    return _commonest(y[_partitioned(cdist(X_test, X), k, 1)])


@classify.alternative
def vote_after_partitioning(X: Matrix, y: Labels, X_test: Matrix, k: int) -> Labels:
    return _commonest(y[_partitioned(cdist(X_test, X), k, k - 1)])


@classify.alternative
def vote_point_by_point(X: Matrix, y: Labels, X_test: Matrix, k: int) -> list[int]:
    ranked = [sorted(zip([math.dist(x, z) for x in X], y, strict=True)) for z in X_test]
    return [Counter(label for _, label in pairs[:k]).most_common(1)[0][0] for pairs in ranked]


@classify.alternative
def vote_by_regression(X: Matrix, y: Labels, X_test: Matrix, k: int) -> Labels:
    return np.argmax([knn_regress(X, 1.0 * (y == j), X_test, k) for j in range(y.max() + 1)], 0)
