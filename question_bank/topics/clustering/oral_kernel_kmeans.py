"""Oral: kernel k-means."""

from question_bank import authoring as q


@q.template("oral", minutes=10, difficulty=2)
def oral_kernel_kmeans(rng: q.Random) -> q.Question:
    return q.oral(
        "Present kernel k-means.",
        conceptual=q.rubric(
            "What does the kernel gain, and what does it cost?",
            "Plain k-means draws linear boundaries. Run in the feature space of a kernel, it can "
            "draw curved ones in the input space, and so separate rings or bent clusters. A "
            "centroid is then a combination of feature vectors, and in general not the image of "
            "any input. The Gram matrix takes memory and time that are quadratic in the number "
            "of points. The kernel and its width must be chosen besides $k$, and local minima "
            "remain.",
            required=[
                "Explains how non-linear boundaries arise.",
                "Says that the centroids are only implicit.",
                "Names the quadratic cost and the choice of kernel.",
            ],
            bonus=["Notes that the method also applies to strings or graphs."],
            points=3,
        ),
        algorithmic=q.rubric(
            "Derive both steps in terms of the kernel.",
            r"Write $\mu_i = \sum_j \beta_{ij} \phi(x_j)$. Multiplying out gives $\lVert \phi(x) "
            r"- \mu_i \rVert^2 = k(x, x) - 2 \sum_j \beta_{ij} k(x, x_j) + \beta_i^\top K "
            r"\beta_i$. Assign each point to the cluster where this is smallest; the first term "
            r"does not matter. The best centroid is the mean of the members, so $\beta_{ij}$ is "
            "one over the cluster's size for members, and zero otherwise. Start from a "
            "partition, alternate until no label changes, and return the labels.",
            required=[
                "Writes the centroids as combinations of feature vectors.",
                "Derives the distance from kernel values.",
                "Gives the update of the coefficients.",
            ],
            bonus=["Notes that no inverse of the Gram matrix is needed."],
            points=3,
        ),
        follow_ups={
            "What happens with a very narrow Gaussian kernel?": (
                "The Gram matrix is nearly the identity. Each point is then nearest to the "
                "centroid that it is part of, so the initial partition stays."
            ),
            "How is a new point assigned?": (
                "By the same formula, from its kernel values with the training points."
            ),
        },
    )
