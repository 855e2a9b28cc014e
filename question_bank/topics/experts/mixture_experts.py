"""A product of one-dimensional mixtures is a mixture with many components."""

from math import prod

from sympy import Rational

from question_bank import authoring as q


@q.template("calculation", minutes=8, difficulty=2)
def mixture_experts(rng: q.Random) -> q.Question:
    sizes = rng.shuffled(rng.rotate([[2, 3], [2, 2, 2], [3, 3], [2, 2, 3]]))
    means = [sorted(rng.sample(range(-4, 5), size)) for size in sizes]
    weights = [rng.sample(range(1, 5), size) for size in sizes]
    totals, largest = [sum(c) for c in weights], [max(c) for c in weights]
    Z, top = prod(totals), prod(largest)
    centre = [mu[c.index(max(c))] for mu, c in zip(means, weights, strict=True)]

    def times(factors: list[int]) -> str:
        return r" \cdot ".join(map(str, factors)) + f" = {prod(factors)}"

    parts = [
        q.quantity(
            "Multiplied out, $p$ is a mixture of multivariate Gaussians. How many are there?",
            prod(sizes),
            decimals=None,
            wrong=[(sum(sizes), "Every combination of one term per expert is a component.")],
            steps=[
                f"Each component takes one term from each expert: ${times(sizes)}$. With $C$ terms "
                "in each of $d$ experts, $C d$ means describe $C^d$ components."
            ],
        ),
        q.quantity(
            "Compute $Z$.",
            Z,
            points=2,
            hint="The integral splits into one integral for each feature.",
            wrong=[
                (sum(totals), "The integrals of the experts multiply."),
                (1, "Each $N$ integrates to one, but the coefficients do not add up to one."),
            ],
            steps=[
                "The experts have different features, so their integrals multiply. Each is the sum "
                f"of the expert's coefficients: $Z = {times(totals)}$."
            ],
        ),
        q.quantity(
            "Give the mean of the component with the largest mixing weight.",
            centre,
            steps=[
                f"Take the term with the largest coefficient in each expert: ${q.tex(centre)}$."
            ],
        ),
        q.quantity(
            "Compute that mixing weight.",
            Rational(top, Z),
            points=2,
            follow=lambda b: top / b if b > top else None,
            wrong=[
                (top, "Divide by $Z$."),
                (Rational(sum(largest), sum(totals)), "The coefficients multiply."),
            ],
            steps=[
                f"The coefficients multiply to ${times(largest)}$. Divided by $Z$, that is "
                f"${q.tex(Rational(top, Z))}$."
            ],
        ),
        q.quantity(
            r"Every component has the covariance $\sigma^2 I$. Give $\sigma^2$.",
            Rational(1, 2),
            wrong=[(1, r"A Gaussian's exponent is $-u^2/(2 \sigma^2)$.")],
            steps=[r"Compare $-u^2$ with $-u^2/(2 \sigma^2)$, to get $\sigma^2 = 1/2$."],
        ),
    ]

    def expert(i: int) -> str:
        shifts = (q.linear((1, f"x_{i + 1}"), (-mu, "")) for mu in means[i])
        terms = zip(weights[i], (f"N({shift})" for shift in shifts), strict=True)
        return f"$$g_{i + 1}(x) = {q.linear(*terms)}$$"

    return q.Question(
        rf"A product of experts on $\mathbb{{R}}^{len(sizes)}$ has the density $p(x) = "
        r"\frac{1}{Z} \prod_j g_j(x)$. With the Gaussian density $N(u) = \exp(-u^2)/\sqrt{\pi}$, "
        f"its experts are {' '.join(map(expert, range(len(sizes))))}",
        parts,
        given={"weights": weights, "means": means},
    )
