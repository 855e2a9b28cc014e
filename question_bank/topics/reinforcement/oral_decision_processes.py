"""Oral: reinforcement learning and Markov decision processes."""

from question_bank import authoring as q


@q.template("oral", minutes=10, difficulty=2)
def oral_decision_processes(rng: q.Random) -> q.Question:
    return q.oral(
        "Present reinforcement learning and Markov decision processes.",
        conceptual=q.rubric(
            "How does the problem differ from supervised and unsupervised learning, and how "
            "is it modelled?",
            "An agent gets rewards for its actions, not the right answers, and it seeks a "
            "behaviour rather than structure in given data. Rewards may come late, and its "
            "actions decide which data it sees. The model has states, actions, transition "
            r"probabilities, rewards and a discount $\gamma$. The next state and the reward "
            "depend on the past only through the current state and action. A policy chooses "
            "actions, and should maximise the expected discounted sum of rewards.",
            required=[
                "Contrasts rewards with labels.",
                "Lists the parts of the model, and states the Markov property.",
                "Defines a policy and its objective.",
            ],
            bonus=["With bounded rewards, a discount below 1 keeps the return finite."],
            points=3,
        ),
        algorithmic=q.rubric(
            "Define the state values and action values of a policy, and show how to compute them.",
            "$V(s)$ is the expected return from $s$ under the policy. Splitting off the first "
            r"reward gives Bellman's equation $V = r + \gamma P V$, where $r$ and $P$ are the "
            "rewards and transition probabilities averaged over the policy's actions. It is "
            r"linear, so $V = (I - \gamma P)^{-1} r$ for $\gamma < 1$. One can also iterate "
            "the equation from any start. $Q(s, a)$ is the value of taking $a$ first and "
            r"following the policy afterwards: its reward, plus $\gamma$ times the expected $V$ of "
            "the next state.",
            required=[
                "Defines state values and action values.",
                "Derives Bellman's equation.",
                "Solves it directly or by iteration.",
            ],
            bonus=["Without a model, one can average the returns of sampled episodes."],
            points=3,
        ),
        follow_ups={
            "Is the position of a moving ball a Markov state?": (
                "No. Its future also depends on its velocity, which the state must include."
            ),
            "What is a reward of 1 in every step worth?": (
                r"It is worth $1/(1 - \gamma)$, which is also roughly how many steps the agent "
                "looks ahead."
            ),
        },
    )
