"""Markov decision processes: planning with a known model, and learning without one.

`P[s, a, t]` is the probability that action a leads from state s to state t, and `R[s, a]` is the
expected reward for taking it.
"""

from collections.abc import Callable

import numpy as np
from numpy.random import Generator

from reference.arrays import Array, Labels, Matrix, Vector, expects

# step(state, action): the reward, the next state, and whether the episode has ended.
Environment = Callable[[int, int], tuple[float, int, bool]]


@expects(rewards="t", gamma=": probability")
def discounted_returns(rewards: Vector, gamma: float) -> Vector:
    """The return from each step of one episode, G_t = r_t + gamma G_{t+1}."""
    returns, future = np.empty(len(rewards)), 0.0
    for t in reversed(range(len(rewards))):
        returns[t] = future = rewards[t] + gamma * future
    return returns


@expects(P="s a s: distribution", R="s a", V="s", gamma=": probability")
def action_values(P: Array, R: Matrix, V: Vector, gamma: float) -> Matrix:
    """Q[s, a]: the reward, plus the discounted value of where the action leads."""
    return R + gamma * (P @ V)


@expects(P="s a s: distribution", R="s a", policy="s a: distribution", gamma=": probability")
def policy_evaluation(P: Array, R: Matrix, policy: Matrix, gamma: float) -> Vector:
    """The value of each state under `policy[s, a]` = P(a | s), from Bellman's linear equations."""
    _check_discount(gamma)
    moves, rewards = np.einsum("sa,sat->st", policy, P), (policy * R).sum(axis=1)
    return np.linalg.solve(np.eye(len(P)) - gamma * moves, rewards)


@expects(P="s a s: distribution", R="s a", gamma=": probability", tol=": positive")
def value_iteration(P: Array, R: Matrix, gamma: float, tol: float) -> Vector:
    """The optimal value of each state, to within `tol`."""
    _check_discount(gamma)
    V = np.zeros(len(P))
    while True:
        previous, V = V, (R + gamma * (P @ V)).max(axis=1)
        if gamma * np.abs(V - previous).max() <= tol * (1 - gamma):
            return V


@expects(P="s a s: distribution", R="s a", V="s", gamma=": probability")
def greedy_policy(P: Array, R: Matrix, V: Vector, gamma: float) -> Labels:
    """The action that looks best in each state, if V values the states that follow."""
    return action_values(P, R, V, gamma).argmax(axis=1)


@expects(P="s a s: distribution", R="s a", gamma=": probability")
def policy_iteration(P: Array, R: Matrix, gamma: float) -> tuple[Labels, Vector]:
    """An optimal action for each state, and the optimal values.

    It stops when a policy comes up again, since rounding can make equally good ones take turns.
    """
    actions, tried = R.argmax(axis=1), set()
    while True:
        tried.add(tuple(actions))
        V = policy_evaluation(P, R, np.eye(R.shape[1])[actions], gamma)
        actions = greedy_policy(P, R, V, gamma)
        if tuple(actions) in tried:
            return actions, V


@expects(Q="n a", epsilon=": probability")
def epsilon_greedy(Q: Matrix, epsilon: float, rng: Generator) -> Labels:
    """For each row, its best action, or with probability epsilon any one of all the actions."""
    n, n_actions = Q.shape
    return np.where(rng.random(n) < epsilon, rng.integers(n_actions, size=n), Q.argmax(axis=1))


@expects(
    Q="s a",
    state=": index",
    action=": index",
    reward="",
    next_state=": index",
    rate=": probability",
    gamma=": probability",
)
def q_update(
    Q: Matrix,
    state: int,
    action: int,
    reward: float,
    next_state: int,
    done: bool,
    rate: float,
    gamma: float,
) -> float:
    """The new value of Q[state, action] after one observed transition."""
    target = reward if done else reward + gamma * Q[next_state].max()
    return Q[state, action] + rate * (target - Q[state, action])


@expects(Q="s a", start=": index", n_steps=": count")
def q_learning(
    Q: Matrix,
    start: int,
    step: Environment,
    choose: Callable[[Vector], int],
    n_steps: int,
    rate: float,
    gamma: float,
) -> Matrix:
    """The table after n_steps of acting by `choose(Q[state])`. Every episode begins at `start`."""
    Q, state = np.copy(Q), start
    for _ in range(n_steps):
        action = choose(Q[state])
        reward, next_state, done = step(state, action)
        Q[state, action] = q_update(Q, state, action, reward, next_state, done, rate, gamma)
        state = start if done else next_state
    return Q


def _check_discount(gamma: float) -> None:
    if gamma == 1:
        raise ValueError("gamma should be below 1, or the values may be infinite.")
