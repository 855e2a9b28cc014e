"""True and false statements on products of experts."""

from question_bank import authoring as q

TRUE = {
    "In an RBM, the hidden units are independent of each other once the visible units are given.": (
        r"No weight joins two hidden units, so $p(h \mid x)$ has one factor for each."
    ),
    "The ratio of an RBM's probabilities for two inputs can be computed without its normaliser.": (
        "$Z$ cancels, which leaves the exponential of the difference of the two scores."
    ),
    "The normalised product of two Gaussian densities of the same $x$ is narrower than either.": (
        "The precisions add, so the variance is below both."
    ),
    "In a product of experts, a single expert that is zero at $x$ rules this $x$ out.": (
        "One zero factor is enough. In a mixture, all components would have to be zero there."
    ),
    "A product of $d$ mixtures, each of $C$ Gaussians on a feature of its own, is a mixture of "
    "$C^d$ Gaussians.": (
        "Multiplying out gives a term for each way of picking one component per expert."
    ),
    "The gradient of an RBM's log-likelihood contains an expectation under the model itself.": (
        r"That is the derivative of $\ln Z$. It is subtracted from the data's term, and estimated "
        "by sampling."
    ),
    "An RBM's expert with a very negative input has almost no effect on the score of that $x$.": (
        r"The expert is $1 + \exp(z)$, which is then close to 1. It abstains, and does not veto."
    ),
    "Persistent contrastive divergence carries its Gibbs chains over from one update to the "
    "next.": ("Plain contrastive divergence starts them afresh at the data for each update."),
}

FALSE = {
    "A product of normalised densities always integrates to one, so that it needs no normaliser.": (
        "Two narrow Gaussians that lie far apart have a product that is tiny everywhere."
    ),
    "Contrastive divergence with one Gibbs step is an unbiased estimate of the likelihood's "
    "gradient.": (
        "After one step from the data, the chain has in general not reached the model's "
        "distribution, so the estimate is biased."
    ),
    "In an RBM, the visible units are independent of each other when the hidden units are "
    "summed out.": (
        "They are independent given $h$. Summing out $h$ couples them, which is the purpose of "
        "the hidden units."
    ),
    "An RBM is trained by EM, whose M-step has a closed form, just as for a Gaussian mixture.": (
        r"The term $\ln Z$ couples all parameters and leaves no closed form. An RBM is trained by "
        "gradient ascent."
    ),
    r"Computing an RBM's score $\ln p(x) + \ln Z$ takes a time that is exponential in the "
    "number of hidden units.": (
        "The sum over $h$ splits into one softplus per hidden unit. Only $Z$ is expensive."
    ),
    "In an RBM, exactly one hidden unit is on for each input, like the component in a mixture.": (
        "Any subset of the units can be on. This is what makes the representation distributed."
    ),
    r"A single Student-t expert $1/(1 + (w^\top x)^2)$ can be normalised to a density on the "
    "plane.": (
        "It is constant along the direction orthogonal to $w$, so its integral is infinite."
    ),
    "The product of two Gaussian densities of the same $x$ has two peaks if their means are "
    "far apart.": (
        "It is always proportional to one Gaussian, whose mean lies between the two. Their "
        "mixture can have two peaks."
    ),
}


@q.template("choice", minutes=3, difficulty=2)
def experts_choice(rng: q.Random) -> q.Question:
    return q.single_choice(rng, "products of experts", true=TRUE, false=FALSE)
