"""Oral: Q-learning."""

from question_bank import authoring as q


@q.template("oral", minutes=10, difficulty=2)
def oral_q_learning(rng: q.Random) -> q.Question:
    return q.oral(
        "Present Q-learning.",
        conceptual=q.rubric(
            "How can an agent learn to act without a model, and why must it explore?",
            "It replaces the expectation in Bellman's optimality equation by observed "
            "transitions, and averages them over time. It learns action values, because "
            "choosing from state values would need a model. A purely greedy agent may never "
            "try an action that it underrates, so it must give up some reward to explore. The "
            "method is off-policy: it learns the values of the greedy policy while it follows "
            "another.",
            required=[
                "Explains learning from sampled transitions.",
                "Explains exploration against exploitation.",
                "Says what off-policy means.",
            ],
            bonus=["The maximum over noisy estimates tends to be too high."],
            points=3,
        ),
        algorithmic=q.rubric(
            "State the algorithm, its hyperparameters, and when it converges.",
            "Start with any table $Q$. In state $s$, pick a random action with probability "
            r"$\epsilon$, and otherwise the best. Observe $r$ and $s'$, and set $Q(s, a) "
            r"\leftarrow Q(s, a) + \eta (r + \gamma \max_b Q(s', b) - Q(s, a))$. At the end of "
            r"an episode, the target is $r$ alone. One chooses $\eta$, $\epsilon$ and "
            r"$\gamma$. In a finite process with bounded rewards and $\gamma < 1$, the table "
            "converges if every pair is tried infinitely often and the rates shrink suitably.",
            required=[
                "Writes the update, and treats the end of an episode.",
                "Gives an exploring policy and the hyperparameters.",
                "Requires endless visits and a shrinking rate.",
            ],
            bonus=[
                "For each pair, the rates must have an infinite sum and a finite sum of squares."
            ],
            points=3,
        ),
        follow_ups={
            "What changes if the target uses the next action really taken?": (
                "That is SARSA, which learns the values of the exploring policy itself."
            ),
            "What if there are too many states for a table?": (
                "Approximate $Q$, for example by a network. The guarantee of convergence is then "
                "lost."
            ),
        },
    )
