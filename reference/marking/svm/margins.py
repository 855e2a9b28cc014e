"""The primal problem."""

import math

import numpy as np
from numpy.random import Generator

from grader import Arguments, Exercise
from reference.arrays import Matrix, Vector
from reference.marking import draws
from reference.marking.svm.problems import two_classes
from reference.svm import geometric_margin, soft_margin_objective


def _hyperplane(rng: Generator, d: int, gap: float) -> tuple[Matrix, Vector, Vector, float]:
    """Two classes, and a hyperplane that runs between their means."""
    X, y = two_classes(rng, int(rng.integers(5, 10)), d, gap)
    first, second = X[y == 1].mean(axis=0), X[y == -1].mean(axis=0)
    w = (first - second) / np.linalg.norm(first - second) * draws.not_one(rng)
    return X, y, w, -w @ (first + second) / 2


# geometric_margin


def a_single_feature(rng: Generator) -> Arguments:
    return _hyperplane(rng, 1, gap=3)


def a_separating_hyperplane(rng: Generator) -> Arguments:
    plane = _hyperplane(rng, int(rng.integers(2, 5)), gap=4)
    return plane if geometric_margin(*plane) > 0.1 else None


def misclassified_points(rng: Generator) -> Arguments:
    plane = _hyperplane(rng, int(rng.integers(2, 5)), gap=0.5)
    return plane if geometric_margin(*plane) < -0.1 else None


margin = Exercise(
    geometric_margin, 1, [a_single_feature, a_separating_hyperplane, misclassified_points]
)


@margin.mistake("This grows when w and b are scaled, although the plane stays. Divide by |w|.")
def functional_margin(X: Matrix, y: Vector, w: Vector, b: float) -> float:
    return (y * (X @ w + b)).min()


@margin.mistake("A point on the wrong side has a negative distance. Its label supplies the sign.")
def unsigned_distance(X: Matrix, y: Vector, w: Vector, b: float) -> float:
    return np.abs(X @ w + b).min() / np.linalg.norm(w)


@margin.mistake("1 / |w| is the margin only if the nearest point has y f(x) = 1. Measure it.")
def canonical_scale_assumed(X: Matrix, y: Vector, w: Vector, b: float) -> float:
    return float(1 / np.linalg.norm(w))


@margin.alternative
def margin_by_projection(X: Matrix, y: Vector, w: Vector, b: float) -> float:
    feet = X - np.outer(X @ w + b, w) / (w @ w)
    sides = np.sign((X - feet) @ w) * y
    return min(side * math.dist(x, foot) for x, foot, side in zip(X, feet, sides, strict=True))


# soft_margin_objective


def no_slack_needed(rng: Generator) -> Arguments:
    X, y, w, b = _hyperplane(rng, int(rng.integers(1, 5)), gap=5)
    return (X, y, w, b, draws.not_one(rng)) if (y * (X @ w + b)).min() > 1.05 else None


def points_inside_the_margin(rng: Generator) -> Arguments:
    X, y, w, b = _hyperplane(rng, int(rng.integers(1, 5)), gap=3)
    return (X, y, w, b, draws.not_one(rng)) if 0 < (y * (X @ w + b)).min() < 0.8 else None


def points_on_the_wrong_side(rng: Generator) -> Arguments:
    plane = misclassified_points(rng)
    return plane and (*plane, draws.not_one(rng))


primal = Exercise(
    soft_margin_objective, 2, [no_slack_needed, points_inside_the_margin, points_on_the_wrong_side]
)


@primal.mistake("Points beyond the margin lower your objective. A slack is never negative.")
def negative_slacks(X: Matrix, y: Vector, w: Vector, b: float, C: float) -> float:
    return w @ w / 2 + C * (1 - y * (X @ w + b)).sum()


@primal.mistake("The slacks are summed, not averaged.")
def mean_slack(X: Matrix, y: Vector, w: Vector, b: float, C: float) -> float:
    return soft_margin_objective(X, y, w, b, C / len(y))


@primal.mistake("A point needs slack as soon as it enters the margin, even on the right side.")
def only_errors_pay(X: Matrix, y: Vector, w: Vector, b: float, C: float) -> float:
    return w @ w / 2 + C * np.maximum(0, -y * (X @ w + b)).sum()


@primal.mistake("The first term is half of the squared norm of w. Yours is not squared.")
def norm_not_squared(X: Matrix, y: Vector, w: Vector, b: float, C: float) -> float:
    return soft_margin_objective(X, y, w, b, C) + (np.linalg.norm(w) - w @ w) / 2


@primal.alternative
def objective_point_by_point(X: Matrix, y: Vector, w: Vector, b: float, C: float) -> float:
    total = math.hypot(*w) ** 2 / 2
    for x, label in zip(X, y, strict=True):
        if label * (x @ w + b) < 1:
            total += C * abs(label - x @ w - b)
    return total
