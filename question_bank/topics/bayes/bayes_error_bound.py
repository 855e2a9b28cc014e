"""The Bayes error of two densities on a line, and the bound that the priors alone give."""

from collections.abc import Callable

from sympy import Rational, Symbol, exp, log

from question_bank import authoring as q

x = Symbol("x")

# In units of the length L: both distribution functions, and the threshold for given prior odds.
PAIRS: list[tuple[Callable[[q.Exact], q.Exact], ...]] = [
    (lambda t: t**2, lambda t: 2 * t - t**2, lambda odds: 1 / (1 + odds)),
    (lambda t: t**2, lambda t: t, lambda odds: 1 / (2 * odds)),
    (lambda t: t, lambda t: 2 * t - t**2, lambda odds: 1 - odds / 2),
    (lambda t: 1 - exp(-t), lambda t: 1 - exp(-2 * t), lambda odds: log(2 / odds)),
]


@q.template("calculation", minutes=14, difficulty=2)
def bayes_error_bound(rng: q.Random) -> q.Question:
    first, second, crossing = rng.rotate(PAIRS)
    length, prior = rng.integer(1, 10), rng.probability(rng.integer(3, 10))
    bounded, odds = not first(x).has(exp), prior / (1 - prior)
    t = crossing(odds)
    q.require(odds != 1 and t > 0 and (t < 1 or not bounded))
    densities = [F(x / length).diff(x) for F in (first, second)]
    misses, smaller = [first(t), 1 - second(t)], min(prior, 1 - prior)

    def error(t: q.Exact) -> q.Exact:
        return prior * first(t) + (1 - prior) * (1 - second(t))

    parts = [
        q.quantity(
            r"The Bayes classifier names $\omega_1$ above a threshold $x^*$. Compute it.",
            length * t,
            points=2,
            hint="Equate the two products of prior and density.",
            wrong=[
                (length * crossing(Rational(1)), "The priors are missing."),
                (length * crossing(1 / odds), "You swapped the priors."),
            ],
            steps=[
                rf"Equate prior times density. $${q.products([prior], [densities[0]])} = "
                f"{q.products([1 - prior], [densities[1]])}$$ "
                f"So $x^* = {q.result(length * t)}$."
            ],
        ),
        q.quantity(
            "Compute the Bayes error.",
            error(t),
            points=3,
            hint="On each side of $x^*$, integrate prior times density of the class that loses.",
            follow=lambda a: error(a / length) if a > 0 and (a < length or not bounded) else None,
            wrong=[
                (sum(misses), "Weight each class's error by its prior."),
                (1 - error(t), "That is the accuracy."),
                (prior * misses[0], r"Points of $\omega_2$ above the threshold are errors too."),
            ],
            steps=[
                rf"Integrate the densities: $P(x < x^* \mid \omega_1) = {q.tex(misses[0])}$ and "
                rf"$P(x > x^* \mid \omega_2) = {q.tex(misses[1])}$.",
                f"Weight them by the priors. $${q.products([prior, 1 - prior], misses)} = "
                f"{q.tex(error(t))}$$",
            ],
        ),
        q.quantity(
            "Keep the priors, but allow any two densities. What is the largest possible Bayes "
            "error?",
            smaller,
            points=2,
            hint="Think of a classifier that ignores $x$.",
            wrong=[
                (Rational(1, 2), "That bound holds, but only equal priors can reach it."),
                (2 * smaller, "Twice the smaller prior is a bound, but it is never reached."),
            ],
            steps=[
                r"The error is $\int \min_j P(\omega_j) p(x \mid \omega_j)\, dx$. The minimum is "
                r"at most either product, and each product integrates to its prior.",
                rf"So the error is at most ${q.tex(smaller)}$, and in particular at most $1/2$. "
                "Two equal densities reach that value.",
            ],
        ),
    ]
    support = rf"0 \le x \le {length}" if bounded else r"x \ge 0"
    return q.Question(
        rf"Two classes have these densities for ${support}$, and none elsewhere. "
        rf"$$p(x \mid \omega_1) = {q.tex(densities[0])}, \quad p(x \mid \omega_2) = "
        rf"{q.tex(densities[1])}$$ The prior is $P(\omega_1) = {q.tex(prior)}$.",
        parts,
        given={"densities": densities, "length": length, "bounded": bounded, "prior": prior},
    )
