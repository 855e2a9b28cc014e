"""Extensions that fit a linear model: LIME and TCAV."""

from functools import partial

import numpy as np
from numpy.random import Generator

from grader import Arguments, Exercise, close
from reference.arrays import Matrix, Vector
from reference.explanation import Gradient, Model, concept_direction, lime_surrogate, tcav_score
from reference.marking import draws
from reference.marking.explanation import models
from reference.marking.explanation.models import BASELINE_IGNORED

Line = tuple[Vector, float]

# lime_surrogate


def _masked(rng: Generator, f: Model, baseline: Vector, width: float) -> Arguments:
    d = len(baseline)
    masks = rng.random((int(rng.integers(3 * d, 4 * d)), d)) < 0.6
    roots = np.exp(-(~masks).sum(axis=1, keepdims=True) / width**2 / 2)
    is_determined = np.linalg.svdvals(roots * np.c_[masks, np.ones(len(masks))]).min() > 0.15
    return (f, models.point(rng, d), baseline, masks, width) if is_determined else None


def a_zero_baseline(rng: Generator) -> Arguments:
    d = int(rng.integers(3, 5))
    return _masked(rng, models.products(rng, d), np.zeros(d), rng.uniform(1.3, 2))


def narrow_neighbourhoods(rng: Generator) -> Arguments:
    return _masked(rng, models.curved(rng, 3)[0], rng.normal(size=3), rng.uniform(0.7, 0.85))


def wide_neighbourhoods(rng: Generator) -> Arguments:
    d = int(rng.integers(3, 6))
    return _masked(rng, models.saturating(rng, d)[0], rng.normal(size=d), rng.uniform(1.5, 3))


lime = Exercise(
    lime_surrogate,
    3,
    [a_zero_baseline, narrow_neighbourhoods, wide_neighbourhoods],
    compare=partial(close, atol=1e-3),
    extension=True,
)


def _normal_equations(f: Model, x: Vector, baseline: Vector, masks: Matrix, by: Vector) -> Line:
    values = np.array([f(mask * x + (1 - mask) * baseline) for mask in masks])
    centre = np.average(masks, axis=0, weights=by)
    Z = masks - centre
    slopes = np.linalg.inv(Z.T * by @ Z + 1e-8 * np.eye(len(x))) @ (Z.T * by @ values)
    return slopes, np.average(values, weights=by) - centre @ slopes


@lime.mistake("All masks count alike in your fit. Those that remove little should count more.")
def unweighted(f: Model, x: Vector, baseline: Vector, masks: Matrix, width: float) -> Line:
    return _normal_equations(f, x, baseline, masks, np.ones(len(masks)))


@lime.mistake("Your weights act squared. Least squares squares whatever you scale the rows by.")
def weights_squared(f: Model, x: Vector, baseline: Vector, masks: Matrix, width: float) -> Line:
    return lime_surrogate(f, x, baseline, masks, width / np.sqrt(2))


@lime.mistake("You count the features that a mask keeps. Its distance from x is those it removes.")
def kept_ones_counted(f: Model, x: Vector, baseline: Vector, masks: Matrix, width: float) -> Line:
    return _normal_equations(f, x, baseline, masks, np.exp(-masks.sum(axis=1) / width**2))


@lime.mistake(BASELINE_IGNORED)
def masked_to_zero(f: Model, x: Vector, baseline: Vector, masks: Matrix, width: float) -> Line:
    return lime_surrogate(f, x, 0 * baseline, masks, width)


@lime.alternative
def by_centring(f: Model, x: Vector, baseline: Vector, masks: Matrix, width: float) -> Line:
    distances = np.linalg.norm(masks - 1, axis=1)
    return _normal_equations(f, x, baseline, masks, np.exp(-((distances / width) ** 2)))


# concept_direction


def _two_sets(rng: Generator, n: int, m: int, h: int) -> tuple[Matrix, Matrix, float]:
    A = draws.points(rng, n + m, h)
    return A[:n] + 2 * models.point(rng, h), A[n:], rng.uniform(1.5, 8)


def sets_of_equal_size(rng: Generator) -> Arguments:
    n = int(rng.integers(6, 10))
    return _two_sets(rng, n, n, int(rng.integers(2, 5)))


def few_examples_of_the_concept(rng: Generator) -> Arguments:
    return _two_sets(rng, *draws.sizes(rng, (3, 5), (9, 14), (2, 4)))


def a_neuron_that_never_fires(rng: Generator) -> Arguments:
    concept, others, lam = _two_sets(rng, *draws.sizes(rng, (8, 12), (6, 9), (3, 5)))
    dead = rng.integers(concept.shape[1])
    concept[:, dead] = others[:, dead] = 0
    return concept, others, lam


direction = Exercise(
    concept_direction,
    2,
    [sets_of_equal_size, few_examples_of_the_concept, a_neuron_that_never_fires],
    compare=partial(close, atol=1e-4),
    extension=True,
)


def _ridge_normal(concept: Matrix, others: Matrix, lam: float, offset_lam: float) -> Vector:
    """With the offset as a constant feature, and the penalties as further rows."""
    A = np.c_[np.vstack([concept, others]), np.ones(len(concept) + len(others))]
    penalties = np.diag(np.sqrt([*[lam] * concept.shape[1], offset_lam]))
    targets = np.repeat([1, -1, 0], [len(concept), len(others), len(penalties)])
    v = np.linalg.lstsq(np.vstack([A, penalties]), targets)[0][:-1]
    return v / np.linalg.norm(v)


@direction.mistake("The difference of the means ignores correlations. Fit the classifier.")
def difference_of_means(concept: Matrix, others: Matrix, lam: float) -> Vector:
    v = concept.mean(axis=0) - others.mean(axis=0)
    return v / np.linalg.norm(v)


@direction.mistake("Your classifier has no offset, so its boundary must pass through the origin.")
def no_offset(concept: Matrix, others: Matrix, lam: float) -> Vector:
    return _ridge_normal(concept, others, lam, 1e12)


@direction.mistake("You penalise the offset too. Only v is to be kept small.")
def offset_penalised(concept: Matrix, others: Matrix, lam: float) -> Vector:
    return _ridge_normal(concept, others, lam, lam)


@direction.mistake("Your vector points away from the concept. Its examples have the target +1.")
def sets_swapped(concept: Matrix, others: Matrix, lam: float) -> Vector:
    return concept_direction(others, concept, lam)


@direction.alternative
def fisher_direction(concept: Matrix, others: Matrix, lam: float) -> Vector:
    scatter = sum(len(A) * np.cov(A.T, bias=True) for A in (concept, others))
    shift = concept.mean(axis=0) - others.mean(axis=0)
    v = np.linalg.inv(scatter + lam * np.eye(len(shift))) @ shift
    return v / np.sqrt(v @ v)


@direction.alternative
def with_a_constant_feature(concept: Matrix, others: Matrix, lam: float) -> Vector:
    return _ridge_normal(concept, others, lam, 0)


# tcav_score


def _sensitivities(rng: Generator, gradient: Gradient, h: int) -> Arguments:
    activations, v = rng.normal(0.3, 1.2, (rng.integers(7, 20), h)), draws.rotation(rng, h)[0]
    slopes = np.array([gradient(a) @ v for a in activations])
    is_mixed = 0 < np.mean(slopes > 0) < 1
    return (gradient, activations, v) if is_mixed and np.abs(slopes).min() > 1e-3 else None


def quadratic_heads(rng: Generator) -> Arguments:
    return _sensitivities(rng, models.curved(rng, h := int(rng.integers(2, 6)))[1], h)


def saturating_heads(rng: Generator) -> Arguments:
    return _sensitivities(rng, models.saturating(rng, h := int(rng.integers(2, 6)))[1], h)


def piecewise_linear_heads(rng: Generator) -> Arguments:
    return _sensitivities(rng, models.kinked(rng, h := int(rng.integers(2, 6)))[1], h)


tcav = Exercise(
    tcav_score, 1, [quadratic_heads, saturating_heads, piecewise_linear_heads], extension=True
)


@tcav.mistake("This is the mean slope. The score only counts how often the slope is positive.")
def mean_slope(gradient: Gradient, activations: Matrix, direction: Vector) -> float:
    return np.mean([gradient(a) for a in activations], axis=0) @ direction


@tcav.mistake("This asks whether the concept is present. Ask whether more of it raises the output.")
def activations_projected(gradient: Gradient, activations: Matrix, direction: Vector) -> float:
    return (activations @ direction > 0).mean()


@tcav.mistake("This is a count. The score is a share, between 0 and 1.")
def slopes_counted(gradient: Gradient, activations: Matrix, direction: Vector) -> float:
    return len(activations) * tcav_score(gradient, activations, direction)


@tcav.alternative
def score_from_signs(gradient: Gradient, activations: Matrix, direction: Vector) -> float:
    return (1 + np.sign(np.apply_along_axis(gradient, 1, activations) @ direction).mean()) / 2
