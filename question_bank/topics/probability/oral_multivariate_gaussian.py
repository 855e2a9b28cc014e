"""Oral: the Gaussian in several dimensions."""

from question_bank import authoring as q


@q.template("oral", minutes=10, difficulty=2)
def oral_multivariate_gaussian(rng: q.Random) -> q.Question:
    return q.oral(
        "Present the Gaussian distribution in several dimensions.",
        conceptual=q.rubric(
            "Describe its parameters, its contours, its marginals and its conditionals.",
            "The density is proportional to "
            r"$\exp(-\frac{1}{2} (x - \mu)^\top \Sigma^{-1} (x - \mu))$, with a mean $\mu$ and a "
            r"symmetric, positive definite covariance $\Sigma$. Its contours are ellipsoids "
            r"around $\mu$. Their axes are the eigenvectors of $\Sigma$, and their lengths are "
            "proportional to the square roots of the eigenvalues. Marginals and conditionals are "
            "Gaussian again. A conditional's mean is linear in the observed values, up to an "
            "offset, and its covariance does not depend on them.",
            required=[
                "Gives the density in terms of mean and covariance.",
                "Relates the contours to eigenvectors and square roots of eigenvalues.",
                "Says that marginals and conditionals are Gaussian.",
            ],
            bonus=["In the plane, the ellipse at two standard deviations holds 86.5%, not 95%."],
            points=3,
        ),
        algorithmic=q.rubric(
            "Fit it to $n$ points, and predict some coordinates from the others. What can go "
            "wrong?",
            "Maximum likelihood gives the sample mean, and "
            r"$\Sigma = \frac{1}{n} \sum_i (x_i - \mu)(x_i - \mu)^\top$. Split the coordinates "
            "into hidden ones $a$ and observed ones $b$, and let "
            r"$G = \Sigma_{ab} \Sigma_{bb}^{-1}$. The conditional has the mean "
            r"$\mu_a + G (x_b - \mu_b)$ and the covariance $\Sigma_{aa} - G \Sigma_{ba}$. With no "
            "more points than dimensions the estimate is singular, so add a multiple of the "
            "identity. One Gaussian cannot describe several modes, and outliers distort it.",
            required=[
                "Estimates the mean and the covariance.",
                "Gives the conditional mean and covariance.",
                "Names one danger, such as a singular covariance.",
            ],
            bonus=["Solves with a Cholesky factor instead of inverting."],
            points=3,
        ),
        follow_ups={
            "Can conditioning raise a variance here?": (
                "No. The subtracted term is positive semi-definite."
            ),
            "Do Gaussian marginals make the joint Gaussian?": (
                "No. Take a standard Gaussian $x$, and let $y$ be $x$ times an independent "
                "random sign. All mass lies on two crossing lines."
            ),
        },
    )
