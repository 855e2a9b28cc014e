"""From the multipliers to a classifier."""

from functools import partial

import numpy as np
from numpy.random import Generator

from assignments.support.svm import is_optimal_offset
from grader import Arguments, Exercise, close
from reference.arrays import Labels, Matrix, Vector
from reference.kernels import gaussian_kernel, linear_kernel
from reference.marking import draws
from reference.marking.svm.problems import (
    bell_gram,
    count_free,
    is_clear_cut,
    lowest_kinks,
    two_classes,
    with_rounding_errors,
)
from reference.svm import (
    fit_one_against_rest,
    fit_svm,
    one_against_rest,
    primal_weights,
    svm_decision,
    svm_dual,
    svm_offset,
)

NO_LABELS = "The labels are missing. alpha is never negative, and y says which way a point pulls."


# svm_offset


def _optimal_offsets(alpha: Vector, K: Matrix, y: Vector, C: float) -> tuple[float, float]:
    """Given w, the best offsets are those with the least total slack."""
    kinks = y - K @ (alpha * y)
    return lowest_kinks(kinks, np.maximum(0, y * (kinks - kinks[:, None])).sum(axis=1))


def _solved(rng: Generator, gap: float, C: float) -> tuple[Vector, Matrix, Vector, float]:
    X, y = two_classes(rng, int(rng.integers(6, 10)), 2, gap)
    K = bell_gram(rng, X) if rng.random() < 0.5 else linear_kernel(X, X)
    return svm_dual(K, y, C), K, y, C


def a_hard_margin(rng: Generator) -> Arguments:
    alpha, K, y, C = _solved(rng, 3.5, rng.uniform(3, 6))
    fits = alpha.max() < C / 2 and alpha.min() == 0 and is_clear_cut(alpha, C)
    return (alpha, K, y, C) if fits else None


def free_and_bounded_support_vectors(rng: Generator) -> Arguments:
    alpha, K, y, C = _solved(rng, 1.5, draws.not_one(rng))
    fits = count_free(alpha, C) and np.isclose(alpha.max(), C) and is_clear_cut(alpha, C)
    return (alpha, K, y, C) if fits else None


def multipliers_with_rounding_errors(rng: Generator) -> Arguments:
    case = free_and_bounded_support_vectors(rng)
    return case and (with_rounding_errors(rng, case[0]), *case[1:])


def no_free_support_vector(rng: Generator) -> Arguments:
    alpha, K, y, C = _solved(rng, 1.5, rng.uniform(0.1, 0.6))
    return None if count_free(alpha, C) else (with_rounding_errors(rng, alpha), K, y, C)


offset = Exercise(
    svm_offset,
    3,
    [
        a_hard_margin,
        free_and_bounded_support_vectors,
        multipliers_with_rounding_errors,
        no_free_support_vector,
    ],
    compare=partial(close, atol=1e-3),
    certify=is_optimal_offset,
    evidence=_optimal_offsets,
)

NONE_FREE = (
    "When every alpha is 0 or C, no point has to lie on the margin. Each point then bounds b from "
    "one side, and any b between the tightest bounds will do."
)


@offset.mistake(
    "You use support vectors with alpha = C. They may lie inside the margin or beyond it. Only the "
    "free ones are sure to lie on it."
)
def bounded_vectors_included(alpha: Vector, K: Matrix, y: Vector, C: float) -> float:
    return (y - K @ (alpha * y))[alpha > 1e-6].mean()


@offset.mistake(NONE_FREE)
def mean_of_nothing(alpha: Vector, K: Matrix, y: Vector, C: float) -> float:
    free = (alpha > 1e-6) & (alpha < C - 1e-6)
    return (y - K @ (alpha * y))[free].sum() / free.sum()


@offset.mistake(NONE_FREE)
def first_of_nothing(alpha: Vector, K: Matrix, y: Vector, C: float) -> float:
    return (y - K @ (alpha * y))[(alpha > 1e-6) & (alpha < C - 1e-6)][0]


@offset.mistake(NONE_FREE)
def zero_if_none_is_free(alpha: Vector, K: Matrix, y: Vector, C: float) -> float:
    return svm_offset(alpha, K, y, C) if count_free(alpha, C) else 0


@offset.mistake(
    "A rounding error makes a multiplier look free that is not. Compare with a small tolerance."
)
def exact_comparisons(alpha: Vector, K: Matrix, y: Vector, C: float) -> float:
    free = (alpha > 0) & (alpha < C)
    return (y - K @ (alpha * y))[free].mean() if free.any() else svm_offset(alpha, K, y, C)


@offset.mistake("The sign is reversed. The offset is added to the sum, not subtracted from it.")
def offset_negated(alpha: Vector, K: Matrix, y: Vector, C: float) -> float:
    return -svm_offset(alpha, K, y, C)


@offset.alternative
def offset_by_rank(alpha: Vector, K: Matrix, y: Vector, C: float) -> float:
    return sorted(y - K @ (alpha * y))[(y > 0).sum()]


@offset.alternative
def offset_from_the_tightest_bound(alpha: Vector, K: Matrix, y: Vector, C: float) -> float:
    below = [i for i, a in enumerate(alpha) if (a < 0.999 * C if y[i] > 0 else a > 1e-3)]
    return max(y[i] - (alpha * y) @ K[i] for i in below)


# primal_weights


def _linear_machine(rng: Generator, n: int, d: int) -> Arguments:
    X, y = two_classes(rng, n, d, gap=2)
    alpha = svm_dual(linear_kernel(X, X), y, draws.not_one(rng))
    is_clear = ((alpha == 0) | (alpha > 0.01)).all() and np.abs(X.T @ (alpha * y)).max() > 0.1
    return (X, alpha, y) if is_clear else None


def a_single_feature(rng: Generator) -> Arguments:
    return _linear_machine(rng, int(rng.integers(5, 9)), 1)


def more_points_than_features(rng: Generator) -> Arguments:
    return _linear_machine(rng, int(rng.integers(5, 10)), int(rng.integers(2, 5)))


def more_features_than_points(rng: Generator) -> Arguments:
    return _linear_machine(rng, int(rng.integers(5, 7)), int(rng.integers(7, 9)))


normal = Exercise(
    primal_weights, 1, [a_single_feature, more_points_than_features, more_features_than_points]
)


@normal.mistake(NO_LABELS)
def weights_without_labels(X: Matrix, alpha: Vector, y: Vector) -> Vector:
    return alpha @ X


@normal.mistake("w is a sum over the points, not a mean.")
def weights_averaged(X: Matrix, alpha: Vector, y: Vector) -> Vector:
    return primal_weights(X, alpha, y) / len(y)


@normal.alternative
def weights_from_class_centres(X: Matrix, alpha: Vector, y: Vector) -> Vector:
    first, second = (np.average(X[y == k], axis=0, weights=alpha[y == k]) for k in (1, -1))
    return (first - second) * alpha.sum() / 2


# svm_decision


def _machine(rng: Generator, n: int, m: int) -> Arguments:
    X, y = two_classes(rng, n, 2, gap=2)
    sigma = rng.uniform(0.8, 2)
    alpha, b = fit_svm(gaussian_kernel(X, X, sigma), y, draws.not_one(rng))
    K_test = gaussian_kernel(rng.normal(0, 1.2, (m, 2)), X, sigma)
    return (K_test, alpha, y, b) if ((alpha == 0) | (alpha > 0.01)).all() else None


def one_test_point(rng: Generator) -> Arguments:
    return _machine(rng, int(rng.integers(5, 9)), 1)


def several_test_points(rng: Generator) -> Arguments:
    return _machine(rng, *draws.sizes(rng, (5, 8), (2, 9)))


def as_many_test_as_training_points(rng: Generator) -> Arguments:
    return _machine(rng, n := int(rng.integers(5, 7)), n)


decision = Exercise(
    svm_decision, 2, [one_test_point, several_test_points, as_many_test_as_training_points]
)


@decision.mistake(NO_LABELS)
def decision_without_labels(K_test: Matrix, alpha: Vector, y: Vector, b: float) -> Vector:
    return K_test @ alpha + b


@decision.mistake("These are the classes. Return the value itself, before its sign is taken.")
def only_the_sign(K_test: Matrix, alpha: Vector, y: Vector, b: float) -> Vector:
    return np.sign(svm_decision(K_test, alpha, y, b))


@decision.mistake("The offset is missing. It is added once to each test point's sum.")
def offset_left_out(K_test: Matrix, alpha: Vector, y: Vector, b: float) -> Vector:
    return svm_decision(K_test, alpha, y, 0)


@decision.alternative
def from_support_vectors(K_test: Matrix, alpha: Vector, y: Vector, b: float) -> list[float]:
    support = np.flatnonzero(alpha > 1e-3)
    return [b + sum(alpha[i] * y[i] * row[i] for i in support) for row in K_test]


# one_against_rest


def _scores(K_test: Matrix, alphas: Matrix, labels: Labels, offsets: Vector) -> Matrix:
    machines = enumerate(zip(alphas, offsets, strict=True))
    return np.transpose(
        [svm_decision(K_test, a, np.where(labels == k, 1, -1), b) for k, (a, b) in machines]
    )


def _machines(rng: Generator, c: int, unclaimed: bool = False) -> Arguments:
    _, means, covs = draws.gaussians(rng, c, 2)
    X, labels = draws.sample(rng, c + int(rng.integers(3, 7)), means, covs)
    sigma = rng.uniform(1, 2)
    alphas, offsets = fit_one_against_rest(gaussian_kernel(X, X, sigma), labels, rng.uniform(1, 4))
    K_test = gaussian_kernel(draws.sample(rng, 60, means, covs)[0], X, sigma)
    scores = np.sort(_scores(K_test, alphas, labels, offsets))
    usable = (scores[:, -1] - scores[:, -2] > 0.02) & ((scores[:, -1] < 0) | (not unclaimed))
    K_test = K_test[usable][: rng.integers(8, 15)]
    is_varied = len(K_test) > 4 and np.ptp(one_against_rest(K_test, alphas, labels, offsets))
    return (K_test, alphas, labels, offsets) if is_varied else None


def three_classes(rng: Generator) -> Arguments:
    return _machines(rng, 3)


def many_classes(rng: Generator) -> Arguments:
    return _machines(rng, int(rng.integers(4, 6)))


def points_that_no_machine_claims(rng: Generator) -> Arguments:
    return _machines(rng, int(rng.integers(3, 5)), unclaimed=True)


winner = Exercise(one_against_rest, 2, [three_classes, many_classes, points_that_no_machine_claims])


@winner.mistake("Compare the decision values, not their signs. Often no machine says yes, or two.")
def signs_compared(K_test: Matrix, alphas: Matrix, labels: Labels, offsets: Vector) -> Labels:
    return np.sign(_scores(K_test, alphas, labels, offsets)).argmax(axis=1)


@winner.mistake("For each machine, the other classes have the label -1. You give them 0.")
def rest_labelled_zero(K_test: Matrix, alphas: Matrix, labels: Labels, offsets: Vector) -> Labels:
    return (K_test @ (alphas.T * np.eye(len(alphas))[labels]) + offsets).argmax(axis=1)


@winner.mistake("The offsets are missing. Each machine has its own, so they change the winner.")
def offsets_left_out(K_test: Matrix, alphas: Matrix, labels: Labels, offsets: Vector) -> Labels:
    return one_against_rest(K_test, alphas, labels, 0 * offsets)


@winner.mistake("The last class never wins. Winner-take-all needs the values of all c machines.")
def last_machine_dropped(K_test: Matrix, alphas: Matrix, labels: Labels, offsets: Vector) -> Labels:
    return one_against_rest(K_test, alphas[:-1], labels, offsets[:-1])


@winner.alternative
def winner_by_search(K_test: Matrix, alphas: Matrix, labels: Labels, offsets: Vector) -> list[int]:
    def value(row: Vector, k: int) -> float:
        return 2 * (row * alphas[k])[labels == k].sum() - row @ alphas[k] + offsets[k]

    return [max(range(len(offsets)), key=partial(value, row)) for row in K_test]
