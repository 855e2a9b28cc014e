"""Bayesian linear regression with two features: the weights' posterior, and a prediction."""

from sympy import Matrix, Rational, Symbol, eye

from question_bank import authoring as q

x = Symbol("x")

FEATURES = [Matrix([1, x]), Matrix([x, x**2]), Matrix([x, 1 - x])]


@q.template("calculation", minutes=15, difficulty=3)
def bayesian_weights(rng: q.Random) -> q.Question:
    features, (*xs, new) = rng.rotate(FEATURES), rng.sample(range(-2, 4), 4)
    xs, y = sorted(xs), rng.vector(3, -3, 4)
    noise, prior = rng.pick([Rational(1, 2), Rational(2)]), Rational(1, rng.pick([1, 2]))
    q.require(xs[2] < 3 and new != 0)
    Phi, phi = Matrix([list(features.subs(x, value)) for value in xs]), features.subs(x, new)
    gram, pull = Phi.T * Phi, Phi.T * y / noise
    A = gram / noise + eye(2) / prior

    def determinant(A: q.Exact) -> q.Exact:
        return A[0, 0] * A[1, 1] - A[0, 1] * A[1, 0]

    def inverse(A: q.Exact) -> q.Exact:
        return Matrix([[A[1, 1], -A[0, 1]], [-A[1, 0], A[0, 0]]]) / determinant(A)

    q.require(determinant(A) < 150 and A[0, 1] != 0)
    mean, doubt = inverse(A) * pull, phi.dot(inverse(A) * phi)
    q.require(all(abs(value) > 0.1 for value in [*mean, phi.dot(mean)]))
    parts = [
        q.quantity(
            "The posterior of $w$ is Gaussian. Compute its precision matrix $A$, the inverse of "
            "its covariance.",
            A,
            points=3,
            hint="Collect the terms of the log posterior that are quadratic in $w$.",
            wrong=[
                (gram / noise, "Add the precision of the prior."),
                (gram + noise / prior * eye(2), "That is the matrix of ridge regression. Rescale."),
                (gram * noise + prior * eye(2), "Divide by the variances."),
            ],
            steps=[
                rf"Let the rows of $\Phi$ hold the points' features. $$\Phi = {q.tex(Phi)}, \quad "
                rf"\Phi^\top \Phi = {q.tex(gram)}$$",
                rf"Precisions add. $$A = \Phi^\top \Phi / \sigma^2 + I / \tau^2 = {q.tex(A)}$$",
            ],
        ),
        q.quantity(
            "Compute the posterior mean of $w$.",
            mean,
            points=2,
            follow=lambda a: inverse(a) * pull if determinant(a) != 0 else None,
            wrong=[(mean * noise, r"Divide $\Phi^\top y$ by the noise variance.")],
            steps=[
                rf"The terms that are linear in $w$ give $$A^{{-1}} \Phi^\top y / \sigma^2 = "
                f"{q.tex(inverse(A))} {q.grid(pull)} = {q.grid(mean)}$$"
            ],
        ),
        q.quantity(
            f"Give the predictive mean and variance of a new, noisy target at $x = {new}$, in this "
            "order.",
            [phi.dot(mean), doubt + noise],
            decimals=2,
            points=3,
            follow=lambda a, b: (
                [phi.dot(b), phi.dot(inverse(a) * phi) + noise] if determinant(a) != 0 else None
            ),
            wrong=[
                ([phi.dot(mean), doubt], "The target has noise too. Add its variance."),
                ([phi.dot(mean), noise], "Add the uncertainty about the weights."),
            ],
            steps=[
                rf"With $\phi = {q.tex(phi)}$, the mean is ${q.products(phi, mean)} = "
                f"{q.tex(phi.dot(mean))}$.",
                rf"The variance is $\phi^\top A^{{-1}} \phi + \sigma^2 = {q.tex(doubt)} + "
                f"{q.tex(noise)} = {q.tex(doubt + noise)}$.",
            ],
        ),
    ]
    return q.Question(
        rf"Targets follow $y = w^\top \phi(x) + \epsilon$, with $\phi(x) = {q.tex(features)}$ and "
        rf"independent Gaussian noise of mean zero and variance $\sigma^2 = {q.tex(noise)}$. The "
        rf"prior is $w \sim \mathcal{{N}}(0, \tau^2 I)$, with $\tau^2 = {q.tex(prior)}$."
        + q.table(["$x$", *xs], [["$y$", *y]]),
        parts,
        given={"features": features, "x": xs, "y": y, "noise": noise, "prior": prior, "new": new},
    )
