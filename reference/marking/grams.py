"""Random Gram matrices, for the exercises that see nothing else of the data."""

import numpy as np
from numpy.random import Generator

from reference.arrays import Matrix
from reference.kernels import gaussian_kernel, linear_kernel, polynomial_kernel
from reference.marking import draws


def linear(rng: Generator, n: int) -> Matrix:
    X = draws.points(rng, n, int(rng.integers(2, 5)))
    return linear_kernel(X, X)


def polynomial(rng: Generator, n: int) -> Matrix:
    X = 0.4 * draws.points(rng, n, int(rng.integers(2, 4)))
    return polynomial_kernel(X, X, int(rng.integers(2, 4)), draws.not_one(rng, high=2))


def gaussian(rng: Generator, n: int) -> Matrix:
    X = draws.points(rng, n, int(rng.integers(2, 4)))
    return gaussian_kernel(X, X, rng.uniform(1.2, 2.5))


def embedded(K: Matrix) -> Matrix:
    """Explicit points that have the Gram matrix K."""
    values, vectors = np.linalg.eigh(K)
    return vectors * np.sqrt(values.clip(0))
