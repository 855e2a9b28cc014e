"""Oral: least squares and its regularisation."""

from question_bank import authoring as q


@q.template("oral", minutes=10, difficulty=1)
def oral_ridge_regression(rng: q.Random) -> q.Question:
    return q.oral(
        "Present least squares and ridge regression.",
        conceptual=q.rubric(
            "What does each minimise, and why does a penalty help?",
            r"Both fit $f(x) = w^\top \phi(x) + b$ to real targets. Least squares minimises the "
            "sum of squared errors, which is maximum likelihood under i.i.d. Gaussian noise. "
            "With few points or correlated features, its weights vary wildly between samples, or "
            r"are not unique. Ridge regression adds $\lambda \lVert w \rVert^2$. That makes the "
            "solution unique, and shrinks it most along directions in which the data vary "
            "little. It accepts some bias for a lower variance.",
            required=[
                "States both objectives.",
                "Says when least squares is unstable or not unique.",
                "Explains the penalty as a trade between bias and variance.",
            ],
            bonus=["Reads the penalty as a Gaussian prior on the weights."],
            points=3,
        ),
        algorithmic=q.rubric(
            "Derive the ridge solution. Give the inputs, steps and hyperparameters, and what to "
            "be careful about.",
            "Centre the targets and the features, whose rows form $X$. The gradient "
            r"$2 X^\top (X w - y) + 2 \lambda w$ vanishes where "
            r"$(X^\top X + \lambda I) w = X^\top y$. Solve this system, in $O(n d^2 + d^3)$, and "
            r"choose $b$ so that the fit passes through the means. Choose $\lambda$ and the "
            "features by cross-validation. The penalty depends on the features' units, so "
            "standardise them. Squared errors give outliers much influence.",
            required=[
                "Derives the linear system from the gradient.",
                "Leaves the offset out of the penalty.",
                "Chooses the penalty on held-out data.",
                "Warns of the features' scales, or of outliers.",
            ],
            bonus=["Gives the cost, and solves the system instead of inverting."],
            points=4,
        ),
        follow_ups={
            "What happens as the penalty grows without bound?": (
                "The weights vanish, and the model predicts the mean of the targets."
            ),
            "What changes with a penalty on the absolute values?": (
                "That is the lasso. It can set weights to exactly zero, and has no closed form "
                "in general."
            ),
        },
    )
