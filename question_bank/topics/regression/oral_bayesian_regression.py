"""Oral: linear regression with a posterior over the weights."""

from question_bank import authoring as q


@q.template("oral", minutes=10, difficulty=2)
def oral_bayesian_regression(rng: q.Random) -> q.Question:
    return q.oral(
        "Present Bayesian linear regression.",
        conceptual=q.rubric(
            "State the model. What does it offer beyond least squares and ridge regression?",
            r"Targets are $y = w^\top \phi(x) + \epsilon$, with independent noise "
            r"$\epsilon \sim \mathcal{N}(0, \sigma^2)$ and the prior "
            r"$w \sim \mathcal{N}(0, \tau^2 I)$. Maximising the likelihood is least squares. "
            r"Maximising the posterior is ridge regression with $\lambda = \sigma^2 / \tau^2$. "
            "Keeping the whole posterior gives the same mean prediction as ridge regression, and "
            "a variance too. One part of it is noise. The other is doubt about the weights, "
            "which is large in directions that the data have not explored.",
            required=[
                "States the likelihood and the prior.",
                "Relates maximum likelihood to least squares, and MAP to ridge regression.",
                "Tells the noise from the uncertainty about the weights.",
            ],
            bonus=["The variances can be trusted only if the features can describe the truth."],
            points=3,
        ),
        algorithmic=q.rubric(
            "Derive the posterior and the predictive distribution. What are the hyperparameters?",
            r"Let the rows of $\Phi$ hold the features. The log posterior is quadratic in $w$, so "
            "the posterior is Gaussian. Its quadratic terms give the precision "
            r"$A = \Phi^\top \Phi / \sigma^2 + I / \tau^2$, and its linear terms the mean "
            r"$m = A^{-1} \Phi^\top y / \sigma^2$. A new target is a linear function of $w$ plus "
            r"noise. So it is Gaussian, with the mean $\phi^\top m$ and the variance "
            r"$\phi^\top A^{-1} \phi + \sigma^2$. Choose the features and both variances by the "
            "marginal likelihood, or by cross-validation.",
            required=[
                "Finds the posterior's precision and mean by completing the square.",
                "Gives the predictive mean and variance.",
                "Names the hyperparameters, and a way to choose them.",
            ],
            bonus=["The posterior can serve as the prior for the next points."],
            points=3,
        ),
        follow_ups={
            "How does this lead to a Gaussian process?": (
                r"The prediction can be written with $k(x, z) = \tau^2 \phi(x)^\top \phi(z)$ "
                "alone, and any valid kernel can take its place."
            ),
            "Can a further point raise the predictive variance?": (
                "Not with fixed hyperparameters. It adds a positive semi-definite term to the "
                "precision."
            ),
        },
    )
