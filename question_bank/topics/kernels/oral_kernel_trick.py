"""Oral: the kernel trick."""

from question_bank import authoring as q


@q.template("oral", minutes=10, difficulty=1)
def oral_kernel_trick(rng: q.Random) -> q.Question:
    return q.oral(
        "Present the kernel trick.",
        conceptual=q.rubric(
            "What is a kernel, and what does it gain over explicit features?",
            r"A kernel is an inner product of feature vectors, $k(x, z) = \phi(x)^\top \phi(z)$. "
            "A linear method that touches its data only through inner products can run on kernel "
            "values instead. It is then linear in feature space, and non-linear in the inputs. "
            "The features are never formed, so there may be infinitely many. The price is an "
            r"$n \times n$ Gram matrix, and the choice of a kernel.",
            required=[
                "Defines a kernel as an inner product in a feature space.",
                "Says which methods can use one.",
                "Names the gain and the cost in the number of points.",
            ],
            bonus=["Kernels exist for strings and graphs too."],
            points=3,
        ),
        algorithmic=q.rubric(
            "Give three kernels with their hyperparameters, and compute a distance in feature "
            "space.",
            r"The linear kernel $x^\top z$ has none. The polynomial kernel $(x^\top z + c)^p$ has "
            r"a whole degree $p \ge 1$ and an offset $c \ge 0$. The Gaussian kernel "
            r"$\exp(-\lVert x - z \rVert^2 / (2 \sigma^2))$ has a width. If that is too small, "
            "each point resembles only itself, and models overfit. If it is too large, detail is "
            "lost. Choose it by cross-validation. Multiplying out gives "
            r"$\lVert \phi(x) - \phi(z) \rVert^2 = k(x, x) - 2 k(x, z) + k(z, z)$.",
            required=[
                "Writes the three kernels.",
                "Explains the effect of the width, and how to choose it.",
                "Derives the squared distance.",
            ],
            bonus=["Standardises the features first, since one width serves them all."],
            points=3,
        ),
        follow_ups={
            r"Which features does $(x^\top z)^2$ have in the plane?": (
                r"$x_1^2$, $\sqrt{2} x_1 x_2$ and $x_2^2$."
            ),
            "When are explicit features cheaper?": (
                "When there are far fewer features than training points."
            ),
        },
    )
