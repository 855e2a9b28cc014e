# %% [markdown]
# # Reinforcement learning
#
# An agent that acts gets no labels, only rewards, and these may come long after the actions that
# earned them. On this sheet you first compute the best way to act in a world whose rules are known.
# Then you write an agent that finds it by trial and error alone.
#
# Replace each `raise NotImplementedError` with your code. The docstrings are the specification.
# States and actions are numbered from 0. Later functions may call earlier ones. Answers may use
# numpy, scipy and the standard library.

# %%
from collections.abc import Callable

import numpy as np

from grader import demo

# %% [markdown]
# ## 1. Returns
#
# At step $t$ the agent acts, and receives the reward $r_t$. It cares about the *return*, in which
# a *discount* $\gamma$ makes later rewards count less:
#
# $$G_t = r_t + \gamma r_{t+1} + \gamma^2 r_{t+2} + \dots$$
#
# How does $G_t$ follow from $G_{t+1}$? The rest of the sheet builds on that relation.


# %% exercise="discounted_returns"
def discounted_returns(rewards: np.ndarray, gamma: float) -> np.ndarray:
    """The return G_t from every step t of an episode, after which no rewards follow.

    rewards: shape (T,), with T >= 1. gamma: from 0 to 1, both included. Returns shape (T,).
    """
    raise NotImplementedError


# %% [markdown]
# ## 2. The value of a policy
#
# In a *Markov decision process*, action $a$ in state $s$ earns $R(s, a)$ on average, and leads to
# state $s'$ with probability $P(s' \mid s, a)$. Suppose that $V(s')$ is the return to be expected
# from there on. Then the action is worth
#
# $$Q(s, a) = R(s, a) + \gamma \sum_{s'} P(s' \mid s, a)\, V(s').$$


# %% exercise="action_values" needs="discounted_returns"
def action_values(P: np.ndarray, R: np.ndarray, V: np.ndarray, gamma: float) -> np.ndarray:
    """Q for each of S states and A actions, shape (S, A).

    P: shape (S, A, S), indexed as P[state, action, next state]. R: shape (S, A). V: shape (S,).
    """
    raise NotImplementedError


# %% [markdown]
# A *policy* takes action $a$ with probability $\pi(a \mid s)$. Its values satisfy *Bellman's
# equation*,
#
# $$V(s) = \sum_a \pi(a \mid s)\, Q(s, a).$$
#
# Insert $Q$, and you have one linear equation for each unknown $V(s)$.


# %% exercise="policy_evaluation"
def policy_evaluation(P: np.ndarray, R: np.ndarray, policy: np.ndarray, gamma: float) -> np.ndarray:
    """The expected return from each state under the policy, shape (S,), to within 0.001.

    P, R: as in `action_values`. policy: shape (S, A), with rows that sum to 1. 0 < gamma < 1.
    """
    raise NotImplementedError


# %% [markdown]
# The demos play on the map below. Each move costs 0.1. Reaching the goal `G` pays 10 and falling
# into the pit `X` costs 10, and either ends the episode. The ground may be slippery: with
# probability `slip`, a random move is made in place of the chosen one.

# %%
WORLD = np.array([list(row) for row in (".......", ".......", ".......", "SXXXXXG")])
MOVES = np.array([[-1, 0], [0, 1], [1, 0], [0, -1]])  # up, right, down, left
START = int(np.argmax(WORLD == "S"))
ENDS = np.isin(WORLD, ["X", "G"]).ravel()
PAYMENTS = np.select([WORLD == "G", WORLD == "X"], [10, -10], -0.1).ravel()


def grid_world(slip: float) -> tuple[np.ndarray, np.ndarray]:
    """(P, R) for the map. Where an episode has ended, the agent stays for ever and gets nothing."""
    cells = np.array(list(np.ndindex(WORLD.shape)))
    rows, columns = np.clip(cells[:, None] + MOVES, 0, cells[-1]).transpose(2, 0, 1)
    stay = np.eye(WORLD.size)
    P = stay[rows * WORLD.shape[1] + columns]
    P = (1 - slip) * P + slip * P.mean(axis=1, keepdims=True)
    P[ENDS] = stay[ENDS, None]
    return P, P @ PAYMENTS * ~ENDS[:, None]


def show_worlds(panels: dict[str, tuple[np.ndarray, np.ndarray | None]]) -> None:
    """One map for each title, with its values as colours, and its actions (if any) as arrows."""
    import matplotlib.pyplot as plt

    figure, axes = plt.subplots(1, len(panels), figsize=(11, 3), layout="constrained")
    for ax, (title, (values, actions)) in zip(axes, panels.items(), strict=True):
        colours = np.where(ENDS, np.nan, np.ravel(values)).reshape(WORLD.shape)
        image = ax.imshow(colours, cmap="RdYlGn", vmin=-10, vmax=10)
        ax.set(title=title, xticks=[], yticks=[], facecolor="lightgrey")
        for state, (row, column) in enumerate(np.ndindex(WORLD.shape)):
            mark = str(WORLD[row, column]).strip(".")
            if actions is not None and not ENDS[state]:
                mark += "↑→↓←"[int(np.ravel(actions)[state])]
            ax.text(column, row, mark, ha="center", va="center", fontsize=14)
    figure.colorbar(image, ax=axes, label="value", shrink=0.7)
    plt.show()


# %%
@demo
def two_simple_policies() -> None:
    aimless = np.full((WORLD.size, 4), 0.25)
    planned = np.tile([0.0, 1.0, 0.0, 0.0], (WORLD.size, 1))
    planned[START], planned[6::7] = [1, 0, 0, 0], [0, 0, 1, 0]
    values = [policy_evaluation(*grid_world(0.2), policy, 0.95) for policy in (aimless, planned)]
    show_worlds(
        {
            "Moving at random": (values[0], None),
            "Heading for the goal, on slippery ground": (values[1], planned.argmax(axis=1)),
        }
    )


# %% [markdown]
# ## 3. Planning
#
# The best policy takes the best action everywhere, so its values satisfy $V^*(s) = \max_a Q(s, a)$,
# with $Q$ computed from $V^*$. That is no longer linear. *Value iteration* starts from $V = 0$, and
# repeats the *sweep*
#
# $$V(s) \leftarrow \max_a Q(s, a) \quad \text{for all } s.$$
#
# If the largest change in a sweep is $\delta$, it is at most $\gamma \delta$ in the next one, then
# $\gamma^2 \delta$, and so on. Add up this series to find out when you may stop.


# %% exercise="value_iteration"
def value_iteration(P: np.ndarray, R: np.ndarray, gamma: float, tol: float) -> np.ndarray:
    """Values of shape (S,), each of which lies within `tol` of the optimal value V*(s).

    P, R: as in `action_values`; rewards may be negative. 0 < gamma < 1. tol > 0.
    """
    raise NotImplementedError


# %% [markdown]
# Values become decisions by looking one step ahead. The policy that is *greedy* for $V^*$ is
# optimal.


# %% exercise="greedy_policy"
def greedy_policy(P: np.ndarray, R: np.ndarray, V: np.ndarray, gamma: float) -> np.ndarray:
    """The action with the largest Q(s, a) in each state.

    The arguments are as in `action_values`. Returns shape (S,). Break ties as you like.
    """
    raise NotImplementedError


# %% [markdown]
# *Policy iteration* starts from any policy, evaluates it, and replaces it by the one that is greedy
# for those values. The new policy is never worse. Once it no longer changes, it is optimal.


# %% exercise="policy_iteration"
def policy_iteration(P: np.ndarray, R: np.ndarray, gamma: float) -> tuple[np.ndarray, np.ndarray]:
    """(actions, V): the optimal action in each state, and the optimal values to within 0.001.

    P, R: as in `action_values`. 0 < gamma < 1. Both results have shape (S,). There are no ties.
    """
    raise NotImplementedError


# %% [markdown]
# On firm ground the best path hugs the edge of the pit. See what slipping does to it.


# %%
@demo
def best_paths() -> None:
    firm = value_iteration(*grid_world(0), 0.95, 1e-6)
    actions, slippery = policy_iteration(*grid_world(0.3), 0.95)
    show_worlds(
        {
            "slip = 0, by value iteration": (firm, greedy_policy(*grid_world(0), firm, 0.95)),
            "slip = 0.3, by policy iteration": (slippery, actions),
        }
    )


# %% [markdown]
# ## 4. Learning without a model
#
# Now the agent knows neither $P$ nor $R$. It keeps a table of estimates $Q(s, a)$, and can only
# improve those of the actions that it tries. So it has to *explore*: an $\varepsilon$-greedy agent
# acts at random with probability $\varepsilon$, and otherwise takes the action that looks best.


# %% exercise="epsilon_greedy" needs="action_values"
def epsilon_greedy(Q: np.ndarray, epsilon: float, rng: np.random.Generator) -> np.ndarray:
    """One action for each row of Q, drawn independently of the other rows.

    Q: shape (n, A). epsilon: from 0 to 1. Returns shape (n,).
    With probability epsilon the action is drawn uniformly from all A actions, the best included.
    Otherwise it is the row's best; break ties as you like.
    Draw with rng, in any order, and set no seed: each call must give a new sample.
    """
    raise NotImplementedError


# %% [markdown]
# One step of experience, from $s$ by $a$ to the reward $r$ and the state $s'$, is a sample of what
# value iteration would average over. *Q-learning* moves its estimate part of the way there:
#
# $$Q(s, a) \leftarrow Q(s, a) + \text{rate} \cdot
#   \Big(\underbrace{r + \gamma \max_{a'} Q(s', a')}_{\text{target}} - Q(s, a)\Big).$$
#
# If the step ended the episode, the target is just $r$.


# %% exercise="q_update"
def q_update(
    Q: np.ndarray,
    state: int,
    action: int,
    reward: float,
    next_state: int,
    done: bool,
    rate: float,
    gamma: float,
) -> float:
    """The new value of Q[state, action]: a single number, not the table.

    Q: shape (S, A). done: whether this step ended the episode. If so, Q[next_state] is meaningless.
    """
    raise NotImplementedError


# %% [markdown]
# The whole agent gets its world and its way of choosing as functions. The demo's `choose` calls
# your `epsilon_greedy`. The checks pass functions without randomness, so that there is exactly one
# right table.


# %% exercise="q_learning"
def q_learning(
    Q: np.ndarray,
    start: int,
    step: Callable[[int, int], tuple[float, int, bool]],
    choose: Callable[[np.ndarray], int],
    n_steps: int,
    rate: float,
    gamma: float,
) -> np.ndarray:
    """The table, shape (S, A), after n_steps steps in all, over however many episodes.

    Q: the table to begin with. start: the state in which every episode begins, the first included.
    In each step, choose(Q[state]) gives the action, from the table with all updates so far. Then
    step(state, action) gives (reward, next_state, done), and one entry is updated.
    """
    raise NotImplementedError


# %% [markdown]
# Your agent now learns on firm ground, and takes a random action in 30% of its steps. Compare what
# it collects on the way with what its greedy policy would collect.


# %%
@demo
def trial_and_error() -> None:
    import matplotlib.pyplot as plt

    rng, gamma = np.random.default_rng(0), 0.95
    P, R = grid_world(0)
    episodes: list[list[float]] = []

    def step(state: int, action: int) -> tuple[float, int, bool]:
        reached = int(P[state, action].argmax())
        episodes[-1].append(R[state, action])
        if ENDS[reached]:
            episodes.append([])
        return R[state, action], reached, bool(ENDS[reached])

    def choose(values: np.ndarray) -> int:
        return int(np.ravel(epsilon_greedy(np.array([values]), 0.3, rng))[0])

    Q, collected, greedy = np.zeros((WORLD.size, 4)), [], []
    for _ in range(25):
        episodes[:] = [[]]
        Q = np.asarray(q_learning(Q, START, step, choose, 400, 0.3, gamma))
        returns = [discounted_returns(np.array(rewards), gamma)[0] for rewards in episodes[:-1]]
        collected.append(np.mean(returns) if returns else np.nan)
        greedy.append(policy_evaluation(P, R, np.eye(4)[Q.argmax(axis=1)], gamma)[START])
    best = value_iteration(P, R, gamma, 1e-6)
    planned = greedy_policy(P, R, best, gamma)

    _, ax = plt.subplots(figsize=(7, 3.6))
    ax.plot(400 * np.arange(1, 26), greedy, label="the table's greedy policy")
    ax.plot(400 * np.arange(1, 26), collected, label="collected while exploring")
    ax.axhline(best[START], color="black", linestyle=":", label="optimal")
    ax.set(xlabel="steps", ylabel="mean return from the start")
    ax.legend(loc="center right")
    plt.show()
    show_worlds({"Learned": (Q.max(axis=1), Q.argmax(axis=1)), "Planned": (best, planned)})


# %% [markdown]
# ## 5. In your own words
#
# Why does value iteration converge from any starting values? What happens to its speed as $\gamma$
# approaches 1?

# %% [markdown] written="why_values_converge"
# YOUR ANSWER HERE

# %% [markdown]
# In the last demo the agent never stops exploring. Why does its table still lead to an optimal
# path, and why does it collect so much less than that path is worth?

# %% [markdown] written="off_policy" needs="trial_and_error"
# YOUR ANSWER HERE
