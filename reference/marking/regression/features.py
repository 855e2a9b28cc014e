"""Feature maps."""

import cmath

import numpy as np
from numpy.random import Generator

from grader import Arguments, Exercise
from reference.arrays import Matrix, Vector
from reference.marking import draws
from reference.regression import power_features, wave_features

# power_features


def a_straight_line(rng: Generator) -> Arguments:
    return rng.uniform(-2, 3, rng.integers(2, 7)), 1


def low_degrees(rng: Generator) -> Arguments:
    n, degree = draws.sizes(rng, (1, 7), (2, 3))
    return rng.uniform(-2, 3, n), degree


def high_degrees(rng: Generator) -> Arguments:
    return rng.uniform(-1.5, 2, rng.integers(2, 6)), int(rng.integers(4, 9))


powers = Exercise(power_features, 1, [a_straight_line, low_degrees, high_degrees])


@powers.mistake("Leave out the column of ones. The fitting functions have an offset of their own.")
def with_a_constant(x: Vector, degree: int) -> Matrix:
    return np.vander(x, degree + 1, increasing=True)


@powers.mistake("Your powers run from 0 to degree - 1. They should run from 1 to degree.")
def counted_from_zero(x: Vector, degree: int) -> Matrix:
    return np.vander(x, degree, increasing=True)


@powers.mistake("The columns are in reverse order. The lowest power comes first.")
def highest_power_first(x: Vector, degree: int) -> Matrix:
    return power_features(x, degree)[:, ::-1]


@powers.alternative
def by_running_products(x: Vector, degree: int) -> Matrix:
    return np.cumprod([x] * degree, axis=0).T


# wave_features


def one_wave(rng: Generator) -> Arguments:
    return rng.uniform(0, 3, rng.integers(3, 7)), 1, draws.not_one(rng)


def several_waves(rng: Generator) -> Arguments:
    period = rng.uniform(2, 12)
    return rng.uniform(0, period, rng.integers(1, 6)), int(rng.integers(2, 5)), period


def inputs_beyond_one_period(rng: Generator) -> Arguments:
    return rng.uniform(-4, 4, rng.integers(2, 6)), int(rng.integers(2, 4)), rng.uniform(1.3, 2.5)


waves = Exercise(wave_features, 1, [one_wave, several_waves, inputs_beyond_one_period])


@waves.mistake("Your features do not repeat after `period`. A full turn is an angle of 2π.")
def two_pi_left_out(x: Vector, n_waves: int, period: float) -> Matrix:
    return wave_features(x, n_waves, 2 * np.pi * period)


@waves.mistake("k starts at 1. With k = 0, you get one constant column and one of zeros.")
def waves_from_zero(x: Vector, n_waves: int, period: float) -> Matrix:
    angles = 2 * np.pi * np.outer(x, np.arange(n_waves)) / period
    return np.hstack([np.cos(angles), np.sin(angles)])


@waves.mistake("The columns are right, but not their order: all cosines first, then all sines.")
def interleaved(x: Vector, n_waves: int, period: float) -> Matrix:
    return np.stack(np.hsplit(wave_features(x, n_waves, period), 2), axis=2).reshape(len(x), -1)


@waves.alternative
def by_complex_powers(x: Vector, n_waves: int, period: float) -> list[list[float]]:
    turns = [[cmath.exp(2j * cmath.pi * t / period) ** (k + 1) for k in range(n_waves)] for t in x]
    return [[z.real for z in row] + [z.imag for z in row] for row in turns]
