import numpy as np
from scipy.spatial.distance import cdist
from sklearn import cluster
from sklearn.metrics import silhouette_samples

from reference import clustering
from reference.marking import draws


def pairs(n, rng):
    _, means, covs = draws.gaussians(rng, 8, 20, spread=0.7)
    X, y = draws.sample(rng, n, means, covs)
    yield (
        "k-means from a given start",
        lambda: clustering.run_kmeans(X, X[:8]),
        lambda: cluster.KMeans(8, init=X[:8], tol=0).fit(X),
    )
    yield (
        "Divisive clustering",
        lambda: clustering.divisive_clustering(X, 8),
        lambda: cluster.BisectingKMeans(8, tol=0, random_state=0).fit(X),
    )
    yield (
        "Silhouettes (at most 4,000 samples)",
        lambda: clustering.silhouettes(X[:4000], y[:4000]),
        lambda: silhouette_samples(X[:4000], y[:4000]),
    )
    yield (
        "Agglomerative, average linkage (at most 4,000 samples)",
        lambda: clustering.agglomerative_clustering(X[:4000], 8, "average"),
        lambda: cluster.AgglomerativeClustering(8, linkage="average").fit(X[:4000]),
    )
    yield (
        "DBSCAN",
        lambda: clustering.dbscan_labels(X[:, :3], 0.4, 5),
        lambda: cluster.DBSCAN(0.4, min_samples=5).fit(X[:, :3]),
    )
    S = -cdist(X[:1000], X[:1000], "sqeuclidean")
    np.fill_diagonal(S, np.median(S))
    peer = cluster.AffinityPropagation(
        damping=0.7, max_iter=50, convergence_iter=50, affinity="precomputed"
    )
    yield (
        "Affinity propagation, 50 steps (at most 1,000 samples)",
        lambda: clustering.affinity_propagation(S, 0.7, 50),
        lambda: peer.fit(S),
    )
