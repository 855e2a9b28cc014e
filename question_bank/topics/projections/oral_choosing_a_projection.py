"""Oral: PCA, kernel PCA and CCA compared."""

from question_bank import authoring as q


@q.template("oral", minutes=10, difficulty=2)
def oral_choosing_a_projection(rng: q.Random) -> q.Question:
    return q.oral(
        "Compare PCA, kernel PCA and canonical correlation analysis (CCA).",
        conceptual=q.rubric(
            "Which would you use when?",
            "PCA takes one data set, and finds linear directions of large variance. It is cheap "
            "and easy to interpret, so try it first. Kernel PCA does the same in a feature "
            "space, for curved structure such as rings, but needs a kernel and a matrix of size "
            r"$n \times n$. CCA takes two paired views, such as video and sound, and finds a "
            "direction in each so that the projections correlate most. It can find a shared "
            "signal of small variance, which PCA would discard.",
            required=[
                "States the objective of each.",
                "Says that CCA needs paired views.",
                "Gives a situation that suits each.",
            ],
            bonus=["CCA is unaffected by the units of the features, and PCA is not."],
            points=3,
        ),
        algorithmic=q.rubric(
            "Derive CCA's eigenproblem, and compare it with those of the other two.",
            r"Maximise $u^\top C_{xy} v$ subject to $u^\top C_{xx} u = v^\top C_{yy} v = 1$. The "
            r"Lagrangian gives $C_{xy} v = \rho C_{xx} u$ and $C_{yx} u = \rho C_{yy} v$, where "
            r"both multipliers equal the correlation $\rho$. Eliminating $v$ leaves "
            r"$C_{xx}^{-1} C_{xy} C_{yy}^{-1} C_{yx} u = \rho^2 u$. PCA takes eigenvectors of "
            "$C_{xx}$, with one entry for each feature. Kernel PCA takes those of the centred "
            "Gram matrix, with one entry for each point.",
            required=[
                "States the objective with both constraints.",
                "Derives the eigenproblem.",
                "Names the matrices of PCA and kernel PCA, with their sizes.",
            ],
            bonus=[
                "CCA is a singular value decomposition of the cross-covariance of the whitened "
                "views."
            ],
            points=3,
        ),
        follow_ups={
            "What happens to CCA with more features than samples?": (
                "It typically finds a correlation of 1 even in noise, so the covariances need "
                "regularising."
            ),
            "What is CCA if the second view is one number?": (
                "Its direction is that of the least-squares regression of that number on the "
                "first view."
            ),
        },
    )
