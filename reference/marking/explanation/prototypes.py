"""Activation maximisation."""

import numpy as np
from numpy.random import Generator

from grader import Arguments, Exercise
from reference.arrays import Matrix, Vector
from reference.explanation import Gradient, linear_prototype, maximise_activation
from reference.marking import draws
from reference.marking.explanation import models

# maximise_activation


def _ascent(rng: Generator, gradient: Gradient, d: int) -> Arguments:
    """Too few steps to converge, so that each of them shows."""
    lam, step_size = draws.not_one(rng, high=1.8), rng.uniform(0.03, 0.12)
    return gradient, models.point(rng, d), lam, step_size, int(rng.integers(2, 9))


def linear_models(rng: Generator) -> Arguments:
    return _ascent(rng, models.linear(rng, d := int(rng.integers(1, 5)))[1], d)


def saturating_models(rng: Generator) -> Arguments:
    return _ascent(rng, models.saturating(rng, d := int(rng.integers(2, 6)))[1], d)


def maxima_of_linear_scores(rng: Generator) -> Arguments:
    return _ascent(rng, models.kinked(rng, d := int(rng.integers(2, 5)))[1], d)


ascent = Exercise(
    maximise_activation, 2, [linear_models, saturating_models, maxima_of_linear_scores]
)


@ascent.mistake("You descend, as in training. To maximise, step along the gradient.")
def descent(gradient: Gradient, x: Vector, lam: float, step: float, n: int) -> Vector:
    for _ in range(n):
        x = x - step * (gradient(x) - 2 * lam * x)
    return x


@ascent.mistake("The penalty is half as strong as it should be. Differentiate λ‖x‖² once more.")
def factor_two_missing(gradient: Gradient, x: Vector, lam: float, step: float, n: int) -> Vector:
    return maximise_activation(gradient, x, lam / 2, step, n)


@ascent.mistake("The penalty has no effect. `gradient` belongs to f alone.")
def no_penalty(gradient: Gradient, x: Vector, lam: float, step: float, n: int) -> Vector:
    return maximise_activation(gradient, x, 0, step, n)


@ascent.mistake("Your penalty pushes x away from the origin. It should pull x towards it.")
def penalty_added(gradient: Gradient, x: Vector, lam: float, step: float, n: int) -> Vector:
    for _ in range(n):
        x = x + step * (gradient(x) + 2 * lam * x)
    return x


@ascent.mistake("You evaluate the gradient only at the start. It changes as x moves.")
def stale_gradient(gradient: Gradient, x: Vector, lam: float, step: float, n: int) -> Vector:
    return maximise_activation(lambda _: gradient(x), x, lam, step, n)


@ascent.alternative
def shrink_and_push(gradient: Gradient, x: Vector, lam: float, step: float, n: int) -> Vector:
    while n > 0:
        push = gradient(x)
        push *= step
        x *= 1 - 2 * lam * step
        x += push
        n -= 1
    return x


# linear_prototype


def centred_round_data(rng: Generator) -> Arguments:
    d = int(rng.integers(2, 5))
    return models.point(rng, d), np.zeros(d), draws.not_one(rng) * np.eye(d), draws.not_one(rng)


def one_feature(rng: Generator) -> Arguments:
    return models.point(rng, 1), models.point(rng, 1), draws.covariance(rng, 1), draws.not_one(rng)


def correlated_features(rng: Generator) -> Arguments:
    d = int(rng.integers(2, 6))
    return models.point(rng, d), models.point(rng, d), draws.covariance(rng, d), draws.not_one(rng)


prototype = Exercise(linear_prototype, 1, [centred_round_data, one_feature, correlated_features])


@prototype.mistake("x should move furthest where the data varies most. Solving for x undoes Σ⁻¹.")
def covariance_inverted(w: Vector, mean: Vector, cov: Matrix, lam: float) -> Vector:
    return mean + np.linalg.solve(cov, w) / lam


@prototype.mistake("The 1/2 in the Gaussian's exponent cancels the 2 from the square's derivative.")
def halved(w: Vector, mean: Vector, cov: Matrix, lam: float) -> Vector:
    return linear_prototype(w, mean, cov, 2 * lam)


@prototype.mistake("The mean has no effect. With w = 0, the prototype should be the likeliest x.")
def mean_left_out(w: Vector, mean: Vector, cov: Matrix, lam: float) -> Vector:
    return cov @ w / lam


@prototype.mistake("A larger λ should keep the prototype closer to the mean. Yours moves away.")
def times_lambda(w: Vector, mean: Vector, cov: Matrix, lam: float) -> Vector:
    return linear_prototype(w, mean, cov, 1 / lam)


@prototype.alternative
def prototype_by_newton(w: Vector, mean: Vector, cov: Matrix, lam: float) -> Vector:
    curvature = lam * np.linalg.inv(cov + 1e-8 * np.eye(len(w)))
    return np.linalg.solve(curvature, w + curvature @ mean)
