"""Oral: the lowest error rate that any classifier can reach."""

from question_bank import authoring as q


@q.template("oral", minutes=10, difficulty=2)
def oral_bayes_error(rng: q.Random) -> q.Question:
    return q.oral(
        "Present the Bayes error of a problem with two classes.",
        conceptual=q.rubric(
            "Define it, say why no classifier does better, and bound it.",
            "At each $x$, a classifier errs with the posterior of the class that it did not name. "
            "That is at least the smaller posterior, so no error rate lies below "
            r"$$\int \min(P(\omega_1 \mid x), P(\omega_2 \mid x))\, p(x)\, dx$$ "
            "Naming the more probable class reaches this value. It comes from the overlap of the "
            "classes, so more training data cannot lower it. It is at most the smaller prior, and "
            "so at most $1/2$, because always naming the more frequent class does that well.",
            required=[
                "Defines it as the expectation of the smaller posterior.",
                "Argues point by point that no classifier does better.",
                "Says that it belongs to the distribution, not to a learner or a sample.",
                "Bounds it by the smaller prior.",
            ],
            bonus=["With $C$ classes, the bound $1/2$ becomes $1 - 1/C$."],
            points=4,
        ),
        algorithmic=q.rubric(
            "The priors and class densities are known. How do you compute or estimate it?",
            "In one dimension, find where the two products of prior and density cross, and "
            "integrate the smaller one over each interval. In many dimensions the regions are "
            "rarely tractable, so sample: draw a class from the priors and $x$ from its density, "
            "compute the smaller posterior, and average over $n$ draws. The estimate is unbiased, "
            r"and its standard error falls like $1/\sqrt{n}$.",
            required=[
                "Integrates the smaller product of prior and density, region by region.",
                "Says why a closed form is rare.",
                "Describes an estimate by sampling.",
            ],
            bonus=["Any classifier's test error estimates an upper bound."],
            points=3,
        ),
        follow_ups={
            "When is it zero?": "When the classes do not overlap: almost every $x$ has only one.",
            "What can lower it?": "Further or better features, which make the classes overlap "
            "less.",
        },
    )
