"""The relevance vector machine."""

import numpy as np
from numpy.random import Generator

from grader import Arguments, Exercise
from reference.arrays import Matrix, Vector
from reference.kernels import gaussian_kernel
from reference.marking import draws
from reference.marking.svm.problems import noisy_curve
from reference.svm import rvm_posterior, rvm_update

Gaussian = tuple[Vector, Matrix]
Update = tuple[Vector, float]


def _model(rng: Generator, n: int, m: int) -> tuple[Matrix, Vector, Vector, float]:
    X, y = noisy_curve(rng, n)
    Phi = gaussian_kernel(X, X[:m], rng.uniform(0.7, 1.3))
    return Phi, y, np.exp(rng.uniform(-2, 1.5, m)), draws.not_one(rng)


# rvm_posterior


def one_basis_function(rng: Generator) -> Arguments:
    return _model(rng, int(rng.integers(3, 8)), 1)


def a_few_basis_functions(rng: Generator) -> Arguments:
    return _model(rng, int(rng.integers(5, 9)), int(rng.integers(2, 5)))


def a_basis_function_on_every_point(rng: Generator) -> Arguments:
    return _model(rng, n := int(rng.integers(3, 7)), n)


belief = Exercise(
    rvm_posterior,
    2,
    [one_basis_function, a_few_basis_functions, a_basis_function_on_every_point],
    extension=True,
)


@belief.mistake("`precisions` are inverse variances already. You have inverted them again.")
def precisions_inverted(Phi: Matrix, y: Vector, precisions: Vector, noise_var: float) -> Gaussian:
    return rvm_posterior(Phi, y, 1 / precisions, noise_var)


@belief.mistake("`noise_var` is σ² already. You have squared it again.")
def variance_squared(Phi: Matrix, y: Vector, precisions: Vector, noise_var: float) -> Gaussian:
    return rvm_posterior(Phi, y, precisions, noise_var**2)


@belief.mistake("The covariance is right. The mean also has to be divided by the noise variance.")
def mean_not_scaled(Phi: Matrix, y: Vector, precisions: Vector, noise_var: float) -> Gaussian:
    return rvm_posterior(Phi, y * noise_var, precisions, noise_var)


@belief.alternative
def by_conditioning(Phi: Matrix, y: Vector, precisions: Vector, noise_var: float) -> Gaussian:
    prior = np.diag(1 / precisions)
    gain = prior @ Phi.T @ np.linalg.inv(Phi @ prior @ Phi.T + noise_var * np.eye(len(y)))
    return gain @ y, prior - gain @ Phi @ prior


# rvm_update


def _after_posterior(rng: Generator, n: int, m: int) -> Arguments:
    Phi, y, precisions, noise_var = _model(rng, n, m)
    mean, cov = rvm_posterior(Phi, y, precisions, noise_var)
    return (Phi, y, precisions, mean, cov) if np.abs(mean).min() > 0.15 else None


def one_weight(rng: Generator) -> Arguments:
    return _after_posterior(rng, int(rng.integers(3, 8)), 1)


def a_few_weights(rng: Generator) -> Arguments:
    return _after_posterior(rng, int(rng.integers(5, 9)), int(rng.integers(2, 5)))


def a_weight_for_every_point(rng: Generator) -> Arguments:
    return _after_posterior(rng, n := int(rng.integers(3, 7)), n)


update = Exercise(
    rvm_update, 2, [one_weight, a_few_weights, a_weight_for_every_point], extension=True
)


@update.mistake("The fit has used up some degrees of freedom. Take the sum of the γ from n.")
def divided_by_n(Phi: Matrix, y: Vector, precisions: Vector, mean: Vector, cov: Matrix) -> Update:
    return rvm_update(Phi, y, precisions, mean, cov)[0], ((y - Phi @ mean) ** 2).mean()


@update.mistake("This is EM's update. It has the same fixed points, but is not the one asked for.")
def em_update(Phi: Matrix, y: Vector, precisions: Vector, mean: Vector, cov: Matrix) -> Update:
    return 1 / (mean**2 + np.diag(cov)), rvm_update(Phi, y, precisions, mean, cov)[1]


@update.mistake("A precision is an inverse squared weight. You divide by the mean, not its square.")
def not_squared(Phi: Matrix, y: Vector, precisions: Vector, mean: Vector, cov: Matrix) -> Update:
    new, noise_var = rvm_update(Phi, y, precisions, mean, cov)
    return new * mean, noise_var


@update.alternative
def from_traces(Phi: Matrix, y: Vector, precisions: Vector, mean: Vector, cov: Matrix) -> Update:
    influence = cov @ (np.linalg.inv(cov) - np.diag(precisions))
    squares = sum((target - row @ mean) ** 2 for row, target in zip(Phi, y, strict=True))
    return influence.diagonal() / mean / mean, squares / (len(y) - np.trace(influence))
