"""Clustering: plain, kernel and deep k-means, hierarchies, DBSCAN and affinity propagation."""

import numpy as np
from numpy.random import Generator
from scipy.sparse import coo_array
from scipy.sparse.csgraph import connected_components
from scipy.spatial import KDTree
from scipy.spatial.distance import cdist

from reference.arrays import Labels, Matrix, Vector, expects

NOISE = -1
MAX_STEPS = 1000  # in case rounding errors make two states take turns

# k-means


@expects(X="n d", centroids="c d")
def nearest_centroid(X: Matrix, centroids: Matrix) -> Labels:
    """The index of the centroid that is nearest to each row of X, shape (n,)."""
    # x is nearer to c than to a fixed point p by 2 (x - midpoint) . (c - p) in squared distance.
    # That takes one matrix product, and stays accurate for data far from the origin.
    directions, midpoints = centroids - centroids[0], (centroids + centroids[0]) / 2
    return (X @ directions.T - np.vecdot(midpoints, directions)).argmax(axis=1)


@expects(X="n d", labels="n: index", centroids="c d")
def kmeans_objective(X: Matrix, labels: Labels, centroids: Matrix) -> float:
    """The sum of squared distances from each point to the centroid that its label names."""
    if labels.max() >= len(centroids):
        raise ValueError(f"Cluster {labels.max()} has no centroid.")
    return ((X - centroids[labels]) ** 2).sum()


@expects(X="n d", centroids="c d")
def kmeans_step(X: Matrix, centroids: Matrix) -> tuple[Labels, Matrix]:
    """Assign, then average: (labels, new_centroids). An empty cluster keeps its centroid."""
    labels = nearest_centroid(X, centroids)
    members = labels == np.arange(len(centroids))[:, None]
    sizes = np.bincount(labels, minlength=len(centroids))[:, None]
    return labels, np.where(sizes > 0, members @ X / np.maximum(sizes, 1), centroids)


@expects(X="n d", centroids="c d")
def run_kmeans(X: Matrix, centroids: Matrix) -> tuple[Labels, Matrix]:
    """Lloyd's algorithm from the given centroids to a fixed point: (labels, centroids)."""
    for _ in range(MAX_STEPS):
        labels, moved = kmeans_step(X, centroids)
        if np.array_equal(moved, centroids):
            break
        centroids = moved
    return labels, centroids


@expects(X="n d", centroids="c d")
def seeding_probabilities(X: Matrix, centroids: Matrix) -> Vector:
    """The probability with which k-means++ picks each point as the next centroid."""
    squared = cdist(X, centroids, "sqeuclidean").min(axis=1)
    if not squared.any():
        raise ValueError("Every point is a centroid already. Ask for fewer clusters.")
    return squared / squared.sum()


@expects(X="n d", n_clusters=": count")
def kmeans_seeds(X: Matrix, n_clusters: int, rng: Generator) -> Matrix:
    """The first centroids by k-means++: rows of X that tend to lie far apart, shape (c, d)."""
    seeds = [rng.choice(len(X))]
    while len(seeds) < n_clusters:
        seeds.append(rng.choice(len(X), p=seeding_probabilities(X, X[seeds])))
    return X[seeds]


@expects(X="n d", n_clusters=": count", restarts=": count")
def fit_kmeans(
    X: Matrix, n_clusters: int, rng: Generator, restarts: int = 10
) -> tuple[Labels, Matrix]:
    """The best (labels, centroids) of several runs, each seeded by k-means++."""
    runs = [run_kmeans(X, kmeans_seeds(X, n_clusters, rng)) for _ in range(restarts)]
    return min(runs, key=lambda run: kmeans_objective(X, *run))


@expects(X="n d", labels="n: index")
def silhouettes(X: Matrix, labels: Labels) -> Vector:
    """Each point's silhouette, from -1 to 1. A point that is alone in its cluster gets 0."""
    members = labels[:, None] == np.unique(labels)
    if members.shape[1] < 2:
        raise ValueError("A silhouette needs at least two clusters.")
    sizes = members.sum(axis=0)
    totals, companions = cdist(X, X) @ members, members @ sizes - 1
    with np.errstate(invalid="ignore"):
        own = totals[members] / companions
        other = np.where(members, np.inf, totals / sizes).min(axis=1)
        return np.nan_to_num((other - own) / np.maximum(own, other))


# Kernel k-means


@expects(K="n n", labels="n: index", n_clusters=": count")
def kernel_centroid_distances(K: Matrix, labels: Labels, n_clusters: int) -> Matrix:
    """Squared distances in feature space from each point to each cluster's mean, shape (n, c)."""
    if set(labels.tolist()) != set(range(n_clusters)):
        raise ValueError(f"labels should hold each of 0 to {n_clusters - 1}, and nothing else.")
    members = labels[:, None] == np.arange(n_clusters)
    beta = members / members.sum(axis=0)
    products = K @ beta
    return np.diag(K)[:, None] - 2 * products + (beta * products).sum(axis=0)


@expects(K="n n", labels="n: index", n_clusters=": count")
def kernel_kmeans_step(K: Matrix, labels: Labels, n_clusters: int) -> Labels:
    """Move every point to the cluster whose mean in feature space is nearest."""
    return kernel_centroid_distances(K, labels, n_clusters).argmin(axis=1)


@expects(K="n n", labels="n: index", n_clusters=": count")
def kernel_kmeans_objective(K: Matrix, labels: Labels, n_clusters: int) -> float:
    """The sum of squared distances in feature space from each point to its own cluster's mean."""
    return kernel_centroid_distances(K, labels, n_clusters)[np.arange(len(K)), labels].sum()


@expects(K="n n", labels="n: index")
def run_kernel_kmeans(K: Matrix, labels: Labels) -> Labels:
    """Step from the given labels until none changes. A cluster that falls empty is dropped."""
    labels = np.unique_inverse(labels).inverse_indices
    for _ in range(MAX_STEPS):
        moved = kernel_kmeans_step(K, labels, labels.max() + 1)
        if np.array_equal(moved, labels):
            break
        labels = np.unique_inverse(moved).inverse_indices
    return labels


@expects(K="n n", n_clusters=": count", restarts=": count")
def fit_kernel_kmeans(K: Matrix, n_clusters: int, rng: Generator, restarts: int = 10) -> Labels:
    """The best labels of several runs, each with random points as its first centroids."""
    if n_clusters > len(K):
        raise ValueError(f"{len(K)} points cannot form {n_clusters} clusters.")
    runs = []
    for _ in range(restarts):
        seeds = rng.choice(len(K), n_clusters, replace=False)
        runs.append(run_kernel_kmeans(K, (np.diag(K)[seeds] - 2 * K[:, seeds]).argmin(axis=1)))
    return min(runs, key=lambda labels: kernel_kmeans_objective(K, labels, labels.max() + 1))


# Hierarchies


@expects(X="n d", n_clusters=": count")
def agglomerative_clustering(X: Matrix, n_clusters: int, linkage: str) -> Labels:
    """Merge the two nearest clusters until n_clusters remain. The result has shape (n,).

    The `linkage` is "single", "complete" or "average".
    """
    if linkage not in ("single", "complete", "average"):
        raise ValueError(f"linkage should be single, complete or average, but is {linkage!r}.")
    if n_clusters > len(X):
        raise ValueError(f"{len(X)} points cannot form {n_clusters} clusters.")
    labels, D = np.arange(len(X)), cdist(X, X)
    np.fill_diagonal(D, np.inf)
    gaps = D.min(axis=1)  # from each cluster to its nearest neighbour
    for _ in range(len(X) - n_clusters):
        a = gaps.argmin()
        b = D[a].argmin()
        stale = (gaps < np.inf) & ((D[a] == gaps) | (D[b] == gaps))
        if linkage == "single":
            merged = np.minimum(D[a], D[b])
        elif linkage == "complete":
            merged = np.maximum(D[a], D[b])
        else:
            size_a, size_b = (labels == a).sum(), (labels == b).sum()
            merged = (size_a * D[a] + size_b * D[b]) / (size_a + size_b)
        labels[labels == b] = a
        D[a] = D[:, a] = merged
        D[a, a] = D[b] = D[:, b] = np.inf
        gaps = np.minimum(gaps, merged)
        gaps[stale] = D[stale].min(axis=1)
    return np.unique_inverse(labels).inverse_indices


@expects(X="n d", n_clusters=": count")
def divisive_clustering(X: Matrix, n_clusters: int) -> Labels:
    """Split the cluster with the largest sum of squares by 2-means, until there are n_clusters.

    Each split starts from the point farthest from the mean, and the point farthest from that one.
    """
    labels, scatters = np.zeros(len(X), dtype=int), np.zeros(n_clusters)
    for new in range(1, n_clusters):
        old = int(scatters.argmax())
        rows = np.flatnonzero(labels == old)
        points = X[rows]
        first = points[cdist([points.mean(axis=0)], points).argmax()]
        second = points[cdist([first], points).argmax()]
        if np.array_equal(first, second):
            raise ValueError(f"X has fewer than {n_clusters} different points.")
        halves, centroids = run_kmeans(points, np.array([first, second]))
        labels[rows[halves == 1]] = new
        squared = cdist(centroids, points, "sqeuclidean").min(axis=0)
        scatters[[old, new]] = np.bincount(halves, weights=squared)
    return labels


# Density


@expects(X="n d", eps=": positive", min_points=": count")
def dbscan_labels(X: Matrix, eps: float, min_points: int) -> Labels:
    """DBSCAN's clusters, numbered from 0, with -1 for noise. A point is its own neighbour."""
    n = len(X)
    pairs = KDTree(X).query_pairs(eps, output_type="ndarray")
    core = 1 + np.bincount(pairs.ravel(), minlength=n) >= min_points
    i, j = pairs.T
    linked = core[i] & core[j]
    graph = coo_array((linked[linked], (i[linked], j[linked])), shape=(n, n))
    _, components = connected_components(graph, directed=False)
    labels = np.full(n, NOISE)
    labels[core] = np.unique_inverse(components[core]).inverse_indices
    for inner, outer in (i, j), (j, i):
        border = core[inner] & ~core[outer]
        labels[outer[border]] = labels[inner[border]]
    return labels


# Affinity propagation


@expects(S="n n", A="n n")
def affinity_responsibilities(S: Matrix, A: Matrix) -> Matrix:
    """R[i, k]: by how much k suits point i better than its best other candidate does."""
    if len(S) < 2:
        raise ValueError("Affinity propagation needs at least two points.")
    offers = A + S
    best = np.arange(len(S)), offers.argmax(axis=1)
    highest, offers[best] = offers[best], -np.inf
    runner_up = offers.max(axis=1)
    R = np.subtract(S, highest[:, None], out=offers)
    R[best] = S[best] - runner_up
    return R


@expects(R="n n")
def affinity_availabilities(R: Matrix) -> Matrix:
    """A[i, k]: the support that k has as an exemplar, from points other than i."""
    support = np.maximum(R, 0)
    np.fill_diagonal(support, 0)
    totals = support.sum(axis=0)
    A = np.subtract(np.diag(R) + totals, support, out=support).clip(max=0, out=support)
    np.fill_diagonal(A, totals)
    return A


@expects(S="n n", damping=": uncertain", steps=": count")
def affinity_propagation(S: Matrix, damping: float = 0.7, steps: int = 200) -> Labels:
    """The index of each point's exemplar. The diagonal of S holds the preferences."""
    R, A = np.zeros_like(S), np.zeros_like(S)
    for _ in range(steps):
        R += (affinity_responsibilities(S, A) - R) * (1 - damping)
        A += (affinity_availabilities(R) - A) * (1 - damping)
    exemplars = np.flatnonzero(np.diag(R) + np.diag(A) > 0)
    if not len(exemplars):
        raise ValueError("No exemplar emerged. Raise the damping, the steps or the preferences.")
    labels = exemplars[S[:, exemplars].argmax(axis=1)]
    labels[exemplars] = exemplars
    return labels


# Deep k-means, with the encoder tanh(x @ W) and the decoder z @ V


@expects(X="n d", W="d h", V="h d", centroids="c h", lam=": nonnegative")
def deep_kmeans_loss(X: Matrix, W: Matrix, V: Matrix, centroids: Matrix, lam: float) -> float:
    """The mean of the reconstruction error plus lam times the k-means error of the codes."""
    Z = np.tanh(X @ W)
    offsets = Z - centroids[nearest_centroid(Z, centroids)]
    return (((Z @ V - X) ** 2).sum() + lam * (offsets**2).sum()) / len(X)


@expects(X="n d", W="d h", V="h d", centroids="c h", lam=": nonnegative")
def deep_kmeans_gradients(
    X: Matrix, W: Matrix, V: Matrix, centroids: Matrix, lam: float
) -> tuple[Matrix, Matrix]:
    """The gradients of `deep_kmeans_loss` in W and in V."""
    Z = np.tanh(X @ W)
    errors, offsets = Z @ V - X, Z - centroids[nearest_centroid(Z, centroids)]
    by_code = 2 * (errors @ V.T + lam * offsets) / len(X)
    return X.T @ (by_code * (1 - Z**2)), 2 * Z.T @ errors / len(X)


@expects(
    X="n d",
    n_clusters=": count",
    n_codes=": count",
    lam=": nonnegative",
    rate=": positive",
    steps=": count",
)
def fit_deep_kmeans(
    X: Matrix,
    n_clusters: int,
    n_codes: int,
    rng: Generator,
    lam: float = 1.0,
    rate: float = 0.05,
    steps: int = 300,
) -> tuple[Labels, Matrix, Matrix, Matrix]:
    """(labels, W, V, centroids), for centred X with features of a scale near 1.

    The autoencoder first learns alone, and then in turns with k-means, for `steps` steps each.
    """
    W = rng.normal(0, 0.1, (X.shape[1], n_codes))
    V, centroids = W.T.copy(), np.zeros((1, n_codes))
    for weight in 0, lam:
        for _ in range(steps):
            by_W, by_V = deep_kmeans_gradients(X, W, V, centroids, weight)
            W, V = W - rate * by_W, V - rate * by_V
            labels, centroids = kmeans_step(np.tanh(X @ W), centroids)
        if len(centroids) < n_clusters:
            labels, centroids = fit_kmeans(np.tanh(X @ W), n_clusters, rng)
    return labels, W, V, centroids
