"""Linear boundaries between Gaussians with one covariance, for two classes and for three."""

from sympy import Matrix, Rational, log

from question_bank import authoring as q

COVARIANCES = [[[2, 1], [1, 1]], [[1, 0], [0, 2]], [[2, -1], [-1, 2]], [[1, -1], [-1, 3]]]


@q.template("calculation", minutes=14, difficulty=2)
def shared_covariance(rng: q.Random) -> q.Question:
    cov, counts = Matrix(rng.rotate(COVARIANCES)), rng.sample([1, 2, 3, 4], 3)
    priors = [Rational(count, sum(counts)) for count in counts]
    pulls, x = [rng.vector(2, -1, 1) for _ in range(3)], rng.vector(2, -2, 2)
    q.require(len(set(pulls)) == 3 and any(x) and all(pulls[0] - pulls[1]))
    means = [cov * pull for pull in pulls]
    w, gap, middle = pulls[0] - pulls[1], means[0] - means[1], (means[0] + means[1]) / 2
    shift, odds = -w.dot(middle), priors[0] / priors[1]
    fits = [pull.dot(x - mean / 2) for pull, mean in zip(pulls, means, strict=True)]
    scores = [fit + log(prior) for fit, prior in zip(fits, priors, strict=True)]
    ranked = sorted((float(score), j) for j, score in enumerate(scores))
    q.require(shift != 0 and ranked[2][0] - ranked[1][0] > 0.1)
    names = [rf"$\omega_{j}$" for j in (1, 2, 3)]
    parts = [
        q.quantity(
            r"Write $\ln P(\omega_1 \mid x) - \ln P(\omega_2 \mid x)$ as $w^\top x + b$. "
            "Compute $w$.",
            w,
            points=2,
            hint=r"Expand both quadratic forms. The terms $x^\top \Sigma^{-1} x$ cancel.",
            wrong=[
                (gap, "The covariance turns the boundary too."),
                (cov * gap, "Multiply by the inverse of the covariance."),
                (-w, r"That vector points towards $\omega_2$."),
            ],
            steps=[
                r"The quadratic terms cancel, which leaves $$w = \Sigma^{-1} (\mu_1 - \mu_2) = "
                f"{q.tex(cov.adjugate() / cov.det())} {q.grid(gap)} = {q.grid(w)}$$"
            ],
        ),
        q.quantity(
            "Compute $b$.",
            shift + log(odds),
            points=2,
            hint="At the midpoint of the two means, both likelihoods are equal.",
            follow=lambda a: log(odds) - a.dot(middle),
            wrong=[
                (shift, "The priors are missing."),
                (shift - log(odds), r"The prior of $\omega_1$ belongs in the numerator."),
                (log(odds) - shift, "Subtract $w$ times the midpoint."),
            ],
            steps=[
                f"At the midpoint $m = {q.tex(middle)}$, only the priors count. "
                rf"$$b = -w^\top m + {q.ln(odds)} = {q.tex(shift)} + {q.ln(odds)} \approx "
                f"{q.dec(shift + log(odds))}$$"
            ],
        ),
        q.choice(
            rng,
            f"Which of the three classes is the most probable at $x = {q.tex(x)}$?",
            names[ranked[2][1]],
            {
                names[j]: rf"Here $\Sigma^{{-1}} \mu_{j + 1} = {q.tex(pulls[j])}$, and the score "
                rf"is ${q.tex(fits[j])} + {q.ln(priors[j])} \approx {q.dec(scores[j])}$."
                for j in range(3)
            },
            points=3,
            steps=[
                r"Drop the terms that all classes share, and take the largest score "
                r"$$(\Sigma^{-1} \mu_j)^\top (x - \mu_j / 2) + \ln P(\omega_j)$$"
            ],
        ),
    ]
    return q.Question(
        rf"Three Gaussian classes share the covariance $$\Sigma = {q.tex(cov)}$$"
        + q.table(["Class", *names], [["Mean", *means], ["Prior", *priors]]),
        parts,
        given={"cov": cov, "means": means, "priors": priors, "x": x},
    )
