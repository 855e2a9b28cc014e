"""Random data with well separated eigenvalues, so that each eigenvector is determined."""

import numpy as np
from numpy.random import Generator

from reference.arrays import Matrix, Vector
from reference.marking import draws


def falling(rng: Generator, k: int) -> Vector:
    """k variances, each clearly below the one before."""
    return rng.uniform(8, 30) * np.cumprod(rng.uniform(0.35, 0.6, k))


def has_gaps(values: Vector, ratio: float = 0.8) -> bool:
    """Whether each of these falling values is below `ratio` times the one before."""
    return bool((values[1:] < ratio * values[:-1]).all())


def orthonormal_rows(rng: Generator, k: int, d: int) -> Matrix:
    return draws.rotation(rng, d)[rng.permutation(d)[:k]]


def white(rng: Generator, n: int, d: int) -> Matrix:
    """n > d points whose sample mean is exactly zero, and whose sample covariance the identity."""
    raw = rng.normal(size=(n, d))
    return np.linalg.qr(raw - raw.mean(axis=0)).Q * np.sqrt(n - 1)


def covariance(rng: Generator, d: int) -> Matrix:
    root = draws.rotation(rng, d) * np.sqrt(falling(rng, d))
    return root @ root.T


def points(rng: Generator, n: int, d: int, offset: float = 3.0) -> Matrix:
    """Points about `offset` off centre in each feature, with falling principal variances."""
    rank = min(n - 1, d)
    coordinates = white(rng, n, rank) * np.sqrt(falling(rng, rank))
    return coordinates @ orthonormal_rows(rng, rank, d) + rng.normal(0, offset, d)
