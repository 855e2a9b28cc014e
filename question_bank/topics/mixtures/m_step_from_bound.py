"""Derive the M-step of a mixture from the lower bound, for several families of components."""

from sympy import Symbol, log, symbols

from question_bank import authoring as q

x, theta = Symbol("x"), Symbol("theta")
r = symbols("r_1 r_2 r_3")
RESPONSIBILITIES = dict.fromkeys(r, q.PROBABILITY)


@q.template("derivation", minutes=12, difficulty=2)
def m_step_from_bound(rng: q.Random) -> q.Question:
    family = rng.rotate(["mean", "exponential", "variance", "Poisson"])
    points, k = sorted(rng.sample(range(1, 10), 3)), rng.integer(2, 5)
    size = sum(r)

    def weighted(values: list[int]) -> q.Exact:
        return sum(r_n * value for r_n, value in zip(r, values, strict=True))

    total, squares = weighted(points), weighted([(point - k) ** 2 for point in points])
    # The law, its logarithm without the terms that lack theta, and the best theta.
    if family == "mean":
        law = rf"\sqrt{{{k}/\pi}} \, \exp(-{k} (x - \theta)^2)"
        log_law, best = -k * (x - theta) ** 2, total / size
    elif family == "exponential":
        law, log_law, best = r"\theta \exp(-\theta x)", log(theta) - theta * x, size / total
    elif family == "variance":
        law = rf"\frac{{1}}{{\sqrt{{2 \pi \theta}}}} \exp(-(x - {k})^2/(2 \theta))"
        log_law, best = -log(theta) / 2 - (x - k) ** 2 / (2 * theta), squares / size
    else:
        law = r"\frac{\theta^x}{x!} \exp(-\theta)"
        log_law, best = x * log(theta) - theta, total / size
    slope = log_law.diff(theta)
    slopes = [slope.xreplace({x: point}) for point in points]
    written = " + ".join(rf"r_{n} \left({q.tex(s)}\right)" for n, s in enumerate(slopes, start=1))
    derivative = q.formula(
        r"Derive $\partial J / \partial \theta$.",
        weighted(slopes),
        over={**RESPONSIBILITIES, theta: q.REAL if family == "mean" else q.POSITIVE},
        points=3,
        hint=r"Only the terms with $z = 1$ contain $\theta$, and the $r_n$ are constants.",
        wrong=[(sum(slopes), "Each point's term is weighted by its responsibility.")],
        steps=[
            rf"Up to a constant, $\ln p(x \mid z = 1)$ is ${q.tex(log_law)}$, with the derivative "
            f"${q.tex(slope)}$.",
            rf"Weight it by $r_n$ at each point. $$\frac{{\partial J}}{{\partial \theta}} = "
            f"{written}$$",
        ],
    )
    update = q.formula(
        r"Give the $\theta$ that maximises $J$.",
        best,
        over=RESPONSIBILITIES,
        points=2,
        wrong=[(best.xreplace({size: 3}), "The component's size is $r_1 + r_2 + r_3$, not 3.")],
        steps=[
            r"The derivative changes its sign once, from plus to minus. Set it to zero, and "
            rf"collect the terms in $\theta$. $$\theta = {q.tex(best)}$$"
        ],
    )
    weight = q.formula(
        r"Derive the $\alpha_1$ that maximises $J$, subject to $\alpha_1 + \alpha_2 = 1$.",
        size / 3,
        over=RESPONSIBILITIES,
        points=2,
        hint=r"Use a Lagrange multiplier, or insert $\alpha_2 = 1 - \alpha_1$.",
        wrong=[(size, "The two weights must add up to one.")],
        steps=[
            r"With $N_1 = r_1 + r_2 + r_3$, the weights enter as $N_1 \ln \alpha_1 + (3 - N_1) "
            r"\ln(1 - \alpha_1)$. The derivative is zero if $N_1 (1 - \alpha_1) = (3 - N_1) "
            r"\alpha_1$, so $\alpha_1 = N_1/3$."
        ],
    )
    data = ", ".join(f"$x_{n} = {point}$" for n, point in enumerate(points, start=1))
    return q.Question(
        r"A mixture has two components, with the weights $\alpha_1$ and $\alpha_2$. Only the first "
        rf"depends on $\theta$: $$p(x \mid z = 1) = {law}$$ For the data {data}, the E-step has "
        r"given $q(z = 1 \mid x_n) = r_n$. The M-step keeps $q$ fixed, and maximises "
        r"$$J = \sum_n \sum_z q(z \mid x_n) \ln \frac{\alpha_z \, p(x_n \mid z)}{q(z \mid x_n)}$$",
        [derivative, update, weight],
        given={"family": family, "points": points, "k": k},
    )
