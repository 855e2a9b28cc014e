"""Oral: which functions are kernels."""

from question_bank import authoring as q


@q.template("oral", minutes=10, difficulty=2)
def oral_kernel_validity(rng: q.Random) -> q.Question:
    return q.oral(
        "Explain how to tell whether a function is a valid kernel.",
        conceptual=q.rubric(
            "Define a valid kernel. Why does validity matter?",
            r"It is symmetric, and $\sum_{i,j} c_i c_j k(x_i, x_j) \ge 0$ for all finite sets of "
            "points and all real coefficients: every Gram matrix is positive semi-definite. "
            "Exactly these functions are inner products in some feature space. Otherwise squared "
            "distances and variances can come out negative, and the SVM's dual need not be "
            "concave.",
            required=[
                "States symmetry and positive semi-definiteness, for all sets of points.",
                "Links this to the existence of a feature map.",
                "Names something that fails without it.",
            ],
            bonus=["Positive values are neither necessary nor sufficient."],
            points=3,
        ),
        algorithmic=q.rubric(
            "How do you prove or refute validity? Prove it for the Gaussian kernel.",
            "To prove it, give a feature map, write the double sum as a sum of squares, or build "
            "the kernel from valid ones by sums, products, positive factors and limits. To "
            "refute it, one set of points and coefficients with a negative double sum is enough. "
            r"The Gaussian kernel is $f(x) \exp(x^\top z / \sigma^2) f(z)$ with "
            r"$f(x) = \exp(-\lVert x \rVert^2 / (2 \sigma^2))$. The middle factor is a power "
            "series in the linear kernel with positive coefficients, and $f(x) f(z)$ is a kernel "
            "with one feature.",
            required=[
                "Gives two ways to prove validity.",
                "Refutes by a counterexample.",
                "Factors the Gaussian kernel, and uses the power series.",
            ],
            bonus=[r"Tries $k(x, x) \ge 0$ and the Cauchy–Schwarz inequality first."],
            points=3,
        ),
        follow_ups={
            r"Is $\lVert x - z \rVert^2$ a valid kernel?": (
                "No. For two distinct points, $c = (1, -1)$ gives a negative sum."
            ),
            "A Gram matrix has the computed eigenvalue $-10^{-15}$. Is the kernel invalid?": (
                "That does not follow. For entries near 1, this is the size of a rounding error."
            ),
        },
    )
