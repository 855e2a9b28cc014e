"""Maximum likelihood, posterior, MAP and predictive for an unknown chance of heads."""

from sympy import Rational, Symbol

from question_bank import authoring as q

theta = Symbol("theta")

# What x is, its range, and the heads and tails behind a value of x.
EXPERIMENTS = [
    ("the result of one toss: 1 for heads, 0 for tails", (0, 1), lambda x: (x, 1 - x)),
    ("the number of tosses up to and including the first heads", (1, 4), lambda x: (1, x - 1)),
    ("the number of heads in three tosses", (0, 3), lambda x: (x, 3 - x)),
]


@q.template("calculation", minutes=12, difficulty=2)
def coin_posterior(rng: q.Random) -> q.Question:
    meaning, (low, high), tosses = rng.rotate(EXPERIMENTS)
    data = [rng.integer(low, high) for _ in range(6 if high == 1 else rng.integer(3, 4))]
    heads, tails = map(sum, zip(*map(tosses, data), strict=True))
    r, s = rng.integer(0, 3), rng.integer(0, 3)
    u, v = heads + r, tails + s
    q.require(0 != heads != tails != 0 and heads * s != tails * r and u != v)
    ml, mode, mean = Rational(heads, heads + tails), Rational(u, u + v), Rational(u + 1, u + v + 2)

    def twice(u: q.Exact, v: q.Exact) -> q.Exact:
        return Rational(1) * (u + 1) * (u + 2) / ((u + v + 2) * (u + v + 3))

    parts = [
        q.quantity(
            r"Compute the maximum-likelihood estimate of $\theta$.",
            ml,
            points=2,
            hint="Count the heads and the tails behind the data.",
            wrong=[(1 - ml, "That is the chance of tails."), (mode, "Leave out the prior here.")],
            steps=[
                rf"The data contain ${heads}$ heads and ${tails}$ tails, so the likelihood is "
                rf"proportional to $\theta^{{{heads}}} (1 - \theta)^{{{tails}}}$.",
                rf"Its logarithm has the derivative $\frac{{{heads}}}{{\theta}} - "
                rf"\frac{{{tails}}}{{1 - \theta}}$, which vanishes at $\theta = {q.tex(ml)}$.",
            ],
        ),
        q.quantity(
            r"The posterior is proportional to $\theta^u (1 - \theta)^v$. Give $(u, v)$.",
            [u, v],
            names=["u", "v"],
            wrong=[
                ([heads, tails], "That is the likelihood. Multiply it by the prior."),
                ([u + 1, v + 1], "Those are the Beta parameters. The exponents are one less."),
            ],
            steps=[
                f"Likelihood times prior adds the exponents: $u = {heads} + {r} = {u}$ and "
                f"$v = {tails} + {s} = {v}$."
            ],
        ),
        q.quantity(
            r"Compute the MAP estimate of $\theta$.",
            mode,
            follow=lambda b: b[0] / (b[0] + b[1]) if min(b) > 0 else None,
            wrong=[(mean, "That is the posterior's mean. The MAP estimate is its mode.")],
            steps=[f"As in (a), the maximum lies at $u/(u + v) = {q.tex(mode)}$."],
        ),
        q.quantity(
            "Compute the posterior predictive probability that the next two tosses both show "
            r"heads. Use $$\int_0^1 \theta^j (1 - \theta)^k\, d\theta = "
            r"\frac{j!\, k!}{(j + k + 1)!}$$",
            twice(u, v),
            points=3,
            hint=r"Average $\theta^2$ over the normalised posterior.",
            follow=lambda b: twice(*b) if min(b) > 0 else None,
            wrong=[
                (mode**2, "Average over the posterior, instead of plugging in its mode."),
                (mean**2, r"The tosses are independent only given $\theta$. Average $\theta^2$."),
            ],
            steps=[
                r"Divide the integral of $\theta^{u + 2} (1 - \theta)^v$ by that of "
                rf"$\theta^u (1 - \theta)^v$. $$\frac{{{u + 2}!\, {v}!}}{{{u + v + 3}!}} \cdot "
                rf"\frac{{{u + v + 1}!}}{{{u}!\, {v}!}} = \frac{{{u + 1} \cdot {u + 2}}}"
                rf"{{{u + v + 2} \cdot {u + v + 3}}} = {q.tex(twice(u, v))}$$"
            ],
        ),
    ]
    return q.Question(
        rf"A coin shows heads with an unknown probability $\theta$. An experiment records $x$, "
        f"{meaning}. Independent repetitions give ${q.tex(data)}$. The prior density on $[0, 1]$ "
        rf"is $p(\theta) \propto {q.tex(theta**r * (1 - theta) ** s)}$.",
        parts,
        given={"meaning": meaning, "data": data, "exponents": [r, s]},
    )
