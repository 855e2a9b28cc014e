"""The Bayes error and its bound."""

import math

import numpy as np
from numpy.random import Generator

from grader import Arguments, Exercise
from reference.arrays import Matrix, Vector
from reference.bayes import bayes_error, bhattacharyya_bound, posterior
from reference.marking import draws


def _on_a_grid(rng: Generator, c: int, modes: int = 1, priors: Vector | None = None) -> Arguments:
    """Densities that vanish at both ends, so that every rule of integration gives the same."""
    grid, step = np.linspace(-12, 12, rng.integers(40, 80), retstep=True)
    z = (grid[:, None, None] - rng.uniform(-2.5, 2.5, (c, modes))) / rng.uniform(
        0.8, 1.6, (c, modes)
    )
    densities = np.exp(-(z**2) / 2).sum(axis=2)
    step *= rng.uniform(0.2, 1)
    priors = draws.distribution(rng, c) if priors is None else priors
    return densities / (densities.sum(axis=0) * step), priors, step


def two_gaussians(rng: Generator) -> Arguments:
    return _on_a_grid(rng, 2)


def classes_with_two_modes(rng: Generator) -> Arguments:
    return _on_a_grid(rng, 2, modes=2)


def more_than_two_classes(rng: Generator) -> Arguments:
    return _on_a_grid(rng, int(rng.integers(3, 6)))


def balanced_classes(rng: Generator) -> Arguments:
    return _on_a_grid(rng, 2, priors=np.array([0.5, 0.5]))


NO_STEP = "A sum of densities is not yet an integral. Each grid point stands for a width of `step`."

error = Exercise(bayes_error, 2, [two_gaussians, classes_with_two_modes, more_than_two_classes])


@error.mistake(NO_STEP)
def step_left_out(densities: Matrix, priors: Vector, step: float) -> float:
    return bayes_error(densities, priors, 1)


@error.mistake("The minimum is the error only for two classes. All but the winner are errors.")
def smallest_class_only(densities: Matrix, priors: Vector, step: float) -> float:
    return (densities * priors).min(axis=1).sum() * step


@error.mistake("Errors count by how often x occurs: weight each point's error by p(x).")
def evidence_left_out(densities: Matrix, priors: Vector, step: float) -> float:
    return (1 - posterior(np.log(densities), priors).max(axis=1)).sum() * step


@error.mistake("This is the accuracy of the best classifier, not its error.")
def accuracy_not_error(densities: Matrix, priors: Vector, step: float) -> float:
    return 1 - bayes_error(densities, priors, step)


@error.alternative
def error_by_regions(densities: Matrix, priors: Vector, step: float) -> float:
    decisions = (densities * priors).argmax(axis=1)
    hits = [np.trapezoid(densities[:, k] * (decisions == k), dx=step) for k in range(len(priors))]
    return 1 - priors @ hits


bound = Exercise(bhattacharyya_bound, 1, [balanced_classes, two_gaussians, classes_with_two_modes])


@bound.mistake(NO_STEP)
def bound_without_step(densities: Matrix, priors: Vector, step: float) -> float:
    return bhattacharyya_bound(densities, priors, 1)


@bound.mistake(
    "This is the overlap of the two densities. The priors belong under the root as well."
)
def bound_without_priors(densities: Matrix, priors: Vector, step: float) -> float:
    return np.sqrt(densities.prod(axis=1)).sum() * step


@bound.alternative
def bound_from_hellinger_distance(densities: Matrix, priors: Vector, step: float) -> float:
    squared = np.trapezoid(np.diff(np.sqrt(densities))[:, 0] ** 2, dx=step)
    return math.sqrt(priors[0] * priors[1]) * (1 - squared / 2)
