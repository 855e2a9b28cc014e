"""Oral: densities, marginals and conditionals."""

from question_bank import authoring as q


@q.template("oral", minutes=10, difficulty=1)
def oral_densities(rng: q.Random) -> q.Question:
    return q.oral(
        "Present how a continuous random variable is described.",
        conceptual=q.rubric(
            "Define a density, a distribution function, a marginal and a conditional.",
            r"A density satisfies $p(x) \ge 0$ and $\int p(x)\, dx = 1$. Its integral over a set "
            "is that set's probability. Its values are no probabilities, and may exceed one. The "
            r"distribution function $F(t) = P(x \le t)$ is the integral up to $t$, and rises from "
            r"$0$ to $1$. From a joint density, the marginal is $p(x) = \int p(x, y)\, dy$, and "
            r"the conditional is $p(y \mid x) = p(x, y) / p(x)$ wherever $p(x) > 0$.",
            required=[
                "A density is non-negative and integrates to one.",
                "The distribution function is the integral of the density up to a point.",
                "A marginal integrates the other variable out.",
                "A conditional divides the joint by a marginal.",
            ],
            bonus=["Independence means $p(x, y) = p(x) p(y)$, which is more than zero covariance."],
            points=4,
        ),
        algorithmic=q.rubric(
            "You have a function proportional to $p(x, y)$ on a regular grid. Compute $p(x)$ and "
            r"$p(y \mid x)$. What needs care?",
            "Divide the table by its sum times the area of one cell. For $p(x)$, sum over the "
            r"axis of $y$ and multiply by the step in $y$. For $p(y \mid x)$, take the slice at "
            "$x$ and divide it by $p(x)$. The grid must cover nearly all the mass, and be finer "
            "than the narrowest peak. With $m$ points for each of $d$ variables it has $m^d$ "
            "cells, so this works only in few dimensions.",
            required=[
                "Normalises, and includes the step sizes.",
                "Sums over the variable that is to disappear.",
                "Renormalises the slice.",
            ],
            bonus=["Says that the cost grows exponentially with the dimension."],
            points=3,
        ),
        follow_ups={
            "What is the probability of one exact value?": (
                "Zero: it is an integral over a single point."
            ),
            "What happens to the density when metres become centimetres?": (
                "It is 100 times as wide and a hundredth as high, so the integral stays one."
            ),
        },
    )
