"""Trace and mend the target of a Q-learning update."""

from collections.abc import Callable

from sympy import Rational

from question_bank import authoring as q

# Candidates for the value of the future, what each reads, and its value.
LINES: dict[str, tuple[str, Callable[..., q.Exact]]] = {
    "Q[s_next].max()": ("is the best value in the next state", lambda Q, s, a, t: max(Q[t])),
    "Q[s_next].argmax()": ("is the index of an action", lambda Q, s, a, t: Q[t].index(max(Q[t]))),
    "Q[:, s_next].max()": (
        "is the best value in a column, which belongs to an action",
        lambda Q, s, a, t: max(row[t] for row in Q),
    ),
    "Q[s].max()": ("is the best value in the state just left", lambda Q, s, a, t: max(Q[s])),
    "Q[s_next, a]": ("is the value of repeating the same action", lambda Q, s, a, t: Q[t][a]),
}


@q.template("code", minutes=8, difficulty=1)
def q_target_bug(rng: q.Random) -> q.Question:
    bug = q.Bug(rng, LINES)
    Q = [rng.sample(range(10), 3) for _ in range(3)]
    (s, t), a, r = rng.sample(range(3), 2), rng.integer(0, 2), rng.nonzero(-3, 5)
    future = bug.results(lambda value: value(Q, s, a, t))
    eta, gamma, old = Rational(1, rng.pick([2, 5])), Rational(rng.pick([5, 8, 9]), 10), Q[s][a]
    new = {line: old + eta * (r + gamma * value - old) for line, value in future.items()}
    source = (
        f"Q = np.array({Q}, dtype=float)\ns, a, r, s_next = {s}, {a}, {r}, {t}\n"
        f"eta, gamma = {q.dec(eta)}, {q.dec(gamma)}\nfuture = {bug.line}\n"
        "Q[s, a] += eta * (r + gamma * future - Q[s, a])"
    )
    trace = q.quantity(
        "What is `Q[s, a]` after this code has run?",
        new[bug.line],
        points=2,
        hint="Indices start at 0.",
        wrong=bug.mistakes(new, lead="the result with "),
        steps=[
            rf"{bug.effect} Here it is ${future[bug.line]}$. $${old} + {q.dec(eta)} \cdot ({r} + "
            rf"{q.dec(gamma)} \cdot {future[bug.line]} - {old}) = {q.dec(new[bug.line])}$$"
        ],
    )
    mend = bug.mend(
        "Which value of `future` makes this Q-learning?",
        steps=["The target assumes that the agent acts greedily from the next state on."],
    )
    plan = q.rubric(
        "Now the model is known: `P[s, a, t]` is the probability of moving to `t`, and `R[s, a]` "
        "the expected reward. Without loops, write one sweep of value iteration on all of `Q`, "
        "and then the greedy policy.",
        "`@` sums over the last axis of `P`, the next state."
        + q.code("Q = R + gamma * P @ Q.max(axis=1)\npolicy = Q.argmax(axis=1)"),
        required=[
            "Maximises over actions before averaging over next states.",
            "Adds the undiscounted reward to the discounted expectation.",
            "Takes `argmax` along the actions for the policy.",
        ],
        points=3,
    )
    return q.Question(
        "`Q` has a row for each state and a column for each action. The action `a` in state `s` "
        "has earned `r` and led to `s_next`, where the episode goes on. This update runs without "
        f"an error, but it is wrong.{q.code(source)}",
        [trace, mend, plan],
        given={"source": source},
    )
