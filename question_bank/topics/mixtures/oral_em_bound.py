"""Oral: EM as the maximisation of a lower bound."""

from question_bank import authoring as q


@q.template("oral", minutes=10, difficulty=3)
def oral_em_bound(rng: q.Random) -> q.Question:
    return q.oral(
        "Present expectation maximisation for a general latent variable model.",
        conceptual=q.rubric(
            "What is a latent variable model, why is it hard to fit, and what is the idea of EM?",
            r"The model writes $p(x) = \sum_z p(z) \, p(x \mid z)$, so that simple parts give a "
            "complex distribution. The log-likelihood then has a sum inside each logarithm, and "
            "its maximum has no closed form. If $z$ were known, fitting would be easy, and if "
            "the parameters were known, inferring $z$ would be. EM alternates between the two. "
            "It thereby raises a lower bound, without a learning rate, and reaches a stationary "
            "point, which is usually a local maximum.",
            required=[
                "Writes the model as a sum over the latent variable.",
                "Names the logarithm of a sum as the obstacle.",
                "Says that the maximum is only local.",
            ],
            bonus=["Describes EM as coordinate ascent in $q$ and the parameters."],
            points=3,
        ),
        algorithmic=q.rubric(
            "Derive the bound and both steps, and show that the likelihood never falls.",
            r"For a distribution $q$, Jensen's inequality gives $\ln p(x) = \ln \sum_z q(z) "
            r"\frac{p(x, z)}{q(z)} \ge \sum_z q(z) \ln \frac{p(x, z)}{q(z)}$. Inserting $p(x, z) "
            r"= p(x) \, p(z \mid x)$ shows that the gap is the KL divergence from $q$ to the "
            "posterior. The E-step sets $q$ "
            "to the posterior for each point, which closes the gap. The M-step maximises the "
            "summed bound over the parameters, with $q$ fixed. So the new log-likelihood is at "
            "least the new bound, which is at least the old bound, which was the old "
            "log-likelihood.",
            required=[
                "Derives the bound by Jensen's inequality.",
                "Identifies the gap, and states both steps.",
                "Gives the chain of inequalities.",
            ],
            bonus=["Notes that the entropy of $q$ is a constant in the M-step."],
            points=3,
        ),
        follow_ups={
            "Why not keep $q$ uniform?": (
                "The bound would stay loose, so its maximum could be far from the likelihood's. "
                "In a mixture, all components would become equal."
            ),
            "Must the M-step find the maximum?": (
                "No. After an exact E-step, any step that raises the bound raises the likelihood."
            ),
        },
    )
