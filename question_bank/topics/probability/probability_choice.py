"""True and false statements on probability and estimation."""

from question_bank import authoring as q

TRUE = {
    "A probability density can take values above one, even on a whole interval.": (
        "Only its integral is bound to be one. The uniform density on $[0, 1/2]$ has the value $2$."
    ),
    "If two variables are jointly Gaussian and uncorrelated, then they are independent.": (
        "With a diagonal covariance, the joint density factors into its two marginals."
    ),
    "For two jointly Gaussian variables, the variance of one given the other does not depend on "
    "the observed value.": (
        r"It is $\Sigma_{11} - \Sigma_{12}^2 / \Sigma_{22}$. The observed value moves only the "
        "mean."
    ),
    "Under a uniform prior over all allowed parameters, the MAP estimate also maximises the "
    "likelihood.": ("The posterior is then the likelihood times a constant."),
    "When a Gaussian's mean is estimated too, the maximum-likelihood variance is too small on "
    "average.": ("It divides by $n$, and its expectation is $(n - 1)/n$ times the true variance."),
    "Updating a posterior one i.i.d. point at a time gives the same result as using all points "
    "at once.": (
        "Either way, the prior is multiplied by the same likelihood factors, and then normalised."
    ),
    r"If $\hat{\theta}$ is the maximum-likelihood estimate of $\theta$, then $\exp(\hat{\theta})$ "
    r"is that of $\exp(\theta)$.": (
        "Renaming the parameter changes no value of the likelihood, so the same distribution wins."
    ),
    "With Gaussian noise and a Gaussian prior on the mean, the predictive variance exceeds the "
    "noise variance.": (
        "It is the noise variance plus the posterior variance of the mean, which is positive "
        "after any finite sample."
    ),
}

FALSE = {
    "The likelihood of a fixed data set always integrates to one over the parameter.": (
        r"It is normalised over the data. For one toss that shows heads, it is $\theta$, whose "
        "integral is $1/2$."
    ),
    "Any two random variables whose covariance is zero are independent of each other.": (
        "For a standard Gaussian $x$, the square $x^2$ is uncorrelated with $x$, yet determined "
        "by it."
    ),
    "For a Gaussian in the plane, the ellipse at two standard deviations holds about 95% of the "
    "probability.": (
        r"That figure is for one dimension. In the plane it is $1 - \exp(-2)$, about 86.5%."
    ),
    "The two marginal densities $p(x)$ and $p(y)$ always determine the joint density $p(x, y)$.": (
        "Gaussians with unit variances and different correlations have the same marginals."
    ),
    "The MAP estimate of a parameter is, by definition, the mean of its posterior distribution.": (
        r"It is the mode. A posterior $2 \theta$ on $[0, 1]$ has the mode $1$ and the mean $2/3$."
    ),
    "The posterior predictive distribution is the model's distribution with the MAP estimate "
    "plugged in.": (
        "It averages the model over the whole posterior. Plugging in ignores the uncertainty "
        "about the parameter."
    ),
    "The semi-axes of a Gaussian's contour ellipse are proportional to the eigenvalues of its "
    "covariance.": (
        "They are proportional to the square roots, which are the standard deviations along the "
        "axes."
    ),
    "Maximising the logarithm of the likelihood can give another estimate than maximising the "
    "likelihood.": ("The logarithm is strictly increasing, so both have the same maximisers."),
}


@q.template("choice", minutes=3, difficulty=1)
def probability_choice(rng: q.Random) -> q.Question:
    return q.single_choice(rng, "probability and estimation", true=TRUE, false=FALSE)
