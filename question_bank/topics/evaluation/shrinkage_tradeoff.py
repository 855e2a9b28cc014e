"""Bias and variance of a mean that is shrunk towards a guess, and the best trade between them."""

from sympy import Rational, symbols

from question_bank import authoring as q

mu, w = symbols("mu w")


@q.template("derivation", minutes=12, difficulty=2)
def shrinkage_tradeoff(rng: q.Random) -> q.Question:
    family = rng.rotate(["Gaussian", "Poisson", "exponential", "uniform"])
    n, guess, noise = rng.integer(2, 20), rng.integer(1, 9), rng.integer(2, 9)
    spread = {"Gaussian": noise, "Poisson": mu, "exponential": mu**2, "uniform": mu**2 / 3}[family]
    over = {mu: q.REAL if family == "Gaussian" else q.POSITIVE, w: q.PROBABILITY}
    bias, variance = (1 - w) * (guess - mu), w**2 * spread / n
    best = n * (guess - mu) ** 2 / (n * (guess - mu) ** 2 + spread)

    def minimiser(error: q.Exact) -> q.Exact:
        """The vertex of the parabola through the values at w = 0, 1/2 and 1."""
        left, middle, right = (error.subs(w, end) for end in (0, Rational(1, 2), 1))
        return (3 * left - 4 * middle + right) / (4 * (left - 2 * middle + right))

    parts = [
        q.formula(
            r"Derive the bias $\mathbb{E}[\hat{\mu}] - \mu$.",
            bias,
            over=over,
            points=2,
            wrong=[
                (-bias, "Subtract the truth from the expectation."),
                (bias**2, "Do not square."),
            ],
            steps=[
                rf"The sample mean has the expectation $\mu$. So the bias is $$w \mu + (1 - w) "
                rf"\cdot {guess} - \mu = (1 - w)({guess} - \mu)$$"
            ],
        ),
        q.formula(
            r"Derive the variance of $\hat{\mu}$.",
            variance,
            over=over,
            points=2,
            hint="A constant has no variance, and the variances of independent terms add.",
            wrong=[
                (variance / w, "A factor enters the variance squared."),
                (variance * n, f"Averaging {n} points divides the variance by {n}."),
            ],
            steps=[
                f"The sample mean has the variance ${q.frac(spread, n)}$. The factor $w$ enters "
                f"squared, and the constant not at all, which gives ${q.tex(variance)}$."
            ],
        ),
        q.formula(
            r"Give the mean squared error $\mathbb{E}[(\hat{\mu} - \mu)^2]$.",
            bias**2 + variance,
            over=over,
            follow=lambda a, b: a**2 + b,
            wrong=[(bias + variance, "The bias enters squared.")],
            steps=[
                r"Add and subtract $\mathbb{E}[\hat{\mu}]$. The cross term has the mean zero, so "
                rf"squared bias and variance remain. $$(1 - w)^2 ({guess} - \mu)^2 + "
                f"{q.tex(variance)}$$"
            ],
        ),
        q.formula(
            "Which $w$ minimises it?",
            best,
            over={mu: over[mu]},
            points=3,
            follow=lambda c: minimiser(c),
            wrong=[(1, "The unbiased estimator is not the best: a little bias saves variance.")],
            steps=[
                rf"The error is a convex parabola in $w$. Its derivative vanishes where $(1 - w) "
                rf"({guess} - \mu)^2 = {q.tex(variance / w)}$, so $$w = {q.tex(best)}$$",
                r"This is below $1$, so some bias pays. But it depends on the unknown $\mu$, so in "
                "practice one chooses $w$ by validation.",
            ],
        ),
    ]
    return q.Question(
        rf"You draw ${n}$ independent points from the same {family} distribution, with an unknown "
        rf"mean $\mu$ and the variance ${q.tex(spread)}$. An estimator pulls their mean "
        rf"$\bar{{x}}$ towards the guess ${guess}$: "
        rf"$$\hat{{\mu}} = w \bar{{x}} + (1 - w) \cdot {guess}$$",
        parts,
        given={"family": family, "n": n, "guess": guess, "variance": spread},
    )
