"""Oral: the restricted Boltzmann machine and its uses."""

from question_bank import authoring as q


@q.template("oral", minutes=10, difficulty=2)
def oral_rbm(rng: q.Random) -> q.Question:
    return q.oral(
        "Present the restricted Boltzmann machine (RBM).",
        conceptual=q.rubric(
            "What is the model, why is it called restricted, and what is it used for?",
            "It is a joint distribution of binary visible and hidden units, "
            r"$p(x, h) \propto \exp(x^\top W h + b^\top h)$. Weights join only units of different "
            "layers, so each layer's units are independent given the other layer. Hidden units "
            "learn parts, such as strokes. The model can rank inputs to find anomalies, denoise "
            "them by mapping to the hidden units and back, and supply the features "
            r"$\operatorname{sigm}(W^\top x + b)$ as the first layer of a classifier.",
            required=[
                "Writes the joint distribution.",
                "Links the missing connections to conditional independence.",
                "Describes two uses.",
            ],
            bonus=["With enough hidden units, it approximates any distribution on binary vectors."],
            points=3,
        ),
        algorithmic=q.rubric(
            "Show that the RBM is a product of experts, and derive its conditionals.",
            r"With $z_j = w_j^\top x + b_j$, the joint is proportional to "
            r"$\prod_j \exp(z_j h_j)$. Summing each $h_j$ over 0 and 1 gives "
            r"$p(x) = \prod_j (1 + \exp(z_j))/Z$. So $\ln p(x)$ is a sum of softplus units minus "
            r"$\ln Z$. Dividing the joint by $p(x)$ leaves one factor per unit, with "
            r"$P(h_j = 1 \mid x) = \operatorname{sigm}(z_j)$. In the same way, "
            r"$P(x_i = 1 \mid h) = \operatorname{sigm}(\sum_j w_{ij} h_j)$.",
            required=[
                "Exchanges the sum over $h$ with the product.",
                "Gives the experts, or the softplus score.",
                "Gives both conditionals.",
            ],
            bonus=["Explains that an expert with a very negative input abstains."],
            points=3,
        ),
        follow_ups={
            "Why can it rank inputs, but not easily give their probabilities?": (
                "The score is cheap, but $Z$ is a sum over exponentially many states. It cancels "
                "in a comparison."
            ),
            "How do its weights differ from the centroids of k-means?": (
                "A centroid is a whole prototype. A hidden unit's weights describe a part that "
                "many inputs share, so they transfer better."
            ),
        },
    )
