"""Oral: kernel PCA."""

from question_bank import authoring as q


@q.template("oral", minutes=10, difficulty=2)
def oral_kernel_pca(rng: q.Random) -> q.Question:
    return q.oral(
        "Present kernel PCA.",
        conceptual=q.rubric(
            "What can kernel PCA do that PCA cannot, and what must one be careful about?",
            "It is PCA in feature space, so its components are non-linear functions of the "
            "input. With a suitable Gaussian kernel, they can separate concentric rings. There "
            "can be up to $n - 1$ of them. The result depends strongly on the kernel and its "
            "width, the Gram matrix grows with $n^2$, and a projection in feature space need not "
            "correspond to any input.",
            required=[
                "Describes it as PCA in feature space, with an example.",
                "Warns of the choice of the kernel.",
                "Names the cost, or the lack of a direct reconstruction.",
            ],
            bonus=[
                "For a quadratic kernel in the plane, the contour lines of a component are conic "
                "sections."
            ],
            points=3,
        ),
        algorithmic=q.rubric(
            "Derive the eigenproblem, and project a new point.",
            "An axis with positive variance lies in the span of the centred feature vectors, "
            r"$v = \sum_i \alpha_i \tilde\phi(x_i)$. Inserting this into the eigenproblem of the "
            r"scatter matrix leads to $\tilde K \alpha = \lambda \alpha$. Here "
            r"$\tilde K = H K H$, and $H$ is the identity minus $1/n$ in every entry. Keep the "
            r"largest eigenvalues, and scale to $\lambda \lVert \alpha \rVert^2 = 1$, so that $v$ "
            r"has length 1. A new point has the coordinate $\sum_i \alpha_i \tilde k(x_i, z)$, "
            "centred by the training mean.",
            required=[
                "Expands the axis in the data, and reaches an eigenproblem of size $n$.",
                "Centres the Gram matrix.",
                "Normalises the coefficients, and projects by kernel values.",
            ],
            bonus=[r"The variance along the axis is $\lambda / (n - 1)$."],
            points=3,
        ),
        follow_ups={
            "Can the training points be discarded afterwards?": (
                "No. Each projection needs the kernel values with them."
            ),
            "What happens for a very narrow Gaussian kernel?": (
                "The Gram matrix nears the identity, so all $n - 1$ components have about equal "
                "variance, and show no structure."
            ),
        },
    )
