"""Oral: ridge regression with a kernel."""

from question_bank import authoring as q


@q.template("oral", minutes=10, difficulty=2)
def oral_kernel_ridge(rng: q.Random) -> q.Question:
    return q.oral(
        "Present kernel ridge regression.",
        conceptual=q.rubric(
            "Why can ridge regression use a kernel? How does the result differ from a "
            "kernel-weighted average?",
            "A part of $w$ that is orthogonal to all training features changes no training "
            r"prediction, and only adds to the penalty. So $w = \sum_i \alpha_i \phi(x_i)$, and "
            r"$f(x) = \sum_i \alpha_i k(x, x_i)$ needs only inner products. The feature space may "
            "then be infinite. A kernel-weighted average solves no system: it normalises "
            "positive kernel values and averages the targets, so it stays within their range. "
            "Kernel ridge regression corrects for the overlap of the points, and can leave that "
            "range.",
            required=[
                "Argues that the weights lie in the span of the training features.",
                "Writes the prediction with kernel values alone.",
                "Contrasts it with the normalised average of the targets.",
            ],
            bonus=[
                "The prediction equals a Gaussian process's mean, with the noise variance as the "
                "penalty."
            ],
            points=3,
        ),
        algorithmic=q.rubric(
            "Give the steps of training and prediction, their cost, and the effect of the "
            "hyperparameters.",
            r"Build the Gram matrix $K$, and solve $(K + \lambda I) \alpha = y$. That takes "
            "$O(n^3)$ time and $O(n^2)$ memory. Each prediction needs $n$ kernel values, because "
            r"$\alpha$ is not sparse. A narrow Gaussian kernel or a small $\lambda$ overfits, and "
            r"a wide kernel or a large $\lambda$ underfits. Choose both by cross-validation. Far "
            "from the data, a Gaussian kernel predicts zero, so centre the targets.",
            required=[
                "Solves the regularised system in the Gram matrix.",
                "Gives the cost in terms of the number of points.",
                "Explains the effects of the width and the penalty, and how to choose them.",
            ],
            bonus=[
                r"With $H = K (K + \lambda I)^{-1}$, a leave-one-out residual is the ordinary one "
                "over $1 - H_{ii}$."
            ],
            points=3,
        ),
        follow_ups={
            "When is the form without a kernel cheaper?": (
                "When there are fewer explicit features than points."
            ),
            "How does support vector regression differ?": (
                "Its loss ignores small errors, so many coefficients vanish. It needs a "
                "quadratic programme instead of a linear system."
            ),
        },
    )
