"""True and false statements on regression."""

from question_bank import authoring as q

TRUE = {
    "With a positive penalty and no offset, ridge regression has one solution even with more "
    "features than points.": (
        r"$X^\top X + \lambda I$ is positive definite, whatever the rank of $X$."
    ),
    "Raising the penalty of ridge regression never lowers the sum of squared errors on the "
    "training set.": ("A larger penalty buys a shorter weight vector, and pays with the fit."),
    "The residuals of a least-squares fit are orthogonal to every column of the design matrix.": (
        r"That is what the normal equations $X^\top (y - X w) = 0$ say."
    ),
    "With Gaussian noise and a centred, isotropic Gaussian prior, the MAP weights solve a ridge "
    "problem.": (
        "The negative log posterior is a multiple of the ridge objective, plus a constant. The "
        "penalty is the noise variance over the prior variance."
    ),
    "Without an offset, ridge regression and its kernel form with the linear kernel predict the "
    "same values.": (
        r"For the same penalty, $(X^\top X + \lambda I)^{-1} X^\top = X^\top (X X^\top + \lambda "
        "I)^{-1}$."
    ),
    "A kernel-weighted average with positive weights never predicts outside the range of the "
    "training targets.": (
        "The normalised weights add up to one, so the prediction is a convex combination of the "
        "targets."
    ),
    "In Bayesian linear regression with fixed prior and noise, the predictive variance does not "
    "depend on the targets.": (
        "The posterior covariance is built from the inputs and the two variances alone."
    ),
    "For a fixed penalty, all leave-one-out residuals of ridge regression follow from one fit "
    "and its hat matrix.": ("Each is the ordinary residual divided by $1 - H_{ii}$."),
}

FALSE = {
    "Linear least squares can only fit functions that are straight lines or planes in the "
    "original input.": (
        "The model must be linear in its weights. The features can be any fixed functions of the "
        "input."
    ),
    "Like the lasso, ridge regression typically sets many of its weights to exactly zero.": (
        "The squared penalty has no slope at zero. It shrinks weights, but rarely to exactly zero."
    ),
    "Changing the unit of one feature never changes the predictions of ridge regression with a "
    "fixed penalty.": (
        "The weight must change inversely, and so its penalty changes. That is why features are "
        "standardised."
    ),
    "Kernel ridge regression solves a linear system with one unknown for each dimension of the "
    "feature space.": (
        "It has one unknown for each training point, even if the feature space is infinite."
    ),
    "Raising the degree of a polynomial can raise the least-squares error on the training set.": (
        "The new coefficient may be zero, so the old fit remains available. Only the test error "
        "can rise."
    ),
    "Far from all data, kernel ridge regression with a Gaussian kernel and no offset tends to "
    "the nearest target.": ("All kernel values vanish there, so the prediction tends to zero."),
    "In Bayesian linear regression, the predictive variance of a noisy target tends to zero as "
    "the data grow.": ("The uncertainty about the weights can vanish. The noise variance remains."),
    "The penalty of ridge regression is best chosen by minimising the squared error on the "
    "training set.": ("That error is lowest without any penalty. Choose it on held-out data."),
}


@q.template("choice", minutes=3, difficulty=1)
def regression_choice(rng: q.Random) -> q.Question:
    return q.single_choice(rng, "regression", true=TRUE, false=FALSE)
