"""Returns, action values, and the value of a given policy."""

from functools import partial

import numpy as np
from numpy.random import Generator

from grader import Arguments, Exercise, close
from reference.arrays import Array, Matrix, Vector
from reference.marking.reinforcement.processes import discount, square, unequal
from reference.reinforcement import action_values, discounted_returns, policy_evaluation

# discounted_returns


def rewards_at_every_step(rng: Generator) -> Arguments:
    return rng.normal(0.5, 2, rng.integers(1, 9)), discount(rng)


def one_reward_at_the_end(rng: Generator) -> Arguments:
    return np.r_[np.zeros(rng.integers(2, 8)), rng.uniform(2, 10)], discount(rng)


def no_discount(rng: Generator) -> Arguments:
    return rng.normal(0.5, 2, rng.integers(3, 9)), 1.0


def no_regard_for_the_future(rng: Generator) -> Arguments:
    return rng.normal(0.5, 2, rng.integers(3, 9)), 0.0


returns = Exercise(
    discounted_returns,
    2,
    [rewards_at_every_step, one_reward_at_the_end, no_discount, no_regard_for_the_future],
)


@returns.mistake("You discount from the start of the episode. G_t discounts from step t on.")
def discounted_from_the_start(rewards: Vector, gamma: float) -> Vector:
    return np.cumsum((rewards * gamma ** np.arange(len(rewards)))[::-1])[::-1]


@returns.mistake("You add up the rewards that are past. A return looks at those still to come.")
def accumulated_forwards(rewards: Vector, gamma: float) -> Vector:
    return discounted_returns(rewards[::-1], gamma)[::-1]


@returns.mistake("The returns are in reverse order. Entry 0 belongs to the first step.")
def left_reversed(rewards: Vector, gamma: float) -> Vector:
    return discounted_returns(rewards, gamma)[::-1]


@returns.alternative
def from_the_definition(rewards: Vector, gamma: float) -> list[float]:
    return [sum(gamma**k * r for k, r in enumerate(rewards[t:])) for t in range(len(rewards))]


# action_values


def _with_values(rng: Generator, P: Array, R: Matrix) -> Arguments:
    return P, R, rng.normal(1, 4, len(P)), discount(rng)


def uncertain_moves(rng: Generator) -> Arguments:
    return _with_values(rng, *unequal(rng))


def certain_moves(rng: Generator) -> Arguments:
    P, R = unequal(rng)
    return _with_values(rng, np.eye(len(P))[P.argmax(axis=2)], R)


def as_many_actions_as_states(rng: Generator) -> Arguments:
    return _with_values(rng, *square(rng))


lookahead = Exercise(action_values, 2, [uncertain_moves, certain_moves, as_many_actions_as_states])


@lookahead.mistake("The discount is missing. What follows the next step counts only gamma times.")
def not_discounted(P: Array, R: Matrix, V: Vector, gamma: float) -> Matrix:
    return R + P @ V


@lookahead.mistake("The immediate reward counts in full. Only what comes after it is discounted.")
def reward_discounted(P: Array, R: Matrix, V: Vector, gamma: float) -> Matrix:
    return gamma * (R + P @ V)


@lookahead.mistake("You use the value of the state that is left. Average over those that follow.")
def value_of_this_state(P: Array, R: Matrix, V: Vector, gamma: float) -> Matrix:
    return R + gamma * V[:, None]


@lookahead.alternative
def outcome_by_outcome(P: Array, R: Matrix, V: Vector, gamma: float) -> Matrix:
    Q = np.zeros_like(R)
    for s, a, t in np.ndindex(P.shape):
        Q[s, a] += P[s, a, t] * (R[s, a] + gamma * V[t])
    return Q


# policy_evaluation


def a_random_policy(rng: Generator) -> Arguments:
    P, R = square(rng) if rng.random() < 0.3 else unequal(rng)
    return P, R, rng.dirichlet([1.5] * R.shape[1], len(R)), discount(rng)


def a_deterministic_policy(rng: Generator) -> Arguments:
    P, R = unequal(rng)
    return P, R, rng.choice(np.eye(R.shape[1]), len(R)), discount(rng)


def a_long_horizon(rng: Generator) -> Arguments:
    P, R = unequal(rng)
    return P, R, rng.dirichlet([1.5] * R.shape[1], len(R)), rng.uniform(0.93, 0.96)


evaluation = Exercise(
    policy_evaluation,
    3,
    [a_random_policy, a_deterministic_policy, a_long_horizon],
    partial(close, atol=1e-3),
)


@evaluation.mistake("The matrix of moves is transposed. Row s should hold where state s leads.")
def moves_transposed(P: Array, R: Matrix, policy: Matrix, gamma: float) -> Vector:
    moves = np.einsum("sa,sat->ts", policy, P)
    return np.linalg.solve(np.eye(len(P)) - gamma * moves, (policy * R).sum(axis=1))


@evaluation.mistake("This is only the first reward. The value includes all those that follow it.")
def first_reward_only(P: Array, R: Matrix, policy: Matrix, gamma: float) -> Vector:
    return (policy * R).sum(axis=1)


@evaluation.mistake("You follow only the likeliest action. Average over all, as the policy does.")
def likeliest_action_only(P: Array, R: Matrix, policy: Matrix, gamma: float) -> Vector:
    return policy_evaluation(P, R, np.eye(R.shape[1])[policy.argmax(axis=1)], gamma)


@evaluation.alternative
def by_sweeps(P: Array, R: Matrix, policy: Matrix, gamma: float) -> Vector:
    V, change = np.zeros(len(P)), np.inf
    while change > 1e-5:
        before = V.copy()
        for s in range(len(V)):
            V[s] = policy[s] @ (R[s] + gamma * P[s] @ V)
        change = np.abs(V - before).max()
    return V
