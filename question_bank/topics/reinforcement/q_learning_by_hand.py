"""Q-learning along one short episode, and the exploring policy afterwards."""

from sympy import Matrix, Rational

from question_bank import authoring as q
from question_bank.topics.reinforcement._process import ACTIONS, STATES


@q.template("calculation", minutes=10, difficulty=1)
def q_learning_by_hand(rng: q.Random) -> q.Question:
    path = rng.rotate([(0, 1, 0), (0, 0, 1), (1, 0, 1), (1, 1, 0)])
    rate, gamma = rng.pick([Rational(1, 2), Rational(1, 5)]), Rational(rng.pick([5, 8, 9]), 10)
    start, epsilon = rng.matrix(2, 2, 0, 8), Rational(rng.integer(1, 4), 10)
    actions, rewards = [rng.integer(0, 1) for _ in path], [rng.nonzero(-4, 6) for _ in path]

    def table_after(*updates: q.Exact) -> q.Exact:
        Q = Matrix(start)
        for s, a, value in zip(path, actions, updates, strict=False):
            Q[s, a] = value
        return Q

    def update(*earlier: q.Exact) -> q.Exact:
        t, Q = len(earlier), table_after(*earlier)
        future = max(Q.row(path[t + 1])) if t < 2 else 0
        return (1 - rate) * Q[path[t], actions[t]] + rate * (rewards[t] + gamma * future)

    values: list[q.Exact] = []
    parts = []
    for t, follow in enumerate([None, lambda a: update(a), lambda a, b: update(a, b)]):
        Q, value, r = table_after(*values), update(*values), rewards[t]
        old, ahead = Q[path[t], actions[t]], Q.row(path[t + 1] if t < 2 else path[t])
        q.require(ahead[0] != ahead[1] and value != old and (100 * value).is_Integer)
        q.require(value == 0 or abs(value) >= Rational(1, 10))
        if t < 2:
            target = rf"{r} + {q.dec(gamma)} \cdot {q.paren(q.dec(max(ahead)))}"
            reason = f"The best value in {STATES[path[t + 1]]} is now ${q.dec(max(ahead))}$."
            slip = (min(ahead) - max(ahead), "The target uses the best action of the next state.")
        else:
            target, reason = str(r), "The episode ends, so the target is the reward alone."
            slip = (max(ahead), "Nothing follows the end of an episode.")
        parts.append(
            q.quantity(
                f"What is the updated entry after step {t + 1}?",
                value,
                points=2,
                hint="Move the entry towards the reward plus the discounted best next value."
                if t < 2
                else "No state follows this step. What is left of the target?",
                follow=follow,
                wrong=[
                    (value + rate * gamma * slip[0], slip[1]),
                    (value + rate * old, "Add the rate times the target *minus* the old value."),
                ],
                steps=[
                    rf"{reason} The entry becomes $${q.dec(old)} + {q.dec(rate)} \cdot ({target} - "
                    f"{q.paren(q.dec(old))}) = {q.dec(value)}$$"
                ],
            )
        )
        values.append(value)
    work, rest = table_after(*values).row(0)
    q.require(work != rest)

    def works(*updates: q.Exact) -> q.Exact:
        first, second = table_after(*updates).row(0)
        if first == second:
            return None
        return 1 - epsilon / 2 if first > second else epsilon / 2

    chance = works(*values)
    explore = q.quantity(
        f"From now on, with probability ${q.dec(epsilon)}$ the agent picks uniformly among both "
        "actions, and otherwise it acts greedily. With what probability does it work in A?",
        chance,
        follow=lambda a, b, c: works(a, b, c),
        wrong=[(1 - epsilon if work > rest else epsilon, "Exploring may pick either action.")],
        steps=[
            f"In A, work has the value ${q.dec(work)}$ and rest ${q.dec(rest)}$. Each gets "
            f"${q.dec(epsilon / 2)}$ from exploring, and the better one a further "
            f"${q.dec(1 - epsilon)}$. So work has ${q.dec(chance)}$."
        ],
    )
    after = [STATES[path[1]], STATES[path[2]], "end"]
    episode = [
        [t + 1, STATES[path[t]], ACTIONS[actions[t]], rewards[t], after[t]] for t in range(3)
    ]
    return q.Question(
        f"Q-learning has the learning rate ${q.dec(rate)}$, the discount ${q.dec(gamma)}$ and this "
        f"table.{q.table(['State', *ACTIONS], [[STATES[s], *start.row(s)] for s in (0, 1)])}"
        "It updates the table after each step of this episode."
        + q.table(["Step", "State", "Action", "Reward", "Next"], episode),
        [*parts, explore],
        given={
            "Q": start,
            "steps": list(zip(path, actions, rewards, strict=True)),
            "rate": rate,
            "gamma": gamma,
            "epsilon": epsilon,
        },
    )
