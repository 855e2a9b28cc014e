"""Oral: principal component analysis."""

from question_bank import authoring as q


@q.template("oral", minutes=10, difficulty=1)
def oral_principal_components(rng: q.Random) -> q.Question:
    return q.oral(
        "Present principal component analysis.",
        conceptual=q.rubric(
            "What does PCA achieve, and where does it fail?",
            "It finds orthogonal directions of largest variance. The coordinates along them are "
            "uncorrelated, and keeping the first few gives the least squared reconstruction "
            "error of any linear projection of that size. It serves to compress, denoise and "
            "plot data. It sees only linear structure, depends on the units of the features, is "
            "sensitive to outliers, and ignores labels.",
            required=[
                "States both the largest variance and the least error.",
                "Says that the coordinates are uncorrelated.",
                "Names two limitations.",
            ],
            bonus=["Probabilistic PCA copes with missing values."],
            points=3,
        ),
        algorithmic=q.rubric(
            "Derive the first axis, and state the algorithm.",
            r"Centre the data, and form their covariance $C$. To maximise $w^\top C w$ with "
            r"$w^\top w = 1$, set the gradient of $w^\top C w - \lambda (w^\top w - 1)$ to zero. "
            r"This gives $C w = \lambda w$, and the variance is $\lambda$, so take the largest "
            "eigenvalue. With the leading unit eigenvectors as the rows of $W$, project by "
            r"$z = W (x - m)$, and reconstruct by $m + W^\top z$. Choose their number by the "
            "share of the variance that they keep.",
            required=[
                "Centres the data.",
                "Derives the eigenproblem from the Lagrangian, and picks the largest eigenvalue.",
                "Projects, reconstructs, and chooses the number of components.",
            ],
            bonus=["Describes power iteration, or the singular value decomposition."],
            points=3,
        ),
        follow_ups={
            "How many components with non-zero variance can 10 points in 100 dimensions have?": (
                "At most 9, since centring removes one dimension."
            ),
            "Are the axes unique?": (
                "Only up to sign. Equal eigenvalues leave any rotation among their axes free."
            ),
        },
    )
