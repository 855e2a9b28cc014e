"""Training sets for regression."""

import numpy as np
from numpy.random import Generator

from reference.arrays import Matrix, Vector
from reference.marking import draws


def noisy_targets(rng: Generator, n: int, d: int) -> tuple[Matrix, Vector]:
    """Points that are not centred, and targets with a trend, a bend, an offset and noise."""
    X = draws.points(rng, n, d)
    return X, X @ rng.normal(size=d) + np.sin(2 * X[:, 0]) + rng.normal(rng.uniform(1, 4), 0.5, n)
