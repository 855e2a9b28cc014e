"""Gaussian mixture regression with two components, at one input."""

from sympy import Matrix, Rational, exp

from question_bank import authoring as q


@q.template("calculation", minutes=14, difficulty=2)
def gmr_by_hand(rng: q.Random) -> q.Question:
    stds, scores = rng.rotate([((1, 2), (1, -1)), ((1, 1), (1, -2)), ((2, 1), (2, -1))])
    x, side, prior = rng.integer(-2, 3), rng.pick([-1, 1]), rng.probability(5)
    gaps = [side * score * std for score, std in zip(scores, stds, strict=True)]
    slopes, noises = rng.sample([-2, -1, 1, 2], 2), [rng.integer(1, 3), rng.integer(1, 3)]
    means = [(x - gap, rng.integer(-3, 3)) for gap in gaps]
    covs = [
        Matrix([[s * s, a * s * s], [a * s * s, (a * s) ** 2 + noise]])
        for s, a, noise in zip(stds, slopes, noises, strict=True)
    ]
    local = [mean[1] + a * gap for mean, a, gap in zip(means, slopes, gaps, strict=True)]
    q.require(0 < abs(local[0] - local[1]) <= 6)
    priors, bells = [prior, 1 - prior], [exp(Rational(-score * score, 2)) for score in scores]
    joint = [p * bell / std for p, bell, std in zip(priors, bells, stds, strict=True)]
    beta = 1 / (1 + joint[1] / joint[0])
    q.require(0.05 < float(beta) < 0.95)

    def mixed(weight: q.Exact, values: q.Exact) -> q.Exact:
        return weight * (values[0] - values[1]) + values[1]

    def total_variance(weight: q.Exact, centres: q.Exact) -> q.Exact:
        return mixed(weight, noises) + weight * (1 - weight) * (centres[0] - centres[1]) ** 2

    mean, within, variance = mixed(beta, local), mixed(beta, noises), total_variance(beta, local)
    # Rounded earlier results lead to the same digits, also by way of the second moment.
    r = q.round_to(beta, 3)
    short_mean, short_variance = q.round_to(mean, 2), q.round_to(variance, 1)
    by_moments = mixed(r, [v + m * m for v, m in zip(noises, local, strict=True)]) - short_mean**2
    q.require(abs(short_mean) > 0.1 and q.round_to(mixed(r, local), 2) == short_mean)
    q.require(
        all(q.round_to(v, 1) == short_variance for v in (total_variance(r, local), by_moments))
    )
    weight = q.quantity(
        rf"Compute the weight $\beta_1$ of the first component at $x = {x}$.",
        beta,
        points=2,
        hint="Only the marginal densities of $x$ enter.",
        wrong=[
            (prior, "That is the prior. The weights depend on $x$."),
            (
                1 / (1 + joint[1] * stds[1] / (joint[0] * stds[0])),
                "Each density has its own normalising factor.",
            ),
            (1 / (1 + joint[1] * prior / (joint[0] * (1 - prior))), "The priors are missing."),
        ],
        steps=[
            rf"Multiply each prior by the marginal density of $x$. Without the common "
            rf"$1 / \sqrt{{2 \pi}}$, this gives ${q.tex(joint[0])}$ and ${q.tex(joint[1])}$. The "
            rf"first one's share is $\beta_1 \approx {q.dec(beta)}$."
        ],
    )
    lines = q.quantity(
        f"Compute each component's conditional mean of $y$ at $x = {x}$.",
        local,
        points=2,
        wrong=[([m[1] for m in means], "Within a component, the mean of $y$ moves with $x$.")],
        steps=[
            r"Each is $m_k = \mu_y + \frac{\Sigma_{xy}}{\Sigma_{xx}} (x - \mu_x)$.",
            *(
                f"$$m_{k + 1} = {means[k][1]} + {q.products([slopes[k]], [gaps[k]])} = {local[k]}$$"
                for k in range(2)
            ),
        ],
    )
    prediction = q.quantity(
        f"Compute the mean of $y$ given $x = {x}$.",
        mean,
        decimals=2,
        follow=lambda a, b: mixed(a, b) if 0 < a < 1 else None,
        wrong=[(mixed(prior, local), r"Mix with the weights $\beta_k$, not with the priors.")],
        steps=[
            rf"Mix the two means. $${q.products([q.dec(r), q.dec(1 - r)], local)} \approx "
            f"{q.dec(mean, 2)}$$"
        ],
    )
    spread = q.quantity(
        f"Compute the variance of $y$ given $x = {x}$.",
        variance,
        decimals=1,
        points=3,
        hint="Use the law of total variance.",
        follow=lambda a, b: total_variance(a, b) if 0 < a < 1 else None,
        wrong=[
            (within, "Add the variance between the components' means."),
            (
                variance - within + mixed(beta, [cov[1, 1] for cov in covs]),
                "Use each component's conditional variance, not its marginal one.",
            ),
        ],
        steps=[
            rf"The conditional variances $\Sigma_{{yy}} - \Sigma_{{xy}}^2 / \Sigma_{{xx}}$ are "
            rf"${noises[0]}$ and ${noises[1]}$. Their weighted mean is about ${q.dec(within, 2)}$.",
            rf"The means add "
            rf"$\beta_1 \beta_2 (m_1 - m_2)^2 \approx {q.dec(r)} \cdot {q.dec(1 - r)} \cdot "
            rf"{(local[0] - local[1]) ** 2} \approx {q.dec(total_variance(r, local) - within, 2)}$."
            f" The total is about ${q.dec(variance, 1)}$.",
        ],
    )
    components = " ".join(
        rf"$$\pi_{k + 1} = {q.tex(priors[k])} \qquad \mu_{k + 1} = {q.tex(means[k])} \qquad "
        rf"\Sigma_{k + 1} = {q.tex(covs[k])}$$"
        for k in range(2)
    )
    return q.Question(
        f"Predict $y$ from $x$ by Gaussian mixture regression. The joint density of $(x, y)$ has "
        f"two components, with these priors, means and covariances. {components}",
        [weight, lines, prediction, spread],
        given={"x": x, "priors": priors, "means": means, "covs": covs},
    )
