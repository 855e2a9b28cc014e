"""The dual problem and its solution."""

import random
from functools import partial
from itertools import combinations

import numpy as np
from numpy.random import Generator

from assignments.support.svm import solves_svm_dual
from grader import Arguments, Exercise, close
from reference.arrays import Matrix, Vector
from reference.kernels import linear_kernel, polynomial_kernel
from reference.marking import draws
from reference.marking.svm.problems import bell_gram, is_easy, slsqp, two_classes
from reference.svm import svm_dual, svm_quadratic_program

Program = tuple[Matrix, Vector]

NO_LABELS = "The labels are missing from the quadratic term: each K[i, j] comes with y_i and y_j."


# svm_quadratic_program


def a_linear_kernel(rng: Generator) -> Arguments:
    X, y = two_classes(rng, int(rng.integers(5, 8)), 2, gap=1)
    return linear_kernel(X, X), y


def a_polynomial_kernel(rng: Generator) -> Arguments:
    X, y = two_classes(rng, int(rng.integers(5, 8)), 2, gap=1)
    return polynomial_kernel(X, X, 2, draws.not_one(rng)), y


def a_gaussian_kernel(rng: Generator) -> Arguments:
    X, y = two_classes(rng, int(rng.integers(5, 10)), 2, gap=1)
    return bell_gram(rng, X), y


program = Exercise(
    svm_quadratic_program, 2, [a_linear_kernel, a_polynomial_kernel, a_gaussian_kernel]
)


@program.mistake("q has the wrong sign. The solver minimises, so the whole dual is negated.")
def linear_term_not_negated(K: Matrix, y: Vector) -> Program:
    return np.outer(y, y) * K, np.ones(len(y))


@program.mistake(NO_LABELS)
def kernel_alone(K: Matrix, y: Vector) -> Program:
    return K, -np.ones(len(y))


@program.mistake("The standard form already has the 1/2 in front of P. You have put it in again.")
def halved_twice(K: Matrix, y: Vector) -> Program:
    return np.outer(y, y) * K / 2, -np.ones(len(y))


@program.mistake(
    "P is K times a single number. The labels form an outer product, not an inner one."
)
def inner_product_of_labels(K: Matrix, y: Vector) -> Program:
    return y @ y * K, -np.ones(len(y))


@program.alternative
def program_entry_by_entry(K: Matrix, y: Vector) -> tuple[list[list[float]], list[int]]:
    points = range(len(y))
    return [[K[i, j] if y[i] == y[j] else -K[i, j] for j in points] for i in points], [-1] * len(y)


# svm_dual. It has few families and tiny problems, which leaves time for slow general solvers.


def separable_classes_and_a_large_C(rng: Generator) -> Arguments:
    X, y = two_classes(rng, int(rng.integers(6, 9)), 3, gap=0.5)
    K, C = bell_gram(rng, X), rng.uniform(8, 20)
    alpha = svm_dual(K, y, C)
    is_large = alpha.sum() > max(6, 8 * (alpha == 0).sum())  # A wide box loosens barrier methods.
    return (K, y, C) if is_large and is_easy(K, y, alpha * y, C) else None


def overlapping_classes(rng: Generator) -> Arguments:
    """A singular K, and multipliers at both bounds."""
    X, y = two_classes(rng, int(rng.integers(6, 8)), 4, gap=0.5)
    K, C = linear_kernel(X, X), draws.not_one(rng, 0.6, 2)
    alpha = svm_dual(K, y, C)
    at_both_bounds = alpha.min() == 0 and np.isclose(alpha.max(), C)
    return (K, y, C) if at_both_bounds and is_easy(K, y, alpha * y, C) else None


def curved_boundaries(rng: Generator) -> Arguments:
    X, y = two_classes(rng, int(rng.integers(5, 7)), 2, gap=1)
    K, C = bell_gram(rng, X), draws.not_one(rng, 0.5, 2)
    alpha = svm_dual(K, y, C)
    return (K, y, C) if np.isclose(alpha.max(), C) and is_easy(K, y, alpha * y, C) else None


dual = Exercise(
    svm_dual,
    4,
    [separable_classes_and_a_large_C, overlapping_classes, curved_boundaries],
    compare=partial(close, rtol=0.02, atol=0.02),
    certify=solves_svm_dual,
    patience=10,
)


@dual.mistake(
    "Every alpha is 0. Check the sign of the linear term: the dual rewards the sum of the alphas, "
    "so a solver that minimises needs it negated."
)
def sum_penalised(K: Matrix, y: Vector, C: float) -> Vector:
    return slsqp(np.outer(y, y) * K, np.ones(len(y)), C, y)


@dual.mistake("The equality constraint is missing. The offset b demands that alpha * y sums to 0.")
def classes_not_balanced(K: Matrix, y: Vector, C: float) -> Vector:
    return slsqp(np.outer(y, y) * K, -np.ones(len(y)), C, None)


@dual.mistake("This is the hard margin. With a soft margin, no alpha may exceed C.")
def no_upper_bound(K: Matrix, y: Vector, C: float) -> Vector:
    return slsqp(np.outer(y, y) * K, -np.ones(len(y)), np.inf, y)


@dual.mistake("The quadratic term counts twice as much as it should. It has a factor 1/2.")
def half_left_out(K: Matrix, y: Vector, C: float) -> Vector:
    return svm_dual(2 * K, y, C)


@dual.mistake("These are the products of alpha and y. Return alpha itself, which is not negative.")
def signed_coefficients(K: Matrix, y: Vector, C: float) -> Vector:
    return svm_dual(K, y, C) * y


@dual.mistake(NO_LABELS)
def labels_left_out(K: Matrix, y: Vector, C: float) -> Vector:
    return slsqp(K, -np.ones(len(y)), C, y)


@dual.alternative
def with_a_general_solver(K: Matrix, y: Vector, C: float) -> Vector:
    return slsqp(np.outer(y, y) * K + 1e-8 * np.eye(len(y)), -np.ones(len(y)), C, y)


@dual.alternative
def by_projected_gradient(K: Matrix, y: Vector, C: float) -> Vector:
    alpha, rate = np.zeros(len(y)), 1 / np.linalg.eigvalsh(K)[-1]
    for _ in range(250):
        moved = alpha + rate * (1 - y * (K @ (alpha * y)))
        # The projection clips moved - t y, for the t at which the two classes balance.
        kinks = np.sort(np.concatenate([moved * y, (moved - C) * y]))
        excess = (moved - kinks[:, None] * y).clip(0, C) @ y
        alpha = (moved - np.interp(0, -excess, kinks) * y).clip(0, C)
    return alpha


def _pair_improved(K: Matrix, y: Vector, C: float, alpha: Vector, i: int, j: int) -> Vector:
    errors, alpha = K @ (alpha * y) - y, alpha.copy()
    total = alpha[j] + y[i] * y[j] * alpha[i]
    low, high = (total - C, total) if y[i] == y[j] else (total, total + C)
    best = alpha[j] + y[j] * (errors[i] - errors[j]) / (K[i, i] + K[j, j] - 2 * K[i, j])
    alpha[j] = min(max(best, low, 0), high, C)
    alpha[i] = y[i] * y[j] * (total - alpha[j])
    return alpha


@dual.alternative
def by_sweeps_over_all_pairs(K: Matrix, y: Vector, C: float) -> list[float]:
    alpha: Vector = np.zeros(len(y))
    for i, j in 30 * list(combinations(range(len(y)), 2)):
        alpha = _pair_improved(K, y, C, alpha, i, j)
    return [round(value, 4) for value in alpha]


@dual.alternative
def by_random_pairs(K: Matrix, y: Vector, C: float) -> Vector:
    """Simplified SMO with its customary tolerances, and as many passes as the sheet asks for."""
    n, alpha, b, idle_passes = len(y), np.zeros(len(y)), 0.0, 0
    while idle_passes < 100:
        idle_passes += 1
        errors = K @ (alpha * y) + b - y
        for i in range(n):
            excess = y[i] * errors[i]
            if (excess < -1e-3 and alpha[i] < C) or (excess > 1e-3 and alpha[i] > 0):
                j = (i + random.randrange(1, n)) % n
                moved = _pair_improved(K, y, C, alpha, i, j)
                if abs(moved[j] - alpha[j]) >= 1e-5:
                    alpha, idle_passes = moved, 0
                    offsets = y - K @ (alpha * y)
                    b = offsets[[k for k in (i, j) if 0 < alpha[k] < C] or [i, j]].mean()
                    errors = b - offsets
    return alpha
