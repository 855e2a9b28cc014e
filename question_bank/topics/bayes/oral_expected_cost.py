"""Oral: decisions that minimise the expected cost."""

from question_bank import authoring as q


@q.template("oral", minutes=10, difficulty=1)
def oral_expected_cost(rng: q.Random) -> q.Question:
    return q.oral(
        "Present decision making when mistakes have different costs.",
        conceptual=q.rubric(
            "Why is naming the most probable class not always best, and when is it?",
            r"What matters is the consequence of an action. With a cost $\lambda(\alpha_j \mid "
            r"\omega_k)$ for each action and class, the best action has the lowest expected cost. "
            "A rare but expensive class can then decide: one treats a patient who is probably "
            "healthy. If the actions are the class names and all errors cost 1 while right answers "
            "cost 0, the expected cost is one minus the posterior, and the most probable class "
            "wins.",
            required=[
                "Tells actions from classes.",
                "Gives an example in which the less probable class decides.",
                "Shows that zero-one costs lead to the largest posterior.",
            ],
            bonus=["There may be more actions than classes, such as asking an expert."],
            points=3,
        ),
        algorithmic=q.rubric(
            "State the procedure, and derive the threshold for two classes and two actions.",
            r"From the posteriors and the cost table, compute $R(\alpha_j \mid x) = \sum_k "
            r"\lambda(\alpha_j \mid \omega_k) P(\omega_k \mid x)$ and take the action with the "
            r"smallest. Let $m > 0$ be the extra cost of the wrong action in class $\omega_1$, and "
            r"$a > 0$ that in class $\omega_2$. With $p = P(\omega_1 \mid x)$, the action that "
            r"suits $\omega_1$ is cheaper if $m p > a (1 - p)$, that is, if $p > a/(a + m)$. This "
            "needs calibrated posteriors: scores that merely rank the cases are not enough.",
            required=[
                "Names the inputs: posteriors and a cost table.",
                "Writes the expected cost, and minimises it over the actions.",
                "Derives the threshold from differences of costs.",
            ],
            bonus=["Warns that the posteriors must be calibrated."],
            points=3,
        ),
        follow_ups={
            "The costs change. Must the model be trained again?": (
                "No. The posteriors do not depend on the costs; only the threshold moves."
            ),
            "What if one action is cheaper in both classes?": (
                "It is always taken, and there is no threshold between 0 and 1."
            ),
        },
    )
