"""Least squares and ridge regression."""

import numpy as np
from numpy.random import Generator

from grader import Arguments, Exercise
from reference.arrays import Matrix, Vector
from reference.marking import draws
from reference.marking.regression.samples import noisy_targets
from reference.regression import least_squares_fit, ridge_fit

Line = tuple[Vector, float]

MEAN_OFFSET = (
    "w is right, but b is the offset for centred inputs. The fit has to pass through the mean of X "
    "and the mean of y."
)


def _spread_out(rng: Generator, n: int, d: int) -> Arguments:
    X, y = noisy_targets(rng, n, d)
    return (X, y) if np.linalg.svdvals(X - X.mean(axis=0))[-1] > 0.7 else None


# least_squares_fit


def one_feature(rng: Generator) -> Arguments:
    return _spread_out(rng, int(rng.integers(4, 9)), 1)


def several_features(rng: Generator) -> Arguments:
    return _spread_out(rng, int(rng.integers(7, 12)), int(rng.integers(2, 5)))


def just_enough_points(rng: Generator) -> Arguments:
    d = int(rng.integers(1, 4))
    return _spread_out(rng, d + 1, d)


squares = Exercise(least_squares_fit, 2, [one_feature, several_features, just_enough_points])


@squares.mistake("Your fit passes through the origin. The offset b has to be fitted along with w.")
def through_the_origin(X: Matrix, y: Vector) -> Line:
    return np.linalg.lstsq(X, y)[0], 0


@squares.mistake(MEAN_OFFSET)
def offset_is_the_mean(X: Matrix, y: Vector) -> Line:
    return least_squares_fit(X, y)[0], y.mean()


@squares.mistake("You fit w first and b afterwards. That works only if X has been centred.")
def offset_fitted_afterwards(X: Matrix, y: Vector) -> Line:
    w = np.linalg.lstsq(X, y)[0]
    return w, (y - X @ w).mean()


@squares.alternative
def by_normal_equations(X: Matrix, y: Vector) -> Line:
    A = np.column_stack([X, np.ones(len(X))])
    solution = np.linalg.inv(A.T @ A + 1e-9 * np.eye(A.shape[1])) @ A.T @ y
    return solution[:-1], solution[-1]


# ridge_fit


def a_single_feature(rng: Generator) -> Arguments:
    return *noisy_targets(rng, int(rng.integers(4, 9)), 1), draws.not_one(rng)


def correlated_features(rng: Generator) -> Arguments:
    n, d = draws.sizes(rng, (6, 11), (2, 4))
    return *noisy_targets(rng, n, d), draws.not_one(rng, high=8)


def more_features_than_points(rng: Generator) -> Arguments:
    n, d = draws.sizes(rng, (3, 4), (5, 7))
    return *noisy_targets(rng, n, d), draws.not_one(rng)


ridge = Exercise(ridge_fit, 3, [a_single_feature, correlated_features, more_features_than_points])


@ridge.mistake("You shrink the offset as well. The penalty is on w alone.")
def offset_penalised(X: Matrix, y: Vector, lam: float) -> Line:
    A = np.column_stack([X, np.ones(len(X))])
    solution = np.linalg.solve(A.T @ A + lam * np.eye(A.shape[1]), A.T @ y)
    return solution[:-1], solution[-1]


@ridge.mistake("Your penalty is n times too strong. The squared errors are summed, not averaged.")
def penalty_times_n(X: Matrix, y: Vector, lam: float) -> Line:
    return ridge_fit(X, y, lam * len(y))


@ridge.mistake(MEAN_OFFSET)
def ridge_offset_is_the_mean(X: Matrix, y: Vector, lam: float) -> Line:
    return ridge_fit(X, y, lam)[0], y.mean()


@ridge.mistake("You add lam to every entry of the matrix. It belongs on the diagonal only.")
def penalty_everywhere(X: Matrix, y: Vector, lam: float) -> Line:
    centred = X - X.mean(axis=0)
    w = np.linalg.lstsq(centred.T @ centred + lam, centred.T @ y)[0]
    return w, (y - X @ w).mean()


@ridge.alternative
def by_extra_rows(X: Matrix, y: Vector, lam: float) -> Line:
    n, d = X.shape
    A = np.block([[X, np.ones((n, 1))], [np.sqrt(lam) * np.eye(d), np.zeros((d, 1))]])
    solution = np.linalg.pinv(A) @ np.r_[y, np.zeros(d)]
    return solution[:-1], solution[-1]
