"""DBSCAN."""

import numpy as np
from numpy.random import Generator
from scipy.spatial.distance import cdist

from assignments.support.clustering import same_clusters_and_noise
from grader import Arguments, Exercise
from reference.arrays import Labels, Matrix
from reference.clustering import dbscan_labels
from reference.marking import draws


def _if_unambiguous(rng: Generator, X: Matrix, min_points: int) -> Arguments:
    """Two clusters or more and some noise, for a radius of 1 before the points are rescaled.

    No distance is close to the radius, and no border point touches two clusters.
    """
    D, labels = cdist(X, X), dbscan_labels(X, 1, min_points)
    core = (D <= 1).sum(axis=1) >= min_points
    is_shared = ((D <= 1) & core & (labels[:, None] != labels)).any()
    if is_shared or np.abs(D - 1).min() < 1e-3 or labels.max() < 1 or labels.min() >= 0:
        return None
    eps = draws.not_one(rng)
    return rng.permutation(X) * eps, eps, min_points


def blobs_and_outliers(rng: Generator) -> Arguments:
    n, c, d = draws.sizes(rng, (20, 30), (2, 4), (2, 3))
    X = rng.normal(rng.normal(1, 4, (c, d))[rng.integers(c, size=n)], 0.6)
    return _if_unambiguous(rng, X, int(rng.integers(3, 6)))


def long_chains(rng: Generator) -> Arguments:
    along = np.cumsum(rng.uniform(0.4, 0.9, (2, rng.integers(8, 13))), axis=1)
    across = rng.normal([[0.0], [2.5]], 0.1, along.shape)
    X = np.vstack([np.column_stack([along.ravel(), across.ravel()]), rng.normal(-3, 1, (2, 2))])
    return _if_unambiguous(rng, X, 3)


def evenly_scattered_points(rng: Generator) -> Arguments:
    X = rng.uniform(0, 6.5, (rng.integers(28, 36), 2))
    return _if_unambiguous(rng, X, int(rng.integers(4, 6)))


scan = Exercise(
    dbscan_labels,
    3,
    [blobs_and_outliers, long_chains, evenly_scattered_points],
    compare=same_clusters_and_noise,
    extension=True,
)


@scan.mistake("A point belongs to its own neighbourhood, and counts towards `min_points`.")
def itself_not_counted(X: Matrix, eps: float, min_points: int) -> Labels:
    return dbscan_labels(X, eps, min_points + 1)


@scan.mistake(
    "You mark border points as noise. Within `eps` of a core point, they join its cluster."
)
def borders_as_noise(X: Matrix, eps: float, min_points: int) -> Labels:
    core = (cdist(X, X) <= eps).sum(axis=1) >= min_points
    return np.where(core, dbscan_labels(X, eps, min_points), -1)


@scan.mistake("You compare squared distances with `eps`, which is a plain distance.")
def squares_against_eps(X: Matrix, eps: float, min_points: int) -> Labels:
    return dbscan_labels(X, np.sqrt(eps), min_points)


@scan.mistake(
    "Your clusters grow on through border points. Only a core point passes its cluster on."
)
def borders_expanded(X: Matrix, eps: float, min_points: int) -> Labels:
    components = dbscan_labels(X, eps, 1)
    core = (cdist(X, X) <= eps).sum(axis=1) >= min_points
    return np.where(np.isin(components, components[core]), components, -1)


@scan.alternative
def scan_by_flooding(X: Matrix, eps: float, min_points: int) -> list[int]:
    near = [np.flatnonzero(np.linalg.norm(X - x, axis=1) < eps) for x in X]
    labels = [-1] * len(X)
    for seed in reversed(range(len(X))):
        stack = [seed] if labels[seed] < 0 and len(near[seed]) >= min_points else []
        while stack:
            if labels[i := stack.pop()] < 0:
                labels[i] = seed
                stack.extend(near[i] if len(near[i]) >= min_points else [])
    return labels
