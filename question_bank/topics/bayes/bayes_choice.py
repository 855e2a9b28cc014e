"""True and false statements on Bayesian decision theory."""

from question_bank import authoring as q

TRUE = {
    "No classifier that sees only $x$ has a lower error rate than the one that picks the "
    "largest true posterior.": (
        r"At each $x$ the chance of an error is $1 - P(\text{chosen class} \mid x)$, and the "
        "largest posterior makes that smallest."
    ),
    "Two Gaussian classes with different means and one shared covariance always have a linear "
    "Bayes boundary.": (
        r"The term $x^\top \Sigma^{-1} x$ is the same for both classes, so it cancels from the "
        "log odds."
    ),
    "For two Gaussians with a shared covariance, changing the priors moves the boundary without "
    "turning it.": (
        r"The normal $\Sigma^{-1}(\mu_1 - \mu_2)$ has no prior in it. The priors enter only the "
        "offset."
    ),
    "With two classes, the Bayes error never exceeds the smaller prior.": (
        "Always naming the more frequent class errs with exactly that probability, and the Bayes "
        "classifier is at least as good."
    ),
    "Binary features that are independent within each of two classes give log odds that are "
    "linear in $x$.": (
        r"Each feature adds $x_i \ln(p_i/q_i) + (1 - x_i) \ln((1 - p_i)/(1 - q_i))$, which is "
        "linear in $x_i$, plus a constant."
    ),
    "Adding one constant to every entry of the cost table leaves all decisions unchanged.": (
        "The posteriors add up to one, so every expected cost grows by that same constant."
    ),
    "The action with the lowest expected cost can be the one that suits the less probable class.": (
        "If missing an illness costs 20 times as much as a false alarm, treating pays from a "
        "posterior of $1/21$ upwards."
    ),
    "The evidence $p(x)$ is not needed to find the most probable class.": (
        "It divides the scores of all classes alike, so it does not change their order."
    ),
}

FALSE = {
    "A classifier that knows the true priors and class densities makes no errors.": (
        "Where the densities overlap, one $x$ can come from either class. What remains is the "
        "Bayes error."
    ),
    "For two Gaussians with a shared covariance, the boundary is always perpendicular to the "
    "line between the means.": (
        r"Its normal is $\Sigma^{-1}(\mu_1 - \mu_2)$, which is parallel to that line only if "
        r"$\mu_1 - \mu_2$ is an eigenvector of $\Sigma$."
    ),
    "With any number of classes, the Bayes error is at most one half.": (
        "That bound is for two classes. With $C$ equally likely classes that look alike, the "
        "error is $1 - 1/C$."
    ),
    "At a fixed $x$, the class-conditional densities of all classes add up to one.": (
        "The posteriors do. A class-conditional density integrates to one over $x$, and may "
        "itself exceed one."
    ),
    "Choosing the class with the largest likelihood minimises the error rate, whatever the "
    "priors are.": (
        "The best rule compares likelihood times prior. With unequal priors, the two rules can "
        "disagree."
    ),
    "Two Gaussian classes with the same mean cannot be told apart better than by their priors "
    "alone.": (
        "Their covariances may differ. Then points near the mean speak for the narrow class, "
        "and distant ones for the wide class."
    ),
    "Doubling every entry of the cost table can change which action has the lowest expected "
    "cost.": ("Every expected cost doubles, so their order stays as it was."),
    "When the true distributions are known, observing a further feature can raise the Bayes "
    "error.": (
        "The best classifier is free to ignore the feature. Further features can hurt only when "
        "the distributions are estimated."
    ),
}


@q.template("choice", minutes=3, difficulty=1)
def bayes_choice(rng: q.Random) -> q.Question:
    return q.single_choice(rng, "Bayesian decision theory", true=TRUE, false=FALSE)
