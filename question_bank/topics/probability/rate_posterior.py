"""Posterior, MAP and predictive of a rate under a gamma prior."""

from sympy import Symbol, exp, symbols

from question_bank import authoring as q

n, s, x, theta = symbols("n s x theta")
U, V = Symbol("u"), Symbol("v")


@q.template("derivation", minutes=15, difficulty=3)
def rate_posterior(rng: q.Random) -> q.Question:
    family = rng.rotate(["exponential", "Poisson", "Rayleigh"])
    k, power, rate = rng.integer(1, 5), rng.integer(1, 5), rng.integer(1, 9)
    over = {n: q.COUNT, s: q.COUNT if family == "Poisson" else q.POSITIVE}
    summand = "x_i^2" if family == "Rayleigh" else "x_i"
    # The data's likelihood is proportional to θ^gained exp(-spent θ).
    # The event to predict has the probability or density factor θ^order exp(-decay θ).
    if family == "Poisson":
        gained, spent, factor, order, decay = s, k * n, 1, 0, k
        law = rf"\frac{{({q.tex(k * theta)})^x}}{{x!}} \exp({q.tex(-k * theta)}), \quad x = 0, 1, "
        law += r"\dots"
        wanted, new = r"probability $P(x = 0 \mid D)$ that the next count is zero", {}
    else:
        gained, spent, order = n, k * s, 1
        decay = k * x**2 if family == "Rayleigh" else k * x
        factor = decay.diff(x)
        law = rf"{q.tex(factor * theta)} \exp({q.tex(-decay * theta)}), \quad x > 0"
        wanted, new = r"density $p(x \mid D)$ of a new point", {x: q.POSITIVE}
    u, v = gained + power, spent + rate

    def predictive(u: q.Exact, v: q.Exact) -> q.Exact:
        return factor * ((u + 1) / (v + decay)) ** order * (v / (v + decay)) ** (u + 1)

    parts = [
        q.formula(
            r"The posterior is proportional to $\theta^u \exp(-v \theta)$. Derive $(u, v)$.",
            [u, v],
            names=["u", "v"],
            over=over,
            points=3,
            hint=r"Multiply the likelihood by the prior, and drop the factors without $\theta$.",
            wrong=[([gained, spent], "That is the likelihood. Multiply it by the prior.")],
            steps=[
                rf"The likelihood is a product over the points, proportional to "
                rf"$\theta^{gained} \exp({q.tex(-spent * theta)})$.",
                f"The prior adds to both exponents: $u = {q.tex(u)}$ and $v = {q.tex(v)}$.",
            ],
        ),
        q.formula(
            r"Derive the MAP estimate of $\theta$.",
            u / v,
            over=over,
            points=2,
            follow=lambda a: a[0] / a[1],
            wrong=[
                ((u + 1) / v, "That is the posterior's mean. The MAP estimate is its mode."),
                (gained / spent, "That is the maximum-likelihood estimate."),
            ],
            steps=[
                r"Up to a constant, the log posterior is $u \ln \theta - v \theta$. It is concave, "
                rf"and its derivative $u/\theta - v$ vanishes at $$\theta = {q.frac(u, v)}$$"
            ],
        ),
        q.formula(
            rf"Derive the posterior predictive {wanted}. Use $$\int_0^\infty \theta^j "
            r"\exp(-c \theta)\, d\theta = \frac{j!}{c^{j + 1}}$$",
            predictive(u, v),
            over=over | new,
            points=4,
            hint=r"Normalise the posterior. Then average $p(x \mid \theta)$ over it.",
            follow=lambda a: predictive(*a),
            wrong=[
                (
                    factor * (u / v) ** order * exp(-decay * u / v),
                    "Average over the posterior, instead of plugging in its mode.",
                )
            ],
            steps=[
                r"The normalised posterior is $\frac{v^{u + 1}}{u!} \theta^u \exp(-v \theta)$.",
                rf"Multiply it by ${q.tex(factor * theta**order * exp(-decay * theta))}$, and "
                f"integrate with $j = {q.tex(U + order)}$ and $c = v + {q.tex(decay)}$. The "
                f"factorials cancel, which leaves $${q.tex(predictive(U, V))}$$ with "
                f"$u = {q.tex(u)}$ and $v = {q.tex(v)}$.",
            ],
        ),
    ]
    return q.Question(
        rf"The data $D = (x_1, \dots, x_n)$ are drawn independently from the {family} distribution "
        rf"$$p(x \mid \theta) = {law}$$ The prior on $\theta > 0$ is $p(\theta) \propto "
        rf"{q.tex(theta**power)} \exp({q.tex(-rate * theta)})$. Write $s = \sum_i {summand}$.",
        parts,
        given={"family": family, "k": k, "power": power, "rate": rate},
    )
