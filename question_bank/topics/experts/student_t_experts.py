"""A product of two Student-t experts: ratios need no normaliser, but densities do."""

from math import prod

from sympy import Matrix, Rational, pi

from question_bank import authoring as q

# Pairs of directions, before they are scaled to unit length.
DIRECTIONS = [((1, 1), (1, -1)), ((1, 0), (1, 1)), ((1, -1), (0, 1))]


@q.template("calculation", minutes=10, difficulty=3)
def student_t_experts(rng: q.Random) -> q.Question:
    directions = rng.rotate(DIRECTIONS)
    roots = [rng.integer(1, 3) for _ in directions]
    alphas, W = [root**2 for root in roots], [Matrix(w).normalized() for w in directions]
    x, y = rng.vector(2, -3, 3), rng.vector(2, -3, 3)
    squares, others = ([w.dot(point) ** 2 for w in W] for point in (x, y))
    g, h = ([1 / (alphas[j] + s[j]) for j in (0, 1)] for s in (squares, others))
    ratio = Rational(prod(g), prod(h))
    q.require(
        any(x) and ratio != 1 and Rational(1, 10) < ratio < 10 and max(ratio.p, ratio.q) < 100
    )
    # A student who rounds all four experts to three decimals must reach the same digits.
    top, bottom = (prod(q.round_to(value, 3) for value in values) for values in (g, h))
    q.require(q.round_to(top / bottom, 2) == q.round_to(ratio, 2))
    det = abs(W[0][0] * W[1][1] - W[0][1] * W[1][0])
    Z = pi**2 / (prod(roots) * det)
    raw = [1 / (alphas[j] + x.dot(directions[j]) ** 2) for j in (0, 1)]
    parts = [
        q.quantity(
            f"Compute $g_1$ and $g_2$ at $x = {q.tex(x)}$.",
            g,
            points=2,
            wrong=[(raw, r"The weights have unit length: keep the factor $1/\sqrt{2}$.")],
            steps=[
                rf"The squared projections are ${q.tex(squares)}$. Add $\alpha_j$ and invert, to "
                f"get ${q.tex(g)}$."
            ],
        ),
        q.quantity(
            f"Compute $p(x)/p(x')$ for $x' = {q.tex(y)}$.",
            ratio,
            decimals=2,
            points=2,
            hint="You do not need $Z$.",
            follow=lambda a: prod(a) / prod(h),
            wrong=[
                (sum(g) / sum(h), "The experts multiply. Adding them is what a mixture does."),
                (1 / ratio, "That is $p(x')/p(x)$."),
            ],
            steps=[
                f"At $x'$, the experts are ${q.tex(h)}$. $Z$ cancels, so the ratio is "
                f"${q.tex(prod(g))}$ divided by ${q.tex(prod(h))}$, which is ${q.tex(ratio)}$."
            ],
        ),
        q.quantity(
            r"Compute $Z$. You may use $\int_{-\infty}^{\infty} \frac{du}{\alpha + u^2} = "
            r"\frac{\pi}{\sqrt{\alpha}}$.",
            Z,
            decimals=2,
            points=3,
            hint=r"Substitute $u_j = w_j^\top x$, and mind the determinant.",
            wrong=[
                (Z * det, "The weights are not orthogonal, so the substitution changes areas."),
                (Z * det**2, "Divide by the determinant of the substitution."),
            ],
            steps=[
                r"The substitution $u_j = w_j^\top x$ splits the integral, and its determinant has "
                rf"the absolute value ${q.tex(det)}$. $$Z = {q.tex(pi / roots[0])} \cdot "
                rf"{q.tex(pi / roots[1])} \cdot {q.tex(1 / det)} = {q.result(Z, 2)}$$"
            ],
        ),
        q.rubric(
            "What goes wrong if the second expert is removed?",
            "The remaining expert is constant along every line orthogonal to $w_1$, so its "
            "integral is infinite and no $Z$ exists. The weights must span the space.",
            required=["Says that the integral diverges along the direction that no expert sees."],
        ),
    ]
    rows = [[j + 1, W[j], alphas[j]] for j in (0, 1)]
    return q.Question(
        r"A density on $\mathbb{R}^2$ is the product $p(x) = g_1(x) \, g_2(x)/Z$ of the Student-t "
        r"experts $$g_j(x) = \frac{1}{\alpha_j + (w_j^\top x)^2}$$"
        + q.table(["$j$", "$w_j$", r"$\alpha_j$"], rows),
        parts,
        given={"directions": directions, "alphas": alphas, "x": x, "y": y},
    )
