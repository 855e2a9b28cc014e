"""The extension on influence functions."""

import numpy as np
from numpy.random import Generator
from scipy.special import expit

from grader import Arguments, Exercise
from reference.arrays import Matrix, Vector
from reference.explanation import logistic_influence
from reference.marking import draws
from reference.marking.explanation import models


def _hessian(X: Matrix, shares: Vector, w: Vector, lam: float) -> Matrix:
    return X.T * (shares * expit(X @ w) * expit(-X @ w)) @ X + lam * np.eye(len(w))


def _trained(X: Matrix, y: Vector, shares: Vector, w: Vector, lam: float, n_steps: int) -> Vector:
    """Newton's method, where each point's loss counts by its share."""
    for _ in range(n_steps):
        slope = X.T @ (shares * (expit(X @ w) - y)) + lam * w
        w = w - np.linalg.solve(_hessian(X, shares, w, lam), slope)
    return w


def _problem(rng: Generator, d: int, lam: float, y_test: int) -> Arguments:
    n = int(rng.integers(7, 13))
    X = rng.normal(0.3, 1, (n, d))
    y = (rng.random(n) < expit(X @ models.point(rng, d))).astype(int)
    w = _trained(X, y, np.full(n, 1 / n), np.zeros(d), lam, 12)
    return X, y, w, lam, models.point(rng, d), y_test


def one_feature(rng: Generator) -> Arguments:
    return _problem(rng, 1, draws.not_one(rng), int(rng.integers(2)))


def a_test_point_of_class_one(rng: Generator) -> Arguments:
    return _problem(rng, int(rng.integers(2, 5)), rng.uniform(0.05, 0.4), 1)


def a_test_point_of_class_zero(rng: Generator) -> Arguments:
    return _problem(rng, int(rng.integers(2, 5)), rng.uniform(0.05, 0.4), 0)


influence = Exercise(
    logistic_influence,
    3,
    [one_feature, a_test_point_of_class_one, a_test_point_of_class_zero],
    extension=True,
)


def _through(H: Matrix, X: Matrix, y: Vector, w: Vector, x: Vector, label: int) -> Vector:
    return (y - expit(X @ w)) * (X @ np.linalg.solve(H, (expit(x @ w) - label) * x))


@influence.mistake("The sign is reversed. More weight on a helpful point lowers the test loss.")
def sign_reversed(X: Matrix, y: Vector, w: Vector, lam: float, x: Vector, label: int) -> Vector:
    return -logistic_influence(X, y, w, lam, x, label)


@influence.mistake("The Hessian is that of the whole objective, so the penalty adds to it.")
def penalty_left_out(X: Matrix, y: Vector, w: Vector, lam: float, x: Vector, label: int) -> Vector:
    return _through(_hessian(X, np.full(len(X), 1 / len(X)), w, 0), X, y, w, x, label)


@influence.mistake("The objective holds the mean of the losses. Your Hessian holds their sum.")
def losses_summed(X: Matrix, y: Vector, w: Vector, lam: float, x: Vector, label: int) -> Vector:
    return _through(_hessian(X, np.ones(len(X)), w, lam), X, y, w, x, label)


@influence.mistake("You compare the gradients directly. The inverse Hessian belongs between them.")
def no_hessian(X: Matrix, y: Vector, w: Vector, lam: float, x: Vector, label: int) -> Vector:
    return _through(np.eye(len(w)), X, y, w, x, label)


@influence.alternative
def by_retraining(X: Matrix, y: Vector, w: Vector, lam: float, x: Vector, label: int) -> Vector:
    def loss(shares: Vector) -> float:
        score = x @ _trained(X, y, shares, w, lam, 2)
        return np.logaddexp(0, score) - label * score

    nudges = 1e-5 * np.eye(len(X))
    return np.array([loss(1 / len(X) + e) - loss(1 / len(X) - e) for e in nudges]) / 2e-5
