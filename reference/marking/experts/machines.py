"""Small random RBMs, and case families that several exercises share."""

import numpy as np
from numpy.random import Generator

from grader import Arguments
from reference.arrays import Matrix, Vector
from reference.marking import draws


def bits(rng: Generator, n: int, d: int) -> Matrix:
    """Binary rows, none of them all zeros."""
    X = (rng.random((n, d)) < 0.45).astype(float)
    X[np.arange(n), rng.integers(d, size=n)] = 1
    return X


def machine(rng: Generator, d: int, h: int) -> tuple[Matrix, Vector]:
    return rng.normal(0.2, 1, (d, h)), rng.normal(-0.3, 1, h)


def saturated(rng: Generator, d: int, h: int) -> tuple[Matrix, Vector]:
    """A machine in which exp() overflows for one hidden unit, and underflows for another."""
    W, b = machine(rng, d, h)
    b[rng.choice(h, 2, replace=False)] += rng.uniform(750, 800, 2) * [1, -1]
    return W, b


def more_visible_than_hidden_units(rng: Generator) -> Arguments:
    n, d, h = draws.sizes(rng, (2, 7), (4, 6), (1, 3))
    return bits(rng, n, d), *machine(rng, d, h)


def more_hidden_than_visible_units(rng: Generator) -> Arguments:
    n, d, h = draws.sizes(rng, (2, 7), (2, 3), (4, 6))
    return bits(rng, n, d), *machine(rng, d, h)


def layers_of_equal_size(rng: Generator) -> Arguments:
    n, d = draws.sizes(rng, (1, 6), (2, 4))
    return bits(rng, n, d), *machine(rng, d, d)


SHAPES = [more_visible_than_hidden_units, more_hidden_than_visible_units, layers_of_equal_size]
