"""True and false statements on Gaussian processes, mixture regression and SVR."""

from question_bank import authoring as q

TRUE = {
    "With fixed hyperparameters and Gaussian noise, a GP's posterior variance does not depend "
    "on the targets.": (
        r"It is $k(z, z) - v^\top (K + \sigma^2 I)^{-1} v$ with $v_i = k(x_i, z)$, in which only "
        "inputs occur."
    ),
    "Far from all data, a zero-mean GP with a Gaussian kernel predicts nearly zero.": (
        "All kernel values with the data vanish, and the prior is left."
    ),
    "The posterior mean of a zero-mean GP with Gaussian noise is also a kernel ridge regression.": (
        r"Both have the coefficients $(K + \lambda I)^{-1} y$, with the noise variance as "
        r"$\lambda$."
    ),
    "With fixed hyperparameters, one more observation never raises a GP's posterior variance.": (
        "Conditioning a Gaussian subtracts a non-negative term from each variance."
    ),
    "GMR with a single component predicts a mean that is an affine function of the input.": (
        "The conditional mean of a Gaussian is affine, and the only weight is 1."
    ),
    "The predictive distribution of GMR at one input can have several modes.": (
        "It is a mixture of Gaussians. Its mean may lie where there is little density."
    ),
    "In SVR, a training point strictly inside the tube has the dual coefficient zero.": (
        "Neither of its constraints is active, so both multipliers vanish."
    ),
    "GMR's predictive variance is at least the weighted mean of the components' conditional "
    "variances.": ("The law of total variance adds the spread of the components' means."),
}
FALSE = {
    "The predictive variance of GMR always grows without bound far from the training data.": (
        "With one component it is constant. It is the density $p(x)$ that shows an input to be "
        "unfamiliar."
    ),
    "GMR weights its local regressions by the mixing coefficients, whatever the input is.": (
        "It uses their posteriors given the input, which also involve each marginal density."
    ),
    "A GP's posterior mean passes through every training target, whatever the noise variance is.": (
        "With noise, it smooths the targets. It interpolates in the noise-free case."
    ),
    "Like SVR, an exact GP usually gives most training points a coefficient of exactly zero.": (
        r"The vector $(K + \sigma^2 I)^{-1} y$ is dense in general, so all points are kept."
    ),
    "A GP's log marginal likelihood is always concave in its hyperparameters.": (
        "It can have several local maxima, such as a wiggly fit with little noise and a smooth "
        "one with much."
    ),
    "Standard SVR returns a predictive variance along with each prediction.": (
        "It returns one value. The tube's width is a hyperparameter, not an estimated uncertainty."
    ),
    "Fitting GMR by EM is a convex problem, so the result does not depend on the start.": (
        "EM climbs to a stationary point, usually a local maximum of the likelihood."
    ),
    "The cost of one GMR prediction grows with the number of training points, for a fixed "
    "number of components.": ("Only the components' parameters are kept after training."),
}


@q.template("choice", minutes=3, difficulty=2)
def probabilistic_regression_choice(rng: q.Random) -> q.Question:
    return q.single_choice(
        rng,
        "Gaussian processes (GP), Gaussian mixture regression (GMR) and support vector "
        "regression (SVR)",
        true=TRUE,
        false=FALSE,
    )
