"""The log odds of two classes."""

import math

import numpy as np
from numpy.random import Generator
from scipy.special import expit, logit

from grader import Arguments, Exercise
from reference.arrays import Array, Matrix, Vector
from reference.bayes import (
    bernoulli_boundary,
    gaussian_log_density,
    linear_boundary,
    quadratic_boundary,
)
from reference.marking import draws

Line = tuple[Vector, float]
Quadric = tuple[Matrix, Vector, float]

NO_PRIORS = "The priors have no effect. They belong in the offset, as log(prior1 / (1 - prior1))."
PRIORS_TWICE = "The priors count twice. Their log ratio enters the offset once."
RAW_PRIORS = "You add probabilities to log odds. The offset needs the logs of the priors."
SWAPPED = "The sign is reversed: positive log odds should favour class 1, not class 2."


# linear_boundary


def _two_means(rng: Generator, d: int) -> Matrix:
    return rng.normal(1, 1.5, (2, d))


def one_feature(rng: Generator) -> Arguments:
    return *_two_means(rng, 1), np.array([[draws.not_one(rng)]]), draws.lopsided(rng)


def equal_priors(rng: Generator) -> Arguments:
    d = int(rng.integers(2, 5))
    return *_two_means(rng, d), draws.covariance(rng, d), 0.5


def unequal_priors(rng: Generator) -> Arguments:
    d = int(rng.integers(2, 6))
    return *_two_means(rng, d), draws.covariance(rng, d), draws.lopsided(rng)


linear = Exercise(linear_boundary, 3, [one_feature, equal_priors, unequal_priors])


@linear.mistake(NO_PRIORS)
def offset_without_priors(mean1: Vector, mean2: Vector, cov: Matrix, prior1: float) -> Line:
    return linear_boundary(mean1, mean2, cov, 0.5)


@linear.mistake(PRIORS_TWICE)
def offset_priors_twice(mean1: Vector, mean2: Vector, cov: Matrix, prior1: float) -> Line:
    w, b = linear_boundary(mean1, mean2, cov, 0.5)
    return w, b + 2 * logit(prior1)


@linear.mistake(RAW_PRIORS)
def offset_raw_priors(mean1: Vector, mean2: Vector, cov: Matrix, prior1: float) -> Line:
    w, b = linear_boundary(mean1, mean2, cov, 0.5)
    return w, b + prior1 - (1 - prior1)


@linear.mistake(SWAPPED)
def classes_swapped(mean1: Vector, mean2: Vector, cov: Matrix, prior1: float) -> Line:
    return linear_boundary(mean2, mean1, cov, 1 - prior1)


@linear.mistake("The prior ratio is upside down: a likelier class 1 should raise the offset.")
def prior_ratio_inverted(mean1: Vector, mean2: Vector, cov: Matrix, prior1: float) -> Line:
    return linear_boundary(mean1, mean2, cov, 1 - prior1)


@linear.mistake("The covariance has no effect. It turns w away from the line between the means.")
def covariance_ignored(mean1: Vector, mean2: Vector, cov: Matrix, prior1: float) -> Line:
    return linear_boundary(mean1, mean2, np.eye(len(cov)), prior1)


@linear.mistake("w is right, but the offset lacks the 1/2 from the Gaussian's exponent.")
def offset_not_halved(mean1: Vector, mean2: Vector, cov: Matrix, prior1: float) -> Line:
    w = np.linalg.solve(cov, mean1 - mean2)
    return w, logit(prior1) - w @ (mean1 + mean2)


@linear.alternative
def line_from_probes(mean1: Vector, mean2: Vector, cov: Matrix, prior1: float) -> list[Array]:
    probes = np.vstack([np.zeros(len(cov)), np.eye(len(cov))])
    odds = gaussian_log_density(probes, mean1, cov) - gaussian_log_density(probes, mean2, cov)
    return [(odds[1:] - odds[0])[:, None], odds[:1] + np.log(prior1) - np.log(1 - prior1)]


# quadratic_boundary


def unequal_variances(rng: Generator) -> Arguments:
    variances = rng.permutation([rng.uniform(0.3, 0.8), rng.uniform(1.3, 3)])
    return *_two_means(rng, 1), *variances.reshape(2, 1, 1), draws.lopsided(rng)


def equal_covariances(rng: Generator) -> Arguments:
    cov = draws.covariance(rng, d := int(rng.integers(2, 4)))
    return *_two_means(rng, d), cov, cov, draws.lopsided(rng)


def unequal_covariances(rng: Generator) -> Arguments:
    _, means, covs = draws.gaussians(rng, 2, int(rng.integers(2, 5)))
    return *means, *covs, draws.lopsided(rng)


quadratic = Exercise(
    quadratic_boundary, 3, [unequal_variances, equal_covariances, unequal_covariances]
)


@quadratic.mistake("With unequal covariances the determinants no longer cancel. They belong in b.")
def determinants_cancelled(m1: Vector, m2: Vector, cov1: Matrix, cov2: Matrix, p: float) -> Quadric:
    A, w, b = quadratic_boundary(m1, m2, cov1, cov2, p)
    return A, w, b + np.log(np.linalg.det(cov1) / np.linalg.det(cov2)) / 2


@quadratic.mistake("A has the wrong sign: each log-density holds minus its squared distance.")
def curvature_reversed(m1: Vector, m2: Vector, cov1: Matrix, cov2: Matrix, p: float) -> Quadric:
    A, w, b = quadratic_boundary(m1, m2, cov1, cov2, p)
    return -A, w, b


@quadratic.mistake(NO_PRIORS)
def quadric_without_priors(m1: Vector, m2: Vector, cov1: Matrix, cov2: Matrix, p: float) -> Quadric:
    return quadratic_boundary(m1, m2, cov1, cov2, 0.5)


@quadratic.mistake(PRIORS_TWICE)
def quadric_priors_twice(m1: Vector, m2: Vector, cov1: Matrix, cov2: Matrix, p: float) -> Quadric:
    A, w, b = quadratic_boundary(m1, m2, cov1, cov2, 0.5)
    return A, w, b + 2 * logit(p)


@quadratic.mistake(RAW_PRIORS)
def quadric_raw_priors(m1: Vector, m2: Vector, cov1: Matrix, cov2: Matrix, p: float) -> Quadric:
    A, w, b = quadratic_boundary(m1, m2, cov1, cov2, 0.5)
    return A, w, b + p - (1 - p)


@quadratic.alternative
def quadric_from_probes(m1: Vector, m2: Vector, cov1: Matrix, cov2: Matrix, p: float) -> Quadric:
    def odds(X: Matrix) -> Vector:
        return gaussian_log_density(X, m1, cov1) - gaussian_log_density(X, m2, cov2) + logit(p)

    E = np.eye(len(m1))
    A = np.array([odds(E + e) + odds(-E - e) - odds(E - e) - odds(e - E) for e in E]) / 8
    return A, (odds(E) - odds(-E)) / 2, odds(0 * E)[0]


# bernoulli_boundary


def a_single_feature(rng: Generator) -> Arguments:
    return *rng.uniform(0.1, 0.9, (2, 1)), draws.lopsided(rng)


def equally_likely_classes(rng: Generator) -> Arguments:
    return *rng.uniform(0.1, 0.9, (2, rng.integers(2, 6))), 0.5


def rare_and_common_features(rng: Generator) -> Arguments:
    return *expit(rng.uniform(-3.5, 3.5, (2, rng.integers(3, 10)))), draws.lopsided(rng)


binary = Exercise(
    bernoulli_boundary, 3, [a_single_feature, equally_likely_classes, rare_and_common_features]
)


@binary.mistake("A feature that is 0 is evidence too. Its factor (1 - p) enters both w and b.")
def zeros_ignored(p: Vector, q: Vector, prior1: float) -> Line:
    return np.log(p / q), logit(prior1)


@binary.mistake("w is right. But b is the log odds at x = 0, where each feature adds a term.")
def offset_only_priors(p: Vector, q: Vector, prior1: float) -> Line:
    return logit(p) - logit(q), logit(prior1)


@binary.mistake(NO_PRIORS)
def binary_without_priors(p: Vector, q: Vector, prior1: float) -> Line:
    return bernoulli_boundary(p, q, 0.5)


@binary.mistake(PRIORS_TWICE)
def binary_priors_twice(p: Vector, q: Vector, prior1: float) -> Line:
    w, b = bernoulli_boundary(p, q, 0.5)
    return w, b + 2 * logit(prior1)


@binary.mistake(RAW_PRIORS)
def binary_raw_priors(p: Vector, q: Vector, prior1: float) -> Line:
    w, b = bernoulli_boundary(p, q, 0.5)
    return w, b + prior1 - (1 - prior1)


@binary.mistake(SWAPPED)
def p_and_q_swapped(p: Vector, q: Vector, prior1: float) -> Line:
    return bernoulli_boundary(q, p, 1 - prior1)


@binary.alternative
def binary_from_probes(p: Vector, q: Vector, prior1: float) -> tuple[list[float], float]:
    def odds(x: Vector) -> float:
        first, second = np.where(x, p, 1 - p).prod(), np.where(x, q, 1 - q).prod()
        return math.log(first * prior1 / (second * (1 - prior1)))

    b = odds(np.zeros(len(p)))
    return [odds(x) - b for x in np.eye(len(p))], b
