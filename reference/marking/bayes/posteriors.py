"""Bayes' rule."""

import math

import numpy as np
from numpy.random import Generator
from scipy.special import logsumexp, softmax

from grader import Arguments, Exercise
from reference.arrays import Matrix, Vector
from reference.bayes import posterior
from reference.marking import draws


def two_classes(rng: Generator) -> Arguments:
    return rng.normal(-3, 1.5, (rng.integers(3, 8), 2)), draws.distribution(rng, 2)


def many_classes(rng: Generator) -> Arguments:
    n, c = draws.sizes(rng, (1, 9), (3, 6))
    return rng.normal(-3, 2, (n, c)), draws.distribution(rng, c)


def likelihoods_that_underflow(rng: Generator) -> Arguments:
    n, c = draws.sizes(rng, (3, 6), (2, 4))
    depths = rng.permutation(np.linspace(1000, 6000, n))[:, None]
    return rng.normal(-depths, 1.5, (n, c)), draws.distribution(rng, c)


bayes_rule = Exercise(posterior, 3, [two_classes, many_classes, likelihoods_that_underflow])

LOG_SPACE = (
    "Very negative log-likelihoods underflow to 0 in exp(), and the posterior becomes 0/0. Stay in "
    "log space: subtracting each row's own maximum before exp() leaves the ratios as they are."
)


@bayes_rule.mistake(LOG_SPACE)
def no_log_space(log_likelihoods: Matrix, priors: Vector) -> Matrix:
    joint = np.exp(log_likelihoods) * priors
    return joint / joint.sum(axis=1, keepdims=True)


@bayes_rule.mistake(LOG_SPACE)
def padded_denominator(log_likelihoods: Matrix, priors: Vector) -> Matrix:
    joint = np.exp(log_likelihoods) * priors
    return joint / (joint.sum(axis=1, keepdims=True) + 1e-300)


@bayes_rule.mistake(LOG_SPACE)
def one_shift_and_padding(log_likelihoods: Matrix, priors: Vector) -> Matrix:
    return padded_denominator(log_likelihoods - log_likelihoods.max(), priors)


@bayes_rule.mistake("The prior counts twice. Bayes' rule multiplies the likelihood by it once.")
def prior_applied_twice(log_likelihoods: Matrix, priors: Vector) -> Matrix:
    return softmax(log_likelihoods + 2 * np.log(priors), axis=1)


@bayes_rule.mistake("You add probabilities to log-probabilities. Take the log of the priors first.")
def raw_priors_added(log_likelihoods: Matrix, priors: Vector) -> Matrix:
    return softmax(log_likelihoods + priors, axis=1)


@bayes_rule.mistake("The priors have no effect, as if all classes were equally likely beforehand.")
def priors_ignored(log_likelihoods: Matrix, priors: Vector) -> Matrix:
    return softmax(log_likelihoods, axis=1)


@bayes_rule.mistake("This is the joint p(x, class). Divide by p(x), so that each row sums to one.")
def not_normalised(log_likelihoods: Matrix, priors: Vector) -> Matrix:
    return np.exp(log_likelihoods) * priors


@bayes_rule.mistake("Your columns sum to one, but each row should: p(x) is a sum over the classes.")
def normalised_over_points(log_likelihoods: Matrix, priors: Vector) -> Matrix:
    return softmax(log_likelihoods + np.log(priors), axis=0)


@bayes_rule.alternative
def posterior_from_odds(log_likelihoods: Matrix, priors: Vector) -> list[list[float]]:
    classes = range(len(priors))
    return [
        [priors[j] / sum(priors[k] * math.exp(row[k] - row[j]) for k in classes) for j in classes]
        for row in log_likelihoods
    ]


@bayes_rule.alternative
def posterior_in_place(log_likelihoods: Matrix, priors: Vector) -> Matrix:
    log_likelihoods += np.log(priors + 1e-8)
    log_likelihoods -= logsumexp(log_likelihoods, axis=1, keepdims=True)
    return np.exp(log_likelihoods)
