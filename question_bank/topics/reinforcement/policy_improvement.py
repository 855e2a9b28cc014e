"""Evaluate a policy by Bellman's linear equations, and improve it."""

from itertools import product

from sympy import Matrix, Rational, eye

from question_bank import authoring as q
from question_bank.topics.reinforcement._process import ACTIONS, draw_process


def _policy(first: int, second: int) -> str:
    return f"{ACTIONS[first]} in A, {ACTIONS[second]} in B"


def _greedy(Q: q.Exact) -> str | None:
    """`None` if two actions tie."""
    if any(work == rest for work, rest in Q.tolist()):
        return None
    return _policy(*(row.index(max(row)) for row in Q.tolist()))


@q.template("calculation", minutes=12, difficulty=2)
def policy_improvement(rng: q.Random) -> q.Question:
    half, gamma = Rational(1, 2), rng.pick([Rational(1, 2), Rational(2, 3), Rational(4, 5)])
    rule, resting = rng.rotate(
        [
            ("works in A and rests in B", (0, 1)),
            ("rests in A and works in B", (1, 0)),
            ("works in A, and tosses a fair coin between the actions in B", (0, half)),
        ]
    )
    process, policy = draw_process(rng, 2, gamma), Matrix([[1 - p, p] for p in resting])
    P = Matrix(2, 2, lambda s, t: sum(policy[s, a] * process.moves[a][s, t] for a in (0, 1)))
    r = Matrix([policy.row(s).dot(process.R.row(s)) for s in (0, 1)])
    q.require(r[0] != r[1] and P[0, 1] + P[1, 0] > 0)
    (m11, m12), (m21, m22) = (eye(2) - gamma * P).tolist()
    V = Matrix([m22 * r[0] - m12 * r[1], m11 * r[1] - m21 * r[0]]) / (m11 * m22 - m12 * m21)
    q.require(all(value.q <= 4 for value in V))
    Q = process.backup(V)
    improved = _greedy(Q) or ""
    q.require(improved)
    equations = [
        q.linear((r[s], ""), (gamma * P[s, 0], "V_A"), (gamma * P[s, 1], "V_B")) for s in (0, 1)
    ]
    options = {
        _policy(a, b): f"These actions have the values ${q.tex(Q[0, a])}$ and ${q.tex(Q[1, b])}$."
        for a, b in product((0, 1), repeat=2)
    }
    parts = [
        q.quantity(
            "Compute the values $(V_A, V_B)$ of the two states under this policy.",
            V,
            names=["V_A", "V_B"],
            points=4,
            hint="Write Bellman's equation for each state, and solve the two linear equations.",
            wrong=[
                (r / (1 - gamma), "The agent does not stay put. Use the next states' values."),
                (r + gamma * P * r, "That counts two rewards only. Solve for the fixed point."),
                (gamma * V, "The first reward is not discounted."),
            ],
            steps=[
                "A state's value is its expected reward plus the discounted value of the next. "
                rf"$$V_A = {equations[0]}, \quad V_B = {equations[1]}$$",
                f"Substituting one equation into the other gives ${q.tex(V)}$.",
            ],
        ),
        q.quantity(
            "Compute the policy's action values, with one row (work, rest) for each state.",
            Q,
            points=2,
            follow=lambda a: process.backup(a),
            wrong=[(process.R + (Q - process.R) / gamma, "Discount the next state's value.")],
            steps=["Take the action once, then follow the policy." + process.worked_backup(V)],
        ),
        q.choice(
            rng,
            "Which policy does one step of greedy improvement give?",
            improved,
            options,
            follow=lambda b: _greedy(b),
            steps=["In each state, take the action with the larger value."],
        ),
    ]
    return q.Question(
        f"{process.text}A policy {rule}.", parts, given={**process.given, "policy": policy}
    )
