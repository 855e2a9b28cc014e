"""Two sweeps of value iteration, and a bound on what is left."""

from sympy import Matrix, Rational

from question_bank import authoring as q
from question_bank.topics.reinforcement._process import draw_process


def _best(Q: q.Exact) -> q.Exact:
    return Matrix([max(row) for row in Q.tolist()])


@q.template("calculation", minutes=10, difficulty=2)
def value_iteration_by_hand(rng: q.Random) -> q.Question:
    states, gamma = rng.rotate([3, 2]), Rational(rng.pick([5, 8, 9]), 10)
    process = draw_process(rng, states, gamma)
    V1 = _best(process.R)
    q.require(len(set(V1)) == states)
    Q = process.backup(V1)
    V2 = _best(Q)
    change = max(abs(V2 - V1))
    q.require(change > 0)
    bound = gamma * change / (1 - gamma)
    parts = [
        q.quantity(
            "Compute $V_1$, with the states in alphabetical order.",
            V1,
            wrong=[(process.R * Matrix([1, 1]) / 2, "Take the best action, not the mean.")],
            steps=[f"With $V_0 = 0$, only the best reward counts: $V_1 = {q.tex(V1)}$."],
        ),
        q.quantity(
            "Compute the action values that $V_1$ gives, with one row (work, rest) for each state.",
            Q,
            points=3,
            hint="Add the discounted mean of $V_1$ over the next states to the reward.",
            follow=lambda a: process.backup(a),
            wrong=[
                (process.R + (Q - process.R) / gamma, "Discount the value of the next state."),
                (Q - (1 - gamma) * process.R, "The immediate reward is not discounted."),
            ],
            steps=[
                r"Each is the reward plus $\gamma$ times the expected $V_1$ of the next state."
                + process.worked_backup(V1)
            ],
        ),
        q.quantity(
            "Compute $V_2$.",
            V2,
            follow=lambda b: _best(b),
            steps=[f"Take the largest entry of each row: $V_2 = {q.tex(V2)}$."],
        ),
        q.quantity(
            r"Let $d_k = \max_s \lvert V_{k+1}(s) - V_k(s) \rvert$. The error of $V_2$ is at "
            r"most $d_2 + d_3 + \dots$. What is the least upper bound on this sum that follows "
            r"from $d_1$ and $d_{k+1} \le \gamma d_k$ alone?",
            bound,
            points=2,
            follow=lambda a, c: gamma * max(abs(c - a)) / (1 - gamma) if a != c else None,
            wrong=[(bound / gamma, r"The series starts at $d_2 \le \gamma d_1$.")],
            steps=[
                rf"Here $d_1 = {q.tex(change)}$. The geometric series gives $\gamma d_1 / (1 - "
                rf"\gamma) = {q.tex(bound)}$."
            ],
        ),
    ]
    return q.Question(
        f"{process.text}Value iteration starts at $V_0 = 0$, and computes all of $V_{{k+1}}$ from "
        "$V_k$.",
        parts,
        given=process.given,
    )
