import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from numpy.testing import assert_allclose, assert_array_equal
from scipy.optimize import approx_fprime
from scipy.spatial.distance import cdist
from sklearn import cluster
from sklearn.datasets import load_digits, load_iris, make_blobs, make_circles
from sklearn.metrics import adjusted_rand_score, silhouette_samples

from grader import same_partition
from reference import clustering
from reference.kernels import gaussian_kernel
from reference.marking import draws
from tests.reference.strategies import generators

IRIS = load_iris().data


def test_kmeans_agrees_with_scikit_learn():
    start = IRIS[[0, 1, 2]] + 0.013
    model = cluster.KMeans(3, init=start, tol=0).fit(IRIS)
    labels, centroids = clustering.run_kmeans(IRIS, start)
    assert_array_equal(labels, model.labels_)
    assert_allclose(centroids, model.cluster_centers_)
    assert clustering.kmeans_objective(IRIS, labels, centroids) == pytest.approx(model.inertia_)


def test_restarts_reach_the_objective_of_scikit_learn():
    found = clustering.fit_kmeans(IRIS, 3, np.random.default_rng(0))
    model = cluster.KMeans(3, n_init=10, random_state=0).fit(IRIS)
    assert clustering.kmeans_objective(IRIS, *found) == pytest.approx(model.inertia_)


@given(generators)
def test_assignments_stay_exact_far_from_the_origin(rng):
    X = draws.points(rng, 30, 3) + 1e8
    assert_array_equal(clustering.nearest_centroid(X, X[:4]), cdist(X, X[:4]).argmin(axis=1))


def test_an_empty_cluster_keeps_its_centroid_and_integers_get_fractions():
    labels, centroids = clustering.kmeans_step([[0], [1], [5]], [[0], [99], [4]])
    assert_array_equal(labels, [0, 0, 2])
    assert_array_equal(centroids, [[0.5], [99], [5]])


def test_seeding_follows_the_squared_distance():
    found = clustering.seeding_probabilities([[0], [1], [4], [6]], [[0], [6]])
    assert_allclose(found, [0, 0.2, 0.8, 0])


@given(generators, st.integers(1, 5))
def test_no_step_raises_the_objective(rng, c):
    X = draws.points(rng, 30, 2)
    centroids, objectives = rng.normal(size=(c, 2)), []
    for _ in range(6):
        labels, centroids = clustering.kmeans_step(X, centroids)
        objectives.append(clustering.kmeans_objective(X, labels, centroids))
    assert (np.diff(objectives) <= 1e-9).all()


@given(generators)
def test_silhouettes_agree_with_scikit_learn(rng):
    X, labels = draws.points(rng, 15, 3), np.r_[7, rng.integers(4, size=14)]
    assert_allclose(clustering.silhouettes(X, labels), silhouette_samples(X, labels))


@given(generators, st.integers(2, 4))
def test_with_a_linear_kernel_it_is_plain_kmeans(rng, c):
    X, labels = draws.points(rng, 20, 3), rng.permutation(20) % c
    K, means = X @ X.T, np.array([X[labels == k].mean(axis=0) for k in range(c)])
    squared = cdist(X, means, "sqeuclidean")
    assert_allclose(clustering.kernel_centroid_distances(K, labels, c), squared)
    assert_array_equal(clustering.kernel_kmeans_step(K, labels, c), squared.argmin(axis=1))
    assert clustering.kernel_kmeans_objective(K, labels, c) == pytest.approx(
        clustering.kmeans_objective(X, labels, means)
    )


def test_kernel_kmeans_separates_rings():
    X, rings = make_circles(120, noise=0.05, factor=0.35, random_state=0)
    found = clustering.fit_kernel_kmeans(gaussian_kernel(X, X, 0.4), 2, np.random.default_rng(0))
    assert same_partition(found, rings)


def test_kernel_kmeans_drops_a_cluster_that_falls_empty():
    X = np.array([[0], [1], [10], [11]])
    assert_array_equal(clustering.run_kernel_kmeans(X @ X.T, [0, 1, 1, 2]), [0, 0, 1, 1])


@given(generators, st.integers(1, 8), st.sampled_from(["single", "complete", "average"]))
def test_agglomerative_clustering_agrees_with_scikit_learn(rng, c, linkage):
    X = draws.points(rng, 25, 3)
    expected = cluster.AgglomerativeClustering(c, linkage=linkage).fit_predict(X)
    assert same_partition(clustering.agglomerative_clustering(X, c, linkage), expected)


@pytest.mark.parametrize("linkage", ["single", "complete", "average"])
def test_agglomerative_clustering_copes_with_ties_and_copies(linkage):
    X = [[0], [0], [1], [2], [2], [9], [10], [11], [11]]
    assert_array_equal(clustering.agglomerative_clustering(X, 2, linkage), [0] * 5 + [1] * 4)


@pytest.mark.parametrize("c", [2, 3, 6])
def test_divisive_clustering_agrees_with_bisecting_kmeans(c):
    def far_pair(X, n_clusters, random_state):
        first = X[np.linalg.norm(X - X.mean(axis=0), axis=1).argmax()]
        return np.array([first, X[np.linalg.norm(X - first, axis=1).argmax()]])

    X = draws.points(np.random.default_rng(c), 80, 3)
    expected = cluster.BisectingKMeans(c, init=far_pair, tol=0).fit(X).labels_
    assert same_partition(clustering.divisive_clustering(X, c), expected)


@given(generators, st.integers(1, 6), st.floats(0.01, 1))
def test_dbscan_agrees_with_scikit_learn(rng, min_points, eps):
    X = draws.points(rng, 60, 2)
    model = cluster.DBSCAN(eps, min_samples=min_points).fit(X)
    labels, core = clustering.dbscan_labels(X, eps, min_points), model.core_sample_indices_
    assert_array_equal(labels == -1, model.labels_ == -1)
    assert same_partition(labels[core], model.labels_[core])
    beside_own_core = (cdist(X, X[core]) <= eps) & (labels[:, None] == labels[core])
    assert_array_equal(beside_own_core.any(axis=1), labels >= 0)


@pytest.mark.parametrize("preference", [-10, -60])
def test_affinity_propagation_agrees_with_scikit_learn(preference):
    X, _ = make_blobs(40, centers=5, cluster_std=0.6, random_state=3)
    S = -cdist(X, X, "sqeuclidean")
    np.fill_diagonal(S, preference)
    _, expected = cluster.affinity_propagation(
        S, preference=preference, damping=0.7, random_state=0
    )
    assert same_partition(clustering.affinity_propagation(S), expected)


@given(generators)
def test_deep_kmeans_gradients_agree_with_finite_differences(rng):
    X, centroids = draws.points(rng, 7, 4), rng.uniform(-1, 1, (3, 2))
    weights = rng.normal(0, 0.5, 16)

    def network(flat):
        return X, flat[:8].reshape(4, 2), flat[8:].reshape(2, 4), centroids, 0.7

    expected = approx_fprime(weights, lambda flat: clustering.deep_kmeans_loss(*network(flat)))
    found = np.concatenate(clustering.deep_kmeans_gradients(*network(weights)), axis=None)
    assert_allclose(found, expected, atol=1e-4)


def test_deep_kmeans_finds_three_digits():
    pixels, digits = load_digits(return_X_y=True)
    rows = np.flatnonzero(np.isin(digits, [0, 3, 4]))[:150]
    X = (pixels[rows] - pixels[rows].mean(axis=0)) / 16
    labels, *_ = clustering.fit_deep_kmeans(X, 3, 2, np.random.default_rng(0), steps=100)
    assert adjusted_rand_score(digits[rows], labels) > 0.95


@pytest.mark.parametrize(
    ("function", "args", "message"),
    [
        (clustering.kmeans_step, ([[0, 0]], [[0]]), "centroids should have shape"),
        (clustering.kmeans_objective, ([[0]], [1], [[0]]), "Cluster 1 has no centroid"),
        (clustering.fit_kmeans, ([[0], [0]], 2, np.random.default_rng(0)), "fewer clusters"),
        (clustering.silhouettes, ([[0], [1]], [0, 0]), "at least two clusters"),
        (clustering.kernel_kmeans_step, (np.eye(2), [0, 0], 2), "each of 0 to 1"),
        (clustering.fit_kernel_kmeans, (np.eye(2), 3, None), "cannot form 3"),
        (clustering.agglomerative_clustering, ([[0]], 1, "ward"), "linkage should be"),
        (clustering.agglomerative_clustering, ([[0]], 2, "single"), "cannot form 2"),
        (clustering.divisive_clustering, ([[0], [0], [1]], 3), "fewer than 3 different"),
        (clustering.dbscan_labels, ([[0]], 0, 1), "eps should be positive"),
        (clustering.affinity_propagation, ([[0]],), "at least two points"),
        (clustering.affinity_propagation, (-99 * np.eye(3), 0.9, 1), "No exemplar"),
    ],
)
def test_invalid_input_is_named(function, args, message):
    with pytest.raises(ValueError, match=message):
        function(*args)
