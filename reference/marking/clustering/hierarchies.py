"""Agglomerative and divisive clustering."""

from collections.abc import Callable
from itertools import combinations
from typing import Any

import numpy as np
from numpy.random import Generator
from scipy.cluster import hierarchy
from scipy.cluster.vq import kmeans2
from scipy.spatial.distance import cdist, pdist

from grader import Arguments, Exercise, same_partition
from reference.arrays import Labels, Matrix
from reference.clustering import agglomerative_clustering, divisive_clustering, nearest_centroid
from reference.marking import draws

# agglomerative_clustering


def _cut(X: Matrix, c: int, method: Any, power: int = 1) -> Labels:
    return hierarchy.fcluster(hierarchy.linkage(pdist(X) ** power, method), c, "maxclust")


def _unlike(rng: Generator, linkage: Any, rival: str, power: int = 1) -> Arguments:
    """Points on which `linkage` has no close call, and gives other clusters than its rival."""
    n, c, d = draws.sizes(rng, (12, 18), (2, 5), (2, 3))
    X = rng.uniform(-3, 7, (n, d))
    is_tied = np.diff(hierarchy.linkage(X, linkage)[:, 2]).min() < 1e-3
    is_plain = same_partition(_cut(X, c, linkage), _cut(X, c, rival, power))
    return None if is_tied or is_plain else (X, c, linkage)


def single_linkage(rng: Generator) -> Arguments:
    return _unlike(rng, "single", "average")


def complete_linkage(rng: Generator) -> Arguments:
    return _unlike(rng, "complete", "average")


def average_linkage(rng: Generator) -> Arguments:
    return _unlike(rng, "average", "average", power=2)


def average_linkage_of_unequal_clusters(rng: Generator) -> Arguments:
    return _unlike(rng, "average", "weighted")


merge = Exercise(
    agglomerative_clustering,
    3,
    [single_linkage, complete_linkage, average_linkage, average_linkage_of_unequal_clusters],
    compare=same_partition,
    extension=True,
)


@merge.mistake(
    "Single linkage takes the nearest pair of points, and complete linkage the farthest."
)
def linkages_swapped(X: Matrix, c: int, linkage: str) -> Labels:
    return _cut(X, c, {"single": "complete", "complete": "single"}.get(linkage, linkage))


@merge.mistake("You average squared distances. Average linkage takes the distances themselves.")
def squares_averaged(X: Matrix, c: int, linkage: str) -> Labels:
    return _cut(X, c, linkage, power=2)


@merge.mistake(
    "After a merge you weight both parts equally. In the mean over all pairs of points, the larger "
    "part counts more."
)
def parts_weighted_equally(X: Matrix, c: int, linkage: str) -> Labels:
    return _cut(X, c, "weighted" if linkage == "average" else linkage)


@merge.mistake("You merge once too rarely: one cluster too many is left.")
def one_merge_short(X: Matrix, c: int, linkage: str) -> Labels:
    return _cut(X, c + 1, linkage)


@merge.alternative
def merge_by_definition(X: Matrix, c: int, linkage: str) -> list[int]:
    summary = getattr(np, {"single": "min", "complete": "max", "average": "mean"}[linkage])
    D, clusters = cdist(X, X), [[i] for i in range(len(X))]
    while len(clusters) > c:
        a, b = min(combinations(clusters, 2), key=lambda pair: summary(D[pair[0]][:, pair[1]]))
        clusters.remove(b)
        a += b
    return [next(min(cluster) for cluster in clusters if i in cluster) for i in range(len(X))]


# divisive_clustering


def _sum_of_squares(points: Matrix) -> float:
    return (pdist(points) ** 2).sum() / len(points)


def _divide(X: Matrix, c: int, size: Callable[[Matrix], float], refine: bool = True) -> Labels:
    clusters = [np.arange(len(X))]
    while len(clusters) < c:
        clusters.sort(key=lambda rows: size(X[rows]))
        rows = clusters.pop()
        first = max(X[rows], key=lambda x: float(np.linalg.norm(x - X[rows].mean(axis=0))))
        start = np.array([max(X[rows], key=lambda x: float(np.linalg.norm(x - first))), first])
        centroids = kmeans2(X[rows], start, iter=30, minit="matrix")[0] if refine else start
        halves = nearest_centroid(X[rows], centroids)
        clusters += [rows[halves == 0], rows[halves == 1]]
    labels = np.zeros(len(X), dtype=int)
    for k, rows in enumerate(clusters):
        labels[rows] = k
    return labels


def _if_stable(rng: Generator, X: Matrix, c: int) -> Arguments:
    """The arguments, unless a slight shake of the points changes the answer."""
    shaken = divisive_clustering(rng.normal(X, 1e-3), c)
    return (X, c) if same_partition(shaken, divisive_clustering(X, c)) else None


def one_split(rng: Generator) -> Arguments:
    return _if_stable(rng, draws.points(rng, *draws.sizes(rng, (15, 25), (2, 4))), 2)


def many_splits(rng: Generator) -> Arguments:
    n, c, d = draws.sizes(rng, (22, 32), (4, 7), (2, 4))
    return _if_stable(rng, draws.points(rng, n, d) / 5, c)


def a_dense_group_and_a_sparse_one(rng: Generator) -> Arguments:
    d = int(rng.integers(1, 4))
    X = np.vstack([rng.normal(-5, 1, (rng.integers(16, 24), d)), rng.normal(8, 2, (5, d))])
    return _if_stable(rng, rng.permutation(X), int(rng.integers(3, 6)))


divide = Exercise(
    divisive_clustering,
    3,
    [one_split, many_splits, a_dense_group_and_a_sparse_one],
    compare=same_partition,
    extension=True,
)


@divide.mistake("You split the cluster with the most points. Take the largest sum of squares.")
def most_points_split(X: Matrix, c: int) -> Labels:
    return _divide(X, c, len)


@divide.mistake("You compare the clusters' variances. In a sum of squares, the size counts too.")
def largest_variance_split(X: Matrix, c: int) -> Labels:
    return _divide(X, c, lambda points: _sum_of_squares(points) / len(points))


@divide.mistake("The two far points are only the start of a split. Run k-means from there.")
def split_not_refined(X: Matrix, c: int) -> Labels:
    return _divide(X, c, _sum_of_squares, refine=False)


@divide.alternative
def divide_with_lists(X: Matrix, c: int) -> Labels:
    return _divide(X, c, _sum_of_squares)
