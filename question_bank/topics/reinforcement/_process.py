"""Small Markov decision processes with two actions."""

from dataclasses import dataclass

from sympy import Matrix, Rational

from question_bank import authoring as q

STATES, ACTIONS = "ABC", ("work", "rest")


@dataclass(frozen=True)
class Process:
    """`moves[a][s, t]` is the chance that action a leads from s to t. It earns `R[s, a]`."""

    moves: list[q.Exact]
    R: q.Exact
    gamma: q.Exact

    def backup(self, V: q.Exact) -> q.Exact:
        """The action values, with one row for each state."""
        return self.R + self.gamma * Matrix.hstack(*(P * V for P in self.moves))

    def worked_backup(self, V: q.Exact) -> str:
        Q = self.backup(V)

        def cell(s: int, a: int) -> str:
            future = q.paren(self.moves[a].row(s).dot(V))
            return rf"${self.R[s, a]} + {q.tex(self.gamma)} \cdot {future} = {q.tex(Q[s, a])}$"

        rows = [[STATES[s], cell(s, 0), cell(s, 1)] for s in range(Q.rows)]
        return q.table(["State", *ACTIONS], rows)

    @property
    def text(self) -> str:
        states = STATES[: self.R.rows]
        rows = [
            [state, action, self.R[s, a], *self.moves[a].row(s)]
            for s, state in enumerate(states)
            for a, action in enumerate(ACTIONS)
        ]
        return (
            "The table gives the reward for each action, and the probability of each next state. "
            rf"The return is $r_0 + \gamma r_1 + \gamma^2 r_2 + \dots$, with $\gamma = "
            f"{q.tex(self.gamma)}$."
        ) + q.table(["State", "Action", "Reward", *(f"To {state}" for state in states)], rows)

    @property
    def given(self) -> dict[str, q.Exact]:
        return {"moves": self.moves, "R": self.R, "gamma": self.gamma}


def draw_process(rng: q.Random, states: int, gamma: q.Exact) -> Process:
    """Each action has one sure successor, or two equally likely ones."""

    def successors() -> list[q.Exact]:
        targets = rng.sample(range(states), rng.integer(1, 2))
        return [Rational(targets.count(t), len(targets)) for t in range(states)]

    moves = [Matrix([successors() for _ in range(states)]) for _ in ACTIONS]
    q.require(moves[0] != moves[1])
    return Process(moves, rng.matrix(states, 2, -2, 6), gamma)
