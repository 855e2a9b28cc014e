"""Support vector regression."""

from functools import partial

import numpy as np
from numpy.random import Generator
from scipy.optimize import minimize_scalar

from assignments.support.svm import is_optimal_offset, solves_svr_dual
from grader import Arguments, Exercise, close
from reference.arrays import Matrix, Vector
from reference.marking import draws
from reference.marking.svm.problems import (
    bell_gram,
    count_free,
    is_clear_cut,
    is_easy,
    lowest_kinks,
    noisy_curve,
    slsqp,
    with_rounding_errors,
)
from reference.svm import svr_dual, svr_offset, tube_loss

# tube_loss


def _errors(rng: Generator, spread: float, epsilon: float) -> Arguments:
    y = rng.normal(1, 2, rng.integers(5, 10))
    return y, rng.normal(y, spread), epsilon


def a_narrow_tube(rng: Generator) -> Arguments:
    return _errors(rng, 1, rng.uniform(0.1, 0.5))


def a_wide_tube(rng: Generator) -> Arguments:
    return _errors(rng, 3, rng.uniform(1.3, 2.5))


def no_tube(rng: Generator) -> Arguments:
    return _errors(rng, 1, 0.0)


loss = Exercise(tube_loss, 1, [a_narrow_tube, a_wide_tube, no_tube])


@loss.mistake(
    "Your loss jumps at the tube's edge. Only the part of an error beyond epsilon counts."
)
def whole_error_counted(y: Vector, predictions: Vector, epsilon: float) -> Vector:
    errors = np.abs(y - predictions)
    return errors * (errors > epsilon)


@loss.mistake("Predictions that are too high cost nothing. The tube has two sides.")
def one_side_only(y: Vector, predictions: Vector, epsilon: float) -> Vector:
    return np.maximum(0, y - predictions - epsilon)


@loss.mistake("Inside the tube the loss is 0, not negative.")
def negative_inside(y: Vector, predictions: Vector, epsilon: float) -> Vector:
    return np.abs(y - predictions) - epsilon


@loss.alternative
def distance_to_the_tube(y: Vector, predictions: Vector, epsilon: float) -> Vector:
    return np.abs(y - np.clip(y, predictions - epsilon, predictions + epsilon))


# svr_dual


def _problem(rng: Generator, n: int, C: float) -> tuple[Matrix, Vector, float, float]:
    X, y = noisy_curve(rng, n)
    return bell_gram(rng, X), y, C, rng.uniform(0.2, 0.9)


def _easy(rng: Generator, C: float, bounded: bool, inside: bool) -> Arguments:
    n, epsilon = 3 + bounded + inside + int(rng.integers(2)), rng.uniform(0.3, 0.8) + 0.6 * inside
    K, y = bell_gram(rng, draws.points(rng, n, 2)), rng.normal(rng.normal(0, 2), 3.5, n)
    beta = svr_dual(K, y, C, epsilon)
    fits = (np.isclose(np.abs(beta).max(), C), (beta == 0).any()) == (bounded, inside)
    is_large = beta @ K @ beta > 2 * len(y)  # Each point has an active bound for a barrier method.
    return (K, y, C, epsilon) if fits and is_large and is_easy(K, y, beta, C, epsilon) else None


def points_inside_the_tube(rng: Generator) -> Arguments:
    return _easy(rng, rng.uniform(4, 6), bounded=False, inside=True)


def points_outside_the_tube(rng: Generator) -> Arguments:
    return _easy(rng, rng.uniform(3, 5), bounded=True, inside=False)


def points_inside_and_outside(rng: Generator) -> Arguments:
    return _easy(rng, rng.uniform(3, 4.5), bounded=True, inside=True)


dual = Exercise(
    svr_dual,
    3,
    [points_inside_the_tube, points_outside_the_tube, points_inside_and_outside],
    compare=partial(close, rtol=0.02, atol=0.02),
    certify=solves_svr_dual,
    patience=10,
)


def _in_two_parts(K: Matrix, y: Vector, C: float, epsilon: float, balanced: bool = True) -> Vector:
    normal = np.repeat([1.0, -1.0], len(y)) if balanced else None
    parts = slsqp(np.block([[K, -K], [-K, K]]), np.r_[epsilon - y, epsilon + y], C, normal)
    return np.subtract(*np.split(parts, 2))


@dual.mistake("The signs are reversed. A point above the tube pulls f up, so its beta is positive.")
def parts_swapped(K: Matrix, y: Vector, C: float, epsilon: float) -> Vector:
    return -svr_dual(K, y, C, epsilon)


@dual.mistake(
    "epsilon has no effect. It multiplies the sum of the two parts of beta, not their difference."
)
def tube_ignored(K: Matrix, y: Vector, C: float, epsilon: float) -> Vector:
    return svr_dual(K, y, C, 0)


@dual.mistake("The equality constraint is missing. The offset b demands that the betas sum to 0.")
def sum_not_constrained(K: Matrix, y: Vector, C: float, epsilon: float) -> Vector:
    return _in_two_parts(K, y, C, epsilon, balanced=False)


@dual.mistake("The quadratic term counts twice as much as it should. It has a factor 1/2.")
def quadratic_term_doubled(K: Matrix, y: Vector, C: float, epsilon: float) -> Vector:
    return svr_dual(2 * K, y, C, epsilon)


@dual.alternative
def with_a_general_solver(K: Matrix, y: Vector, C: float, epsilon: float) -> Vector:
    return _in_two_parts(K, y, C, epsilon)


# svr_offset


def _optimal_offsets(
    beta: Vector, K: Matrix, y: Vector, C: float, epsilon: float
) -> tuple[float, float]:
    kinks = np.r_[y - K @ beta - epsilon, y - K @ beta + epsilon]
    return lowest_kinks(kinks, np.array([tube_loss(y, K @ beta + b, epsilon).sum() for b in kinks]))


def _solved(rng: Generator, C: float, free: bool, bounded: bool) -> Arguments:
    problem = _problem(rng, int(rng.integers(5, 9)), C)
    beta = svr_dual(*problem)
    sizes = np.abs(beta)
    fits = (count_free(sizes, C) > 0, np.isclose(sizes.max(), C)) == (free, bounded)
    return (beta, *problem) if fits and sizes.min() == 0 and is_clear_cut(sizes, C) else None


def no_point_outside_the_tube(rng: Generator) -> Arguments:
    return _solved(rng, rng.uniform(4, 8), free=True, bounded=False)


def free_and_bounded_support_vectors(rng: Generator) -> Arguments:
    return _solved(rng, draws.not_one(rng), free=True, bounded=True)


def coefficients_with_rounding_errors(rng: Generator) -> Arguments:
    case = free_and_bounded_support_vectors(rng)
    return case and (with_rounding_errors(rng, case[0]), *case[1:])


def no_free_support_vector(rng: Generator) -> Arguments:
    return _solved(rng, rng.uniform(0.1, 0.6), free=False, bounded=True)


offset = Exercise(
    svr_offset,
    2,
    [
        no_point_outside_the_tube,
        free_and_bounded_support_vectors,
        coefficients_with_rounding_errors,
        no_free_support_vector,
    ],
    compare=partial(close, atol=1e-3),
    certify=is_optimal_offset,
    evidence=_optimal_offsets,
)


@offset.mistake("A free support vector lies on the tube's edge, epsilon away from f, not on f.")
def edge_ignored(beta: Vector, K: Matrix, y: Vector, C: float, epsilon: float) -> float:
    return svr_offset(beta, K, y, C, 0)


@offset.mistake("You have the wrong edge. A point with a positive beta lies above f.")
def wrong_edge(beta: Vector, K: Matrix, y: Vector, C: float, epsilon: float) -> float:
    return svr_offset(beta, K, y + 2 * epsilon * np.sign(beta), C, epsilon)


@offset.mistake("You use points with |beta| = C. They may lie anywhere outside the tube.")
def bounded_vectors_included(beta: Vector, K: Matrix, y: Vector, C: float, epsilon: float) -> float:
    return (y - K @ beta - epsilon * np.sign(beta))[np.abs(beta) > 1e-6].mean()


@offset.mistake(
    "When no support vector is free, none has to lie on the tube's edge. Fall back on the "
    "definition: the best b has the least total loss."
)
def mean_of_nothing(beta: Vector, K: Matrix, y: Vector, C: float, epsilon: float) -> float:
    return svr_offset(beta, K, y, C, epsilon) if count_free(np.abs(beta), C) else np.nan


@offset.alternative
def offset_by_minimisation(beta: Vector, K: Matrix, y: Vector, C: float, epsilon: float) -> float:
    residuals = y - K @ beta
    return minimize_scalar(lambda b: np.maximum(np.abs(residuals - b), epsilon).sum()).x
