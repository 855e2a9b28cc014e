"""Kernel k-means."""

import numpy as np
from numpy.random import Generator
from scipy.spatial.distance import cdist

from grader import Arguments, Exercise, same_partition
from reference.arrays import Labels, Matrix, Vector
from reference.clustering import (
    kernel_centroid_distances,
    kernel_kmeans_objective,
    kernel_kmeans_step,
)
from reference.kernels import gaussian_kernel
from reference.marking import draws
from reference.marking.grams import embedded

BY_INDEX = (
    "It looks as if you divide by a cluster's number. A mean divides by how many members the "
    "cluster has."
)
NO_LENGTH = "The centroid's own squared length is missing. It differs from cluster to cluster."
SIZE_NOT_SQUARED = "The double sum has |C|² terms, so its mean divides by the size squared."
DIAGONAL_ONLY = (
    "The double sum runs over all pairs of members, but you take only the diagonal. Indexing with "
    "two arrays, as in K[members, members], pairs them up one by one."
)
NO_TWO = "Multiply out the squared distance again: the mixed term appears twice."


def _points(rng: Generator) -> Matrix:
    return draws.points(rng, *draws.sizes(rng, (9, 14), (2, 3)))


def _labelled(rng: Generator, K: Matrix, c: int, alone: bool = False) -> Arguments:
    """Labels for which a step moves some points, with no close call, and keeps c clusters."""
    labels = rng.choice(c, len(K), p=draws.distribution(rng, c))
    sizes = np.bincount(labels, minlength=c)
    if sizes.min() < 1 or (sizes.min() == 1) != alone or sizes.min() == sizes.max():
        return None
    distances = kernel_centroid_distances(K, labels, c)
    moved = distances.argmin(axis=1)
    is_plain = len(set(moved)) < c or same_partition(moved, labels)
    return None if is_plain or draws.has_tie(-distances) else (K, labels, c)


def a_linear_kernel(rng: Generator) -> Arguments:
    X = _points(rng)
    return _labelled(rng, X @ X.T, int(rng.integers(2, 4)))


def a_gaussian_kernel(rng: Generator) -> Arguments:
    X = _points(rng)
    return _labelled(rng, gaussian_kernel(X, X, rng.uniform(1.2, 2.5)), int(rng.integers(2, 5)))


def a_polynomial_kernel(rng: Generator) -> Arguments:
    X = _points(rng)
    return _labelled(rng, (1 + X @ X.T / 4) ** 2, int(rng.integers(3, 5)))


def a_cluster_of_one_point(rng: Generator) -> Arguments:
    X = _points(rng)
    return _labelled(rng, gaussian_kernel(X, X, rng.uniform(1.2, 2.5)), 3, alone=True)


KERNELS = [a_linear_kernel, a_gaussian_kernel, a_polynomial_kernel, a_cluster_of_one_point]


def _terms(K: Matrix, labels: Labels, divisors: Vector) -> tuple[Matrix, Matrix, Vector]:
    """The three terms of the squared distance, with `divisors` for the clusters' sizes."""
    members = np.eye(len(divisors))[labels]
    mixed, lengths = K @ members, np.diag(members.T @ K @ members)
    return np.diag(K)[:, None], 2 * mixed / divisors, lengths / divisors**2


# kernel_centroid_distances

distance = Exercise(kernel_centroid_distances, 3, KERNELS)


@distance.mistake(NO_LENGTH)
def without_centroid_length(K: Matrix, labels: Labels, c: int) -> Matrix:
    own, mixed, _ = _terms(K, labels, np.bincount(labels))
    return own - mixed


@distance.mistake("The point's own term is missing. It changes no assignment, but every distance.")
def without_own_length(K: Matrix, labels: Labels, c: int) -> Matrix:
    return kernel_centroid_distances(K, labels, c) - np.diag(K)[:, None]


@distance.mistake("You take k(x, x) to be 1. That holds for the Gaussian kernel, but not for all.")
def own_length_of_one(K: Matrix, labels: Labels, c: int) -> Matrix:
    return without_own_length(K, labels, c) + 1


@distance.mistake(SIZE_NOT_SQUARED)
def size_not_squared(K: Matrix, labels: Labels, c: int) -> Matrix:
    own, mixed, lengths = _terms(K, labels, np.bincount(labels))
    return own - mixed + lengths * np.bincount(labels)


@distance.mistake(DIAGONAL_ONLY)
def diagonal_for_block(K: Matrix, labels: Labels, c: int) -> Matrix:
    lengths = np.bincount(labels, np.diag(K)) / np.bincount(labels)
    return without_centroid_length(K, labels, c) + lengths


@distance.mistake(NO_TWO)
def mixed_term_once(K: Matrix, labels: Labels, c: int) -> Matrix:
    own, mixed, lengths = _terms(K, labels, np.bincount(labels))
    return own - mixed / 2 + lengths


@distance.mistake(BY_INDEX)
def divided_by_the_index(K: Matrix, labels: Labels, c: int) -> Matrix:
    own, mixed, lengths = _terms(K, labels, np.arange(c))
    return own - mixed + lengths


@distance.alternative
def distances_between_features(K: Matrix, labels: Labels, c: int) -> Matrix:
    features = embedded(K)
    return cdist(features, [features[labels == k].mean(axis=0) for k in range(c)]) ** 2


# kernel_kmeans_step

step = Exercise(kernel_kmeans_step, 3, KERNELS, compare=same_partition)


@step.mistake(BY_INDEX)
def step_by_the_index(K: Matrix, labels: Labels, c: int) -> Labels:
    return divided_by_the_index(K, labels, c).argmin(axis=1)


@step.mistake(BY_INDEX)
def step_by_the_index_from_one(K: Matrix, labels: Labels, c: int) -> Labels:
    _, mixed, lengths = _terms(K, labels, np.arange(1, c + 1))
    return (lengths - mixed).argmin(axis=1)


@step.mistake(NO_LENGTH)
def most_similar_cluster(K: Matrix, labels: Labels, c: int) -> Labels:
    return without_centroid_length(K, labels, c).argmin(axis=1)


@step.mistake(SIZE_NOT_SQUARED)
def step_with_plain_size(K: Matrix, labels: Labels, c: int) -> Labels:
    return size_not_squared(K, labels, c).argmin(axis=1)


@step.mistake(NO_TWO)
def step_with_mixed_term_once(K: Matrix, labels: Labels, c: int) -> Labels:
    return mixed_term_once(K, labels, c).argmin(axis=1)


@step.mistake("You send each point to the farthest centroid. Check the signs, and min against max.")
def farthest_cluster(K: Matrix, labels: Labels, c: int) -> Labels:
    return kernel_centroid_distances(K, labels, c).argmax(axis=1)


@step.alternative
def step_among_features(K: Matrix, labels: Labels, c: int) -> Labels:
    labels[:] = distances_between_features(K, labels, c).argmin(axis=1)
    return labels


@step.alternative
def step_with_loops(K: Matrix, labels: Labels, c: int) -> list[float]:
    clusters = [[j for j, label in enumerate(labels) if label == k] for k in range(c)]
    lengths = [np.mean([K[i, j] for i in C for j in C]) for C in clusters]
    return [
        float(np.argmax([2 * row[C].mean() for C in clusters] - np.array(lengths))) for row in K
    ]


# kernel_kmeans_objective

objective = Exercise(kernel_kmeans_objective, 2, KERNELS)


@objective.mistake("You measure to the nearest mean. Use that of each point's own cluster.")
def nearest_not_own(K: Matrix, labels: Labels, c: int) -> float:
    return kernel_centroid_distances(K, labels, c).min(axis=1).sum()


@objective.mistake("Each point counts only with its own cluster, not with all of them.")
def all_clusters_count(K: Matrix, labels: Labels, c: int) -> float:
    return kernel_centroid_distances(K, labels, c).sum()


@objective.mistake("The distances are squared already. Add them up as they are.")
def squared_twice(K: Matrix, labels: Labels, c: int) -> float:
    return (kernel_centroid_distances(K, labels, c)[np.arange(len(K)), labels] ** 2).sum()


@objective.alternative
def objective_from_blocks(K: Matrix, labels: Labels, c: int) -> float:
    blocks = [K[labels == k][:, labels == k] for k in range(c)]
    return np.trace(K) - sum(block.sum() / len(block) for block in blocks)
