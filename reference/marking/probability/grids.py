"""Densities on a grid."""

import math

import numpy as np
from numpy.random import Generator
from scipy.integrate import cumulative_trapezoid

from grader import Arguments, Exercise
from reference.arrays import Matrix, Vector
from reference.marking import draws
from reference.probability import (
    conditional_density,
    distribution_function,
    marginal_densities,
    normalised_density,
)

NO_STEP = "A sum of densities is not yet an integral. Each grid point stands for a width of a step."


def _bumps(rng: Generator, modes: int) -> Vector:
    """Values that are 0 at both ends, so that a plain sum and the trapezoidal rule agree."""
    grid = np.linspace(0, 1, rng.integers(7, 16))
    centres = (np.arange(modes) + rng.uniform(0.3, 0.7, modes)) / modes
    shapes = np.exp(-(((grid[:, None] - centres) * modes / 0.3) ** 2))
    return np.pad(shapes @ rng.uniform(0.5, 4, modes), 1)


# normalised_density


def one_bump(rng: Generator) -> Arguments:
    return _bumps(rng, 1), draws.not_one(rng)


def several_bumps(rng: Generator) -> Arguments:
    return _bumps(rng, int(rng.integers(2, 4))), draws.not_one(rng)


def densities_above_one(rng: Generator) -> Arguments:
    return _bumps(rng, 1), rng.uniform(0.01, 0.06)


normalise = Exercise(normalised_density, 1, [one_bump, several_bumps, densities_above_one])


@normalise.mistake(NO_STEP)
def sums_to_one(values: Vector, step: float) -> Vector:
    return values / values.sum()


@normalise.mistake("The step is part of the integral, so it belongs in the denominator.")
def step_in_the_numerator(values: Vector, step: float) -> Vector:
    return values / values.sum() * step


@normalise.mistake("A density has the area 1, not the height 1. It may well exceed 1.")
def peak_of_one(values: Vector, step: float) -> Vector:
    return values / values.max()


@normalise.alternative
def normalised_by_trapezoids(values: Vector, step: float) -> Vector:
    values /= np.trapezoid(values, dx=step)
    return values


# distribution_function


def _with_area_one(values: Vector, step: float) -> Arguments:
    return values / np.trapezoid(values, dx=step), step


def a_bell_curve(rng: Generator) -> Arguments:
    return _with_area_one(_bumps(rng, 1), draws.not_one(rng))


def two_modes(rng: Generator) -> Arguments:
    return _with_area_one(_bumps(rng, 2), rng.uniform(0.05, 0.5))


def a_density_that_starts_above_zero(rng: Generator) -> Arguments:
    decay = np.exp(-np.linspace(0, rng.uniform(1, 4), rng.integers(4, 12)))
    return _with_area_one(decay, draws.not_one(rng))


def part_of_a_density(rng: Generator) -> Arguments:
    values, step = _bumps(rng, 1), draws.not_one(rng)
    return normalised_density(values, step)[2:-4], step


cumulate = Exercise(
    distribution_function,
    2,
    [a_bell_curve, two_modes, a_density_that_starts_above_zero, part_of_a_density],
)


@cumulate.mistake("The width of the intervals is missing: an area is a height times `step`.")
def heights_summed(density: Vector, step: float) -> Vector:
    return distribution_function(density, 1)


@cumulate.mistake(
    "You add rectangles. A trapezoid's height is the mean of the density at its two ends."
)
def rectangles(density: Vector, step: float) -> Vector:
    return np.cumsum(density) * step


@cumulate.mistake(
    "m grid points have m - 1 intervals. The value at the first point, 0, is missing."
)
def first_value_missing(density: Vector, step: float) -> Vector:
    return distribution_function(density, step)[1:]


@cumulate.alternative
def one_integral_per_point(density: Vector, step: float) -> list[float]:
    ends = range(len(density))
    return [(math.fsum(density[: i + 1]) - (density[0] + density[i]) / 2) * step for i in ends]


@cumulate.alternative
def cumulated_by_scipy(density: Vector, step: float) -> Vector:
    return cumulative_trapezoid(density, dx=step, initial=0)


# marginal_densities


def _joint(rng: Generator, m: int, k: int, equal_steps: bool) -> tuple[Matrix, float, float]:
    """A dependent joint that is 0 all along its edge."""
    step_x, step_y = rng.permutation([rng.uniform(0.2, 0.7), rng.uniform(1.3, 2)]).tolist()
    step_y = step_x if equal_steps else step_y
    values = np.pad(rng.uniform(0.3, 2, (m, k)) ** 2, 1)
    return values / (values.sum() * step_x * step_y), step_x, step_y


def a_square_grid(rng: Generator) -> Arguments:
    m = int(rng.integers(2, 5))
    return _joint(rng, m, m, equal_steps=True)


def an_oblong_grid(rng: Generator) -> Arguments:
    m, k = draws.sizes(rng, (2, 5), (2, 5))
    return _joint(rng, m, k, equal_steps=True)


def unequal_steps(rng: Generator) -> Arguments:
    m, k = draws.sizes(rng, (2, 6), (2, 6))
    return _joint(rng, m, k, equal_steps=False)


marginals = Exercise(marginal_densities, 2, [a_square_grid, an_oblong_grid, unequal_steps])


@marginals.mistake("The axes are swapped. For p(x), y is integrated out, and y runs along a row.")
def wrong_axis(joint: Matrix, step_x: float, step_y: float) -> tuple[Vector, Vector]:
    return joint.sum(axis=0) * step_y, joint.sum(axis=1) * step_x


@marginals.mistake(NO_STEP)
def marginals_without_steps(joint: Matrix, step_x: float, step_y: float) -> tuple[Vector, Vector]:
    return marginal_densities(joint, 1, 1)


@marginals.mistake(
    "Each sum needs the step of the variable that it removes, not of the one it keeps."
)
def steps_swapped(joint: Matrix, step_x: float, step_y: float) -> tuple[Vector, Vector]:
    return marginal_densities(joint, step_y, step_x)


@marginals.alternative
def marginals_cell_by_cell(joint: Matrix, step_x: float, step_y: float) -> tuple[Vector, Vector]:
    of_x, of_y = map(np.zeros, joint.shape)
    for i, j in np.ndindex(joint.shape):
        of_x[i] += joint[i, j] * step_y
        of_y[j] += joint[i, j] * step_x
    return of_x, of_y


@marginals.alternative
def marginals_by_trapezoids(joint: Matrix, step_x: float, step_y: float) -> list[object]:
    return [
        [np.trapezoid(row, dx=step_y) for row in joint],
        [np.trapezoid(column, dx=step_x) for column in joint.T],
    ]


# conditional_density


def _with_a_row(rng: Generator, m: int, k: int, rarity: float = 1) -> Arguments:
    joint, step_x, step_y = _joint(rng, m, k, equal_steps=False)
    i = int(rng.integers(1, m + 1))
    joint[i] *= rarity
    return joint / (joint.sum() * step_x * step_y), i, step_y


def as_many_x_as_y(rng: Generator) -> Arguments:
    m = int(rng.integers(2, 5))
    return _with_a_row(rng, m, m)


def other_numbers_of_x_and_y(rng: Generator) -> Arguments:
    m, k = draws.sizes(rng, (2, 6), (2, 6))
    return _with_a_row(rng, m, k)


def an_unlikely_x(rng: Generator) -> Arguments:
    m, k = draws.sizes(rng, (2, 4), (2, 6))
    return _with_a_row(rng, m, k, rarity=0.05)


condition = Exercise(
    conditional_density, 2, [as_many_x_as_y, other_numbers_of_x_and_y, an_unlikely_x]
)


@condition.mistake(
    "This is a slice of the joint, whose area is p(x). A conditional has the area 1."
)
def slice_not_normalised(joint: Matrix, i: int, step_y: float) -> Vector:
    return joint[i]


@condition.mistake(NO_STEP)
def conditional_without_step(joint: Matrix, i: int, step_y: float) -> Vector:
    return conditional_density(joint, i, 1)


@condition.mistake("You hold y fixed. It is x that is given, and each x has a row of the joint.")
def column_not_row(joint: Matrix, i: int, step_y: float) -> Vector:
    return joint[:, i] / (joint[:, i].sum() * step_y)


@condition.alternative
def all_conditionals_first(joint: Matrix, i: int, step_y: float) -> Vector:
    return (joint / (np.trapezoid(joint, dx=step_y)[:, None] + 1e-8))[i]
