"""Testing an explanation by removing features."""

import numpy as np
from numpy.random import Generator

from grader import Arguments, Exercise
from reference.arrays import Vector
from reference.explanation import Model, flipping_curve
from reference.marking.explanation import models
from reference.marking.explanation.models import BASELINE_IGNORED


def _ranked(rng: Generator, f: Model, baseline: Vector, lowest: float) -> Arguments:
    d = len(baseline)
    relevance = rng.permutation(np.linspace(lowest, 2, d) + rng.uniform(0, 0.1, d))
    return f, models.point(rng, d), baseline, relevance


def a_zero_baseline(rng: Generator) -> Arguments:
    d = int(rng.integers(3, 6))
    return _ranked(rng, models.linear(rng, d)[0], np.zeros(d), 0.1)


def other_baselines(rng: Generator) -> Arguments:
    d = int(rng.integers(2, 7))
    return _ranked(rng, models.curved(rng, d)[0], rng.normal(size=d), 0.1)


def negative_relevance(rng: Generator) -> Arguments:
    d = int(rng.integers(4, 8))
    return _ranked(rng, models.saturating(rng, d)[0], rng.normal(size=d), -3)


flipping = Exercise(flipping_curve, 2, [a_zero_baseline, other_baselines, negative_relevance])


@flipping.mistake("You begin with the least relevant feature. Sorting is ascending by default.")
def least_relevant_first(f: Model, x: Vector, baseline: Vector, relevance: Vector) -> Vector:
    return flipping_curve(f, x, baseline, -relevance)


@flipping.mistake(
    "Sort by the signed relevance. A feature that speaks against the output goes last."
)
def sorted_by_size(f: Model, x: Vector, baseline: Vector, relevance: Vector) -> Vector:
    return flipping_curve(f, x, baseline, np.abs(relevance))


@flipping.mistake("You put each feature back before removing the next. Removed features stay out.")
def features_restored(f: Model, x: Vector, baseline: Vector, relevance: Vector) -> list[float]:
    masks = np.eye(len(x))[np.argsort(-relevance)]
    return [f(x), *(f(np.where(mask, baseline, x)) for mask in masks)]


@flipping.mistake("The curve has d + 1 values. The first is f(x), with nothing removed.")
def first_value_missing(f: Model, x: Vector, baseline: Vector, relevance: Vector) -> Vector:
    return flipping_curve(f, x, baseline, relevance)[1:]


@flipping.mistake(BASELINE_IGNORED)
def features_zeroed(f: Model, x: Vector, baseline: Vector, relevance: Vector) -> Vector:
    return flipping_curve(f, x, 0 * baseline, relevance)


@flipping.alternative
def rebuilt_in_place(f: Model, x: Vector, baseline: Vector, relevance: Vector) -> list[float]:
    curve = [f(baseline)]
    for i in sorted(range(len(x)), key=relevance.__getitem__):
        baseline[i] = x[i]
        curve.insert(0, f(baseline))
    return curve
