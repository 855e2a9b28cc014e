import numpy as np
from numpy.testing import assert_allclose

from reference import reinforcement


def test_value_iteration_by_hand(variants):
    for given, key in variants("value_iteration_by_hand"):
        P, R, gamma = given.moves.swapaxes(0, 1), given.R, given.gamma
        V1 = reinforcement.action_values(P, R, np.zeros(len(R)), gamma).max(axis=1)
        Q = reinforcement.action_values(P, R, V1, gamma)
        assert_allclose([key.a, key.c], [V1, Q.max(axis=1)], atol=1e-12)
        assert_allclose(key.b, Q, atol=1e-12)
        assert_allclose(key.d, abs(key.c - V1).max() * (gamma ** np.arange(1, 400)).sum())
        assert abs(reinforcement.value_iteration(P, R, gamma, 1e-6) - key.c).max() <= key.d + 1e-5


def test_policy_improvement(variants):
    for given, key in variants("policy_improvement"):
        P, R, gamma = given.moves.swapaxes(0, 1), given.R, given.gamma
        V = reinforcement.policy_evaluation(P, R, given.policy, gamma)
        first, second = np.array(["work", "rest"])[reinforcement.greedy_policy(P, R, V, gamma)]
        assert_allclose(key.a, V, atol=1e-12)
        assert_allclose(key.b, reinforcement.action_values(P, R, V, gamma), atol=1e-12)
        assert key.c == f"{first} in A, {second} in B"


def test_q_learning_by_hand(variants):
    for given, key in variants("q_learning_by_hand"):
        Q, steps = given.Q, given.steps.astype(int)
        for t, expected in enumerate([key.a, key.b, key.c]):
            (s, a, r), after = steps[t], steps[(t + 1) % 3, 0]
            Q[s, a] = reinforcement.q_update(Q, s, a, r, after, t == 2, given.rate, given.gamma)
            assert_allclose(expected, Q[s, a], atol=1e-12)
        rows, rng = np.tile(Q[0], (20_000, 1)), np.random.default_rng(0)
        actions = reinforcement.epsilon_greedy(rows, given.epsilon, rng)
        assert_allclose(key.d, np.mean(actions == 0), atol=0.015)


def test_break_even_discount(variants):
    t = np.arange(5000)
    for given, key in variants("break_even_discount", range(9)):
        bold = {
            "invest": np.where(t == 0, -given.cost, given.prize),
            "alternate": given.prize * (t % 2),
            "gamble": given.prize * given.survival**t,
        }[given.form]
        rewards = np.array([np.full(len(t), given.r), bold])
        assert_allclose([float(f.subs("gamma", 0.71)) for f in (key.a, key.b)], rewards @ 0.71**t)
        assert_allclose(*(rewards @ key.c**t))


def test_q_target_bug(variants):
    for given, key in variants("q_target_bug"):
        run = {"np": np}
        exec(given.source, run)
        assert_allclose(key.a, run["Q"][run["s"], run["a"]], atol=1e-12)
        *setup, _, update = given.source.splitlines()
        exec("\n".join(setup), run)
        step = [run[name] for name in ("Q", "s", "a", "r", "s_next")]
        expected = reinforcement.q_update(*step, False, run["eta"], run["gamma"])
        exec(f"future = {key.b.strip('`')}\n{update}", run)
        assert_allclose(run["Q"][run["s"], run["a"]], expected, atol=1e-12)
