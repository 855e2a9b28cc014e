"""Oral: the Bayes classifier for Gaussian classes."""

from question_bank import authoring as q


@q.template("oral", minutes=10, difficulty=2)
def oral_gaussian_classifier(rng: q.Random) -> q.Question:
    return q.oral(
        "Present the Bayes classifier for classes with Gaussian densities.",
        conceptual=q.rubric(
            "What shapes can the boundary between two classes take, and what decides the shape?",
            "The boundary is where the log odds vanish. They are a difference of two quadratic "
            "forms plus a constant, so the boundary is in general a quadric. With a shared "
            r"covariance the quadratic terms cancel, which leaves a hyperplane with the normal "
            r"$w = \Sigma^{-1}(\mu_1 - \mu_2)$. The priors change only its offset: it moves away "
            "from the more frequent class.",
            required=[
                "The boundary is where the two posteriors are equal.",
                "Different covariances give a quadric.",
                "A shared covariance gives a hyperplane, because the quadratic terms cancel.",
                "The priors shift that hyperplane, and do not turn it.",
            ],
            bonus=["With a shared covariance, the posterior is a sigmoid of a linear function."],
            points=4,
        ),
        algorithmic=q.rubric(
            "Give the inputs, steps and outputs of training and of prediction. What can go wrong?",
            "From labelled points, estimate each class's prior as its share of the points, and its "
            "mean and covariance from its own points; or pool the covariances. For a new $x$, "
            r"compute the scores $\ln P(\omega_j) + \ln p(x \mid \omega_j)$. The largest names the "
            "class, and their softmax gives the posteriors. A class with no more points than "
            "dimensions has a singular covariance: share it, make it diagonal, or add "
            r"$\lambda I$. The classifier is optimal only if its model is right: a class with "
            "several modes is fitted badly.",
            required=[
                "Estimates a prior, a mean and a covariance for each class.",
                "Predicts the class with the largest log prior plus log density.",
                "Names singular covariances as a danger, with one remedy.",
                "Says that the classifier is optimal only if its model is right.",
            ],
            bonus=["Works with logarithms, because densities underflow."],
            points=4,
        ),
        follow_ups={
            "How many parameters does one class's Gaussian have in $d$ dimensions?": (
                "$d$ for the mean, and $d(d + 1)/2$ for the covariance."
            ),
            "What is the boundary for equal means and priors, and two isotropic covariances?": (
                "If the variances differ, a sphere around the mean, with the narrower class inside."
            ),
        },
    )
