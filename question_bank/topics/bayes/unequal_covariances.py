"""The quadric that separates two Gaussians with different covariances."""

from sympy import Rational, diag, exp, log, symbols

from question_bank import authoring as q

X = symbols("x_1 x_2")

SHAPES = {
    "An ellipse or a circle": "This needs two squared terms of the same sign.",
    "A hyperbola": "This needs two squared terms of opposite signs.",
    "A parabola": "This needs one variable squared, and the other only in a linear term.",
    "One or two straight lines": "This needs $g$ to be linear, or a product of linear factors.",
}


@q.template("calculation", minutes=12, difficulty=2)
def unequal_covariances(rng: q.Random) -> q.Question:
    first, second = ([rng.pick([1, 2, 4]) for _ in X] for _ in range(2))
    mean, x = [rng.integer(-2, 2) for _ in X], [rng.integer(-2, 2) for _ in X]
    prior = rng.probability(rng.integer(2, 5))
    squares = [Rational(1, 2 * second[i]) - Rational(1, 2 * first[i]) for i in (0, 1)]
    slopes = [Rational(mean[i], first[i]) for i in (0, 1)]
    offset = -sum(slopes[i] * mean[i] / 2 for i in (0, 1))
    volumes, odds = Rational(second[0] * second[1], first[0] * first[1]), prior / (1 - prior)
    constant = offset + log(odds) + log(volumes) / 2
    q.require(any(squares) and any(mean) and any(x))
    q.require(all(squares) or rng.pick([True, False]), "parabolas would be the commonest shape")
    if all(squares):
        centre = float(constant - sum(slopes[i] ** 2 / (4 * squares[i]) for i in (0, 1)))
        shape = "A hyperbola" if squares[0] * squares[1] < 0 else "An ellipse or a circle"
        q.require(abs(centre) > 0.1 and (shape == "A hyperbola" or centre * squares[0] < 0))
        reason = f"Both are squared, and at the centre $g$ is about ${centre:.2f}$, not zero."
    else:
        q.require(slopes[squares.index(0)] != 0)
        shape, reason = "A parabola", "One is squared, and the other has a linear term."
    varying = sum(squares[i] * x[i] ** 2 + slopes[i] * x[i] for i in (0, 1))
    value, point = varying + constant, dict(zip(X, x, strict=True))
    q.require(0.1 < abs(float(value)) < 2)
    g = sum(squares[i] * X[i] ** 2 + slopes[i] * X[i] for i in (0, 1)) + constant
    terms = zip([*squares, *slopes, offset], ["x_1^2", "x_2^2", "x_1", "x_2", ""], strict=True)
    logs = rf"\frac{{1}}{{2}} {q.ln(volumes)} + {q.ln(odds)}"
    parts = [
        q.formula(
            r"Derive $g(x) = \ln P(\omega_1 \mid x) - \ln P(\omega_2 \mid x)$.",
            g,
            over=dict.fromkeys(X, q.REAL),
            points=4,
            hint="The two densities have different normalising constants. Keep the logarithms "
            "exact.",
            wrong=[
                (g - log(volumes) / 2, "The determinants no longer cancel."),
                (g - log(odds), "The priors are missing."),
            ],
            steps=[
                r"Up to a shared constant, each class has the score $$-\frac{1}{2} (x - \mu_j)^\top"
                r" \Sigma_j^{-1} (x - \mu_j) - \frac{1}{2} \ln \det \Sigma_j + \ln P(\omega_j)$$",
                f"The determinants are ${first[0] * first[1]}$ and ${second[0] * second[1]}$. "
                f"Expand the squares, and subtract. $$g(x) = {q.linear(*terms)} + {logs}$$",
            ],
        ),
        q.choice(
            rng,
            "What is the decision boundary $g(x) = 0$?",
            shape,
            SHAPES,
            steps=[f"Look at the two variables in $g$. {reason}"],
        ),
        q.quantity(
            rf"Compute $P(\omega_1 \mid x)$ at $x = {q.tex(x)}$.",
            1 / (1 + exp(-value, evaluate=False)),
            points=2,
            follow=lambda a: 1 / (1 + exp(-q.value_at(a, point))),
            wrong=[(value, "Those are the log odds. Apply the sigmoid.")],
            steps=[
                rf"There $g = {q.tex(varying + offset)} + {logs} \approx {q.dec(value, 4)}$, so "
                rf"the posterior is $1/(1 + \exp(-g)) \approx {q.dec(1 / (1 + exp(-value)))}$."
            ],
        ),
    ]
    return q.Question(
        rf"Two Gaussian classes have the means $\mu_1 = {q.tex(mean)}$ and $\mu_2 = (0, 0)$, and "
        rf"the covariances $$\Sigma_1 = {q.tex(diag(*first))}, \quad \Sigma_2 = "
        rf"{q.tex(diag(*second))}$$ The prior is $P(\omega_1) = {q.tex(prior)}$.",
        parts,
        given={"mean": mean, "variances": [first, second], "prior": prior, "x": x},
    )
