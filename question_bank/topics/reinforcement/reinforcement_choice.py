"""True and false statements on reinforcement learning."""

from question_bank import authoring as q

TRUE = {
    r"A finite Markov decision process with $\gamma < 1$ has a deterministic optimal "
    "policy.": ("Any policy that is greedy for the optimal action values is optimal."),
    r"In a finite process with $\gamma < 1$, value iteration converges from any "
    "initial values.": (r"A sweep shrinks the largest error by at least the factor $\gamma$."),
    "Q-learning can learn the optimal action values while the agent acts at random.": (
        "It is off-policy: its target uses the best next action, whichever one is taken."
    ),
    "The values of a fixed policy in a finite, discounted process solve a linear system.": (
        r"Bellman's equation $V = r + \gamma P V$ has no maximum in it when the policy is "
        "fixed."
    ),
    "Multiplying all rewards by one positive number leaves the optimal policies unchanged.": (
        "Every return is multiplied by that number, so the policies keep their order."
    ),
    r"With $\gamma = 0$, an optimal agent maximises only its expected immediate "
    "reward.": ("All later rewards get the weight zero."),
    r"With rewards between $0$ and $1$ and $\gamma < 1$, no return exceeds $1/(1 - "
    r"\gamma)$.": ("That is the geometric series for a reward of $1$ in every step."),
}
FALSE = {
    "Q-learning needs the transition probabilities in order to update its table.": (
        "It uses observed transitions. Value iteration is the method that needs the model."
    ),
    "An agent that always acts greedily on its current table is sure to find an optimal policy.": (
        "An action that it underrates may never be tried, so its estimate is never corrected."
    ),
    "The optimal policy of a process never depends on the choice of the discount factor.": (
        "A small discount factor prefers a quick small reward, and a large one waits for "
        "a bigger one."
    ),
    "Adding one constant to every reward never changes the optimal policy of an episodic task.": (
        "If the agent can affect an episode's length, a bonus for each step makes it linger."
    ),
    "In each step, the environment tells the learner which action would have been best.": (
        "That would be supervision. The learner sees only the reward of the action that it took."
    ),
    "The Markov property says that the next state is independent of the current action.": (
        "It depends on the current state and action. Given these, the earlier history adds nothing."
    ),
    r"Every finite Markov decision process with $\gamma < 1$ has exactly one optimal "
    "policy.": ("The optimal values are unique, but several actions can attain them."),
}


@q.template("choice", minutes=3, difficulty=1)
def reinforcement_choice(rng: q.Random) -> q.Question:
    return q.single_choice(rng, "reinforcement learning", true=TRUE, false=FALSE)
