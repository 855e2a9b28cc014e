"""AdaBoost with decision stumps."""

import math

import numpy as np
from numpy.random import Generator
from scipy.optimize import brentq

from assignments.support.ensembles import is_a_best_split
from grader import Arguments, Exercise
from reference.arrays import Labels, Matrix, Vector
from reference.ensembles import adaboost_step, best_stump, boosted_score
from reference.marking import draws
from reference.marking.ensembles.samples import classes, gaps, least

Stump = tuple[int, float, float]
Step = tuple[float, Vector]


# best_stump


def _errors(X: Matrix, y: Vector, weights: Vector) -> dict[tuple[float, ...], float]:
    return {
        (j, low, sign, high): weights @ (np.where(X[:, j] > low, sign, -sign) != y)
        for j, low, high in gaps(X, range(X.shape[1]))
        for sign in (1, -1)
    }


def _best_stumps(X: Matrix, y: Vector, weights: Vector) -> Matrix:
    return least(_errors(X, y, weights), slack=1e-6)


def _weighted(rng: Generator, d: int, equal: bool = False, whole: bool = False) -> Arguments:
    n = int(rng.integers(9, 16))
    X, labels = classes(rng, n, d, 2, whole)
    y, weights = 2.0 * labels - 1, np.full(n, 1 / n) if equal else rng.dirichlet(np.ones(n))
    lowest = min(_errors(X, y, weights).values(), default=1)
    beats_a_constant = lowest < (1 - abs(weights @ y)) / 2 - 0.02
    return (X, y, weights) if beats_a_constant else None


def equal_weights(rng: Generator) -> Arguments:
    return _weighted(rng, int(rng.integers(1, 3)), equal=True)


def unequal_weights(rng: Generator) -> Arguments:
    return _weighted(rng, int(rng.integers(2, 5)))


def repeated_values(rng: Generator) -> Arguments:
    return _weighted(rng, int(rng.integers(2, 4)), whole=True)


stump = Exercise(
    best_stump,
    3,
    [equal_weights, unequal_weights, repeated_values],
    certify=is_a_best_split,
    evidence=_best_stumps,
)


@stump.mistake("You count the errors. Each should count with its point's weight.")
def weights_ignored(X: Matrix, y: Vector, weights: Vector) -> Stump:
    return best_stump(X, y, np.full(len(y), 1 / len(y)))


@stump.mistake("The sign is reversed. It is the prediction above the threshold, not below it.")
def sign_reversed(X: Matrix, y: Vector, weights: Vector) -> Stump:
    return best_stump(X, -y, weights)


@stump.mistake("Your stumps always predict +1 above the threshold. Try the other sign as well.")
def one_sign_only(X: Matrix, y: Vector, weights: Vector) -> Stump:
    upward = {key: error for key, error in _errors(X, y, weights).items() if key[2] == 1}
    feature, low, sign, high = least(upward)[0]
    return feature, (low + high) / 2, sign


@stump.alternative
def by_trying_every_stump(X: Matrix, y: Vector, weights: Vector) -> Stump:
    stumps = [(j, t, s) for j in range(X.shape[1]) for t in [*X[:, j], -np.inf] for s in (-1, 1)]
    return max(stumps, key=lambda s: weights @ (y * np.where(X[:, s[0]] <= s[1], -s[2], s[2])))


# adaboost_step


def _round(rng: Generator, low: float, high: float, equal: bool = False) -> Arguments:
    n = int(rng.integers(5, 12))
    weights = np.full(n, 1 / n) if equal else draws.distribution(rng, n)
    y, predictions = rng.choice([-1.0, 1.0], (2, n))
    return (weights, y, predictions) if low < weights @ (y != predictions) < high else None


def the_first_round(rng: Generator) -> Arguments:
    return _round(rng, 0.05, 0.45, equal=True)


def a_later_round(rng: Generator) -> Arguments:
    return _round(rng, 0.05, 0.45)


def worse_than_chance(rng: Generator) -> Arguments:
    return _round(rng, 0.55, 0.9)


step = Exercise(adaboost_step, 3, [the_first_round, a_later_round, worse_than_chance])


def _reweighted(weights: Vector, agreement: Vector, alpha: float) -> Step:
    scaled = weights * np.exp(-alpha * agreement)
    return alpha, scaled / scaled.sum()


@step.mistake("alpha is twice too large. With labels of -1 and +1, it has a factor 1/2.")
def half_left_out(weights: Vector, y: Vector, predictions: Vector) -> Step:
    return _reweighted(weights, y * predictions, 2 * adaboost_step(weights, y, predictions)[0])


@step.mistake("You take the share of misclassified points. The error is the sum of their weights.")
def error_not_weighted(weights: Vector, y: Vector, predictions: Vector) -> Step:
    error = (y != predictions).mean()
    return _reweighted(weights, y * predictions, np.log((1 - error) / error) / 2)


@step.mistake("The weights move the wrong way. With a positive alpha, misclassified points gain.")
def easy_points_gain(weights: Vector, y: Vector, predictions: Vector) -> Step:
    return _reweighted(weights, -y * predictions, adaboost_step(weights, y, predictions)[0])


@step.mistake("The new weights do not sum to 1. Normalise them.")
def not_normalised(weights: Vector, y: Vector, predictions: Vector) -> Step:
    alpha, _ = adaboost_step(weights, y, predictions)
    return alpha, weights * np.exp(-alpha * y * predictions)


@step.alternative
def by_balancing(weights: Vector, y: Vector, predictions: Vector) -> Step:
    agreement = y * predictions
    alpha = brentq(lambda a: weights @ (agreement * np.exp(-a * agreement)), -9, 9)
    for side in agreement > 0, agreement < 0:
        weights[side] /= 2 * weights[side].sum()
    return alpha, weights


# boosted_score


def _committee(rng: Generator, t: int, decimals: int) -> Arguments:
    m, d = draws.sizes(rng, (4, 8), (2, 4))
    X, thresholds = rng.normal(size=(m, d)).round(decimals), rng.normal(0, 0.6, t).round(decimals)
    signs = rng.choice([-1.0, 1.0], t)
    return X + 0.0, rng.integers(d, size=t), thresholds + 0.0, signs, rng.uniform(0.1, 1.5, t)


def one_stump(rng: Generator) -> Arguments:
    return _committee(rng, 1, 6)


def several_stumps(rng: Generator) -> Arguments:
    return _committee(rng, int(rng.integers(3, 8)), 6)


def points_on_a_threshold(rng: Generator) -> Arguments:
    return _committee(rng, int(rng.integers(2, 6)), 0)


committee = Exercise(boosted_score, 1, [one_stump, several_stumps, points_on_a_threshold])


@committee.mistake("All your stumps have the same say. Weight each vote by its alpha.")
def equal_say(X: Matrix, js: Labels, thresholds: Vector, signs: Vector, alphas: Vector) -> Vector:
    return boosted_score(X, js, thresholds, signs, np.ones(len(js)))


@committee.mistake(
    "These are the classes. Return the weighted sum itself, before its sign is taken."
)
def only_signs(X: Matrix, js: Labels, thresholds: Vector, signs: Vector, alphas: Vector) -> Vector:
    return np.sign(boosted_score(X, js, thresholds, signs, alphas))


@committee.mistake("A point exactly on a threshold is not above it, so it gets minus the sign.")
def on_is_above(X: Matrix, js: Labels, thresholds: Vector, signs: Vector, alphas: Vector) -> Vector:
    return np.where(X[:, js] >= thresholds, signs, -signs) @ alphas


@committee.alternative
def by_steps(X: Matrix, js: Labels, thresholds: Vector, signs: Vector, alphas: Vector) -> object:
    heights = signs * alphas
    return [2 * math.fsum(heights[x[js] > thresholds]) - math.fsum(heights) for x in X]
