"""True and false statements on support vector machines and their duals."""

from question_bank import authoring as q

TRUE = {
    "On separable data with both classes, the hard-margin SVM has exactly one optimal $(w, b)$.": (
        "The objective is strictly convex in $w$, and the two margins then fix $b$. The "
        "multipliers need not be unique."
    ),
    r"Removing a training point with $\alpha_i = 0$ leaves the SVM's solution optimal.": (
        "The remaining multipliers still meet all optimality conditions."
    ),
    r"In a soft-margin SVM with the penalty $C \sum_i \xi_i$, every misclassified training "
    r"point has $\alpha_i = C$.": (
        r"Its slack is positive, so the multiplier $C - \alpha_i$ of $\xi_i \ge 0$ vanishes."
    ),
    r"The constraint $\sum_i \alpha_i y_i = 0$ in the SVM's dual comes from the offset $b$.": (
        "It says that the derivative of the Lagrangian by $b$ is zero."
    ),
    "The sum of a soft-margin SVM's slacks is at least its number of training errors.": (
        "Each error has a slack of at least 1, and no slack is negative."
    ),
    "In a minimisation problem, no value of the Lagrange dual function at feasible multipliers "
    "exceeds the primal optimum.": ("This is weak duality, which needs no convexity."),
    r"A training point can lie exactly on the margin and still have $\alpha_i = 0$.": (
        "Complementary slackness forces one of two factors to vanish, and allows both to."
    ),
    "A hard-margin SVM with a Gaussian kernel can fit any labelling of distinct points.": (
        "Their Gram matrix is invertible, so the decision function can take any values on them."
    ),
}
FALSE = {
    "The optimal multipliers of a hard-margin SVM are unique for every separable data set.": (
        "Two copies of a support vector can share its weight in any proportion."
    ),
    "Raising $C$ in a soft-margin SVM widens the margin and tolerates more slack.": (
        "Slack becomes dearer, so its sum cannot rise and the margin cannot widen."
    ),
    "The SVM's dual has one variable for each dimension of the feature space.": (
        "It has one for each training point, which is why an infinite feature space is no obstacle."
    ),
    r"In a soft-margin SVM, every point with $\alpha_i > 0$ lies exactly on its margin.": (
        r"Points with $\alpha_i = C$ may lie inside the margin, or on the wrong side."
    ),
    "With a valid non-linear kernel, the SVM's dual can have local optima that are not global.": (
        "The Gram matrix is positive semi-definite, so a concave function is maximised on a "
        "convex set."
    ),
    "Winner-take-all over $K$ classes gives the same labels if any one of its $K$ machines is "
    "dropped.": (
        "It compares all $K$ decision values. The others do not determine the missing one."
    ),
    "The decision value of an SVM is the posterior probability of the positive class.": (
        "It is a scaled signed distance, which can be any real number."
    ),
    "Rescaling one input feature never changes how a linear SVM labels new points.": (
        "The margin is a Euclidean distance, so it depends on the units of the features."
    ),
}


@q.template("choice", minutes=3, difficulty=2)
def svm_choice(rng: q.Random) -> q.Question:
    return q.single_choice(rng, "support vector machines and their duals", true=TRUE, false=FALSE)
