from functools import partial

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from numpy.testing import assert_allclose, assert_array_equal
from scipy.optimize import linprog
from scipy.signal import lfilter
from scipy.stats import chisquare

from assignments.reinforcement import START, grid_world
from reference import reinforcement
from reference.marking.reinforcement.processes import process
from tests.reference.strategies import generators

sizes = st.integers(1, 5)
discounts = st.floats(0, 0.95)


def linear_programme(P, R, gamma):
    """The optimal values are the smallest that no action improves on."""
    slack = gamma * P - np.eye(len(P))[:, None]
    return linprog(np.ones(len(P)), slack.reshape(-1, len(P)), -R.ravel(), bounds=(None, None)).x


@given(generators, st.floats(0, 1))
def test_returns_agree_with_a_linear_filter(rng, gamma):
    rewards = rng.normal(size=9)
    expected = lfilter([1], [1, -gamma], rewards[::-1])[::-1]
    assert_allclose(reinforcement.discounted_returns(rewards, gamma), expected)


@given(generators, sizes, sizes, discounts)
def test_a_policy_is_worth_its_discounted_expected_rewards(rng, s, a, gamma):
    (P, R), policy = process(rng, s, a), rng.dirichlet(np.ones(a), s)
    where, total = np.eye(s), np.zeros(s)
    for t in range(400):
        pairs = where[:, :, None] * policy
        total += gamma**t * (pairs * R).sum(axis=(1, 2))
        where = pairs.reshape(s, -1) @ P.reshape(-1, s)
    V = reinforcement.policy_evaluation(P, R, policy, gamma)
    assert_allclose(V, total, atol=1e-6)
    assert_allclose((policy * reinforcement.action_values(P, R, V, gamma)).sum(axis=1), V)


@given(generators, sizes, sizes, discounts)
def test_both_planners_agree_with_linear_programming(rng, s, a, gamma):
    P, R = process(rng, s, a)
    best = linear_programme(P, R, gamma)
    actions, V = reinforcement.policy_iteration(P, R, gamma)
    assert_allclose(V, best, atol=1e-5)
    assert_array_equal(actions, reinforcement.greedy_policy(P, R, best, gamma))
    assert np.abs(reinforcement.value_iteration(P, R, gamma, 0.01) - V).max() <= 0.01


@given(generators, sizes, sizes, discounts)
def test_a_sweep_is_a_contraction(rng, s, a, gamma):
    (P, R), values = process(rng, s, a), rng.normal(0, 5, (2, s))
    swept = [reinforcement.action_values(P, R, V, gamma).max(axis=1) for V in values]
    assert np.ptp(swept, axis=0).max() <= gamma * np.ptp(values, axis=0).max() + 1e-12


def test_policy_iteration_ends_on_the_sheet_s_map_with_its_ties():
    _, V = reinforcement.policy_iteration(*grid_world(0), 0.95)
    assert V[START] == pytest.approx(10 * 0.95**7 - 0.1 * (1 - 0.95**7) / 0.05)


def test_epsilon_greedy_has_the_right_frequencies():
    Q = np.tile([1, 3, 2], (6000, 1))
    actions = reinforcement.epsilon_greedy(Q, 0.3, np.random.default_rng(0))
    assert chisquare(np.bincount(actions), [600, 4800, 600]).pvalue > 1e-3


def test_q_learning_finds_the_optimal_values_while_acting_at_random():
    rng = np.random.default_rng(0)
    P = np.zeros((3, 2, 3))  # state 2 is the end
    P[0], P[1], P[2] = [[0.7, 0.3, 0], [0, 1, 0]], [[1, 0, 0], [0, 0.2, 0.8]], [0, 0, 1]
    R = np.array([[0.0, -1.0], [0.2, 2.0], [0.0, 0.0]])

    def step(state, action):
        reached = rng.choice(3, p=P[state, action])
        return R[state, action], reached, reached == 2

    start = np.array([[0.0, 0.0], [0.0, 0.0], [50.0, 50.0]])
    learn = partial(reinforcement.q_learning, start, 0, step, lambda _: rng.integers(2))
    expected = reinforcement.action_values(P, R, linear_programme(P, R, 0.8), 0.8)
    assert_allclose(learn(2000, 0.04, 0.8)[:2], expected[:2], atol=0.2)
    assert not start[:2].any()


@pytest.mark.parametrize(
    ("function", "args", "message"),
    [
        (reinforcement.discounted_returns, ([1], 1.5), "gamma should lie between 0 and 1"),
        (reinforcement.action_values, ([[[0.5]]], [[0]], [0], 0.9), "sum to 1"),
        (reinforcement.action_values, ([[[1]]], [[0, 0]], [0], 0.9), "R should have shape"),
        (reinforcement.policy_evaluation, ([[[1]]], [[1]], [[1]], 1), "gamma should be below 1"),
        (reinforcement.value_iteration, ([[[1]]], [[1]], 1, 0.1), "gamma should be below 1"),
        (reinforcement.value_iteration, ([[[1]]], [[1]], 0.5, 0), "tol should be positive"),
        (reinforcement.q_update, ([[0]], -1, 0, 1, 0, False, 0.1, 0.9), "state should hold"),
    ],
)
def test_invalid_input_is_named(function, args, message):
    with pytest.raises(ValueError, match=message):
        function(*args)
