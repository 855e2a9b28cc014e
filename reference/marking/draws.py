"""Random ingredients that the topics' case families share.

All are deliberately lopsided (off centre, correlated, unequal), because tidy values hide mistakes.
"""

import numpy as np
from numpy.random import Generator

from reference.arrays import Array, Labels, Matrix, Vector


def sizes(rng: Generator, *ranges: tuple[int, int]) -> list[int]:
    """One size from each inclusive range, all different, so that swapped axes show."""
    while True:
        drawn = [int(rng.integers(low, high + 1)) for low, high in ranges]
        if len(set(drawn)) == len(drawn):
            return drawn


def distribution(rng: Generator, c: int) -> Vector:
    """Probabilities of c outcomes: clearly unequal, and none tiny."""
    weights = rng.permutation(np.linspace(1, 4, c)) * rng.uniform(0.8, 1.25, c)
    return weights / weights.sum()


def lopsided(rng: Generator) -> float:
    """A probability well away from 0, 1/2 and 1."""
    return 0.5 + rng.choice([-1, 1]) * rng.uniform(0.1, 0.4)


def not_one(rng: Generator, low: float = 0.3, high: float = 3.0) -> float:
    """A positive parameter that differs clearly from its square, its root and its inverse."""
    return rng.uniform(low, 0.75) if rng.random() < 0.5 else rng.uniform(1.35, high)


def rotation(rng: Generator, d: int) -> Matrix:
    return np.linalg.qr(rng.normal(size=(d, d))).Q


def covariance(rng: Generator, d: int, low: float = 0.3, high: float = 3.0) -> Matrix:
    """A correlated covariance, with its eigenvalues between `low` and `high`."""
    root = rotation(rng, d) * np.sqrt(np.exp(rng.uniform(np.log(low), np.log(high), d)))
    return root @ root.T


def points(rng: Generator, n: int, d: int) -> Matrix:
    """Correlated points that are not centred, shape (n, d)."""
    return rng.multivariate_normal(rng.normal(0, 1.5, d), covariance(rng, d), n)


def far_away(rng: Generator, n: int, d: int) -> Matrix:
    """Points at unequal distances, all so far out that a Gaussian density underflows there."""
    directions = rng.normal(size=(n, d))
    lengths = np.linalg.norm(directions, axis=1, keepdims=True)
    return directions / lengths * rng.permutation(np.linspace(100, 250, n))[:, None]


def gaussians(rng: Generator, c: int, d: int, spread: float = 1.5) -> tuple[Vector, Matrix, Array]:
    """The (weights, means, covs) of c Gaussians, which overlap unless `spread` is large."""
    covs = np.array([covariance(rng, d) for _ in range(c)])
    return distribution(rng, c), rng.normal(rng.normal(size=d), spread, (c, d)), covs


def sample(rng: Generator, n: int, means: Matrix, covs: Array) -> tuple[Matrix, Labels]:
    """n points and the Gaussians that they came from. With n >= c, each has at least one."""
    c = len(means)
    labels = rng.permutation(np.r_[np.arange(c), rng.integers(c, size=max(n - c, 0))][:n])
    return np.array([rng.multivariate_normal(means[k], covs[k]) for k in labels]), labels


def has_tie(scores: Array, margin: float = 1e-3) -> bool:
    """Whether the largest entry of any row is within `margin` of the second largest."""
    ordered = np.sort(scores, axis=-1)
    return bool((ordered[..., -1] - ordered[..., -2] < margin).any())
