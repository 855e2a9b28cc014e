"""Extensions that average gradients."""

from itertools import pairwise

import numpy as np
from numpy.random import Generator

from grader import Arguments, Exercise
from reference.arrays import Matrix, Vector
from reference.explanation import Gradient, expected_gradients, integrated_gradients, smoothgrad
from reference.marking import draws
from reference.marking.explanation import models

SUMMED = "You add the terms up. Take their mean."
NO_DISTANCE = "This is only the mean gradient. Each feature's is multiplied by how far it moved."

# integrated_gradients


def a_single_step(rng: Generator) -> Arguments:
    d = int(rng.integers(2, 5))
    return models.curved(rng, d)[1], models.point(rng, d), rng.normal(size=d), 1


def a_zero_baseline(rng: Generator) -> Arguments:
    d, n_steps = draws.sizes(rng, (2, 5), (2, 8))
    return models.saturating(rng, d)[1], models.point(rng, d), np.zeros(d), n_steps


def other_baselines(rng: Generator) -> Arguments:
    d, n_steps = draws.sizes(rng, (1, 5), (2, 8))
    return models.saturating(rng, d)[1], models.point(rng, d), rng.normal(size=d), n_steps


integrated = Exercise(
    integrated_gradients, 2, [a_single_step, a_zero_baseline, other_baselines], extension=True
)


def _mean_gradient(gradient: Gradient, x: Vector, baseline: Vector, fractions: Vector) -> Vector:
    return np.mean([gradient((1 - t) * baseline + t * x) for t in fractions], axis=0)


MIDPOINTS = "You take the gradient at the ends of the pieces. The docstring asks for their middles."


@integrated.mistake(MIDPOINTS)
def right_ends(gradient: Gradient, x: Vector, baseline: Vector, n: int) -> Vector:
    return (x - baseline) * _mean_gradient(gradient, x, baseline, np.arange(1, n + 1) / n)


@integrated.mistake(MIDPOINTS)
def left_ends(gradient: Gradient, x: Vector, baseline: Vector, n: int) -> Vector:
    return (x - baseline) * _mean_gradient(gradient, x, baseline, np.arange(n) / n)


@integrated.mistake(MIDPOINTS)
def both_ends(gradient: Gradient, x: Vector, baseline: Vector, n: int) -> Vector:
    return (x - baseline) * _mean_gradient(gradient, x, baseline, np.linspace(0, 1, n))


@integrated.mistake(NO_DISTANCE)
def distance_left_out(gradient: Gradient, x: Vector, baseline: Vector, n: int) -> Vector:
    return integrated_gradients(gradient, x, baseline, n) / (x - baseline)


@integrated.mistake(SUMMED)
def steps_summed(gradient: Gradient, x: Vector, baseline: Vector, n: int) -> Vector:
    return n * integrated_gradients(gradient, x, baseline, n)


@integrated.alternative
def piece_by_piece(gradient: Gradient, x: Vector, baseline: Vector, n: int) -> Vector:
    ends = np.linspace(baseline, x, n + 1)
    return np.sum([gradient((a + b) / 2) * (b - a) for a, b in pairwise(ends)], axis=0)


# expected_gradients


def _paths(rng: Generator, gradient: Gradient, m: int, d: int) -> Arguments:
    return gradient, models.point(rng, d), rng.normal(size=(m, d)), rng.uniform(0.05, 0.95, m)


def a_single_baseline(rng: Generator) -> Arguments:
    return _paths(rng, models.curved(rng, d := int(rng.integers(2, 5)))[1], 1, d)


def quadratic_models(rng: Generator) -> Arguments:
    m, d = draws.sizes(rng, (2, 7), (2, 5))
    return _paths(rng, models.curved(rng, d)[1], m, d)


def saturating_models(rng: Generator) -> Arguments:
    m, d = draws.sizes(rng, (2, 7), (2, 5))
    return _paths(rng, models.saturating(rng, d)[1], m, d)


expected = Exercise(
    expected_gradients, 1, [a_single_baseline, quadratic_models, saturating_models], extension=True
)


@expected.mistake("Multiply each gradient by its own x − baseline, and only then take the mean.")
def product_of_means(gradient: Gradient, x: Vector, baselines: Matrix, fractions: Vector) -> Vector:
    points = baselines + fractions[:, None] * (x - baselines)
    return (x - baselines.mean(axis=0)) * np.mean([gradient(point) for point in points], axis=0)


@expected.mistake("A fraction of 0 means the baseline and one of 1 means x. You go the other way.")
def path_reversed(gradient: Gradient, x: Vector, baselines: Matrix, fractions: Vector) -> Vector:
    return expected_gradients(gradient, x, baselines, 1 - fractions)


@expected.mistake(SUMMED)
def paths_summed(gradient: Gradient, x: Vector, baselines: Matrix, fractions: Vector) -> Vector:
    return len(baselines) * expected_gradients(gradient, x, baselines, fractions)


@expected.alternative
def running_mean(gradient: Gradient, x: Vector, baselines: Matrix, fractions: Vector) -> Vector:
    mean = np.zeros(len(x))
    for count, (baseline, t) in enumerate(zip(baselines, fractions, strict=True), start=1):
        mean += (gradient(t * x + (1 - t) * baseline) * (x - baseline) - mean) / count
    return mean


# smoothgrad


def _noisy(rng: Generator, gradient: Gradient, d: int, sigma: float) -> Arguments:
    m = d + int(rng.integers(1, 6))
    return gradient, models.point(rng, d), rng.normal(size=(m, d)), sigma


def weak_noise(rng: Generator) -> Arguments:
    d = int(rng.integers(2, 5))
    return _noisy(rng, models.saturating(rng, d)[1], d, rng.uniform(0.2, 0.6))


def strong_noise(rng: Generator) -> Arguments:
    d = int(rng.integers(1, 5))
    return _noisy(rng, models.saturating(rng, d)[1], d, rng.uniform(1.4, 2.5))


def gradients_that_jump(rng: Generator) -> Arguments:
    d = int(rng.integers(2, 5))
    return _noisy(rng, models.kinked(rng, d)[1], d, rng.uniform(1.4, 2.5))


smooth = Exercise(smoothgrad, 1, [weak_noise, strong_noise, gradients_that_jump], extension=True)


@smooth.mistake("You average the points. Take the gradient at each of them, and average those.")
def gradient_of_the_mean(gradient: Gradient, x: Vector, noise: Matrix, sigma: float) -> Vector:
    return gradient(x + sigma * noise.mean(axis=0))


@smooth.mistake("sigma is a standard deviation, so it scales the noise as it is, not squared.")
def sigma_squared(gradient: Gradient, x: Vector, noise: Matrix, sigma: float) -> Vector:
    return smoothgrad(gradient, x, noise, sigma**2)


@smooth.mistake("The noise piles up. Each noisy point is x plus one row, so leave x itself alone.")
def noise_accumulated(gradient: Gradient, x: Vector, noise: Matrix, sigma: float) -> Vector:
    return smoothgrad(gradient, x, noise.cumsum(axis=0), sigma)


@smooth.alternative
def smoothed_in_place(gradient: Gradient, x: Vector, noise: Matrix, sigma: float) -> Vector:
    for row in noise:
        row[:] = gradient(x + sigma * row)
    return np.ones(len(noise)) @ noise / len(noise)
