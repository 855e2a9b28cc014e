"""DBSCAN."""

import numpy as np
from numpy.random import Generator
from scipy.sparse.csgraph import connected_components
from scipy.spatial.distance import cdist, pdist

from assignments.support.clustering import is_density_clustering, same_clusters_and_noise
from grader import Arguments, Exercise
from reference.arrays import Labels, Matrix
from reference.clustering import dbscan_labels
from reference.marking import draws


def _reach(X: Matrix, eps: float, min_points: int) -> Matrix:
    """Whether each point (row) is within `eps` of each core point (column)."""
    near = cdist(X, X) <= eps
    return near & (near.sum(axis=1) >= min_points)


def _is_shared(X: Matrix, eps: float, min_points: int) -> Labels:
    """Which points are within reach of two clusters."""
    labels = dbscan_labels(X, eps, min_points)
    return (_reach(X, eps, min_points) & (labels[:, None] != labels)).any(axis=1)


def _if_clear(rng: Generator, X: Matrix, min_points: int, shared: bool = False) -> Arguments:
    """Two clusters or more and some noise, for a radius of 1 before the points are rescaled.

    No distance is close to the radius. A border point touches two clusters only if `shared`.
    """
    labels = dbscan_labels(X, 1, min_points)
    if np.abs(pdist(X) - 1).min() < 1e-3 or labels.max() < 1 or labels.min() >= 0:
        return None
    if _is_shared(X, 1, min_points).any() != shared:
        return None
    eps = draws.not_one(rng)
    return rng.permutation(X) * eps, eps, min_points


def blobs_and_outliers(rng: Generator) -> Arguments:
    n, c, d = draws.sizes(rng, (20, 30), (2, 4), (2, 3))
    X = rng.normal(rng.normal(1, 4, (c, d))[rng.integers(c, size=n)], 0.6)
    return _if_clear(rng, X, int(rng.integers(3, 6)))


def long_chains(rng: Generator) -> Arguments:
    along = np.cumsum(rng.uniform(0.4, 0.9, (2, rng.integers(8, 13))), axis=1)
    across = rng.normal([[0.0], [2.5]], 0.1, along.shape)
    X = np.vstack([np.column_stack([along.ravel(), across.ravel()]), rng.normal(-3, 1, (2, 2))])
    return _if_clear(rng, X, 3)


def evenly_scattered_points(rng: Generator) -> Arguments:
    X = rng.uniform(0, 6.5, (rng.integers(28, 36), 2))
    return _if_clear(rng, X, int(rng.integers(4, 6)))


def a_border_point_between_two_clusters(rng: Generator) -> Arguments:
    """Two rows of points on a line, one point in the gap between them, and one far off."""
    rows = (0.7 + np.cumsum(rng.uniform(0.12, 0.3, (2, rng.integers(6, 9))), axis=1)) * [[-1], [1]]
    X = rng.normal(np.outer([*rows.ravel(), 0, 5], draws.rotation(rng, 2)[0]), 0.03)
    return _if_clear(rng, X, int(rng.integers(4, 6)), shared=True)


scan = Exercise(
    dbscan_labels,
    3,
    [blobs_and_outliers, long_chains, evenly_scattered_points, a_border_point_between_two_clusters],
    compare=same_clusters_and_noise,
    certify=is_density_clustering,
    evidence=_reach,
    extension=True,
)


@scan.mistake("A point belongs to its own neighbourhood, and counts towards `min_points`.")
def itself_not_counted(X: Matrix, eps: float, min_points: int) -> Labels:
    return dbscan_labels(X, eps, min_points + 1)


@scan.mistake(
    "You mark border points as noise. Within `eps` of a core point, they join its cluster."
)
def borders_as_noise(X: Matrix, eps: float, min_points: int) -> Labels:
    core = np.diag(_reach(X, eps, min_points))
    return np.where(core, dbscan_labels(X, eps, min_points), -1)


@scan.mistake("You compare squared distances with `eps`, which is a plain distance.")
def squares_against_eps(X: Matrix, eps: float, min_points: int) -> Labels:
    return dbscan_labels(X, np.sqrt(eps), min_points)


@scan.mistake(
    "Your clusters grow on through border points. Only a core point passes its cluster on."
)
def borders_expanded(X: Matrix, eps: float, min_points: int) -> Labels:
    components = dbscan_labels(X, eps, 1)
    core = np.diag(_reach(X, eps, min_points))
    return np.where(np.isin(components, components[core]), components, -1)


@scan.mistake("A border point between two clusters joins one of them. It does not unite them.")
def united_by_a_border_point(X: Matrix, eps: float, min_points: int) -> Labels:
    reach = _reach(X, eps, min_points)
    return np.where(reach.any(axis=1), connected_components(reach, directed=False)[1], -1)


@scan.mistake("A border point between two clusters is not noise. It joins either of them.")
def shared_border_as_noise(X: Matrix, eps: float, min_points: int) -> Labels:
    return np.where(_is_shared(X, eps, min_points), -1, dbscan_labels(X, eps, min_points))


@scan.alternative
def borders_to_the_nearest_core(X: Matrix, eps: float, min_points: int) -> Labels:
    reach = _reach(X, eps, min_points)
    _, components = connected_components(reach & reach.T)
    nearest = np.where(reach, cdist(X, X), np.inf).argmin(axis=1)
    return np.where(reach.any(axis=1), components[nearest], -1)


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
