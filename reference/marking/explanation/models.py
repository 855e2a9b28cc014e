"""Random models to be explained, and points to explain them at."""

from functools import partial

import numpy as np
from numpy.random import Generator

from assignments.support.explanation import (
    largest_gradient,
    largest_score,
    quadratic,
    quadratic_gradient,
    sum_of_products,
    sum_of_tanhs,
    tanhs_gradient,
)
from reference.arrays import Vector
from reference.explanation import Gradient, Model

BASELINE_IGNORED = "A feature that is taken away gets the baseline's value, which need not be 0."


def point(rng: Generator, d: int) -> Vector:
    """Entries of either sign, none close to 0."""
    return rng.choice([-1, 1], d) * rng.uniform(0.5, 1.8, d)


def linear(rng: Generator, d: int) -> tuple[Model, Gradient]:
    A, w = np.zeros((d, d)), point(rng, d)
    return partial(quadratic, A, w, rng.normal()), partial(quadratic_gradient, A, w)


def curved(rng: Generator, d: int) -> tuple[Model, Gradient]:
    A, w = rng.normal(0, 0.5, (d, d)), point(rng, d)
    return partial(quadratic, A, w, rng.normal()), partial(quadratic_gradient, A, w)


def saturating(rng: Generator, d: int) -> tuple[Model, Gradient]:
    parameters = rng.normal(0, 0.7, (d, 3)), rng.normal(0, 0.5, 3), 2 * point(rng, 3)
    return partial(sum_of_tanhs, *parameters), partial(tanhs_gradient, *parameters)


def kinked(rng: Generator, d: int) -> tuple[Model, Gradient]:
    parameters = rng.normal(size=(d, 4)), rng.normal(0, 0.5, 4)
    return partial(largest_score, *parameters), partial(largest_gradient, *parameters)


def products(rng: Generator, d: int) -> Model:
    """A product of all the features, and three products of some."""
    factors = np.vstack([np.ones(d, dtype=bool), rng.random((3, d)) < 0.5])
    return partial(sum_of_products, point(rng, 4), factors)
