"""Small random networks."""

from itertools import pairwise

import numpy as np
from numpy.random import Generator

from reference.arrays import Matrix, Vector
from reference.marking import draws


def network(rng: Generator, n: int, widths: list[int]) -> tuple[Matrix, list[Matrix], list[Vector]]:
    """(X, weights, biases), in which each hidden layer has units that are on and that are off."""
    X = A = draws.points(rng, n, widths[0])
    weights, biases = [], []
    for n_in, n_out in pairwise(widths):
        while True:
            W, b = rng.normal(0, n_in**-0.5, (n_in, n_out)), rng.normal(0.2, 0.5, n_out)
            Z = A @ W + b
            if np.abs(Z).min() > 1e-3 and (Z.size == 1 or Z.min() < 0 < Z.max()):
                break
        weights.append(W)
        biases.append(b)
        A = np.maximum(Z, 0)
    return X, weights, biases


def widths(rng: Generator, hidden_layers: int) -> list[int]:
    """Unequal widths for the input, the hidden layers and the output."""
    return draws.sizes(rng, (2, 4), *[(3, 6)] * hidden_layers, (2, 4))
