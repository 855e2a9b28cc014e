"""Decisions under costs."""

import math

import numpy as np
from numpy.random import Generator
from scipy.optimize import brentq
from scipy.special import logit

from grader import Arguments, Exercise
from reference.arrays import Labels, Matrix
from reference.bayes import cost_threshold, min_risk_action, shifted_offset
from reference.marking import draws

# min_risk_action


def _decisions(rng: Generator, cost: Matrix) -> Arguments:
    posteriors = rng.dirichlet(np.full(cost.shape[1], 0.7), rng.integers(8, 20))
    risks = posteriors @ cost.T
    is_plain = draws.has_tie(-risks) or len(set(risks.argmin(axis=1))) < 2
    return None if is_plain else (posteriors, cost)


def unequal_error_costs(rng: Generator) -> Arguments:
    c = int(rng.integers(2, 5))
    return _decisions(rng, rng.uniform(1, 10, (c, c)) * (1 - np.eye(c)))


def other_numbers_of_actions(rng: Generator) -> Arguments:
    return _decisions(rng, rng.uniform(0, 10, draws.sizes(rng, (2, 5), (2, 5))))


def negative_costs(rng: Generator) -> Arguments:
    return _decisions(rng, rng.normal(-2, 10, rng.integers(2, 5, size=2)))


risk = Exercise(min_risk_action, 2, [unequal_error_costs, other_numbers_of_actions, negative_costs])


@risk.mistake(
    "The rows of `cost` are actions and its columns are classes. You read it the other way."
)
def cost_transposed(posteriors: Matrix, cost: Matrix) -> Labels:
    return (posteriors @ cost).argmin(axis=1)


@risk.mistake(
    "You pick the dearest action. Costs are to be minimised, also when they are negative."
)
def risk_maximised(posteriors: Matrix, cost: Matrix) -> Labels:
    return (posteriors @ cost.T).argmax(axis=1)


@risk.mistake("You act as if the likeliest class were certain. Average the cost over all classes.")
def likeliest_class_assumed(posteriors: Matrix, cost: Matrix) -> Labels:
    return cost.argmin(axis=0)[posteriors.argmax(axis=1)]


@risk.mistake("You pick a point for each action. Minimise over the actions, once for each point.")
def minimised_over_points(posteriors: Matrix, cost: Matrix) -> Labels:
    return (posteriors @ cost.T).argmin(axis=0)


@risk.alternative
def action_by_search(posteriors: Matrix, cost: Matrix) -> list[int]:
    actions = range(len(cost))
    return [min(actions, key=lambda a: math.fsum(cost[a] * row)) for row in posteriors]


# cost_threshold


def only_errors_cost(rng: Generator) -> Arguments:
    return (rng.uniform(1, 20, (2, 2)) * (1 - np.eye(2)),)


def gains_and_losses(rng: Generator) -> Arguments:
    return (np.array([[rng.uniform(20, 150), -rng.uniform(5, 60)], [0.0, 0.0]]),)


def four_different_costs(rng: Generator) -> Arguments:
    cost = rng.normal(2, 10, (2, 2))
    return (cost,) if (cost[0] - cost[1]).prod() < -4 else None


threshold = Exercise(cost_threshold, 2, [only_errors_cost, gains_and_losses, four_different_costs])


@threshold.mistake("This is the posterior of the second class at the break-even point.")
def threshold_of_second_class(cost: Matrix) -> float:
    return 1 - cost_threshold(cost)


@threshold.mistake("The diagonal of `cost` need not be zero. All four entries count.")
def diagonal_ignored(cost: Matrix) -> float:
    return cost[0, 1] / (cost[0, 1] + cost[1, 0])


@threshold.mistake("These are the odds t / (1 - t) at the break-even point. Solve for t itself.")
def odds_not_posterior(cost: Matrix) -> float:
    return (cost[0, 1] - cost[1, 1]) / (cost[1, 0] - cost[0, 0])


@threshold.mistake("`cost[action, class]` has one row per action. You read it the other way.")
def threshold_transposed(cost: Matrix) -> float:
    first, second = cost[:, 0] - cost[:, 1]
    return second / (second - first)


@threshold.alternative
def threshold_by_root_finding(cost: Matrix) -> float:
    return brentq(lambda t: np.diff(cost @ [t, 1 - t]).item(), 0, 1)


# shifted_offset


def low_thresholds(rng: Generator) -> Arguments:
    return rng.normal(0, 3), rng.uniform(0.05, 0.4)


def high_thresholds(rng: Generator) -> Arguments:
    return rng.normal(0, 3), rng.uniform(0.6, 0.95)


def boundaries_through_the_origin(rng: Generator) -> Arguments:
    return 0.0, draws.lopsided(rng)


shift = Exercise(
    shifted_offset, 1, [low_thresholds, high_thresholds, boundaries_through_the_origin]
)


@shift.mistake("The shift goes the wrong way: a higher threshold makes class 1's region smaller.")
def shifted_the_wrong_way(b: float, threshold: float) -> float:
    return b + logit(threshold)


@shift.mistake("w @ x + b is a log odds and the threshold is a probability. Convert it first.")
def probability_subtracted(b: float, threshold: float) -> float:
    return b - threshold


@shift.alternative
def offset_by_root_finding(b: float, threshold: float) -> float:
    return b - brentq(lambda odds: 1 / (1 + math.exp(-odds)) - threshold, -20, 20)
