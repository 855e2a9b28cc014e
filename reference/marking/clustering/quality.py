"""How good a clustering is, and how to start one well."""

import math
from statistics import fmean

import numpy as np
from numpy.random import Generator
from scipy.spatial.distance import cdist

from grader import Arguments, Exercise
from reference.arrays import Labels, Matrix, Vector
from reference.clustering import (
    kmeans_objective,
    nearest_centroid,
    seeding_probabilities,
    silhouettes,
)
from reference.marking import draws
from reference.marking.clustering.centroids import blobs

# kmeans_objective


def _model(rng: Generator) -> tuple[Matrix, Matrix]:
    n, c, d = draws.sizes(rng, (6, 12), (2, 4), (1, 4))
    X, _ = blobs(rng, n, c, d)
    return X, rng.normal(X[:c], 0.7)


def points_with_their_nearest_centroids(rng: Generator) -> Arguments:
    X, centroids = _model(rng)
    return X, nearest_centroid(X, centroids), centroids


def arbitrary_labels(rng: Generator) -> Arguments:
    X, centroids = _model(rng)
    return X, rng.integers(len(centroids), size=len(X)), centroids


def a_cluster_without_points(rng: Generator) -> Arguments:
    X, centroids = _model(rng)
    return X, nearest_centroid(X, centroids) + 1, np.vstack([centroids[0] + 20, centroids])


objective = Exercise(
    kmeans_objective,
    2,
    [points_with_their_nearest_centroids, arbitrary_labels, a_cluster_without_points],
)


@objective.mistake("You add up distances. The objective adds up their squares.")
def unsquared_distances(X: Matrix, labels: Labels, centroids: Matrix) -> float:
    return np.linalg.norm(X - centroids[labels], axis=1).sum()


@objective.mistake("This is the mean over the points. The objective is their sum.")
def mean_not_sum(X: Matrix, labels: Labels, centroids: Matrix) -> float:
    return kmeans_objective(X, labels, centroids) / len(X)


@objective.mistake(
    "You measure to the nearest centroid. Use the one that each point's label names."
)
def labels_ignored(X: Matrix, labels: Labels, centroids: Matrix) -> float:
    return cdist(X, centroids, "sqeuclidean").min(axis=1).sum()


@objective.alternative
def objective_by_cluster(X: Matrix, labels: Labels, centroids: Matrix) -> float:
    clusters = [(X[labels == k], centroids[k]) for k in set(labels)]
    return sum(len(P) * (P.var(0).sum() + math.dist(P.mean(0), c) ** 2) for P, c in clusters)


# seeding_probabilities


def _seeds(rng: Generator, c: int) -> Arguments:
    n, d, _ = draws.sizes(rng, (6, 10), (1, 4), (c, c))
    X, _ = blobs(rng, n, 3, d)
    return X, rng.choice(X, c, replace=False)


def the_second_centroid(rng: Generator) -> Arguments:
    return _seeds(rng, 1)


def the_third_centroid(rng: Generator) -> Arguments:
    return _seeds(rng, 2)


def a_later_centroid(rng: Generator) -> Arguments:
    return _seeds(rng, int(rng.integers(3, 5)))


seeding = Exercise(
    seeding_probabilities, 2, [the_second_centroid, the_third_centroid, a_later_centroid]
)


@seeding.mistake("The probability grows with the square of the distance, not with the distance.")
def distances_not_squared(X: Matrix, centroids: Matrix) -> Vector:
    distances = cdist(X, centroids).min(axis=1)
    return distances / distances.sum()


@seeding.mistake("You add up the distances to all centroids. Only the nearest one counts.")
def all_centroids_count(X: Matrix, centroids: Matrix) -> Vector:
    squared = cdist(X, centroids, "sqeuclidean").sum(axis=1)
    return squared / squared.sum()


@seeding.mistake("You measure to the latest centroid only. An earlier one may be nearer.")
def only_the_latest(X: Matrix, centroids: Matrix) -> Vector:
    return seeding_probabilities(X, centroids[-1:])


@seeding.alternative
def seeding_by_running_minimum(X: Matrix, centroids: Matrix) -> Vector:
    squared = np.full(len(X), np.inf)
    for centroid in centroids:
        squared = np.minimum(squared, (X**2).sum(axis=1) - 2 * X @ centroid + centroid @ centroid)
    return squared / squared.sum()


# silhouettes


def _without_singletons(X: Matrix, labels: Labels) -> Arguments:
    return (X, labels) if np.bincount(labels).min() > 1 else None


def two_clusters(rng: Generator) -> Arguments:
    return _without_singletons(*blobs(rng, int(rng.integers(5, 10)), 2, int(rng.integers(1, 4))))


def many_clusters(rng: Generator) -> Arguments:
    n, c, d = draws.sizes(rng, (10, 16), (3, 4), (2, 4))
    return _without_singletons(*blobs(rng, n, c, d, spread=3))


def points_in_the_wrong_cluster(rng: Generator) -> Arguments:
    X, labels = blobs(rng, *draws.sizes(rng, (9, 14), (2, 4), (1, 3)))
    return _without_singletons(X, rng.permutation(labels))


silhouette = Exercise(silhouettes, 3, [two_clusters, many_clusters, points_in_the_wrong_cluster])


def _by_definition(D: Matrix, labels: Labels, itself: bool = False, pooled: bool = False) -> Vector:
    values = []
    for row, label in zip(D, labels, strict=True):
        a = row[labels == label].sum() / ((labels == label).sum() - (not itself))
        others = [labels != label] if pooled else [labels == k for k in set(labels) - {label}]
        b = min(fmean(row[other]) for other in others)
        values.append((b - a) / max(a, b))
    return np.array(values)


@silhouette.mistake("a is too small: a point's distance to itself should not count in the mean.")
def own_distance_counted(X: Matrix, labels: Labels) -> Vector:
    return _by_definition(cdist(X, X), labels, itself=True)


@silhouette.mistake("For b, you pool all other clusters. Take each one's mean, and then the least.")
def other_clusters_pooled(X: Matrix, labels: Labels) -> Vector:
    return _by_definition(cdist(X, X), labels, pooled=True)


@silhouette.mistake("Unlike the k-means objective, the silhouette does not square the distances.")
def squared_silhouettes(X: Matrix, labels: Labels) -> Vector:
    return _by_definition(cdist(X, X, "sqeuclidean"), labels)


@silhouette.alternative
def silhouettes_with_loops(X: Matrix, labels: Labels) -> Vector:
    return _by_definition(np.array([[math.dist(x, y) for y in X] for x in X]), labels)
