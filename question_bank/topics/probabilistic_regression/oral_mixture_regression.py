"""Oral: Gaussian mixture regression."""

from question_bank import authoring as q


@q.template("oral", minutes=10, difficulty=2)
def oral_mixture_regression(rng: q.Random) -> q.Question:
    return q.oral(
        "Present Gaussian mixture regression (GMR).",
        conceptual=q.rubric(
            "How does GMR predict, and what does its variance mean?",
            "It first models the joint density of input and output by a Gaussian mixture, and "
            "then conditions on the input. The result blends local linear regressions, with "
            "weights that depend on the input. Its variance is the spread of the output under "
            "the fitted model. It is not uncertainty about that model, and can be small far from "
            "all data. To see whether an input is familiar, look at its density $p(x)$.",
            required=[
                "Goes from the joint density to the conditional one.",
                "Describes a blend of local linear models.",
                "Tells the output's spread from the model's uncertainty.",
            ],
            bonus=[
                "If the conditional density has several modes, its mean can be a poor prediction."
            ],
            points=3,
        ),
        algorithmic=q.rubric(
            "Give the steps, with the formulas for weights, mean and variance.",
            "Choose the number of components, and fit the mixture by EM from several starts. At "
            r"$x$, the weight $\beta_k$ is proportional to the prior $\pi_k$ times the "
            "component's marginal density of $x$. Each component has the mean "
            r"$m_k = \mu_y + \Sigma_{yx} \Sigma_{xx}^{-1} (x - \mu_x)$ and the variance "
            r"$s_k = \Sigma_{yy} - \Sigma_{yx} \Sigma_{xx}^{-1} \Sigma_{xy}$. The prediction is "
            r"$m = \sum_k \beta_k m_k$. By the law of total variance, its variance is "
            r"$\sum_k \beta_k (s_k + (m_k - m)^2)$.",
            required=[
                "Fits the joint density by EM, and names the number of components as a choice.",
                "Gives the weights and the conditional means.",
                "Gives both terms of the variance.",
            ],
            bonus=["The same mixture can predict the input from the output."],
            points=3,
        ),
        follow_ups={
            "What if all covariances are diagonal?": (
                "Each local model is constant, and only the weights vary with the input."
            ),
            "How would you choose the number of components?": (
                "By the likelihood of held-out data, or by a penalised criterion such as BIC."
            ),
        },
    )
