"""Eigenvectors by power iteration."""

import numpy as np
from numpy.random import Generator

from assignments.support.projections import same_eigenpairs
from grader import Arguments, Exercise
from reference.arrays import Matrix, Vector
from reference.marking import draws, spectra
from reference.projections import deflate, leading_eigenpairs, power_iteration

Eigenpair = tuple[Vector, float]


# power_iteration


def _iteration(rng: Generator, n_steps: int, scale: float = 1.0) -> Arguments:
    d = int(rng.integers(2, 6))
    return scale * spectra.covariance(rng, d), rng.normal(0, 2, d), n_steps


def one_step(rng: Generator) -> Arguments:
    return _iteration(rng, 1)


def a_few_steps(rng: Generator) -> Arguments:
    return _iteration(rng, int(rng.integers(2, 6)))


def many_steps_and_large_variances(rng: Generator) -> Arguments:
    return _iteration(rng, int(rng.integers(120, 160)), scale=1000)


power = Exercise(
    power_iteration,
    2,
    [one_step, a_few_steps, many_steps_and_large_variances],
    compare=same_eigenpairs,
)


@power.mistake("The vector grows until it overflows. Bring it back to length 1 in every step.")
def normalised_only_at_the_end(C: Matrix, start: Vector, n_steps: int) -> Eigenpair:
    w = np.linalg.matrix_power(C, n_steps) @ start
    w = w / np.linalg.norm(w)
    return w, w @ C @ w


@power.mistake("Every step begins at `start` again. It should go on from the step before.")
def restarted_in_each_step(C: Matrix, start: Vector, n_steps: int) -> Eigenpair:
    return power_iteration(C, start, 1)


@power.mistake("You take one step too many. With n_steps = 1, C is applied to `start` once.")
def one_step_too_many(C: Matrix, start: Vector, n_steps: int) -> Eigenpair:
    return power_iteration(C, start, n_steps + 1)


@power.mistake("This is the limit. Return where the iteration stands after exactly n_steps.")
def the_limit(C: Matrix, start: Vector, n_steps: int) -> Eigenpair:
    vectors, values = leading_eigenpairs(C, 1)
    return vectors[0], values[0]


@power.alternative
def power_in_the_eigenbasis(C: Matrix, start: Vector, n_steps: int) -> Eigenpair:
    values, vectors = np.linalg.eigh(C)
    weights = start @ vectors * (values / values[-1]) ** n_steps
    weights /= np.linalg.norm(weights)
    return vectors @ weights, values @ weights**2


# deflate


def the_leading_eigenvector(rng: Generator) -> Arguments:
    C = spectra.covariance(rng, int(rng.integers(2, 6)))
    return C, leading_eigenpairs(C, 1)[0][0]


def another_eigenvector(rng: Generator) -> Arguments:
    d, k = draws.sizes(rng, (3, 5), (2, 3))
    C = spectra.covariance(rng, d)
    return C, leading_eigenpairs(C, k)[0][-1]


def a_second_deflation(rng: Generator) -> Arguments:
    C = spectra.covariance(rng, int(rng.integers(3, 6)))
    first, second = leading_eigenpairs(C, 2)[0]
    return deflate(C, first), second


deflation = Exercise(deflate, 1, [the_leading_eigenvector, another_eigenvector, a_second_deflation])


@deflation.mistake(
    "You subtract a number, not a matrix. For a flat array, `w @ w.T` is the inner product; here "
    "the outer product is needed."
)
def inner_product_subtracted(C: Matrix, w: Vector) -> Matrix:
    return C - (w @ C @ w) * (w @ w.T)


@deflation.mistake("This lowers the eigenvalue by 1. Take away all the variance along w.")
def eigenvalue_left_out(C: Matrix, w: Vector) -> Matrix:
    return C - np.outer(w, w)


@deflation.alternative
def deflated_by_projection(C: Matrix, w: Vector) -> Matrix:
    away = np.eye(len(w)) - w[:, None] * w
    return away @ C @ away
