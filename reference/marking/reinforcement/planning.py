"""Optimal values and policies, where the process is known."""

from functools import partial
from itertools import product

import numpy as np
from numpy.random import Generator

from assignments.support.reinforcement import within_tolerance
from grader import Arguments, Exercise, close
from reference.arrays import Array, Labels, Matrix, Vector
from reference.marking import draws
from reference.marking.reinforcement.processes import discount, process, square, unequal
from reference.reinforcement import (
    action_values,
    greedy_policy,
    policy_evaluation,
    policy_iteration,
    value_iteration,
)


def _value_of(actions: Labels, P: Array, R: Matrix, gamma: float) -> Vector:
    return policy_evaluation(P, R, np.eye(R.shape[1])[actions], gamma)


# value_iteration


def _optimal_values(P: Array, R: Matrix, gamma: float, tol: float) -> Vector:
    return policy_iteration(P, R, gamma)[1]


def gains_and_losses(rng: Generator) -> Arguments:
    P, R = square(rng) if rng.random() < 0.3 else unequal(rng)
    return P, R, rng.uniform(0.75, 0.85), 10 ** rng.uniform(-3, -2)


def only_losses(rng: Generator) -> Arguments:
    P, R = unequal(rng)
    return P, R - R.max() - 1, rng.uniform(0.75, 0.85), 10 ** rng.uniform(-4, -3)


def a_long_horizon(rng: Generator) -> Arguments:
    P, R = process(rng, *draws.sizes(rng, (3, 4), (2, 3)))
    return P, R + 2, rng.uniform(0.94, 0.96), 10 ** rng.uniform(-3, -2)


def a_state_that_ends_the_episode(rng: Generator) -> Arguments:
    P, R = unequal(rng)
    end = rng.integers(len(P))
    P[end], R[end] = np.eye(len(P))[end], 0
    return P, R, discount(rng), 10 ** rng.uniform(-4, -2)


optimal = Exercise(
    value_iteration,
    4,
    [gains_and_losses, only_losses, a_long_horizon, a_state_that_ends_the_episode],
    certify=within_tolerance,
    evidence=_optimal_values,
)

TOO_SOON = (
    "You stop as soon as a sweep changes the values by less than tol. But all the later changes "
    "add up to as much as gamma / (1 - gamma) times that one."
)


@optimal.mistake(TOO_SOON)
def stopped_too_soon(P: Array, R: Matrix, gamma: float, tol: float) -> Vector:
    return value_iteration(P, R, gamma, tol * gamma / (1 - gamma))


@optimal.mistake(TOO_SOON)
def stopped_before_the_last_sweep(P: Array, R: Matrix, gamma: float, tol: float) -> Vector:
    V = np.zeros(len(P))
    while np.abs((swept := (R + gamma * P @ V).max(axis=1)) - V).max() >= tol:
        V = swept
    return V


@optimal.mistake(TOO_SOON)
def stopped_by_the_norm(P: Array, R: Matrix, gamma: float, tol: float) -> Vector:
    V = np.zeros(len(P))
    while np.linalg.norm((swept := (R + gamma * P @ V).max(axis=1)) - V) >= tol:
        V = swept
    return swept


@optimal.mistake("You average over the actions. An optimal agent takes the best one.")
def actions_averaged(P: Array, R: Matrix, gamma: float, tol: float) -> Vector:
    return policy_evaluation(P, R, np.ones_like(R) / R.shape[1], gamma)


@optimal.mistake("Values can also fall from sweep to sweep. Take the change's absolute value.")
def change_without_absolute_value(P: Array, R: Matrix, gamma: float, tol: float) -> Vector:
    V = np.zeros(len(P))
    while True:
        previous, V = V, (R + gamma * P @ V).max(axis=1)
        if gamma * (V - previous).max() <= tol * (1 - gamma):
            return V


@optimal.alternative
def state_by_state(P: Array, R: Matrix, gamma: float, tol: float) -> list[float]:
    states, actions = map(range, R.shape)
    V, change = [0.0 for _ in states], np.inf
    while change > tol * (1 - gamma) / gamma:
        change = 0
        for s in states:
            best = max(R[s, a] + gamma * sum(P[s, a, t] * V[t] for t in states) for a in actions)
            V[s], change = best, max(change, abs(best - V[s]))
    return V


@optimal.alternative
def a_fixed_number_of_sweeps(P: Array, R: Matrix, gamma: float, tol: float) -> Matrix:
    Q = np.zeros_like(R)
    for _ in range(int(np.log(tol * (1 - gamma) / np.abs(R).max()) / np.log(gamma)) + 1):
        Q = R + gamma * P @ Q.max(axis=1)
    return Q.max(axis=1, keepdims=True)


# greedy_policy


def _lookahead(rng: Generator, P: Array, R: Matrix, gamma: float) -> Arguments:
    """Values that matter, so that the discount changes a decision, and so do the rewards."""
    V = rng.normal(1, 4, len(P))
    Q = R + gamma * P @ V
    rivals = R, P @ V, R + P @ V
    telling = all((rival.argmax(axis=1) != Q.argmax(axis=1)).any() for rival in rivals)
    return (P, R, V, gamma) if telling and not draws.has_tie(Q) else None


def two_actions(rng: Generator) -> Arguments:
    return _lookahead(rng, *process(rng, int(rng.integers(4, 7)), 2), rng.uniform(0.4, 0.7))


def many_actions(rng: Generator) -> Arguments:
    P, R = process(rng, int(rng.integers(4, 6)), int(rng.integers(3, 6)))
    return _lookahead(rng, P, R, rng.uniform(0.4, 0.8))


def negative_values(rng: Generator) -> Arguments:
    P, R = process(rng, int(rng.integers(4, 6)), 3)
    return _lookahead(rng, P, R - 15, rng.uniform(0.4, 0.8))


greedy = Exercise(greedy_policy, 1, [two_actions, many_actions, negative_values])

SHORT_SIGHTED = "You pick the best immediate reward. What an action leads to counts as well."


@greedy.mistake(SHORT_SIGHTED)
def best_reward(P: Array, R: Matrix, V: Vector, gamma: float) -> Labels:
    return R.argmax(axis=1)


@greedy.mistake("You head for the best next state, whatever the reward on the way. Both count.")
def best_successor(P: Array, R: Matrix, V: Vector, gamma: float) -> Labels:
    return (P @ V).argmax(axis=1)


@greedy.mistake("These are the values of the best actions. Return which actions they are.")
def values_returned(P: Array, R: Matrix, V: Vector, gamma: float) -> Vector:
    return action_values(P, R, V, gamma).max(axis=1)


@greedy.alternative
def with_a_key(P: Array, R: Matrix, V: Vector, gamma: float) -> list[int]:
    return [
        max((R[s, a] + gamma * P[s, a] @ V, a) for a in range(R.shape[1]))[1] for s in range(len(V))
    ]


# policy_iteration


def _needs_planning(P: Array, R: Matrix, gamma: float) -> Arguments:
    """A process that one improvement of the short-sighted policy does not solve."""
    actions, V = policy_iteration(P, R, gamma)
    improved = greedy_policy(P, R, _value_of(R.argmax(axis=1), P, R, gamma), gamma)
    clear = not draws.has_tie(action_values(P, R, V, gamma), 0.01)
    return (P, R, gamma) if clear and (improved != actions).any() else None


def a_choice_of_two(rng: Generator) -> Arguments:
    return _needs_planning(*process(rng, int(rng.integers(4, 7)), 2), discount(rng))


def a_choice_of_several(rng: Generator) -> Arguments:
    return _needs_planning(*process(rng, 4, int(rng.integers(3, 5))), discount(rng))


def a_distant_goal(rng: Generator) -> Arguments:
    """A corridor, in which one action goes on and the other stays for a small reward."""
    s = int(rng.integers(5, 7))
    stay = np.eye(s)
    P = np.stack([stay, 0.1 * stay + 0.9 * stay[[*range(1, s), 0]]], axis=1)
    R = np.column_stack([rng.uniform(0.1, 0.5, s), rng.uniform(-0.5, 0, s)])
    R[-1, 0] = rng.uniform(3, 6)
    states, actions = np.arange(s)[:, None], rng.permuted(np.tile([0, 1], (s, 1)), axis=1)
    return _needs_planning(P[states, actions], R[states, actions], rng.uniform(0.85, 0.95))


improvement = Exercise(
    policy_iteration,
    3,
    [a_choice_of_two, a_choice_of_several, a_distant_goal],
    partial(close, atol=1e-3),
)


@improvement.mistake(SHORT_SIGHTED)
def never_improved(P: Array, R: Matrix, gamma: float) -> tuple[Labels, Vector]:
    return R.argmax(axis=1), _value_of(R.argmax(axis=1), P, R, gamma)


@improvement.mistake("One improvement is not enough. Repeat until the policy no longer changes.")
def improved_once(P: Array, R: Matrix, gamma: float) -> tuple[Labels, Vector]:
    V = _value_of(np.zeros(len(P), dtype=int), P, R, gamma)
    return greedy_policy(P, R, V, gamma), V


@improvement.mistake("The two results are swapped: the actions come first, and then the values.")
def results_swapped(P: Array, R: Matrix, gamma: float) -> tuple[Vector, Labels]:
    return policy_iteration(P, R, gamma)[::-1]


@improvement.alternative
def by_trying_every_policy(P: Array, R: Matrix, gamma: float) -> tuple[Labels, Vector]:
    s, a = R.shape
    policies = np.array(list(product(range(a), repeat=s)))
    values = np.linalg.inv(np.eye(s) - gamma * P[range(s), policies]) @ R[range(s), policies, None]
    best = values.sum(axis=1).argmax()
    return policies[best], values[best]


@improvement.alternative
def from_value_iteration(P: Array, R: Matrix, gamma: float) -> tuple[Labels, Vector]:
    V = value_iteration(P, R, gamma, 5e-4)
    return greedy_policy(P, R, V, gamma), V
