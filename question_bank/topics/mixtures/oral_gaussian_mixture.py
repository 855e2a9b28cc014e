"""Oral: fitting a Gaussian mixture."""

from question_bank import authoring as q


@q.template("oral", minutes=10, difficulty=1)
def oral_gaussian_mixture(rng: q.Random) -> q.Question:
    return q.oral(
        "Present the Gaussian mixture model.",
        conceptual=q.rubric(
            "What does the model assume, what can it be used for, and what needs care?",
            r"Each point is drawn by picking component $i$ with the probability $\alpha_i$, and "
            r"then sampling from a Gaussian with the mean $\mu_i$ and the covariance $\Sigma_i$. "
            "The model gives a density and a soft clustering with elliptic clusters. The number "
            "of components must be chosen beforehand. The fit depends on the start, and a "
            "component can collapse onto one point, where the likelihood is unbounded.",
            required=[
                "Describes the two stages of drawing a point, and the parameters.",
                "Names density estimation and soft clustering.",
                "Warns about the start and the number of components.",
            ],
            bonus=["Explains the collapse, and a floor on the variances as a remedy."],
            points=3,
        ),
        algorithmic=q.rubric(
            "State the EM algorithm for this model, with its inputs and outputs.",
            "The inputs are $N$ points, the number of components and initial parameters. The "
            r"E-step computes $r_{ni} \propto \alpha_i \, \mathcal{N}(x_n \mid \mu_i, "
            r"\Sigma_i)$, normalised over $i$. With $N_i = \sum_n "
            r"r_{ni}$, the M-step sets $\alpha_i = N_i/N$, $\mu_i = \sum_n r_{ni} "
            r"x_n/N_i$ and $\Sigma_i = \sum_n r_{ni} (x_n - \mu_i) (x_n - \mu_i)^\top/N_i$. "
            "Repeat until the log-likelihood hardly changes, and return the parameters and "
            "responsibilities of the best of several runs.",
            required=[
                "Gives the responsibilities by Bayes' rule.",
                "Gives the three updates.",
                "Names a stopping rule and restarts.",
            ],
            bonus=["Computes the responsibilities from logarithms, against underflow."],
            points=3,
        ),
        follow_ups={
            "What if the log-likelihood falls during a run of plain EM?": (
                "Beyond rounding errors, that cannot happen, so the code has a fault."
            ),
            "What does the M-step give for a single component?": (
                "All responsibilities are 1, so it gives the sample mean and the covariance with "
                "the divisor $N$, in one step."
            ),
        },
    )
