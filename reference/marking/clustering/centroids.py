"""The steps of k-means, and its loop."""

import math

import numpy as np
from numpy.random import Generator
from scipy.cluster.vq import kmeans2, vq
from scipy.spatial.distance import cdist

from assignments.support.clustering import same_clustering
from grader import Arguments, Exercise
from reference.arrays import Labels, Matrix
from reference.clustering import kmeans_step, nearest_centroid, run_kmeans
from reference.marking import draws

Clustering = tuple[Labels, Matrix]

KEEP_EMPTY = "A cluster without points has no mean. Its centroid should stay where it was."


def blobs(rng: Generator, n: int, c: int, d: int, spread: float = 2) -> tuple[Matrix, Labels]:
    """n points from c Gaussians of different shapes, and where each came from."""
    _, means, covs = draws.gaussians(rng, c, d, spread)
    return draws.sample(rng, n, means, covs)


def _start(rng: Generator, low: int, high: int) -> tuple[Matrix, Matrix]:
    """Points with `low` to `high` features, and centroids near some of them."""
    n, c, d = draws.sizes(rng, (8, 16), (2, 4), (low, high))
    X, _ = blobs(rng, n, c, d)
    return X, rng.normal(rng.choice(X, c, replace=False), 0.7)


def _is_clear(X: Matrix, centroids: Matrix, empty: int = 0) -> bool:
    """No point is torn between two centroids, and just so many clusters are empty."""
    squared = cdist(X, centroids, "sqeuclidean")
    used = len(set(squared.argmin(axis=1)))
    return not draws.has_tie(-squared, 0.01) and used == len(centroids) - empty


def one_feature(rng: Generator) -> Arguments:
    start = _start(rng, 1, 1)
    return start if _is_clear(*start) else None


def several_features(rng: Generator) -> Arguments:
    start = _start(rng, 2, 5)
    return start if _is_clear(*start) else None


def empty_clusters(rng: Generator) -> Arguments:
    X, centroids = _start(rng, 1, 3)
    first, last = draws.far_away(rng, 2, X.shape[1]) / 5
    centroids = np.vstack([rng.permutation(np.vstack([centroids, first])), last])
    return (X, centroids) if _is_clear(X, centroids, empty=2) else None


def integer_arrays(rng: Generator) -> Arguments:
    X, centroids = (np.round(3 * part).astype(int) for part in _start(rng, 2, 3))
    return (X, centroids) if _is_clear(X, centroids) else None


# nearest_centroid

assign = Exercise(nearest_centroid, 2, [one_feature, several_features, empty_clusters])


@assign.mistake("You find the nearest point for each centroid. Each point needs a centroid.")
def nearest_point(X: Matrix, centroids: Matrix) -> Labels:
    return cdist(X, centroids).argmin(axis=0)


@assign.mistake("The largest inner product favours long centroids. Compare distances.")
def largest_inner_product(X: Matrix, centroids: Matrix) -> Labels:
    return (X @ centroids.T).argmax(axis=1)


@assign.mistake("You add up absolute differences. k-means measures the Euclidean distance.")
def manhattan_distance(X: Matrix, centroids: Matrix) -> Labels:
    return cdist(X, centroids, "cityblock").argmin(axis=1)


@assign.alternative
def nearest_by_search(X: Matrix, centroids: Matrix) -> list[float]:
    return [float(min(range(len(centroids)), key=lambda k: math.dist(x, centroids[k]))) for x in X]


# kmeans_step

step = Exercise(
    kmeans_step,
    4,
    [one_feature, several_features, empty_clusters, integer_arrays],
    compare=same_clustering,
)


@step.mistake(KEEP_EMPTY)
def empty_to_the_origin(X: Matrix, centroids: Matrix) -> Clustering:
    labels, moved = kmeans_step(X, centroids)
    return labels, moved * np.isin(np.arange(len(moved)), labels)[:, None]


@step.mistake(KEEP_EMPTY)
def empty_to_nan(X: Matrix, centroids: Matrix) -> Clustering:
    labels = nearest_centroid(X, centroids)
    members = np.eye(len(centroids))[labels].T
    return labels, members @ X / members.sum(axis=1, keepdims=True)


@step.mistake(KEEP_EMPTY)
def empty_dropped(X: Matrix, centroids: Matrix) -> Clustering:
    labels, moved = kmeans_step(X, centroids)
    return labels, moved[np.unique(labels)]


@step.mistake(
    "Your means lose their fractions. A copy of an integer array is an integer array, and cuts off "
    "whatever is stored in it."
)
def integer_centroids(X: Matrix, centroids: Matrix) -> Clustering:
    labels, moved = kmeans_step(X, centroids)
    return labels, moved.astype(centroids.dtype)


@step.mistake("You average all coordinates into one number. Each feature has a mean of its own.")
def mean_over_everything(X: Matrix, centroids: Matrix) -> Clustering:
    labels, moved = kmeans_step(X, centroids)
    moved[labels] = moved[labels].mean(axis=1, keepdims=True)
    return labels, moved


@step.mistake("You assign twice. Return the labels from which the new centroids were computed.")
def labels_of_the_next_step(X: Matrix, centroids: Matrix) -> Clustering:
    _, moved = kmeans_step(X, centroids)
    return nearest_centroid(X, moved), moved


@step.alternative
def step_with_running_means(X: Matrix, centroids: Matrix) -> list[object]:
    labels = [int(np.argmin([math.dist(x, centroid) for centroid in centroids])) for x in X]
    moved = list(centroids)
    for i, k in enumerate(labels):
        moved[k] = moved[k] + (X[i] - moved[k]) / labels[: i + 1].count(k)
    return [labels, moved]


@step.alternative
def step_with_other_numbers(X: Matrix, centroids: Matrix) -> Clustering:
    moved = np.roll(centroids, 1, axis=0).astype(float)
    labels, _ = vq(X.astype(float), moved)
    for k in set(labels):
        moved[k] = X[labels == k].sum(axis=0) / ((labels == k).sum() + 1e-8)
    return labels, moved


# run_kmeans


def _if_clear_for(X: Matrix, start: Matrix, steps: range, empty: int = 0) -> Arguments:
    """The arguments, if the run takes so many steps, and none of them is a close call or tiny."""
    centroids = start
    for count in range(steps.stop):
        if not _is_clear(X, centroids, empty):
            break
        _, moved = kmeans_step(X, centroids)
        shift, centroids = np.abs(moved - centroids).max(), moved
        if shift < 0.02:
            return (X, start) if shift == 0 and count in steps else None
    return None


def a_few_steps(rng: Generator) -> Arguments:
    return _if_clear_for(*_start(rng, 2, 4), range(2, 8))


def many_steps(rng: Generator) -> Arguments:
    n, c = rng.integers(50, 70), rng.integers(5, 7)
    line = np.sort(rng.uniform(0, 100, (n, 1)), axis=0)
    return _if_clear_for(rng.permutation(line), line[: 2 * c : 2], range(12, 20))


def a_centroid_that_is_never_used(rng: Generator) -> Arguments:
    X, centroids = _start(rng, 2, 3)
    start = rng.permutation(np.vstack([centroids, draws.far_away(rng, 1, X.shape[1]) / 3]))
    return _if_clear_for(X, start, range(2, 8), empty=1)


lloyd = Exercise(
    run_kmeans, 3, [a_few_steps, many_steps, a_centroid_that_is_never_used], compare=same_clustering
)


@lloyd.mistake("You stop after one step, or start each step from the first centroids again.")
def one_step_only(X: Matrix, centroids: Matrix) -> Clustering:
    return kmeans_step(X, centroids)


@lloyd.mistake("You stop too early. A fixed number of steps may not do: go on until nothing moves.")
def ten_steps(X: Matrix, centroids: Matrix) -> Clustering:
    for _ in range(10):
        labels, centroids = kmeans_step(X, centroids)
    return labels, centroids


@lloyd.mistake("You stop as soon as one centroid rests. All of them have to.")
def until_one_rests(X: Matrix, centroids: Matrix) -> Clustering:
    labels, moved = kmeans_step(X, centroids)
    return (labels, moved) if (moved == centroids).any() else until_one_rests(X, moved)


@lloyd.alternative
def until_the_shift_is_small(X: Matrix, centroids: Matrix) -> Clustering:
    while True:
        labels, moved = step_with_running_means(X, centroids)
        if np.linalg.norm(centroids - np.array(moved)) < 1e-3:
            return np.array(labels), centroids
        centroids[:] = moved


@lloyd.alternative
def lloyd_from_scipy(X: Matrix, centroids: Matrix) -> Clustering:
    moved, labels = kmeans2(X, centroids, iter=50, minit="matrix")
    return labels, moved
