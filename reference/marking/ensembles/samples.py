"""Labelled points, and all the ways to split them."""

from collections.abc import Iterable, Iterator
from itertools import pairwise

import numpy as np
from numpy.random import Generator

from reference.arrays import Labels, Matrix
from reference.marking import draws


def classes(rng: Generator, n: int, d: int, c: int, whole: bool = False) -> tuple[Matrix, Labels]:
    """Overlapping classes. Whole values repeat; others have two decimals, and so are not close."""
    labels = rng.permutation(
        np.r_[np.arange(c), rng.choice(c, n - c, p=draws.distribution(rng, c))]
    )
    X = rng.normal(rng.normal(rng.uniform(-3, 7, d), 0.8, (c, d))[labels])
    return X.round(0 if whole else 2) + 0.0, labels


def gaps(X: Matrix, features: Iterable[int]) -> Iterator[tuple[int, float, float]]:
    """Each feature with each pair of its neighbouring values."""
    for feature in features:
        for low, high in pairwise(np.unique(X[:, feature])):
            yield feature, low, high


def least(costs: dict[tuple[float, ...], float], slack: float = 1e-9) -> Matrix:
    """The keys with the least cost, as rows."""
    lowest = min(costs.values())
    return np.array([key for key, cost in costs.items() if cost <= lowest + slack])
