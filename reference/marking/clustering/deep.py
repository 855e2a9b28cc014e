"""Deep k-means."""

import numpy as np
from numpy.random import Generator
from scipy.spatial.distance import cdist

from grader import Arguments, Exercise
from reference.arrays import Matrix
from reference.clustering import deep_kmeans_gradients, deep_kmeans_loss, nearest_centroid
from reference.marking import draws

Gradients = tuple[Matrix, Matrix]


def _network(rng: Generator, codes: tuple[int, int], lam: float) -> Arguments:
    n, d, h, c = draws.sizes(rng, (6, 9), (3, 5), codes, (2, 4))
    X, W, V = rng.normal(0.5, 1, (n, d)), rng.normal(0, 0.5, (d, h)), rng.normal(0, 0.7, (h, d))
    centroids = rng.uniform(-1, 1, (c, h))
    is_tied = draws.has_tie(-cdist(np.tanh(X @ W), centroids), 0.01)
    return None if is_tied else (X, W, V, centroids, lam)


def a_plain_autoencoder(rng: Generator) -> Arguments:
    return _network(rng, (2, 3), 0.0)


def codes_on_a_line(rng: Generator) -> Arguments:
    return _network(rng, (1, 1), draws.not_one(rng))


def longer_codes(rng: Generator) -> Arguments:
    return _network(rng, (2, 4), draws.not_one(rng))


NETWORKS = [a_plain_autoencoder, codes_on_a_line, longer_codes]

# deep_kmeans_loss

loss = Exercise(deep_kmeans_loss, 2, NETWORKS, extension=True)


@loss.mistake("This is the sum over the points. The loss is their mean.")
def loss_summed(X: Matrix, W: Matrix, V: Matrix, centroids: Matrix, lam: float) -> float:
    return deep_kmeans_loss(X, W, V, centroids, lam) * len(X)


@loss.mistake("You average over the features too. A squared length adds them up.")
def mean_over_features(X: Matrix, W: Matrix, V: Matrix, centroids: Matrix, lam: float) -> float:
    return deep_kmeans_loss(X, W, V, centroids, lam * len(W)) / len(W)


@loss.mistake("The reconstruction is missing. Without it, the best codes would all be the same.")
def no_reconstruction(X: Matrix, W: Matrix, V: Matrix, centroids: Matrix, lam: float) -> float:
    return lam * cdist(np.tanh(X @ W), centroids, "sqeuclidean").min(axis=1).mean()


@loss.alternative
def loss_point_by_point(X: Matrix, W: Matrix, V: Matrix, centroids: Matrix, lam: float) -> float:
    total = 0.0
    for x in X:
        z = np.tanh(W.T @ x)
        total += sum((x - V.T @ z) ** 2) + lam * min(sum((z - mean) ** 2) for mean in centroids)
    return total / len(X)


# deep_kmeans_gradients

gradients = Exercise(deep_kmeans_gradients, 3, NETWORKS, extension=True)


@gradients.mistake("The k-means term has no effect. It pulls on the codes, and through them on W.")
def no_pull(X: Matrix, W: Matrix, V: Matrix, centroids: Matrix, lam: float) -> Gradients:
    return deep_kmeans_gradients(X, W, V, centroids, 0)


@gradients.mistake(
    "Both gradients are half as large as they should be. The loss has no factor 1/2."
)
def halved(X: Matrix, W: Matrix, V: Matrix, centroids: Matrix, lam: float) -> Gradients:
    by_W, by_V = deep_kmeans_gradients(X, W, V, centroids, lam)
    return by_W / 2, by_V / 2


@gradients.mistake("On the way back to W, the slope of tanh is missing.")
def no_slope(X: Matrix, W: Matrix, V: Matrix, centroids: Matrix, lam: float) -> Gradients:
    Z = np.tanh(X @ W)
    by_code = (Z @ V - X) @ V.T + lam * (Z - centroids[nearest_centroid(Z, centroids)])
    return 2 * X.T @ by_code / len(X), deep_kmeans_gradients(X, W, V, centroids, lam)[1]


@gradients.alternative
def by_differences(X: Matrix, W: Matrix, V: Matrix, centroids: Matrix, lam: float) -> Gradients:
    def slopes(weights: Matrix) -> Matrix:
        found = np.zeros(weights.shape)
        for index in np.ndindex(weights.shape):
            before = deep_kmeans_loss(X, W, V, centroids, lam)
            weights[index] += 1e-7
            found[index] = (deep_kmeans_loss(X, W, V, centroids, lam) - before) / 1e-7
            weights[index] -= 1e-7
        return found

    return slopes(W), slopes(V)
