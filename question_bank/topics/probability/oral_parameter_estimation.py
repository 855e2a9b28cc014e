"""Oral: maximum likelihood, MAP and Bayesian prediction."""

from question_bank import authoring as q


@q.template("oral", minutes=10, difficulty=2)
def oral_parameter_estimation(rng: q.Random) -> q.Question:
    return q.oral(
        "Present maximum likelihood, MAP estimation and Bayesian prediction.",
        conceptual=q.rubric(
            "Define the three. How do they differ, and when do they agree?",
            r"The likelihood is $p(D \mid \theta)$ as a function of $\theta$, for fixed data. "
            "Maximum likelihood takes its maximiser. MAP maximises the posterior, which is "
            r"proportional to $p(D \mid \theta) p(\theta)$, so the log prior acts as a "
            "regulariser. Bayesian prediction chooses no single value: "
            r"$$p(x \mid D) = \int p(x \mid \theta) p(\theta \mid D)\, "
            r"d\theta$$ A flat prior makes the first two equal. With much data the posterior "
            "usually concentrates, and all three predict alike. With few, the prior matters.",
            required=[
                "Defines the likelihood as a function of the parameter.",
                "Defines MAP through likelihood times prior.",
                "Writes the predictive as an average over the posterior.",
                "Says that the prior matters most with few data.",
            ],
            bonus=["The MAP estimate depends on the parametrisation. Maximum likelihood does not."],
            points=4,
        ),
        algorithmic=q.rubric(
            "Carry out all three for a coin with $h$ heads in $n$ tosses and a Beta prior.",
            r"The log-likelihood is $h \ln \theta + (n - h) \ln(1 - \theta)$, and its maximum "
            r"lies at $h/n$. A prior proportional to $\theta^{a - 1} (1 - \theta)^{b - 1}$ gives "
            "a Beta posterior with the parameters $a + h$ and $b + n - h$. For $a, b > 1$ its "
            "mode is $(a + h - 1)/(a + b + n - 2)$. The predictive chance of heads is its mean, "
            "$(a + h)/(a + b + n)$. After three heads in three tosses, maximum likelihood "
            "declares tails impossible, and the other two do not.",
            required=[
                "Derives $h/n$ from the log-likelihood.",
                "Finds the Beta posterior and its mode.",
                "Gives the posterior mean as the predictive probability.",
            ],
            bonus=["Reads the hyperparameters $a$ and $b$ as imagined earlier tosses."],
            points=3,
        ),
        follow_ups={
            "What is a conjugate prior?": (
                "One for which the posterior stays in the same family, so that only its "
                "parameters change."
            ),
            "Is maximum likelihood unbiased?": (
                "Not in general. With an unknown mean, a Gaussian's variance comes out too small "
                "by the factor $(n - 1)/n$."
            ),
        },
    )
