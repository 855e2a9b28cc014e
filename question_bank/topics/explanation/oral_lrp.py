"""Oral: layer-wise relevance propagation."""

from question_bank import authoring as q


@q.template("oral", minutes=10, difficulty=2)
def oral_lrp(rng: q.Random) -> q.Question:
    return q.oral(
        "Present layer-wise relevance propagation (LRP).",
        conceptual=q.rubric(
            "What is the idea, and what does it gain over gradients and over Shapley values?",
            "A network is hard to analyse as a whole, but each layer is simple. LRP starts from "
            "the output and passes it back, with each unit sharing out its relevance according "
            "to what its inputs contributed. Relevance is conserved: in every layer, it adds up "
            "to the output. Since LRP follows contributions and not the overall "
            "slope, it can explain a saturated output. It costs about one backward pass, not one "
            "evaluation per subset. In return, it needs the model's structure, and rules that "
            "suit it.",
            required=[
                "Splits the explanation into one simple problem per layer.",
                "Explains the conservation of relevance.",
                "Compares the cost, and names the dependence on structure and rules.",
            ],
            bonus=["Shows on an example that LRP can cope with saturation."],
            points=3,
        ),
        algorithmic=q.rubric(
            "State the steps, the basic rule, and two variants.",
            "Run a forward pass and keep the activations. Give the chosen output its own value "
            "as relevance. Then, layer by layer, LRP-0 sets "
            r"$R_j = \sum_k \frac{a_j w_{jk}}{\sum_i a_i w_{ik}} R_k$. The shares add up to one, "
            r"so the total is kept. LRP-ε moves each denominator away from zero by $\epsilon$, "
            "which absorbs weak and contradictory contributions. LRP-γ replaces $w$ by "
            r"$w + \gamma \max(0, w)$, which favours positive ones. The result is one relevance "
            "for each input feature.",
            required=[
                "Describes the forward pass and the start at the output.",
                "Writes the rule LRP-0.",
                r"Says what $\epsilon$ and $\gamma$ do.",
            ],
            bonus=["Uses LRP-0 near the output, LRP-ε in the middle and LRP-γ near the input."],
            points=3,
        ),
        follow_ups={
            "Which of the three rules does not conserve relevance?": (
                "LRP-ε: its shares add up to less than one."
            ),
            "What changes if the bias is added to the denominator?": (
                "The bias then takes a share of the relevance, so the inputs' relevances no "
                "longer add up to the output."
            ),
        },
    )
