"""Oral: restricted covariances, and a mixture per class."""

from question_bank import authoring as q


@q.template("oral", minutes=10, difficulty=2)
def oral_mixture_complexity(rng: q.Random) -> q.Question:
    return q.oral(
        "Explain how to control the complexity of a Gaussian mixture, and how to classify with "
        "mixtures.",
        conceptual=q.rubric(
            "Compare full, diagonal, isotropic and tied covariances. When would you use which?",
            "In $d$ dimensions, a full covariance has $d (d + 1)/2$ parameters and allows any "
            "ellipsoid. A diagonal one has $d$, with axes along the features. An isotropic one "
            "has a single parameter, and gives a sphere. Tied components share one matrix, and "
            "so one shape. Restrictions are faster and need less data, but may need more "
            "components for the same shape. With few points in many dimensions, full covariances "
            "overfit or become singular.",
            required=[
                "Gives the shape that each kind allows.",
                "Counts the parameters.",
                "Relates the choice to the amount of data and to overfitting.",
            ],
            bonus=["Notes that diagonal components can still model correlation together."],
            points=3,
        ),
        algorithmic=q.rubric(
            "Build a classifier from Gaussian mixtures, and choose its hyperparameters.",
            "Split the training data by class, and fit a mixture to each class by EM, with "
            "restarts. Estimate the class priors from the counts. For a new point, pick the "
            "class with the largest sum of log prior and log density. Choose the number of "
            "components and the kind of covariance by the error or the likelihood on held-out "
            "data, since the training likelihood favours the most flexible model.",
            required=[
                "Fits one mixture for each class.",
                "Decides by Bayes' rule, with the priors.",
                "Selects on held-out data, and says why.",
            ],
            bonus=["Names a penalised likelihood, such as BIC, as an alternative."],
            points=3,
        ),
        follow_ups={
            "What are the boundaries with one component per class?": (
                "Quadratic in general, and linear if the classes share their covariance."
            ),
            "How can this classifier notice an outlier?": (
                "The density is low under every class, even if one posterior is close to 1."
            ),
        },
    )
