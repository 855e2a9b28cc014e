"""Taylor attribution, and its root point."""

from functools import partial

import numpy as np
from numpy.random import Generator

from assignments.support.explanation import quadratic
from grader import Arguments, Exercise, close
from reference.arrays import Vector
from reference.explanation import Gradient, Model, root_on_segment, taylor_attribution
from reference.marking.explanation import models

# root_on_segment


def _crossing(rng: Generator, f: Model, baseline: Vector, sign: int) -> Arguments:
    """A segment on which f moves steadily through 0, to end with the given sign."""
    x = 1.5 * models.point(rng, len(baseline))
    if sign * f(x) < 0.2 or sign * f(baseline) > -0.2:
        return None
    values = [f(point) for point in np.linspace(baseline, x, 30)]
    return (f, x, baseline) if (sign * np.diff(values) > 0.005).all() else None


def positive_predictions(rng: Generator) -> Arguments:
    d = int(rng.integers(2, 5))
    return _crossing(rng, models.curved(rng, d)[0], rng.normal(size=d), 1)


def negative_predictions(rng: Generator) -> Arguments:
    d = int(rng.integers(2, 5))
    return _crossing(rng, models.curved(rng, d)[0], rng.normal(size=d), -1)


def a_zero_baseline(rng: Generator) -> Arguments:
    d = int(rng.integers(2, 6))
    return _crossing(rng, models.saturating(rng, d)[0], np.zeros(d), 1)


def other_roots_beyond_the_ends(rng: Generator) -> Arguments:
    """A parabola in u @ point, which grows by 1 from the baseline to x."""
    baseline = rng.normal(size=rng.integers(1, 5))
    way = 1.5 * models.point(rng, len(baseline))
    u, scale = way / (way @ way), rng.choice([-1, 1]) * rng.uniform(3, 6)
    inside = u @ baseline + rng.uniform(0.2, 0.8)
    outside = u @ baseline + 0.5 + rng.choice([-1, 1]) * rng.uniform(0.6, 1.2)
    A, w, c = scale * np.outer(u, u), -scale * (inside + outside) * u, scale * inside * outside
    return partial(quadratic, A, w, c), baseline + way, baseline


root = Exercise(
    root_on_segment,
    2,
    [positive_predictions, negative_predictions, a_zero_baseline, other_roots_beyond_the_ends],
    compare=partial(close, atol=1e-3),
)


@root.mistake("This would be the root if f were linear. It is not, so the search has to go on.")
def interpolated_once(f: Model, x: Vector, baseline: Vector) -> Vector:
    return baseline + f(baseline) / (f(baseline) - f(x)) * (x - baseline)


@root.mistake("You assume that f(x) is positive. Keep the half on whose ends the signs differ.")
def assumed_to_rise(f: Model, x: Vector, baseline: Vector) -> Vector:
    for _ in range(40):
        middle = (x + baseline) / 2
        x, baseline = (middle, baseline) if f(middle) > 0 else (x, middle)
    return x


@root.mistake("You assume that f(x) is negative. Keep the half on whose ends the signs differ.")
def assumed_to_fall(f: Model, x: Vector, baseline: Vector) -> Vector:
    return assumed_to_rise(f, baseline, x)


@root.mistake("This is how far along the segment the root lies. Return the point itself.")
def fraction_returned(f: Model, x: Vector, baseline: Vector) -> float:
    return np.abs(root_on_segment(f, x, baseline) - baseline).sum() / np.abs(x - baseline).sum()


@root.alternative
def root_by_bisection(f: Model, x: Vector, baseline: Vector) -> Vector:
    while abs(f(middle := (x + baseline) / 2)) > 1e-6:
        x, baseline = (middle, baseline) if f(middle) * f(x) > 0 else (x, middle)
    return middle


@root.alternative
def root_from_a_table(f: Model, x: Vector, baseline: Vector) -> Vector:
    points = np.linspace(baseline, x, 300)
    values = np.array([f(point) for point in points])
    i = np.flatnonzero(np.diff(values > 0))[0]
    return np.average(points[i : i + 2], axis=0, weights=np.abs(values[[i + 1, i]]))


# taylor_attribution


def linear_models(rng: Generator) -> Arguments:
    d = int(rng.integers(1, 5))
    return models.linear(rng, d)[1], models.point(rng, d), rng.normal(size=d)


def a_root_at_the_origin(rng: Generator) -> Arguments:
    d = int(rng.integers(2, 6))
    return models.curved(rng, d)[1], models.point(rng, d), np.zeros(d)


def saturating_models(rng: Generator) -> Arguments:
    d = int(rng.integers(2, 6))
    return models.saturating(rng, d)[1], models.point(rng, d), rng.normal(size=d)


taylor = Exercise(taylor_attribution, 1, [linear_models, a_root_at_the_origin, saturating_models])


@taylor.mistake(
    "The expansion is made at the root point, so the gradient is taken there, not at x."
)
def gradient_at_x(gradient: Gradient, x: Vector, root: Vector) -> Vector:
    return gradient(x) * (x - root)


@taylor.mistake("Each slope multiplies the way from the root to x, not x itself.")
def root_not_subtracted(gradient: Gradient, x: Vector, root: Vector) -> Vector:
    return gradient(root) * x


@taylor.mistake("The inner product adds up all the terms. Keep one for each feature.")
def terms_summed(gradient: Gradient, x: Vector, root: Vector) -> float:
    return gradient(root) @ (x - root)


@taylor.alternative
def terms_from_the_tangent_plane(gradient: Gradient, x: Vector, root: Vector) -> list[float]:
    slope = gradient(root)
    return [slope @ np.where(moved, x, root) - slope @ root for moved in np.eye(len(x))]
