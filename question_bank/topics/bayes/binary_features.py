"""The linear Bayes classifier for binary features that are independent within each class."""

from math import prod

from sympy import Matrix, exp, log

from question_bank import authoring as q

STORIES = [
    "A filter notes which of three words occur in an e-mail",
    "A doctor notes which of three symptoms a patient has",
    "A technician notes which of three warning lamps are lit",
]


@q.template("calculation", minutes=12, difficulty=2)
def binary_features(rng: q.Random) -> q.Question:
    scene, denominators = rng.rotate(STORIES), rng.shuffled([3, 4, 5])
    first, second = ([rng.probability(d) for d in denominators] for _ in range(2))
    prior, x = rng.probability(5), rng.shuffled([0, 1, rng.integer(0, 1)])
    on = [p / r for p, r in zip(first, second, strict=True)]
    off = [(1 - p) / (1 - r) for p, r in zip(first, second, strict=True)]
    ratios = [a / b for a, b in zip(on, off, strict=True)]
    prior_odds = prior / (1 - prior)
    base, present = prior_odds * prod(off), [r for r, bit in zip(ratios, x, strict=True) if bit]
    odds = base * prod(present)
    q.require(1 not in [*ratios, base, odds] and 0.1 < odds < 10)
    w = Matrix([log(ratio) for ratio in ratios])
    parts = [
        q.quantity(
            r"The log odds $\ln P(\omega_1 \mid x) - \ln P(\omega_2 \mid x)$ have the form "
            r"$w^\top x + b$. Compute $w$.",
            w,
            points=3,
            hint=r"Write $P(x_i \mid \omega_1) = p_i^{x_i} (1 - p_i)^{1 - x_i}$, and take logs.",
            wrong=[
                ([log(r) for r in on], "The factor for $x_i = 0$ has $x_i$ in its exponent too."),
                (-w, r"Those weights speak for $\omega_2$."),
            ],
            steps=[
                r"With $P(x \mid \omega_1) = \prod_i p_i^{x_i} (1 - p_i)^{1 - x_i}$, the log odds "
                r"are $$\sum_i \left(x_i \ln\left(\frac{p_i}{q_i}\right) + (1 - x_i) "
                rf"\ln\left(\frac{{1 - p_i}}{{1 - q_i}}\right)\right) + {q.ln(prior_odds)}$$",
                r"The factor of $x_i$ is $w_i = \ln(p_i / q_i) - \ln((1 - p_i) / (1 - q_i))$, "
                rf"so $$w = ({', '.join(map(q.ln, ratios))}) \approx {q.dec(w)}$$",
            ],
        ),
        q.quantity(
            "Compute $b$.",
            log(base),
            points=2,
            hint="It is the log odds at $x = (0, 0, 0)$.",
            wrong=[
                (log(prior_odds), "Features that are zero are evidence too."),
                (log(prod(off)), "The priors are missing."),
            ],
            steps=[
                f"Collect the terms without $x$. $$b = "
                rf"{' + '.join(map(q.ln, [*off, prior_odds]))} = {q.ln(base)} \approx "
                f"{q.dec(log(base))}$$"
            ],
        ),
        q.quantity(
            rf"Compute $P(\omega_1 \mid x)$ for $x = {q.tex(x)}$.",
            odds / (1 + odds),
            decimals=2,
            points=2,
            follow=lambda a, b: 1 / (1 + exp(-a.dot(Matrix(x)) - b)),
            wrong=[
                (odds, "Those are the odds. Divide them by one plus themselves."),
                (1 / (1 + odds), r"That is the posterior of $\omega_2$."),
            ],
            steps=[
                r"The odds are $\exp(w^\top x + b) = "
                + r" \cdot ".join(map(q.tex, [*present, base]))
                + f" = {q.tex(odds)}$. Divided by one plus themselves, they give the posterior "
                f"${q.tex(odds / (1 + odds))}$."
            ],
        ),
    ]
    rows = [
        [r"$p_i = P(x_i = 1 \mid \omega_1)$", *first],
        [r"$q_i = P(x_i = 1 \mid \omega_2)$", *second],
    ]
    return q.Question(
        rf"{scene}, as $x \in \{{0, 1\}}^3$. Within each of two classes the features are "
        rf"independent. The prior is $P(\omega_1) = {q.tex(prior)}$."
        + q.table(["Feature $i$", 1, 2, 3], rows),
        parts,
        given={"p": first, "q": second, "prior": prior, "x": x},
    )
