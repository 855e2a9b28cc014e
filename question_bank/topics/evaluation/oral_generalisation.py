"""Oral: capacity and bounds on the true error."""

from question_bank import authoring as q


@q.template("oral", minutes=10, difficulty=3)
def oral_generalisation(rng: q.Random) -> q.Question:
    return q.oral(
        "Present what learning theory says about generalisation.",
        conceptual=q.rubric(
            "Define the VC dimension. What does it say about overfitting?",
            "A family of binary classifiers shatters a set of points if it can produce every "
            "labelling of them. Its VC dimension $h$ is the size of the largest such set: "
            "$d + 1$ for linear classifiers with an offset in $d$ dimensions. For $n$ i.i.d. "
            "points, with high probability, every member's true error is at most its training "
            r"error plus a term of about $\sqrt{h \ln(n) / n}$. A richer family lowers the first "
            "term and raises the second. Structural risk minimisation picks, among nested "
            "families, the one with the smallest sum.",
            required=[
                "Defines shattering, and the VC dimension through the largest shattered set.",
                "Gives an example.",
                "Bounds the true error by the training error plus a term that grows with $h/n$.",
                "Explains the trade between fit and capacity.",
            ],
            bonus=["The bound holds for every distribution, and is therefore often very loose."],
            points=4,
        ),
        algorithmic=q.rubric(
            "From Hoeffding's inequality, derive a guarantee for the best of $M$ classifiers.",
            "For one classifier that is fixed before the sample is drawn, the errors are "
            "independent and lie in $[0, 1]$. So the chance that their mean is more than "
            r"$\epsilon$ from the true error is at most $2 \exp(-2 n \epsilon^2)$. The winner "
            "depends on the sample, so bound all $M$ at once: by the union bound, the chance "
            r"that any deviates is at most $M$ times that. Set this to $\delta$. With probability "
            r"at least $1 - \delta$, all errors are accurate to "
            r"$$\epsilon = \sqrt{\frac{\ln(2 M / \delta)}{2 n}}$$",
            required=[
                "States the inequality and its assumptions.",
                "Says why it does not apply directly to the winner.",
                r"Applies the union bound, and solves for $\epsilon$.",
            ],
            bonus=[
                "For infinite families, the number of possible labellings takes the place of $M$."
            ],
            points=3,
        ),
        follow_ups={
            "How do you prove that a VC dimension equals $h$?": (
                "Show one set of $h$ points that is shattered, and show that no set of $h + 1$ is."
            ),
            "What is the VC dimension of the rule of one nearest neighbour?": (
                "Infinite, if it may store any number of points: it reproduces every labelling."
            ),
        },
    )
