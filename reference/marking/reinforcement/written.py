"""Model answers to the written questions."""

from grader import Written

why_values_converge = Written(
    "why_values_converge",
    2,
    """If two value functions differ by at most d in every state, their action values differ by at
    most gamma * d, since the rewards cancel and P averages; so do the maxima over actions. The
    optimal values are a fixed point, so every sweep shrinks the largest error by the factor gamma,
    from any start (1 point). Reaching tol takes about log(1 / tol) / (1 - gamma) sweeps, which
    grows without bound as gamma nears 1, where the values need not even be finite (1 point).""",
)

off_policy = Written(
    "off_policy",
    2,
    """The target takes the maximum over the next actions, whichever one the agent goes on to take.
    So the table estimates the values of the optimal policy, not of the exploring one, provided that
    every action keeps being tried in every state (1 point). While it learns, the agent still takes
    random actions, some of them into the pit, and its values take no account of that risk. So it
    collects less than its greedy policy would (1 point).""",
)
