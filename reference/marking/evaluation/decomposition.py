"""Bias and variance."""

import numpy as np
from numpy.random import Generator

from grader import Arguments, Exercise
from reference.arrays import Matrix, Vector
from reference.evaluation import bias_and_variance
from reference.marking import draws

Terms = tuple[float, float]


def _predictions(rng: Generator, r: int, m: int) -> Arguments:
    truth = rng.normal(1, 2, m)
    return rng.normal(truth + rng.normal(0, 1.5, m), rng.uniform(0.4, 2, m), (r, m)), truth


def one_test_point(rng: Generator) -> Arguments:
    return _predictions(rng, int(rng.integers(3, 9)), 1)


def many_models(rng: Generator) -> Arguments:
    return _predictions(rng, *draws.sizes(rng, (5, 10), (2, 4)))


def many_test_points(rng: Generator) -> Arguments:
    return _predictions(rng, *draws.sizes(rng, (2, 4), (5, 9)))


terms = Exercise(bias_and_variance, 2, [one_test_point, many_models, many_test_points])


@terms.mistake(
    "Your first number is the total error, which includes the variance. For the bias, average the "
    "models' predictions before you compare them with the truth."
)
def total_error_as_bias(predictions: Matrix, truth: Vector) -> Terms:
    bias, variance = bias_and_variance(predictions, truth)
    return bias + variance, variance


@terms.mistake("Biases of opposite sign cancel in your mean. Square at each test point first.")
def squared_after_averaging(predictions: Matrix, truth: Vector) -> Terms:
    return np.mean(predictions - truth) ** 2, bias_and_variance(predictions, truth)[1]


@terms.mistake(
    "The variance is across models, at one test point at a time. Yours mixes the points."
)
def variance_of_all_entries(predictions: Matrix, truth: Vector) -> Terms:
    return bias_and_variance(predictions, truth)[0], predictions.var()


@terms.mistake("Divide the variance by r, not r - 1, so that the two terms add up to the error.")
def variance_over_r_minus_one(predictions: Matrix, truth: Vector) -> Terms:
    return bias_and_variance(predictions, truth)[0], predictions.var(axis=0, ddof=1).mean()


@terms.alternative
def terms_from_pairs_of_models(predictions: Matrix, truth: Vector) -> list[float]:
    variance = np.mean([(f - g) ** 2 for f in predictions for g in predictions]) / 2
    return [np.mean((predictions - truth) ** 2) - variance, variance]
