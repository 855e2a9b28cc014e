"""Minimise a penalised squared error, and read the penalty as a Gaussian prior."""

from sympy import Rational, symbols

from question_bank import authoring as q

s, t, w, lam = symbols("s t w lambda")


@q.template("derivation", minutes=12, difficulty=2)
def penalty_as_prior(rng: q.Random) -> q.Question:
    n, target, noise = rng.integer(3, 12), rng.integer(-4, 4), rng.integer(2, 9)
    scale, share = rng.rotate([(1, 1), (Rational(1, n), 1), (Rational(1, 2 * n), Rational(1, 2))])
    over = {s: q.POSITIVE, t: q.REAL, lam: q.POSITIVE}
    penalty, ratio = q.power(w - target, 2), Rational(share) / scale
    gradient = 2 * scale * (s * w - t) + 2 * share * lam * (w - target)
    best = (t + ratio * target * lam) / (s + ratio * lam)
    errors = r"\sum_i (y_i - w x_i)^2"
    parts = [
        q.formula(
            "Derive $J'(w)$.",
            gradient,
            over=over | {w: q.REAL},
            points=2,
            hint=r"Expand the squares. The term $\sum_i y_i^2$ has no $w$ in it.",
            wrong=[(gradient / 2, "The derivative of a square has a factor of $2$.")],
            steps=[
                r"The sum of squares is $s w^2 - 2 t w + \sum_i y_i^2$. So $$J'(w) = "
                + q.linear((2 * scale, "(s w - t)"), (2 * share, rf"\lambda {q.paren(w - target)}"))
                + "$$"
            ],
        ),
        q.formula(
            "Derive the minimiser $w^*$.",
            best,
            over=over,
            points=2,
            follow=lambda a: -a.subs(w, 0) / a.diff(w) if a.has(w) else None,
            wrong=[(t / s, "That is plain least squares. The penalty is missing.")],
            steps=[
                f"$J$ is a convex parabola, so solve $J'(w) = 0$. $$w^* = {q.tex(best)}$$ As "
                rf"$\lambda$ grows, this moves from $t/s$ to ${target}$."
            ],
        ),
        q.formula(
            rf"Suppose that $y_i = w x_i + \epsilon_i$, with independent Gaussian noise of mean "
            f"$0$ and variance ${noise}$, and that $w$ has a Gaussian prior with the mean "
            f"${target}$. "
            "For which prior variance is $w^*$ the MAP estimate, whatever the data?",
            noise / (ratio * lam),
            over={lam: q.POSITIVE},
            points=3,
            hint="The negative log posterior must be a multiple of $J$, plus a constant.",
            wrong=[
                (ratio * lam / noise, "That is the prior's precision."),
                (noise / lam, "Mind the factors in front of the two terms of $J$."),
            ],
            steps=[
                r"With the prior variance $v$, the negative log posterior is a constant plus "
                f"$${q.frac(1, 2 * noise)} {errors} + {q.frac(penalty, '2 v')}$$",
                f"The penalty weighs ${noise}/v$ times as much as the errors here, and "
                f"${q.tex(ratio * lam)}$ times as much in $J$. So "
                f"$v = {q.tex(noise / (ratio * lam))}$.",
            ],
        ),
        q.rubric(
            r"Now in $d$ dimensions: minimise $\lVert y - X w \rVert^2 + \lambda \lVert w \rVert^2$"
            r", and show that the minimiser is unique for $\lambda > 0$.",
            r"The gradient $2 X^\top (X w - y) + 2 \lambda w$ vanishes at $w = (X^\top X + \lambda "
            r"I)^{-1} X^\top y$. For $u \ne 0$, we have $u^\top (X^\top X + \lambda I) u = \lVert "
            r"X u \rVert^2 + \lambda \lVert u \rVert^2 > "
            "0$. So the inverse exists, and the objective is strictly convex.",
            required=["Solves for a zero gradient.", "Shows that the matrix is positive definite."],
            points=2,
        ),
    ]
    objective = q.linear((scale, errors), (share, rf"\lambda {penalty}"))
    return q.Question(
        f"A line through the origin is fitted to ${n}$ points by minimising $$J(w) = {objective}$$ "
        r"Write $s = \sum_i x_i^2$ and $t = \sum_i x_i y_i$.",
        parts,
        given={"n": n, "target": target, "noise": noise, "factors": [scale, share]},
    )
