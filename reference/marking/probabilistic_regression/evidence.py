"""The marginal likelihood, and its maximisation."""

import math
from functools import partial

import numpy as np
from numpy.random import Generator

from grader import Arguments, Exercise, close
from reference.arrays import Matrix, Vector
from reference.marking import draws
from reference.marking.probabilistic_regression.processes import (
    NOISE_NOT_SQUARED,
    SCALE_IGNORED,
    observations,
)
from reference.probabilistic_regression import (
    gp_evidence_gradient,
    gp_grid_search,
    gp_log_evidence,
    gp_predict,
    gp_target_covariance,
)


def _log_det(X: Matrix, scale: float, noise: float) -> float:
    return np.linalg.slogdet(gp_target_covariance(X, scale, noise)).logabsdet


# gp_log_evidence


def one_feature(rng: Generator) -> Arguments:
    return observations(rng, int(rng.integers(3, 10)), 1)


def several_features(rng: Generator) -> Arguments:
    return observations(rng, *draws.sizes(rng, (4, 10), (2, 4)))


def a_determinant_that_underflows(rng: Generator) -> Arguments:
    X, _, scale, _ = observations(rng, int(rng.integers(115, 123)), 1)
    noise = rng.uniform(0.02, 0.025)
    return X, rng.normal(np.sin(X[:, 0] / scale), noise), scale, noise


likelihood = Exercise(
    gp_log_evidence,
    3,
    [one_feature, several_features, a_determinant_that_underflows],
    compare=partial(close, rtol=1e-3),  # With little noise, a jitter of 1e-6 shows.
)

UNDERFLOW = (
    "A determinant is a product of n eigenvalues, and underflows to 0 when many are small. Get its "
    "logarithm as a sum of logarithms, without forming the product."
)


@likelihood.mistake(UNDERFLOW)
def log_of_determinant(X: Matrix, y: Vector, scale: float, noise: float) -> float:
    log_det = np.log(np.linalg.det(gp_target_covariance(X, scale, noise)))
    return gp_log_evidence(X, y, scale, noise) + (_log_det(X, scale, noise) - log_det) / 2


@likelihood.mistake(UNDERFLOW)
def padded_determinant(X: Matrix, y: Vector, scale: float, noise: float) -> float:
    log_det = np.log(np.linalg.det(gp_target_covariance(X, scale, noise)) + 1e-300)
    return gp_log_evidence(X, y, scale, noise) + (_log_det(X, scale, noise) - log_det) / 2


@likelihood.mistake(SCALE_IGNORED)
def evidence_with_fixed_scale(X: Matrix, y: Vector, scale: float, noise: float) -> float:
    return gp_log_evidence(X, y, 1.0, noise)


@likelihood.mistake(NOISE_NOT_SQUARED)
def evidence_with_std_as_variance(X: Matrix, y: Vector, scale: float, noise: float) -> float:
    return gp_log_evidence(X, y, scale, np.sqrt(noise))


@likelihood.mistake("The term with 2π is missing. It moves no maximum, but belongs to the density.")
def constant_dropped(X: Matrix, y: Vector, scale: float, noise: float) -> float:
    return gp_log_evidence(X, y, scale, noise) + len(y) * np.log(2 * np.pi) / 2


@likelihood.mistake(
    "The log-determinant counts only half as much as it should. The determinant of a Cholesky "
    "factor is the root of the matrix's."
)
def determinant_of_the_factor(X: Matrix, y: Vector, scale: float, noise: float) -> float:
    return gp_log_evidence(X, y, scale, noise) + _log_det(X, scale, noise) / 4


@likelihood.alternative
def evidence_from_eigenvalues(X: Matrix, y: Vector, scale: float, noise: float) -> float:
    variances, directions = np.linalg.eigh(gp_target_covariance(X, scale, noise))
    pairs = zip(y @ directions, variances + 1e-6, strict=True)
    return -sum(z**2 / v + math.log(2 * math.pi * v) for z, v in pairs) / 2


# gp_grid_search


def _scores(X: Matrix, y: Vector, scales: Vector, noises: Vector) -> Matrix:
    return np.array([[gp_log_evidence(X, y, scale, noise) for noise in noises] for scale in scales])


def _search(rng: Generator, d: int, noise: float) -> Arguments:
    X, _, scale, _ = observations(rng, int(rng.integers(10, 17)), d)
    y = np.linalg.cholesky(gp_target_covariance(X, scale, noise)) @ rng.normal(size=len(X))
    a, b = draws.sizes(rng, (3, 5), (3, 5))
    scales = rng.permutation(scale * np.geomspace(0.4, 2.5, a)).round(2)
    noises = rng.permutation(noise * np.geomspace(0.4, 2.5, b)).round(2)
    is_tied = draws.has_tie(_scores(X, y, scales, noises).ravel(), 0.02)
    return None if is_tied else (X, y, scales, noises)


def little_noise(rng: Generator) -> Arguments:
    return _search(rng, 1, rng.uniform(0.08, 0.2))


def much_noise(rng: Generator) -> Arguments:
    return _search(rng, 1, rng.uniform(0.4, 0.8))


def inputs_with_several_features(rng: Generator) -> Arguments:
    return _search(rng, int(rng.integers(2, 4)), rng.uniform(0.15, 0.5))


search = Exercise(gp_grid_search, 2, [little_noise, much_noise, inputs_with_several_features])

Pair = tuple[float, float]


@search.mistake("This is the least likely pair. The evidence is to be maximised.")
def evidence_minimised(X: Matrix, y: Vector, scales: Vector, noises: Vector) -> Pair:
    i, j = divmod(_scores(X, y, scales, noises).argmin(), len(noises))
    return scales[i], noises[j]


@search.mistake("These are the positions of the best pair in the grid. Return the values there.")
def positions_returned(X: Matrix, y: Vector, scales: Vector, noises: Vector) -> Pair:
    return divmod(int(_scores(X, y, scales, noises).argmax()), len(noises))


@search.mistake("The best length scale depends on the noise, and the reverse. Try every pair.")
def one_after_the_other(X: Matrix, y: Vector, scales: Vector, noises: Vector) -> Pair:
    scores = _scores(X, y, scales, noises)
    i = scores[:, 0].argmax()
    return scales[i], noises[scores[i].argmax()]


@search.mistake("The training error always favours the most flexible model. Compare the evidence.")
def least_training_error(X: Matrix, y: Vector, scales: Vector, noises: Vector) -> Pair:
    pairs = [(scale, noise) for scale in scales for noise in noises]
    return min(pairs, key=lambda pair: ((gp_predict(X, y, X, *pair)[0] - y) ** 2).sum())


@search.alternative
def search_with_loops(X: Matrix, y: Vector, scales: Vector, noises: Vector) -> list[float]:
    best, highest = [], -math.inf
    for noise in noises:
        for scale in scales:
            cov = gp_target_covariance(X, scale, noise) + 1e-8 * np.eye(len(X))
            height = -y @ np.linalg.solve(cov, y) - np.linalg.slogdet(cov).logabsdet
            if height >= highest:
                best, highest = [scale, noise], height
    return best


# gp_evidence_gradient


def a_poor_length_scale(rng: Generator) -> Arguments:
    X, y, scale, noise = observations(rng, *draws.sizes(rng, (5, 12), (1, 3)))
    return X, y, scale * rng.choice([0.3, 3]), noise


gradient = Exercise(
    gp_evidence_gradient,
    3,
    [one_feature, several_features, a_poor_length_scale],
    compare=partial(close, rtol=1e-3, atol=1e-3),
)


@gradient.mistake(
    "These are the derivatives in ℓ and σ themselves. For their logarithms, use the chain rule."
)
def not_in_logarithms(X: Matrix, y: Vector, scale: float, noise: float) -> Vector:
    return gp_evidence_gradient(X, y, scale, noise) / [scale, noise]


@gradient.mistake("The first entry is right. For the second, note that σ enters C as its square.")
def noise_derivative_halved(X: Matrix, y: Vector, scale: float, noise: float) -> Vector:
    return gp_evidence_gradient(X, y, scale, noise) / [1, 2]


@gradient.mistake("Only the data fit is differentiated. The determinant changes too.")
def determinant_held_fixed(X: Matrix, y: Vector, scale: float, noise: float) -> Vector:
    return gp_evidence_gradient(X, y, scale, noise) - gp_evidence_gradient(X, 0 * y, scale, noise)


@gradient.alternative
def finite_differences(X: Matrix, y: Vector, scale: float, noise: float) -> list[float]:
    here, factor = gp_log_evidence(X, y, scale, noise), math.exp(1e-6)
    nearby = (scale * factor, noise), (scale, noise * factor)
    return [(gp_log_evidence(X, y, *pair) - here) / 1e-6 for pair in nearby]
