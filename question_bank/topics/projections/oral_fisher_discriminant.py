"""Oral: Fisher's linear discriminant."""

from question_bank import authoring as q


@q.template("oral", minutes=10, difficulty=2)
def oral_fisher_discriminant(rng: q.Random) -> q.Question:
    return q.oral(
        "Present Fisher's linear discriminant for two classes.",
        conceptual=q.rubric(
            "What does it seek, and how does it differ from PCA and from the line through the "
            "means?",
            "It seeks a direction along which the class means are far apart, relative to the "
            "spread within the classes. PCA ignores the labels: for two long parallel clouds it "
            "picks their length, along which they overlap. The line through the means ignores "
            "the spread, which may be large along it. Fisher's direction fails if the classes "
            "differ only in their covariances.",
            required=[
                "Weighs the distance of the means against the spread within classes.",
                "Gives an example in which PCA fails.",
                "Names a limitation.",
            ],
            bonus=[
                "For Gaussian classes with one covariance, it estimates the normal of the Bayes "
                "boundary."
            ],
            points=3,
        ),
        algorithmic=q.rubric(
            "Write the criterion, and derive its maximum.",
            "Let $d = m_2 - m_1$, and let $S_W$ be the sum of both classes' scatter matrices. "
            r"The criterion $(w^\top d)^2 / (w^\top S_W w)$ ignores the length of $w$, so fix the "
            r"denominator at 1. The Lagrangian is stationary where $d d^\top w = \lambda S_W w$. "
            r"The left side is a multiple of $d$, so $w \propto S_W^{-1} d$. To classify, project "
            "on $w$, and compare with a threshold that is chosen separately.",
            required=[
                "Defines the scatter and the criterion.",
                "Reaches the generalised eigenproblem.",
                "Solves it in closed form.",
            ],
            bonus=[r"The maximum is $d^\top S_W^{-1} d$."],
            points=3,
        ),
        follow_ups={
            "What if there are more features than points?": (
                "Then $S_W$ is singular. Add a multiple of the identity, or reduce the data by "
                "PCA first."
            ),
            "How many useful directions are there for $K$ classes?": (
                "At most $K - 1$, which bounds the rank of the between-class scatter."
            ),
        },
    )
