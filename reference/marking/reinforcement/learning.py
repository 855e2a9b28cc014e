"""Exploration and Q-learning, where the process is not known."""

import random
from collections.abc import Callable
from functools import partial

import numpy as np
from numpy.random import Generator

from assignments.support.reinforcement import (
    actions_follow_the_policy,
    erratic_choice,
    look_up,
    similar_actions,
)
from grader import Arguments, Exercise
from reference.arrays import Labels, Matrix, Vector
from reference.marking import draws
from reference.marking.reinforcement.processes import discount
from reference.reinforcement import Environment, epsilon_greedy, q_learning, q_update

Choice = Callable[[Vector], int]

# epsilon_greedy


def _policy(Q: Matrix, epsilon: float, rng: Generator) -> tuple[Matrix, Labels, Matrix]:
    rows, numbers = np.unique(Q, axis=0, return_inverse=True)
    n_actions = Q.shape[1]
    best = np.eye(n_actions)[rows.argmax(axis=1)]
    return rows, numbers.ravel().astype(np.uint8), (1 - epsilon) * best + epsilon / n_actions


def _repeated(rng: Generator, rows: Matrix, times: int, epsilon: float) -> Arguments:
    Q = rng.permutation(np.repeat(rows, times, axis=0))
    return None if draws.has_tie(rows) else (Q, epsilon, rng)


def little_exploration(rng: Generator) -> Arguments:
    return _repeated(rng, rng.normal(size=(1, 2)), 1200, rng.uniform(0.2, 0.3))


def much_exploration(rng: Generator) -> Arguments:
    rows = rng.normal(size=(1, rng.integers(3, 5)))
    return _repeated(rng, rows, 1000, rng.uniform(0.8, 0.9))


def no_exploration(rng: Generator) -> Arguments:
    """With so many rows, two cases have the same best actions less than once in 1e14."""
    return _repeated(rng, rng.normal(-2, 1, draws.sizes(rng, (30, 40), (3, 5))), 1, 0.0)


def two_different_states(rng: Generator) -> Arguments:
    values = rng.normal(size=2)
    return _repeated(rng, np.array([values, values[::-1] - 3]), 500, rng.uniform(0.65, 0.75))


def the_same_values_on_every_call(rng: Generator) -> Arguments:
    return np.tile([0.4, 1.7, -0.6], (1000, 1)), 0.85, rng


explore = Exercise(
    epsilon_greedy,
    2,
    [
        little_exploration,
        much_exploration,
        no_exploration,
        two_different_states,
        the_same_values_on_every_call,
    ],
    compare=similar_actions,
    certify=actions_follow_the_policy,
    evidence=_policy,
    random=True,
)


@explore.mistake("The roles are swapped. epsilon is the probability of a random action.")
def greedy_with_probability_epsilon(Q: Matrix, epsilon: float, rng: Generator) -> Labels:
    return epsilon_greedy(Q, 1 - epsilon, rng)


@explore.mistake("A random action is drawn from all the actions, and may be the best one too.")
def best_action_excluded(Q: Matrix, epsilon: float, rng: Generator) -> Labels:
    n, n_actions = Q.shape
    shifts = rng.integers(1, n_actions, size=n) * (rng.random(n) < epsilon)
    return (Q.argmax(axis=1) + shifts) % n_actions


@explore.mistake("You never explore the last action. numpy's upper bounds are exclusive.")
def last_action_left_out(Q: Matrix, epsilon: float, rng: Generator) -> Labels:
    n, n_actions = Q.shape
    return np.where(rng.random(n) < epsilon, rng.integers(n_actions - 1, size=n), Q.argmax(axis=1))


@explore.mistake("Every call gives the same actions. Draw with `rng`, and set no seed of your own.")
def explored_with_an_own_seed(Q: Matrix, epsilon: float, rng: Generator) -> Labels:
    return epsilon_greedy(Q, epsilon, np.random.default_rng(42))


@explore.alternative
def row_by_row(Q: Matrix, epsilon: float, rng: Generator) -> list[int]:
    return [random.randrange(len(q)) if random.random() < epsilon else q.argmax() for q in Q]


@explore.alternative
def from_the_probabilities(Q: Matrix, epsilon: float, rng: Generator) -> Labels:
    p = (1 - epsilon) * (Q.max(axis=1, keepdims=True) == Q) + epsilon / Q.shape[1]
    return rng.multinomial(1, p).argmax(axis=1)


# q_update


def _transition(rng: Generator, done: bool, stay: bool = False) -> Arguments:
    s, a = draws.sizes(rng, (3, 5), (2, 4))
    state, other = rng.choice(s, 2, replace=False)
    Q, action, reward = rng.normal(0, 3, (s, a)), rng.integers(a), rng.normal(0, 2)
    rate = rng.uniform(0.1, 0.4)
    return Q, state, action, reward, state if stay else other, done, rate, discount(rng)


def the_episode_goes_on(rng: Generator) -> Arguments:
    return _transition(rng, done=False)


def the_episode_ends(rng: Generator) -> Arguments:
    return _transition(rng, done=True)


def the_state_stays_the_same(rng: Generator) -> Arguments:
    return _transition(rng, done=False, stay=True)


update = Exercise(q_update, 2, [the_episode_goes_on, the_episode_ends, the_state_stays_the_same])

PAST_THE_END = "No rewards follow the end of an episode, so the target is then the reward alone."


@update.mistake(PAST_THE_END)
def end_ignored(
    Q: Matrix, s: int, a: int, reward: float, t: int, done: bool, rate: float, gamma: float
) -> float:
    return q_update(Q, s, a, reward, t, False, rate, gamma)


@update.mistake("The target assumes the best action in the next state, not the same action again.")
def same_action_again(
    Q: Matrix, s: int, a: int, reward: float, t: int, done: bool, rate: float, gamma: float
) -> float:
    return q_update(Q[:, [a]], s, 0, reward, t, done, rate, gamma)


@update.mistake("You add a share of the target. Add a share of its distance from the old value.")
def old_value_not_subtracted(
    Q: Matrix, s: int, a: int, reward: float, t: int, done: bool, rate: float, gamma: float
) -> float:
    return q_update(Q, s, a, reward, t, done, rate, gamma) + rate * Q[s, a]


@update.alternative
def as_a_weighted_average(
    Q: Matrix, s: int, a: int, reward: float, t: int, done: bool, rate: float, gamma: float
) -> float:
    Q[s][a] = (1 - rate) * Q[s][a] + rate * (reward + (1 - done) * gamma * max(Q[t]))
    return Q[s][a]


# q_learning


def _run(rng: Generator, n_steps: int, endings: float) -> Arguments:
    s, a = draws.sizes(rng, (3, 5), (2, 4))
    tables = rng.normal(0, 2, (s, a)), rng.integers(s, size=(s, a)), rng.random((s, a)) < endings
    Q, start, step = rng.normal(0, 2, (s, a)), rng.integers(s), partial(look_up, *tables)
    return Q, start, step, erratic_choice, n_steps, rng.uniform(0.2, 0.4), discount(rng)


def a_few_steps(rng: Generator) -> Arguments:
    return _run(rng, int(rng.integers(1, 5)), 0.2)


def an_endless_episode(rng: Generator) -> Arguments:
    return _run(rng, int(rng.integers(10, 25)), 0)


def many_episodes(rng: Generator) -> Arguments:
    return _run(rng, int(rng.integers(15, 30)), 0.4)


learning = Exercise(q_learning, 3, [a_few_steps, an_endless_episode, many_episodes])


@learning.mistake("After an episode ends you carry on from where it ended. Go back to the start.")
def never_restarted(
    Q: Matrix, start: int, step: Environment, choose: Choice, n: int, rate: float, gamma: float
) -> Matrix:
    for _ in range(n):
        Q, start = (
            q_learning(Q, start, step, choose, 1, rate, gamma),
            step(start, choose(Q[start]))[1],
        )
    return Q


@learning.mistake("The agent never leaves the start. After each step it is in the next state.")
def never_moved(
    Q: Matrix, start: int, step: Environment, choose: Choice, n: int, rate: float, gamma: float
) -> Matrix:
    for _ in range(n):
        Q = q_learning(Q, start, step, choose, 1, rate, gamma)
    return Q


@learning.mistake("You always take the best action, and so never explore. Let `choose` decide.")
def always_greedy(
    Q: Matrix, start: int, step: Environment, choose: Choice, n: int, rate: float, gamma: float
) -> Matrix:
    return q_learning(Q, start, step, lambda values: int(values.argmax()), n, rate, gamma)


@learning.mistake(PAST_THE_END)
def value_after_the_end(
    Q: Matrix, start: int, step: Environment, choose: Choice, n: int, rate: float, gamma: float
) -> Matrix:
    state = start
    for _ in range(n):
        action = choose(Q[state])
        reward, next_state, done = step(state, action)
        Q[state, action] = q_update(Q, state, action, reward, next_state, False, rate, gamma)
        state = start if done else next_state
    return Q


@learning.alternative
def episode_by_episode(
    Q: Matrix, start: int, step: Environment, choose: Choice, n: int, rate: float, gamma: float
) -> Matrix:
    while n:
        s, done = start, False
        while n and not done:
            a = choose(Q[s])
            reward, t, done = step(s, a)
            Q[s, a] += rate * (reward + gamma * max(Q[t]) * (not done) - Q[s, a])
            s, n = t, n - 1
    return Q
