"""A product of Gaussian experts, against a mixture of the same Gaussians."""

from sympy import Matrix, Rational, diag

from question_bank import authoring as q


@q.template("calculation", minutes=9, difficulty=1)
def gaussian_experts(rng: q.Random) -> q.Question:
    # The feature that each expert looks at. The first two always share one.
    features = rng.rotate([[1, 1], [1, 1, 2], [1, 1, 1], [2, 2, 1]])
    mu, var = rng.sample(range(-4, 7), len(features)), rng.sample([1, 2, 3, 4, 6], len(features))
    d = max(features)
    groups = [[j for j, i in enumerate(features) if i == feature] for feature in range(1, d + 1)]
    precisions = [[Rational(1, var[j]) for j in group] for group in groups]
    pulls = [sum(Rational(mu[j], var[j]) for j in group) for group in groups]
    variances = [1 / sum(terms) for terms in precisions]
    mean = [variance * pull for variance, pull in zip(variances, pulls, strict=True)]

    def spread(values: list[q.Exact]) -> q.Exact:
        return values[0] if d == 1 else diag(*values)

    def vector(values: list[q.Exact]) -> q.Exact:
        return values[0] if d == 1 else values

    within, between = Rational(var[0] + var[1], 2), Rational(mu[0] - mu[1], 2) ** 2
    summed = ", and ".join(
        f"${q.signed_sum(terms)}$ for $x_{i}$" for i, terms in enumerate(precisions, 1)
    )
    parts = [
        q.quantity(
            f"Compute the product's {'variance' if d == 1 else 'covariance matrix'}.",
            spread(variances),
            points=2,
            hint="Add the exponents, and read off the factor of each squared feature.",
            wrong=[
                (spread([sum(var[j] for j in G) for G in groups]), "The inverse variances add."),
                (spread([1 / v for v in variances]), "That is the precision. Invert it."),
            ],
            steps=[
                f"The exponents add, and so do the precisions $1/\\sigma_j^2$: {summed}. No term "
                f"has two features. Inverting gives $${q.tex(spread(variances))}$$"
            ],
        ),
        q.quantity(
            "Compute the product's mean.",
            vector(mean),
            points=2,
            follow=lambda a: a * (pulls[0] if d == 1 else Matrix(pulls)),
            wrong=[
                (
                    vector([Rational(sum(mu[j] for j in G), len(G)) for G in groups]),
                    "A narrower expert pulls harder: weight the means by their precisions.",
                ),
                (vector(pulls), "Divide by the sum of the precisions."),
            ],
            steps=[
                r"For each feature, add $\mu_j/\sigma_j^2$ over its experts, which gives "
                f"${q.tex(vector(pulls))}$. Times the variance, that is ${q.tex(vector(mean))}$."
            ],
        ),
        q.quantity(
            r"For comparison, compute the variance of the mixture $\frac{1}{2} g_1 + \frac{1}{2} "
            f"g_2$, as a density of $x_{features[0]}$.",
            within + between,
            points=2,
            hint="There is spread within the components, and spread between their means.",
            wrong=[
                (within, "Add the variance of the two means."),
                (within / 2, "That is the variance of an average of two draws, not of a mixture."),
            ],
            steps=[
                f"The mean variance is ${q.tex(within)}$, and the means have the variance "
                f"${q.power(abs(Rational(mu[0] - mu[1], 2)), 2)}$. Together, that is "
                f"${q.tex(within + between)}$. A mixture covers what any component allows, and a "
                "product only what all experts allow."
            ],
        ),
    ]
    rows = [[j + 1, f"$x_{i}$", mu[j], var[j]] for j, i in enumerate(features)]
    return q.Question(
        rf"A product of experts on $\mathbb{{R}}{'^2' * (d - 1)}$ has the density $p(x) = "
        r"\frac{1}{Z} \prod_j g_j(x)$. Each expert $g_j$ is a Gaussian density of one feature."
        + q.table(["$j$", "Feature", r"Mean $\mu_j$", r"Variance $\sigma_j^2$"], rows),
        parts,
        given={"features": features, "means": mu, "variances": var},
    )
