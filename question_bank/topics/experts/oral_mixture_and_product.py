"""Oral: mixtures against products of experts."""

from question_bank import authoring as q


@q.template("oral", minutes=10, difficulty=2)
def oral_mixture_and_product(rng: q.Random) -> q.Question:
    return q.oral(
        "Compare mixture models with products of experts.",
        conceptual=q.rubric(
            "How does each combine its parts, and what does that mean for what it can represent?",
            "A mixture adds weighted densities, so a point is likely if any component likes it. "
            "One component accounts for each point, which suits clustering. A product multiplies "
            "its experts, so a point is likely only if no expert objects. Each expert can "
            "constrain one aspect, and many act on the same point. This distributed "
            "representation is compact: $d$ experts with $C$ components on a feature each "
            "describe $C^d$ Gaussians, and the learned features are parts that other tasks can "
            "reuse.",
            required=[
                "Contrasts any component with all experts.",
                "Contrasts clusters with a distributed representation.",
                "Gives an example of a product's compactness.",
            ],
            bonus=["Names Student-t experts as a model with heavy tails."],
            points=3,
        ),
        algorithmic=q.rubric(
            "Write down both models, multiply two Gaussians, and compare how the models are "
            "trained.",
            r"The mixture $\sum_k \alpha_k p_k(x)$ is normalised if its weights add up to one. "
            r"The product $\prod_j g_j(x)/Z$ needs a normaliser $Z$ that depends on all "
            "parameters. For two Gaussians of one variable, the precisions add, and the mean is "
            "the precision-weighted mean. A mixture is trained by EM, since Jensen's inequality "
            r"bounds the logarithm of its sum. A product's log-likelihood contains $-\ln Z$, "
            "which that bound does not remove. It is trained by gradient ascent, with samples "
            r"from the model to estimate the gradient of $\ln Z$.",
            required=[
                "Writes both densities, with the normaliser.",
                "Gives the mean and variance of a product of Gaussians.",
                "Explains why one uses EM and the other gradients.",
            ],
            bonus=["Notes that ratios of probabilities need no normaliser."],
            points=3,
        ),
        follow_ups={
            "What is the product of one Gaussian expert for each feature?": (
                "A multivariate Gaussian with a diagonal covariance."
            ),
            "From which model is it easier to sample?": (
                "From the mixture: pick a component, then sample from it. A product in general "
                "needs a Markov chain."
            ),
        },
    )
