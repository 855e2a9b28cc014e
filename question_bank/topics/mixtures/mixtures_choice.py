"""True and false statements on mixture models and EM."""

from question_bank import authoring as q

TRUE = {
    "An iteration of EM with exact E- and M-steps never lowers the likelihood of the data.": (
        "The E-step makes the bound touch the log-likelihood, and the M-step cannot lower the "
        "bound."
    ),
    "The lower bound of EM equals the log-likelihood when $q$ is the posterior of the latent "
    "variable.": ("The gap is the KL divergence from $q$ to the posterior, which is then zero."),
    "With free means and variances, the likelihood of a mixture of two Gaussians has no upper "
    "bound.": (
        "Put one mean on a data point and shrink its variance, while the other component covers "
        "the rest."
    ),
    "The M-step sets each mixing weight to the component's mean responsibility over the data.": (
        r"Maximising $\sum_i N_i \ln \alpha_i$ over weights that add up to one gives "
        r"$\alpha_i = N_i/N$."
    ),
    "Two runs of EM on the same data can end at different likelihoods if their starts differ.": (
        "The log-likelihood is not concave, and usually has several local maxima. Hence one "
        "restarts, and keeps the best."
    ),
    "If all components start with identical parameters, exact EM keeps them identical for ever.": (
        "They get the same responsibilities for every point, and so the same updates."
    ),
    "A mixture of Gaussians with diagonal covariances can describe correlated features.": (
        "The features are independent only within a component. Means at $(1, 1)$ and $(-1, -1)$ "
        "correlate them overall."
    ),
    r"In $p(x \mid z = i) \propto \exp(-\gamma \lVert x - \mu_i \rVert^2)$, a larger $\gamma$ "
    "means narrower components.": (r"The variance of each feature is $1/(2 \gamma)$."),
}

FALSE = {
    "EM reaches the global maximum of the likelihood, provided that it runs for long enough.": (
        "It climbs to a stationary point, usually a local maximum, and stays there."
    ),
    "The responsibilities of one component, summed over all data points, always add up to one.": (
        "Those of one point add up to one, over the components. A component's sum is its "
        "effective number of points."
    ),
    "EM for a Gaussian mixture converges only if its learning rate is chosen small enough.": (
        "It has no learning rate. Each step solves its own problem exactly, in closed form."
    ),
    "By Jensen's inequality, the logarithm of a mean is at most the mean of the logarithms.": (
        "The logarithm is concave, so it is at least that mean. This is why EM has a lower bound."
    ),
    "The training likelihood alone is a sound criterion for choosing the number of components.": (
        "A further component can never lower the best attainable likelihood. Use held-out data, "
        "or a penalty."
    ),
    "A mixing weight is the posterior probability of its component, once a point has been seen.": (
        "It is the prior, before the point is seen. The posterior is the responsibility."
    ),
    "In any Gaussian mixture, the component with the nearest mean has the largest "
    "responsibility.": (
        "Weights and covariances count too: a heavy or wide component can win a point that lies "
        "nearer to another mean."
    ),
    "A mixture of two Gaussian densities with different means is itself a Gaussian density.": (
        "It can even have two peaks. It is the sum of independent Gaussian variables that is "
        "Gaussian."
    ),
}


@q.template("choice", minutes=3, difficulty=2)
def mixtures_choice(rng: q.Random) -> q.Question:
    return q.single_choice(rng, "mixture models and EM", true=TRUE, false=FALSE)
