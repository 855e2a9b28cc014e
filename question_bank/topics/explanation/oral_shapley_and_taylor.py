"""Oral: attribution by Shapley values and by Taylor expansion."""

from question_bank import authoring as q


@q.template("oral", minutes=10, difficulty=2)
def oral_shapley_and_taylor(rng: q.Random) -> q.Question:
    return q.oral(
        "Compare Shapley values and Taylor expansions as ways to attribute a prediction.",
        conceptual=q.rubric(
            "What is an attribution, and what are the strengths and weaknesses of the two methods?",
            "An attribution splits one prediction among the features. Shapley values treat "
            "features as players, and average what each adds to the others. They add up to "
            "$f(x)$ minus the output at the baseline and need only evaluations of $f$, but their "
            "cost is exponential. A Taylor expansion needs just one gradient, but it is local: "
            "it leaves the higher terms unexplained, and a gradient taken where the model "
            "saturates is zero.",
            required=[
                "States what the attributions should add up to.",
                "Weighs the exponential cost against one gradient.",
                "Explains why a gradient fails under saturation.",
            ],
            bonus=["Both agree for a linear model, if the baseline is the root point."],
            points=3,
        ),
        algorithmic=q.rubric(
            "Give both formulas, say what must be chosen, and apply the first to "
            "$x_1 (x_2 + x_3)$ at $(1, 1, 1)$ with a zero baseline.",
            r"The Shapley value $\phi_i$ sums the gains $f(x_{S \cup \{i\}}) - f(x_S)$ over all "
            r"subsets $S$ without $i$, with the weights $s!\,(d - s - 1)!/d!$ for the size $s$. "
            "Absent features take a chosen baseline's values. In the example, feature 1 gains 0, "
            r"1, 1 and 2 with the weights $1/3$, $1/6$, $1/6$ and $1/3$, so $\phi_1 = 1$. The "
            "other two share the rest equally, with $1/2$ each. Taylor attribution chooses a "
            r"root $\tilde{x}$ of $f$, and sets "
            r"$\phi_i = [\nabla f(\tilde{x})]_i \, (x_i - \tilde{x}_i)$.",
            required=[
                "Gives the Shapley formula with its weights, and names the baseline.",
                "Reaches $(1, 1/2, 1/2)$.",
                "Gives the first-order terms, and names the root point.",
            ],
            bonus=["Explains the weights as shares of the orders of the features."],
            points=3,
        ),
        follow_ups={
            "What do you do with a thousand features?": (
                "Sample random orders and average the gains, group the features, or use a method "
                "that needs one backward pass."
            ),
            r"What does gradient × input give for $\min(x_1, 1) + \min(x_2, 1)$ at $(2, 2)$?": (
                "It gives $(0, 0)$, although the output is 2. With a zero baseline, the Shapley "
                "values are $(1, 1)$."
            ),
        },
    )
