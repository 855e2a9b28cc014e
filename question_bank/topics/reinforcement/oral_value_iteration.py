"""Oral: planning by value iteration."""

from question_bank import authoring as q


@q.template("oral", minutes=10, difficulty=2)
def oral_value_iteration(rng: q.Random) -> q.Question:
    return q.oral(
        "Present planning by value iteration.",
        conceptual=q.rubric(
            "What does it need and deliver, why does it converge, and where are its limits?",
            "It needs the transition probabilities and rewards, and delivers the optimal "
            "values and a policy. These values are the fixed point of Bellman's optimality "
            r"equation: take the best action now, and act optimally afterwards. For $\gamma < "
            "1$, the update is a contraction in the maximum norm, so the fixed point is "
            r"unique and is reached from any start. It slows down as $\gamma$ nears 1, and a "
            "table of states grows exponentially with the number of state variables.",
            required=[
                "Says that the model must be known.",
                "Explains convergence by contraction.",
                "Names a limit.",
            ],
            bonus=["The greedy policy is often optimal long before the values converge."],
            points=3,
        ),
        algorithmic=q.rubric(
            "State the algorithm, and compare it with policy iteration.",
            r"Start with $V = 0$. For all states, set $V(s) \leftarrow \max_a (R(s, a) + "
            r"\gamma \sum_t P(t \mid s, a) V(t))$. Repeat until the largest change is below a "
            "tolerance, then take the maximising action in each state. Policy iteration "
            "instead evaluates its policy exactly, makes it greedy for those values, and "
            "repeats until it stays the same. It usually needs fewer rounds, but each solves "
            "a linear system.",
            required=[
                "Writes the update, with the maximum outside the expectation.",
                "Gives a stopping rule and extracts the policy.",
                "Describes evaluation and improvement in policy iteration.",
            ],
            bonus=[r"After a change of at most $d$, the error is at most $\gamma d/(1 - \gamma)$."],
            points=3,
        ),
        follow_ups={
            "What do the values mean after $k$ sweeps from zero?": (
                "They are the best expected returns when only $k$ steps remain."
            ),
            "What does a sweep cost?": (
                "With $S$ states and $A$ actions, about $S^2 A$ operations, or fewer if the "
                "transitions are sparse."
            ),
        },
    )
